#include "throng/io/tracks/track_files.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <system_error>

#include "throng/core/error.h"

namespace throng {
namespace {

std::string reason() {
    return errno == 0 ? "it has become shorter" : std::generic_category().message(errno);
}

class Descriptor {
public:
    explicit Descriptor(int number) : number_(number) {}
    ~Descriptor() {
        if (number_ >= 0) close(number_);
    }
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;

    int number() const { return number_; }

    bool read(std::uint64_t offset, std::size_t count, char* into) const {
        for (std::size_t done = 0; done < count;) {
            errno = 0;
            const ssize_t got =
                pread(number_, into + done, count - done, static_cast<off_t>(offset + done));
            if (got <= 0 && errno != EINTR) return false;
            if (got > 0) done += static_cast<std::size_t>(got);
        }
        return true;
    }

private:
    int number_;
};

class ScratchFile : public Scratch {
public:
    ScratchFile() {
        const char* const chosen = std::getenv("TMPDIR");
        folder_ = chosen && *chosen != '\0' ? chosen : "/tmp";
    }

    void append(std::string_view bytes) override {
        if (!file_) {
            std::string name = folder_ + "/throng-rows-XXXXXX";
            file_ = std::make_unique<Descriptor>(mkostemp(name.data(), O_CLOEXEC));
            if (file_->number() < 0) fail();
            unlink(name.c_str());
        }
        while (!bytes.empty()) {
            const ssize_t written = write(file_->number(), bytes.data(), bytes.size());
            if (written < 0 && errno != EINTR) fail();
            if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
        }
    }

    void read(std::uint64_t offset, std::size_t count, char* into) override {
        if (!file_->read(offset, count, into)) fail();
    }

private:
    [[noreturn]] void fail() const {
        throw std::runtime_error(
            fmt::format("cannot keep the rows of a long table in {}: {}; set TMPDIR to a folder "
                        "with room for {} bytes a row",
                        folder_, reason(), sizeof(TrackRow)));
    }

    std::string folder_;
    std::unique_ptr<Descriptor> file_;
};

}  // namespace

StoredBytes stored_file(const std::filesystem::path& path) {
    const auto fail = [name = path.string()] {
        throw InputError(fmt::format("{}: cannot read it: {}", name, reason()));
    };
    const auto file = std::make_shared<Descriptor>(open(path.c_str(), O_RDONLY | O_CLOEXEC));
    struct stat status{};
    if (file->number() < 0 || fstat(file->number(), &status) != 0) fail();
    return {static_cast<std::uint64_t>(status.st_size),
            [file, fail](std::uint64_t offset, std::size_t count, char* into) {
                if (!file->read(offset, count, into)) fail();
            }};
}

ByteSource pieces_of(StoredBytes bytes) {
    return [bytes = std::move(bytes), offset = std::uint64_t{0},
            piece = std::string()]() mutable -> std::string_view {
        piece.resize(std::min<std::uint64_t>(bytes.size - offset, 1U << 16U));
        bytes.read(offset, piece.size(), piece.data());
        offset += piece.size();
        return piece;
    };
}

std::unique_ptr<Scratch> scratch_file() {
    return std::make_unique<ScratchFile>();
}

}  // namespace throng
