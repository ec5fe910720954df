#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <set>

#include "throng/dis/gateway/gateway.h"
#include "throng/dis/inbox.h"
#include "throng/dis/pcap.h"
#include "throng/dis/shared_log.h"
#include "throng/io/scenario_file.h"

namespace throng::dis {

struct LinkOptions {
    std::vector<Address> send;
    Address listen;
    double steps_per_second = 1;
    std::optional<std::filesystem::path> pcap;

    bool keeps_log = false;                 ///< in the run itself
    std::shared_ptr<SharedLog> shared_log;  ///< may be null
    /// As text. If either log is kept, the run ends before it would grow beyond this.
    std::size_t max_log_bytes = 0;

    std::function<bool()> is_interrupted = [] { return false; };
    /// Each gets a line for the user.
    std::function<void(const std::string&)> tell = [](const std::string&) {};
    std::function<void(const std::string&)> warn = [](const std::string&) {};
};

/// Joins a run to an exercise: the sockets, the capture file and the pace of the clock.
class Link {
public:
    enum class End { finished, interrupted, terminated, log_full };

    /// `run` is at step 0, and must outlive it. Throws InputError.
    Link(Run& run, LinkOptions options);

    const Address& listens_at() const { return inbox_.address(); }

    /// As throng::advance, and then leaves the exercise.
    End advance(const RunWatcher& watcher = {});

    const Tally& tally() { return gateway_.tally(); }

private:
    bool between_steps();
    bool make_edits();
    bool has_room_for(const EditLog& edits);
    bool await_next_step();
    void keep_pace();
    void take_arrivals();
    void send_outbox(double deadline);
    void warn_of_trouble();
    void warn_once(const char* topic, const std::string& message);
    void leave();

    Run* run_;
    LinkOptions options_;
    Gateway gateway_;
    Inbox inbox_;
    Socket socket_;
    std::optional<PcapWriter> pcap_;
    End end_ = End::finished;
    double step_time_ = 0;  // on the clock, of the present step
    std::size_t log_bytes_;
    std::set<std::string> warned_;
};

}  // namespace throng::dis
