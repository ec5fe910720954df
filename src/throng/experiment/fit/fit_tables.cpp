#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "throng/core/text.h"
#include "throng/experiment/fit/fit.h"
#include "throng/scenario/built_in.h"

namespace throng {
namespace {

using Json = nlohmann::ordered_json;

Json json_number(const Value& value) {
    return value.is_whole() ? Json(value.whole()) : Json(value.number());
}

Json model_json(const FittedModel& fitted) {
    Json model{{"name", fitted.model->name},
               {"held_out", fitted.judgment.mean(&Score::held_out)},
               {"floor", fitted.judgment.mean(&Score::floor)},
               {"failed_runs", fitted.failures}};
    for (const FittedParameter& parameter : fitted.parameters)
        model["parameters"][parameter.range.path] = {
            {"best", json_number(parameter.best)},
            {"low", json_number(parameter.low)},
            {"high", json_number(parameter.high)},
            {"range", {parameter.range.low, parameter.range.high}},
            {"pinned_down", parameter.is_pinned_down()}};
    for (const Score& score : fitted.judgment.scores)
        model["scores"][score.name] = {
            {"held_out", score.held_out}, {"floor", score.floor}, {"missed", score.is_missed()}};
    return model;
}

}  // namespace

std::string to_json(const FitPlan& plan, const std::vector<FittedModel>& ranked) {
    const TrackInfo& info = plan.film.info;
    Json summary{{"format", fit_summary_format},
                 {"version", version()},
                 {"file", info.name},
                 {"individuals", info.individuals},
                 {"fps", info.fps ? Json(*info.fps) : Json()},
                 {"unit", info.unit.empty() ? Json() : Json(info.unit)},
                 {"fitted_frames", plan.fitted.length()},
                 {"held_out_frames", plan.held_out.length()},
                 {"runs", plan.runs}};
    for (const FittedModel& fitted : ranked) summary["models"].push_back(model_json(fitted));
    return summary.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

std::string posterior_csv(const std::vector<FittedModel>& ranked) {
    std::vector<std::string> paths;
    std::string text = "model";
    for (const FittedModel& fitted : ranked) {
        for (const FreeParameter& free : fitted.model->free) {
            if (has_word(paths, free.path)) continue;
            paths.push_back(free.path);
            text += "," + csv_cell(free.path);
        }
    }
    for (const FittedModel& fitted : ranked) {
        for (std::size_t row = 0; row < fitted.parameters.front().samples.size(); ++row) {
            text += "\n" + csv_cell(fitted.model->name);
            for (const std::string& path : paths) {
                text += ',';
                for (const FittedParameter& parameter : fitted.parameters)
                    if (parameter.range.path == path)
                        text += fmt::format("{}", parameter.samples[row]);
            }
        }
    }
    return text + "\n";
}

}  // namespace throng
