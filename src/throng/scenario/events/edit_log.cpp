#include "throng/scenario/events/edit_log.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "throng/core/text.h"
#include "throng/formats/number_text.h"
#include "throng/formats/text_file.h"
#include "throng/params/settings.h"
#include "throng/scenario/events/driven_rows.h"
#include "throng/scenario/text/toml_text.h"

namespace throng {
namespace {

using Names = std::vector<std::string>;

constexpr std::string_view list_name = "edit";

[[noreturn]] void expected(std::string_view form, const Value& value) {
    throw InputError(fmt::format("expected {}, not {}", form,
                                 value.is_none() ? "a table" : excerpt(to_toml(value))));
}

// Each of these throws InputError for a value of another form.

std::uint32_t word_from(const Value& value) {
    if (value.is_number() && value.number() >= 0 && value.number() <= UINT32_MAX &&
        value.number() == std::floor(value.number()))
        return static_cast<std::uint32_t>(value.number());
    expected(fmt::format("a whole number from 0 to {}", UINT32_MAX), value);
}

double number_from(const Value& value) {
    if (!value.is_number()) expected("a number", value);
    return value.number();
}

float float_from(const Value& value) {
    return static_cast<float>(number_from(value));
}

std::string text_from(const Value& value) {
    if (!value.is_text()) expected("text in quotes", value);
    return value.text();
}

bool flag_from(const Value& value) {
    if (!value.is_flag()) expected("true or false", value);
    return value.flag();
}

std::vector<DrivenAgent> driven_from(const Value& value) {
    if (!value.is_text()) expected("rows of numbers in quotes", value);
    return read_driven_rows(value.text());
}

Point point_from(const Value& value) {
    if (!value.is_list() || value.list().size() < 2 || value.list().size() > 3)
        expected("a point, as [x, y] or [x, y, z]", value);
    Point point{};
    std::transform(value.list().begin(), value.list().end(), point.begin(), number_from);
    return point;
}

template <auto item_from>
auto list_from(const Value& value) {
    if (!value.is_list()) expected("a list in brackets", value);
    std::vector<decltype(item_from(value))> items(value.list().size());
    std::transform(value.list().begin(), value.list().end(), items.begin(), item_from);
    return items;
}

Raster raster_from(const Value& value) {
    const auto rows = list_from<list_from<float_from>>(value);
    Raster raster{static_cast<std::uint32_t>(rows.empty() ? 0 : rows[0].size()),
                  static_cast<std::uint32_t>(rows.size())};
    for (const std::vector<float>& row : rows) {
        if (row.size() != raster.width)
            throw InputError(fmt::format("expected rows of one length, not of {} and of {}",
                                         raster.width, row.size()));
        raster.values.insert(raster.values.end(), row.begin(), row.end());
    }
    return raster;
}

/// The keys of one [[edit]].
class EditReader {
public:
    explicit EditReader(std::size_t line) : line_(line) {}

    void add(const std::string& key, const TomlEntry& entry) { entries_[key] = &entry; }
    std::size_t line() const { return line_; }

    Edit read() const {
        const Names actions{"set", "add", "move", "remove", "drive", "assign", "patch"};
        Names keys{"step", "unset"};
        keys.insert(keys.end(), actions.begin(), actions.end());
        check_keys("", keys);
        const auto is_taken = [&](const std::string& action) {
            return has(action) || (action == "set" && has("unset"));
        };
        if (std::count_if(actions.begin(), actions.end(), is_taken) != 1)
            throw TomlError(line_, "an edit takes exactly one of " + join_words(actions, "and"));
        return {get("step", word_from), change()};
    }

private:
    bool has(const std::string& key) const { return entries_.contains(key); }

    template <class Item>
    Item get(const std::string& key, Item (*from)(const Value&)) const {
        if (!has(key)) throw TomlError(line_, fmt::format("{}: missing from this edit", key));
        const TomlEntry& entry = *entries_.at(key);
        try {
            return from(entry.value);
        } catch (const InputError& error) {
            throw TomlError(entry.line, fmt::format("{}: {}", key, error.what()));
        }
    }

    void check_keys(const std::string& table, const Names& allowed) const {
        for (const auto& [key, entry] : entries_) {
            if (key == table && !entry->value.is_none())
                throw TomlError(entry->line, key + ": expected a table, as { key = value }");
            const std::string word = last_key(key);
            if (parent_path(key) != table || allowed.empty() ||
                std::find(allowed.begin(), allowed.end(), word) != allowed.end())
                continue;
            throw TomlError(entry->line,
                            fmt::format("{}: unknown key; {}", key, suggest(word, allowed)));
        }
    }

    std::vector<Point> headings(const std::string& table) const {
        const std::string key = table + ".headings";
        return has(key) ? get(key, list_from<point_from>) : std::vector<Point>{};
    }

