#include "throng/dis/inbox.h"

#include <new>
#include <utility>

namespace throng::dis {
namespace {

constexpr double seconds_to_notice_closing = 0.02;
/// To be woken for each datagram would cost more than to read it.
constexpr double seconds_to_let_gather = 0.0005;

}  // namespace

Inbox::Inbox(const Address& address)
    : socket_(SocketPlan::listening_at(address)), thread_([this] { listen(); }) {}

Inbox::~Inbox() {
    is_closing_ = true;
    thread_.join();
}

void Inbox::keep(std::string_view datagram, const Address& from) {
    const std::scoped_lock lock(mutex_);
    auto& [bytes, arrivals] = filling_;
    if (bytes.size() + datagram.size() + arrivals.size() * sizeof(Arrival) > max_bytes) {
        ++dropped_;
        return;
    }
    bytes.reserve(bytes.size() + datagram.size());  // so that both grow, or neither
    arrivals.push_back({datagram.size(), from, clock_now()});
    bytes += datagram;
}

void Inbox::listen() {
    while (!is_closing_) {
        try {
            const std::size_t count = socket_.receive(
                seconds_to_notice_closing,
                [this](std::string_view bytes, const Address& from) { keep(bytes, from); });
            if (count > 0 && count < Socket::batch_size)
                sleep_until(clock_now() + seconds_to_let_gather);
        } catch (const std::bad_alloc&) {
            ++dropped_;
        }
    }
}

void Inbox::empty_into(const Taker& take) {
    emptying_.bytes.clear();
    emptying_.arrivals.clear();
    {
        const std::scoped_lock lock(mutex_);
        std::swap(filling_, emptying_);
    }
    std::string_view bytes = emptying_.bytes;
    for (const auto& [size, from, when] : emptying_.arrivals) {
        take(bytes.substr(0, size), from, when);
        bytes.remove_prefix(size);
    }
}

}  // namespace throng::dis
