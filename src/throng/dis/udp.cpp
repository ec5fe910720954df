#include "throng/dis/udp.h"

#include <arpa/inet.h>
#include <fmt/core.h>
#include <linux/sock_diag.h>
#include <netinet/udp.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <system_error>

#include "throng/core/error.h"
#include "throng/formats/number_text.h"

namespace throng::dis {
namespace {

constexpr std::size_t max_datagram_bytes = 65536;
constexpr std::size_t max_train_bytes = 65507;
constexpr int wanted_buffer_bytes = 16'000'000;  // the system grants up to net.core.rmem_max

sockaddr_in system_form(const Address& address) {
    return {
        .sin_family = AF_INET, .sin_port = htons(address.port), .sin_addr = {htonl(address.host)}};
}

Address own_form(const sockaddr_in& address) {
    return {ntohl(address.sin_addr.s_addr), ntohs(address.sin_port)};
}

mmsghdr message_of(sockaddr_in& peer, iovec& bytes) {
    return {{.msg_name = &peer, .msg_namelen = sizeof peer, .msg_iov = &bytes, .msg_iovlen = 1}};
}

/// What goes with a train: the size of each of its datagrams.
template <class Size>
struct TrainLabel {
    alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(Size))> bytes{};

    void attach_to(msghdr& message) {
        message.msg_control = bytes.data();
        message.msg_controllen = bytes.size();
    }
};

std::size_t datagram_size_in(const mmsghdr& message) {
    const cmsghdr* label = CMSG_FIRSTHDR(&message.msg_hdr);
    int size = 0;
    if (label && label->cmsg_level == SOL_UDP && label->cmsg_type == UDP_GRO)
        std::memcpy(&size, CMSG_DATA(label), sizeof size);
    return size > 0 ? size : message.msg_len;
}

}  // namespace

Address Address::parse(std::string_view text) {
    const std::size_t colon = text.rfind(':');
    const std::string host(colon == std::string_view::npos ? "" : text.substr(0, colon));
    const auto port = read_whole<std::uint16_t>(text.substr(colon + 1));
    in_addr number{htonl(loopback)};
    if (!port ||
        (!host.empty() && host != "localhost" && inet_pton(AF_INET, host.c_str(), &number) != 1)) {
        throw InputError(
            fmt::format("expected a port up to 65535, or an IPv4 address with one, as in 3000 or "
                        "127.0.0.1:3000, not '{}'",
                        text));
    }
    return {ntohl(number.s_addr), *port};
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
    return {.bound = {INADDR_ANY}, .may_broadcast = true};
}

Socket::Socket(const SocketPlan& plan)
    : descriptor_(socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0)) {
    if (descriptor_ < 0) throw std::system_error(errno, std::generic_category(), "socket");
    try {
        open(plan);
    } catch (...) {
        close(descriptor_);
        throw;
    }
}

Socket::~Socket() {
    close(descriptor_);
}

void Socket::open(const SocketPlan& plan) {
    const auto require = [&](int status) {
        if (status == 0) return;
        const std::string reason = std::generic_category().message(errno);
        throw InputError(
            fmt::format("cannot use {}: {}{}", plan.bound.text(), reason,
                        plan.bound.port == 0 ? "" : "; give --listen another address or port"));
    };
    const auto set = [&](int level, int option, const auto& value) {
        require(setsockopt(descriptor_, level, option, &value, sizeof value));
    };
    sockaddr_in bound = system_form(plan.bound);
    socklen_t size = sizeof bound;
    set(SOL_SOCKET, SO_RCVBUF, wanted_buffer_bytes);
    if (plan.shares_port) set(SOL_SOCKET, SO_REUSEADDR, 1);
    if (plan.may_broadcast) set(SOL_SOCKET, SO_BROADCAST, 1);
    require(bind(descriptor_, reinterpret_cast<const sockaddr*>(&bound), size));
    if (plan.joins_group) set(IPPROTO_IP, IP_ADD_MEMBERSHIP, ip_mreq{bound.sin_addr});
    require(getsockname(descriptor_, reinterpret_cast<sockaddr*>(&bound), &size));
    address_ = own_form(bound);
    // Linux before 5.0 refuses these, and then does without trains.
    const int yes = 1;
    takes_trains_ = setsockopt(descriptor_, SOL_UDP, UDP_GRO, &yes, sizeof yes) == 0;
}

