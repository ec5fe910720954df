#include "throng/experiment/sweep_context.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "throng/core/error.h"
#include "throng/core/text.h"
#include "throng/experiment/shared_inputs.h"
#include "throng/params/common_schemas.h"
#include "throng/simulation/outside_rule.h"

namespace throng {
namespace {

constexpr std::size_t max_corner_axes = 6;
constexpr std::size_t max_numbers_tried = 32;

/// The values of an axis that are tried before any run, with the extremes first and last.
Value::List values_to_try(const Axis& axis) {
    if (axis.span && !axis.is_whole) return {axis.span->low, axis.span->high};
    if (axis.span)
        return {static_cast<std::int64_t>(axis.span->low),
                static_cast<std::int64_t>(axis.span->high)};
    Value::List values = axis.values;
    if (!axis.is_numeric()) return values;
    std::sort(values.begin(), values.end(),
              [](const Value& a, const Value& b) { return a.number() < b.number(); });
    if (values.size() <= max_numbers_tried) return values;
    Value::List some;
    for (std::size_t i = 0; i < max_numbers_tried; ++i)
        some.push_back(values[i * (values.size() - 1) / (max_numbers_tried - 1)]);
    return some;
}

/// Visits each axis's values with the other axes at their first, the corners, and the first point.
/// All lie within the design, so none is refused for a combination that was not asked for.
template <class Visit>
void for_each_trial(const Plan& plan, const Visit& visit) {
    const std::vector<Axis>& axes = plan.experiment().axes;
    std::vector<Value::List> tried;
    tried.reserve(axes.size());
    for (const Axis& axis : axes) tried.push_back(values_to_try(axis));
    const auto corner = [&](const auto& is_high) {
        Value::List values;
        for (std::size_t i = 0; i < tried.size(); ++i)
            values.push_back(is_high(i) ? tried[i].back() : tried[i].front());
        return values;
    };
    std::set<std::string> seen;
    const auto visit_once = [&](const Value::List& values) {
        if (seen.insert(to_toml(values)).second) visit(values);
    };
    for (std::size_t axis = 0; axis < tried.size(); ++axis) {
        Value::List values = corner([](std::size_t /*i*/) { return false; });
        for (const Value& value : tried[axis]) {
            values[axis] = value;
            visit_once(values);
        }
    }
    // With more axes, the later ones go high and low together with earlier ones.
    for (std::size_t bits = 0; bits < (1U << std::min(axes.size(), max_corner_axes)); ++bits)
        visit_once(
            corner([&](std::size_t i) { return (bits >> (i % max_corner_axes) & 1U) != 0; }));
    // A range's ends may be whole numbers, and the points sampled from it are not.
    visit_once(plan.values_at(0));
}

/// A case may add a species or an event, and so columns that other runs lack.
void add_measures(Measures& measures, const ScenarioRun& simulation) {
    const auto add = [](std::vector<std::string>& names, const std::string& name) {
        if (std::find(names.begin(), names.end(), name) == names.end()) names.push_back(name);
    };
    if (measures.metrics.empty()) measures.sides = simulation.sides();
    for (const MetricInfo& info : simulation.metric_infos()) {
        const std::size_t index =
            std::find(measures.metrics.begin(), measures.metrics.end(), info.name) -
            measures.metrics.begin();
        if (index == measures.metrics.size()) {
            measures.metrics.push_back(info.name);
            measures.infos.push_back(info);
        }
        // A yardstick that follows an axis would pass for an effect.
        constexpr std::string_view varies = " in some runs, and not in all";
        std::string& method = measures.infos[index].method;
        if (method != info.method && !method.ends_with(varies)) method += varies;
    }
    for (const EventResult& event : simulation.event_results()) {
        add(measures.events, event.name);
        if (simulation.settings().is_set("events." + event.name + ".when"))
            add(measures.conditions, event.name);
    }
}

/// Refuses an axis that changes a value which runs do not use, as where a start file replaces a
/// count. A report would find no effect, and be believed.
class OverruledValues {
public:
    void add(const Settings& asked, const ScenarioRun& started) {
        for (const std::string& path : started.start_settings().changes_from(asked))
            if (asked.is_set(path) && !is_aside_from_run(path)) overruled_.insert(path);
        trials_.emplace_back(asked, started.start_settings());
    }

    void refuse_any() const {
        for (const std::string& path : overruled_) {
            std::map<std::string, std::string> asked_by_used;
            for (const auto& [asked, used] : trials_) {
                if (!asked.is_set(path)) continue;
                const std::string outcome = to_toml(used.get(path));
                const std::string wanted = to_toml(asked.get(path));
                if (asked_by_used.emplace(outcome, wanted).first->second == wanted) continue;
                throw InputError(fmt::format(
                    "varying {} has no effect, since an input file decides it; vary the file, or "
                    "leave it out",
                    path));
            }
        }
    }

private:
    std::set<std::string> overruled_;
    std::vector<std::pair<Settings, Settings>> trials_;  // as asked for, and as used
};

/// Refuses an axis of values that act only at the start, if they all give the same start.
class IdleStarts {
public:
    explicit IdleStarts(const std::vector<Axis>& axes) : axes_(&axes), hashes_(axes.size()) {}

