#include <fmt/core.h>

#include "throng/core/text.h"
#include "throng/tracks/measure_tracks.h"

namespace throng {
namespace {

std::string plural(std::int64_t count, const char* noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string time_words(const TrackInfo& info) {
    const std::string every = info.frame_step > 1 ? fmt::format("; a position every {} {}s",
                                                                info.frame_step, frame_word(info))
                                                  : "";
    if (!info.fps)
        return fmt::format("in {}s, since no rate is known (--fps){}", frame_word(info), every);
    return fmt::format("{:.6g} {}s a second{}; {:.5g} s in all{}", *info.fps, frame_word(info),
                       info.fps_source.empty() ? "" : ", by " + info.fps_source,
                       static_cast<double>(info.last_frame - info.first_frame) / *info.fps, every);
}

std::string length_words(const TrackInfo& info) {
    if (info.scale != 1)
        return fmt::format("in {}, at {:.6g} for a unit of the file", length_unit(info),
                           info.scale);
    return info.unit.empty() ? "in the file's units (--scale, --unit)" : "in " + info.unit;
}

std::string tank_words(const TrackMeasures& measures) {
    if (!measures.tank) return "none, since the positions outline no circle or box (--tank)";
    const auto& [shape, center, half] = *measures.tank;
    const std::string source =
        measures.tank_source == "world" ? "the run's walls" : measures.tank_source;
    if (shape == Tank::Shape::round)
        return fmt::format("round, with a radius of {:.5g} around ({:.5g}, {:.5g}); {}", half[0],
                           center[0], center[1], source);
    return fmt::format("a box from ({:.5g}, {:.5g}) to ({:.5g}, {:.5g}); {}", center[0] - half[0],
                       center[1] - half[1], center[0] + half[0], center[1] + half[1], source);
}

}  // namespace

std::string frame_word(const TrackInfo& info) {
    return info.is_run ? "step" : "frame";
}

std::string time_unit(const TrackInfo& info) {
    return info.fps ? "s" : frame_word(info);
}

std::string length_unit(const TrackInfo& info) {
    return info.unit.empty() ? "units" : info.unit;
}

std::string speed_unit(const TrackInfo& info) {
    return length_unit(info) + "/" + time_unit(info);
}

std::string short_name(const TrackInfo& info) {
    std::vector<std::string> parts = split(info.name, '/');
    while (parts.size() > 1 &&
           (parts.back().empty() || parts.back() == "." || parts.back() == "tracks.h5"))
        parts.pop_back();
    const std::string name = parts.empty() || parts.back().empty() ? info.name : parts.back();
    return info.is_run ? "simulated (" + name + ")" : name;
}

std::vector<std::pair<std::string, std::string>> describe(const TrackMeasures& measures) {
    const TrackInfo& info = measures.info;
    std::vector<std::pair<std::string, std::string>> facts{
        {"Tracks", fmt::format("{} ({}, {}-D)", info.name, info.kind, info.dimensions)}};
    std::string columns;
    for (const auto& [role, name] : info.columns)
        columns += fmt::format("{}{}={}", columns.empty() ? "" : ", ", role, name);
    if (!columns.empty()) facts.emplace_back("Columns", columns);
    // In a run, whoever has no position is dead or not yet born.
    const std::string gaps =
        info.is_run && measures.missing_share > 0
            ? fmt::format("{:.1f} live in a frame on average",
                          info.individuals * (1 - measures.missing_share))
            : fmt::format("{:.3g}% of the positions are missing", 100 * measures.missing_share);
    facts.emplace_back("Size", fmt::format("{}{} in {}; {}", plural(info.individuals, "individual"),
                                           info.species.empty() ? "" : " of " + info.species,
                                           plural(info.frames, "frame"), gaps));
    facts.emplace_back("Time", time_words(info));
    facts.emplace_back("Lengths", length_words(info));
    facts.insert(facts.end(), info.facts.begin(), info.facts.end());
    if (info.y_down) facts.emplace_back("Y axis", "points down, as in film (--y-axis)");
    if (measures.smooth > 0)
        facts.emplace_back("Smoothed",
                           fmt::format("by a Gaussian with a standard deviation of {:.4g} frame{}",
                                       measures.smooth, measures.smooth == 1 ? "" : "s"));
    if (measures.tank || measures.tank_source == "fitted")
        facts.emplace_back("Tank", tank_words(measures));
    if (info.has_headings)
        facts.emplace_back("Headings", measures.stored_headings
                                           ? "the file's own"
                                           : "from the step to the next frame");
    return facts;
}

}  // namespace throng
