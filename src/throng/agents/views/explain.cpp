#include "throng/agents/views/views.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "throng/agents/rules/curve.h"
#include "throng/agents/scripts/running.h"
#include "throng/agents/step/step.h"
#include "throng/agents/views/script_trace.h"
#include "throng/agents/views/sense_preview.h"
#include "throng/agents/views/surroundings.h"
#include "throng/core/error.h"
#include "throng/script/formula.h"

namespace throng {
namespace {

constexpr const char* speed_unit = "world units a step";

/// The vector of the first agent, in the columns from `first` on.
Point vector_in(const std::vector<Column>& columns, std::size_t first, int dimensions) {
    Point vector{};
    for (int axis = 0; axis < dimensions; ++axis) vector[axis] = float_of(columns[first + axis][0]);
    return vector;
}

double degrees_between(const Point& a, const Point& b) {
    return std::atan2(length(minus(a, b)), length(plus(a, b))) * 360 / std::numbers::pi;
}

/// One agent's next step, in a state that holds a copy of it alone. It senses the real state.
class DryRun {
public:
    DryRun(Engine& engine, std::size_t species, Word slot)
        : engine_(engine),
          model_(engine.model),
          index_(species),
          species_(model_.species[species]),
          preview_(model_, engine.state),
          alone_(*engine.host, model_),
          slot_(*engine.host, std::vector{slot}) {
        alone_.step = engine.state.step;
        alone_.real_slots = slot_.data();
        for (std::size_t index = 0; index < model_.species.size(); ++index) {
            const SortedPoints& all = engine.state.populations[index].agents;
            SortedPoints copy(*engine.host, all.dimensions, all.columns.size());
            if (index == species) {
                copy.resize(1);
                for (std::size_t i = 0; i < all.columns.size(); ++i)
                    copy.columns[i][0] = all.columns[i][slot];
            }
            alone_.replace_agents(model_, index, std::move(copy));
        }
        // What the agent adds to those of the real state is cleared before the next step reads any.
        alone_.reset_accumulators(model_);
        prepare_sensing(model_, engine.state);
        for (State* state : {&alone_, &engine.state}) begin_scripts(model_, *state);
    }

    Explanation run() && {
        told_.position = model_.world.point(population().agents.place(0));
        told_.heading = heading();
        told_.facts.push_back({"speed", number_in(model_.columns.last_speed), speed_unit});
        for (const StateVariable& variable : species_.state.variables) {
            if (variable.shown == StateVariable::Shown::nowhere) continue;
            const Word bits =
                population()
                    .agents.columns[model_.column_of(species_.state.find(variable.name))][0];
            const bool is_index = variable.type == StateVariable::Type::index;
            told_.facts.push_back(
                {variable.name, is_index ? bits + 1.0 : float_of(bits), variable.unit});
        }
        if (species_.is_driven) return std::move(told_);
        if (species_.morale) feel(*species_.morale);
        const std::vector<double> before_scripts = own_values();
        run_scripts();
        steer();
        if (species_.morale)
            told_.pulls.push_back({"morale", {}, {{"width", species_.morale->width}}});
        if (dies()) {
            told_.facts.push_back({"dies in the next step", 1, "flag"});
        } else {
            move();
        }
        for (std::size_t i = 0; i < species_.variations.size(); ++i) {
            const Variation& variation = species_.variations[i];
            told_.facts.push_back({"own " + variation.key(), before_scripts[i], variation.unit()});
        }
        return std::move(told_);
    }

private:
    Population& population() { return alone_.populations[index_]; }
    double number_in(std::size_t column) {
        return float_of(population().agents.columns[column][0]);
    }
    Point heading() {
        return vector_in(population().agents.columns, model_.columns.heading,
                         model_.world.dimensions);
    }
    std::vector<double> own_values() {
        std::vector<double> values(species_.variations.size());
        for (std::size_t i = 0; i < values.size(); ++i)
            values[i] = number_in(model_.variation_column(index_, i));
        return values;
    }

