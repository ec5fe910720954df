#include <fmt/core.h>

#include <csignal>
#include <exception>
#include <functional>
#include <new>
#include <string_view>
#include <vector>

#include "cluster/launch.h"
#include "command.h"
#include "studio/studio.h"
#include "terminal.h"
#include "throng/core/error.h"
#include "throng/core/text.h"
#include "throng/io/memory.h"

namespace throng::cli {
namespace {

std::vector<Command> all_commands() {
    return {
        run_command(),   render_command(), measure_command(), fit_command(),  sweep_command(),
        ramp_command(),  studio_command(), dis_command(),     list_command(), show_command(),
        check_command(), params_command(), info_command(),
    };
}

int fail(int status, std::string_view message) {
    tell(fmt::format("throng: {}", message));
    return status;
}

int status_of(const std::function<int()>& work) {
    try {
        return work();
    } catch (const InputError& error) {
        return fail(2, error.what());
    } catch (const std::bad_alloc&) {
        return fail(1, fmt::format("out of memory: this process may use {}; lower the counts or "
                                   "the threads, or close other programs",
                                   format_bytes(static_cast<double>(usable_memory()))));
    } catch (const std::exception& error) {
        return fail(1, error.what());
    }
}

int run_program(int argc, char** argv) {
    // A limit on file size is then an error to report, like a full disk, and no sudden death.
    std::signal(SIGXFSZ, SIG_IGN);
    const auto run_given = [&] {
        return status_of([&] {
            const std::vector<Command> commands = all_commands();
            const Command* command = parse_arguments(commands, argc, argv);
            if (command && command->needs_studio && command->needs_studio()) enter_studio(argv);
            return command ? command->action() : 0;
        });
    };
    // Ranks join before the arguments are read, so that only one of them complains of those.
    if (argc < 2 || !has_word({"sweep", "fit"}, argv[1])) return run_given();
    return status_of([&] { return run_as_launched(run_given); });
}

}  // namespace
}  // namespace throng::cli

int main(int argc, char** argv) {
    return throng::cli::run_program(argc, argv);
}
