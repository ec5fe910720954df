#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace throng::dis {

/// Of IPv4.
struct Address {
    static constexpr std::uint32_t loopback = 0x7f000001;

    std::uint32_t host = loopback;
    std::uint16_t port = 0;

    /// From "HOST:PORT", or "PORT" for loopback. No name is looked up. Throws InputError.
    static Address parse(std::string_view text);
    std::string text() const;

    bool is_loopback() const { return host >> 24U == 127; }
    bool is_multicast() const { return host >> 28U == 14; }

    bool operator==(const Address&) const = default;
};

/// How a socket is opened.
struct SocketPlan {
    Address bound;
    bool shares_port = false;  ///< with other programs, which all get each broadcast
    bool may_broadcast = false;
    bool joins_group = false;

    static SocketPlan listening_at(const Address& address);
    /// It stays on loopback unless one of the addresses is elsewhere.
    static SocketPlan sending_to(const std::vector<Address>& addresses);

    bool operator==(const SocketPlan&) const = default;
};

class Socket {
public:
    using Taker = std::function<void(std::string_view datagram, const Address& from)>;

    /// The most datagrams for one call to the system.
    static constexpr std::size_t batch_size = 64;

    /// Throws InputError if the address cannot be had.
    explicit Socket(const SocketPlan& plan);
    Socket(const Socket&) = delete;
    Socket& operator=(const Socket&) = delete;
    ~Socket();

    /// With the port that the system chose for a 0.
    const Address& address() const { return address_; }

    /// Returns how many the system took. If not all, errno says why.
    std::size_t send(std::span<const std::string_view> datagrams, const Address& to) const;

    /// The same for a fraction of the time: datagrams of one size cross the system as one, which
    /// it cuts up at the last moment. A capture on this machine may show them uncut.
    std::size_t send_in_trains(std::span<const std::string_view> datagrams, const Address& to);

    /// Waits for up to `seconds`, and hands over some of what has arrived. Returns how many.
    std::size_t receive(double seconds, const Taker& take);

    /// The datagrams for which the system's buffer had no room.
    std::uint64_t overflows() const;

private:
    void open(const SocketPlan& plan);
    bool send_train(std::span<const std::string_view> datagrams, const Address& to) const;

    int descriptor_;
    bool takes_trains_ = false;
    Address address_;
    std::vector<char> buffer_;
};

}  // namespace throng::dis
