#include "throng/agents/agents.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "throng/agents/edit/edits.h"
#include "throng/agents/setup/setup.h"
#include "throng/agents/step/outside.h"
#include "throng/agents/step/step.h"
#include "throng/agents/storage.h"
#include "throng/agents/views/views.h"
#include "throng/core/error.h"
#include "throng/simulation/edit.h"

namespace throng {
namespace {

class AgentSimulation final : public Simulation {
public:
    explicit AgentSimulation(Engine engine)
        : engine_(std::move(engine)), metric_infos_(metric_infos_of(engine_)) {}

    const Settings& settings() const override { return engine_.settings; }
    std::int64_t steps_taken() const override { return engine_.state.step; }
    void step() override {
        check_not_asking();
        require_rules({});
        Engine& settled = engine();
        throng::step(settled.model, settled.environment, settled.state);
        settled.device().finish();
    }
    void check_rule(const OutsideRule& rule) const override { check_outside_rule(engine(), rule); }
    void step_with(const std::vector<OutsideRule>& rules) override {
        require_rules(rules);
        const OutsideWishes wishes = ask(rules);
        form_wishes(engine_.model, engine_.environment, engine_.state);
        add_outside_wishes(engine(), wishes);
        follow_wishes(engine_.model, engine_.environment, engine_.state);
        engine_.device().finish();
    }
    bool start_again(std::int64_t seed, Inputs& inputs) override {
        restart_engine(engine(), seed, inputs);
        return true;
    }
    void apply(const Edit& edit) override {
        check_not_asking();
        apply_edit(engine_, drafts_, edit);
        if (values_in(edit.change)) metric_infos_ = metric_infos_of(engine());
    }
    void check(const Change& change) const override { check_change(engine(), change); }
    std::optional<std::uint32_t> next_id(const std::string& species) const override {
        return engine_.state.populations[engine_.model.index_of(species)].next_id;
    }
    std::vector<std::string> driven_species() const override {
        std::vector<std::string> names;
        for (const Species& species : engine_.model.species)
            if (species.is_driven) names.push_back(species.name);
        return names;
    }
    Frame frame() const override { return frame_of(engine()); }
    std::vector<std::string> layer_names() const override { return layer_names_of(engine()); }
    Layer layer(const std::string& name) const override { return layer_of(engine(), name); }
    std::vector<std::string> diagram_names() const override { return diagram_names_of(engine()); }
    std::vector<Chart> diagram(const std::string& name) const override {
        return diagram_of(engine(), name);
    }
    std::optional<Explanation> explain(const std::string& species,
                                       std::uint32_t id) const override {
        return explain_agent(engine(), species, id);
    }
    const std::vector<MetricInfo>& metric_infos() const override { return metric_infos_; }
    void measure(std::vector<double>& values) const override { measure_engine(engine(), values); }
    Sides sides() const override { return sides_of(engine_.model); }
    std::optional<double> metric(const std::string& name) const override {
        return metric_of(engine(), name);
    }
    std::string field_method() const override {
        if (engine_.model.grid || engine_.state.grid.in_use) return "grid";
        for (const Species& species : engine_.model.species)
            for (const Rule& rule : species.rules)
                if (rule.potential) return "pairs";
        return {};
    }
    std::uint64_t hash() const override { return hash_engine(engine()); }
    void save(ByteWriter& writer) const override { save_engine(engine(), writer); }

private:
    /// With every edit in its state.
    Engine& engine() const {
        drafts_.settle(engine_);
        return engine_;
    }

    void require_rules(const std::vector<OutsideRule>& rules) const {
        for (const std::string& species : engine_.model.python_rules) {
            const auto is_its = [&](const OutsideRule& rule) { return rule.species == species; };
            if (std::any_of(rules.begin(), rules.end(), is_its)) continue;
            throw InputError(fmt::format(
                "a Python rule steered '{0}', and no file holds it. In Python, give it again with "
                "set_rule(\"{0}\", ...), or drop it with set_rule(\"{0}\", None); elsewhere, "
                "--set '{1}=[]' goes on without it",
                species, python_rules_key));
        }
    }

    void check_not_asking() const {
        if (is_asking_)
            throw InputError(
                "a rule's function cannot step or change its simulation; do that between steps");
    }

    OutsideWishes ask(const std::vector<OutsideRule>& rules) {
        check_not_asking();
        is_asking_ = true;
        try {
            OutsideWishes wishes = ask_outside_rules(engine(), rules);
            is_asking_ = false;
            return wishes;
        } catch (...) {
            is_asking_ = false;
            throw;
        }
    }

    mutable Engine engine_;  // for explain(): see SensePreview
    mutable Drafts drafts_;
    std::vector<MetricInfo> metric_infos_;
    bool is_asking_ = false;
};

}  // namespace

ModelType agents_model(const RuleCatalog& rules) {
    return {
        "agents", agents_schema(rules),
        [&rules](const Settings& settings, Inputs& inputs, const ExecutionOptions& execution) {
            return std::make_unique<AgentSimulation>(
                start_engine(settings, inputs, execution, rules));
        },
        [&rules](const Settings& settings, ByteReader& reader, const ExecutionOptions& execution) {
            return std::make_unique<AgentSimulation>(
                load_engine(settings, reader, execution, rules));
        }};
}

}  // namespace throng
