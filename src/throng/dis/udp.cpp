#include "throng/dis/udp.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/multicast.hpp>
#include <boost/asio/ip/udp.hpp>
#include <charconv>
#include <chrono>

#ifdef __linux__
#include <linux/sock_diag.h>
#endif

#include "throng/core/error.h"

namespace throng::dis {
namespace {

namespace ip = boost::asio::ip;

constexpr int wanted_buffer_bytes = 16'000'000;  // Linux grants up to net.core.rmem_max

ip::udp::endpoint system_form(const Address& address) {
    return {ip::address_v4(address.host), address.port};
}

Address own_form(const ip::udp::endpoint& endpoint) {
    return {endpoint.address().to_v4().to_uint(), endpoint.port()};
}

}  // namespace

Address Address::parse(std::string_view text) {
    const std::size_t colon = text.rfind(':');
    const std::string host(colon == std::string_view::npos ? "" : text.substr(0, colon));
    const std::string port(text.substr(colon + 1));
    Address address;
    const char* end = port.data() + port.size();
    const auto read = std::from_chars(port.data(), end, address.port);
    boost::system::error_code error;
    if (!host.empty() && host != "localhost")
        address.host = ip::make_address_v4(host, error).to_uint();
    if (read.ec != std::errc() || read.ptr != end || error) {
        throw InputError(
            fmt::format("expected a port up to 65535, or an IPv4 address with one, as in 3000 or "
                        "127.0.0.1:3000, not '{}'",
                        text));
    }
    return address;
}

std::string Address::text() const {
    return fmt::format("{}.{}.{}.{}:{}", host >> 24U, host >> 16U & 255U, host >> 8U & 255U,
                       host & 255U, port);
}

SocketPlan SocketPlan::listening_at(const Address& address) {
    return {.bound = address,
            .shares_port = !address.is_loopback(),
            .joins_group = address.is_multicast()};
}

SocketPlan SocketPlan::sending_to(const std::vector<Address>& addresses) {
    if (std::all_of(addresses.begin(), addresses.end(), std::mem_fn(&Address::is_loopback)))
        return {};
    // Which addresses are for broadcast depends on the network's mask.
    return {.bound = {0}, .may_broadcast = true};
}

struct Socket::Parts {
    boost::asio::io_context context{1};
    ip::udp::socket socket{context};
    std::array<char, 65536> datagram{};
    bool is_waiting = false;
};

Socket::Socket(const SocketPlan& plan) : parts_(std::make_unique<Parts>()) {
    ip::udp::socket& socket = parts_->socket;
    try {
        socket.open(ip::udp::v4());
        socket.set_option(ip::udp::socket::receive_buffer_size(wanted_buffer_bytes));
        socket.set_option(ip::udp::socket::reuse_address(plan.shares_port));
        socket.set_option(ip::udp::socket::broadcast(plan.may_broadcast));
        socket.bind(system_form(plan.bound));
        if (plan.joins_group)
            socket.set_option(ip::multicast::join_group(ip::address_v4(plan.bound.host)));
        address_ = own_form(socket.local_endpoint());
        fcntl(socket.native_handle(), F_SETFD, FD_CLOEXEC);  // or a browser would keep the port
    } catch (const boost::system::system_error& error) {
        throw InputError(
            fmt::format("cannot use {}: {}{}", plan.bound.text(), error.code().message(),
                        plan.bound.port == 0 ? "" : "; give --listen another address or port"));
    }
}

Socket::~Socket() = default;

std::error_code Socket::send(std::string_view datagram, const Address& to) const {
    boost::system::error_code error;
    do {
        parts_->socket.send_to(boost::asio::buffer(datagram.data(), datagram.size()),
                               system_form(to), 0, error);
    } while (error == boost::asio::error::interrupted);
    return {error.value(), std::generic_category()};
}

std::size_t Socket::receive(double seconds, const Taker& take) {
    Parts& own = *parts_;
    if (!own.socket.non_blocking()) own.socket.non_blocking(true);
    const auto drain = [&] {
        std::size_t taken = 0;
        ip::udp::endpoint from;
        for (boost::system::error_code error; taken < batch_size; ++taken) {
            const std::size_t size =
                own.socket.receive_from(boost::asio::buffer(own.datagram), from, 0, error);
            if (error) break;
            take({own.datagram.data(), size}, own_form(from));
        }
        return taken;
    };
    if (const std::size_t taken = drain(); taken > 0) return taken;
    if (!std::exchange(own.is_waiting, true))
        own.socket.async_wait(ip::udp::socket::wait_read,
                              [&own](auto /*error*/) { own.is_waiting = false; });
    own.context.restart();
    own.context.run_one_for(std::chrono::milliseconds(static_cast<int>(seconds * 1000)));
    return drain();
}

std::uint64_t Socket::overflows() const {
#ifdef __linux__
    std::array<std::uint32_t, SK_MEMINFO_VARS> figures{};
    socklen_t size = sizeof figures;
    if (getsockopt(parts_->socket.native_handle(), SOL_SOCKET, SO_MEMINFO, figures.data(), &size) ==
        0)
        return figures[SK_MEMINFO_DROPS];
#endif
    return 0;
}

}  // namespace throng::dis
