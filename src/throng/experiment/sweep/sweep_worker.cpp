#include "throng/experiment/sweep/sweep_worker.h"

#include <fmt/core.h>

#include <algorithm>
#include <new>
#include <utility>

#include "throng/core/error.h"
#include "throng/experiment/shared_inputs.h"

namespace throng {
namespace {

std::size_t column_of(const std::vector<std::string>& names, const std::string& name) {
    const auto found = std::find(names.begin(), names.end(), name);
    if (found != names.end()) return static_cast<std::size_t>(found - names.begin());
    throw InputError(fmt::format(
        "only this combination of values has {}, which the table lacks; add it with --set", name));
}

void fill_metrics(RunResult& result, const Measures& measures, MetricTable& table) {
    if (table.names != measures.metrics) {
        for (const std::string& name : table.names) column_of(measures.metrics, name);
        table.use_columns(measures.metrics);
    }
    const std::size_t count = measures.metrics.size();
    const std::vector<Metric> means = table.late_mean();
    for (std::size_t i = 0; i < count; ++i) {
        result.outcomes[i] = table.values[table.values.size() - count + i];
        result.outcomes[count + i] = means[i].value.value_or(MetricTable::undefined);
    }
}

void fill_events(RunResult& result, const Measures& measures, const ScenarioRun& played) {
    const std::size_t first = 2 * measures.metrics.size();
    for (const auto& [name, step, undecided_since] : played.event_results()) {
        result.outcomes[first + column_of(measures.events, name)] =
            step ? static_cast<double>(*step) : MetricTable::undefined;
        if (!undecided_since) continue;
        result.outcomes[first + measures.events.size() + column_of(measures.conditions, name)] =
            static_cast<double>(*undecided_since);
    }
    result.stopped_by = played.stopped_by().value_or("");
}

}  // namespace

RunSet::Worker SweepContext::worker(const ExecutionOptions& execution) const {
    return std::bind_front(&SweepWorker::perform, std::make_shared<SweepWorker>(*this, execution));
}

SweepWorker::SweepWorker(const SweepContext& context, ExecutionOptions execution)
    : context_(&context), execution_(std::move(execution)) {}

void SweepWorker::start(std::int64_t run) {
    const Plan& plan = context_->plan();
    const bool is_replicate = std::exchange(point_, plan.point_of(run)) == plan.point_of(run);
    run_ = {std::move(run_.simulation)};
    if (is_replicate && run_.simulation &&
        run_.simulation->start_again(plan.seed_of(run), context_->inputs()))
        return;
    run_ = {};  // there may be no room for two
    run_.simulation = context_->start(run, execution_);
}

bool SweepWorker::play(std::int64_t first, const std::function<bool()>& go_on) {
    return advance_or_throw(
        run_,
        {.go_on = [&](std::int64_t) { return go_on(); },
         .measures =
             [&](std::int64_t step) { return step >= first && run_.simulation->is_measured_now(); },
         .measures_break = false});
}

std::optional<RunResult> SweepWorker::perform(std::int64_t run,
                                              const std::function<bool()>& go_on) {
    const Measures& measures = context_->measures();
    const bool keeps_series = context_->plan().experiment().series;
    const RunResult blank{.run = run,
                          .seed = context_->plan().seed_of(run),
                          .outcomes = std::vector(measures.size(), MetricTable::undefined)};
    RunResult result = blank;
    std::string error;
    try {
        start(run);
        // The means are over the second half, so the first needs no measuring if its end is known.
        const bool measures_all = keeps_series || run_.simulation->may_be_stopped();
        const std::int64_t first = measures_all ? 0 : run_.last_step() / 2 + 1;
        if (!play(first, go_on)) return std::nullopt;
        if (run_.simulation->steps_taken() / 2 + 1 < first) {  // an event has moved the end
            start(run);
            if (!play(0, go_on)) return std::nullopt;
        }
        fill_metrics(result, measures, run_.metrics);
        fill_events(result, measures, *run_.simulation);
        result.hash = run_.simulation->hash_text();
        result.steps = run_.simulation->steps_taken();
        result.step_seconds = run_.step_seconds;
        if (keeps_series) {
            result.series_steps = std::move(run_.metrics.steps);
            result.series_values = std::move(run_.metrics.values);
        }
        return result;
    } catch (const std::bad_alloc&) {
        error = "out of memory; lower the counts or the threads";
    } catch (const std::exception& failure) {
        error = failure.what();
    }
    run_ = {};
    result = blank;
    result.error = error.empty() ? "no reason was given" : error;
    return result;
}

}  // namespace throng
