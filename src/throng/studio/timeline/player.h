#pragma once

#include <deque>
#include <optional>
#include <string>

#include "throng/studio/protocol/request_part.h"
#include "throng/studio/timeline/timeline.h"

namespace throng::studio {

struct Pace {
    std::optional<double> steps_per_second = 30;  ///< nothing for flat out
    std::int64_t draw_every = 1;
};

/// Throws InputError.
Pace pace_in(const RequestPart& request);

/// Moves a timeline: play at a pace, single steps, seeks, and an agent that is held in place. What
/// goes wrong on the way pauses it with a notice.
class Player {
public:
    /// `host` must outlive it.
    Player(Timeline timeline, const Pace& pace, const Host& host);

    Timeline& timeline() { return timeline_; }
    const Timeline& timeline() const { return timeline_; }

    void play(bool playing);
    void set_pace(const Pace& pace);
    void step();
    void seek(std::int64_t step);
    void rewrite(Journal journal, std::int64_t step, std::int64_t reached);
    /// Both throw InputError.
    void edit(const RequestPart& change);
    void hold(const RequestPart& held);
    /// For when what it has failed on may have been mended.
    void forget_failure();

    /// Seconds until move_on() has something to do; nothing while it is paused.
    std::optional<double> wait() const;
    /// Takes a step, or goes on with a seek.
    void move_on();

    /// Whether the present step is one to be seen, if time allows.
    bool is_at_drawn_step() const;

    /// The protocol's Timeline.
    Value describe() const;

private:
    struct Held {
        AgentName agent;
        std::optional<Point> wanted;  ///< not tried yet
        std::optional<Point> place;   ///< the last that was free
    };

    bool is_at_rest() const;
    void let_go();
    void advance();
    void place_held();
    void pause_with(std::string notice, bool is_failure = false);
    void note_rate();

    const Host* host_;
    Timeline timeline_;
    Pace pace_;
    bool playing_ = false;
    double next_step_at_ = 0;
    std::optional<std::string> notice_;
    bool is_failure_ = false;  // the notice
    std::optional<Held> held_;
    std::deque<std::pair<double, std::int64_t>> passed_;  // times and steps of the last second
    double steps_per_second_ = 0;
};

}  // namespace throng::studio