    /// Runs a rule's kernel, and returns what that was given; nothing if it had nobody to sense.
    std::optional<Steering> apply(const Rule& rule) {
        Steering steering = steering_of(model_, engine_.environment, alone_, index_);
        if (!aim(model_, engine_.state, alone_, index_, rule, steering)) return std::nullopt;
        if (rule.senses && !rule.snapshot && rule.whom.front() == index_)
            steering.neighbor_view.own_slot = slot_.data();
        steering.catches = nullptr;
        rule.steer(*engine_.host, engine_.environment, steering);
        return steering;
    }

    void feel(const Morale& morale) {
        for (const Rule& rule : species_.rules)
            if (rule.feeds_morale) apply(rule);
        const StateColumns state = alone_.columns(model_, index_);
        const auto [losses, suppression] = morale.stress(state, 0);
        const float enemies = float_of(*state[morale.enemy_sum]);
        const Point felt{float_of(*state[morale.friend_sum]) + 1, enemies + losses + suppression,
                         0};
        Explanation::Place place{"morale"};
        for (const Species& other : model_.species)
            if (other.morale)
                place.points.push_back(&other == &species_ ? std::optional(felt) : std::nullopt);
        told_.morale = std::move(place);

        told_.facts.push_back({"friends sensed", felt[0]});
        told_.facts.push_back({"enemies sensed", enemies});
        if (morale.is_stressed()) {
            told_.facts.push_back({"added by losses", losses});
            told_.facts.push_back({"added by suppression", suppression});
            told_.facts.push_back({"enemies felt", felt[1]});
        }
        if (const float wait = morale.steps_to_rally(state, 0); wait > 0)
            told_.facts.push_back({"must stay timid for", wait, "steps"});
        told_.facts.push_back({"boldness", number_in(model_.column_of(morale.boldness))});
        throng::feel(model_, alone_);
    }

    /// By its own morale or script. What others do to it in the step is not known.
    bool dies() const {
        if (!model_.die.exists()) return false;
        const State& real = engine_.state;  // where scripts mark the dying
        return alone_.accumulators[model_.die.index][0] != 0 ||
               real.accumulators[model_.die.index][real.first_global_index(index_) + slot_[0]] != 0;
    }

    void run_scripts() {
        fill_script_columns(model_, engine_.environment, alone_, index_);
        const int dimensions = model_.world.dimensions;
        for (std::size_t which = 0; which < species_.scripts.size(); ++which) {
            const Script& script = species_.scripts[which];
            ScriptTrace trace(model_, script);
            ScriptJob& job = job_for(model_, engine_.environment, engine_.state, alone_, index_,
                                     which, trace.program());
            job.first_global_index += slot_[0];
            job.trace = std::bind_front(&ScriptTrace::note, &trace);
            for (SearchView& view : job.searches)
                if (NeighborView& others = view.steering.neighbor_view;
                    !others.global_index &&
                    others.id ==
                        engine_.state.populations[index_].agents.columns[model_.columns.id].data())
                    others.own_slot = slot_.data();
            const Point before = vector_in(population().wish, 0, dimensions);
            run_script(*engine_.host, job);
            const Point vector = minus(vector_in(population().wish, 0, dimensions), before);
            if (script.is_built_in) {
                scripted_vectors_[script.path] = vector;
                continue;
            }
            told_.pulls.push_back({script.name, vector, trace.zones()});
            told_.scripts.push_back(std::move(trace).lines());
        }
    }

    Explanation::Pull pull_of(const Rule& rule) {
        Explanation::Pull pull{.rule = rule.table.substr(species_.path("").size()),
                               .zones = zones_of(engine_.settings, species_, rule, own_values())};
        // The kernel adds to zero, so that its vector is not rounded into the sum so far.
        std::vector<Column>& sum = rule.carries ? population().drift : population().wish;
        const int dimensions = model_.world.dimensions;
        const Point before = vector_in(sum, 0, dimensions);
        for (Column& column : sum) column[0] = 0;
        const std::optional<Steering> steering = apply(rule);
        pull.vector = vector_in(sum, 0, dimensions);
        for (int axis = 0; axis < dimensions; ++axis)
            sum[axis][0] = bits_of(static_cast<float>(before[axis]) + float_of(sum[axis][0]));
        if (!rule.script.empty()) pull.vector = scripted_vectors_.at(rule.table);
        if (steering && rule.senses) list_neighbors(engine_, rule, *rule.senses, *steering, pull);
        if (rule.shoots && !pull.neighbors.empty()) tell_aim(rule, pull.neighbors.front().offset);
        return pull;
    }

