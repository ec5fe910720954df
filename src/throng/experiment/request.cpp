#include "throng/experiment/request.h"

#include <fmt/core.h>

#include <cmath>
#include <cstdlib>
#include <filesystem>
#include <system_error>
#include <utility>

#include "throng/core/error.h"
#include "throng/core/text.h"
#include "throng/formats/number_text.h"
#include "throng/formats/text_file.h"
#include "throng/scenario/built_in.h"

namespace throng {
namespace {

namespace fs = std::filesystem;

/// The pieces between the commas that lie outside of quotes and brackets.
std::vector<std::string> split_values(std::string_view text) {
    std::vector<std::string> pieces(1);
    int depth = 0;
    char quote = 0;
    bool escaped = false;
    for (const char letter : text) {
        if (quote != 0) {
            if (letter == quote && !escaped) quote = 0;
            escaped = quote == '"' && letter == '\\' && !escaped;
        } else if (letter == '"' || letter == '\'') {
            // Within a bare word it is an apostrophe.
            if (depth > 0 || trimmed(pieces.back()).empty()) quote = letter;
        } else if (letter == '[' || letter == '{' || letter == '(') {
            ++depth;
        } else if (letter == ']' || letter == '}' || letter == ')') {
            --depth;
        } else if (letter == ',' && depth <= 0) {
            pieces.emplace_back();
            continue;
        }
        pieces.back() += letter;
    }
    for (std::string& piece : pieces) piece = std::string(trimmed(piece));
    return pieces;
}

std::optional<double> to_number(std::string_view typed) {
    return read_plain_number(std::string(trimmed(typed)));
}

/// A word, such as builtin:city.map, may hold a colon too.
bool is_range(const std::string& text) {
    const std::size_t colon = text.find(':');
    return colon == 0 || (colon != std::string::npos && to_number(text.substr(0, colon)));
}

}  // namespace

ScenarioSource find_experiment(const std::string& name) {
    std::error_code ignored;
    const fs::file_type type = fs::status(name, ignored).type();
    if (type != fs::file_type::not_found && type != fs::file_type::directory)
        return find_scenario(name);
    // A folder of results may well have the name of what was run.
    for (const auto* built_ins : {&built_in_experiments(), &built_in_scenarios()})
        for (const BuiltInScenario& built_in : *built_ins)
            if (built_in.name == name) return {name, std::string(built_in.text), ""};
    const fs::path inside = fs::path(name) / "experiment.toml";
    return find_scenario(fs::is_regular_file(inside, ignored) ? inside.string() : name);
}

Request read_request(const std::string& name) {
    ScenarioSource source = find_experiment(name);
    if (std::optional<Request> request = parse_request(source)) return std::move(*request);
    return {.scenario = std::move(source)};
}

Request::Vary parse_vary(std::string_view text, const std::string& origin) {
    const auto problem = [&](std::string_view what) {
        return InputError(fmt::format("{}: {}: {}", origin, text, what));
    };
    const std::size_t equals = text.find('=');
    if (equals == std::string_view::npos || equals == 0)
        throw problem("expected PATH=1,2,4 or PATH=LOW:HIGH:COUNT");
    Request::Vary vary{.path = std::string(text.substr(0, equals)),
                       .values = split_values(text.substr(equals + 1)),
                       .origin = origin};
    for (const std::string& value : vary.values) {
        if (value.empty()) throw problem("a value is missing; expected a list such as 1,2,4");
        if (vary.values.size() > 1 && is_range(value))
            throw problem("give a list or a range, not both; a decimal mark is a point, as in 0.5");
    }
    if (!is_range(vary.values.front())) return vary;

    const std::vector<std::string> parts = split(vary.values.front(), ':');
    vary.values.clear();
    std::vector<double> numbers;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        const std::optional<double> number = to_number(parts[i]);
        if (!number || i == 3) throw problem("expected a range of numbers, LOW:HIGH:COUNT");
        numbers.push_back(*number);
    }
    vary.range = Span{numbers[0], numbers[1]};
    if (numbers.size() == 2) return vary;
    if (numbers[2] != std::floor(numbers[2]) || std::abs(numbers[2]) > 0x1p53)
        throw problem("in LOW:HIGH:COUNT, the last is the number of values, not the step between");
    vary.count = static_cast<std::int64_t>(numbers[2]);
    return vary;
}

}  // namespace throng
