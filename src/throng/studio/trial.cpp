#include "throng/studio/trial.h"

#include "throng/core/text.h"
#include "throng/stats/sensitivity.h"
#include "throng/studio/painted_cells.h"
#include "throng/studio/protocol/failure.h"
#include "throng/studio/protocol/plain.h"
#include "throng/studio/recipe.h"

namespace throng::studio {
namespace {

Value by_name(const std::vector<Metric>& metrics) {
    Value::Table table;
    for (const Metric& metric : metrics) table.set(metric.name, or_null(metric.value));
    return table;
}

/// A comparison would find no effect of a value that the run does not use, and be believed.
void require_effect(const std::string& varied, const Settings& asked, const ScenarioRun& started) {
    const bool is_variable = parent_path(varied) == "vars";
    if (is_variable && !is_variable_used(asked, last_key(varied)))
        throw InputError("varying " + varied + " has no effect: no formula uses it");
    Settings other = asked;
    if (is_variable) other.set(varied, 2 * asked.get(varied).number() + 1, page_origin);
    const std::vector<std::string> reached =
        is_variable ? other.changes_from(asked) : std::vector{varied};
    for (const std::string& path : started.start_settings().changes_from(asked))
        if (has_word(reached, path))
            throw InputError("varying " + path + " has no effect, since an input file decides it");
}

}  // namespace

Trial::Trial(const RequestPart& request, const FileStore& files, const Host& host)
    : most_values_(host.budget.metrics / sizeof(double)) {
    std::vector<std::string> notes;
    Settings settings = read_recipe(request, files, notes).settings;
    settings.set("steps", request["steps"].whole(0, UINT32_MAX), page_origin);
    const std::int64_t replicate = request["replicate"].whole(0, UINT32_MAX);
    const std::int64_t seed = settings.get("seed").whole();
    if (seed > INT64_MAX - replicate)
        settings.refuse("seed", "no seeds follow it; take a lower one");
    settings.set("seed", seed + replicate, page_origin);
    ExecutionOptions execution = host.execution;
    execution.threads = 1;
    run_.simulation = files.start(settings, execution, notes);
    for (const Change& change : painting_of(request["painted"], *run_.simulation))
        run_.simulation->apply({0, change});
    if (!request["varied"].is_null())
        require_effect(request["varied"].text(), settings, *run_.simulation);
}

std::optional<Value> Trial::go_on() {
    if (run_.metrics.values.size() > most_values_)
        throw InputError("the run has too many rows of metrics; raise measure_every");
    const auto is_first = [first = run_.simulation->steps_taken()](std::int64_t step) {
        return step == first;
    };
    if (!advance_or_throw(run_, {.go_on = is_first, .measures_break = false})) return std::nullopt;
    Value::Table events;
    Value::Table undecided;
    for (const EventResult& event : run_.simulation->event_results()) {
        events.set(event.name, or_null(event.step));
        if (event.undecided_since) undecided.set(event.name, *event.undecided_since);
    }
    return object({{"final", by_name(run_.metrics.row(run_.metrics.steps.size() - 1))},
                   {"mean", by_name(run_.metrics.late_mean())},
                   {"events", events},
                   {"undecided", undecided},
                   {"hash", run_.simulation->hash_text()}});
}

Value judge_effect(const RequestPart& groups) {
    constexpr std::size_t most = 100'000;
    std::vector<Moments> by_value;
    for (const RequestPart& group : groups.items(most)) {
        Moments& runs = by_value.emplace_back();
        for (const RequestPart& outcome : group.items(most))
            runs.add(outcome.number(-1e300, 1e300));
    }
    const double chance = chance_of_effect(by_value);
    return object({{"isClear", std::isnan(chance) ? Value() : Value(is_clear(chance, 1))}});
}

}  // namespace throng::studio
