#include "throng/dis/parameters/parameters.h"

#include <algorithm>

namespace throng::dis {
namespace {

std::vector<Parameter> fixed(std::vector<Parameter> parameters) {
    for (Parameter& parameter : parameters) parameter.live = false;
    return parameters;
}

Parameter number_between(const char* name, Range range, int given, const char* help) {
    return {
        .name = name, .kind = Kind::count, .range = range, .default_value = given, .help = help};
}

Parameter quantity(const char* name, const char* unit, Range range, double given,
                   const char* help) {
    return {.name = name, .unit = unit, .range = range, .default_value = given, .help = help};
}

Section dis_section() {
    return {
        .pattern = "dis",
        .help = "How `throng dis` joins a distributed simulation. Other commands ignore it.",
        .optional = true,
        .parameters = fixed({
            {.name = "origin",
             .kind = Kind::numbers,
             .unit = "degrees",
             .default_value = Value::List{0.0, 0.0},
             .form = "[latitude, longitude] or [latitude, longitude, meters of height]",
             .help = "Where on WGS 84 the world's lower left corner is. x is east and y north."},
            number_between("exercise", {1, 255}, 1, "PDUs of any other exercise are ignored."),
            number_between("site", {1, 65534}, 1, "The first part of every entity's id."),
            {.name = "application",
             .kind = Kind::count,
             .range = {1, 65534},
             .when_unset = "1 + 100 × the place, from 0, of the first local species by name",
             .help = "The second part. Each further 65,533 agents take the next number."},
            number_between("version", {6, 7}, 7, "Of the PDUs that are sent. Both are read."),
            {.name = "wait_for",
             .kind = Kind::choice,
             .default_value = "nothing",
             .choices = {"nothing", "entity", "start"},
             .help = "The run stays at step 0 until it hears a remote entity, or a Start/Resume."},
            quantity("heartbeat", "seconds", {0.01, 3600}, 5,
                     "An agent is sent again after this long, whatever it does."),
            quantity("timeout", "seconds", {0.01, 86400}, 12,
                     "A remote entity that is silent for this long is removed."),
            quantity("stationary_timeout", "seconds", {0.01, 86400}, 144,
                     "One of version 7 that stands still may be silent for this long: 2.4 times "
                     "its heartbeat of 60 s."),
            quantity("position_threshold", "meters", {0, 1e6}, 1,
                     "An agent is sent when its dead-reckoned position is off by more."),
            quantity("angle_threshold", "degrees", {0, 180}, 3,
                     "An agent is sent when it has turned by more; 180 is never."),
            quantity("kill_radius", "meters", {0, 1e6}, 10,
                     "A blast kills the local agents that are nearer; 0 is none."),
            number_between("max_entities", {0, 1e7}, 100'000,
                           "The most remote entities that are tracked. Further ones are dropped."),
            {.name = "bundle",
             .kind = Kind::flag,
             .default_value = false,
             .help = "Whether several PDUs share a datagram, which not every receiver reads."},
        })};
}

std::vector<Parameter> dis_species_parameters() {
    return fixed({
        {.name = "source",
         .kind = Kind::choice,
         .when_unset = "local",
         .choices = {"local", "dis"},
         .help = "With \"dis\", its agents are the remote entities of its force. Others sense "
                 "them; its own start and rules do not act."},
        {.name = "force",
         .kind = Kind::choice,
         .when_unset =
             "friendly, but opposing for hunters and for the enemies of the first species with any",
         .choices = {"friendly", "opposing", "neutral", "other"},
         .help = "Its side in DIS."},
        {.name = "entity_type",
         .kind = Kind::text,
         .when_unset = "a life form on land, under water or in the air, as its figure is",
         .help =
             "Its type in DIS, as \"kind:domain:country:category:subcategory:specific:extra\"."},
    });
}

}  // namespace

void add_parameters(Schema& schema) {
    const auto section = [&](std::string_view start) {
        return std::find_if(schema.begin(), schema.end(),
                            [&](const Section& one) { return one.pattern.starts_with(start); });
    };
    for (Parameter& parameter : dis_species_parameters())
        section("species.*")->parameters.push_back(std::move(parameter));
    schema.insert(section("events"), dis_section());
}

}  // namespace throng::dis
