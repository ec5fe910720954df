#pragma once

#include <string_view>
#include <vector>

#include "throng/dis/gateway/control.h"
#include "throng/dis/gateway/damage.h"
#include "throng/dis/gateway/gunner.h"
#include "throng/dis/gateway/receiver.h"
#include "throng/dis/gateway/sender.h"

namespace throng::dis {

/// All that stands between a run and the datagrams of an exercise. It touches no socket and no
/// clock: each `now` is seconds since 1970, on a clock that never jumps.
class Gateway {
public:
    /// `simulation` is at step 0, and must outlive it. Throws InputError.
    Gateway(const Simulation& simulation, double steps_per_second);
    Gateway(const Gateway&) = delete;
    Gateway& operator=(const Gateway&) = delete;
    ~Gateway() = default;

    /// Never throws for what the bytes hold. An *echo* has come back from our own socket.
    void receive(std::string_view datagram, double now, bool is_echo = false);

    /// The edits that the present step needs. See Receiver::changes. A step's shots go into the
    /// outbox once, here or in publish(), whichever comes first.
    std::vector<Change> changes(double now);

    RunControl::State state_at(double now) { return control_.state_at(now); }

    // These fill the outbox: see Sender.
    void publish(double now, bool is_frozen = false);
    void beat(double now);
    void leave(double now);

    /// The caller sends its datagrams, and clears it.
    Outbox& outbox() { return outbox_; }
    const Setup& setup() const { return setup_; }
    Tally& tally() { return tally_; }

private:
    bool is_ours(const EntityId& id) const;
    void count(Fault fault);
    void take(const Pdu& pdu, double now, bool is_echo);
    void take_detonation(const Detonation& detonation, const Header& header, double now);
    void report_shots(const Frame& frame, double now);
    void obey(const Request& order, double now);

    const Simulation* simulation_;
    Setup setup_;
    Tally tally_;
    Outbox outbox_;
    Sender sender_;
    Gunner gunner_;
    Receiver receiver_;
    Damage damage_;
    RunControl control_;
    std::int64_t reported_step_ = 0;
};

}  // namespace throng::dis
