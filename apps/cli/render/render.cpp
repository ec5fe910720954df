#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <utility>

#include "command.h"
#include "preparation_flags.h"
#include "render/render_region.h"
#include "render/render_source.h"
#include "render/render_subject.h"
#include "terminal.h"
#include "throng/core/error.h"
#include "throng/core/text.h"
#include "throng/draw/movie/movie.h"
#include "throng/draw/scene/region.h"
#include "throng/draw/scene/trails.h"
#include "throng/formats/number_text.h"

namespace throng::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::int64_t default_trail_steps = 40;
constexpr std::int64_t default_max_frames = 400;  // besides the first
constexpr double default_fps = 25;
constexpr int default_gif_width = 640;

struct RenderFlags {
    std::optional<std::string> input;
    std::optional<std::string> out;
    std::optional<std::string> trails;  // empty text for the default length
    std::optional<std::string> layer;
    std::optional<std::string> diagram;
    std::optional<std::string> color_by;
    std::optional<std::int64_t> width;
    std::optional<double> fps;
    std::optional<std::int64_t> every;
    std::optional<std::string> region;
    TrackChoice tracks;
    ScenarioFlags scenario;
};

using Format = std::variant<PictureFormat, MovieFormat>;

Format format_of(const fs::path& out) {
    const std::string ending = lowercase(out.extension().string());
    if (ending == ".png") return PictureFormat::png;
    if (ending == ".svg") return PictureFormat::svg;
    if (ending == ".pdf") return PictureFormat::pdf;
    if (ending == ".gif") return MovieFormat::gif;
    if (ending == ".mp4") return MovieFormat::mp4;
    throw InputError(fmt::format(
        "--out: '{}' names no format; expected a file that ends in .png, .svg, .pdf, .gif or .mp4",
        out.string()));
}

int width_of(const RenderFlags& flags, const Format& format) {
    if (!flags.width)
        return format == Format(MovieFormat::gif) ? default_gif_width : PictureOptions().width;
    const std::int64_t width = *flags.width;
    if (width < PictureOptions::min_width || width > PictureOptions::max_width)
        throw InputError(fmt::format("--width: {} is out of range; expected {} to {} pixels", width,
                                     PictureOptions::min_width, PictureOptions::max_width));
    if (format == Format(MovieFormat::mp4) && width % 2 != 0)
        throw InputError(fmt::format("--width: an MP4 needs an even width; expected {} or {}",
                                     width - 1, width + 1));
    return static_cast<int>(width);
}

void check_movie_flags(const RenderFlags& flags, const Format& format) {
    if (std::holds_alternative<PictureFormat>(format) && (flags.fps || flags.every))
        throw InputError(
            fmt::format("{} is for movies; expected an --out that ends in .gif or .mp4",
                        flags.fps ? "--fps" : "--every"));
    // Browsers slow a GIF down if its frames are less than 0.02 s apart.
    const double max_fps = format == Format(MovieFormat::gif) ? 50 : 120;
    const double fps = flags.fps.value_or(default_fps);
    const bool in_range = fps >= 0.1 && fps <= max_fps;
    if (!in_range)
        throw InputError(fmt::format(
            "--fps: {} is out of range; expected 0.1 to {} frames a second", fps, max_fps));
    if (flags.every && *flags.every < 1)
        throw InputError(
            fmt::format("--every: {} is out of range; expected 1 step or more", *flags.every));
}

void check_diagram_flags(const RenderFlags& flags) {
    if (flags.trails) throw InputError("--trails is for pictures of the world; a diagram has none");
    if (flags.color_by)
        throw InputError("--color-by is for pictures of the world; a diagram has its own colors");
    if (flags.region)
        throw InputError("--region is for pictures of the world; a diagram has its own axes");
}

