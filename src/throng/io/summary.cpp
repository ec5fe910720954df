#include "throng/io/summary.h"

#include <nlohmann/json.hpp>

#include "throng/scenario/built_in.h"
#include "throng/simulation/outside_rule.h"

namespace throng {
namespace {

using Json = nlohmann::ordered_json;

Json by_name(const std::vector<Metric>& metrics) {
    Json object = Json::object();
    for (const Metric& metric : metrics)
        object[metric.name] = metric.value ? Json(*metric.value) : Json(nullptr);
    return object;
}

std::string message_of(const std::exception_ptr& failure) {
    try {
        if (failure) std::rethrow_exception(failure);
    } catch (const std::exception& error) {
        return error.what();
    }
    return {};
}

std::vector<std::string> python_rules_in(const Settings& settings) {
    std::vector<std::string> species;
    if (settings.find(python_rules_key) == nullptr || !settings.is_set(python_rules_key)) return {};
    for (const Value& name : settings.get(python_rules_key).list()) species.push_back(name.text());
    return species;
}

}  // namespace

Summary summarize(const Run& run, const ExecutionOptions& execution) {
    const ScenarioRun& simulation = *run.simulation;
    return {.model = simulation.settings().get("model").text(),
            .seed = simulation.settings().get("seed").whole(),
            .steps = simulation.steps_taken(),
            .interrupted = !run.finished(),
            .error = message_of(run.failure),
            .execution = execution,
            .field_method = simulation.field_method(),
            .python_rules = python_rules_in(simulation.start_settings()),
            .hash = simulation.hash_text(),
            .step_seconds = run.step_seconds,
            .final = run.metrics.row(run.metrics.steps.size() - 1),
            .mean = run.metrics.late_mean(),
            .events = simulation.event_results(),
            .stopped_by = simulation.stopped_by()};
}

std::string to_json(const Summary& summary) {
    Json json;
    json["format"] = summary_format;
    json["version"] = version();
    json["model"] = summary.model;
    json["seed"] = summary.seed;
    json["steps"] = summary.steps;
    json["interrupted"] = summary.interrupted;
    if (!summary.error.empty()) json["error"] = summary.error;
    if (!summary.python_rules.empty()) json["python_rules"] = summary.python_rules;
    if (!summary.field_method.empty()) json["fields"] = summary.field_method;
    json["threads"] = summary.execution.threads;
    json["simd"] = summary.execution.simd;
    json["device"] = summary.execution.device;
    json["hash"] = summary.hash;
    json["step_seconds"] = summary.step_seconds;
    json["final"] = by_name(summary.final);
    json["mean"] = by_name(summary.mean);
    json["events"] = Json::object();
    for (const EventResult& event : summary.events)
        json["events"][event.name] = event.step ? Json(*event.step) : Json(nullptr);
    for (const EventResult& event : summary.events)
        if (event.undecided_since) json["undecided"][event.name] = *event.undecided_since;
    if (summary.stopped_by) json["stopped_by"] = *summary.stopped_by;
    for (const auto& [name, count] : summary.dis) json["dis"][name] = count;
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace throng
