// The studio's engine as WebAssembly. studio/src/engine/wasm.ts calls these functions; an exception
// that leaves one ends the engine.

#include <chrono>
#include <cstddef>
#include <deque>
#include <string>
#include <utility>

#include "throng/studio/session.h"

namespace throng {
namespace {

// Together these stay below the 2 GiB that the engine's memory may grow to.
constexpr std::uint64_t run_bytes = 1'400'000'000;
constexpr studio::Budget budget{.snapshots = 192'000'000, .files = 192'000'000};

double seconds_now() {
    using Clock = std::chrono::steady_clock;
    return std::chrono::duration<double>(Clock::now().time_since_epoch()).count();
}

struct PageHost {
    std::string incoming;
    std::deque<std::string> outgoing;
    studio::Session session{
        {.send = [this](std::string message) { outgoing.push_back(std::move(message)); },
         .now = seconds_now,
         .execution = {.memory_bytes = run_bytes},
         .engine = "wasm",
         .budget = budget}};
};

PageHost& engine() {
    static PageHost only;
    return only;
}

}  // namespace
}  // namespace throng

extern "C" {

/// The place to write the next message to.
char* engine_reserve(std::size_t bytes) {
    throng::engine().incoming.resize(bytes);
    return throng::engine().incoming.data();
}

void engine_receive() {
    throng::engine().session.receive(std::exchange(throng::engine().incoming, {}));
}

/// The seconds until the next call; negative if only a message can give it work.
double engine_work() {
    return throng::engine().session.work().value_or(-1);
}

/// The length of the oldest message for the page; 0 if there is none.
std::size_t engine_answer_size() {
    return throng::engine().outgoing.empty() ? 0 : throng::engine().outgoing.front().size();
}

const char* engine_answer() {
    return throng::engine().outgoing.front().data();
}

void engine_drop_answer() {
    throng::engine().outgoing.pop_front();
}
}
