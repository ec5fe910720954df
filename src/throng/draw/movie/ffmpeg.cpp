#include "throng/draw/movie/ffmpeg.h"

namespace throng::draw {

Ffmpeg::Ffmpeg(std::vector<std::string> arguments) {
    // Without -xerror, ffmpeg reports success even if the end of its file could not be written.
    arguments.insert(arguments.begin(), {"-nostdin", "-v", "error", "-xerror", "-y"});
    try {
        process_ = std::make_unique<Process>("ffmpeg", arguments);
    } catch (const ProgramMissing&) {
        throw std::runtime_error(
            "movies need the program ffmpeg, which is not on PATH; install it (on Debian or "
            "Ubuntu: "
            "apt install ffmpeg), or ask for a .png, .svg or .pdf");
    }
}

void Ffmpeg::feed(std::string_view bytes) {
    if (process_->write(bytes)) return;
    finish();
    throw std::runtime_error("ffmpeg could not make the movie, and ended before its last frame");
}

void Ffmpeg::finish() {
    if (const std::string failure = process_->finish(); !failure.empty())
        throw std::runtime_error("ffmpeg could not make the movie, and ended with " + failure);
}

std::string Ffmpeg::file_argument(const std::filesystem::path& path) {
    return "file:" + std::filesystem::absolute(path).string();
}

}  // namespace throng::draw