std::size_t Socket::send(std::span<const std::string_view> datagrams, const Address& to) const {
    sockaddr_in peer = system_form(to);
    std::array<iovec, batch_size> pieces{};
    std::array<mmsghdr, batch_size> messages{};
    std::size_t sent = 0;
    while (sent < datagrams.size()) {
        const std::size_t count = std::min(batch_size, datagrams.size() - sent);
        for (std::size_t i = 0; i < count; ++i) {
            const std::string_view datagram = datagrams[sent + i];
            pieces[i] = {const_cast<char*>(datagram.data()), datagram.size()};
            messages[i] = message_of(peer, pieces[i]);
        }
        const int taken = sendmmsg(descriptor_, messages.data(), count, 0);
        if (taken < 0 && errno != EINTR) break;
        sent += std::max(taken, 0);
    }
    return sent;
}

bool Socket::send_train(std::span<const std::string_view> datagrams, const Address& to) const {
    sockaddr_in peer = system_form(to);
    std::array<iovec, batch_size> pieces{};
    for (std::size_t i = 0; i < datagrams.size(); ++i)
        pieces[i] = {const_cast<char*>(datagrams[i].data()), datagrams[i].size()};
    msghdr message = message_of(peer, pieces[0]).msg_hdr;
    message.msg_iovlen = datagrams.size();

    const auto size = static_cast<std::uint16_t>(datagrams[0].size());
    TrainLabel<std::uint16_t> room;
    room.attach_to(message);
    auto* label = static_cast<cmsghdr*>(message.msg_control);
    label->cmsg_len = CMSG_LEN(sizeof size);
    label->cmsg_level = SOL_UDP;
    label->cmsg_type = UDP_SEGMENT;
    std::memcpy(CMSG_DATA(label), &size, sizeof size);
    return sendmsg(descriptor_, &message, 0) >= 0;
}

std::size_t Socket::send_in_trains(std::span<const std::string_view> datagrams, const Address& to) {
    std::size_t sent = 0;
    while (takes_trains_ && sent < datagrams.size()) {
        const auto rest = datagrams.subspan(sent);
        const std::size_t size = rest[0].size();
        std::size_t count = 1;
        while (count < std::min(batch_size, rest.size()) && size > 0 &&
               rest[count].size() == size && (count + 1) * size <= max_train_bytes)
            ++count;
        // Some network devices refuse trains.
        takes_trains_ = send_train(rest.first(count), to);
        if (takes_trains_) sent += count;
    }
    return sent + send(datagrams.subspan(sent), to);
}

std::size_t Socket::receive(double seconds, const Taker& take) {
    pollfd wanted{descriptor_, POLLIN};
    if (poll(&wanted, 1, static_cast<int>(seconds * 1000)) <= 0) return 0;
    buffer_.resize(batch_size * max_datagram_bytes);
    std::array<sockaddr_in, batch_size> peers{};
    std::array<iovec, batch_size> pieces{};
    std::array<mmsghdr, batch_size> messages{};
    std::array<TrainLabel<int>, batch_size> labels{};
    for (std::size_t i = 0; i < batch_size; ++i) {
        pieces[i] = {&buffer_[i * max_datagram_bytes], max_datagram_bytes};
        messages[i] = message_of(peers[i], pieces[i]);
        labels[i].attach_to(messages[i].msg_hdr);
    }
    const std::size_t count =
        std::max(0, recvmmsg(descriptor_, messages.data(), batch_size, MSG_DONTWAIT, nullptr));
    std::size_t taken = 0;
    for (std::size_t i = 0; i < count; ++i) {
        std::string_view train(&buffer_[i * max_datagram_bytes], messages[i].msg_len);
        do {
            const std::string_view datagram = train.substr(0, datagram_size_in(messages[i]));
            train.remove_prefix(datagram.size());
            take(datagram, own_form(peers[i]));
            ++taken;
        } while (!train.empty());
    }
    return taken;
}

std::uint64_t Socket::overflows() const {
    std::array<std::uint32_t, SK_MEMINFO_VARS> figures{};
    socklen_t size = sizeof figures;
    if (getsockopt(descriptor_, SOL_SOCKET, SO_MEMINFO, figures.data(), &size) != 0) return 0;
    return figures[SK_MEMINFO_DROPS];
}

}  // namespace throng::dis
