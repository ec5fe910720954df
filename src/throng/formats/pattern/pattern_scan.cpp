#include "throng/formats/pattern/pattern_scan.h"

#include <fmt/core.h>

#include <algorithm>

#include "throng/core/text.h"
#include "throng/formats/number_text.h"
#include "throng/simulation/board.h"

namespace throng::patterns {
namespace {

/// Far from what 64 bits hold, so that no sum overflows.
constexpr std::int64_t farthest = 1'000'000'000'000'000;

std::optional<std::int64_t> whole_in(std::string_view word) {
    if (word.starts_with('+')) word.remove_prefix(1);
    const auto number = read_whole<std::int64_t>(word);
    return number && *number <= farthest && *number >= -farthest ? number : std::nullopt;
}

/// `name` is in lower case, and has no spaces.
std::optional<States> states_of(std::string_view name) {
    if (name == "twospecieslife") return States::two_species;
    if (name == "lifehistory" || name == "b3/s23history") return States::history;
    for (const std::string_view spelling : {"", "b3/s23", "b3s23", "b3_s23", "s23/b3", "s23b3",
                                            "23/3", "life", "conway", "conway'slife"})
        if (name == spelling) return States::conway;
    return std::nullopt;
}

/// From "t31,20", or "t31" for a square.
std::optional<std::array<std::uint32_t, 2>> torus_of(std::string_view grid) {
    if (!grid.starts_with('t')) return std::nullopt;
    const std::vector<std::string> words = split(grid.substr(1), ',');
    if (words.empty() || words.size() > 2) return std::nullopt;
    const std::int64_t width = whole_in(words.front()).value_or(0);
    const std::int64_t height = whole_in(words.back()).value_or(0);
    if (std::min(width, height) < 1 || std::max(width, height) > Board::max_side)
        return std::nullopt;
    return {{static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height)}};
}

}  // namespace

Scan::Scan(std::string_view bytes, const std::string& name, const CellPattern::Sink& sink)
    : lines_(source_of(bytes), name, known_formats), sink_(&sink) {}

void Scan::add(const CellPattern::Run& run) {
    CellPattern::Box& box = pattern.cells;
    if (box.width == 0) box = {run.x, run.y, 1, 1};
    const std::int64_t right = std::max(box.left + box.width, run.x + run.length);
    const std::int64_t bottom = std::max(box.top + box.height, run.y + 1);
    box.left = std::min(box.left, run.x);
    box.top = std::min(box.top, run.y);
    box.width = right - box.left;
    box.height = bottom - box.top;
    if (std::max(box.width, box.height) > Board::max_side) {
        refuse(
            fmt::format("the pattern spans {} × {} cells by here, and does not fit any board; "
                        "the largest has {} a side",
                        box.width, box.height, Board::max_side));
    }
    (*sink_)(run);
}

void Scan::take_rule(std::string_view rule) {
    std::string plain = lowercase(trimmed(rule));
    std::erase_if(plain, [](char letter) { return letter == ' ' || letter == '\t'; });
    const std::size_t colon = plain.find(':');
    const std::optional<States> named = states_of(std::string_view(plain).substr(0, colon));
    if (!named) {
        refuse(
            fmt::format("the rule {} is not supported; expected B3/S23, LifeHistory or "
                        "TwoSpeciesLife. For other sums, take the rule out of the file, and set "
                        "life.birth and life.survive",
                        excerpt(trimmed(rule))));
    }
    states = *named;
    if (colon == std::string::npos) return;
    pattern.torus = torus_of(std::string_view(plain).substr(colon + 1));
    if (pattern.torus) return;
    refuse(
        fmt::format("the grid of the rule {} is not supported; expected a plain torus such as "
                    ":T40,30, with sides from 1 to {}",
                    excerpt(trimmed(rule)), Board::max_side));
}

std::array<std::int64_t, 2> Scan::pair_in(std::string_view text, std::string_view form) const {
    text = trimmed(text);
    const std::size_t gap = text.find_first_of(" \t,");
    if (gap != std::string_view::npos) {
        std::string_view rest = trimmed(text.substr(gap));
        if (rest.starts_with(',')) rest = trimmed(rest.substr(1));
        const auto x = whole_in(text.substr(0, gap));
        const auto y = whole_in(rest);
        if (x && y) return {*x, *y};
    }
    refuse(fmt::format("expected two whole numbers, as {}, not {}", form, excerpt(text)));
}

}  // namespace throng::patterns
