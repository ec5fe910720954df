#include "throng/life/rules.h"

#include <fmt/core.h>

#include <cmath>

#include "throng/params/common_schemas.h"

namespace throng::life {
namespace {

Section top_section() {
    Section section = run_section();
    for (Parameter& parameter : section.parameters)
        if (parameter.name == "model") parameter.default_value = model_name;
    return section;
}

Section world_section() {
    return {.pattern = "world",
            .help = "The board. The origin is at the lower left, with y up.",
            .parameters = {
                {.name = "size",
                 .kind = Kind::numbers,
                 .unit = "cells",
                 .range = {1, Board::max_side},
                 .default_value = Value::List{256, 256},
                 .form = "[x, y]",
                 .live = false,
                 .help = "The board's sides. A pattern with a torus in its rule brings its own."},
                {.name = "edges",
                 .kind = Kind::choice,
                 .default_value = "wrap",
                 .choices = {"wrap", "walls"},
                 .live = false,
                 .help = "Whether opposite edges are neighbors, or nothing lies beyond them."},
            }};
}

Parameter share_parameter(const char* name) {
    return {.name = name,
            .range = {0, 1},
            .default_value = 0.0,
            .live = false,
            .help = fmt::format("The chance that a cell starts {}, if there is no pattern.", name)};
}

Section life_section() {
    return {.pattern = "life",
            .help =
                "The start and the rule. A cell's sum counts white neighbors as +1 and black "
                "ones as -1. The sums here are white's, and black has their negatives.",
            .parameters = {
                {.name = "pattern",
                 .kind = Kind::path,
                 .when_unset = "a random fill",
                 .live = false,
                 .help = "An RLE, .cells, Life 1.05 or Life 1.06 file, which is centered on an "
                         "empty board."},
                share_parameter("white"),
                share_parameter("black"),
                {.name = "birth",
                 .kind = Kind::numbers,
                 .range = {1, 8},
                 .default_value = Value::List{3, 3},
                 .form = "[lowest, highest]",
                 .help = "The sums at which an empty cell turns white."},
                {.name = "survive",
                 .kind = Kind::numbers,
                 .range = {-8, 8},
                 .default_value = Value::List{2, 3},
                 .form = "[lowest, highest]",
                 .help = "The sums at which a white cell stays."},
                {.name = "capture",
                 .kind = Kind::flag,
                 .default_value = false,
                 .help = "Whether a cell at the other color's birth sums changes color."},
                {.name = "neighborhood",
                 .kind = Kind::choice,
                 .default_value = "eight",
                 .choices = {"eight", "gaussian"},
                 .help = "The eight cells around, or all others with Gaussian weights that add up "
                         "to 8. That sum is rounded."},
                {.name = "width",
                 .unit = "cells",
                 .range = {0.3, 1000},
                 .default_value = 3.0,
                 .help = "The standard deviation of the Gaussian neighborhood."},
            }};
}

std::array<int, 2> whole_pair(const Settings& settings, const std::string& path) {
    const Value& value = settings.get(path);
    const Value::List& numbers = value.list();
    const auto is_whole = [](const Value& one) { return one.number() == std::floor(one.number()); };
    if (numbers.size() != 2 || !is_whole(numbers[0]) || !is_whole(numbers[1])) {
        settings.refuse(path, fmt::format("expected two whole numbers, as {}, not {}",
                                          settings.find(path)->form, to_toml(value)));
    }
    return {static_cast<int>(numbers[0].number()), static_cast<int>(numbers[1].number())};
}

Sums sums_at(const Settings& settings, const std::string& path) {
    const auto [low, high] = whole_pair(settings, path);
    if (low > high)
        settings.refuse(path, fmt::format("the lowest sum must come first: [{}, {}]", high, low));
    return {low, high};
}

}  // namespace

Schema make_schema() {
    return with_studio(
        with_events({top_section(), vars_section(), world_section(), life_section()}));
}

Rules::Rules(const Settings& settings)
    : wraps(settings.get("world.edges").text() == "wrap"),
      birth(sums_at(settings, "life.birth")),
      survive(sums_at(settings, "life.survive")),
      capture(settings.get("life.capture").flag()) {
    const std::array<int, 2> size = whole_pair(settings, "world.size");
    width = static_cast<std::uint32_t>(size[0]);
    height = static_cast<std::uint32_t>(size[1]);
    if (settings.get("life.neighborhood").text() == "gaussian")
        gaussian_width = settings.get("life.width").number();
}

}  // namespace throng::life
