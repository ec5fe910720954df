#include "throng/dis/gateway/control.h"

#include <algorithm>

namespace throng::dis {

bool RunControl::take(const Request& order, double now) {
    state_at(now);
    if (order.when > now && orders_.size() >= max_orders) return false;
    const auto is_later = [&](const Request& other) { return other.when > order.when; };
    orders_.insert(std::find_if(orders_.begin(), orders_.end(), is_later), order);
    return true;
}

void RunControl::stop_waiting() {
    if (state_ == State::waiting) state_ = State::running;
}

RunControl::State RunControl::state_at(double now) {
    for (; !orders_.empty() && orders_.front().when <= now; orders_.erase(orders_.begin())) {
        const Request& order = orders_.front();
        if (state_ == State::terminated) continue;
        if (order.starts) {
            state_ = State::running;
        } else {
            state_ = order.reason == Request::termination ? State::terminated : State::frozen;
        }
    }
    return state_;
}

}  // namespace throng::dis
