#include "contest.h"

#include <fmt/core.h>

#include <ctime>

#include "../engine.h"

namespace throng::bench {

Contest::Contest(std::string work, const Settings& settings, int steps_a_turn)
    : Contest(std::move(work), settings, steps_a_turn, settings) {}

Contest::Contest(std::string work, Settings settings, int steps_a_turn, const Settings& own,
                 double agents)
    : work_(std::move(work)), settings_(std::move(settings)), steps_a_turn_(steps_a_turn) {
    fmt::print("\n{}, {} steps\n", work_, steps_of(settings_));
    Runner runner = engine("throng", own, {1});
    if (agents > 0) runner.agents = agents;
    add(runner);
}

void Contest::add(const Runner& runner) {
    const auto restart = [runner, steps = steps_a_turn_]() -> Turn {
        const std::function<void()> step = runner.prepare();
        step();
        return [step, steps] {
            const std::clock_t began = std::clock();
            for (int done = 0; done < steps; ++done) step();
            return static_cast<double>(std::clock() - began) / CLOCKS_PER_SEC;
        };
    };
    contenders_.push_back({runner.name, runner.agents, restart});
}

void Contest::add(const std::string& name, const PythonPeer::Script& script, double agents) {
    const auto peer = std::make_shared<PythonPeer>(script, settings_, steps_a_turn_);
    const auto restart = [peer]() -> Turn {
        peer->restart();
        return [peer] { return peer->take_turn(); };
    };
    contenders_.push_back({name, agents, restart});
}

Result Contest::hold(int rounds) const {
    const int turns = steps_of(settings_) / steps_a_turn_;
    std::vector<Times> times(contenders_.size(), Times(rounds));
    for (int round = 0; round < rounds; ++round) {
        std::vector<Turn> ready;
        ready.reserve(contenders_.size());
        for (const Contender& contender : contenders_) ready.push_back(contender.restart());
        for (int turn = 0; turn < turns; ++turn)
            for (std::size_t i = 0; i < ready.size(); ++i)
                times[i][round] += 1e9 * ready[i]() / contenders_[i].agents / turns / steps_a_turn_;
    }
    Result result{work_, times.front()};
    for (std::size_t i = 0; i < times.size(); ++i) {
        print_times(contenders_[i].name, times[i]);
        if (i > 0) result.peers.push_back({contenders_[i].name, times[i]});
    }
    return result;
}

void print_leads(const Result& result) {
    for (const Result::Peer& peer : result.peers) {
        print_ratio("times the speed of " + peer.name, peer.times, result.own,
                    peer.aim > 0 ? fmt::format("at least {}", peer.aim) : "");
    }
}

}  // namespace throng::bench
