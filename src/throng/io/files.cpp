#include "throng/io/files.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <memory>
#include <system_error>
#include <utility>

#include "throng/core/error.h"
#include "throng/core/text.h"
#include "throng/formats/text_file.h"

namespace throng {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view temporary_prefix = ".throng-part-";
constexpr std::uint64_t max_device_bytes = 1'000'000;

struct CloseFile {
    void operator()(std::FILE* file) const { std::fclose(file); }
};

std::string reason(int error) {
    std::string text = std::generic_category().message(error);
    if (text[0] >= 'A' && text[0] <= 'Z') text[0] = static_cast<char>(text[0] - 'A' + 'a');
    return text;
}

[[noreturn]] void fail_to_read(const fs::path& path, int error) {
    if (error == EISDIR) throw InputError(path.string() + ": this is a folder; expected a file");
    throw InputError(fmt::format("{}: cannot read it: {}", path.string(), reason(error)));
}

fs::path temporary_for(const fs::path& destination) {
    static std::atomic<unsigned> serial = 0;
    return destination.parent_path() / fmt::format("{}{}-{}-{}", temporary_prefix, getpid(),
                                                   serial++, destination.filename().string());
}

/// The inverse of temporary_for(), since users know a file only by its final name.
fs::path destination_of(const fs::path& path) {
    const std::string name = path.filename().string();
    if (!name.starts_with(temporary_prefix)) return path;
    const std::size_t serial = name.find('-', temporary_prefix.size()) + 1;
    return path.parent_path() / name.substr(name.find('-', serial) + 1);
}

void remove_leftovers(const fs::path& folder) {
    std::error_code ignored;
    for (const auto& entry : fs::directory_iterator(folder / ".", ignored)) {
        if (!entry.path().filename().string().starts_with(temporary_prefix)) continue;
        const int descriptor = open(entry.path().c_str(), O_RDWR | O_CLOEXEC | O_NOFOLLOW);
        if (descriptor < 0) continue;
        if (try_lock(descriptor) == Locking::taken) fs::remove(entry.path(), ignored);
        close(descriptor);
    }
}

}  // namespace

Locking try_lock(int descriptor) {
    struct flock whole{.l_type = F_WRLCK, .l_whence = SEEK_SET};
    if (fcntl(descriptor, F_OFD_SETLK, &whole) != 0)
        return errno == EAGAIN || errno == EACCES ? Locking::held : Locking::unsupported;
    struct stat status{};
    return fstat(descriptor, &status) == 0 && status.st_nlink == 0 ? Locking::removed
                                                                   : Locking::taken;
}

std::string read_file(const fs::path& path, std::uint64_t max_bytes) {
    const std::unique_ptr<std::FILE, CloseFile> file(std::fopen(path.c_str(), "rbe"));
    if (!file) fail_to_read(path, errno);
    // A device such as /dev/zero never ends, and nobody types as much into a terminal.
    std::error_code no_size;
    if (fs::is_character_file(path, no_size)) max_bytes = std::min(max_bytes, max_device_bytes);
    const auto require_room = [&](std::uint64_t size) {
        if (size <= max_bytes) return;
        throw InputError(fmt::format("{}: the file is larger than the limit of {}", path.string(),
                                     format_bytes(static_cast<double>(max_bytes))));
    };

    std::string bytes;
    if (const std::uintmax_t size = fs::file_size(path, no_size); !no_size) {
        require_room(size);
        bytes.reserve(size);
    }
    std::array<char, 65536> block{};
    while (std::feof(file.get()) == 0) {
        const std::size_t count = std::fread(block.data(), 1, block.size(), file.get());
        if (std::ferror(file.get()) != 0) fail_to_read(path, errno);
        require_room(bytes.size() + count);
        bytes.append(block.data(), count);
    }
    return bytes;
}

void fail_to_write(const fs::path& path, int error) {
    const std::string message =
        fmt::format("{}: cannot write it: {}", destination_of(path).string(), reason(error));
    for (const int wrong_place :
         {EACCES, EEXIST, EISDIR, ELOOP, ENAMETOOLONG, ENOENT, ENOTDIR, EPERM, EROFS}) {
        if (error == wrong_place) throw InputError(message);
    }
    throw std::runtime_error(message);
}

StagedFile::StagedFile(fs::path destination) : destination_(std::move(destination)) {
    std::error_code ignored;
    if (fs::is_directory(destination_, ignored)) fail_to_write(destination_, EISDIR);
    remove_leftovers(destination_.parent_path());
    for (;;) {
        temporary_ = temporary_for(destination_);
        file_ = std::fopen(temporary_.c_str(), "wbxe");
        if (!file_ && errno == EEXIST) continue;  // another machine's process has this number
        if (!file_) fail_to_write(destination_, errno);
        const Locking locking = try_lock(fileno(file_));
        if (locking == Locking::taken || locking == Locking::unsupported) return;
        std::fclose(file_);  // another process took it for a leftover
    }
}

StagedFile::~StagedFile() {
    std::error_code ignored;
    if (shown_as_.empty()) fs::remove(temporary_, ignored);
    std::fclose(file_);
}

void StagedFile::write(std::string_view bytes) {
    if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), file_) != bytes.size())
        fail_to_write(destination_, errno);
}

void StagedFile::sync() {
    // Some file systems report a full disk only on fsync; those without fsync answer EINVAL.
    if (std::fflush(file_) != 0 || (fsync(fileno(file_)) != 0 && errno != EINVAL))
        fail_to_write(destination_, errno);
}

void StagedFile::show_as(const fs::path& name) {
    sync();
    if (std::rename((shown_as_.empty() ? temporary_ : shown_as_).c_str(), name.c_str()) != 0)
        fail_to_write(name, errno);
    shown_as_ = name;
}

std::string path_from(const fs::path& folder, const fs::path& input) {
    // Only the folders are resolved: a link to the file itself stays the name that the user knows.
    const fs::path from_here =
        (fs::weakly_canonical(fs::absolute(input).parent_path()) / input.filename())
            .lexically_relative(fs::canonical(folder));
    std::string text = (input.is_absolute() && *from_here.begin() == ".." ? input : from_here);
    if (decode_text(text, text) != text) {
        throw InputError(
            fmt::format("{}: scenario.toml cannot hold this path, which is not UTF-8; rename it",
                        input.string()));
    }
    return text;
}

void write_file(const fs::path& path, std::string_view bytes) {
    StagedFile file(path);
    file.write(bytes);
    file.commit();
}

}  // namespace throng
