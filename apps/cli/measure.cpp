#include <fmt/core.h>

#include <cmath>

#include "command.h"
#include "terminal.h"
#include "throng/core/error.h"
#include "throng/experiment/experiment.h"
#include "throng/report/tracks/track_folder.h"
#include "throng/scenario/built_in.h"
#include "throng/tracks/measure_tracks.h"
#include "track_flags.h"

namespace throng::cli {
namespace {

struct MeasureFlags {
    std::optional<std::string> path;
    TrackFlags tracks;
    std::optional<std::string> compared_path;
    TrackFlags compared;
    std::optional<double> group_distance;
    bool step_headings = false;
    std::optional<std::string> out;
    bool force = false;
    bool json = false;
};

/// The command that these flags stand for.
std::string command_of(const MeasureFlags& flags) {
    std::string command = "throng measure " + shell_word(flags.path.value_or(""));
    const auto add = [&](const std::string& name, const auto& value) {
        if (value) command += " " + name + " " + shell_word(fmt::format("{}", *value));
    };
    command += spell_track_flags(flags.tracks);
    add("--group-distance", flags.group_distance);
    if (flags.step_headings) command += " --step-headings";
    add("--compare", flags.compared_path);
    command += spell_track_flags(flags.compared, "--compare-");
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
    refuse_scenario(flags.path);
    refuse_scenario(flags.compared_path);
    if (!flags.compared_path && flags.compared.any())
        throw InputError("measure: the options that start with --compare- need --compare");
    if (flags.force && !flags.out) throw InputError("--force is for the folder of --out");
    if (flags.out && flags.out->empty()) throw InputError("--out: expected the name of a folder");
}

Measurement take_measurement(const MeasureFlags& flags) {
    const auto tracks = open_track_set(flags.path.value_or(""), flags.tracks);
    std::unique_ptr<TrackSource> compared;
    if (flags.compared_path)
        compared =
            open_compared_set(*flags.compared_path, flags.compared, tracks->info(), flags.tracks);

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
    Command command{
        .name = "measure",
        .help = "Measure the tracks of real animals or of a run",
        .examples =
            "throng measure tracks.csv --fps 30 --scale 0.05 --unit cm --out out/tank\n"
            "throng measure plain.csv --columns frame=0,id=1,x=2,y=3 --json\n"
            "throng measure trajectories.h5 --compare out/fish --out out/both",
        .flags =
            {{"TRACKS", "", "A table, .npy, .npz or HDF5 file, a folder of them, or a recorded run",
              &flags->path, true},
             {"--group-distance", "N", "Count the groups that are linked within this distance",
              &flags->group_distance},
             {"--step-headings", "", "Take headings from the steps, even if the file has its own",
              &flags->step_headings},
             {"--compare", "TRACKS", "A second set of tracks or a recorded run, in the same units",
              &flags->compared_path},
             {"--out", "DIR", "Write metrics for each frame, and a report", &flags->out},
             {"--force", "", "Replace an earlier measurement in --out", &flags->force},
             {"--json", "", "Print the summary as JSON", &flags->json}},
        .action = [flags] { return measure(*flags); }};
    add_track_flags(command, flags->tracks);
    add_compared_track_flags(command, flags->compared);
    return command;
}

}  // namespace throng::cli
