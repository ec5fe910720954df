#pragma once

#include <deque>
#include <string>
#include <string_view>
#include <utility>

namespace throng::studio {

/// Requests that wait for their turn, in the order of their arrival.
class MessageLine {
public:
    static constexpr std::size_t most_bytes = 64'000'000;

    bool is_empty() const { return messages_.empty(); }
    bool is_full() const { return bytes_ > most_bytes; }
    void add(std::string_view message) { bytes_ += messages_.emplace_back(message).size(); }
    const std::string& first() const { return messages_.front(); }
    std::string take() {
        std::string message = std::move(messages_.front());
        messages_.pop_front();
        bytes_ -= message.size();
        return message;
    }

private:
    std::deque<std::string> messages_;
    std::size_t bytes_ = 0;
};

}  // namespace throng::studio
