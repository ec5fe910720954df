#include "terminal.h"

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <cmath>
#include <csignal>
#include <cstdio>
#include <ctime>
#include <system_error>
#include <utility>

namespace throng::cli {
namespace {

constexpr std::chrono::milliseconds redraw_interval{200};

std::atomic<int> stop_status = 0;
std::atomic<std::int64_t> first_interrupt_ms = 0;

// One Ctrl-C can arrive twice in a moment, from the terminal and from a wrapper such as `timeout`.
extern "C" void on_interrupt(int signal) {
    timespec now{};
    clock_gettime(CLOCK_MONOTONIC, &now);
    const std::int64_t ms = std::int64_t{now.tv_sec} * 1000 + now.tv_nsec / 1'000'000;
    // A scheduler follows its warning with other signals, and repeats SIGXCPU every second.
    const bool insists = signal == SIGINT || (signal == SIGTERM && stop_status == 128 + SIGTERM);
    if (stop_status == 0) {
        first_interrupt_ms = ms;
        stop_status = 128 + signal;
    } else if (insists && ms - first_interrupt_ms > 1000) {
        _exit(128 + signal);
    }
}

void write_error(std::string_view text) {
    std::fwrite(text.data(), 1, text.size(), stderr);
}

std::string format_duration(double seconds) {
    const auto whole = static_cast<std::int64_t>(std::ceil(seconds));
    if (whole < 60) return fmt::format("{} s", whole);
    if (whole < 3600) return fmt::format("{} min {} s", whole / 60, whole % 60);
    return fmt::format("{} h {} min", whole / 3600, whole / 60 % 60);
}

std::size_t terminal_width() {
    winsize size{};
    return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

}  // namespace

void print(std::string_view text) {
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0)
        throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
}

void tell(std::string_view line) {
    write_error(fmt::format("{}\n", line));
}

void warn(std::string_view message) {
    tell(fmt::format("throng: warning: {}", message));
}

void warn(const std::vector<std::string>& messages) {
    for (const std::string& message : messages) warn(message);
}

void catch_interrupts() {
    struct sigaction action{};
    action.sa_handler = on_interrupt;
    action.sa_flags = SA_RESTART;
    sigemptyset(&action.sa_mask);
    for (const int signal : {SIGINT, SIGTERM, SIGUSR1, SIGUSR2, SIGXCPU})
        sigaction(signal, &action, nullptr);
    // Under nohup, the work is meant to outlast its terminal.
    struct sigaction before{};
    sigaction(SIGHUP, nullptr, &before);
    if (before.sa_handler != SIG_IGN) sigaction(SIGHUP, &action, nullptr);
}

int interrupt_status() {
    return stop_status;
}

ProgressBar::ProgressBar(std::string unit, std::int64_t first, std::int64_t last)
    : unit_(std::move(unit)),
      first_(first),
      last_(last),
      on_terminal_(isatty(STDERR_FILENO) == 1) {}

ProgressBar::~ProgressBar() {
    erase();
}

void ProgressBar::erase() {
    if (std::exchange(drawn_, false)) write_error("\r\033[K");
}

void ProgressBar::show(std::int64_t reached) {
    if (!on_terminal_ || reached <= first_ || reached > last_) return;
    const Clock::time_point now = Clock::now();
    if (now - last_drawn_ < redraw_interval) return;
    last_drawn_ = now;
    drawn_ = true;

    constexpr std::size_t cells = 24;
    const double share =
        static_cast<double>(reached - first_) / static_cast<double>(last_ - first_);
    const double seconds = std::chrono::duration<double>(now - began_).count();
    const std::string line = fmt::format(
        "[{:<{}}] {} {} of {}, {} left", std::string(static_cast<std::size_t>(share * cells), '#'),
        cells, unit_, reached, last_, format_duration(seconds * (1 - share) / share));
    // A line that wraps could not be written over.
    write_error("\r" + line.substr(0, terminal_width() - 1) + "\033[K");
}

}  // namespace throng::cli
