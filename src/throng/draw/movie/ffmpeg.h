#pragma once

#include <filesystem>

#include "throng/io/process.h"

namespace throng::draw {

/// One run of the ffmpeg on PATH, started without a shell. If it is missing or fails, the call that
/// finds this throws std::runtime_error with what ffmpeg said. The destructor kills it if need be.
class Ffmpeg {
public:
    explicit Ffmpeg(std::vector<std::string> arguments);

    /// Writes to its standard input.
    void feed(std::string_view bytes);

    /// Ends its input and waits for it.
    void finish();

    /// An argument that ffmpeg takes for a file, never for an option or a protocol.
    static std::string file_argument(const std::filesystem::path& path);

private:
    std::unique_ptr<Process> process_;
};

}  // namespace throng::draw
