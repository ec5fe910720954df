#include <fmt/core.h>
#include <unistd.h>

#include <chrono>
#include <filesystem>
#include <limits>
#include <thread>

#include "parts.h"
#include "server/browser.h"
#include "server/embedded_files.h"
#include "server/engine.h"
#include "server/server.h"
#include "studio/studio.h"
#include "terminal.h"
#include "throng/core/text.h"
#include "throng/formats/text_file.h"
#include "throng/io/files.h"
#include "throng/io/scenario_file.h"
#include "throng/scenario/scenario.h"

namespace throng::cli {
namespace {

void check_flags(const StudioFlags& flags) {
    const ScenarioFlags& values = flags.values;
    if (!flags.scenario && (values.change_values() || values.replay))
        throw InputError("studio: --set, --seed, --steps and --replay need a scenario");
    constexpr std::int64_t last_port = std::numeric_limits<std::uint16_t>::max();
    if (flags.port && (*flags.port < 0 || *flags.port > last_port)) {
        throw InputError(fmt::format("--port: expected 1 to {}, or 0 for any free port, not {}",
                                     last_port, *flags.port));
    }
    if (!flags.export_to) return;
    if (flags.port || values.threads || values.simd || values.device) {
        throw InputError(
            "--export: the page runs in its reader's browser; leave out --port, --threads, --simd "
            "and --device");
    }
    const std::string name = lowercase(*flags.export_to);
    if (!name.ends_with(".html") && !name.ends_with(".htm")) {
        throw InputError(fmt::format("--export: expected a name that ends in .html, not '{}'",
                                     *flags.export_to));
    }
}

server::Startup::Recipe recipe_of(const ScenarioSource& source, const ScenarioFlags& flags) {
    server::Startup::Recipe recipe{std::filesystem::path(source.name).filename(),
                                   decode_text(source.bytes, source.name)};
    for (const std::string& assignment : flags.sets) {
        const std::size_t equals = assignment.find('=');
        recipe.sets.emplace_back(assignment.substr(0, equals), assignment.substr(equals + 1));
    }
    if (flags.steps) recipe.sets.emplace_back("steps", std::to_string(*flags.steps));
    if (flags.seed) recipe.sets.emplace_back("seed", std::to_string(*flags.seed));
    return recipe;
}

/// Starts the scenario once, which refuses a bad one and shows which files it needs.
server::Startup read_startup(const StudioFlags& flags, const ExecutionOptions& execution) {
    if (!flags.scenario) return {};
    const ScenarioSource source = find_scenario(*flags.scenario);
    std::vector<std::string> notes;
    server::EmbeddedFiles embedded(flags.export_to.has_value(), execution.memory_bytes, notes);
    Settings settings =
        parse_scenario(source.bytes, source.name, source.folder,
                       [&](const std::string& path) { return embedded.include(path); });
    apply_flags(settings, flags.values);

    LoadedInputs inputs(embedded.access(), notes);
    const std::unique_ptr<ScenarioRun> trial = ScenarioRun::start(settings, inputs, execution);
    server::Startup startup{.recipe = recipe_of(source, flags.values)};
    if (flags.values.replay) {
        EditLog log = read_edit_log(*flags.values.replay);
        startup.edits = write_edit_log(log);
        trial->replay(std::move(log));
    }
    if (settings.is_set("studio.film")) embedded.access().load(settings.get("studio.film").text());
    embedded.pack(settings, startup);
    warn(notes);
    return startup;
}

int export_page(const std::string& path, const server::Startup& startup) {
    const std::filesystem::path engine = find_part("throng-engine.txt");
    if (engine.empty()) {
        throw std::runtime_error(
            "--export: the page's engine has not been built for this throng; give the same "
            "arguments to `./dev studio`, which builds it");
    }
    const std::string page = server::fill_page(server::blank_page(), startup, read_file(engine));
    write_file(path, page);
    print(fmt::format("Wrote {} ({})\n", path, format_bytes(static_cast<double>(page.size()))));
    return 0;
}

/// A server, and the file by which the browser finds it.
struct Served {
    Served(std::uint16_t port, std::string page, server::EngineMaker engines)
        : server(port, std::move(page), std::move(engines)) {}

    void open_browser(const StudioFlags& flags) {
        try {
            if (!flags.no_open) handover.emplace(server.address());
        } catch (const std::runtime_error& error) {
            warn(fmt::format("cannot start a browser: {}", error.what()));
        }
    }

    server::Server server;
    std::optional<server::BrowserHandover> handover;
};

/// A browser keeps the user's scenarios by port, so the same one is taken whenever it is free.
std::unique_ptr<Served> serve_on_usual_port(const std::string& page,
                                            const server::EngineMaker& engines) {
    constexpr std::uint16_t usual_port = 21991;
    constexpr std::uint16_t last_tried = usual_port + 7;
    for (std::uint16_t port = usual_port; port <= last_tried; ++port) {
        try {
            return std::make_unique<Served>(port, page, engines);
        } catch (const std::runtime_error&) {
            if (port == usual_port && isatty(STDERR_FILENO) == 1)
                warn(fmt::format("port {} is taken, so this studio has another shelf of scenarios",
                                 port));
        }
    }
    return std::make_unique<Served>(0, page, engines);
}

int serve_page(const StudioFlags& flags, const ExecutionOptions& execution,
               const std::string& page) {
    catch_interrupts();
    const server::EngineMaker engines = server::native_engines(execution);
    const std::unique_ptr<Served> served =
        flags.port
            ? std::make_unique<Served>(static_cast<std::uint16_t>(*flags.port), page, engines)
            : serve_on_usual_port(page, engines);
    print(served->server.address() + "\n");
    served->open_browser(flags);
    if (isatty(STDERR_FILENO) == 1) tell("The studio is at this address, until you press Ctrl-C.");
    while (interrupt_status() == 0) std::this_thread::sleep_for(std::chrono::milliseconds(50));
    return interrupt_status();
}

}  // namespace

void enter_studio(char** /*arguments*/) {}

int run_studio(const StudioFlags& flags) {
    check_flags(flags);
    const ExecutionOptions execution = chosen_execution(flags.values);
    if (flags.export_to) return export_page(*flags.export_to, read_startup(flags, execution));
    return serve_page(flags, execution,
                      server::fill_page(server::blank_page(), read_startup(flags, execution)));
}

std::shared_ptr<void> serve_follower(const StudioFlags& flags,
                                     const std::shared_ptr<const studio::LiveSource>& leader) {
    const ExecutionOptions execution = chosen_execution(flags.values);
    server::Startup startup = read_startup(flags, execution);
    startup.follows = true;
    auto served = std::make_shared<Served>(0, server::fill_page(server::blank_page(), startup),
                                           server::native_engines(execution, leader));
    tell("The studio is at " + served->server.address());
    served->open_browser(flags);
    return served;
}

}  // namespace throng::cli
