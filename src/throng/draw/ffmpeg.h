#pragma once

#include <sys/types.h>

#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace throng::draw {

/// One run of the ffmpeg on PATH, started without a shell. If it is missing or fails, the call that
/// finds this throws std::runtime_error with what ffmpeg said. The destructor kills it if need be.
class Ffmpeg {
public:
    explicit Ffmpeg(std::vector<std::string> arguments);
    ~Ffmpeg();
    Ffmpeg(const Ffmpeg&) = delete;
    Ffmpeg& operator=(const Ffmpeg&) = delete;

    /// Writes to its standard input.
    void feed(std::string_view bytes);

    /// Ends its input and waits for it.
    void finish();

    /// An argument that ffmpeg takes for a file, never for an option or a protocol.
    static std::string file_argument(const std::filesystem::path& path);

private:
    int wait();
    [[noreturn]] void fail(int status) const;

    std::unique_ptr<std::FILE, int (*)(std::FILE*)> messages_;
    int input_ = -1;
    pid_t process_ = -1;
};

}  // namespace throng::draw
