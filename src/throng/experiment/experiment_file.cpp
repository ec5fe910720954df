#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>
#include <filesystem>
#include <utility>

#include "throng/core/text.h"
#include "throng/experiment/request.h"
#include "throng/formats/text_file.h"
#include "throng/scenario/built_in.h"
#include "throng/scenario/text/toml_screen.h"
#include "throng/scenario/text/toml_text.h"

namespace throng {
namespace {

namespace fs = std::filesystem;

/// A key of the file and its value. Each function throws TomlError for another kind of value.
struct Entry {
    std::string key;
    const toml::node* node;

    std::size_t line() const { return node->source().begin.line; }
    [[noreturn]] void refuse(std::string_view problem) const {
        throw TomlError(line(), fmt::format("{}: {}", key, problem));
    }
    [[noreturn]] void refuse_key(const std::vector<std::string>& known) const {
        refuse("unknown key; " + suggest(key, known));
    }

    [[noreturn]] void refuse_key_of(std::string_view heading,
                                    const std::vector<std::string>& known) const {
        refuse(fmt::format(
            "unknown key of {}; {}; keys of the whole experiment go above the first heading",
            heading, suggest(key, known)));
    }

    std::string text() const {
        if (!node->is_string()) refuse("expected text in quotes");
        return node->as_string()->get();
    }
    bool flag() const {
        if (!node->is_boolean()) refuse("expected true or false");
        return node->as_boolean()->get();
    }
    std::int64_t whole() const {
        const std::optional<std::int64_t> value = node->value<std::int64_t>();
        if (!node->is_number() || !value) refuse("expected a whole number");
        return *value;
    }

    std::vector<Entry> items(std::string_view expected) const {
        if (!node->is_array()) refuse(fmt::format("expected {}", expected));
        std::vector<Entry> all;
        for (const toml::node& item : *node->as_array()) all.push_back({key, &item});
        return all;
    }

    /// In the order of the file.
    std::vector<Entry> entries() const {
        if (!node->is_table()) refuse("expected a table");
        std::vector<Entry> all;
        for (const auto& [name, inner] : *node->as_table())
            all.push_back({std::string(name.str()), &inner});
        std::stable_sort(all.begin(), all.end(), [](const Entry& a, const Entry& b) {
            return a.node->source().begin < b.node->source().begin;
        });
        return all;
    }

    Value value() const {
        if (node->is_boolean()) return flag();
        if (node->is_integer()) return whole();
        if (node->is_floating_point()) return node->as_floating_point()->get();
        if (node->is_string()) return text();
        if (node->is_array()) {
            Value::List list;
            for (const Entry& item : items("")) list.push_back(item.value());
            return list;
        }
        if (!node->is_table()) refuse("no key takes a date or a time; put it in quotes");
        Value::Table table;
        for (const Entry& inner : entries()) table.set(inner.key, inner.value());
        return table;
    }
};

class Reader {
public:
    explicit Reader(const ScenarioSource& source) : source_(source) {}

    Request read(const Entry& root) const {
        Request request;
        // A later format's keys would be unknown here, which is not the thing to say.
        for (const Entry& entry : root.entries())
            if (entry.key == "format") check_format(entry);
        for (const Entry& entry : root.entries()) read_key(entry, request);
        if (request.scenario.name.empty())
            throw TomlError(1, "scenario: missing; name one at the top, as in scenario = \"rout\"");
        return request;
    }

private:
    std::string origin(const Entry& entry) const {
        return fmt::format("{}:{}", source_.name, entry.line());
    }
    Sourced<std::int64_t> sourced(const Entry& entry) const {
        return {entry.whole(), fmt::format("{}: {}", origin(entry), entry.key)};
    }

    static void check_format(const Entry& entry) {
        if (entry.whole() < 1) entry.refuse(fmt::format("expected {}", experiment_format));
        if (entry.whole() <= experiment_format) return;
        entry.refuse(
            fmt::format("this experiment has format {}, and this throng reads up to format {}; use "
                        "a newer throng",
                        entry.whole(), experiment_format));
    }

    void read_key(const Entry& entry, Request& request) const {
        const std::string& key = entry.key;
        if (key == "title") {
            request.title = entry.text();
        } else if (key == "about") {
            request.about = entry.text();
        } else if (key == "scenario") {
            request.scenario = scenario(entry);
        } else if (key == "steps" || key == "seed") {
            add_assignments(entry, key, request.sets);
        } else if (key == "set") {
            request.sets = joined(std::move(request.sets), entry);
        } else if (key == "design") {
            request.design = {entry.text(), origin(entry) + ": design"};
        } else if (key == "samples") {
            request.samples = sourced(entry);
        } else if (key == "seeds") {
            request.seeds = sourced(entry);
        } else if (key == "hold") {
            request.hold = sourced(entry);
        } else if (key == "series") {
            request.series = entry.flag();
        } else if (key == "metrics") {
            for (const Entry& item : entry.items("a list such as [\"final.fish.alive\"]"))
                request.metrics.push_back(item.text());
        } else if (key == "vary") {
            for (const Entry& item : entry.items("the heading [[vary]], with double brackets"))
                request.axes.push_back(vary(item));
        } else if (key == "reference") {
            for (const Entry& item : entry.items("the heading [[reference]], with double brackets"))
                request.references.push_back(reference(item));
        } else if (key != "format") {
            entry.refuse_key({"format", "title", "about", "scenario", "steps", "seed", "set",
                              "design", "samples", "seeds", "hold", "series", "metrics", "vary",
                              "reference"});
        }
    }

