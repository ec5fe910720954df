#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "throng/core/text.h"
#include "throng/tracks/table/body_points.h"
#include "throng/tracks/table/column_picker.h"
#include "throng/tracks/table/units.h"

namespace throng {
namespace {

using Bodies = std::vector<PointColumns>;

std::string without_digits(std::string text) {
    std::erase_if(text, [](char letter) { return letter >= '0' && letter <= '9'; });
    return text;
}

class PositionFinder {
public:
    PositionFinder(const ColumnPicker& picker, TrackColumns& columns, TrackInfo& info)
        : picker_(picker),
          options_(picker.options()),
          program_(picker.header().program),
          columns_(columns),
          bodies_(columns.bodies),
          info_(info) {}

    void find(bool is_one_individual) {
        if (program_ == tracker::deeplabcut) {
            take_stacked();
        } else if (picker_.is_given("x") || picker_.is_given("y") || picker_.is_given("lon") ||
                   picker_.is_given("lat")) {
            take_given();
        } else {
            take_named(columns_.id || is_one_individual);
        }
        if (bodies_.size() > 1 && is_one_individual)
            picker_.refuse(
                "it holds several individuals; in a folder, expected a file for each, so give this "
                "one by its own path");
        settle_heights();
        settle_likelihoods();
        settle_units();
    }

private:
    void refuse_if_none() const {
        if (!bodies_.empty()) return;
        picker_.refuse(fmt::format(
            "no columns are named x and y, x1 and y1, or lon and lat; it has {}; name those to "
            "take, as in {}columns frame=NAME,id=NAME,x=NAME,y=NAME, or lon=NAME,lat=NAME for "
            "degrees",
            some_of(picker_.header().names), options_.prefix));
    }

    void take_stacked() {
        for (const auto& [role, name] : options_.columns)
            if (name != "none")
                picker_.refuse(fmt::format(
                    "DeepLabCut's header says what each column holds; leave out {}columns {}={}, "
                    "and choose a body point with {}",
                    options_.prefix, role, name, point_option(options_)));
        bodies_ = picker_.header().bodies;
        refuse_if_none();
        keep_one_point();
    }

    void take_given() {
        PointColumns body;
        body.are_degrees = picker_.is_given("lon") || picker_.is_given("lat");
        for (const char* role : {body.are_degrees ? "lon" : "x", body.are_degrees ? "lat" : "y"}) {
            const auto column = picker_.pick(role, role);
            if (!column)
                picker_.refuse(
                    fmt::format("there is no column {0}; name it too, as in {1}columns {0}=NAME",
                                role, options_.prefix));
            body.axes.push_back(*column);
        }
        const auto are_lon_and_lat = [&](std::size_t first, std::size_t second) {
            return names_longitude(picker_.name(first)) && names_latitude(picker_.name(second));
        };
        if (are_lon_and_lat(body.axes[1], body.axes[0])) std::swap(body.axes[0], body.axes[1]);
        body.are_degrees = body.are_degrees || are_lon_and_lat(body.axes[0], body.axes[1]);
        for (const PointColumns& named : find_points(picker_.header().names)) {
            if (named.axes[0] != body.axes[0] || named.axes[1] != body.axes[1]) continue;
            body.likelihood = named.likelihood;
            body.label = named.label;
            if (named.label.empty() && named.axes.size() > 2 && picker_.is_free(named.axes[2]))
                body.axes = named.axes;
        }
        if (!options_.point.empty() && !columns_.point)
            picker_.refuse(
                fmt::format("give either {0}point or the positions' {0}columns", options_.prefix));
        bodies_ = {body};
    }

    void take_named(bool has_ids) {
        bodies_ = find_points(picker_.header().names);
        refuse_if_none();
        choose_between_places_and_degrees();
        keep_best_units();
        if (has_ids || program_ == tracker::trex || program_ == tracker::ethovision) {
            for (PointColumns& body : bodies_) body.point = body.label;
        } else {
            tell_individuals_from_points(bodies_, options_);
        }
        if (program_ == tracker::trex)
            for (PointColumns& body : bodies_)
                if (body.point.empty()) body.point = "head";
        keep_one_point();
        warn_of_halves();
        const auto is_like_the_first = [&](const PointColumns& body) {
            return without_digits(body.label) == without_digits(bodies_[0].label);
        };
        if (std::all_of(bodies_.begin(), bodies_.end(), is_like_the_first)) return;
        std::vector<std::size_t> xs;
        for (const PointColumns& body : bodies_) xs.push_back(body.axes[0]);
        info_.notes.push_back(
            fmt::format("{}: {} are taken as different individuals; if they are parts of one, "
                        "choose one with {}",
                        info_.name, picker_.listed(xs), point_option(options_)));
    }

