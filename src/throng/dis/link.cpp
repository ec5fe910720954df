#include "throng/dis/link.h"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <system_error>
#include <utility>

#include "throng/core/text.h"
#include "throng/dis/inbox.h"
#include "throng/io/edits_file.h"

namespace throng::dis {
namespace {

/// Fewer than fit the receive buffer that Linux grants by default.
constexpr std::size_t datagrams_a_burst = 64;
/// Up to here they are sent singly, so that a capture on this machine shows them as they are.
constexpr std::size_t datagrams_without_trains = 1000;
constexpr double most_seconds_between_bursts = 0.002;
constexpr double seconds_between_looks = 0.02;
/// Lateness of up to a step, or this many seconds, is made up for.
constexpr double seconds_of_grace = 0.05;

}  // namespace

Link::Link(Run& run, LinkOptions options)
    : run_(&run),
      options_(std::move(options)),
      gateway_(*run.simulation, options_.steps_per_second),
      inbox_(options_.listen),
      socket_(SocketPlan::sending_to(options_.send)),
      log_bytes_(edits_file_text({}).size()) {
    if (options_.pcap) pcap_.emplace(*options_.pcap);
}

void Link::warn_once(const char* topic, const std::string& message) {
    if (warned_.insert(topic).second) options_.warn(message);
}

void Link::warn_of_trouble() {
    Tally& tally = gateway_.tally();
    const Setup& setup = gateway_.setup();
    tally.lost = inbox_.lost();
    if (tally.lost > 0) {
        warn_once("lost",
                  "datagrams arrive faster than they are read, and some are lost; raise "
                  "net.core.rmem_max, or have the sender set dis.bundle");
    }
    if (tally.same_ids > 0) {
        warn_once("ids", fmt::format("another program sends as site {} with our application "
                                     "number, and is ignored; set dis.site or dis.application",
                                     setup.site));
    }
    if (tally.over_limit > 0) {
        warn_once("limit", fmt::format("PDUs are dropped: the limits are {} remote entities "
                                       "(dis.max_entities) and {} blasts a step",
                                       setup.max_entities, Damage::max_blasts));
    }
    if (tally.outside > 0 && tally.outside == tally.entities)
        warn_once("outside", "every remote entity is outside the world; is dis.origin right?");
}

void Link::take_arrivals() {
    inbox_.empty_into([&](std::string_view datagram, const Address& from, double when) {
        const bool is_echo = from.port == socket_.address().port;
        if (pcap_) pcap_->add(datagram, from, inbox_.address(), when);
        gateway_.receive(datagram, when, is_echo);
    });
}

/// In bursts that are spread until `deadline`, so that a receiver's buffer lasts.
void Link::send_outbox(double deadline) {
    Outbox& outbox = gateway_.outbox();
    std::vector<std::string_view> burst;
    for (std::size_t next = 0; next < outbox.size();) {
        burst.clear();
        while (next < outbox.size() && burst.size() < datagrams_a_burst)
            burst.push_back(outbox[next++]);
        const double now = clock_now();
        for (const Address& to : options_.send) {
            const std::size_t sent = outbox.size() > datagrams_without_trains
                                         ? socket_.send_in_trains(burst, to)
                                         : socket_.send(burst, to);
            if (const int error = errno; sent < burst.size()) {
                gateway_.tally().unsent += burst.size() - sent;
                warn_once("send", fmt::format("cannot send to {}: {}", to.text(),
                                              std::generic_category().message(error)));
            }
            for (std::size_t i = 0; pcap_ && i < sent; ++i)
                pcap_->add(burst[i], socket_.address(), to, now);
        }
        if (next == outbox.size()) break;
        const double share = double{datagrams_a_burst} /
                             static_cast<double>(outbox.size() - next + datagrams_a_burst);
        sleep_until(now + std::min((deadline - now) * share, most_seconds_between_bursts));
    }
    gateway_.tally().sent += outbox.pdus();
    outbox.clear();
}

bool Link::has_room_for(const EditLog& edits) {
    if (!options_.keeps_log && !options_.shared_log) return true;
    for (const LoggedEdit& logged : edits) log_bytes_ += 1 + write_edit(logged.edit).size();
    if (log_bytes_ > options_.max_log_bytes / 2) {
        warn_once("log", fmt::format("at step {} the log of edits has passed half of its limit of "
                                     "{}, at which the run will end",
                                     run_->simulation->steps_taken(),
                                     format_bytes(static_cast<double>(options_.max_log_bytes))));
    }
    return log_bytes_ <= options_.max_log_bytes;
}

/// False, with none made, if the log has no room for them.
bool Link::make_edits() {
    ScenarioRun& played = *run_->simulation;
    const std::int64_t step = played.steps_taken();
    take_arrivals();
    EditLog edits;
    for (Change& change : gateway_.changes(step_time_))
        edits.push_back({{step, std::move(change)}});
    const bool has_room = has_room_for(edits);
    if (!has_room) edits.clear();
    for (const LoggedEdit& logged : edits) played.apply(logged.edit);
    if (!options_.keeps_log) played.take_log();
    if (options_.shared_log) options_.shared_log->add(step, std::move(edits));
    return has_room;
}

/// A run that has fallen behind goes on from now, and does not race to catch up.
void Link::keep_pace() {
    const double interval = gateway_.setup().step_seconds;
    step_time_ += interval;
    const double late = clock_now() - step_time_;
    if (late <= std::max(interval, seconds_of_grace)) return;
    step_time_ += late;
    ++gateway_.tally().late_steps;
    warn_once("late", fmt::format("the run falls behind the clock, by {:.2g} s at step {}; lower "
                                  "--rate or the counts",
                                  late, run_->simulation->steps_taken()));
}

/// False if there is to be none.
bool Link::await_next_step() {
    using enum RunControl::State;
    const Setup& setup = gateway_.setup();
    const std::int64_t step = run_->simulation->steps_taken();
    double beaten_at = step_time_;
    for (bool is_held = false;;) {
        take_arrivals();
        const double now = clock_now();
        const RunControl::State state = gateway_.state_at(now);
        if (state == terminated || options_.is_interrupted()) {
            end_ = state == terminated ? End::terminated : End::interrupted;
            return false;
        }
        if (is_held && state == running) {
            options_.tell(fmt::format("Running from step {}.", step));
            gateway_.publish(now, true);
            step_time_ = now - setup.step_seconds;
            return true;
        }
        if (!is_held && state != running) {
            const char* awaited = state == waiting && setup.wait_for == Setup::WaitFor::entity
                                      ? "a remote entity"
                                      : "Start/Resume";
            options_.tell(fmt::format("Waiting at step {} for {}.", step, awaited));
            gateway_.publish(now, true);
            is_held = true;
        }
        const double next = is_held ? INFINITY : step_time_ + setup.step_seconds;
        if (now >= next) return true;
        if (now - beaten_at > setup.heartbeat / 10) gateway_.beat(beaten_at = now);
        send_outbox(std::min(next, now + setup.heartbeat / 10));
        warn_of_trouble();
        sleep_until(std::min(next, now + seconds_between_looks));
    }
}

bool Link::between_steps() {
    // Step 0 stays as the scenario gives it.
    if (run_->simulation->steps_taken() > 0 && !make_edits()) {
        end_ = End::log_full;
        return false;
    }
    // Also while it is held, since what lets it run may arrive before the wait has begun.
    gateway_.publish(step_time_, gateway_.state_at(clock_now()) != RunControl::State::running);
    send_outbox(step_time_ + gateway_.setup().step_seconds * 0.8);
    warn_of_trouble();
    if (!await_next_step()) return false;
    keep_pace();
    return true;
}

void Link::leave() {
    const double interval = gateway_.setup().step_seconds;
    if (end_ == End::finished) {
        if (options_.shared_log) options_.shared_log->add(run_->simulation->steps_taken(), {});
        gateway_.publish(step_time_);
        send_outbox(clock_now() + interval);
        // A program that began a moment later is to take its last steps with our agents there.
        sleep_until(step_time_ + std::min(5 * interval, 1.0));
    }
    take_arrivals();
    gateway_.leave(clock_now());
    send_outbox(clock_now() + 1);
    warn_of_trouble();
    if (pcap_) pcap_->finish();
}

Link::End Link::advance(const RunWatcher& watcher) {
    RunWatcher paced = watcher;
    paced.go_on = [&](std::int64_t step) {
        if (watcher.go_on) watcher.go_on(step);
        return between_steps();
    };
    step_time_ = clock_now();
    try {
        throng::advance(*run_, paced);
    } catch (...) {
        // The others are told, and the capture, which may show the cause, is kept.
        end_ = End::interrupted;
        leave();
        throw;
    }
    if (run_->failure) end_ = End::interrupted;
    leave();
    return end_;
}

}  // namespace throng::dis
