#pragma once

namespace throng::studio {

/// Keeps a chore within a share of the time that goes into steps. Its clock is the seconds stepped.
class TimeBudget {
public:
    // Together they are under half of the stepping, and so under a third of the whole.
    static constexpr double frames = 0.27;
    static constexpr double metrics = 0.15;
    static constexpr double snapshots = 0.06;

    explicit TimeBudget(double share) : share_(share) {}

    bool is_ready(double clock) const { return clock >= ready_at_; }
    void spend(double clock, double seconds) { ready_at_ = clock + seconds / share_; }

private:
    double share_;
    double ready_at_ = 0;
};

}  // namespace throng::studio
