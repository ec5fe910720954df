// The metrics of [metrics].

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "throng/agents/step/step.h"
#include "throng/agents/views/views.h"
#include "throng/core/text.h"

namespace throng {
namespace {

/// The other metrics that one names, each with its input.
std::vector<std::pair<std::string, Word>> needs_of(const Script& metric) {
    std::vector<std::pair<std::string, Word>> needs;
    for (const std::string& name : metric.program.names) {
        const script::Declared& declared = metric.context->names.at(name);
        if (declared.kind == script::Declared::Kind::input && declared.index != step_input)
            needs.emplace_back(name, declared.index);
    }
    return needs;
}

const Script* own_metric(const Model& model, const std::string& name) {
    for (const Script& metric : model.metrics)
        if (metric.name == name) return &metric;
    return nullptr;
}

script::Location location_of(const Script& metric, const std::string& name) {
    script::Location location;
    script::for_each_node(*metric.syntax, [&](const script::Node& node) {
        if (script::dotted_name(node) == name) location = node.at;
    });
    return location;
}

void check_needs(const Model& model, const Script& metric, const std::vector<std::string>& standard,
                 std::vector<std::string>& chain, std::vector<std::string>& checked) {
    if (has_word(checked, metric.name)) return;
    chain.push_back(metric.name);
    for (const auto& [name, input] : needs_of(metric)) {
        if (has_word(chain, name))
            throw InputError(metric.remark(location_of(metric, name),
                                           fmt::format("{} depends on itself", name)));
        if (const Script* other = own_metric(model, name)) {
            check_needs(model, *other, standard, chain, checked);
        } else if (!has_word(standard, name)) {
            throw InputError(
                metric.remark(location_of(metric, name), no_such_metric(name, standard)));
        }
    }
    chain.pop_back();
    checked.push_back(metric.name);
}

double evaluate(const Engine& engine, const Script& metric, std::vector<float> inputs) {
    const script::Program& program = metric.program;
    const State& state = engine.state;
    Effects effects;
    Column result(*engine.host, 1);
    ScriptJob job{.program = &program,
                  .dimension_count = engine.model.world.dimensions,
                  .agent_count = 1,
                  .effects = &effects,
                  .obstacles = &engine.environment.obstacles(),
                  .columns = {result.data()},
                  .inputs = std::move(inputs),
                  .all_count = state.agent_count()};
    std::vector<Column> sensed;
    for (const std::string& name : program.sensed) {
        copy_sensed(engine.model, state, name, sensed.emplace_back(*engine.host));
        job.sensed.push_back(sensed.back().data());
        if (name == "id") job.all_ids = job.sensed.back();
        if (name == "species") job.all_species = job.sensed.back();
    }
    for (const PatchState& patch : state.patches) job.patches.push_back(patch.values.data());
    for (const script::Search& search : program.searches) {
        SearchView& view = job.searches.emplace_back(SearchView{.finds_any = true});
        for (std::size_t species = 0; species < state.populations.size(); ++species)
            if ((search.species >> species & 1U) != 0)
                view.everyone.push_back(
                    {state.first_global_index(species), state.first_global_index(species + 1)});
    }
    run_script(*engine.host, job);
    return effects.fault.first() ? NAN : float_of(result[0]);
}

}  // namespace

void check_own_metrics(const Model& model, const std::vector<std::string>& standard) {
    std::vector<std::string> chain;
    std::vector<std::string> checked;
    for (const Script& metric : model.metrics) check_needs(model, metric, standard, chain, checked);
}

double own_metric_of(const Engine& engine, const std::string& name,
                     std::map<std::string, double>& known) {
    if (const auto found = known.find(name); found != known.end()) return found->second;
    const Script* metric = own_metric(engine.model, name);
    if (!metric) return known[name] = metric_of(engine, name).value_or(NAN);
    std::vector<float> inputs{static_cast<float>(engine.state.step)};
    bool is_defined = true;
    for (const auto& [other, input] : needs_of(*metric)) {
        inputs.resize(std::max<std::size_t>(inputs.size(), input + 1));
        inputs[input] = static_cast<float>(own_metric_of(engine, other, known));
        is_defined = is_defined && !std::isnan(inputs[input]);
    }
    return known[name] = is_defined ? evaluate(engine, *metric, std::move(inputs)) : NAN;
}

}  // namespace throng
