#include "throng/tracks/tracks.h"

#include <fmt/core.h>

#include <cmath>

#include "throng/core/error.h"
#include "throng/core/text.h"
#include "throng/formats/text_file.h"
#include "throng/tracks/table/units.h"

namespace throng {
namespace {

void check_factor(std::optional<double> factor, const TrackOptions& options, const char* name) {
    if (!factor || (*factor >= 1e-12 && *factor <= 1e12)) return;
    throw InputError(fmt::format("{}{}: {} is out of range; expected a number from 1e-12 to 1e12",
                                 options.prefix, name, *factor));
}

void tell_of_points(TrackInfo& info, const TrackOptions& options) {
    std::string text = info.point;
    if (info.has_likelihoods)
        text += fmt::format("{}a likelihood below {} is a gap", text.empty() ? "" : "; ",
                            options.min_likelihood.value_or(default_min_likelihood));
    if (!text.empty()) info.set_fact("Point", text);
    if (info.calibration)
        info.set_fact("Ruler", fmt::format("the file's calibration has {:.6g} px in a length that "
                                           "only --unit can name",
                                           *info.calibration));
}

/// With the columns and the point of the first tracks, unless those do not fit.
std::unique_ptr<TrackSource> open_like(const TrackOpener& open, const TrackOptions& options,
                                       const TrackOptions& first_options) {
    TrackOptions alike = options;
    alike.unit.clear();
    if (alike.columns.empty() && alike.point.empty()) {
        alike.columns = first_options.columns;
        alike.point = first_options.point;
    }
    if (!alike.min_likelihood) alike.min_likelihood = first_options.min_likelihood;
    alike.trust_ids = alike.trust_ids || first_options.trust_ids;
    if (alike.columns != options.columns || alike.point != options.point) {
        try {
            return open(alike);
        } catch (const InputError&) {
            alike.columns = options.columns;
            alike.point = options.point;
        }
    }
    return open(alike);
}

std::string unit_words(const TrackInfo& info) {
    return info.unit.empty() ? "a unit that the file does not name" : info.unit;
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

void TrackInfo::set_fact(const std::string& topic, std::string text) {
    std::erase_if(facts, [&](const auto& fact) { return fact.first == topic; });
    facts.emplace_back(topic, std::move(text));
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
    if (options.min_likelihood && !info.has_likelihoods)
        throw InputError(fmt::format("{}: it has no likelihoods; leave out {}min-likelihood",
                                     info.name, options.prefix));
}

std::unique_ptr<TrackSource> compared_tracks(const TrackOpener& open, const TrackOptions& options,
                                             const TrackInfo& first,
                                             const TrackOptions& first_options) {
    std::unique_ptr<TrackSource> tracks = open_like(open, options, first_options);
    const TrackInfo& info = tracks->info();
    const bool is_alike = !info.is_run && !first.is_run;
    TrackOptions own{.fps = options.fps, .scale = options.scale, .prefix = options.prefix};
    if (!own.fps && is_alike && (!info.fps || info.fps == first.file_fps))
        own.fps = first_options.fps;
    const bool has_same_unit = info.file_unit.empty() || info.file_unit == first.file_unit ||
                               (first.file_unit.empty() && info.file_unit == pixels);
    if (!own.scale && is_alike && has_same_unit) own.scale = first_options.scale;
    const bool takes_name =
        info.file_unit.empty() ? first.file_unit.empty() : info.calibration.has_value();
    if (own.scale || (is_alike && takes_name && !first_options.unit.empty()))
        own.unit = first.unit.empty() ? "units" : first.unit;
    if (is_alike && has_same_unit && !options.y_down) {
        own.y_down = first_options.y_down;
        // Tracks that tell nothing of themselves come from the same camera.
        if (info.file_unit.empty() && first.y_down) own.y_down = true;
    }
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
    if (const auto least = options.min_likelihood; least && !(*least >= 0 && *least <= 1))
        throw InputError(fmt::format("{}min-likelihood: {} is out of range; expected 0 to 1",
                                     options.prefix, *least));
    if (!std::exchange(is_calibrated_, true)) {
        info_.file_fps = info_.fps;
        info_.file_unit = info_.unit;
        tell_of_points(info_, options);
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
    const bool is_same = lowercase(unit) == lowercase(info_.unit) ||
                         (!info_.unit.empty() && length_unit_named(unit) == info_.unit);
    if (options.scale) {
        info_.scale = *options.scale;
    } else if (meters && info_.meters_per_unit) {
        info_.scale *= *info_.meters_per_unit / *meters;
    } else if (info_.calibration && !is_same) {
        info_.scale = 1 / *info_.calibration;
        info_.set_fact("Ruler", fmt::format("the file's calibration has {:.6g} px in a length, "
                                            "which is taken to be 1 {}",
                                            *info_.calibration, unit));
    } else if (!info_.is_run && !info_.unit.empty() && !is_same) {
        throw InputError(fmt::format(
            "{0}: its lengths are in {1}, which cannot be converted to {2}; give the length of one "
            "{1} in {2} with {3}scale",
            info_.name, excerpt(info_.unit), excerpt(unit), options.prefix));
    }
    info_.unit = unit;
    info_.meters_per_unit = meters;
}

void TrackSource::match(const TrackInfo& other, bool is_scaled) {
    if (info_.dimensions != other.dimensions)
        info_.notes.push_back(
            fmt::format("{} is {}-D and {} is {}-D, so their spacing differs by "
                        "nature",
                        other.name, other.dimensions, info_.name, info_.dimensions));
    std::vector<std::string> obstacles;
    // Tracks that name no unit are most likely in pixels.
    const auto is_raw = [](const TrackInfo& info) {
        return info.scale == 1 && (info.unit.empty() || info.unit == pixels);
    };
    if (info_.meters_per_unit && other.meters_per_unit) {
        info_.scale *= *info_.meters_per_unit / *other.meters_per_unit;
    } else if (!is_scaled && info_.unit != other.unit && !(is_raw(info_) && is_raw(other))) {
        obstacles.push_back(fmt::format(
            "its lengths are in {}, and those of {} in {}: give the length of its unit in theirs "
            "with --compare-scale{}",
            unit_words(info_), other.name, unit_words(other),
            info_.is_run ? ", or use --scale and the run's world.meters_per_unit" : ""));
    }
    const auto time_words = [](const TrackInfo& info) {
        if (info.fps) return "seconds";
        return info.is_run ? "steps" : "frames";
    };
    if (std::string_view(time_words(info_)) != time_words(other)) {
        std::string options = other.fps ? "--compare-fps" : "--fps";
        if (!other.fps && !info_.fps) options += " and --compare-fps";
        obstacles.push_back(fmt::format("its time is in {}, and that of {} in {}: give {}",
                                        time_words(info_), other.name, time_words(other), options));
    }
    if (!obstacles.empty())
        throw InputError(fmt::format("{}: it cannot be compared, since {}{}", info_.name,
                                     obstacles[0],
                                     obstacles.size() > 1 ? ". Also, " + obstacles[1] : ""));
    info_.unit = other.unit;
    info_.meters_per_unit = other.meters_per_unit;
}

}  // namespace throng
