#include "throng/tracks/rows/track_rows.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <unordered_map>
#include <utility>

#include "throng/core/error.h"
#include "throng/core/text.h"
#include "throng/formats/number_text.h"
#include "throng/formats/table.h"
#include "throng/tracks/table/body_points.h"
#include "throng/tracks/table/track_columns.h"

namespace throng {
namespace {

/// With one plain space for each run of spaces, no-break spaces, tabs and line breaks.
std::string evenly_spaced(std::string_view text) {
    std::string even;
    while (!text.empty()) {
        // No space is longer than three bytes.
        std::size_t space = std::min<std::size_t>(text.size(), 3);
        while (space > 0 && !trimmed(text.substr(0, space)).empty()) --space;
        if (space == 0 || !even.ends_with(' ')) even += space == 0 ? text.front() : ' ';
        text.remove_prefix(std::max<std::size_t>(space, 1));
    }
    return even;
}

/// 1 or true; 0 or false; or neither.
std::optional<bool> truth_in(std::string_view cell) {
    if (const auto number = read_number(cell)) return number->value != 0;
    const std::string word = lowercase(cell);
    return word == "true" || word == "false" ? word == "true" : std::optional<bool>();
}

class TableScan {
public:
    TableScan(ByteSource source, const std::string& name, const TrackOptions& options,
              std::optional<std::uint32_t> individual, TrackRows& rows)
        : name_(name),
          options_(options),
          individual_(individual),
          rows_(rows),
          table_(std::move(source), name, track_table_kind(options)),
          where_(fmt::format("{}:{}", name, table_.line())) {
        const TrackHeader header = read_track_header(table_, options);
        if (!table_.has_header() && !options.columns.contains("x") &&
            !options.columns.contains("lon"))
            throw InputError(fmt::format(
                "{}: no header names the {} columns; give the number of each that it has, counted "
                "from 0, as in {}columns frame=N,id=N,x=N,y=N, or lon=N,lat=N for degrees",
                where_, header.names.size(), options.prefix));
        columns_ = find_track_columns(header, where_, options, individual.has_value(), rows.info);
        const bool is_wide = columns_.bodies.size() > 1;
        // These write a row for each frame even with a single animal.
        const bool has_whole_frames =
            header.program == tracker::deeplabcut ||
            (header.program == tracker::idtracker && header.names.size() == 3);
        describe(header, is_wide);
        rows.is_long = !is_wide && !has_whole_frames && !individual;
        rows.info.has_ids = !rows.is_long || columns_.id;
        rows.are_degrees = columns_.bodies[0].are_degrees;
        if (!rows.is_long && !individual)
            for (const PointColumns& body : columns_.bodies)
                wide_.push_back(rows.individual({"", label_of(body), ""}));
        if (options.start && rows.is_long) find_details(*options.start);
    }

    void run() {
        std::uint64_t count = 0;
        for (; table_.next_row(); ++count) {
            if (count % 1024 == 0 && options_.go_on && !options_.go_on()) throw Cancelled();
            check_twins();
            take_row(count);
        }
        if (untimed_.count > count / 10 + 1 || (count > 0 && untimed_.count == count))
            throw InputError(fmt::format(
                "{}:{}: {} is not a time; expected a number, or a date and a time such as "
                "2020-01-31 08:00:00",
                name_, untimed_.first.line, excerpt(first_untimed_)));
        if (count > 0 && unlabeled_.count == count)
            throw InputError(fmt::format(
                "{}: every row has a gap for frame, time, species or id; name another column, or "
                "none, as in {}columns id=none",
                name_, options_.prefix));
        if (rows_.is_long && !columns_.frame && !columns_.time && !options_.start && count > 1 &&
            rows_.info.columns.size() < table_.header().size())
            rows_.info.notes.push_back(fmt::format(
                "{}: no column holds frames or times, so all rows are taken as one frame; if one "
                "does, name it with {}columns frame=NAME or time=NAME",
                name_, options_.prefix));
        if (!table_.doubt().empty()) rows_.info.notes.push_back(table_.doubt());
        rows_.warn_of(unlabeled_, "with a gap for frame, time, species or id");
        rows_.warn_of(untimed_, "with an impossible time, such as " + excerpt(first_untimed_));
    }

private:
    void describe(const TrackHeader& header, bool is_wide) {
        TrackInfo& info = rows_.info;
        rows_.program = header.program;
        info.kind = is_wide ? "wide table" : "long table";
        if (!header.program.empty()) info.kind = fmt::format("{} table", header.program);
        if (header.fps > 0.0 && (columns_.frame || !columns_.time)) {
            info.fps = header.fps;
            info.fps_source = "a line above the header";
        }
        if (header.program == tracker::trex && info.unit == "cm" && !options_.scale &&
            !options_.start)
            info.notes.push_back(fmt::format(
                "{}: TRex writes (cm) even without a calibration, so the lengths are in cm only if "
                "its cm_per_pixel was set; if not, give {}scale",
                info.name, options_.prefix));
    }

