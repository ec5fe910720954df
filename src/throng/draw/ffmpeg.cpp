#include "throng/draw/ffmpeg.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <system_error>
#include <utility>

extern char** environ;  // NOLINT(readability-redundant-declaration): only glibc declares it

namespace throng::draw {
namespace {

/// Returns 0 or an errno value.
int spawn(pid_t& process, std::vector<std::string>& arguments, int input, int output) {
    std::vector<char*> pointers;
    pointers.reserve(arguments.size() + 1);
    for (std::string& argument : arguments) pointers.push_back(argument.data());
    pointers.push_back(nullptr);

    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&files, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&files, output, STDERR_FILENO);
    // In a process group of its own, ffmpeg gets no Ctrl-C, which would look like its failure.
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    const int error =
        posix_spawnp(&process, pointers[0], &files, &attributes, pointers.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    return error;
}

}  // namespace

Ffmpeg::Ffmpeg(std::vector<std::string> arguments) : messages_(std::tmpfile(), std::fclose) {
    // Without -xerror, ffmpeg reports success even if the end of its file could not be written.
    arguments.insert(arguments.begin(), {"ffmpeg", "-nostdin", "-v", "error", "-xerror", "-y"});

    // Unlike a pipe, a socket can be written without SIGPIPE when its reader has died.
    std::array<int, 2> ends{};
    if (!messages_ || socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) != 0)
        throw std::system_error(errno, std::generic_category(), "cannot start ffmpeg");
    for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
    const int error = spawn(process_, arguments, ends[0], fileno(messages_.get()));
    close(ends[0]);
    input_ = ends[1];
    if (error == 0) return;
    close(input_);
    if (error != ENOENT)
        throw std::system_error(error, std::generic_category(), "cannot start ffmpeg");
    throw std::runtime_error(
        "movies need the program ffmpeg, which is not on PATH; install it (on Debian or Ubuntu: "
        "apt install ffmpeg), or ask for a .png, .svg or .pdf");
}

Ffmpeg::~Ffmpeg() {
    if (process_ <= 0) return;
    kill(process_, SIGKILL);
    wait();
}

void Ffmpeg::feed(std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t sent = send(input_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
        if (sent >= 0)
            bytes.remove_prefix(static_cast<std::size_t>(sent));
        else if (errno != EINTR)
            fail(wait());
    }
}

void Ffmpeg::finish() {
    if (const int status = wait(); status != 0) fail(status);
}

std::string Ffmpeg::file_argument(const std::filesystem::path& path) {
    return "file:" + std::filesystem::absolute(path).string();
}

int Ffmpeg::wait() {
    if (process_ <= 0) return 0;
    close(std::exchange(input_, -1));
    int status = 0;
    while (waitpid(process_, &status, 0) < 0 && errno == EINTR) {
    }
    process_ = -1;
    return status;
}

void Ffmpeg::fail(int status) const {
    std::string said(1000, '\0');
    std::fseek(messages_.get(), 0, SEEK_SET);
    said.resize(std::fread(said.data(), 1, said.size(), messages_.get()));
    said.erase(said.find_last_not_of("\r\n ") + 1);
    const std::string how = WIFSIGNALED(status) ? fmt::format("signal {}", WTERMSIG(status))
                                                : fmt::format("status {}", WEXITSTATUS(status));
    throw std::runtime_error(fmt::format("ffmpeg could not make the movie, and ended with {}{}{}",
                                         how, said.empty() ? "" : ":\n", said));
}

}  // namespace throng::draw
