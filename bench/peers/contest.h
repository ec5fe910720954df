#pragma once

#include "python_peer.h"
#include "result.h"

namespace throng::bench {

/// throng on one thread beside its peers, on one scenario. Unlike in race(), each
/// times its own turns, so that the wait for another process is not held against a peer.
class Contest {
public:
    /// A round takes the scenario's steps, after one that is not timed.
    Contest(std::string work, const Settings& settings, int steps_a_turn);
    /// throng runs a scenario of its own, and with `agents`, so many on average.
    Contest(std::string work, Settings settings, int steps_a_turn, const Settings& own,
            double agents = 0);

    const Settings& settings() const { return settings_; }

    void add(const Runner& runner);

    /// `agents` is how many it steps.
    void add(const std::string& name, const PythonPeer::Script& script, double agents);

    /// The peers are in the order in which they were added.
    Result hold(int rounds) const;

private:
    /// Takes some steps, and returns the processor's time in seconds.
    using Turn = std::function<double()>;

    struct Contender {
        std::string name;
        double agents;
        std::function<Turn()> restart;
    };

    std::string work_;
    Settings settings_;
    int steps_a_turn_;
    std::vector<Contender> contenders_;  ///< throng first
};

/// How many times faster throng is than each peer, beside the aim.
void print_leads(const Result& result);

}  // namespace throng::bench
