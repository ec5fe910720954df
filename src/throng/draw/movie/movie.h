#pragma once

#include <filesystem>
#include <optional>

#include "throng/draw/chart/diagram.h"
#include "throng/draw/movie/ffmpeg.h"
#include "throng/draw/picture.h"
#include "throng/io/files.h"

namespace throng {

enum class MovieFormat { gif, mp4 };

/// Draws frames into a movie file through ffmpeg, in memory that does not grow with their number.
/// A movie that fails or is not finished leaves nothing behind. A missing or failing ffmpeg gets
/// std::runtime_error.
class Movie {
public:
    /// An MP4's width must be even. Every frame gets the height of the first.
    Movie(const std::filesystem::path& path, MovieFormat format, double frames_a_second,
          PictureOptions options);

    /// Widens the agents' color scale to hold a frame to come, so that it need not change midway.
    void survey(const Frame& frame);

    void add(const Frame& frame);
    /// The layer's colors span `range`, which should be the same in every frame.
    void add(const Frame& frame, const Layer& layer, const Interval& range);
    void add(const Diagram& diagram);

    /// Gives the file its name. At least one frame must have been added.
    void finish();

private:
    void encode(const Pixels& pixels);
    std::vector<std::string> encoder_arguments() const;

    MovieFormat format_;
    double frames_a_second_;
    PictureOptions options_;
    StagedFile file_;
    std::optional<StagedFile> lossless_;  // these two hold a GIF between its two passes
    std::optional<StagedFile> palette_;
    std::optional<draw::Ffmpeg> encoder_;  // last, so that it ends before its files are removed
};

}  // namespace throng
