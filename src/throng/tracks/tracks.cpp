#include "throng/tracks/tracks.h"

#include <fmt/core.h>

#include <array>
#include <cmath>

#include "throng/core/error.h"
#include "throng/core/text.h"
#include "throng/formats/text_file.h"

namespace throng {
namespace {

void check_factor(std::optional<double> factor, const TrackOptions& options, const char* name) {
    if (!factor || (*factor >= 1e-12 && *factor <= 1e12)) return;
    throw InputError(fmt::format("{}{}: {} is out of range; expected a number from 1e-12 to 1e12",
                                 options.prefix, name, *factor));
}

}  // namespace

ColumnChoice parse_columns(std::string_view text, std::string_view option) {
    ColumnChoice columns;
    std::string* last = nullptr;
    for (const std::string& piece : split(text, ',')) {
        const std::size_t equals = piece.find('=');
        if (equals == std::string::npos && last) {
            *last += "," + piece;  // a name with a comma
            continue;
        }
        const std::string role = lowercase(trimmed(std::string_view(piece).substr(0, equals)));
        if (equals == std::string::npos || trimmed(piece.substr(equals + 1)).empty())
            throw InputError(
                fmt::format("{}: {} names no column; expected pairs such as id=track,x=2", option,
                            excerpt(piece)));
        const auto [entry, is_new] = columns.emplace(role, piece.substr(equals + 1));
        if (!is_new) throw InputError(fmt::format("{}: {} is given twice", option, excerpt(role)));
        last = &entry->second;
    }
    return columns;
}

std::optional<bool> parse_y_axis(std::string_view way, std::string_view option) {
    if (way.empty()) return std::nullopt;
    if (way == "up" || way == "down") return way == "down";
    throw InputError(fmt::format("{}: expected up or down, not {}", option, excerpt(way)));
}

std::optional<double> meters_in(std::string_view unit) {
    constexpr std::array<std::pair<std::string_view, double>, 7> units{{{"km", 1e3},
                                                                        {"m", 1},
                                                                        {"cm", 1e-2},
                                                                        {"mm", 1e-3},
                                                                        {"um", 1e-6},
                                                                        {"\u00b5m", 1e-6},
                                                                        {"\u03bcm", 1e-6}}};
    for (const auto& [name, meters] : units)
        if (lowercase(unit) == name) return meters;
    return std::nullopt;
}

bool is_position(const Point& point) {
    constexpr double limit = 1e38;
    return std::abs(point[0]) < limit && std::abs(point[1]) < limit && std::abs(point[2]) < limit;
}

std::size_t choose_species(const std::vector<std::pair<std::string, std::uint64_t>>& species,
                           const TrackOptions& options, TrackInfo& info) {
    constexpr std::size_t max_listed = 10;
    std::vector<std::string> names;
    std::optional<std::size_t> chosen;
    for (std::size_t index = 0; index < species.size(); ++index) {
        const auto& [name, count] = species[index];
        if (index < max_listed) names.push_back(excerpt(name));
        const bool is_better = options.species.empty()
                                   ? !chosen || count > species[*chosen].second
                                   : name == options.species ||
                                         (!chosen && lowercase(name) == lowercase(options.species));
        if (is_better) chosen = index;
    }
    if (species.size() > max_listed) names.emplace_back("others");
    if (!chosen)
        throw InputError(fmt::format("{}: there is no species {}; it holds {}", info.name,
                                     excerpt(options.species), join_words(names, "and")));
    info.species = species[*chosen].first;
    if (options.species.empty() && species.size() > 1)
        info.notes.push_back(fmt::format(
            "{}: it holds {}; {} is the most numerous and is taken, unless {}species "
            "names another",
            info.name, join_words(names, "and"), excerpt(info.species), options.prefix));
    return *chosen;
}

void check_choices(const TrackInfo& info, const TrackOptions& options) {
    if (!options.species.empty() && info.species.empty())
        throw InputError(
            fmt::format("{}: it names no species; leave out {}species", info.name, options.prefix));
    if (!options.point.empty() && info.point.empty())
        throw InputError(fmt::format("{}: it names no body points; leave out {}point", info.name,
                                     options.prefix));
}

std::unique_ptr<TrackSource> compared_tracks(const TrackOpener& open, const TrackOptions& options,
                                             const TrackInfo& first,
                                             const TrackOptions& first_options) {
    // What the tracks take from the first depends on what they are, so that comes later.
    TrackOptions own = options;
    own.fps = own.scale = std::nullopt;
    std::unique_ptr<TrackSource> tracks;
    if (own.columns.empty() && !first_options.columns.empty()) {
        TrackOptions alike = own;
        alike.columns = first_options.columns;
        try {
            tracks = open(alike);
        } catch (const InputError&) {
            tracks.reset();  // they are of another kind
        }
    }
    if (!tracks) tracks = open(own);

    const TrackInfo& info = tracks->info();
    const bool is_alike = !info.is_run && !first.is_run;
    own.fps = options.fps;
    if (!own.fps && is_alike && (!info.fps || info.fps == first.file_fps))
        own.fps = first_options.fps;
    own.scale = options.scale;
    const bool is_converted =
        info.meters_per_unit && first.meters_per_unit && info.unit != first.file_unit;
    if (!own.scale && is_alike && !is_converted) own.scale = first_options.scale;
    if (own.scale || (is_alike && info.unit.empty() && !first_options.unit.empty()))
        own.unit = first.unit.empty() ? "units" : first.unit;
    tracks->calibrate(own);
    tracks->match(first, own.scale.has_value());
    return tracks;
}

bool TrackSource::next(TrackFrame& frame) {
    frame.individuals.clear();
    frame.positions.clear();
    frame.headings.clear();
    frame.speeds.clear();
    frame.details.clear();
    if (!read(frame)) return false;
    for (Point& position : frame.positions)
        for (double& part : position) part *= info_.scale;
    return true;
}

void TrackSource::calibrate(const TrackOptions& options) {
    check_factor(options.fps, options, "fps");
    check_factor(options.scale, options, "scale");
    if (!std::exchange(is_calibrated_, true)) {
        info_.file_fps = info_.fps;
        info_.file_unit = info_.unit;
    }
    info_.y_down = options.y_down.value_or(info_.y_down);
    if (options.fps) {
        info_.fps = options.fps;
        info_.fps_source.clear();
    } else if (info_.fps && !(*info_.fps >= 1e-12 && *info_.fps <= 1e12)) {
        info_.fps.reset();
        info_.fps_source.clear();
    }
    if (!options.scale && options.unit.empty()) return;

    const std::string unit = options.unit.empty() ? "m" : options.unit;
    const std::optional<double> meters = meters_in(unit);
    if (options.scale)
        info_.scale = *options.scale;
    else if (meters && info_.meters_per_unit)
        info_.scale *= *info_.meters_per_unit / *meters;
    else if (!info_.is_run && !info_.unit.empty() && lowercase(info_.unit) != lowercase(unit))
        info_.notes.push_back(fmt::format(
            "{0}: its lengths are in {1}, and are only renamed to {2}; to convert them, give the "
            "length of one {1} with {3}scale",
            info_.name, excerpt(info_.unit), excerpt(unit), options.prefix));
    info_.unit = unit;
    info_.meters_per_unit = meters;
}

void TrackSource::match(const TrackInfo& other, bool is_scaled) {
    if (info_.dimensions != other.dimensions)
        info_.notes.push_back(
            fmt::format("{} is {}-D and {} is {}-D, so their spacing differs by "
                        "nature",
                        other.name, other.dimensions, info_.name, info_.dimensions));
    if (info_.meters_per_unit && other.meters_per_unit) {
        info_.scale *= *info_.meters_per_unit / *other.meters_per_unit;
    } else if (info_.unit != other.unit && !is_scaled) {
        const bool may_convert = info_.is_run && (other.meters_per_unit || other.unit.empty());
        info_.notes.push_back(fmt::format(
            "{}: its lengths are compared as they are, since its unit cannot be converted to that "
            "of the other tracks; give that unit's length with --compare-scale{}",
            info_.name, may_convert ? ", or use --scale and the run's world.meters_per_unit" : ""));
    }
    info_.unit = other.unit;
    info_.meters_per_unit = other.meters_per_unit;

    if (info_.fps.has_value() == other.fps.has_value() &&
        (info_.fps || info_.is_run == other.is_run))
        return;
    std::string options = other.fps ? "--compare-fps" : "--fps";
    if (!other.fps && !info_.fps) options += " and --compare-fps";
    info_.notes.push_back(fmt::format(
        "{}: for speeds, its {} is taken to last as long as a {} of the other tracks; give {}",
        info_.name, info_.is_run ? "step" : "frame", other.is_run ? "step" : "frame", options));
    info_.fps = other.fps;
    info_.fps_source = other.fps ? "the other tracks" : "";
}

}  // namespace throng