    /// A built-in name means the same in every file, whatever lies beside it.
    ScenarioSource scenario(const Entry& entry) const {
        const std::string name = entry.text();
        for (const BuiltInScenario& built_in : built_in_scenarios())
            if (built_in.name == name) return {name, std::string(built_in.text), ""};
        try {
            return find_scenario((fs::path(source_.folder) / name).string());
        } catch (const InputError& error) {
            entry.refuse(error.what());
        }
    }

    /// A dotted key is a path, and an inline table is one value.
    void add_assignments(const Entry& entry, const std::string& path,
                         std::vector<Request::Assignment>& sets) const {
        const toml::table* table = entry.node->as_table();
        if (!table || table->is_inline() || table->empty()) {
            sets.push_back({path, to_toml(entry.value()), origin(entry), source_.folder});
            return;
        }
        for (const Entry& inner : entry.entries())
            add_assignments(inner, join_path(path, inner.key), sets);
    }

    std::vector<Request::Assignment> joined(std::vector<Request::Assignment> sets,
                                            const Entry& table) const {
        for (const Entry& entry : table.entries()) add_assignments(entry, entry.key, sets);
        return sets;
    }

    static Span range(const Entry& entry) {
        const Value value = entry.value();
        if (!value.is_list() || value.list().size() != 2 || !value.list()[0].is_number() ||
            !value.list()[1].is_number())
            entry.refuse("expected [LOW, HIGH]; the number of values is the key `count`");
        return {value.list()[0].number(), value.list()[1].number()};
    }

    Request::Vary vary(const Entry& table) const {
        Request::Vary vary{.origin = origin(table), .folder = source_.folder};
        std::string name;
        for (const Entry& entry : table.entries()) {
            if (entry.key == "path") {
                vary.path = entry.text();
            } else if (entry.key == "name") {
                name = entry.text();
            } else if (entry.key == "label") {
                vary.label = entry.text();
            } else if (entry.key == "values") {
                for (const Entry& item : entry.items("a list such as [1, 2, 4]"))
                    vary.values.push_back(to_toml(item.value()));
            } else if (entry.key == "range") {
                vary.range = range(entry);
            } else if (entry.key == "count") {
                vary.count = entry.whole();
            } else if (entry.key == "cases") {
                for (const Entry& one : entry.entries())
                    vary.cases.push_back({one.key, joined({}, one)});
            } else {
                entry.refuse_key_of("[[vary]]",
                                    {"path", "values", "range", "count", "name", "cases", "label"});
            }
        }
        const bool has_cases = !vary.cases.empty();
        const int kinds =
            (has_cases ? 1 : 0) + (vary.values.empty() ? 0 : 1) + (vary.range ? 1 : 0);
        if (kinds != 1 || has_cases == name.empty() || has_cases != vary.path.empty())
            table.refuse("expected a `path` with `values` or a `range`, or a `name` with `cases`");
        if (vary.count && !vary.range) table.refuse("`count` goes with a `range`");
        if (has_cases) vary.path = name;
        return vary;
    }

    static Value amount(const Entry& entry) {
        Value value = entry.value();
        if (!value.is_text() && !(value.is_number() && std::isfinite(value.number())))
            entry.refuse("expected a number, or a formula in quotes");
        return value;
    }

    static Reference::Point point(const Entry& entry) {
        constexpr std::string_view form = "a list of points, each [X, Y] or [X, Y, LOW, HIGH]";
        std::vector<double> numbers;
        for (const Entry& item : entry.items(form))
            numbers.push_back(item.node->is_number() ? item.value().number() : NAN);
        const auto is_finite = [](double number) { return std::isfinite(number); };
        if ((numbers.size() != 2 && numbers.size() != 4) ||
            !std::all_of(numbers.begin(), numbers.end(), is_finite))
            entry.refuse(fmt::format("expected {}", form));
        numbers.resize(4, NAN);
        return {numbers[0], numbers[1], numbers[2], numbers[3]};
    }

