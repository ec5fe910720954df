#include "throng/dis/gateway/control.h"

#include <algorithm>

namespace throng::dis {

bool Control::take(const Order& order, double now) {
    state_at(now);
    if (order.when > now && orders_.size() >= max_orders) return false;
    const auto is_later = [&](const Order& other) { return other.when > order.when; };
    orders_.insert(std::find_if(orders_.begin(), orders_.end(), is_later), order);
    return true;
}

void Control::stop_waiting() {
    if (state_ == State::waiting) state_ = State::running;
}

Control::State Control::state_at(double now) {
    for (; !orders_.empty() && orders_.front().when <= now; orders_.erase(orders_.begin())) {
        const Order& order = orders_.front();
        if (state_ == State::terminated) continue;
        if (order.starts) {
            state_ = State::running;
        } else {
            state_ = order.reason == Order::termination ? State::terminated : State::frozen;
        }
    }
    return state_;
}

}  // namespace throng::dis
