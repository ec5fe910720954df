#include "throng/tracks/track_columns.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "throng/core/error.h"
#include "throng/core/text.h"
#include "throng/formats/text_file.h"

namespace throng {
namespace {

using Column = TrackColumns::Column;
using Names = std::vector<std::string>;

std::string without_digits(std::string text) {
    std::erase_if(text, [](char letter) { return letter >= '0' && letter <= '9'; });
    return text;
}

class Finder {
public:
    Finder(const Names& names, const std::string& where, const TrackOptions& options,
           TrackInfo& info)
        : names_(names), where_(where), options_(options), info_(info) {
        for (const std::string& name : names) parts_.push_back(column_name(name));
        const Names roles{"frame", "time", "id", "species", "x", "y", "z"};
        for (const auto& [role, name] : options.columns) {
            if (std::find(roles.begin(), roles.end(), role) == roles.end())
                throw InputError(fmt::format("{}columns: {} is no role; {}", options.prefix,
                                             excerpt(role), suggest(role, roles)));
            const Column column = chosen(role);
            if (column && !claimed_.insert(*column).second)
                refuse(fmt::format("{}columns takes the column {} twice", options.prefix,
                                   excerpt(names[*column])));
        }
        // A parameter's values play no role, whatever their column is called.
        if (!options.start) return;
        for (const std::string& name : options.start->columns) {
            const Column column = column_named(names, name);
            if (column && !has_word({"x", "y", "z", "id"}, parts_[*column].stem))
                claimed_.insert(*column);
        }
    }

    TrackColumns find(bool is_one_individual) {
        found_.frame = first_of("frame", {"frame", "frames", "frame_number", "frame_num",
                                          "frame_id", "frame_idx", "frame_index"});
        found_.time = first_of("time", {"time", "seconds", "t", "time_s", "time_sec", "time_ms"});
        if (!found_.frame && !found_.time) found_.frame = first_of("frame", {"step", "tick"});
        if (!is_one_individual) {
            found_.id = find_id();
            found_.species = first_of("species", {"species"});
        }
        find_positions(is_one_individual);
        if (found_.bodies.size() == 1) find_heading();
        if (found_.time) find_seconds(parts_[*found_.time]);
        describe();
        return std::move(found_);
    }

private:
    [[noreturn]] void refuse(const std::string& problem) const {
        throw InputError(where_ + ": " + problem);
    }

    std::string listed(const std::vector<std::size_t>& columns) const {
        constexpr std::size_t max_listed = 12;
        Names words;
        for (const std::size_t column : columns)
            if (words.size() < max_listed) words.push_back(excerpt(names_[column]));
        if (columns.size() > max_listed) words.emplace_back("others");
        return join_words(words, "and");
    }

    std::string all_names() const {
        std::vector<std::size_t> columns(names_.size());
        for (std::size_t column = 0; column < columns.size(); ++column) columns[column] = column;
        return listed(columns);
    }

    bool is_given(const std::string& role) const { return options_.columns.contains(role); }

    Column chosen(const std::string& role) const {
        if (!is_given(role)) return std::nullopt;
        const std::string& typed = options_.columns.at(role);
        if (const Column column = column_named(names_, typed)) return column;
        if (typed == "none" && role != "x" && role != "y") return std::nullopt;
        if (const Column index = index_in(typed); index && *index < names_.size()) return index;
        const std::string nearest = index_in(typed) ? "" : nearest_word(typed, names_);
        refuse(fmt::format("there is no column {} for {}; {}", excerpt(typed), role,
                           nearest.empty() ? fmt::format("it has {}, which count from 0 to {}",
                                                         all_names(), names_.size() - 1)
                                           : fmt::format("did you mean {}?", excerpt(nearest))));
    }

    Column with_stem(std::string_view stem) const {
        for (std::size_t column = 0; column < names_.size(); ++column)
            if (parts_[column].stem == stem && !claimed_.contains(column)) return column;
        return std::nullopt;
    }

    Column first_of(const std::string& role, std::initializer_list<std::string_view> stems) const {
        if (is_given(role)) return chosen(role);
        for (const std::string_view stem : stems)
            if (const Column column = with_stem(stem)) return column;
        return std::nullopt;
    }

    Column find_id() const {
        if (is_given("id")) return chosen("id");
        std::vector<std::size_t> candidates;
        for (const char* stem :
             {"id", "identity", "individual", "individuals", "individual_id", "track", "track_id",
              "trackid", "track_fixed", "trajectory", "particle", "animal", "animal_id", "fish",
              "fish_id", "agent", "agent_id", "agentid", "who"})
            if (const Column column = with_stem(stem)) candidates.push_back(*column);
        if (candidates.size() > 1)
            refuse(fmt::format(
                "each of the columns {} may say who is who; name the one that follows an "
                "individual from frame to frame, as in {}columns {}",
                listed(candidates), options_.prefix, excerpt("id=" + names_[candidates.back()])));
        return candidates.empty() ? Column() : candidates[0];
    }

    void take_given_positions() {
        PointColumns body;
        for (const char* axis : {"x", "y"}) {
            const Column column = first_of(axis, {axis});
            if (!column)
                refuse(fmt::format("there is no column {0}; name it too, as in {1}columns {0}=NAME",
                                   axis, options_.prefix));
            body.axes.push_back(*column);
        }
        const bool is_plain = parts_[body.axes[0]].stem == "x";
        if (const Column z = is_plain ? first_of("z", {"z"}) : chosen("z")) body.axes.push_back(*z);
        found_.bodies = {body};
    }