    void find_details(const StartQuery& query) {
        rows_.info.has_row_details = true;
        mood_ = table_.find_column("mood");
        const std::size_t axes = columns_.bodies[0].axes.size();
        for (std::size_t axis = 0; axis < axes && table_.find_column("hx"); ++axis)
            column_for(std::string{'h', "xyz"[axis]}, "a heading needs");
        for (const std::string& name : query.columns)
            values_.push_back(
                column_for(name, "the species '" + query.species + "' takes values from"));
        rows_.may_lack_species = columns_.species && columns_.id && mood_ &&
                                 !columns_.heading.empty() && !columns_.frame;
    }

    std::size_t column_for(const std::string& name, const std::string& purpose) const {
        if (const auto column = table_.find_column(lowercase(trimmed(name)))) return *column;
        throw InputError(fmt::format("{}:{}: there is no column {}, which {}; {}", name_,
                                     table_.line(), excerpt(name), purpose,
                                     suggest(name, table_.column_names())));
    }

    void take_details() {
        if (columns_.species &&
            lowercase(evenly_spaced(table_.text(*columns_.species))) != lowercase(options_.species))
            return;
        StartRow& details = rows_.details.emplace_back(StartRow{.line = table_.line()});
        for (const std::size_t column : values_)
            details.values.push_back(table_.number(column).value_or(NAN));
        if (!mood_ || is_gap(table_.text(*mood_))) return;
        const std::string mood = lowercase(table_.text(*mood_));
        if (mood != "bold" && mood != "timid")
            table_.refuse(*mood_, excerpt(table_.text(*mood_)) +
                                      " is not a mood; expected bold, timid or an empty cell");
        details.is_bold = mood == "bold";
    }

    /// People write "Fish" for "fish", unless the scenario has both.
    std::string spelled_alike(const std::string& species) {
        if (options_.start) {
            if (has_word(options_.start->all_species, species)) return species;
            if (lowercase(species) == lowercase(options_.species)) return options_.species;
        }
        return spellings_.emplace(lowercase(species), species).first->second;
    }

    /// x1 and 1_x would share a label.
    std::string label_of(const PointColumns& body) const {
        std::string label = evenly_spaced(body.individual);
        if (label.empty()) label = "0";
        return rows_.individuals.contains({"", label, ""}) ? fmt::format("column {}", body.axes[0])
                                                           : label;
    }

    void check_twins() const {
        for (const auto& [column, twin] : columns_.twins) {
            if (twin >= table_.cells()) continue;
            if (table_.text(column) == table_.text(twin)) continue;
            table_.refuse(column, fmt::format("the columns {} and {}, counted from 0, share this "
                                              "name and differ; give the number of the one to take "
                                              "in {}columns",
                                              column, twin, options_.prefix));
        }
    }

