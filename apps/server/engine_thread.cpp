#include "server/engine_thread.h"

#include <algorithm>
#include <chrono>
#include <exception>
#include <utility>

namespace throng::server {

void EngineThread::Queue::push(std::string message) {
    const std::size_t bytes = message.size();
    messages_.push_back(std::move(message));
    bytes_ += bytes;
}

std::optional<std::string> EngineThread::Queue::pop() {
    if (messages_.empty()) return {};
    std::string message = std::move(messages_.front());
    messages_.pop_front();
    bytes_ -= message.size();
    return message;
}

EngineThread::EngineThread(EngineMaker make_engine, Backlog inbox, Backlog outbox, Signals signals)
    : signals_(std::move(signals)),
      inbox_(inbox),
      outbox_(outbox),
      thread_([this, make = std::move(make_engine)] {
          std::string failure;
          try {
              run(make);
          } catch (const std::exception& error) {
              failure = error.what();
          }
          signals_.ended(failure);
      }) {}

EngineThread::~EngineThread() {
    stop();
    thread_.join();
}

bool EngineThread::has_room() const {
    const std::scoped_lock lock(mutex_);
    return !inbox_.is_full();
}

void EngineThread::give(std::string message) {
    const std::scoped_lock lock(mutex_);
    inbox_.push(std::move(message));
    wake_.notify_one();
}

std::optional<std::string> EngineThread::take() {
    const std::scoped_lock lock(mutex_);
    if (outbox_.is_full()) wake_.notify_one();
    return outbox_.pop();
}

void EngineThread::stop() {
    const std::scoped_lock lock(mutex_);
    stopping_ = true;
    wake_.notify_one();
}

void EngineThread::run(const EngineMaker& make_engine) {
    const std::unique_ptr<Backend> engine =
        make_engine([this](std::string message) { send(std::move(message)); });
    std::optional<double> pause;
    while (const std::optional<std::size_t> waiting = wait(pause)) {
        // Only those that wait now, so that a flood of messages leaves time for work.
        for (std::size_t i = 0; i < *waiting; ++i) {
            const std::optional<std::string> message = next_message();
            if (!message) return;
            engine->receive(*message);
        }
        pause = engine->work();
    }
}

std::optional<std::size_t> EngineThread::wait(std::optional<double> seconds) {
    std::unique_lock lock(mutex_);
    const auto is_due = [&] { return stopping_ || inbox_.size() > 0; };
    if (!seconds) {
        wake_.wait(lock, is_due);
    } else if (*seconds > 0) {
        constexpr double hour = 3600;  // far longer waits overflow the clock
        wake_.wait_for(lock, std::chrono::duration<double>(std::min(*seconds, hour)), is_due);
    }
    if (stopping_) return {};
    return inbox_.size();
}

std::optional<std::string> EngineThread::next_message() {
    const std::scoped_lock lock(mutex_);
    if (stopping_) return {};
    if (inbox_.is_full()) signals_.changed();
    return inbox_.pop();
}

void EngineThread::send(std::string message) {
    std::unique_lock lock(mutex_);
    wake_.wait(lock, [&] { return stopping_ || !outbox_.is_full(); });
    if (stopping_) return;
    outbox_.push(std::move(message));
    signals_.changed();
}

}  // namespace throng::server