    void find_positions(bool is_one_individual) {
        std::vector<PointColumns> bodies = find_points(names_);
        std::vector<std::size_t> xs;
        for (const PointColumns& body : bodies)
            if (!body.label.empty()) xs.push_back(body.axes[0]);
        if (is_given("x") || is_given("y") || xs.size() < bodies.size()) {
            take_given_positions();
            if (!is_given("x") && !xs.empty())
                info_.notes.push_back(fmt::format(
                    "{}: positions are taken from {}; to take others, such as {}, give {}columns "
                    "x=NAME,y=NAME",
                    info_.name, listed(found_.bodies[0].axes), listed({xs[0]}), options_.prefix));
            return;
        }
        if (bodies.empty())
            refuse(fmt::format(
                "no columns are named x and y, or x1, y1, x2, y2; it has {}; name those to take, "
                "as in {}columns frame=NAME,id=NAME,x=NAME,y=NAME",
                all_names(), options_.prefix));
        const bool is_numbered =
            std::all_of(bodies.begin(), bodies.end(), [&](const PointColumns& body) {
                return without_digits(body.label) == without_digits(bodies[0].label);
            });
        if (bodies.size() > 1 && (found_.id || is_one_individual))
            refuse(fmt::format(
                "each of the columns {} may hold the x of an individual; name the ones to take, "
                "as in {}columns {}",
                listed(xs), options_.prefix,
                excerpt("x=" + names_[xs[0]] + ",y=" + names_[bodies[0].axes[1]])));
        if (bodies.size() > 1 && !is_numbered)
            info_.notes.push_back(
                fmt::format("{}: {} are taken as different individuals; if they are parts of one, "
                            "give {}columns x=NAME,y=NAME",
                            info_.name, listed(xs), options_.prefix));
        warn_of_halves(bodies);
        std::size_t axes = is_given("z") ? 2 : 3;
        for (const PointColumns& body : bodies) axes = std::min(axes, body.axes.size());
        for (PointColumns& body : bodies) body.axes.resize(axes);
        if (const Column z = chosen("z"); z && bodies.size() == 1) bodies[0].axes.push_back(*z);
        if (bodies.size() > 1) found_.species.reset();
        found_.bodies = std::move(bodies);
    }

    /// An x8 without a y8 would lose an individual unnoticed.
    void warn_of_halves(const std::vector<PointColumns>& bodies) {
        std::set<std::string> taken;
        for (const PointColumns& body : bodies)
            for (const std::size_t column : body.axes) taken.insert(parts_[column].stem);
        const std::set<std::string> patterns{without_digits(parts_[bodies[0].axes[0]].stem),
                                             without_digits(parts_[bodies[0].axes[1]].stem)};
        std::vector<std::size_t> halves;
        for (std::size_t column = 0; column < names_.size(); ++column) {
            const std::string& stem = parts_[column].stem;
            if (!taken.contains(stem) && patterns.contains(without_digits(stem)))
                halves.push_back(column);
        }
        if (!halves.empty())
            info_.notes.push_back(
                fmt::format("{}: left out {}, since an x needs its y", info_.name, listed(halves)));
    }

    void find_heading() {
        const std::size_t axes = found_.bodies[0].axes.size();
        for (const char* stem : {"hx", "hy", "hz"})
            if (const Column column = with_stem(stem); column && found_.heading.size() < axes)
                found_.heading.push_back(*column);
        if (found_.heading.size() < axes) found_.heading.clear();
    }

    void find_seconds(const ColumnName& time) {
        const std::string unit = lowercase(time.unit);
        if (unit == "ms" || time.stem.ends_with("_ms")) found_.seconds = 1e-3;
        if (unit == "min") found_.seconds = 60;
        if (unit == "h") found_.seconds = 3600;
    }

    void tell(const std::string& role, Column column) {
        if (!column) return;
        info_.columns.emplace_back(role, names_[*column]);
        if (is_given(role) && index_in(options_.columns.at(role))) return;
        for (std::size_t other = *column + 1; other < names_.size(); ++other)
            if (lowercase(names_[other]) == lowercase(names_[*column]))
                found_.twins.emplace_back(*column, other);
    }

    void describe() {
        const PointColumns& first = found_.bodies.front();
        info_.columns.clear();
        tell("frame", found_.frame);
        tell("time", found_.time);
        tell("species", found_.species);
        tell("id", found_.id);
        for (std::size_t axis = 0; axis < first.axes.size(); ++axis) {
            tell({"xyz"[axis]}, first.axes[axis]);
            if (found_.bodies.size() > 1)
                info_.columns.back().second += " to " + names_[found_.bodies.back().axes[axis]];
        }
        for (std::size_t axis = 0; axis < found_.heading.size(); ++axis)
            tell({'h', "xyz"[axis]}, found_.heading[axis]);
        info_.dimensions = static_cast<int>(first.axes.size());
        info_.has_headings = !found_.heading.empty();
        info_.unit = parts_[first.axes[0]].unit;
        info_.meters_per_unit = meters_in(info_.unit);
        if (found_.time) info_.fps_source = "the column " + excerpt(names_[*found_.time]);
    }

    const Names& names_;
    const std::string& where_;
    const TrackOptions& options_;
    TrackInfo& info_;
    std::vector<ColumnName> parts_;
    std::set<std::size_t> claimed_;  ///< by the user
    TrackColumns found_;
};

}  // namespace

bool names_positions(const Names& names, const ColumnChoice& choice) {
    const auto x = choice.find("x");
    if (x != choice.end() && !index_in(x->second) && column_named(names, x->second))
        return names.size() > 1;
    return !find_points(names).empty();
}

TrackColumns find_track_columns(const Names& names, const std::string& where,
                                const TrackOptions& options, bool is_one_individual,
                                TrackInfo& info) {
    return Finder(names, where, options, info).find(is_one_individual);
}

}  // namespace throng
