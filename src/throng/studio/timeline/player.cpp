#include "throng/studio/timeline/player.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "throng/studio/changes.h"
#include "throng/studio/protocol/failure.h"
#include "throng/studio/protocol/plain.h"
#include "throng/studio/timeline/live_source.h"

namespace throng::studio {
namespace {

/// Play makes up for timers that are this late, and forgets longer stalls.
constexpr double most_seconds_owed = 0.02;
/// Below this pace, a drag makes many edits between two steps.
constexpr double resting_steps_per_second = 20;
constexpr double seconds_between_rate_marks = 0.05;
constexpr std::int64_t most_edit_marks = 500;
constexpr double seconds_between_looks_at_leader = 0.01;

bool is_level_with_leader(const Timeline& timeline) {
    return timeline.leader() != nullptr && timeline.step() >= timeline.leader()->reached();
}

}  // namespace

Pace pace_in(const RequestPart& request) {
    Pace pace{std::nullopt, request["drawEvery"].whole(1, 1'000'000)};
    if (const RequestPart rate = request["stepsPerSecond"]; !rate.is_null())
        pace.steps_per_second = rate.number(0.001, 1e9);
    return pace;
}

Player::Player(Timeline timeline, const Pace& pace, const Host& host)
    : host_(&host), timeline_(std::move(timeline)), pace_(pace) {}

void Player::play(bool playing) {
    if (playing && !playing_) {
        timeline_.played();
        next_step_at_ = host_->now();
        passed_.clear();
        notice_.reset();
    }
    playing_ = playing;
}

void Player::set_pace(const Pace& pace) {
    pace_ = pace;
    const double interval = pace.steps_per_second ? 1 / *pace.steps_per_second : 0;
    next_step_at_ = std::min(next_step_at_, host_->now() + interval);
}

void Player::pause_with(std::string notice, bool is_failure) {
    playing_ = false;
    notice_ = std::move(notice);
    is_failure_ = is_failure;
}

void Player::forget_failure() {
    if (is_failure_) notice_.reset();
}

void Player::step() {
    timeline_.played();
    playing_ = false;
    notice_.reset();
    advance();
}

void Player::seek(std::int64_t step) {
    timeline_.seek(step);
    let_go();
}

void Player::rewrite(Journal journal, std::int64_t step, std::int64_t reached) {
    timeline_.rewrite(std::move(journal), step, reached);
    let_go();
}

void Player::let_go() {
    playing_ = false;
    notice_.reset();
    held_.reset();
}

bool Player::is_at_rest() const {
    return !playing_ ||
           (pace_.steps_per_second && *pace_.steps_per_second < resting_steps_per_second);
}

void Player::edit(const RequestPart& change) {
    make_change(timeline_, change, is_at_rest());
}

void Player::hold(const RequestPart& held) {
    if (held.is_null()) {
        if (held_ && held_->wanted) place_held();
        held_.reset();
        return;
    }
    const AgentName agent = held["agent"].agent();
    const Point position = held["position"].point();
    timeline_.played().check(RemoveAgents{agent.species});
    const bool is_new = !held_ || held_->agent != agent;
    if (is_new) held_ = Held{agent};
    held_->wanted = position;
    if (held_->place == position) {
        held_->wanted.reset();
    } else if (is_new || is_at_rest()) {
        place_held();
    }
}

void Player::place_held() {
    if (!held_) return;
    Held held = std::move(*held_);
    held_.reset();  // a failure lets go
    const auto try_place = [&](const std::optional<Point>& place) {
        return place && try_move(timeline_, held.agent, *place, std::nullopt, is_at_rest());
    };
    if (try_place(held.wanted)) {
        held.place = held.wanted;
    } else if (!try_place(held.place)) {
        held.place.reset();
    }
    held.wanted.reset();
    held_ = std::move(held);
}

std::optional<double> Player::wait() const {
    if (timeline_.seeking()) return 0;
    if (!playing_ || timeline_.is_lost()) return std::nullopt;
    // What was seen before is played at the page's pace, and what is new as it happens.
    if (const LiveSource* leader = timeline_.leader();
        leader && timeline_.step() == timeline_.reached()) {
        const bool must_wait = is_level_with_leader(timeline_) && !leader->ending();
        return must_wait ? seconds_between_looks_at_leader : 0;
    }
    return pace_.steps_per_second ? std::max(0.0, next_step_at_ - host_->now()) : 0;
}

void Player::advance() {
    try {
        const auto ending = timeline_.leader() ? timeline_.leader()->ending() : std::nullopt;
        if (is_level_with_leader(timeline_)) {
            if (ending) pause_with(*ending);
            return;
        }
        timeline_.advance();
        if (timeline_.leader()) return;
        place_held();
        const ScenarioRun& played = timeline_.played();
        if (const auto event = played.stopped_by()) {
            pause_with(fmt::format("The event '{}' ended the run. Play to go on.", *event));
        } else if (playing_ && played.steps_taken() == played.last_step()) {
            pause_with("This is the scenario's last step. Play to go on.");
        }
    } catch (...) {
        pause_with(failure_text(), true);
    }
}

void Player::move_on() {
    if (timeline_.seeking()) {
        try {
            timeline_.seek_on();
        } catch (...) {
            pause_with(failure_text(), true);
        }
        passed_.clear();
        return;
    }
    const double now = host_->now();
    const double interval = pace_.steps_per_second ? 1 / *pace_.steps_per_second : 0;
    next_step_at_ = (next_step_at_ < now - most_seconds_owed ? now : next_step_at_) + interval;
    note_rate();
    advance();
}

void Player::note_rate() {
    const double now = host_->now();
    if (!passed_.empty() && now < passed_.back().first + seconds_between_rate_marks) return;
    passed_.emplace_back(now, timeline_.step());
    while (passed_.size() > 2 && passed_[1].first <= now - 1) passed_.pop_front();
    if (passed_.size() < 2) return;
    const auto& [then, step] = passed_.front();
    steps_per_second_ = static_cast<double>(timeline_.step() - step) / (now - then);
}

bool Player::is_at_drawn_step() const {
    return !playing_ || timeline_.is_lost() || timeline_.step() % pace_.draw_every == 0;
}

Value Player::describe() const {
    const auto describe_event = [](const EventResult& event) {
        return object({{"name", event.name}, {"step", or_null(event.step)}});
    };
    return object({{"step", timeline_.step()},
                   {"reached", timeline_.reached()},
                   {"lastStep", timeline_.played().last_step()},
                   {"playing", playing_},
                   {"follows", timeline_.leader() != nullptr},
                   {"seeking", or_null(timeline_.seeking())},
                   {"notice", or_null(notice_)},
                   {"failed", notice_.has_value() && is_failure_},
                   {"stepsPerSecond", steps_per_second_},
                   {"editCount", timeline_.edit_count()},
                   {"editSteps", list_of(timeline_.journal().steps(most_edit_marks))},
                   {"events", list_of(timeline_.events(), describe_event)}});
}

}  // namespace throng::studio
