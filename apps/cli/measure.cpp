#include <fmt/core.h>

#include <cmath>

#include "command.h"
#include "preparation_flags.h"
#include "terminal.h"
#include "throng/core/error.h"
#include "throng/core/text.h"
#include "throng/experiment/experiment.h"
#include "throng/report/tracks/track_folder.h"
#include "throng/scenario/built_in.h"
#include "throng/stats/track_comparison.h"
#include "throng/tracks/measure_tracks.h"
#include "track_flags.h"

namespace throng::cli {
namespace {

struct MeasureFlags {
    std::optional<std::string> path;
    TrackFlags tracks;
    Preparation preparation;
    std::vector<std::string> compared_paths;
    TrackFlags compared;
    Preparation compared_preparation;
    std::optional<std::int64_t> max_lag;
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
    command += spell_track_flags(flags.tracks) + spell_preparation(flags.preparation);
    add("--max-lag", flags.max_lag);
    add("--group-distance", flags.group_distance);
    if (flags.step_headings) command += " --step-headings";
    for (const std::string& path : flags.compared_paths) add("--compare", &path);
    command += spell_track_flags(flags.compared, "--compare-");
    command += spell_preparation(flags.compared_preparation, "--compare-");
    add("--out", flags.out);
    return command;
}

std::string figure_text(double value) {
    return std::isnan(value) ? "-" : fmt::format("{:.4g}", value);
}

/// "tracks", "compared", "compared 2"
std::string column_of(std::size_t set) {
    if (set == 0) return "tracks";
    return set == 1 ? "compared" : fmt::format("compared {}", set);
}

std::string unit_of(const std::string& metric, const Observations& observed) {
    for (const Observable& observable : observed.observables)
        if (metric.ends_with(observable.name) && !observable.unit.empty())
            return "  " + observable.unit;
    return "";
}

std::string means_text(const std::vector<const TrackMeasures*>& sets) {
    std::string text = fmt::format("{:<24}", "Mean over frames");
    std::vector<std::string> names;
    for (std::size_t set = 0; set < sets.size(); ++set) {
        text += fmt::format(" {:>11}", column_of(set));
        for (const Metric& metric : sets[set]->mean)
            if (!has_word(names, metric.name)) names.push_back(metric.name);
    }
    for (const std::string& name : names) {
        text += fmt::format("\n{:<24}", name);
        for (const TrackMeasures* set : sets)
            text += fmt::format(" {:>11}", figure_text(set->mean_of(name)));
        text += unit_of(name, sets.front()->observed);
    }
    return text + '\n';
}

std::string distances_text(const TrackMeasures& first, const TrackMeasures& other,
                           std::size_t set) {
    constexpr std::string_view row = "{:<24} {:>11} {:>11}  {}\n";
    std::string text = '\n' + fmt::format(row, "Distance of " + column_of(set), "Hellinger",
                                          "Wasserstein", "95% interval");
    for (const ObservedDifference& difference :
         differences_between(first.observed, other.observed)) {
        const auto& [value, low, high] = difference.wasserstein;
        const std::string interval =
            std::isnan(low) ? "-" : figure_text(low) + " to " + figure_text(high);
        text += fmt::format(row, difference.first->name,
                            fmt::format("{:.3f}", difference.hellinger), figure_text(value),
                            interval + unit_of(difference.first->name, first.observed));
    }
    return text;
}

std::string text_of(const Measurement& measurement) {
    const std::vector<const TrackMeasures*> sets = measurement.sets();
    std::string text;
    for (const TrackMeasures* set : sets) {
        auto facts = describe(*set);
        if (set != sets.front()) facts.front().first = "Compared";
        for (const auto& [name, value] : facts) text += fmt::format("{:<9} {}\n", name, value);
        text += '\n';
    }
    text += means_text(sets);
    for (std::size_t set = 1; set < sets.size(); ++set)
        text += distances_text(measurement.tracks, *sets[set], set);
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
    for (const std::string& path : flags.compared_paths) refuse_scenario(path);
    if (flags.compared_paths.empty() &&
        (flags.compared.any() || !spell_preparation(flags.compared_preparation).empty()))
        throw InputError("measure: the options that start with --compare- need --compare");
    if (flags.force && !flags.out) throw InputError("--force is for the folder of --out");
    if (flags.out && flags.out->empty()) throw InputError("--out: expected the name of a folder");
}

Measurement take_measurement(const MeasureFlags& flags) {
    std::vector<PreparedTracks> sets{
        prepare(open_track_set(flags.path.value_or(""), flags.tracks), flags.preparation)};
    const TrackInfo& first = sets.front().tracks->info();
    std::int64_t frames = first.frames;
    for (const std::string& path : flags.compared_paths) {
        sets.push_back(
            prepare_compared(open_compared_set(path, flags.compared, first, flags.tracks),
                             flags.compared_preparation, first, flags.preparation));
        frames += sets.back().tracks->info().frames;
    }

    ProgressBar progress("frame", 0, frames);
    const MeasureOptions how{.group_distance = flags.group_distance,
                             .headings_from_steps = flags.step_headings,
                             .max_lag = flags.max_lag,
                             .go_on = [&](std::int64_t done) {
                                 progress.show(done);
                                 return interrupt_status() == 0;
                             }};
    if (!flags.out) return measure_tracks(sets, how);
    return measure_into_folder({*flags.out, flags.force, command_of(flags)}, sets, how).measurement;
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
             {"--max-lag", "N", "The longest lag of the correlations, in frames (default: 2 s)",
              &flags->max_lag},
             {"--compare", "TRACKS", "A further set of tracks or a recorded run; may be repeated",
              &flags->compared_paths},
             {"--out", "DIR", "Write metrics for each frame, and a report", &flags->out},
             {"--force", "", "Replace an earlier measurement in --out", &flags->force},
             {"--json", "", "Print the summary as JSON", &flags->json}},
        .action = [flags] { return measure(*flags); }};
    add_track_flags(command, flags->tracks);
    add_preparation_flags(command, flags->preparation);
    add_compared_track_flags(command, flags->compared);
    add_preparation_flags(command, flags->compared_preparation, "--compare-");
    return command;
}

}  // namespace throng::cli
