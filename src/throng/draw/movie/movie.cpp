#include "throng/draw/movie/movie.h"

#include <fmt/core.h>

#include <bit>
#include <stdexcept>
#include <utility>

#include "throng/core/text.h"
#include "throng/draw/scene/tint.h"

namespace throng {
namespace {

using draw::Ffmpeg;

/// Appends fixed `options`, which are split at spaces, and then a file.
void append(std::vector<std::string>& arguments, std::string_view options, const StagedFile& file) {
    for (std::string& word : split(options, ' ')) arguments.push_back(std::move(word));
    arguments.push_back(Ffmpeg::file_argument(file.temporary_path()));
}

}  // namespace

Movie::Movie(const std::filesystem::path& path, MovieFormat format, double frames_a_second,
             PictureOptions options)
    : format_(format),
      frames_a_second_(frames_a_second),
      options_(std::move(options)),
      file_(path) {
    if (format != MovieFormat::gif) return;
    lossless_.emplace(path.parent_path() / "frames.mov");
    palette_.emplace(path.parent_path() / "palette.nut");
}

void Movie::survey(const Frame& frame) {
    options_.color_range.include(draw::range_of(frame, options_.color_by));
}

void Movie::add(const Frame& frame) {
    survey(frame);
    encode(draw_pixels(frame, options_));
}

void Movie::add(const Frame& frame, const Layer& layer, const Interval& range) {
    survey(frame);
    PictureOptions options = options_;
    options.layer = &layer;
    options.layer_range = range;
    encode(draw_pixels(frame, options));
}

void Movie::add(const Diagram& diagram) {
    encode(draw_pixels(diagram, options_));
}

void Movie::encode(const Pixels& pixels) {
    options_.height = pixels.height;
    if (!encoder_) encoder_.emplace(encoder_arguments());
    encoder_->feed({reinterpret_cast<const char*>(pixels.colors.data()), 4 * pixels.colors.size()});
}

std::vector<std::string> Movie::encoder_arguments() const {
    std::vector<std::string> arguments =
        split(fmt::format("-f rawvideo -pixel_format {} -video_size {}x{} -framerate {} -i pipe:0",
                          std::endian::native == std::endian::little ? "bgr0" : "0rgb",
                          options_.width, options_.height, frames_a_second_),
              ' ');
    if (format_ == MovieFormat::mp4) {
        // No codec is named, so an ffmpeg without H.264 falls back on MPEG-4, which reads -q:v.
        append(arguments,
               "-vf scale=out_color_matrix=bt709 -pix_fmt yuv420p -colorspace bt709 "
               "-color_primaries bt709 -color_trc bt709 -crf 21 -q:v 3 -movflags +faststart -f mp4",
               file_);
    } else if (lossless_ && palette_) {
        // The palette is known only after the last frame. In one pass, ffmpeg would hold them all
        // in memory until then.
        append(arguments, "-c:v qtrle -pix_fmt rgb24 -f mov", *lossless_);
        append(arguments, "-vf palettegen=max_colors=128 -c:v rawvideo -f nut", *palette_);
    }
    return arguments;
}

void Movie::finish() {
    if (!encoder_) throw std::logic_error("a movie needs a frame");
    encoder_->finish();
    if (lossless_ && palette_) {
        std::vector<std::string> arguments;
        append(arguments, "-f mov -i", *lossless_);
        append(arguments, "-f nut -i", *palette_);
        // Dithering would speckle the flat colors and swell the file.
        append(arguments, "-lavfi paletteuse=dither=none:diff_mode=rectangle -f gif", file_);
        Ffmpeg(std::move(arguments)).finish();
    }
    lossless_.reset();
    palette_.reset();
    file_.commit();
}

}  // namespace throng