/// Nothing if the flag is absent or has no value.
std::optional<std::int64_t> given_trail_steps(const RenderFlags& flags) {
    if (!flags.trails || flags.trails->empty()) return std::nullopt;
    const std::string& text = *flags.trails;
    const std::int64_t steps = read_whole<std::int64_t>(text).value_or(0);
    if (steps < 1)
        throw InputError(fmt::format(
            "--trails: '{}' is no length; expected a whole number of steps from 1, or nothing",
            text));
    return steps;
}

std::int64_t trail_steps(std::optional<std::int64_t> given, const FrameSource& source) {
    if (!given) return std::max(default_trail_steps, 4 * source.interval());
    if (*given < source.interval())
        throw InputError(fmt::format(
            "--trails: the run was recorded every {0} steps; expected {0} or more, not {1}",
            source.interval(), *given));
    return *given;
}

std::int64_t steps_a_frame(std::optional<std::int64_t> given, const FrameSource& source) {
    const std::int64_t interval = source.interval();
    if (!given) {
        const std::int64_t frames = (source.last_step() - source.step() - 1) / interval;
        return interval * (frames / default_max_frames + 1);
    }
    if (*given % interval != 0)
        throw InputError(fmt::format(
            "--every: the run was recorded every {0} steps; expected a multiple of {0}, not {1}",
            interval, *given));
    return *given;
}

/// Calls `show` at the last step, and with `every` also at the first and one every so many steps.
/// Returns false if interrupted.
bool play(FrameSource& source, std::optional<std::int64_t> every, Trails* trails,
          const std::optional<Region>& region, const std::function<void()>& show) {
    std::int64_t next_shown = source.step();
    ProgressBar progress("step", source.step(), source.last_step());
    for (; interrupt_status() == 0; source.advance()) {
        const std::int64_t step = source.step();
        const std::int64_t last = source.last_step();  // an event may end the run early
        next_shown = every ? std::min(next_shown, last) : last;
        if (trails && (step >= next_shown || trails->wants(step, next_shown)))
            trails->add(region ? draw::cropped(source.frame(), *region, 0.25) : source.frame());
        if (step >= next_shown) {
            show();
            next_shown = step + std::min(every.value_or(0), last - step);
        }
        if (step >= last) return true;
        progress.show(step);
    }
    return false;
}

History history_for(const RenderFlags& flags, bool is_movie) {
    if (is_movie && (flags.layer || flags.diagram)) return History::simulation;
    return is_movie || flags.trails ? History::frames : History::none;
}

/// Plays a movie once for those given, so that their scales hold throughout. False if it is
/// interrupted.
bool survey(FrameSource& source, std::optional<std::int64_t> every, Subject* subject,
            Movie* movie) {
    if (!subject && !movie) return true;
    const auto look = [&] {
        if (subject) subject->survey(source.simulation());
        if (movie) movie->survey(source.frame());
    };
    if (!play(source, every, nullptr, {}, look)) return false;
    source.rewind();
    return true;
}

