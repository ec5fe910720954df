#include "throng/formats/start_scan.h"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "throng/core/error.h"
#include "throng/core/text.h"
#include "throng/formats/number_text.h"
#include "throng/formats/table.h"

namespace throng {
namespace {

using Column = std::optional<std::size_t>;

constexpr double gap = std::numeric_limits<double>::quiet_NaN();

/// Counts different ids, in memory that follows their number and not that of the rows.
class IdCounter {
public:
    void add(std::uint32_t id) {
        ids_.push_back(id);
        if (ids_.size() > 2 * counted_ + 4096) count();
    }
    std::size_t count() {
        std::sort(ids_.begin(), ids_.end());
        ids_.erase(std::unique(ids_.begin(), ids_.end()), ids_.end());
        return counted_ = ids_.size();
    }

private:
    std::vector<std::uint32_t> ids_;
    std::size_t counted_ = 0;
};

class Scanner {
public:
    Scanner(std::string_view bytes, const std::string& name, const StartQuery& query,
            const std::vector<std::string>& all_species)
        : name_(name),
          query_(query),
          all_species_(all_species),
          lowered_species_(lower_case(query.species)),
          table_(source_of(bytes), name,
                 {{"x", "y"}, "a CSV table with columns x and y and a row for each agent"}),
          position_(find_axes("")),
          heading_(find_axes("h")),
          id_(table_.find_column("id")),
          mood_(table_.find_column("mood")),
          species_(table_.find_column("species")),
          frame_(table_.find_column("frame")) {
        if (query.frame && !frame_)
            throw InputError(fmt::format(
                "{}:{}: start.frame is {}, but there is no column 'frame'; leave start.frame out",
                name, table_.line(), *query.frame));
        for (const std::string& column : query.columns) values_.push_back(find_named(column));
        scan_.start.number = query.frame;
        scan_.has_ids = id_.has_value();
        scan_.is_result = species_ && id_ && mood_ && !heading_.empty() && !frame_;
    }

    StartScan scan() {
        while (table_.next_row()) take_row();
        scan_.individuals = ids_.count();
        if (!table_.doubt().empty()) scan_.doubts.push_back(table_.doubt());
        return std::move(scan_);
    }

private:
    /// The columns PREFIXx, PREFIXy and in 3-D PREFIXz: all of them or none.
    std::vector<std::size_t> find_axes(const std::string& prefix) const {
        const bool flat = query_.dimensions == 2;
        if (const Column z = table_.find_column(prefix + "z"); z && flat)
            table_.refuse(*z,
                          "the world is 2-D; give world.size three numbers, or drop the column");
        std::vector<std::size_t> columns;
        std::string missing;
        for (const char axis : std::string_view(flat ? "xy" : "xyz")) {
            if (const Column column = table_.find_column(prefix + axis))
                columns.push_back(*column);
            else
                missing = prefix + axis;
        }
        if (columns.empty() || missing.empty()) return columns;
        throw InputError(fmt::format(
            "{}:{}: there is no column '{}', which a {} needs in a {}-D world", name_,
            table_.line(), missing, prefix.empty() ? "position" : "heading", query_.dimensions));
    }

    std::size_t find_named(const std::string& name) const {
        if (const Column column = table_.find_column(lower_case(trimmed(name)))) return *column;
        throw InputError(
            fmt::format("{}:{}: there is no column {}, which the species '{}' takes "
                        "values from; {}",
                        name_, table_.line(), excerpt(name), query_.species,
                        suggest(name, table_.column_names())));
    }

    std::vector<double> read_values() {
        std::vector<double> values;
        values.reserve(values_.size());
        for (const std::size_t column : values_)
            values.push_back(table_.number(column).value_or(gap));
        return values;
    }

    std::optional<Point> read_point(const std::vector<std::size_t>& columns) {
        Point point{};
        bool complete = true;
        for (std::size_t axis = 0; axis < columns.size(); ++axis) {
            const auto value = table_.number(columns[axis]);
            complete = complete && value;
            point[axis] = value.value_or(0);
        }
        return complete ? std::optional(point) : std::nullopt;
    }

    std::optional<std::uint32_t> read_id() {
        if (!id_) return 0;
        const auto id = table_.whole(*id_);
        if (!id) return std::nullopt;
        if (*id < 0 || *id > StartRow::max_id)
            table_.refuse(*id_, fmt::format("{} is not from 0 to {}", *id, StartRow::max_id));
        return static_cast<std::uint32_t>(*id);
    }

