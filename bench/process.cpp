#include "process.h"

#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <stdexcept>
#include <utility>

// Boost declares use_vfork in any case, but with glibc does not find by itself that it can work.
#define BOOST_POSIX_HAS_VFORK 1
#if __has_include(<boost/process/v1.hpp>)  // since Boost 1.86
#include <boost/process/v1.hpp>
namespace bp = boost::process::v1;
#else
#include <boost/process.hpp>
namespace bp = boost::process;
#endif

namespace throng::bench {

Process::Process(std::vector<std::string> words) : name_(words.front()) {
    const auto program =
        name_.find('/') == std::string::npos ? bp::search_path(name_).string() : name_;
    if (program.empty()) throw std::runtime_error("cannot start " + name_);
    words.erase(words.begin());
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
        throw std::runtime_error("cannot make a channel to " + name_);
    // A plain fork would copy the page tables of a large run, within the time that is measured.
    std::error_code error;
    bp::child child(bp::exe(program), bp::args(words), bp::posix::fd.bind(STDIN_FILENO, ends[1]),
                    bp::posix::fd.bind(STDOUT_FILENO, ends[1]), bp::posix::use_vfork, error);
    // Boost's own wait does not tell what the program has used.
    id_ = child.id();
    child.detach();
    close(ends[1]);
    socket_ = ends[0];
    if (!error) return;
    close(socket_);
    throw std::runtime_error("cannot start " + name_);
}

Process::~Process() {
    close(socket_);
    if (id_ == 0) return;
    kill(id_, SIGTERM);
    waitpid(id_, nullptr, 0);
}

void Process::ask(char command) const {
    if (send(socket_, &command, 1, MSG_NOSIGNAL) != 1 || read(socket_, &command, 1) != 1)
        throw std::runtime_error(name_ + " did not answer");
}

std::string Process::read_line() const {
    std::string line;
    for (char letter = 0; read(socket_, &letter, 1) == 1 && letter != '\n';) line += letter;
    return line;
}

rusage Process::finish() {
    shutdown(socket_, SHUT_WR);
    std::array<char, 4096> dropped{};
    while (read(socket_, dropped.data(), dropped.size()) > 0) continue;
    int status = -1;
    rusage usage{};
    wait4(std::exchange(id_, 0), &status, 0, &usage);
    if (status != 0) throw std::runtime_error(name_ + " failed");
    return usage;
}

double processor_seconds(const rusage& usage) {
    return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

}  // namespace throng::bench