    void add(const Value::List& values, const ScenarioRun& started) {
        const auto is_of_start = [&](const std::string& path) {
            // Events may add agents, who start by the same values.
            return (last_key(parent_path(path)) == "start" || last_key(path) == "start_bold") &&
                   started.event_results().empty();
        };
        for (std::size_t axis = 0; axis < values.size(); ++axis) {
            const std::vector<std::string>& paths = (*axes_)[axis].paths;
            if (paths.empty() || !std::all_of(paths.begin(), paths.end(), is_of_start)) continue;
            Value::List others = values;
            others[axis] = 0;
            hashes_[axis][to_toml(others)].push_back(started.hash());
        }
    }

    void refuse_any() const {
        for (std::size_t axis = 0; axis < hashes_.size(); ++axis) {
            bool is_compared = false;
            bool acts = false;
            for (const auto& [others, hashes] : hashes_[axis]) {
                is_compared = is_compared || hashes.size() > 1;
                acts = acts || std::set(hashes.begin(), hashes.end()).size() > 1;
            }
            if (is_compared && !acts) {
                throw InputError(
                    fmt::format("varying {} has no effect: each value gives the same start",
                                (*axes_)[axis].name));
            }
        }
    }

private:
    const std::vector<Axis>* axes_;
    std::vector<std::map<std::string, std::vector<std::uint64_t>>> hashes_;  // by the other values
};

void refuse_idle_variables(const Experiment& experiment) {
    for (const Axis& axis : experiment.axes) {
        if (axis.cases.empty() && parent_path(axis.name) == "vars" &&
            !is_variable_used(experiment.settings, last_key(axis.name)))
            throw InputError(
                fmt::format("varying {} has no effect: no formula uses it", axis.name));
    }
}

void require_no_python_rules(const Settings& settings) {
    if (settings.find(python_rules_key) == nullptr) return;
    if (const Value& species = settings.get(python_rules_key);
        species.is_list() && !species.list().empty())
        settings.refuse(python_rules_key,
                        "an experiment cannot run a Python rule; set this to [] to go without");
}

}  // namespace

SweepContext::SweepContext(Plan plan, const ExecutionOptions& execution,
                           std::vector<std::string>& notes, InputFiles files)
    : plan_(std::move(plan)),
      inputs_(std::make_unique<SharedInputs>(execution.memory_bytes, std::move(files))),
      runs_at_once_(
          static_cast<int>(std::min<std::int64_t>(resolved(execution).threads, plan_.runs()))) {
    // A model refuses to start in too little memory, which tells how many runs fit.
    const auto start_in_a_share = [&](const Settings& settings) {
        for (;; runs_at_once_ = runs_at_once_ * 3 / 4) {
            ExecutionOptions share = execution;
            share.threads = std::max(1, resolved(execution).threads / runs_at_once_);
            share.memory_bytes /= static_cast<std::uint64_t>(runs_at_once_);
            try {
                return ScenarioRun::start(settings, *inputs_, share);
            } catch (const InputError&) {
                if (runs_at_once_ == 1) throw;
            }
        }
    };
    const int wanted = runs_at_once_;
    refuse_idle_variables(plan_.experiment());
    OverruledValues overruled;
    IdleStarts idle(plan_.experiment().axes);
    for_each_trial(plan_, [&](const Value::List& values) {
        try {
            const Settings settings = plan_.settings_for(values, plan_.seed_of(0));
            const std::unique_ptr<ScenarioRun> started = start_in_a_share(settings);
            add_measures(measures_, *started);
            overruled.add(settings, *started);
            idle.add(values, *started);
            require_no_python_rules(settings);
        } catch (const InputError& error) {
            if (values.empty()) throw;
            throw InputError(fmt::format("{} (with {})", error.what(),
                                         join_words(plan_.assignments(values), "and")));
        }
    });
    for (const std::string& warning : inputs_->warnings()) notes.push_back(warning);
    overruled.refuse_any();
    idle.refuse_any();
    if (runs_at_once_ < wanted)
        notes.push_back(
            fmt::format("the memory holds only {} of these runs at once", runs_at_once_));
}

SweepContext::~SweepContext() = default;

std::unique_ptr<ScenarioRun> SweepContext::start(std::int64_t run,
                                                 const ExecutionOptions& execution) const {
    return ScenarioRun::start(plan_.settings_of(run), *inputs_, execution);
}

}  // namespace throng