    std::optional<bool> read_is_bold() const {
        if (!mood_ || table_.text(*mood_).empty()) return std::nullopt;
        const std::string mood = lower_case(table_.text(*mood_));
        if (mood != "bold" && mood != "timid" && !is_gap(mood))
            table_.refuse(*mood_, excerpt(table_.text(*mood_)) +
                                      " is not a mood; expected bold, timid or an empty cell");
        return is_gap(mood) ? std::nullopt : std::optional(mood == "bold");
    }

    bool is_wanted(std::string_view species) {
        if (species == query_.species) return true;
        // People write "Fish" for "fish", unless the scenario has both.
        if (lower_case(species) == lowered_species_ &&
            !has_word(all_species_, std::string(species)))
            return true;
        if (species.empty())
            count_unlabeled();
        else if (scan_.other_species.size() < 10 + all_species_.size())
            meet_other(species);
        return false;
    }

    void meet_other(std::string_view species) {
        const bool is_new = scan_.other_species.insert(excerpt(species)).second;
        const auto is_it = [&](const std::string& own) {
            return lower_case(own) == lower_case(species);
        };
        if (!is_new || std::any_of(all_species_.begin(), all_species_.end(), is_it)) return;
        if (!nearest_word(species, {query_.species}).empty())
            scan_.doubts.push_back(fmt::format(
                "{}:{}: {} is read as another species than '{}'; mend it if it is a slip", name_,
                table_.line(), excerpt(species), query_.species));
        else if (!all_species_.empty() && !scan_.is_result)
            scan_.doubts.push_back(fmt::format(
                "{}:{}: the scenario has no species {}, so its rows are left out; it has {}", name_,
                table_.line(), excerpt(species), join_words(all_species_, "and")));
    }

    void count_unlabeled() {
        if (scan_.unlabeled_rows++ == 0) scan_.first_unlabeled_line = table_.line();
    }

    /// Where the rows of frame `number` are kept; null if they are not.
    StartFrame* place_of(std::int64_t number) {
        StartFrame& start = scan_.start;
        StartFrame& next = scan_.next;
        if (!query_.frame && (!start.number || number < *start.number))
            next = std::exchange(start, {number, {}});
        if (number == start.number) return &start;
        if (number < start.number) return nullptr;
        if (!next.number || number < *next.number) next = {number, {}};
        return number == next.number ? &next : nullptr;
    }

    void take_row() {
        ++scan_.table_rows;
        const auto number = frame_ ? table_.whole(*frame_) : 0;
        // Other species count toward which frame is the first, so that all start at one moment.
        StartFrame* const frame = frame_ && number ? place_of(*number) : &scan_.start;
        if (species_ && !is_wanted(table_.text(*species_))) return;
        ++scan_.species_rows;

        const auto id = read_id();
        const auto position = read_point(position_);
        const auto heading = read_point(heading_);
        const auto is_bold = read_is_bold();
        if (!number || !id) {
            count_unlabeled();
            return;
        }
        if (frame_ && id_) ids_.add(*id);
        if (position) {
            const auto [first, last] = scan_.placed_frames.value_or(std::pair(*number, *number));
            scan_.placed_frames = {std::min(first, *number), std::max(last, *number)};
        }
        if (!frame) return;
        frame->rows.push_back({id_ ? *id : static_cast<std::uint32_t>(frame->rows.size()),
                               table_.line(), position.value_or(Point{gap}),
                               heading.value_or(Point{}), is_bold, read_values()});
    }

    std::string name_;
    StartQuery query_;
    std::vector<std::string> all_species_;
    std::string lowered_species_;
    TableReader table_;
    std::vector<std::size_t> position_;
    std::vector<std::size_t> heading_;
    std::vector<std::size_t> values_;
    Column id_;
    Column mood_;
    Column species_;
    Column frame_;
    IdCounter ids_;
    StartScan scan_;
};

}  // namespace

StartScan scan_start_file(std::string_view bytes, const std::string& name, const StartQuery& query,
                          const std::vector<std::string>& all_species) {
    return Scanner(bytes, name, query, all_species).scan();
}

}  // namespace throng
