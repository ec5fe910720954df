#include "track_flags.h"

#include <fmt/core.h>

#include <algorithm>
#include <type_traits>

#include "terminal.h"
#include "throng/core/error.h"
#include "throng/experiment/experiment.h"
#include "throng/io/tracks/track_source.h"

namespace throng::cli {
namespace {

/// Their names lack the prefix.
std::vector<Flag> bare_track_flags(TrackFlags& flags) {
    return {
        {"columns", "ROLE=NAME,...",
         "The columns for frame, time, id, species, x, y and z, by name or number from 0",
         &flags.columns},
        {"species", "NAME", "The species to take (default: the most numerous)", &flags.species},
        {"point", "NAME", "The body point to follow (default: a centroid, if there is one)",
         &flags.point},
        {"min-likelihood", "N",
         fmt::format("A point that is less likely is a gap (default {})", default_min_likelihood),
         &flags.min_likelihood},
        {"trust-ids", "", "Take the ids for identities, even if they look like running numbers",
         &flags.trust_ids},
        {"y-axis", "WAY",
         "Where the file's y points: up, or down as in film (default: by its kind)", &flags.y_axis},
        {"fps", "N", "Frames a second (default: the file's, if it tells)", &flags.fps},
        {"scale", "N", "The length of one unit of the file, in --unit", &flags.scale},
        {"unit", "NAME", "The unit of the results (default: m with --scale, else the file's)",
         &flags.unit}};
}

TrackOptions track_options_of(const TrackFlags& flags, const std::string& prefix) {
    return {.columns = parse_columns(flags.columns.value_or(""), prefix + "columns"),
            .species = flags.species.value_or(""),
            .fps = flags.fps,
            .scale = flags.scale,
            .unit = flags.unit.value_or(""),
            .prefix = prefix,
            .go_on = [] { return interrupt_status() == 0; },
            .point = flags.point.value_or(""),
            .min_likelihood = flags.min_likelihood,
            .trust_ids = flags.trust_ids,
            .y_down = parse_y_axis(flags.y_axis.value_or(""), prefix + "y-axis")};
}

std::unique_ptr<TrackSource> with_warnings_told(std::unique_ptr<TrackSource> tracks,
                                                const TrackOptions& options) {
    check_choices(tracks->info(), options);
    warn(tracks->info().notes);
    return tracks;
}

}  // namespace

bool TrackFlags::any() const {
    return !spell_track_flags(*this).empty();
}

void add_track_flags(Command& command, TrackFlags& flags, const std::vector<std::string>& except) {
    for (Flag& flag : bare_track_flags(flags)) {
        flag.name.insert(0, "--");
        if (std::ranges::find(except, flag.name) == except.end())
            command.flags.push_back(std::move(flag));
    }
}

void add_compared_track_flags(Command& command, TrackFlags& flags) {
    for (Flag& flag : bare_track_flags(flags)) {
        if (flag.name == "unit") continue;
        flag.help = fmt::format("--{} for the compared tracks", flag.name);
        flag.name.insert(0, "--compare-");
        command.flags.push_back(std::move(flag));
    }
}

std::string spell_track_flags(TrackFlags flags, const std::string& prefix) {
    std::string words;
    for (const Flag& flag : bare_track_flags(flags)) {
        const auto add = [&]<class Value>(const Value* value) {
            if constexpr (std::is_same_v<Value, bool>) {
                if (*value) words += " " + prefix + flag.name;
            } else if constexpr (requires { value->has_value(); }) {
                if (value->has_value())
                    words +=
                        " " + prefix + flag.name + " " + shell_word(fmt::format("{}", **value));
            }
        };
        std::visit(add, flag.target);
    }
    return words;
}

std::unique_ptr<TrackSource> open_track_set(const std::string& path, const TrackFlags& flags) {
    const TrackOptions options = track_options_of(flags, "--");
    return with_warnings_told(open_tracks(path, options), options);
}

std::unique_ptr<TrackSource> open_compared_set(const std::string& path, const TrackFlags& flags,
                                               const TrackInfo& first,
                                               const TrackFlags& first_flags) {
    const TrackOptions options = track_options_of(flags, "--compare-");
    return with_warnings_told(
        open_compared_tracks(path, options, first, track_options_of(first_flags, "--")), options);
}

}  // namespace throng::cli
