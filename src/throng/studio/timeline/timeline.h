#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "throng/scenario/scenario_run.h"
#include "throng/studio/session.h"
#include "throng/studio/timeline/journal.h"
#include "throng/studio/timeline/metric_history.h"
#include "throng/studio/timeline/script_sources.h"
#include "throng/studio/timeline/snapshots.h"
#include "throng/studio/timeline/time_budget.h"

namespace throng::studio {

/// A run that can go back. Its start and the journal give the state at every step up to reached().
/// Whatever throws leaves that true: a state that may be harmed is dropped, and sought anew.
class Timeline {
public:
    /// Runs of up to so many agents are measured at every step that is due, whatever it costs.
    static constexpr double small_run = 50'000;

    /// `played` is at step 0, and `host` must outlive this. Throws InputError.
    Timeline(std::unique_ptr<ScenarioRun> played, const EditLog& edits, const Host& host);

    /// Throws InputError if there was not even the memory to go back.
    const ScenarioRun& played() const;
    bool is_lost() const { return !played_; }
    std::int64_t step() const { return played().steps_taken(); }
    std::int64_t reached() const { return reached_; }
    /// The step that it stands at or heads for, even if it is lost.
    std::int64_t present() const { return is_lost() ? reached_ : target_.value_or(step()); }
    bool has_board() const { return has_board_; }
    /// Without its obstacles.
    const Scenery& world() const { return world_; }
    double seconds_stepped() const { return seconds_stepped_; }

    /// The run that this one repeats, and cannot pass or change; null if it is its own.
    const LiveSource* leader() const { return leader_; }

    void advance();

    /// Acts at once and drops the future. If it `may_repeat`, as in a drag while the run rests,
    /// only the last of a row of alike edits is logged where that gives the very same state.
    void edit(const Change& change, bool may_repeat);

    /// Counts the calls of edit() that have acted.
    std::int64_t edit_count() const { return edit_count_; }

    /// Takes another course from the same start, and heads for `step`. The snapshots and metrics of
    /// the steps before the two part are kept.
    void rewrite(Journal journal, std::int64_t step, std::int64_t reached);

    /// Throws what edit() would, as far as that can be told without it.
    void check(const Change& change) const;
    /// Faults in the scripts of `written` are told with its lines.
    void learn_scripts(const Settings& written) { scripts_.learn(written); }
    /// From now on the scenario has the text that `written` was read from.
    void note_new_text(const Settings& written);

    void seek(std::int64_t step);
    const std::optional<std::int64_t>& seeking() const { return target_; }
    /// Restores a snapshot or takes a step.
    void seek_on();

    /// Adds the present step's row of metrics, if it is due and time allows.
    void measure();
    MetricHistory& metrics() { return metrics_; }
    /// The rows up to the present step, ending with that one.
    MetricTable metrics_so_far() const;

    const Journal& journal() const { return journal_; }
    EditLog edits_made();
    /// The values of `steps`, `title` and `about` that were set. They hold at every step.
    const std::map<std::string, Value>& labels() const { return labels_; }
    /// As they stand at reached(), as far as that is known.
    std::vector<EventResult> events() const;

private:
    /// Alike edits in a row at one step.
    struct Burst {
        std::string subject;
        Snapshot before;
    };

    Snapshot snapshot() const;
    bool is_small() const;
    void keep_snapshot();
    void restore(std::int64_t step);
    void fall_back(std::int64_t step) noexcept;
    void lift_stops();
    void step_played();
    void require_own_run() const;
    void follow_burst(const Change& change, bool may_repeat);
    void close_burst();

    const Host* host_;
    const LiveSource* leader_ = nullptr;
    std::unique_ptr<ScenarioRun> played_;
    Scenery world_;
    bool has_board_ = false;
    std::vector<std::string> species_;
    Snapshots snapshots_;
    Journal journal_;
    MetricHistory metrics_;
    ScriptSources scripts_;
    std::map<std::string, Value> labels_;
    std::vector<EventResult> events_ahead_;
    std::optional<Burst> burst_;
    std::int64_t reached_ = 0;
    std::int64_t edit_count_ = 0;
    std::optional<std::int64_t> target_;
    double seconds_stepped_ = 0;
    double last_snapshot_seconds_ = 0;  // what it took
    TimeBudget for_snapshots_{TimeBudget::snapshots};
    TimeBudget for_metrics_{TimeBudget::metrics};
};

}  // namespace throng::studio
