#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace throng {

/// The processes of one job on a cluster, and the messages between them. Only the thread that made
/// this may use it. No call keeps a core busy while it waits.
class Ranks {
public:
    struct Message {
        int from = 0;
        std::string bytes;
    };

    /// The machine that this process runs on.
    struct Node {
        std::vector<std::vector<int>> cores;  ///< that each of its ranks may run on
        int own = 0;                          ///< this rank's place among those
    };

    virtual ~Ranks() = default;

    virtual int own() const = 0;
    virtual int count() const = 0;
    virtual const Node& node() const = 0;

    /// Returns at once. Messages from one rank to another arrive in order.
    virtual void send(int to, std::shared_ptr<const std::string> bytes) = 0;

    /// The next message from any rank; or nothing, after a sleep of some milliseconds at most.
    virtual std::optional<Message> receive() = 0;
};

/// Deals a node's cores among its ranks, given the cores that each may run on, so that together
/// they start one thread a core. Every rank gets at least one.
std::vector<int> deal_cores(const std::vector<std::vector<int>>& allowed);

}  // namespace throng