    /// In the unit of `seconds_`. Empty for a gap, and for what is no time.
    std::optional<double> read_time(std::size_t column, std::uint32_t individual) {
        const std::string_view text = table_.text(column);
        if (is_gap(text)) return std::nullopt;
        const bool is_number = read_number(text).has_value();
        if (times_are_numbers_.value_or(is_number) != is_number) return std::nullopt;
        std::optional<double> time;
        if (!is_number) {
            time = rows_.clock.read(columns_.date ? table_.text(*columns_.date) : "", text,
                                    columns_.time_unit, individual);
        } else {
            // Beside frames, times only tell the rate, and may be anything.
            time = columns_.has_frames() ? read_number(text).value_or(WrittenNumber()).value
                                         : table_.number(column);
        }
        if (time && !times_are_numbers_) {
            times_are_numbers_ = is_number;
            seconds_ = is_number ? columns_.seconds(*time, options_, where_) : 1;
            if (!columns_.has_frames()) rows_.seconds = seconds_;
        }
        return time;
    }

    /// Sets the row's moment. False if it has none.
    bool read_moment(std::uint64_t row_index, TrackRow& row) {
        std::optional<double> moment;
        if (columns_.frame) {
            if (const auto whole = table_.whole(*columns_.frame))
                moment = static_cast<double>(*whole);
        } else if (columns_.time && !columns_.rows_are_frames) {
            moment = read_time(*columns_.time, row.individual);
            if (!moment && !is_gap(table_.text(*columns_.time))) {
                if (untimed_.count == 0) first_untimed_ = time_text(*columns_.time);
                untimed_.add(row);
                return false;
            }
        } else {
            moment = rows_.is_long ? 0 : static_cast<double>(row_index);
        }
        if (!moment) {
            unlabeled_.add(row);
            return false;
        }
        row.moment = *moment;
        if (columns_.has_frames() && columns_.time && rows_.rate.wants(*moment))
            if (const auto time = read_time(*columns_.time, row.individual); time && seconds_)
                rows_.rate.add({*moment, *time * *seconds_, row.line, row.individual});
        return true;
    }

    std::string time_text(std::size_t column) const {
        return fmt::format("{}{}{}", columns_.date ? table_.text(*columns_.date) : "",
                           columns_.date ? " " : "", table_.text(column));
    }

    /// "3.0" and "3" are one id. "A" and "a" may well be two.
    std::string read_id(std::size_t column) {
        const auto number = read_number(table_.text(column));
        const double value = number ? table_.number(column).value_or(NAN) : NAN;
        const bool is_whole = std::abs(value) < 0x1p53 && value == std::floor(value);
        if (is_whole) return std::to_string(static_cast<std::int64_t>(value));
        std::string id = evenly_spaced(table_.text(column));
        const std::string& first = id_spellings_.emplace(lowercase(id), id).first->second;
        if (first != id && !std::exchange(has_told_of_ids_, true))
            rows_.info.notes.push_back(
                fmt::format("{}:{}: {} and {} are taken as different individuals", name_,
                            table_.line(), excerpt(first), excerpt(id)));
        return id;
    }

    std::optional<std::uint32_t> read_individual() {
        if (individual_) return individual_;
        const std::string_view species = columns_.species ? table_.text(*columns_.species) : "";
        const std::string_view id = columns_.id ? table_.text(*columns_.id) : "";
        const std::string_view point = columns_.point ? table_.text(*columns_.point) : "";
        key_.assign(species).append(1, '\0').append(id).append(1, '\0').append(point);
        auto known = known_.find(key_);
        if (known == known_.end()) {
            // Movebank leaves the species empty where its study does not name it.
            const bool needs_species = columns_.species && rows_.program != tracker::movebank;
            // A spreadsheet may end with a row of sums.
            const bool has_id = !is_gap(id) && lowercase(id) != "total";
            if ((needs_species && species.empty()) || (columns_.id && !has_id)) return std::nullopt;
            if (columns_.point && points_.emplace(point).second) rows_.points.emplace_back(point);
            const std::string spelled = spelled_alike(evenly_spaced(species));
            if (columns_.species) rows_.info.species_lines.emplace(spelled, table_.line());
            const Known entry{rows_.individual({spelled, columns_.id ? read_id(*columns_.id) : "",
                                                std::string(point)}),
                              columns_.species ? &rows_.species_rows[spelled] : nullptr};
            known = known_.emplace(key_, entry).first;
        }
        if (known->second.species_rows) ++*known->second.species_rows;
        return known->second.individual;
    }

