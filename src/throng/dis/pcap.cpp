#include "throng/dis/pcap.h"

#include "throng/dis/gateway/big_endian.h"

namespace throng::dis {
namespace {

using Half = std::uint16_t;
using Full = std::uint32_t;

constexpr Full magic = 0xa1b2c3d4;  // also tells the byte order, and that times are microseconds
constexpr Full longest_packet = 65535;
constexpr Full raw_ip = 101;
constexpr std::size_t ip_header_bytes = 20;
constexpr std::size_t udp_header_bytes = 8;

void put_ip_header(std::string& bytes, std::size_t length, Full from, Full to) {
    constexpr Full version_and_size = 0x4500;
    constexpr Full lifetime_and_protocol = 64U << 8U | 17U;
    const Full first = version_and_size << 16U | static_cast<Full>(length);
    Full sum = lifetime_and_protocol;
    for (const Full word : {first, from, to}) sum += (word >> 16U) + (word & 0xffffU);
    while (sum > 0xffffU) sum = (sum >> 16U) + (sum & 0xffffU);
    for (const Full word :
         {first, Full{0}, lifetime_and_protocol << 16U | (~sum & 0xffffU), from, to})
        put(bytes, word);
}

}  // namespace

PcapWriter::PcapWriter(const std::filesystem::path& path) : file_(path) {
    constexpr Full version = 2U << 16U | 4U;
    for (const Full word : {magic, version, Full{0}, Full{0}, longest_packet, raw_ip})
        put(record_, word);
    file_.write(record_);
}

void PcapWriter::add(std::string_view datagram, const Address& from, const Address& to,
                     double when) {
    const auto microseconds = static_cast<std::uint64_t>(when * 1e6);
    const std::size_t udp_length = udp_header_bytes + datagram.size();
    const std::size_t length = ip_header_bytes + udp_length;
    record_.clear();
    for (const std::uint64_t word :
         {microseconds / 1'000'000, microseconds % 1'000'000, length, length})
        put(record_, static_cast<Full>(word));
    put_ip_header(record_, length, from.host, to.host);
    // A checksum of 0 stands for none.
    for (const Half half : {from.port, to.port, static_cast<Half>(udp_length), Half{0}})
        put(record_, half);
    file_.write(record_ += datagram);
}

}  // namespace throng::dis
