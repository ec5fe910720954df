#include "throng/io/process.h"

#include <fmt/core.h>

#include <boost/asio/local/connect_pair.hpp>
#include <boost/asio/local/stream_protocol.hpp>
#include <boost/asio/write.hpp>
#include <cstdio>

#if __has_include(<boost/process/v1.hpp>)  // since Boost 1.86
#include <boost/process/v1.hpp>
#include <boost/process/v1/extend.hpp>
namespace bp = boost::process::v1;
#else
#include <boost/process.hpp>
#include <boost/process/extend.hpp>
namespace bp = boost::process;
#endif

namespace throng {

struct Process::Parts {
    boost::asio::io_context context;
    // Unlike a pipe, a socket can be written without SIGPIPE when its reader has died.
    boost::asio::local::stream_protocol::socket input{context};
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> output{std::tmpfile(), std::fclose};
    bp::child child;
};

Process::Process(const std::string& name, const std::vector<std::string>& arguments)
    : parts_(std::make_unique<Parts>()) {
    const auto program = bp::search_path(name);
    if (program.empty()) throw ProgramMissing(name);
    if (!parts_->output)
        throw std::system_error(errno, std::generic_category(), "cannot start " + name);
    boost::asio::local::stream_protocol::socket theirs(parts_->context);
    boost::asio::local::connect_pair(parts_->input, theirs);
    for (const int end : {parts_->input.native_handle(), theirs.native_handle()})
        fcntl(end, F_SETFD, FD_CLOEXEC);
    parts_->child = bp::child(program, bp::args(arguments),
                              bp::posix::fd.bind(STDIN_FILENO, theirs.native_handle()),
                              (bp::std_out & bp::std_err) > parts_->output.get(),
                              bp::extend::on_exec_setup([](auto& /*executor*/) { setpgid(0, 0); }));
}

Process::~Process() {
    if (std::error_code ignored; parts_->child.running(ignored)) {
        kill(parts_->child.id(), SIGKILL);
        parts_->child.wait(ignored);
    }
}

bool Process::write(std::string_view bytes) {
    boost::system::error_code error;
    do {
        bytes.remove_prefix(boost::asio::write(
            parts_->input, boost::asio::buffer(bytes.data(), bytes.size()), error));
    } while (error == boost::asio::error::interrupted);
    return !error;
}

std::string Process::finish() {
    parts_->input.close();
    parts_->child.wait();
    const int status = parts_->child.native_exit_code();
    if (status == 0) return "";
    std::string said(1000, '\0');
    std::fseek(parts_->output.get(), 0, SEEK_SET);
    said.resize(std::fread(said.data(), 1, said.size(), parts_->output.get()));
    said.erase(said.find_last_not_of("\r\n ") + 1);
    return fmt::format("{} {}{}{}", WIFSIGNALED(status) ? "signal" : "status",
                       parts_->child.exit_code(), said.empty() ? "" : ":\n", said);
}

}  // namespace throng
