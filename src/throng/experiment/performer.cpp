#include "throng/experiment/performer.h"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <new>
#include <utility>

#include "throng/catalog/models.h"
#include "throng/core/error.h"
#include "throng/experiment/shared_inputs.h"
#include "throng/model/metric_values.h"
#include "throng/model/reseedable.h"

namespace throng {
namespace {

std::size_t column_of(const std::vector<std::string>& names, const std::string& name) {
    const auto found = std::find(names.begin(), names.end(), name);
    if (found != names.end()) return static_cast<std::size_t>(found - names.begin());
    throw InputError(fmt::format(
        "only this combination of values has {}, which the table lacks; add it with --set", name));
}

void add_row(MetricTable& table, const Simulation& simulation) {
    const auto* const quick = dynamic_cast<const GivesMetricValues*>(&simulation);
    if (!quick || table.steps.empty()) {
        table.add_row(simulation.steps_taken(), simulation.metrics());
        return;
    }
    table.steps.push_back(simulation.steps_taken());
    quick->add_metric_values(table.values);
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

void fill_events(RunResult& result, const Measures& measures, const Playthrough& played) {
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

Performer::Performer(const Runner& runner, Machine machine)
    : runner_(&runner), machine_(std::move(machine)) {}

void Performer::start(std::int64_t run) {
    const Plan& plan = runner_->plan();
    const bool is_replicate = std::exchange(point_, plan.point_of(run)) == plan.point_of(run);
    if (auto* const last = dynamic_cast<Reseedable*>(simulation_.get()); last && is_replicate) {
        last->start_again(plan.seed_of(run), runner_->inputs());
        return;
    }
    simulation_.reset();  // there may be no room for two
    with_events_ = nullptr;
    const Settings settings = plan.settings_of(run);
    if (settings.names("events").empty()) {
        simulation_ = checked_model(settings).start(settings, runner_->inputs(), machine_);
    } else {
        std::unique_ptr<Playthrough> played =
            Playthrough::start(settings, runner_->inputs(), machine_);
        with_events_ = played.get();
        simulation_ = std::move(played);
    }
}

/// Steps to the end, and measures as `throng run` does, but not before step `first`. False if it
/// was stopped.
bool Performer::play(std::int64_t first, const std::function<bool()>& go_on, MetricTable& table,
                     double& step_seconds) {
    using Clock = std::chrono::steady_clock;
    // Only an event can change these two, and to look them up takes 2% of a small step.
    const std::int64_t last = simulation_->settings().get("steps").whole();
    const std::int64_t every = simulation_->settings().get("measure_every").whole();
    for (;;) {
        const std::int64_t step = simulation_->steps_taken();
        const bool ends = with_events_ ? with_events_->is_over() : step >= last;
        if (ends || (step >= first &&
                     (with_events_ ? with_events_->is_measured_now() : is_due(step, every))))
            add_row(table, *simulation_);
        if (ends) return true;

        // To read the clock around each step would take another 1%.
        std::int64_t steps = every > 0 ? std::min(every - step % every, last - step) : last - step;
        if (with_events_) steps = 1;
        const Clock::time_point began = Clock::now();
        for (; steps > 0; --steps) {
            if (!go_on()) return false;
            simulation_->step();
        }
        step_seconds += std::chrono::duration<double>(Clock::now() - began).count();
    }
}

std::optional<RunResult> Performer::perform(std::int64_t run, const std::function<bool()>& go_on) {
    const Measures& measures = runner_->measures();
    const bool keeps_series = runner_->plan().experiment().series;
    const RunResult blank{.run = run,
                          .seed = runner_->plan().seed_of(run),
                          .outcomes = std::vector(measures.size(), MetricTable::undefined)};
    RunResult result = blank;
    std::string error;
    try {
        start(run);
        // The means are over the second half, so the first needs no measuring if its end is known.
        const bool measures_all =
            keeps_series || (with_events_ != nullptr && with_events_->may_be_stopped());
        const std::int64_t first =
            measures_all ? 0 : simulation_->settings().get("steps").whole() / 2 + 1;
        MetricTable table;
        if (!play(first, go_on, table, result.step_seconds)) return std::nullopt;
        if (simulation_->steps_taken() / 2 + 1 < first) {  // an event has moved the end
            start(run);
            table = {};
            if (!play(0, go_on, table, result.step_seconds)) return std::nullopt;
        }
        fill_metrics(result, measures, table);
        if (with_events_) fill_events(result, measures, *with_events_);
        result.hash = fmt::format("{:016x}", simulation_->hash());
        result.steps = simulation_->steps_taken();
        if (keeps_series) {
            result.series_steps = std::move(table.steps);
            result.series_values = std::move(table.values);
        }
        return result;
    } catch (const std::bad_alloc&) {
        error = "out of memory; lower the counts or the threads";
    } catch (const std::exception& failure) {
        error = failure.what();
    }
    simulation_.reset();
    result = blank;
    result.error = error.empty() ? "no reason was given" : error;
    return result;
}

}  // namespace throng
