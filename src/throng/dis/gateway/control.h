#pragma once

#include <vector>

#include "throng/dis/gateway/pdu.h"

namespace throng::dis {

/// Whether the run may go on, as the exercise's manager has ordered. Times are seconds since 1970.
class RunControl {
public:
    enum class State { waiting, running, frozen, terminated };

    /// The most orders that wait for their time.
    static constexpr std::size_t max_orders = 64;

    explicit RunControl(bool waits) : state_(waits ? State::waiting : State::running) {}

    /// False if there is no room for it.
    bool take(const Request& order, double now);

    void stop_waiting();

    /// Carries out the orders that are due.
    State state_at(double now);

private:
    State state_;
    std::vector<Request> orders_;  // by time, then by arrival
};

}  // namespace throng::dis
