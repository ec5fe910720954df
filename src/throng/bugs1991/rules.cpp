#include "throng/bugs1991/rules.h"

#include "throng/params/common_schemas.h"

namespace throng::bugs1991 {
namespace {

Section top_section() {
    Section section = run_section();
    for (Parameter& parameter : section.parameters) {
        if (parameter.name == "model") parameter.default_value = model_name;
        if (parameter.name == "seed")
            parameter.help = "Decides where events add agents; `generator_seed` decides the start.";
    }
    return section;
}

Section bugs_section() {
    return {.pattern = "bugs",
            .help = "The constants of the 1991 listing.",
            .parameters = {
                {.name = "grid",
                 .kind = Kind::count,
                 .unit = "cells",
                 .range = {4, 1024},
                 .default_value = 32,
                 .live = false,
                 .help = "The side of the square, wrapped world."},
                {.name = "count",
                 .kind = Kind::count,
                 .unit = "agents",
                 .range = {0, most_bugs},
                 .default_value = 3,
                 .live = false,
                 .help = "How many start on each side."},
                {.name = "generator_seed",
                 .kind = Kind::count,
                 .range = {0, 1e7},
                 .default_value = 59,
                 .live = false,
                 .help = "Decides the start positions. Seeds 1024 apart give the same ones."},
                {.name = "switch",
                 .range = {1, 1e6},
                 .default_value = 3.0,
                 .help = "An agent turns timid where the enemy's potential exceeds this many times "
                         "its own side's, and bold in the opposite case."},
                {.name = "kill",
                 .range = {.low = 0, .high = 1e6, .above = true},
                 .default_value = 8.1175,
                 .help = "An agent dies where the enemy's potential exceeds this many times its "
                         "own side's."},
            }};
}

Section quirks_section() {
    const auto quirk = [](const char* name, const char* help) {
        return Parameter{.name = name, .kind = Kind::flag, .default_value = true, .help = help};
    };
    return {.pattern = "bugs.quirks",
            .help = "Where the listing departs from its paper. `false` does as the paper says.",
            .parameters = {
                quirk("dead_still_count", "The dead stay in the fields."),
                quirk("shifted_read",
                      "An agent reads the fields modulo `grid` - 1, a cell off from where it is."),
                quirk("reversed_y",
                      "The enemy's pull is reversed in y: the bold attack in x and flee in y."),
                quirk("short_wrap", "Positions wrap at `grid` - 1, and the fields at `grid`."),
            }};
}

}  // namespace

Schema make_schema() {
    return with_studio(
        with_events({top_section(), vars_section(), bugs_section(), quirks_section()}));
}

Rules::Rules(const Settings& settings)
    : grid(static_cast<int>(settings.get("bugs.grid").whole())),
      switch_ratio(settings.get("bugs.switch").number()),
      kill(settings.get("bugs.kill").number()),
      dead_still_count(settings.get("bugs.quirks.dead_still_count").flag()),
      shifted_read(settings.get("bugs.quirks.shifted_read").flag()),
      reversed_y(settings.get("bugs.quirks.reversed_y").flag()),
      short_wrap(settings.get("bugs.quirks.short_wrap").flag()) {}

}  // namespace throng::bugs1991
