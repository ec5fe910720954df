#include "throng/tracks/track_rows.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <unordered_map>
#include <utility>

#include "throng/core/error.h"
#include "throng/core/text.h"
#include "throng/formats/number_text.h"
#include "throng/formats/table.h"
#include "throng/tracks/track_columns.h"

namespace throng {
namespace {

std::vector<std::string> cells_of(const CsvRow& row) {
    std::vector<std::string> cells;
    cells.reserve(row.size());
    for (std::size_t cell = 0; cell < row.size(); ++cell) cells.emplace_back(row[cell]);
    return cells;
}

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

TableKind kind_for(const TrackOptions& options) {
    return {{"x", "y"},
            "tracks: a table with columns such as frame, id, x and y, a .npy, a .npz or HDF5",
            [&](const CsvRow& row) { return names_positions(cells_of(row), options.columns); }};
}

class TableScan {
public:
    TableScan(ByteSource source, const std::string& name, const TrackOptions& options,
              std::optional<std::uint32_t> individual, TrackRows& rows)
        : name_(name),
          options_(options),
          individual_(individual),
          rows_(rows),
          table_(std::move(source), name, kind_for(options)) {
        const std::string where = fmt::format("{}:{}", name, table_.line());
        if (!table_.has_header() &&
            !(options.columns.contains("x") && options.columns.contains("y")))
            throw InputError(fmt::format(
                "{}: no header names the {} columns; give their numbers, counted from 0, as in "
                "{}columns frame=0,id=1,x=2,y=3",
                where, table_.header().size(), options.prefix));
        columns_ = find_track_columns(cells_of(table_.header()), where, options,
                                      individual.has_value(), rows.info);
        const bool is_wide = columns_.bodies.size() > 1;
        rows.info.kind = is_wide ? "wide table" : "long table";
        rows.info.has_ids = is_wide || individual || columns_.id;
        rows.seconds =
            !columns_.frame && columns_.time ? columns_.seconds : std::optional<double>();
        if (is_wide)
            for (const PointColumns& body : columns_.bodies)
                wide_.push_back(rows.individual({"", label_of(body)}));
        if (options.start && !is_wide && !individual) find_details(*options.start);
    }

    void run() {
        std::uint64_t count = 0;
        for (; table_.next_row(); ++count) {
            if (count % 1024 == 0 && options_.go_on && !options_.go_on()) throw Cancelled();
            check_twins();
            take_row(count);
        }
        if (count > 0 && unlabeled_ == count)
            throw InputError(fmt::format(
                "{}: every row has a gap for frame, time, species or id; name another column, or "
                "none, as in {}columns id=none",
                name_, options_.prefix));
        TrackInfo& info = rows_.info;
        if (last_.first > first_.first && last_.second > first_.second)
            info.fps = rate_of(last_.first - first_.first,
                               (last_.second - first_.second) * columns_.seconds);
        if (!table_.doubt().empty()) info.notes.push_back(table_.doubt());
        if (unlabeled_ > 0)
            info.notes.push_back(
                fmt::format("{}:{}: left out {} row{} with a gap for frame, time, species or id, "
                            "the first here",
                            name_, first_unlabeled_line_, unlabeled_, unlabeled_ == 1 ? "" : "s"));
    }

private:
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
        return rows_.individuals.contains({"", body.label}) ? fmt::format("column {}", body.axes[0])
                                                            : body.label;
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

    std::optional<double> read_moment(std::uint64_t row_index) {
        if (!columns_.frame && columns_.time) return table_.number(*columns_.time);
        if (!columns_.frame)
            return individual_ || !wide_.empty() ? static_cast<double>(row_index) : 0;
        const auto whole = table_.whole(*columns_.frame);
        if (!whole) return std::nullopt;
        const auto frame = static_cast<double>(*whole);
        // Beside frames, times only tell the frame rate, and may be anything.
        if (columns_.time && (frame < first_.first || frame > last_.first)) {
            if (const auto time = read_number(table_.text(*columns_.time))) {
                first_ = std::min(first_, {frame, time->value});
                last_ = std::max(last_, {frame, time->value});
            }
        }
        return frame;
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
        key_.assign(species).append(1, '\0').append(id);
        auto known = known_.find(key_);
        if (known == known_.end()) {
            if ((columns_.species && species.empty()) || (columns_.id && is_gap(id)))
                return std::nullopt;
            const std::string spelled = spelled_alike(evenly_spaced(species));
            if (columns_.species) rows_.info.species_lines.emplace(spelled, table_.line());
            const Known entry{rows_.individual({spelled, columns_.id ? read_id(*columns_.id) : ""}),
                              columns_.species ? &rows_.species_rows[spelled] : nullptr};
            known = known_.emplace(key_, entry).first;
        }
        if (known->second.species_rows) ++*known->second.species_rows;
        return known->second.individual;
    }

    Point read_point(const std::vector<std::size_t>& axes) {
        Point point{};
        for (std::size_t axis = 0; axis < axes.size(); ++axis)
            point[axis] = table_.number(axes[axis]).value_or(NAN);
        return point;
    }

    void take_row(std::uint64_t row_index) {
        const auto moment = read_moment(row_index);
        const auto individual = !wide_.empty() || !moment ? 0 : read_individual();
        if (!moment || !individual) {
            if (unlabeled_++ == 0) first_unlabeled_line_ = table_.line();
            return;
        }
        if (rows_.info.has_row_details) take_details();
        TrackRow row{.moment = *moment, .individual = *individual, .line = table_.line()};
        if (const Point heading = read_point(columns_.heading); is_position(heading))
            for (std::size_t axis = 0; axis < heading.size(); ++axis)
                row.heading[axis] = static_cast<float>(heading[axis]);
        for (std::size_t body = 0; body < columns_.bodies.size(); ++body) {
            const std::vector<std::size_t>& axes = columns_.bodies[body].axes;
            if (body > 0 && axes[0] >= table_.cells()) break;
            row.position = read_point(axes);
            if (!wide_.empty()) row.individual = wide_[body];
            // One row with a gap is enough to say that there is such a frame.
            if (body == 0 || is_position(row.position)) rows_.rows.add(row);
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
    TrackColumns columns_;
    std::optional<std::size_t> mood_;
    std::vector<std::size_t> values_;
    std::vector<std::uint32_t> wide_;               ///< the individual of each body
    std::unordered_map<std::string, Known> known_;  ///< by the cells of species and id
    std::map<std::string, std::string> spellings_;  ///< of species, by their lower case
    std::map<std::string, std::string> id_spellings_;
    bool has_told_of_ids_ = false;
    std::string key_;
    std::pair<double, double> first_{HUGE_VAL, 0};  ///< a frame and its time
    std::pair<double, double> last_{-HUGE_VAL, 0};
    std::uint64_t unlabeled_ = 0;
    std::size_t first_unlabeled_line_ = 0;
};

}  // namespace

void read_track_table(ByteSource source, const std::string& name, const TrackOptions& options,
                      std::optional<std::uint32_t> individual, TrackRows& rows) {
    TableScan(std::move(source), name, options, individual, rows).run();
}

}  // namespace throng
