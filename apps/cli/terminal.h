#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace throng::cli {

/// Writes results to standard output, and throws if they do not arrive.
void print(std::string_view text);

/// Writes a line to standard error.
void tell(std::string_view line);
void warn(std::string_view message);
void warn(const std::vector<std::string>& messages);

/// From now on, Ctrl-C and the signals of schedulers only ask the work to stop. Another Ctrl-C or
/// SIGTERM, over a second after the first, ends the process at once.
void catch_interrupts();

/// 0 until a stop has been asked for; then the status to exit with, which is 130 after Ctrl-C.
int interrupt_status();

/// A bar with the time left, on standard error if that is a terminal. It appears only for work
/// that lasts, and erases itself.
class ProgressBar {
public:
    /// The work counts `unit`s ("step", "frame") from `first` to `last`.
    ProgressBar(std::string unit, std::int64_t first, std::int64_t last);
    ~ProgressBar();
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;

    /// Cheap enough to call at every step.
    void show(std::int64_t reached);
    /// Makes room for a message; show() draws it again.
    void erase();

private:
    using Clock = std::chrono::steady_clock;

    std::string unit_;
    std::int64_t first_;
    std::int64_t last_;
    bool on_terminal_;
    bool drawn_ = false;
    Clock::time_point began_ = Clock::now();
    Clock::time_point last_drawn_ = began_;
};

}  // namespace throng::cli
