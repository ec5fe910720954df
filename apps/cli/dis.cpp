#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <thread>

#include "studio/studio.h"
#include "terminal.h"
#include "throng/core/text.h"
#include "throng/dis/link.h"
#include "throng/draw/picture.h"
#include "throng/io/edits_file.h"
#include "throng/io/result_folder.h"
#include "throng/io/scenario_file.h"
#include "throng/scenario/events/driven_rows.h"
#include "throng/simulation/battlefield.h"

namespace throng::cli {
namespace {

using End = dis::Link::End;

// On loopback only one program can listen at a port, so the two differ.
constexpr const char* default_send = "3000";
constexpr const char* default_listen = "3001";
constexpr double least_rate = 1e-4;
constexpr double most_rate = 1e6;
/// The peak memory of writing or replaying a log, in times its text.
constexpr std::uint64_t memory_a_log_byte = 8;

struct DisFlags {
    std::vector<std::string> own;
    std::vector<std::string> send;
    std::optional<std::string> listen;
    std::optional<double> rate;
    std::optional<std::string> pcap;
    std::optional<std::string> out;
    std::optional<std::int64_t> record;
    bool force = false;
    bool json = false;
    std::optional<double> checkpoint_every;
    bool shows_studio = false;
    StudioFlags studio;  ///< also the scenario and its values
};

void check_flags(const DisFlags& flags) {
    if (flags.record && (*flags.record < 1 || !flags.out))
        throw InputError("--record: expected at least 1 step between frames, and --out DIR");
    if (flags.force && !flags.out && !flags.pcap)
        throw InputError("--force: it replaces results; add --out DIR or --pcap FILE");
    check_checkpoint_interval(flags.checkpoint_every, flags.out.has_value());
    if (flags.studio.no_open && !flags.shows_studio)
        throw InputError("--no-open: it is about the studio; add --studio");
    std::error_code ignored;
    if (flags.pcap && !flags.force && std::filesystem::is_regular_file(*flags.pcap, ignored))
        throw InputError(*flags.pcap + ": this file exists; choose another, or add --force");
}

/// The flags, with a --set for each species that --own leaves to the network.
StudioFlags with_sources(const DisFlags& flags) {
    StudioFlags all = flags.studio;
    if (flags.own.empty()) return all;
    const Settings settings = read_scenario(all.scenario.value_or(""));
    if (settings.get("model") != "agents") return all;  // the gateway refuses it by name
    const std::vector<std::string> names = settings.names("species");
    for (const std::string& name : flags.own) {
        if (std::count(names.begin(), names.end(), name) > 0) continue;
        throw InputError(
            fmt::format("--own: there is no species {}; {}", to_toml(name), suggest(name, names)));
    }
    for (const std::string& name : names) {
        const bool is_own = std::count(flags.own.begin(), flags.own.end(), name) > 0;
        // In front, so that the user's own --set wins.
        all.values.sets.insert(all.values.sets.begin(),
                               fmt::format("species.{}.source={}", name, is_own ? "local" : "dis"));
    }
    return all;
}

dis::Address address_in(const char* flag, const std::string& text) {
    try {
        return dis::Address::parse(text);
    } catch (const InputError& error) {
        throw InputError(fmt::format("{}: {}", flag, error.what()));
    }
}

double rate_of(const DisFlags& flags, const Settings& settings) {
    const std::string path = "world.seconds_per_step";
    const double rate =
        flags.rate.value_or(settings.find(path) ? 1 / settings.get(path).number() : 1);
    if (rate >= least_rate && rate <= most_rate) return rate;
    throw InputError(fmt::format("--rate: expected {} to {} steps a second, not {}{}", least_rate,
                                 most_rate, rate,
                                 flags.rate ? "" : ", which follows from " + path));
}

dis::LinkOptions options_of(const DisFlags& flags, const ScenarioRun& played,
                            const ExecutionOptions& execution) {
    dis::LinkOptions options{
        .listen = address_in("--listen", flags.listen.value_or(default_listen)),
        .steps_per_second = rate_of(flags, played.settings()),
        .pcap = flags.pcap,
        .keeps_log = flags.out.has_value(),
        .max_log_bytes = std::min(max_driven_log_bytes, execution.memory_bytes / memory_a_log_byte),
        .is_interrupted = [] { return interrupt_status() != 0; },
        .tell = tell,
        .warn = [](const std::string& message) { warn(message); }};
    for (const std::string& text :
         flags.send.empty() ? std::vector<std::string>{default_send} : flags.send) {
        if (options.send.emplace_back(address_in("--send", text)).port == 0)
            throw InputError("--send: nobody can listen at port 0; give one from 1 to 65535");
    }
    if (flags.shows_studio) options.shared_log = std::make_shared<dis::SharedLog>(played);
    return options;
}

std::unique_ptr<ResultFolder> open_folder(const DisFlags& flags, const ScenarioRun& played) {
    if (!flags.out) return nullptr;
    require_no_users_log(*flags.out, "this run's");
    std::vector<std::string> notes;
    auto folder = std::make_unique<ResultFolder>(
        *flags.out, played,
        flags.force ? ResultFolder::Earlier::replace : ResultFolder::Earlier::refuse, notes);
    warn(notes);
    return folder;
}

void tell_addresses(const dis::Link& link, const dis::LinkOptions& options) {
    std::vector<std::string> peers;
    peers.reserve(options.send.size());
    for (const dis::Address& peer : options.send) peers.push_back(peer.text());
    tell(fmt::format("Listening at {} and sending to {}, with {:.6g} step{} a second.",
                     link.listens_at().text(), join_words(peers, "and"), options.steps_per_second,
                     options.steps_per_second == 1 ? "" : "s"));
}

std::string reason_for(End end, std::int64_t step, std::size_t max_log_bytes) {
    if (end == End::finished) return fmt::format("The run has ended at step {}.", step);
    if (end == End::interrupted) return fmt::format("The run was stopped at step {}.", step);
    if (end == End::terminated)
        return fmt::format("A Stop/Freeze has terminated the run at step {}.", step);
    return fmt::format(
        "The run had to end at step {}: its log of edits has reached the limit of {}. Without "
        "--out and --studio no log is kept.",
        step, format_bytes(static_cast<double>(max_log_bytes)));
}

std::string readable(const Summary& summary, const ScenarioRun& played) {
    const std::string& title = played.settings().get("title").text();
    std::string text =
        fmt::format("{}{}{} steps, seed {}, hash {}\n\n", title, title.empty() ? "" : "\n",
                    summary.steps, summary.seed, summary.hash);
    for (const SpeciesFrame& species : played.frame().species) {
        const bool is_remote =
            played.settings().get("species." + species.name + ".source") == "dis";
        text += fmt::format("{}{}: {} alive, {} dead\n", species.name, is_remote ? " (remote)" : "",
                            species.ids.size(), species.dead);
    }
    text += "\n";
    for (const auto& [name, count] : summary.dis) {
        if (count > 0 || name == "sent" || name == "received")
            text += fmt::format("{:<16}{:>10}\n", name, count);
    }
    return text;
}

int join_exercise(const DisFlags& flags) {
    catch_interrupts();
    check_flags(flags);
    const StudioFlags scenario = with_sources(flags);
    const ExecutionOptions execution = chosen_execution(scenario.values);
    Run run{.simulation = start_scenario(scenario.scenario.value_or(""), scenario.values),
            .record_every = flags.record.value_or(0)};
    const dis::LinkOptions options = options_of(flags, *run.simulation, execution);
    // The folder comes first, since the capture may lie in it.
    const std::unique_ptr<ResultFolder> folder = open_folder(flags, *run.simulation);
    std::optional<dis::Link> link(std::in_place, run, options);
    const std::shared_ptr<void> page =
        flags.shows_studio ? serve_follower(scenario, options.shared_log) : nullptr;
    tell_addresses(*link, options);

    RunWatcher watcher;
    if (folder) {
        folder->follow(watcher, run, execution,
                       flags.checkpoint_every.value_or(ResultFolder::default_checkpoint_seconds));
    }
    const End end = link->advance(watcher);
    Summary summary = summarize(run, execution);
    summary.dis = link->tally().by_name();
    link.reset();

    const std::string reason = reason_for(end, summary.steps, options.max_log_bytes);
    if (end != End::finished) tell(reason);
    if (page) options.shared_log->end(reason);
    if (folder) {
        folder->finish(run, summary, [&](const Frame& frame) {
            const Battlefield battlefield = battlefield_of(*run.simulation);
            return draw_picture(frame, PictureFormat::png, {.battlefield = &battlefield});
        });
    }
    if (run.failure) std::rethrow_exception(run.failure);
    print(flags.json ? to_json(summary) : readable(summary, *run.simulation));
    if (flags.out && !flags.json) print(fmt::format("\nResults are in {}\n", *flags.out));
    if (page && interrupt_status() == 0) tell("The studio stays open, until you press Ctrl-C.");
    while (page && interrupt_status() == 0)
        std::this_thread::sleep_for(std::chrono::milliseconds(50));
    return end == End::log_full ? 1 : interrupt_status();
}

}  // namespace

Command dis_command() {
    const auto flags = std::make_shared<DisFlags>();
    Command command{
        .name = "dis",
        .help = "Run a scenario by the clock, in a distributed simulation (DIS)",
        .examples =
            "throng dis dis-battle --own white --studio\n"
            "throng dis dis-battle --own black --listen 3000 --send 3001\n"
            "throng dis front --rate 10 --set 'dis.origin=[52.5, 13.4]' --pcap front.pcap",
        .flags = {scenario_argument(flags->studio.scenario, true),
                  {"--own", "SPECIES",
                   "Simulate only this species, and take the others from the network;\n"
                   "repeat it for more",
                   &flags->own},
                  {"--send", "HOST:PORT",
                   "Where PDUs go (default: 127.0.0.1:3000); repeat it for more.\n"
                   "A port alone is on loopback",
                   &flags->send},
                  {"--listen", "HOST:PORT",
                   "Where PDUs arrive (default: 127.0.0.1:3001); port 0 is any free one",
                   &flags->listen},
                  {"--rate", "STEPS_PER_SECOND", "The pace (default: 1 / world.seconds_per_step)",
                   &flags->rate},
                  {"--pcap", "FILE", "Record the datagrams of both directions", &flags->pcap},
                  checkpoint_flag(flags->checkpoint_every),
                  {"--studio", "", "Watch the run in the browser", &flags->shows_studio},
                  {"--no-open", "", "Only print the studio's address", &flags->studio.no_open},
                  {"--out", "DIR", "Write results and the log of edits into this folder",
                   &flags->out},
                  {"--force", "", "Replace the results in DIR, and the capture", &flags->force},
                  {"--record", "EVERY", "Also write tracks.h5, with a frame every so many steps",
                   &flags->record},
                  {"--json", "", "Print the summary as JSON", &flags->json}},
        .action = [flags] { return join_exercise(*flags); }};
    command.needs_studio = [flags] { return flags->shows_studio; };
    add_scenario_flags(command, flags->studio.values);
    // The network makes the edits.
    std::erase_if(command.flags, [](const Flag& flag) { return flag.name == "--replay"; });
    return command;
}

}  // namespace throng::cli
