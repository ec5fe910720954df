#include "throng/draw/movie/movie.h"

#include <unistd.h>

#include <cstdlib>

#include "draw/frames.h"
#include "support/checks.h"

namespace throng::test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;

/// Each test works in a folder of its own, with the real PATH unless it says otherwise.
class Movies : public testing::Test {
protected:
    void SetUp() override {
        fs::create_directories(folder / "movies");
        fs::current_path(folder / "movies");
    }

    void TearDown() override {
        setenv("PATH", real_path_.c_str(), 1);
        fs::current_path(home_);
        fs::remove_all(folder);
    }

    /// Leaves only this shell script on PATH, as ffmpeg.
    void replace_ffmpeg(const std::string& script) const {
        write_file(folder / "ffmpeg", "#!/bin/sh\nPATH='" + real_path_ + "'\n" + script + "\n");
        fs::permissions(folder / "ffmpeg", fs::perms::owner_all);
        setenv("PATH", folder.c_str(), 1);
    }

    /// All frames of a movie, three bytes a pixel. An MP4 has one color for four pixels, which
    /// players interpolate, and ffmpeg only if asked.
    std::string decode(const fs::path& movie) const {
        draw::Ffmpeg({"-i", draw::Ffmpeg::file_argument(movie), "-sws_flags",
                      "accurate_rnd+full_chroma_int+bitexact", "-f", "rawvideo", "-pix_fmt",
                      "rgb24", draw::Ffmpeg::file_argument(folder / "decoded")})
            .finish();
        return read_file(folder / "decoded");
    }

    const fs::path folder =
        fs::temp_directory_path() / ("throng-movie-" + std::to_string(getpid()));

private:
    fs::path home_ = fs::current_path();
    std::string real_path_ = std::getenv("PATH");
};

constexpr int frame_count = 7;
const PictureOptions small{.width = 240};

/// A fish swims to the right. The second color, and its row in the legend, come only at the end.
Frame frame_at(int step) {
    Frame frame = world(100, 60);
    frame.step = step;
    add_species(frame, blue, 30, {{20.0 + 10 * step, 40}});
    if (step == frame_count - 1) add_species(frame, orange, 30, {{50, 15}});
    return frame;
}

void film(const fs::path& path, MovieFormat format) {
    Movie movie(path, format, 25, small);
    for (int step = 0; step < frame_count; ++step) movie.add(frame_at(step));
    movie.finish();
}

std::string failure(const fs::path& path, MovieFormat format) {
    try {
        film(path, format);
    } catch (const std::runtime_error& error) {
        return error.what();
    }
    return "no failure";
}

std::vector<std::string> files_here() {
    std::vector<std::string> names;
    for (const auto& entry : fs::directory_iterator(".")) names.push_back(entry.path().filename());
    return names;
}

/// The pixels with a channel that is far from what was drawn, as a share of all.
double share_of_wrong_pixels(std::string_view decoded, const Pixels& drawn) {
    double wrong = 0;
    for (std::size_t pixel = 0; pixel < drawn.colors.size(); ++pixel) {
        int error = 0;
        for (std::size_t channel = 0; channel < 3; ++channel) {
            const auto wanted = static_cast<int>(drawn.colors[pixel] >> (16 - 8 * channel) & 255U);
            const int got = static_cast<unsigned char>(decoded[3 * pixel + channel]);
            error = std::max(error, std::abs(got - wanted));
        }
        if (error > 70) ++wrong;
    }
    return wrong / static_cast<double>(drawn.colors.size());
}

TEST_F(Movies, HoldEveryFrameInOrderAndInItsColors) {
    PictureOptions options = small;
    options.height = draw_pixels(frame_at(0), small).height;
    const std::size_t frame_bytes = std::size_t{3} * options.width * options.height;
    for (const MovieFormat format : {MovieFormat::gif, MovieFormat::mp4}) {
        film("movie", format);
        const std::string decoded = decode("movie");
        ASSERT_EQ(decoded.size(), frame_count * frame_bytes);
        for (int step = 0; step < frame_count; ++step) {
            const std::string_view frame = std::string_view(decoded).substr(step * frame_bytes);
            const int other = (step + 1) % frame_count;
            EXPECT_LT(share_of_wrong_pixels(frame, draw_pixels(frame_at(step), options)), 0.001);
            EXPECT_GT(share_of_wrong_pixels(frame, draw_pixels(frame_at(other), options)), 0.005);
        }
        EXPECT_THAT(files_here(), ElementsAre("movie"));
    }
}

TEST_F(Movies, TakeAnyFileNameAsIs) {
    const std::string name = "-f concat:a|b %03d $HOME; 'é'.gif";
    film(name, MovieFormat::gif);
    EXPECT_THAT(files_here(), ElementsAre(name));
    EXPECT_THAT(read_file(name), testing::StartsWith("GIF89a"));
}

TEST_F(Movies, LeaveAnOldFileAloneUnlessFinished) {
    write_file("old.gif", "old");
    Movie("old.gif", MovieFormat::gif, 25, small).add(frame_at(0));

    setenv("PATH", folder.c_str(), 1);
    EXPECT_THAT(failure("old.gif", MovieFormat::gif), HasSubstr("ffmpeg, which is not on PATH"));
    replace_ffmpeg("echo 'Unknown encoder' >&2; exit 3");
    EXPECT_THAT(failure("old.gif", MovieFormat::gif), HasSubstr("status 3:\nUnknown encoder"));
    replace_ffmpeg("cat >/dev/null; exit 1");
    EXPECT_THAT(failure("new.mp4", MovieFormat::mp4), HasSubstr("status 1"));

    EXPECT_THAT(files_here(), ElementsAre("old.gif"));
    EXPECT_EQ(read_file("old.gif"), "old");
}

TEST_F(Movies, FailOnAFullDisk) {
    replace_ffmpeg(R"(trap '' XFSZ; ulimit -f 4; exec ffmpeg "$@")");
    EXPECT_THAT(failure("new.mp4", MovieFormat::mp4), HasSubstr("File too large"));
    EXPECT_THAT(failure("new.gif", MovieFormat::gif), HasSubstr("File too large"));
    EXPECT_THAT(files_here(), testing::IsEmpty());
}

}  // namespace
}  // namespace throng::test