int render(RenderFlags flags) {
    // In `--trails reef`, the parser has taken the source for a length.
    if (!flags.input && flags.trails) flags.input = std::exchange(*flags.trails, "");
    if (flags.input.value_or("").empty())
        throw InputError("render: give a folder of results or a scenario; see `throng list`");
    const fs::path out = flags.out.value_or("");
    const Format format = format_of(out);
    PictureOptions options{.width = width_of(flags, format)};
    check_movie_flags(flags, format);
    const std::optional<std::int64_t> given_trails = given_trail_steps(flags);
    if (flags.layer && flags.diagram)
        throw InputError("--layer and --diagram make different pictures; expected one of them");

    const auto* movie_format = std::get_if<MovieFormat>(&format);
    const History history = history_for(flags, movie_format != nullptr);
    const auto source =
        open_frames(flags.input.value_or(""), flags.scenario, flags.tracks, history);
    Subject subject(flags.layer, flags.diagram, *source);
    if (subject.is_diagram()) check_diagram_flags(flags);
    source->describe(options);
    if (flags.region) options.region = region_in(*source, *flags.region);
    if (flags.color_by) options.color_by = own_value_named(*flags.color_by, source->frame());
    std::unique_ptr<Trails> trails;
    if (flags.trails) trails = std::make_unique<Trails>(trail_steps(given_trails, *source));
    options.trails = trails.get();
    Battlefield battlefield;  // of the frame that is being drawn
    options.battlefield = &battlefield;
    std::optional<std::int64_t> every;
    if (movie_format) every = steps_a_frame(flags.every, *source);

    catch_interrupts();
    std::error_code ignored;  // opening the file reports it better
    fs::create_directories(out.parent_path(), ignored);
    if (movie_format) {
        Movie movie(out, *movie_format, flags.fps.value_or(default_fps), options);
        if (!survey(*source, every, history == History::simulation ? &subject : nullptr,
                    flags.color_by ? &movie : nullptr))
            return interrupt_status();
        const auto film = [&] {
            battlefield = source->battlefield();
            subject.film(*source, movie);
        };
        if (!play(*source, every, trails.get(), options.region, film)) return interrupt_status();
        movie.finish();
    } else {
        StagedFile file(out);
        const auto draw = [&] {
            battlefield = source->battlefield();
            file.write(subject.picture(*source, std::get<PictureFormat>(format), options));
        };
        if (!play(*source, every, trails.get(), options.region, draw)) return interrupt_status();
        file.commit();
    }
    print(fmt::format("Wrote {}\n", out.string()));
    return 0;
}

}  // namespace

Command render_command() {
    const auto flags = std::make_shared<RenderFlags>();
    Command command{
        .name = "render",
        .help = "Draw a result folder, a scenario or tracks as a picture or a movie",
        .examples =
            "throng render fish-school --trails --out school.png\n"
            "throng render sorting --color-by speed --out sorting.png\n"
            "throng render out/fish --out fish.gif\n"
            "throng render bugs-1991 --layer friend-foe --out field.pdf\n"
            "throng render bugs-1991 --diagram morale --out morale.gif",
        .flags = {{"SOURCE", "", "A folder of results, a scenario file, a built-in name or tracks",
                   &flags->input},
                  {"--out", "FILE", "The file to write: .png, .svg, .pdf, .gif or .mp4",
                   &flags->out, true},
                  {"--trails", "[STEPS]",
                   fmt::format("Draw where agents were in the last STEPS steps (default {})",
                               default_trail_steps),
                   &flags->trails},
                  {"--layer", "NAME", "Draw a field behind the agents; a wrong name lists them",
                   &flags->layer},
                  {"--diagram", "NAME",
                   "Draw charts in place of the world: morale, kernels or pair", &flags->diagram},
                  {"--color-by", "VALUE",
                   "Color agents by a state, or a value in which they differ", &flags->color_by},
                  {"--region", "X0,Y0,X1,Y1",
                   "Zoom to the box with these corners; in 3-D each has a Z", &flags->region},
                  {"--figure", "NAME",
                   "Draw tracks as fish, bird, insect, mammal, person or marker",
                   &flags->tracks.figure},
                  {"--body-length", "N", "The length of a tracked animal (default: by the spacing)",
                   &flags->tracks.body_length},
                  {"--width", "PIXELS",
                   fmt::format("The width (default {}; {} for a GIF)", PictureOptions().width,
                               default_gif_width),
                   &flags->width},
                  {"--fps", "N", fmt::format("A movie's frames a second (default {})", default_fps),
                   &flags->fps},
                  {"--every", "STEPS",
                   fmt::format("Steps between a movie's frames (default: for up to {} frames)",
                               default_max_frames),
                   &flags->every}},
        .action = [flags] { return render(*flags); }};
    add_track_flags(command, flags->tracks.reading, {"--fps"});
    add_preparation_flags(command, flags->tracks.preparation);
    add_scenario_flags(command, flags->scenario);
    return command;
}

}  // namespace throng::cli