    Point read_point(const std::vector<std::size_t>& axes) {
        Point point{};
        for (std::size_t axis = 0; axis < axes.size(); ++axis)
            point[axis] = table_.number(axes[axis]).value_or(NAN) * columns_.factors[axes[axis]];
        return point;
    }

    void take_sign(TrackColumns::Column column, std::string_view negative, double& degrees) const {
        if (column && lowercase(table_.text(*column)) == negative) degrees = -std::abs(degrees);
    }

    void take_row(std::uint64_t row_index) {
        const std::size_t known = rows_.individuals.size();
        const auto individual = wide_.empty() ? read_individual() : wide_[0];
        TrackRow row{.individual = individual.value_or(0), .line = table_.line()};
        if (!individual) {
            unlabeled_.add(row);
            return;
        }
        if (!read_moment(row_index, row)) {
            if (row.individual == known) rows_.rowless.insert(row.individual);
            return;
        }
        rows_.rowless.erase(row.individual);
        if (rows_.info.has_row_details) take_details();
        if (const Point heading = read_point(columns_.heading); is_position(heading))
            for (std::size_t axis = 0; axis < heading.size(); ++axis)
                row.heading[axis] = static_cast<float>(heading[axis]);
        const bool is_withdrawn =
            (columns_.missing && truth_in(table_.text(*columns_.missing)) == true) ||
            (columns_.visible && truth_in(table_.text(*columns_.visible)) == false);
        for (std::size_t index = 0; index < columns_.bodies.size(); ++index) {
            const PointColumns& body = columns_.bodies[index];
            if (index > 0 && body.axes[0] >= table_.cells()) break;
            row.position = read_point(body.axes);
            take_sign(columns_.east_or_west, "w", row.position[0]);
            take_sign(columns_.north_or_south, "s", row.position[1]);
            if (is_withdrawn ||
                (body.likelihood &&
                 !is_likely(table_.number(*body.likelihood).value_or(NAN), options_)))
                row.position[0] = NAN;
            if (!wide_.empty()) row.individual = wide_[index];
            // One row with a gap is enough to say that there is such a frame.
            if (index == 0 || is_position(row.position)) rows_.rows.add(row);
        }
    }

    struct Known {
        std::uint32_t individual;
        std::uint64_t* species_rows;
    };

    const std::string& name_;
    const TrackOptions& options_;
    std::optional<std::uint32_t> individual_;
    TrackRows& rows_;
    TableReader table_;
    std::string where_;  ///< the header stands
    TrackColumns columns_;
    std::optional<std::size_t> mood_;
    std::vector<std::size_t> values_;
    std::vector<std::uint32_t> wide_;               ///< the individual of each body
    std::unordered_map<std::string, Known> known_;  ///< by the cells of species and id
    std::map<std::string, std::string> spellings_;  ///< of species, by their lower case
    std::map<std::string, std::string> id_spellings_;
    bool has_told_of_ids_ = false;
    std::string key_;
    std::set<std::string> points_;
    std::optional<bool> times_are_numbers_;  ///< as the first is; else dates or times of day
    std::optional<double> seconds_;          ///< in one unit of the times
    LeftOutRows unlabeled_;
    LeftOutRows untimed_;
    std::string first_untimed_;
};

}  // namespace

void read_track_table(ByteSource source, const std::string& name, const TrackOptions& options,
                      std::optional<std::uint32_t> individual, TrackRows& rows) {
    TableScan(std::move(source), name, options, individual, rows).run();
}

}  // namespace throng