    /// Plain x and y beside degrees have been projected already. Any other x is of something else.
    void choose_between_places_and_degrees() {
        const auto are_degrees = [](const PointColumns& body) { return body.are_degrees; };
        const auto is_plain = [](const PointColumns& body) {
            return !body.are_degrees && body.label.empty();
        };
        const bool takes_degrees = std::any_of(bodies_.begin(), bodies_.end(), are_degrees) &&
                                   (std::none_of(bodies_.begin(), bodies_.end(), is_plain) ||
                                    program_ == tracker::movebank);
        const auto degrees = std::find_if(bodies_.begin(), bodies_.end(), are_degrees);
        if (!takes_degrees && degrees != bodies_.end() && !options_.start)
            info_.notes.push_back(fmt::format(
                "{}: positions are taken from x and y; to take the degrees in {}, give {}columns "
                "lon=NAME,lat=NAME",
                info_.name, picker_.listed(degrees->axes), options_.prefix));
        std::erase_if(bodies_,
                      [&](const PointColumns& body) { return body.are_degrees != takes_degrees; });
    }

    std::string unit_of(const PointColumns& body, std::size_t column) const {
        return body.label == "m" ? column_name(picker_.name(column)).unit
                                 : length_unit_in(picker_.name(column));
    }

    /// x_px and x_cm are one point, which is taken in cm.
    void keep_best_units() {
        const auto rank = [&](const PointColumns& body) {
            const std::string unit = unit_of(body, body.axes[0]);
            return unit.empty() ? 2 : static_cast<int>(meters_in(unit).has_value());
        };
        std::map<std::string, int> best;
        for (const PointColumns& body : bodies_)
            best[body.label] = std::max(best[body.label], rank(body));
        std::erase_if(bodies_, [&](const PointColumns& body) {
            int& wanted = best[body.label];
            if (rank(body) != wanted) return true;
            if (wanted < 2) wanted = -1;
            return false;
        });
    }

    void keep_one_point() {
        std::vector<std::string> points;
        std::set<std::string> seen;
        for (const PointColumns& body : bodies_)
            if (seen.insert(body.point).second) points.push_back(body.point);
        // With a column that names each row's point, the option is about that.
        TrackOptions choice = options_;
        if (columns_.point) choice.point.clear();
        const std::string point = choose_point(points, choice, picker_.where());
        std::set<std::string> individuals;
        std::erase_if(bodies_, [&](const PointColumns& body) {
            return body.point != point ||
                   (body.individual.empty() && !individuals.insert(body.individual).second);
        });
        const bool is_body_point = program_ != tracker::trackmate && !bodies_[0].are_degrees;
        if (is_body_point || points.size() > 1) info_.point = point;
        if (!point.empty() || points.size() == 1) return;
        std::erase(points, "");
        info_.notes.push_back(
            fmt::format("{}: positions are taken from {}; to take those of {}, give {}", info_.name,
                        picker_.listed(bodies_[0].axes), some_of(points), point_option(options_)));
    }

    /// An x8 without a y8 would lose an individual unnoticed.
    void warn_of_halves() {
        if (bodies_[0].individual.empty()) return;
        const auto stem_of = [&](std::size_t column) {
            return column_name(picker_.name(column)).stem;
        };
        std::set<std::string> taken;
        for (const PointColumns& body : bodies_)
            for (const std::size_t column : body.axes) taken.insert(stem_of(column));
        const std::set<std::string> patterns{without_digits(stem_of(bodies_[0].axes[0])),
                                             without_digits(stem_of(bodies_[0].axes[1]))};
        std::vector<std::size_t> halves;
        for (std::size_t column = 0; column < picker_.header().names.size(); ++column) {
            const std::string stem = stem_of(column);
            if (!taken.contains(stem) && patterns.contains(without_digits(stem)))
                halves.push_back(column);
        }
        if (!halves.empty())
            info_.notes.push_back(fmt::format("{}: left out {}, since an x needs its y", info_.name,
                                              picker_.listed(halves)));
    }