    static void read_reference_key(const Entry& entry, Reference& reference) {
        if (entry.key == "label") {
            reference.label = entry.text();
        } else if (entry.key == "metric") {
            reference.metric = entry.text();
        } else if (entry.key == "value") {
            reference.value = amount(entry);
        } else if (entry.key == "low") {
            reference.low = amount(entry);
        } else if (entry.key == "high") {
            reference.high = amount(entry);
        } else if (entry.key == "duel") {
            constexpr std::string_view form = R"(two species, such as ["red", "blue"])";
            for (const Entry& item : entry.items(form)) reference.duel.push_back(item.text());
            if (reference.duel.size() != 2) entry.refuse(fmt::format("expected {}", form));
        } else if (entry.key == "along") {
            reference.along = entry.text();
        } else if (entry.key == "points") {
            for (const Entry& item : entry.items("a list such as [[1, 0.5], [2, 0.8]]"))
                reference.points.push_back(point(item));
        } else {
            entry.refuse_key_of("[[reference]]", {"label", "metric", "value", "low", "high", "duel",
                                                  "along", "points"});
        }
    }

    Reference reference(const Entry& table) const {
        Reference reference{.origin = origin(table) + ": reference"};
        for (const Entry& entry : table.entries()) read_reference_key(entry, reference);
        const Value& low = reference.low;
        const Value& high = reference.high;
        const bool is_line = !reference.value.is_none() || !low.is_none();
        if (reference.label.empty() || reference.metric.empty())
            table.refuse("expected a `label`, and the `metric` beside which it is drawn");
        if (low.is_none() != high.is_none() || is_line != reference.points.empty() ||
            is_line != reference.along.empty())
            table.refuse(
                "expected a `value`, or `low` and `high`, or both; or `points` `along` a path");
        if (low.is_number() && high.is_number() && low.number() > high.number())
            table.refuse("`low` is above `high`");
        return reference;
    }

    const ScenarioSource& source_;
};

toml::table parse_toml(const std::string& text) {
    screen_toml(text);
    try {
        return toml::parse(text);
    } catch (const toml::parse_error& error) {
        refuse_syntax(text, error.source().begin.line, error.description());
    }
}

std::string written_axis(const Axis& axis) {
    std::string text = fmt::format("\n[[vary]]\n{} = {}\n", axis.cases.empty() ? "path" : "name",
                                   to_toml(axis.name));
    if (axis.label != axis.name) text += fmt::format("label = {}\n", to_toml(axis.label));
    if (axis.span) return text + fmt::format("range = [{}, {}]\n", axis.span->low, axis.span->high);
    if (axis.cases.empty()) return text + fmt::format("values = {}\n", to_toml(axis.values));
    for (std::size_t index = 0; index < axis.cases.size(); ++index) {
        text += fmt::format("\n[vary.cases.{}]\n", to_toml(axis.values[index]));
        for (std::size_t i = 0; i < axis.paths.size(); ++i) {
            if (const Value& value = axis.cases[index][i]; !value.is_none())
                text += fmt::format("{} = {}\n", to_toml(axis.paths[i]), to_toml(value));
        }
    }
    return text;
}

std::string written_reference(const Reference& reference) {
    std::string text = "\n[[reference]]\n";
    const auto add = [&](std::string_view key, const Value& value) {
        if (!value.is_none()) text += fmt::format("{} = {}\n", key, to_toml(value));
    };
    add("label", reference.label);
    add("metric", reference.metric);
    add("value", reference.value);
    add("low", reference.low);
    add("high", reference.high);
    if (!reference.duel.empty()) add("duel", Value::List{reference.duel[0], reference.duel[1]});
    if (reference.points.empty()) return text;
    Value::List points;
    for (const auto& [x, y, low, high] : reference.points)
        points.emplace_back(std::isnan(low) ? Value::List{x, y} : Value::List{x, y, low, high});
    add("along", reference.along);
    add("points", points);
    return text;
}

}  // namespace

std::optional<Request> parse_request(const ScenarioSource& source) {
    try {
        const toml::table root = parse_toml(decode_text(source.bytes, source.name));
        if (!root.contains("scenario") && !root.contains("vary") && !root.contains("seeds"))
            return std::nullopt;
        return Reader(source).read({"", &root});
    } catch (const TomlError& error) {
        throw InputError(fmt::format("{}:{}: {}", source.name, error.line, error.what()));
    }
}

std::string write_experiment(const Experiment& experiment, const std::string& scenario) {
    std::string text;
    const auto add = [&](std::string_view key, const Value& value) {
        text += fmt::format("{} = {}\n", key, to_toml(value));
    };
    add("format", experiment_format);
    add("title", experiment.title);
    add("about", experiment.about);
    add("scenario", scenario);
    add("seeds", experiment.seeds);
    if (experiment.hold > 0) add("hold", experiment.hold);
    if (experiment.design != Design::grid) {
        add("design", name_of(experiment.design));
        add("samples", experiment.samples);
    }
    if (experiment.series) add("series", true);
    if (!experiment.metrics.empty())
        add("metrics", Value::List(experiment.metrics.begin(), experiment.metrics.end()));
    for (const Axis& axis : experiment.axes) text += written_axis(axis);
    for (const Reference& reference : experiment.references) text += written_reference(reference);
    return text;
}

}  // namespace throng
