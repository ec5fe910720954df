#include <fmt/core.h>

#include <cmath>

#include "command.h"
#include "terminal.h"
#include "throng/core/error.h"
#include "throng/experiment/experiment.h"
#include "throng/io/tracks/track_source.h"
#include "throng/report/tracks/track_folder.h"
#include "throng/scenario/built_in.h"
#include "throng/tracks/measure_tracks.h"

namespace throng::cli {
namespace {

/// What may be said of each of the two sets.
struct SetFlags {
    std::optional<std::string> path;
    std::optional<std::string> columns;
    std::optional<std::string> species;
    std::optional<double> fps;
    std::optional<double> scale;
};

struct MeasureFlags {
    SetFlags tracks;
    SetFlags compared;
    std::optional<std::string> unit;
    std::optional<double> group_distance;
    bool step_headings = false;
    std::optional<std::string> out;
    bool force = false;
    bool json = false;
};

TrackOptions options_of(const SetFlags& flags, const std::string& prefix) {
    return {.columns = parse_columns(flags.columns.value_or(""), prefix + "columns"),
            .species = flags.species.value_or(""),
            .fps = flags.fps,
            .scale = flags.scale,
            .prefix = prefix,
            .go_on = [] { return interrupt_status() == 0; }};
}

void check_species(const TrackSource& tracks, const TrackOptions& options) {
    if (!options.species.empty() && tracks.info().species.empty())
        throw InputError(fmt::format("{}: it names no species; leave out {}species",
                                     tracks.info().name, options.prefix));
    warn(tracks.info().notes);
}

/// The command that these flags stand for.
std::string command_of(const MeasureFlags& flags) {
    std::string command = "throng measure " + shell_word(flags.tracks.path.value_or(""));
    const auto add = [&](const std::string& name, const auto& value) {
        if (value) command += " " + name + " " + shell_word(fmt::format("{}", *value));
    };
    const auto add_set = [&](const std::string& prefix, const SetFlags& set) {
        add(prefix + "columns", set.columns);
        add(prefix + "species", set.species);
        add(prefix + "fps", set.fps);
        add(prefix + "scale", set.scale);
    };
    add_set("--", flags.tracks);
    add("--unit", flags.unit);
    add("--group-distance", flags.group_distance);
    if (flags.step_headings) command += " --step-headings";
    add("--compare", flags.compared.path);
    add_set("--compare-", flags.compared);
    add("--out", flags.out);
    return command;
}

std::string text_of(const Measurement& measurement) {
    std::vector<const TrackMeasures*> sets{&measurement.tracks};
    if (measurement.compared) sets.push_back(&*measurement.compared);
    std::string text;
    for (const TrackMeasures* set : sets) {
        auto facts = describe(*set);
        if (set != sets.front()) facts.front().first = "Compared";
        for (const auto& [name, value] : facts) text += fmt::format("{:<9} {}\n", name, value);
        text += '\n';
    }
    text += fmt::format("{:<24} {:>11}{}\n", "Mean over frames", "tracks",
                        sets.size() > 1 ? "    compared" : "");
    const TrackInfo& info = measurement.tracks.info;
    for (const Metric& metric : measurement.tracks.mean) {
        text += fmt::format("{:<24}", metric.name);
        for (const TrackMeasures* set : sets) {
            const double mean = set->mean_of(metric.name);
            text += fmt::format(" {:>11}", std::isnan(mean) ? "-" : fmt::format("{:.4g}", mean));
        }
        if (metric.name == "speed") text += "  " + speed_unit(info);
        if (metric.name.ends_with("distance")) text += "  " + length_unit(info);
        text += '\n';
    }
    return text;
}

void refuse_scenario(const std::optional<std::string>& path) {
    if (!path) return;
    std::error_code ignored;
    bool is_scenario = path->ends_with(".toml");
    for (const BuiltInScenario& scenario : built_in_scenarios())
        is_scenario |= scenario.name == *path && !std::filesystem::exists(*path, ignored);
    if (is_scenario)
        throw InputError(
            fmt::format("{}: a scenario has no tracks yet; make them with `throng run {} --record "
                        "1 --out DIR`, and give DIR",
                        *path, shell_word(*path)));
}

void check_flags(const MeasureFlags& flags) {
    refuse_scenario(flags.tracks.path);
    refuse_scenario(flags.compared.path);
    const SetFlags& other = flags.compared;
    if (!other.path && (other.columns || other.species || other.fps || other.scale))
        throw InputError("measure: the options that start with --compare- need --compare");
    if (flags.force && !flags.out) throw InputError("--force is for the folder of --out");
    if (flags.out && flags.out->empty()) throw InputError("--out: expected the name of a folder");
}

Measurement take_measurement(const MeasureFlags& flags) {
    TrackOptions first_options = options_of(flags.tracks, "--");
    first_options.unit = flags.unit.value_or("");
    const TrackOptions options = options_of(flags.compared, "--compare-");
    const auto tracks = open_tracks(flags.tracks.path.value_or(""), first_options);
    check_species(*tracks, first_options);
    std::unique_ptr<TrackSource> compared;
    if (flags.compared.path) {
        compared =
            open_compared_tracks(*flags.compared.path, options, tracks->info(), first_options);
        check_species(*compared, options);
    }

    ProgressBar progress("frame", 0,
                         tracks->info().frames + (compared ? compared->info().frames : 0));
    const MeasureOptions how{.group_distance = flags.group_distance,
                             .headings_from_steps = flags.step_headings,
                             .go_on = [&](std::int64_t done) {
                                 progress.show(done);
                                 return interrupt_status() == 0;
                             }};
    if (!flags.out) return measure_tracks(*tracks, compared.get(), how);
    return measure_into_folder({*flags.out, flags.force, command_of(flags)}, *tracks,
                               compared.get(), how);
}

int measure(const MeasureFlags& flags) {
    check_flags(flags);
    catch_interrupts();
    try {
        const Measurement measurement = take_measurement(flags);
        print(flags.json ? to_json(measurement) : text_of(measurement));
    } catch (const Cancelled&) {
        return interrupt_status();
    }
    if (flags.out && !flags.json)
        print(fmt::format("\nWrote {}\n",
                          (std::filesystem::path(*flags.out) / "report.html").string()));
    return 0;
}

}  // namespace

Command measure_command() {
    const auto flags = std::make_shared<MeasureFlags>();
    SetFlags& own = flags->tracks;
    SetFlags& other = flags->compared;
    return {
        .name = "measure",
        .help = "Measure the tracks of real animals or of a run",
        .examples =
            "throng measure tracks.csv --fps 30 --scale 0.05 --unit cm --out out/tank\n"
            "throng measure plain.csv --columns frame=0,id=1,x=2,y=3 --json\n"
            "throng measure trajectories.h5 --compare out/fish --out out/both",
        .flags =
            {{"TRACKS", "", "A table, .npy, .npz or HDF5 file, a folder of them, or a recorded run",
              &own.path, true},
             {"--columns", "ROLE=NAME,...",
              "The columns for frame, time, id, species, x, y and z, by name or number from 0",
              &own.columns},
             {"--species", "NAME", "The species to measure (default: the most numerous)",
              &own.species},
             {"--fps", "N", "Frames a second (default: the file's, if it tells)", &own.fps},
             {"--scale", "N", "The length of one unit of the file, in --unit", &own.scale},
             {"--unit", "NAME",
              "The unit of the results (default: m with --scale, else the file's)", &flags->unit},
             {"--group-distance", "N", "Count the groups that are linked within this distance",
              &flags->group_distance},
             {"--step-headings", "", "Take headings from the steps, even if the file has its own",
              &flags->step_headings},
             {"--compare", "TRACKS", "A second set of tracks or a recorded run, in the same units",
              &other.path},
             {"--compare-columns", "ROLE=NAME,...", "Its columns", &other.columns},
             {"--compare-species", "NAME", "Its species", &other.species},
             {"--compare-fps", "N", "Its frames, or a run's steps, a second", &other.fps},
             {"--compare-scale", "N", "The length of its unit, in that of the results",
              &other.scale},
             {"--out", "DIR", "Write metrics for each frame, and a report", &flags->out},
             {"--force", "", "Replace an earlier measurement in --out", &flags->force},
             {"--json", "", "Print the summary as JSON", &flags->json}},
        .action = [flags] { return measure(*flags); }};
}

}  // namespace throng::cli
