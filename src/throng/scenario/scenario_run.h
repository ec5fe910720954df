#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "throng/formats/checkpoint.h"
#include "throng/scenario/events/edit_log.h"
#include "throng/scenario/events/events.h"

namespace throng {

struct EventResult {
    std::string name;
    std::optional<std::int64_t> step;  ///< at which it first fired
    /// If it has not fired and nobody can tell whether it should have: the step at which its metric
    /// became undefined.
    std::optional<std::int64_t> undecided_since;
};

/// Whether what happens at the start and `every` so many steps (0 for never again) does so now.
inline bool is_due(std::int64_t step, std::int64_t every) {
    return step == 0 || (every > 0 && step % every == 0);
}

/// A model's simulation with the scenario's events and a log of the edits from outside. Its start
/// and its log repeat it. Once a step is taken, and at step 0, the events that are due fire, and
/// then the edits of a replay act; only then is the state seen.
class ScenarioRun final : public Simulation {
public:
    using PathChange = std::function<std::string(const std::string&)>;

    /// At step 0. Throws InputError.
    static std::unique_ptr<ScenarioRun> start(const Settings& settings, Inputs& inputs,
                                              const ExecutionOptions& execution);

    /// From a checkpoint of any format. `name` opens each InputError, and the paths of input files
    /// get `folder` in front.
    static std::unique_ptr<ScenarioRun> resume(const Checkpoint& checkpoint,
                                               const std::string& name, const std::string& folder,
                                               const ExecutionOptions& execution);

    /// Streams a checkpoint into `sink`, with each input file's path as `place` gives it.
    void write_checkpoint(const ByteWriter::Sink& sink, std::int64_t record_every,
                          const MetricTable& metrics, const PathChange& place) const;

    /// The bytes of a checkpoint without metrics, and the way back from them.
    std::string snapshot() const;
    static std::unique_ptr<ScenarioRun> restore(std::string_view snapshot,
                                                const ExecutionOptions& execution);

    /// Throws InputError if an event or a replayed edit is refused. The step is taken then, and
    /// what failed is still due, so the run goes on once an edit or another replay has mended that.
    void step() override;

    /// Does what a failure has left due at this step, or throws as step() did.
    void catch_up();

    void step_with(const std::vector<OutsideRule>& rules) override;
    std::vector<std::string> driven_species() const override { return model_->driven_species(); }
    void check_rule(const OutsideRule& rule) const override { model_->check_rule(rule); }

    /// Only one without edits can, whose events have changed no parameter.
    bool start_again(std::int64_t seed, Inputs& inputs) override;

    /// Also logs the edit. One of `steps`, `title` or `about` changes the start instead.
    void apply(const Edit& edit) override;

    /// Makes each edit of `log` at its step, in place of those that were still to come. The log may
    /// open with the edits made so far. Throws InputError.
    void replay(EditLog log);

    /// Throws what replay() would before it makes any of these edits.
    void check_replay(const EditLog& to_come) const;

    /// Hands over the log and forgets it, for a caller that keeps its own.
    EditLog take_log();

    /// The edits made so far, and then those that a replay has yet to make.
    const EditLog& log() const { return log_; }
    std::size_t edits_made() const { return edits_made_; }

    /// Before any event or edit.
    const Settings& start_settings() const { return start_; }

    /// By name.
    std::vector<EventResult> event_results() const;

    /// The event that ends the run at this step, if one does.
    std::optional<std::string> stopped_by() const;
    bool may_be_stopped() const;

    /// The step at which the run is to end, as far as is known.
    std::int64_t last_step() const;
    bool is_over() const { return steps_taken() >= last_step(); }

    /// Whether this step gets a row of metrics even if the run goes on.
    bool is_measured_now() const;

    /// 16 hexadecimal digits, since JSON readers round 64-bit numbers.
    std::string hash_text() const;

    const Settings& settings() const override { return model_->settings(); }
    std::int64_t steps_taken() const override { return model_->steps_taken(); }
    void check(const Change& change) const override;
    std::optional<std::uint32_t> next_id(const std::string& species) const override {
        return model_->next_id(species);
    }
    Frame frame() const override { return model_->frame(); }
    std::vector<std::string> layer_names() const override { return model_->layer_names(); }
    Layer layer(const std::string& name) const override { return model_->layer(name); }
    std::vector<std::string> diagram_names() const override { return model_->diagram_names(); }
    std::vector<Chart> diagram(const std::string& name) const override {
        return model_->diagram(name);
    }
    std::optional<Explanation> explain(const std::string& species, std::uint32_t id) const override;
    const std::vector<MetricInfo>& metric_infos() const override { return model_->metric_infos(); }
    void measure(std::vector<double>& values) const override { model_->measure(values); }
    Sides sides() const override { return model_->sides(); }
    std::optional<double> metric(const std::string& name) const override {
        return model_->metric(name);
    }
    std::string field_method() const override { return model_->field_method(); }
    std::uint64_t hash() const override { return model_->hash(); }
    /// The model's state alone; snapshot() holds all.
    void save(ByteWriter& writer) const override { model_->save(writer); }

private:
    static constexpr std::int64_t actions_an_event = 3;  // set, remove and add

    explicit ScenarioRun(std::unique_ptr<Simulation> model);

    /// Carries out a change at this step, and follows what it does to the events.
    void act(const Change& change);
    void note_rules(const std::vector<OutsideRule>& rules);
    /// Whether it rests on a remote species of which no agent has come yet, and so is not known.
    bool awaits_network(const std::string& metric) const;
    void judge_conditions();
    void fire_due_events();
    void follow_settings();
    void fire(const Event& event);
    bool has_due_edit() const;
    void make_next_edit();
    bool fired_now(const Event& event) const;

    void load_history(const RunHistory& history, const std::string& name,
                      const std::string& folder);

    std::unique_ptr<Simulation> model_;
    Settings start_;
    std::vector<Event> events_;
    std::int64_t steps_ = 0;  // these two of the settings, which take 2% of a small step to look up
    std::int64_t measure_every_ = 0;
    std::map<std::string, EventProgress> progress_;  // of each of events_
    EditLog log_;
    std::size_t edits_made_ = 0;
};

}  // namespace throng
