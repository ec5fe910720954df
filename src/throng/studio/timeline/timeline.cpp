#include "throng/studio/timeline/timeline.h"

#include <algorithm>
#include <utility>

#include "throng/simulation/edit_checks.h"
#include "throng/studio/timeline/live_source.h"

namespace throng::studio {
namespace {

/// A snapshot counts as taking this long at least, which keeps them 30 ms of stepping apart.
constexpr double least_snapshot_seconds = 0.03 * TimeBudget::snapshots;
/// Telling whether a burst can be shortened takes three snapshots and a restore.
constexpr std::size_t most_bytes_for_bursts = 4'000'000;

/// What a change is a change of; empty if a later one cannot make it needless.
std::string subject_of(const Change& change) {
    std::string subject;
    if (const auto* edit = std::get_if<SetParameters>(&change))
        for (const SetParameter& one : edit->values) subject += one.path + "\n";
    if (const auto* edit = std::get_if<MoveAgents>(&change))
        for (const std::uint32_t id : edit->ids)
            subject += edit->species + "#" + std::to_string(id);
    return subject;
}

}  // namespace

Timeline::Timeline(std::unique_ptr<ScenarioRun> played, const EditLog& edits, const Host& host)
    : host_(&host),
      played_(std::move(played)),
      snapshots_(host.budget.snapshots),
      journal_(edits, {.is_replay = !edits.empty()}, host.budget.edits),
      metrics_(played_->metric_names(), host.budget.metrics) {
    const Frame frame = played_->frame();
    world_ = {frame.scenery.dimensions, frame.scenery.size, frame.scenery.wraps};
    has_board_ = frame.board != nullptr;
    for (const SpeciesFrame& species : frame.species) species_.push_back(species.name);
    played_->check_replay(edits);
    if (host.leader && edits.empty() && host.leader->began_as(*played_))
        leader_ = host.leader.get();
    scripts_.learn(played_->settings());
    keep_snapshot();
    journal_.catch_up(*played_, 0);
}

const ScenarioRun& Timeline::played() const {
    if (!played_) throw InputError("the run was lost for want of memory; restart it");
    return *played_;
}

Snapshot Timeline::snapshot() const {
    return {step(), journal_.made(), played_->snapshot()};
}

bool Timeline::is_small() const {
    double agents = 0;
    for (const std::string& name : species_) agents += played_->metric(name + ".alive").value_or(0);
    return agents <= small_run;
}

void Timeline::keep_snapshot() {
    const double began = host_->now();
    snapshots_.add(snapshot());
    last_snapshot_seconds_ = std::max(host_->now() - began, least_snapshot_seconds);
    for_snapshots_.spend(seconds_stepped_, last_snapshot_seconds_);
}

void Timeline::measure() {
    if (!played().is_measured_now() || !metrics_.takes(step())) return;
    if (!for_metrics_.is_ready(seconds_stepped_) && !is_small()) return;
    const double began = host_->now();
    metrics_.add(step(), played_->metrics());
    for_metrics_.spend(seconds_stepped_, host_->now() - began);
}

MetricTable Timeline::metrics_so_far() const {
    MetricTable table = metrics_.table();
    table.drop_from(step());
    table.add_row(*played_);
    return table;
}

/// To go on past an event that stops the run is an edit, or no replay would get farther.
void Timeline::lift_stops() {
    while (const auto event = played_->stopped_by()) {
        const LoggedEdit lift{{step(), SetParameters{{{"events." + *event + ".stop", false}}}}};
        replay_now(*played_, lift);
        journal_.add(lift, Journal::Author::studio);
    }
}

void Timeline::step_played() {
    try {
        played_->step();
    } catch (const InputError& error) {
        if (const auto fault = scripts_.located(error.what(), played_->settings()))
            throw InputError(*fault);
        throw;
    }
}

void Timeline::advance() {
    const std::int64_t from = step();
    try {
        close_burst();
        measure();
        if (from == reached_) lift_stops();
        const double began = host_->now();
        step_played();
        journal_.catch_up(*played_, journal_.made());
        if (leader_)
            for (const LoggedEdit& logged : leader_->edits_at(step())) replay_now(*played_, logged);
        seconds_stepped_ += host_->now() - began;
    } catch (...) {
        fall_back(from);
        throw;
    }
    reached_ = std::max(reached_, step());
    if (snapshots_.before(step()).step == step()) {
        for_snapshots_.spend(seconds_stepped_, last_snapshot_seconds_);
    } else if (for_snapshots_.is_ready(seconds_stepped_)) {
        for_snapshots_.spend(seconds_stepped_, last_snapshot_seconds_);  // even if it fails
        keep_snapshot();
    }
}

void Timeline::require_own_run() const {
    if (leader_) throw InputError("this page only watches a run that goes on outside it");
}

void Timeline::check(const Change& change) const {
    require_own_run();
    played().check(change);
}

void Timeline::note_new_text(const Settings& written) {
    journal_.note_new_text();
    scripts_.learn(written);
}

void Timeline::edit(const Change& change, bool may_repeat) {
    require_own_run();
    const Edit edit{step(), change};
    if (!journal_.has_room_for(edit)) close_burst();
    if (!journal_.has_room_for(edit)) journal_.refuse_as_full();
    follow_burst(change, may_repeat);
    try {
        played_->apply(edit);
        journal_.drop_future();
        reached_ = edit.step;
        snapshots_.drop_after(edit.step);
        metrics_.drop_from(edit.step);
        for (LoggedEdit& logged : played_->take_log())
            journal_.add(std::move(logged), Journal::Author::user);
    } catch (const InputError&) {
        // An edit that is in the log has acted, and an event that it set off was refused.
        if (!played_->log().empty()) fall_back(edit.step);
        throw;
    } catch (...) {
        fall_back(edit.step);
        throw;
    }
    ++edit_count_;
    if (const auto* set = std::get_if<SetParameters>(&change))
        for (const auto& [path, value] : set->values)
            if (is_label_path(path)) labels_[path] = value;
}

void Timeline::rewrite(Journal journal, std::int64_t step, std::int64_t reached) {
    const std::int64_t parting = std::min(journal.first_difference(journal_), reached + 1);
    // The first snapshot is from before the edits of step 0, and any other from after its step's.
    snapshots_.drop_after(std::max<std::int64_t>(parting - 1, 0));
    metrics_.drop_from(parting);
    metrics_.mark_unsent();
    journal_ = std::move(journal);
    reached_ = reached;
    events_ahead_.clear();
    fall_back(step);
}

void Timeline::follow_burst(const Change& change, bool may_repeat) {
    const std::string subject = subject_of(change);
    if (burst_ && burst_->subject != subject) close_burst();
    if (burst_ || !may_repeat || subject.empty()) return;
    if (snapshots_.before(step()).bytes.size() <= most_bytes_for_bursts && is_small())
        burst_ = Burst{subject, snapshot()};
}

void Timeline::close_burst() {
    const std::optional<Burst> burst = std::exchange(burst_, std::nullopt);
    if (!burst || journal_.made() < burst->before.edits_made + 2) return;
    // The last need not do alone: lowering a count and raising it again brings other agents.
    try {
        const auto shortcut = ScenarioRun::restore(burst->before.bytes, host_->execution);
        replay_now(*shortcut, journal_.last_made());
        if (shortcut->snapshot() != played_->snapshot()) return;
    } catch (const InputError&) {
        return;
    }
    journal_.keep_last_of(burst->before.edits_made);
}

EditLog Timeline::edits_made() {
    close_burst();
    EditLog log = journal_.edits_made();
    for (std::int64_t past = 1; leader_ && past <= step(); ++past)
        for (LoggedEdit& logged : leader_->edits_at(past)) log.push_back(std::move(logged));
    return log;
}

std::vector<EventResult> Timeline::events() const {
    std::vector<EventResult> results = played().event_results();
    if (step() == reached_) return results;
    for (EventResult& result : results)
        for (const EventResult& ahead : events_ahead_)
            if (ahead.name == result.name && !result.step) result = ahead;
    return results;
}

void Timeline::seek(std::int64_t step) {
    close_burst();
    events_ahead_ = events();
    target_ = step;
    if (step == this->step()) target_.reset();
}

void Timeline::seek_on() {
    if (!target_) return;
    const std::int64_t target = *target_;
    if (step() > target || step() < snapshots_.before(target).step) {
        target_.reset();  // if it fails
        restore(target);
        target_ = target;
    } else {
        advance();
    }
    if (step() == target) target_.reset();
}

void Timeline::restore(std::int64_t step) {
    const Snapshot& snapshot = snapshots_.before(step);
    auto restored = ScenarioRun::restore(snapshot.bytes, host_->execution);
    journal_.catch_up(*restored, snapshot.edits_made);
    played_ = std::move(restored);
    for_snapshots_.spend(seconds_stepped_, last_snapshot_seconds_);
    for (const auto& [path, value] : labels_)
        replay_now(*played_, {{snapshot.step, SetParameter{path, value}}});
}

void Timeline::fall_back(std::int64_t step) noexcept {
    played_.reset();
    burst_.reset();
    target_.reset();
    try {
        restore(step);
        if (played_->steps_taken() < step) target_ = step;
    } catch (...) {
        played_.reset();
    }
}

}  // namespace throng::studio
