#include "throng/params/common_schemas.h"

namespace throng {
namespace {

constexpr double most_steps = 2e9;
constexpr Range agent_counts{0, 1e9};

Parameter species_parameter() {
    return {.name = "species", .kind = Kind::text, .required = true, .help = "The species' name."};
}

Parameter region_parameter(const char* when_unset, const char* help) {
    return {.name = "region",
            .kind = Kind::numbers,
            .unit = "units",
            .when_unset = when_unset,
            .depth = 2,
            .form = "[[x0, y0], [x1, y1]]",
            .help = help};
}

Section event_section() {
    return {.pattern = "events.*",
            .help =
                "Something that happens at a step, or when a metric says so. The step at which "
                "it first fires is a result.",
            .optional = true,
            .parameters = {
                {.name = "at",
                 .kind = Kind::count,
                 .unit = "steps",
                 .range = {0, most_steps},
                 .when_unset = "as `every`",
                 .help = "It fires once so many steps have been taken, before the next."},
                {.name = "every",
                 .kind = Kind::count,
                 .unit = "steps",
                 .range = {1, most_steps},
                 .when_unset = "only once",
                 .help = "It fires again at this interval."},
                {.name = "when",
                 .kind = Kind::text,
                 .when_unset = "it goes by the step",
                 .help = "It fires once, after the first step at which a condition holds, such as "
                         "\"white.bold_share < 0.5\".",
                 .holds_script = true},
                {.name = "for",
                 .kind = Kind::count,
                 .unit = "steps",
                 .range = {1, most_steps},
                 .when_unset = "1",
                 .help = "For how many steps in a row `when` must hold."},
                {.name = "if_undefined",
                 .kind = Kind::flag,
                 .when_unset = "the event is undecided, unless it fires later",
                 .help = "Whether `when` holds while a metric that it needs has no value, as when "
                         "all are dead."},
                {.name = "stop",
                 .kind = Kind::flag,
                 .default_value = false,
                 .help = "Whether it ends the run."},
            }};
}

Section set_section() {
    return {.pattern = "events.*.set",
            .help = "The parameters that the event changes, all at once.",
            .optional = true,
            .parameters = {{.name = "*",
                            .kind = Kind::any,
                            .when_unset = "it stays",
                            .help = "The new value of a live parameter, under its path or a unique "
                                    "ending of it."}}};
}

Section remove_section() {
    return {
        .pattern = "events.*.remove",
        .help = "Agents that the event takes out of the world.",
        .optional = true,
        .parameters = {species_parameter(),
                       {.name = "count",
                        .kind = Kind::count,
                        .unit = "agents",
                        .range = agent_counts,
                        .default_value = "all",
                        .allows_all = true,
                        .help = "How many at most; those with the highest ids go first."},
                       region_parameter("the whole world", "The box that they must be in."),
                       {.name = "dead",
                        .kind = Kind::flag,
                        .default_value = false,
                        .help = "Whether they count as dead, and so as their friends' losses."}}};
}

Section add_section() {
    return {
        .pattern = "events.*.add",
        .help = "Agents that the event brings in, at random free places.",
        .optional = true,
        .parameters = {species_parameter(),
                       {.name = "count",
                        .kind = Kind::count,
                        .unit = "agents",
                        .range = agent_counts,
                        .required = true,
                        .help = "How many."},
                       region_parameter("the species' start region", "The box that they enter."),
                       {.name = "heading",
                        .unit = "degrees",
                        .range = {-360, 360},
                        .when_unset = "the species' start heading",
                        .help = "The heading of all, counterclockwise from the x axis."}}};
}

}  // namespace

Schema with_events(Schema schema) {
    schema.insert(schema.end(), {event_section(), set_section(), remove_section(), add_section()});
    return schema;
}

std::string assignments_around(std::string_view path) {
    constexpr std::string_view events = "events.";
    constexpr std::string_view set = ".set.";
    if (path.starts_with("fit.")) return "fit";
    if (!path.starts_with(events)) return "";
    const std::size_t after_name = path.find('.', events.size());
    if (after_name == std::string_view::npos || !path.substr(after_name).starts_with(set))
        return "";
    return std::string(path.substr(0, after_name + set.size() - 1));
}

}  // namespace throng
