#include "throng/params/common_schemas.h"

#include <utility>

namespace throng {
namespace {

Section studio_section() {
    return {.pattern = "studio",
            .help = "What the studio shows first. It has no effect on a run.",
            .optional = true,
            .parameters = {{.name = "controls",
                            .kind = Kind::texts,
                            .when_unset = "the variables, the counts and a few others",
                            .help = "The main parameters, by any path that --set takes."},
                           {.name = "plots",
                            .kind = Kind::texts,
                            .when_unset = "a few that suit the species",
                            .help = "The metrics that are plotted at first."},
                           {.name = "color_by",
                            .kind = Kind::text,
                            .when_unset = "each species has its color",
                            .help = "The state, or other value that differs by agent, that colors "
                                    "the agents at first."},
                           {.name = "layer",
                            .kind = Kind::text,
                            .when_unset = "none",
                            .help = "The patch, or other layer, that is drawn at first."},
                           {.name = "film",
                            .kind = Kind::path,
                            .when_unset = "none",
                            .help = "Tracks that are played beside the scenario."}}};
}

Section compare_section() {
    return {.pattern = "studio.compare.*",
            .help = "An experiment that the studio offers: one metric against one parameter.",
            .optional = true,
            .parameters = {{.name = "title",
                            .kind = Kind::text,
                            .when_unset = "its name",
                            .help = "What it is listed as."},
                           {.name = "vary",
                            .kind = Kind::text,
                            .required = true,
                            .help = "The parameter, by any path that --set takes."},
                           {.name = "values",
                            .kind = Kind::any,
                            .required = true,
                            .form = "a list of values that the parameter takes",
                            .help = "The values to compare."},
                           {.name = "metric",
                            .kind = Kind::text,
                            .when_unset = "the first of the plots",
                            .help = "The metric to compare them by."},
                           {.name = "seeds",
                            .kind = Kind::count,
                            .unit = "runs",
                            .range = {1, 1000},
                            .default_value = 5,
                            .help = "The runs for each value."},
                           {.name = "steps",
                            .kind = Kind::count,
                            .unit = "steps",
                            .range = {0, 2e9},
                            .when_unset = "the scenario's",
                            .help = "The length of each run."}}};
}

Section fit_section() {
    return {.pattern = "fit",
            .help = "What `throng fit` varies. It has no effect on a run.",
            .optional = true,
            .parameters = {{.name = "*",
                            .kind = Kind::any,
                            .when_unset = "it stays",
                            .help = "A parameter's range as [LOW, HIGH], or one value to hold it "
                                    "at, under its path or a unique ending of it. Each may be a "
                                    "formula of the film's `speed`, `spacing` and `dt`."}}};
}

Section report_section() {
    return {.pattern = "report",
            .help = "How the reports of sweeps and ramps read the runs. It has no effect on a run.",
            .optional = true,
            .parameters = {{.name = "units",
                            .kind = Kind::flag,
                            .when_unset = "each if the world gives it a value other than 1",
                            .help = "Whether lengths are shown in meters and times in seconds."}}};
}

Section wins_section() {
    return {.pattern = "report.wins",
            .help = "What winning is. Without it, the side with the most alive has won.",
            .optional = true,
            .parameters = {{.name = "*",
                            .kind = Kind::text,
                            .when_unset = "no such side",
                            .help = "A side, with the comparison of metrics that holds at the last "
                                    "step if it has won."}}};
}

}  // namespace

Schema with_studio(Schema schema) {
    for (Section section :
         {studio_section(), compare_section(), fit_section(), report_section(), wins_section()}) {
        for (Parameter& parameter : section.parameters) parameter.live = false;
        schema.push_back(std::move(section));
    }
    return schema;
}

bool is_aside_from_run(std::string_view path) {
    const std::string_view top = path.substr(0, path.find('.'));
    return top == "studio" || top == "fit" || top == "report";
}

}  // namespace throng
