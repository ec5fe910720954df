#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "throng/dis/gateway/codec.h"

namespace throng::dis {

/// Datagrams that wait to be sent.
class Outbox {
public:
    /// With its headers, a bundle of this size crosses Ethernet in one piece.
    static constexpr std::size_t max_bundle_bytes = 1400;

    Outbox(const Header& header, bool bundles) : header_(header), bundles_(bundles) {}

    /// Stamps the PDUs that follow.
    void set_time(double seconds) { header_.timestamp = timestamp_at(seconds); }

    template <class Body>
    void add(const Body& body) {
        const std::size_t start = bytes_.size();
        encode(header_, body, bytes_);
        ++pdus_;
        if (!bundles_ || starts_.empty() || bytes_.size() - starts_.back() > max_bundle_bytes)
            starts_.push_back(start);
    }

    std::size_t pdus() const { return pdus_; }
    std::size_t size() const { return starts_.size(); }
    std::string_view operator[](std::size_t index) const {
        const std::size_t end = index + 1 < size() ? starts_[index + 1] : bytes_.size();
        return std::string_view(bytes_).substr(starts_[index], end - starts_[index]);
    }

    void clear() {
        bytes_.clear();
        starts_.clear();
        pdus_ = 0;
    }

private:
    Header header_;
    bool bundles_;
    std::string bytes_;
    std::vector<std::size_t> starts_;
    std::size_t pdus_ = 0;
};

}  // namespace throng::dis