    AgentValues values(const std::string& table) const {
        check_keys(table + ".values", {});
        const std::string prefix = table + ".values.";
        AgentValues all;
        for (const auto& [key, entry] : entries_)
            if (key.starts_with(prefix) && !entry->value.is_none())
                all[key.substr(prefix.size())] = get(key, list_from<float_from>);
        return all;
    }

    Change change() const {
        if (has("add.positions")) {
            check_keys("add", {"species", "positions", "headings", "values"});
            return AddAgents{get("add.species", text_from),
                             get("add.positions", list_from<point_from>), headings("add"),
                             values("add")};
        }
        if (has("add")) {
            check_keys("add", {"species", "count", "region", "heading", "positions"});
            ScatterAgents edit{get("add.species", text_from), get("add.count", word_from)};
            if (has("add.region")) edit.region = get("add.region", region_from);
            if (has("add.heading")) edit.heading = get("add.heading", number_from);
            return edit;
        }
        if (has("move")) {
            check_keys("move", {"species", "ids", "positions", "headings"});
            return MoveAgents{get("move.species", text_from), get("move.ids", list_from<word_from>),
                              get("move.positions", list_from<point_from>), headings("move")};
        }
        if (has("remove")) {
            check_keys("remove", {"species", "ids", "dead"});
            return RemoveAgents{get("remove.species", text_from),
                                get("remove.ids", list_from<word_from>),
                                has("remove.dead") && get("remove.dead", flag_from)};
        }
        if (has("drive")) {
            check_keys("drive", {"species", "agents"});
            return DriveAgents{get("drive.species", text_from), get("drive.agents", driven_from)};
        }
        if (has("assign")) {
            check_keys("assign", {"species", "ids", "values"});
            return AssignValues{get("assign.species", text_from),
                                get("assign.ids", list_from<word_from>), values("assign")};
        }
        if (has("patch")) {
            check_keys("patch", {"name", "rows"});
            return SetPatch{get("patch.name", text_from), get("patch.rows", raster_from)};
        }
        check_keys("set", {});
        SetParameters edit;
        if (has("unset"))
            for (const std::string& path : get("unset", list_from<text_from>))
                edit.values.push_back({path, Value()});
        for (const auto& [key, entry] : entries_)
            if (key.starts_with("set.") && !entry->value.is_none())
                edit.values.push_back({key.substr(key.find('.') + 1), entry->value});
        return edit;
    }