    /// Of a shot at the target that stands at `offset`.
    void tell_aim(const Rule& rule, const Point& offset) {
        const Settings& settings = engine_.settings;
        const double stretch = settings.get(rule.table + ".range").number() / stretches;
        const double r =
            (std::min(std::floor(length(offset) / stretch), stretches - 1.0) + 0.5) * stretch;
        double chance =
            Formula(settings.get(rule.table + ".hit").text()).evaluate([r](const std::string&) {
                return r;
            });
        told_.facts.push_back({"nearest target", length(offset), "world units"});
        if (rule.patch) {
            const double cover = share_at(*rule.patch, plus(told_.position, offset));
            told_.facts.push_back({"its cover", cover});
            chance *= 1 - cover;
        }
        told_.facts.push_back({"chance to hit it", chance});
    }

    /// A patch's value, cut to 0 to 1. `point` may lie beyond a wrapped edge.
    double share_at(std::size_t patch, const Point& point) const {
        const std::array<Word, 2>& cells = model_.patches[patch].cells;
        const auto cell_along = [&](int axis) {
            double share = point[axis] / model_.world.size[axis];
            if (engine_.environment.obstacles().scenery().wraps) share -= std::floor(share);
            return static_cast<std::size_t>(
                std::clamp(share * cells[axis], 0.0, cells[axis] - 1.0));
        };
        const Column& values = engine_.state.patches[patch].values;
        return std::clamp(float_of(values[cell_along(1) * cells[0] + cell_along(0)]), 0.0F, 1.0F);
    }

    void steer() {
        for (const Rule& rule : species_.rules)
            if (!rule.feeds_morale) told_.pulls.push_back(pull_of(rule));
        told_.wish = vector_in(population().wish, 0, model_.world.dimensions);
        if (species_.is_carried) {
            const Point drift = vector_in(population().drift, 0, model_.world.dimensions);
            told_.facts.push_back({"carried by the flow", length(drift), speed_unit});
        }
    }

    void move() {
        if (const std::optional<Morale>& morale = species_.morale)
            told_.facts.push_back({"next boldness", number_in(model_.column_of(morale->boldness))});
        throng::move(model_, engine_.environment, engine_.state, alone_);
        // The others' strides would take a whole step to learn.
        told_.facts.push_back(
            {species_.other_bodies ? "next speed, if all others stood" : "next speed",
             number_in(model_.columns.last_speed), speed_unit});
        told_.facts.push_back({"next turn", degrees_between(told_.heading, heading()), "degrees"});
    }

    Engine& engine_;
    const Model& model_;
    std::size_t index_;
    const Species& species_;
    SensePreview preview_;
    State alone_;
    Column slot_;  ///< the agent's in the real state, so that it does not sense itself
    std::map<std::string, Point> scripted_vectors_;  ///< of the rules that a script stands for
    Explanation told_;
};

}  // namespace

std::optional<Explanation> explain_agent(Engine& engine, const std::string& species, Word id) {
    if (engine.gpu) throw InputError("an agent can be explained only on the device 'cpu'");
    for (std::size_t index = 0; index < engine.model.species.size(); ++index) {
        if (engine.model.species[index].name != species) continue;
        const Column& ids = engine.state.populations[index].agents.columns[engine.model.columns.id];
        const auto slot =
            static_cast<Word>(std::find(ids.data(), ids.data() + ids.size(), id) - ids.data());
        if (slot < ids.size()) return DryRun(engine, index, slot).run();
    }
    return std::nullopt;
}

}  // namespace throng