    void settle_heights() {
        std::size_t axes = picker_.is_given("z") ? 2 : 3;
        for (const PointColumns& body : bodies_) axes = std::min(axes, body.axes.size());
        const bool starts_in_space = options_.start && options_.start->dimensions == 3;
        if (axes == 3 && program_ == tracker::petrack && !starts_in_space) {
            info_.set_fact("Height", fmt::format("z is left out as that of each person ({}columns "
                                                 "z=NAME takes it)",
                                                 options_.prefix));
            axes = 2;
        }
        for (PointColumns& body : bodies_) body.axes.resize(axes);
        if (const auto z = picker_.chosen("z"); z && bodies_.size() == 1)
            bodies_[0].axes.push_back(*z);
    }

    /// A score or a confidence need not be a probability, so the default does not fit it.
    void settle_likelihoods() {
        for (PointColumns& body : bodies_) {
            if (body.likelihood && !options_.min_likelihood &&
                lowercase(picker_.name(*body.likelihood)).find("likelihood") == std::string::npos)
                body.likelihood.reset();
            if (body.likelihood && !picker_.is_free(*body.likelihood)) body.likelihood.reset();
            if (picker_.is_given("likelihood"))
                body.likelihood = bodies_.size() == 1 ? picker_.chosen("likelihood") : std::nullopt;
        }
        info_.has_likelihoods = bodies_[0].likelihood.has_value();
    }

    void settle_units() {
        PointColumns& first = bodies_[0];
        const std::string written = unit_of(first, first.axes[0]);
        if (is_degrees(written))
            for (PointColumns& body : bodies_) body.are_degrees = true;
        std::string unit = first.are_degrees ? "m" : length_unit_named(written);
        if (unit.empty() && !written.empty()) {
            if (!options_.start && !options_.scale &&
                lowercase(options_.unit) != lowercase(written))
                picker_.refuse(fmt::format(
                    "the unit {0} of the column {1} is unknown; expected one such as m, cm, mm, um "
                    "or px. Give its length with {2}scale, or keep it with --unit {0}",
                    excerpt(written), excerpt(picker_.name(first.axes[0])), options_.prefix));
            unit = written;
        }
        // TRex leaves the points of a pose in pixels, and DeepLabCut triangulates in any unit.
        const bool is_of_pixels = program_ == tracker::fasttrack || program_ == tracker::sleap ||
                                  (program_ == tracker::deeplabcut && first.axes.size() == 2) ||
                                  (program_ == tracker::trex && first.label.starts_with("pose"));
        info_.unit = unit.empty() && is_of_pixels ? pixels : unit;
        info_.meters_per_unit = meters_in(info_.unit);

        columns_.factors.assign(picker_.header().names.size(), 1);
        if (options_.start) return;
        for (const PointColumns& body : bodies_)
            for (std::size_t axis = body.are_degrees ? 2 : 0; axis < body.axes.size(); ++axis)
                convert(body.axes[axis], unit_of(body, body.axes[axis]), written);
    }

    void convert(std::size_t column, const std::string& unit, const std::string& first) {
        if (unit.empty() || lowercase(unit) == lowercase(first) ||
            length_unit_named(unit) == (info_.unit.empty() ? "none" : info_.unit))
            return;
        const std::optional<double> meters = meters_in(unit);
        if (!meters || !info_.meters_per_unit)
            picker_.refuse(
                fmt::format("the columns {} differ in their units, which cannot be "
                            "converted; give them one",
                            picker_.listed({bodies_[0].axes[0], column})));
        columns_.factors[column] = *meters / *info_.meters_per_unit;
    }

    const ColumnPicker& picker_;
    const TrackOptions& options_;
    std::string_view program_;
    TrackColumns& columns_;
    Bodies& bodies_;
    TrackInfo& info_;
};

}  // namespace

void find_positions(const ColumnPicker& picker, bool is_one_individual, TrackColumns& columns,
                    TrackInfo& info) {
    PositionFinder(picker, columns, info).find(is_one_individual);
}

}  // namespace throng
