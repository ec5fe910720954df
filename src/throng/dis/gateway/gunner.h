#pragma once

#include <functional>

#include "throng/dis/gateway/outbox.h"
#include "throng/dis/gateway/setup.h"

namespace throng::dis {

/// Tells the network of shots and catches, as Fire and Detonation.
class Gunner {
public:
    using EntityOf = std::function<std::optional<EntityId>(const AgentKey&)>;

    /// `setup` must outlive it.
    explicit Gunner(const Setup& setup) : setup_(&setup) {}

    /// `shots` are those of a frame.
    void report(const std::vector<Shot>& shots, const EntityOf& entity_of, Outbox& outbox);

private:
    EntityId next_event();

    const Setup* setup_;
    std::uint16_t last_event_ = 0;
};

}  // namespace throng::dis
