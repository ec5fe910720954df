#include "throng/agents/setup/setup.h"

#include "throng/agents/scripts/reading.h"
#include "throng/params/common_schemas.h"
#include "throng/params/scripted_rules.h"
#include "throng/simulation/outside_rule.h"

namespace throng {
namespace {

constexpr Range any_coordinate{-1e10, 1e10};
constexpr Range any_scale{.low = 0, .high = 1e12, .above = true};

Section world_section() {
    return {
        .pattern = "world",
        .help = "The space that agents move in. The origin is at the lower left, with y up.",
        .parameters = {
            {.name = "size",
             .kind = Kind::numbers,
             .unit = "world units",
             .range = {0.001, 1e9},
             .when_unset = "that of terrain.heights on the ground, or else [100, 100]",
             .form = "[x, y] or [x, y, z]",
             .live = false,
             .help = "The world's sides. Three make it 3-D."},
            {.name = "edges",
             .kind = Kind::choice,
             .default_value = "wrap",
             .choices = {"wrap", "walls"},
             .live = false,
             .help =
                 "Whether an agent that leaves a box comes in at the other side, or meets a wall."},
            {.name = "shape",
             .kind = Kind::choice,
             .default_value = "box",
             .choices = {"box", "round"},
             .live = false,
             .help = "A round world is the circle or sphere in a box of equal sides, and always "
                     "has a wall."},
            {.name = "meters_per_unit",
             .unit = "meters",
             .range = any_scale,
             .default_value = 1.0,
             .live = false,
             .help =
                 "The length of a world unit, for reports, bodies, recorded tracks, DIS and a size "
                 "that is left to a raster."},
            {.name = "seconds_per_step",
             .unit = "seconds",
             .range = any_scale,
             .default_value = 1.0,
             .live = false,
             .help = "The duration of a step, for reports, bodies, recorded tracks and DIS."},
        }};
}

Section obstacles_section() {
    return {
        .pattern = "obstacles",
        .help = "What no agent can enter. In 3-D there are only spheres.",
        .parameters = {
            {.name = "count",
             .kind = Kind::count,
             .unit = "discs",
             .range = {0, 1e6},
             .default_value = 0,
             .help = "Discs at random places, but on no goal."},
            range_parameter("radius", 3, "The radius of the random discs."),
            {.name = "discs",
             .kind = Kind::numbers,
             .unit = "world units",
             .default_value = Value::List{},
             .depth = 2,
             .form = "[[x, y, radius], ...]",
             .help = "Discs at given places; in 3-D, spheres as [x, y, z, radius]."},
            {.name = "polygons",
             .kind = Kind::numbers,
             .unit = "world units",
             .default_value = Value::List{},
             .depth = 3,
             .form = "[[[x, y], [x, y], [x, y], ...], ...]",
             .help = "Polygons, each a list of its corners."},
            {.name = "map",
             .kind = Kind::path,
             .when_unset = "no map",
             .live = false,
             .help = "A PNG with dark as solid, or a Moving AI .map, stretched over the world."},
            {.name = "block_sight",
             .kind = Kind::flag,
             .default_value = false,
             .help = "Whether obstacles hide agents from each other."},
        }};
}

Section terrain_section() {
    return {.pattern = "terrain",
            .help = "The heights of a 2-D world. Slopes slow a move, by Tobler's hiking function.",
            .parameters = {
                {.name = "heights",
                 .kind = Kind::path,
                 .when_unset = "level ground",
                 .live = false,
                 .help = "An ESRI ASCII grid, a GeoTIFF or an SRTM tile, stretched over the world. "
                         "Cells without data are solid."},
                {.name = "max_slope",
                 .unit = "rise over run",
                 .range = {0, 1e6},
                 .when_unset = "no limit",
                 .help = "Steeper cells are solid; 1 is 45°."},
                {.name = "block_sight",
                 .kind = Kind::flag,
                 .default_value = false,
                 .help = "Whether the ground hides agents from each other.",
                 .gives_way = true},
                {.name = "eye_height",
                 .unit = "meters",
                 .range = {0.001, 1e5},
                 .default_value = 1.7,
                 .help = "How far above the ground a line of sight begins and ends."},
                {.name = "cell_unit",
                 .kind = Kind::choice,
                 .default_value = "auto",
                 .choices = {"auto", "meters", "degrees"},
                 .live = false,
                 .help = "What the file's cell size is in, where the file does not say."},
            }};
}

Section species_section() {
    Section section{
        .pattern = "species.*",
        .help =
            "A kind of agent. Its rules are the tables below it; with none, it walks at random.",
        .optional = true,
        .parameters = {
            {.name = "count",
             .kind = Kind::count,
             .unit = "agents",
             .range = {.low = 0},
             .when_unset = "required, unless there is a start file",
             .help = "How many there are. Lowering it during a run removes the highest ids."},
            {.name = "color",
             .kind = Kind::text,
             .when_unset =
                 "cool, or warm for hunters and enemies; in free motion, a name that is a color",
             .help = R"(For pictures: "#rrggbb", "#rgb" or a name such as "teal".)"},
            {.name = "figure",
             .kind = Kind::choice,
             .when_unset = "a fish, or a marker in free motion",
             .choices = {"fish", "marker", "bird"},
             .help = "What an agent looks like in pictures."},
            {.name = "body_length",
             .unit = "world units",
             .range = positive_distance,
             .when_unset = "twice a `radius`; else 1.6, or 5 for hunters",
             .help = "For pictures and `group_distance`; only `radius` takes up room."},
            {.name = "group_distance",
             .unit = "world units",
             .range = positive_distance,
             .when_unset = "four body lengths",
             .help = "For the metric `groups`: agents nearer than this belong together."},
            {.name = "friends",
             .kind = Kind::species,
             .default_value = Value::List{},
             .help = "Its allies. A species is always its own friend."},
            {.name = "enemies",
             .kind = Kind::species,
             .default_value = Value::List{},
             .help = "The species that it fights or fears."},
            {.name = "presence",
             .range = {0, 1e6},
             .default_value = 1.0,
             .help = "How many each counts for in the others' morale, and as a loss."},
            {.name = "hits_to_kill",
             .kind = Kind::count,
             .unit = "hits",
             .range = {1, 1e7},
             .default_value = 1,
             .help = "An agent dies once its `wounds` reach this."},
            {.name = "radius",
             .unit = "world units",
             .range = any_distance,
             .default_value = 0.0,
             .help = "Above 0, each agent has a body, which other bodies and walls stop.",
             .gives_way = true},
            {.name = "time_gap",
             .unit = "seconds",
             .range = {0.001, 1e6},
             .default_value = 1.0,
             .help = "A body walks no faster than closes the gap to the one ahead in this time."},
        }};
    const std::vector<Parameter> likeness = likeness_parameters();
    section.parameters.insert(section.parameters.begin(), likeness.begin(), likeness.end());
    for (Parameter& parameter : parameters_of(motion_fields()))
        section.parameters.push_back(std::move(parameter));
    for (Parameter& parameter : script_parameters())
        section.parameters.push_back(std::move(parameter));
    return section;
}

Section start_section() {
    Section section{.pattern = "species.*.start",
                    .help = "Where a species starts. By default, uniformly over the free world.",
                    .parameters = {
                        {.name = "region",
                         .kind = Kind::numbers,
                         .unit = "world units",
                         .when_unset = "the whole world",
                         .depth = 2,
                         .form = "[[x0, y0], [x1, y1]]",
                         .help = "The lower and upper corner of the box to start in."},
                        {.name = "heading",
                         .unit = "degrees",
                         .range = {-360, 360},
                         .when_unset = "the file's, or random",
                         .help = "The heading of all, counterclockwise from the x axis."},
                        {.name = "file",
                         .kind = Kind::path,
                         .when_unset = "no file",
                         .help = "Positions: a table, tracks or an agents.csv. It "
                                 "overrides `count` and `region`."},
                        {.name = "columns",
                         .kind = Kind::text,
                         .when_unset = "found by their names",
                         .help = "The file's columns, as `throng measure --columns` takes them."},
                        {.name = "frame",
                         .kind = Kind::count,
                         .when_unset = "the first",
                         .help = "The frame of the file to start from."},
                        {.name = "scale",
                         .unit = "world units per unit of the file",
                         .range = any_scale,
                         .default_value = 1.0,
                         .help = "What the file's coordinates are multiplied by."},
                        {.name = "offset",
                         .kind = Kind::numbers,
                         .unit = "world units",
                         .range = any_coordinate,
                         .when_unset = "none",
                         .form = "[x, y] or [x, y, z]",
                         .help = "What is added to them after that."},
                    }};
    for (Parameter& parameter : section.parameters) parameter.live = false;
    return section;
}

}  // namespace

const MemberParameters<Motion>& motion_fields() {
    static const MemberParameters<Motion> fields = {
        {&Motion::is_free,
         {.name = "motion",
          .kind = Kind::choice,
          .default_value = "cruise",
          .choices = {"cruise", "free"},
          .help = "A cruising agent keeps its speed, and its wish only turns it. A free one moves "
                  "by speed × wish, and stands still without a wish."}},
        {&Motion::speed,
         by_mood({.name = "speed",
                  .unit = "world units a step",
                  .range = any_distance,
                  .default_value = 0.3,
                  .help = "The length of a move; in free motion, for a wish of 1."})},
        {&Motion::latency, by_agent({.name = "latency",
                                     .range = {0, 1},
                                     .default_value = 0.8,
                                     .help = "The share of the old heading, or velocity, in the "
                                             "new one; the rest is the wish."})},
        {&Motion::randomness,
         by_agent({.name = "randomness",
                   .unit = "half turns",
                   .range = {0, 1},
                   .default_value = 0.02,
                   .help = "Each step, the heading turns at random by up to this × 180°."})},
        {&Motion::noise,
         {.name = "noise",
          .kind = Kind::choice,
          .default_value = "uniform",
          .choices = {"uniform", "normal"},
          .help = "With normal noise, `randomness` × 180° is the standard deviation."}},
        {&Motion::max_turn,
         {.name = "max_turn",
          .unit = "degrees a step",
          .range = {0, 180},
          .default_value = 180.0,
          .help = "The sharpest turn that a wish can cause; 180 is no limit."}},
    };
    return fields;
}

Schema agents_schema(const RuleCatalog& rules) {
    Schema schema{run_section(),       vars_section(),    sets_section(),   world_section(),
                  obstacles_section(), terrain_section(), fields_section(), species_section(),
                  start_section(),     morale_section()};
    schema.front().parameters.push_back(
        {.name = python_rules_key,
         .kind = Kind::species,
         .when_unset = "none",
         .help = "The species that a Python rule has steered. A run sets this itself, and takes no "
                 "step without those rules until it is emptied."});
    schema.front().parameters.push_back(
        {.name = "include",
         .kind = Kind::paths,
         .when_unset = "none",
         .form = "[\"my-rules.toml\"]",
         .live = false,
         .help =
             "Files with [rules.NAME]. Their rules become part of the scenario as it is read."});
    for (const RuleType& rule : rules) schema.push_back(rule.section);
    for (Section& section : script_sections()) schema.push_back(std::move(section));
    return with_studio(with_events(std::move(schema)));
}

}  // namespace throng