    std::size_t line_;
    std::map<std::string, const TomlEntry*> entries_;
};

void check_format(const TomlEntry& entry) {
    if (!entry.value.is_whole() || entry.value.whole() < 1)
        throw TomlError(entry.line, fmt::format("format: expected {}", edit_log_format));
    if (entry.value.whole() <= edit_log_format) return;
    throw TomlError(entry.line,
                    fmt::format("format: this log has format {}, and this throng reads up "
                                "to format {}; use a newer throng",
                                entry.value.whole(), edit_log_format));
}

std::vector<EditReader> split_into_edits(const std::vector<TomlEntry>& entries) {
    std::vector<EditReader> edits;
    std::string prefix;  // "edit.7."
    for (const TomlEntry& entry : entries) {
        if (entry.path == "format") {
            check_format(entry);
        } else if (!prefix.empty() && entry.path.starts_with(prefix)) {
            edits.back().add(entry.path.substr(prefix.size()), entry);
        } else if (entry.path == fmt::format("{}.{}", list_name, edits.size())) {
            edits.emplace_back(entry.line);
            prefix = entry.path + ".";
        } else {
            throw TomlError(entry.line, entry.path +
                                            ": expected a log of edits, which holds `format` "
                                            "and tables with the heading [[edit]]");
        }
    }
    return edits;
}

Value value_of(std::uint32_t id) {
    return std::int64_t{id};
}

/// With a float's few digits, wherever they lead back to it by way of a double.
Value value_of(float number) {
    const double brief = read_plain_number(fmt::format("{}", number)).value_or(number);
    return static_cast<float>(brief) == number ? std::copysign(brief, number) : double{number};
}

Value value_of(const Point& point) {
    const bool is_flat = point[2] == 0 && !std::signbit(point[2]);
    return Value::List(point.begin(), point.end() - (is_flat ? 1 : 0));
}

template <class Item>
Value value_of(const std::vector<Item>& items) {
    Value::List list;
    for (const Item& item : items) list.push_back(value_of(item));
    return list;
}

std::string line_of(std::string_view key, const Value& value) {
    return fmt::format("{} = {}\n", key, to_toml(value));
}

/// A line for each key of the table, and then for each of the values.
std::string lines_of(const std::string& action, const Value::Table& table,
                     const AgentValues& values) {
    std::string lines;
    for (std::size_t i = 0; i < table.keys.size(); ++i)
        lines += line_of(join_path(action, table.keys[i]), table.values[i]);
    for (const auto& [name, numbers] : values)
        lines += line_of(action + ".values." + toml_key(name), value_of(numbers));
    return lines;
}

std::string lines_of(const SetParameters& edit) {
    Value::Table values;
    Value::List unset;
    for (const auto& [path, value] : edit.values) {
        if (value.is_none()) {
            unset.emplace_back(path);
        } else {
            values.set(path, value);
        }
    }
    if (unset.empty()) return line_of("set", values);
    return line_of("unset", unset) + (values.keys.empty() ? "" : line_of("set", values));
}

std::string lines_of(const SetParameter& edit) {
    return lines_of(SetParameters{{edit}});
}

std::string lines_of(const AddAgents& edit) {
    Value::Table table{{"species", "positions"}, {edit.species, value_of(edit.positions)}};
    if (!edit.headings.empty()) table.set("headings", value_of(edit.headings));
    return edit.values.empty() ? line_of("add", table) : lines_of("add", table, edit.values);
}

std::string lines_of(const ScatterAgents& edit) {
    Value::Table table{{"species", "count"}, {edit.species, value_of(edit.count)}};
    if (edit.region)
        table.set("region", value_of(std::vector{edit.region->low, edit.region->high}));
    if (edit.heading) table.set("heading", *edit.heading);
    return line_of("add", table);
}

std::string lines_of(const MoveAgents& edit) {
    Value::Table table{{"species", "ids", "positions"},
                       {edit.species, value_of(edit.ids), value_of(edit.positions)}};
    if (!edit.headings.empty()) table.set("headings", value_of(edit.headings));
    return line_of("move", table);
}

std::string lines_of(const RemoveAgents& edit) {
    Value::Table table{{"species", "ids"}, {edit.species, value_of(edit.ids)}};
    if (edit.as_dead) table.set("dead", true);
    return line_of("remove", table);
}

std::string lines_of(const AssignValues& edit) {
    return lines_of("assign", {{"species", "ids"}, {edit.species, value_of(edit.ids)}},
                    edit.values);
}

std::string lines_of(const SetPatch& edit) {
    std::string lines = line_of("patch.name", edit.name) + "patch.rows = [\n";
    auto row = edit.cells.values.begin();
    for (std::uint32_t y = 0; y < edit.cells.height; ++y, row += edit.cells.width)
        lines += "    " + to_toml(value_of(std::vector(row, row + edit.cells.width))) + ",\n";
    return lines + "]\n";
}

std::string lines_of(const DriveAgents& edit) {
    return line_of("drive.species", edit.species) + std::string(driven_rows_opening) +
           write_driven_rows(edit.agents) + "'''\n";
}

}  // namespace

EditLog parse_edit_log(std::string_view bytes, const std::string& name) {
    if (bytes.size() - bytes_of_driven_rows(bytes) > max_edit_log_bytes) {
        throw InputError(fmt::format("{}: the file is larger than the limit of {}", name,
                                     format_bytes(max_edit_log_bytes)));
    }
    const std::string text = decode_text(bytes, name);
    if (trimmed(text).empty())
        throw InputError(name + ":1: the file is empty; expected tables with the heading [[edit]]");
    return parse_edit_log_text(text, name);
}

EditLog parse_edit_log_text(std::string_view text, const std::string& name) {
    try {
        const std::vector<TomlEntry> entries = read_toml(text, list_name);
        EditLog log;
        for (const EditReader& reader : split_into_edits(entries)) {
            Edit edit = reader.read();
            if (!log.empty() && edit.step < log.back().edit.step) {
                throw TomlError(reader.line(),
                                fmt::format("step: {} comes after {}; put the edits in order",
                                            edit.step, log.back().edit.step));
            }
            log.push_back({std::move(edit), fmt::format("{}:{}", name, reader.line())});
        }
        return log;
    } catch (const TomlError& error) {
        throw InputError(fmt::format("{}:{}: {}", name, error.line, error.what()));
    }
}

std::string write_edit(const Edit& edit) {
    return fmt::format(
        "[[{}]]\nstep = {}\n{}", list_name, edit.step,
        std::visit([](const auto& change) { return lines_of(change); }, edit.change));
}

std::string write_edit_log(const EditLog& log) {
    std::string text = fmt::format("format = {}\n", edit_log_format);
    for (const LoggedEdit& logged : log) text += "\n" + write_edit(logged.edit);
    return text;
}

Region region_from(const Value& corners) {
    if (!corners.is_list() || corners.list().size() != 2)
        expected("the lower and the upper corner, as [[x0, y0], [x1, y1]]", corners);
    return {point_from(corners.list()[0]), point_from(corners.list()[1])};
}

bool is_edit_log(std::string_view bytes) {
    try {
        const std::vector<TomlEntry> entries = read_toml(decode_text(bytes, ""), list_name);
        return (entries.size() == 1 && entries[0].path == "format") ||
               std::any_of(entries.begin(), entries.end(), [](const TomlEntry& entry) {
                   return parent_path(entry.path) == list_name;
               });
    } catch (const InputError&) {
        return false;
    }
}

}  // namespace throng
