#pragma once

#include <atomic>
#include <chrono>
#include <mutex>
#include <thread>

#include "throng/dis/udp.h"

namespace throng::dis {

/// Seconds since 1970. It is set once, and then never jumps.
inline double clock_now() {
    const auto seconds = [](const auto& time) {
        return std::chrono::duration<double>(time.time_since_epoch()).count();
    };
    static const double offset =
        seconds(std::chrono::system_clock::now()) - seconds(std::chrono::steady_clock::now());
    return offset + seconds(std::chrono::steady_clock::now());
}

inline void sleep_until(double time) {
    std::this_thread::sleep_for(std::chrono::duration<double>(time - clock_now()));
}

/// Listens on a thread of its own, since the system's buffer may not last through one step.
class Inbox {
public:
    /// Datagrams beyond this many waiting bytes are lost.
    static constexpr std::size_t max_bytes = 64'000'000;

    using Taker = std::function<void(std::string_view datagram, const Address& from, double when)>;

    /// Throws InputError if the address cannot be had.
    explicit Inbox(const Address& address);
    Inbox(const Inbox&) = delete;
    Inbox& operator=(const Inbox&) = delete;
    ~Inbox();

    const Address& address() const { return socket_.address(); }

    /// Hands over what has arrived, in its order, with the times of clock_now().
    void empty_into(const Taker& take);

    std::uint64_t lost() const { return dropped_ + socket_.overflows(); }

private:
    struct Arrival {
        std::size_t size;
        Address from;
        double when;
    };
    struct Pile {
        std::string bytes;
        std::vector<Arrival> arrivals;
    };

    void listen();
    void keep(std::string_view datagram, const Address& from);

    Socket socket_;
    std::mutex mutex_;
    Pile filling_;  // under mutex_
    Pile emptying_;
    std::atomic<std::uint64_t> dropped_ = 0;
    std::atomic<bool> is_closing_ = false;
    std::thread thread_;
};

}  // namespace throng::dis
