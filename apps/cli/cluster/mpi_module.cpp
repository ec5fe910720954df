#include "cluster/mpi_module.h"

#include <mpi.h>
#include <sched.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <limits>
#include <list>
#include <stdexcept>
#include <thread>
#include <utility>

// MPI's blocking calls spin, so all waiting here is by asking and sleeping. No call's result is
// checked, since MPI ends the job on an error.

namespace throng::cli {
namespace {

using std::chrono::microseconds;
using Clock = std::chrono::steady_clock;

constexpr microseconds shortest_nap{200};
constexpr microseconds longest_nap{10'000};

std::vector<int> cores_in(const cpu_set_t& set) {
    std::vector<int> cores;
    for (int core = 0; core < CPU_SETSIZE; ++core)
        if (CPU_ISSET(core, &set)) cores.push_back(core);
    return cores;
}

Ranks::Node find_node() {
    MPI_Comm node = MPI_COMM_NULL;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &node);
    int own = 0;
    int count = 0;
    MPI_Comm_rank(node, &own);
    MPI_Comm_size(node, &count);

    cpu_set_t mine{};
    // This fails only with more cores than the set can name.
    if (sched_getaffinity(0, sizeof mine, &mine) != 0)
        for (int core = 0; core < CPU_SETSIZE; ++core) CPU_SET(core, &mine);
    std::vector<cpu_set_t> all(count);
    MPI_Allgather(&mine, sizeof mine, MPI_BYTE, all.data(), sizeof mine, MPI_BYTE, node);
    MPI_Comm_free(&node);

    std::vector<std::vector<int>> allowed(count);
    std::transform(all.begin(), all.end(), allowed.begin(), cores_in);
    return {allowed, own};
}

class MpiRanks final : public Ranks {
public:
    MpiRanks() {
        int provided = 0;
        MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
        MPI_Comm_rank(MPI_COMM_WORLD, &own_);
        MPI_Comm_size(MPI_COMM_WORLD, &count_);
        node_ = find_node();
    }

    ~MpiRanks() override {
        while (!finish_sends()) std::this_thread::sleep_for(shortest_nap);
        MPI_Finalize();
    }

    MpiRanks(const MpiRanks&) = delete;
    MpiRanks& operator=(const MpiRanks&) = delete;

    int own() const override { return own_; }
    int count() const override { return count_; }
    const Node& node() const override { return node_; }

    void send(int to, std::shared_ptr<const std::string> bytes) override {
        if (bytes->size() > std::numeric_limits<int>::max())
            throw std::length_error(
                "the input files are over the 2 GB that MPI sends to another rank");
        Sending& one = sending_.emplace_back(Sending{std::move(bytes)});
        MPI_Isend(one.bytes->data(), static_cast<int>(one.bytes->size()), MPI_BYTE, to, 0,
                  MPI_COMM_WORLD, &one.request);
    }

    std::optional<Message> receive() override {
        const bool was_sending = !sending_.empty();
        finish_sends();
        std::optional<Message> message = take_arrival();
        if (message || was_sending) last_traffic_ = Clock::now();
        if (message) return message;
        // The longer the silence, the longer the runs, and the less a late answer matters.
        const auto silence = std::chrono::duration_cast<microseconds>(Clock::now() - last_traffic_);
        std::this_thread::sleep_for(std::clamp(silence / 8, shortest_nap, longest_nap));
        return std::nullopt;
    }

private:
    struct Sending {
        std::shared_ptr<const std::string> bytes;
        MPI_Request request = MPI_REQUEST_NULL;
    };

    static bool is_done(MPI_Request& request) {
        int done = 0;
        MPI_Test(&request, &done, MPI_STATUS_IGNORE);
        return done != 0;
    }

    /// Whether none is left.
    bool finish_sends() {
        sending_.remove_if([](Sending& one) { return is_done(one.request); });
        return sending_.empty();
    }

    static std::optional<Message> take_arrival() {
        int arrived = 0;
        MPI_Status status;
        // The first probe may only fetch a message, which the second then finds.
        for (int probe = 0; probe < 2 && arrived == 0; ++probe)
            MPI_Iprobe(MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, &arrived, &status);
        if (arrived == 0) return std::nullopt;

        int size = 0;
        MPI_Get_count(&status, MPI_BYTE, &size);
        Message message{status.MPI_SOURCE, std::string(size, '\0')};
        MPI_Recv(message.bytes.data(), size, MPI_BYTE, message.from, 0, MPI_COMM_WORLD,
                 MPI_STATUS_IGNORE);
        return message;
    }

    int own_ = 0;
    int count_ = 1;
    Node node_;
    Clock::time_point last_traffic_ = Clock::now();
    std::list<Sending> sending_;
};

}  // namespace
}  // namespace throng::cli

throng::Ranks* throng_mpi_start() {
    return new throng::cli::MpiRanks;
}

void throng_mpi_name(std::string& name) {
    std::array<char, MPI_MAX_LIBRARY_VERSION_STRING> text{};
    int length = 0;
    MPI_Get_library_version(text.data(), &length);
    name = text.data();
    name = name.substr(0, name.find_first_of(",\n"));
}
