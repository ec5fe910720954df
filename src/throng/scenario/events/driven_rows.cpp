#include "throng/scenario/events/driven_rows.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>

#include "throng/core/error.h"
#include "throng/formats/number_text.h"

namespace throng {
namespace {

constexpr std::string_view blanks = " \t\r";

bool is_flat(const Point& point) {
    return point[2] == 0 && !std::signbit(point[2]);
}

/// False if a word is no number.
bool read_numbers(std::string_view line, std::vector<double>& numbers) {
    numbers.clear();
    for (std::size_t at = line.find_first_not_of(blanks); at < line.size();) {
        const std::size_t end = std::min(line.find_first_of(blanks, at), line.size());
        const auto number = read_number(line.substr(at, end - at));
        if (!number || number->decimal_mark == ',' || number->group_mark != 0) return false;
        numbers.push_back(number->value);
        at = line.find_first_not_of(blanks, end);
    }
    return true;
}

bool is_row(const std::vector<double>& numbers) {
    if (numbers.size() != 8 && numbers.size() != 11) return false;
    const double id = numbers.front();
    return id >= 0 && id <= UINT32_MAX && id == std::floor(id) &&
           (numbers.back() == 0 || numbers.back() == 1);
}

DrivenAgent agent_from(const std::vector<double>& row) {
    DrivenAgent agent{.id = static_cast<std::uint32_t>(row.front()), .is_bold = row.back() == 1};
    const std::size_t axes = row.size() / 3;
    for (std::size_t axis = 0; axis < axes; ++axis) {
        agent.position[axis] = row[1 + axis];
        agent.velocity[axis] = row[1 + axes + axis];
        agent.heading[axis] = row[1 + 2 * axes + axis];
    }
    return agent;
}

}  // namespace

std::size_t bytes_of_driven_rows(std::string_view log) {
    const auto is_of_row = [](char letter) {
        return (letter >= '0' && letter <= '9') || letter == ' ' || letter == '.' ||
               letter == '-' || letter == '\n' || letter == 'e' || letter == '+';
    };
    std::size_t bytes = 0;
    for (std::size_t at = 0; (at = log.find(driven_rows_opening, at)) != std::string_view::npos;) {
        for (at += driven_rows_opening.size(); at < log.size() && is_of_row(log[at]); ++at) ++bytes;
    }
    return bytes;
}

std::string write_driven_rows(const std::vector<DrivenAgent>& agents) {
    fmt::memory_buffer text;
    const auto out = std::back_inserter(text);
    for (const DrivenAgent& agent : agents) {
        const bool is_2d =
            is_flat(agent.position) && is_flat(agent.velocity) && is_flat(agent.heading);
        fmt::format_to(out, "{}", agent.id);
        for (const Point* vector : {&agent.position, &agent.velocity, &agent.heading})
            for (std::size_t axis = 0; axis < (is_2d ? 2 : 3); ++axis)
                fmt::format_to(out, " {}", (*vector)[axis]);
        fmt::format_to(out, " {}\n", agent.is_bold ? 1 : 0);
    }
    return fmt::to_string(text);
}

std::vector<DrivenAgent> read_driven_rows(std::string_view text) {
    std::vector<DrivenAgent> agents;
    agents.reserve(
        std::min<std::size_t>(std::count(text.begin(), text.end(), '\n'), text.size() / 16));
    std::vector<double> numbers;
    while (!text.empty()) {
        const std::string_view line = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(line.size() + 1, text.size()));
        const bool has_only_numbers = read_numbers(line, numbers);
        if (has_only_numbers && numbers.empty()) continue;
        if (!has_only_numbers || !is_row(numbers)) {
            throw InputError(
                fmt::format("row {}: expected 'id x y vx vy hx hy bold', with a z after each y if "
                            "liked, and 1 or 0 for bold",
                            agents.size() + 1));
        }
        agents.push_back(agent_from(numbers));
    }
    return agents;
}

}  // namespace throng
