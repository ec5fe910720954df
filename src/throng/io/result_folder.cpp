#include "throng/io/result_folder.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <system_error>
#include <utility>

#include "throng/core/hash.h"
#include "throng/core/text.h"
#include "throng/formats/checkpoint.h"
#include "throng/formats/pattern/pattern_file.h"
#include "throng/formats/result_tables.h"
#include "throng/io/edits_file.h"
#include "throng/io/tracks/track_files.h"
#include "throng/io/tracks/tracks_writer.h"
#include "throng/scenario/models.h"
#include "throng/scenario/scenario.h"
#include "throng/scenario/text/studio_keys.h"

namespace throng {
namespace {

namespace fs = std::filesystem;

constexpr const char* agents_name = "agents.csv";
constexpr const char* board_name = "final.rle";
constexpr const char* checkpoint_name = "checkpoint.throng";
constexpr const char* metrics_name = "metrics.csv";
constexpr const char* picture_name = "final.png";
constexpr const char* scenario_name = "scenario.toml";
constexpr const char* summary_name = "summary.json";
constexpr const char* tracks_name = "tracks.h5";
constexpr const char* golly_rule_name = "TwoSpeciesLife.rule";
constexpr const char* unfinished_name = "unfinished";
// In the order in which they get their names: a checkpoint is never ahead of its tracks.
constexpr std::array own_names = {tracks_name,  agents_name,    board_name,   golly_rule_name,
                                  edits_name,   metrics_name,   picture_name, scenario_name,
                                  summary_name, checkpoint_name};

/// Steps take at least this many times as long as saving them.
constexpr int stepping_a_saving = 50;

/// The copy of an input is named for its content, so that it never replaces other content.
std::string copy_name(const fs::path& input, std::string_view bytes) {
    return fmt::format("input-{:016x}{}", hash_text(bytes), input.extension().string());
}

bool is_input_copy(const fs::path& file) {
    const std::string name = file.filename().string();
    std::error_code ignored;
    return name.starts_with("input-") && file.stem().string().size() == 22 &&
           fs::is_regular_file(file, ignored) && name == copy_name(file, read_file(file));
}

std::vector<std::string> results_in(const fs::path& folder) {
    std::vector<std::string> found = files_among(folder, own_names);
    if (holds_users_log(folder)) std::erase(found, edits_name);
    return found;
}

bool is_whole_checkpoint(const fs::path& checkpoint) {
    std::error_code ignored;
    return checkpoint.filename() == checkpoint_name && fs::exists(checkpoint, ignored) &&
           fs::exists(checkpoint.parent_path() / summary_name, ignored);
}

bool has_unfinished_run(const fs::path& folder) {
    return is_whole_checkpoint(folder / unfinished_name / checkpoint_name);
}

void require_no_experiment(const fs::path& folder) {
    std::error_code ignored;
    for (const char* name : {"results.sqlite", "ramp.csv", "ramp.sqlite", "posterior.csv"}) {
        if (!fs::exists(folder / name, ignored)) continue;
        throw InputError(fmt::format(
            "{}: this folder holds an experiment ({}), whose files a run would replace; "
            "choose another, such as one inside it",
            folder.string(), name));
    }
}

/// Whether an edit or an event could reach other values through a formula or `like`.
bool links_may_act(const ScenarioRun& played) {
    const Settings& settings = played.start_settings();
    const std::vector<std::string> events = settings.names("events");
    return !played.log().empty() ||
           std::any_of(events.begin(), events.end(), [&](const std::string& name) {
               return settings.has_table("events." + name + ".set");
           });
}

}  // namespace

ResultFolder::Origin::Origin(const fs::path& path)
    : checkpoint_(fs::absolute(checkpoint_meant_by(path))) {
    std::error_code ignored;
    written_ = fs::last_write_time(checkpoint_, ignored);
}

bool ResultFolder::Origin::is_in(const fs::path& folder) const {
    std::error_code ignored;
    return fs::equivalent(folder, home_of(checkpoint_), ignored) &&
           fs::last_write_time(checkpoint_, ignored) == written_;
}

ResultFolder::ResultFolder(const fs::path& path, const ScenarioRun& played, Earlier earlier,
                           std::vector<std::string>& notes)
    : folder_(path) {
    require_no_experiment(path);
    const std::vector<std::string> found = results_in(path);
    if (earlier == Earlier::refuse) require_no_results(path, found);
    spares_earlier_ = has_unfinished_run(path) || (earlier == Earlier::replace && !found.empty());
    if (!played.log().empty()) require_no_users_log(path, "this run's");
    // This finds a place that cannot be written, before the first step.
    for (const char* name : own_names)
        if (name != edits_name) StagedFile(path / name).write("");

    const Settings& settings = played.start_settings();
    for (const MetricInfo& metric : played.metric_infos())
        if (metric.name == metric.subject + ".born" &&
            settings.has_table("species." + metric.subject))
            spawning_.push_back(metric.subject);
    const std::string text = write_scenario(with_paths(settings, [&](const std::string& input) {
        if (!input_paths_.contains(input)) input_paths_[input] = place_input(input, notes);
        return input_paths_[input];
    }));
    if (text.size() > max_scenario_bytes) {
        notes.push_back(
            fmt::format("with every value written out, {} is over the limit of {} and "
                        "cannot be run; the original and the checkpoint can",
                        scenario_name, format_bytes(max_scenario_bytes)));
    }
}

ResultFolder::~ResultFolder() = default;

StagedFile& ResultFolder::stage(const std::string& name) {
    return files_.try_emplace(name, folder_.path() / name).first->second;
}

std::string ResultFolder::place_input(const fs::path& input, std::vector<std::string>& notes) {
    std::error_code ignored;
    // With results in it, a folder of tracks would read as those results.
    if (fs::equivalent(input, folder_.path(), ignored)) {
        const std::vector<fs::path> files = track_files_in(input);
        if (files.size() == 1) return place_input(files[0], notes);
        if (!files.empty())
            throw InputError(folder_.path().string() +
                             ": the run starts from the tracks in this folder; choose another for "
                             "its results, such as one inside it");
    }
    for (const char* own : own_names) {
        if (!fs::equivalent(input, folder_.path() / own, ignored)) continue;
        const std::string bytes = read_file(input);
        std::string name = copy_name(own, bytes);
        if (!files_.contains(name)) stage(name).write(bytes);
        return name;
    }
    if (!fs::is_regular_file(input, ignored) && !fs::is_directory(input, ignored)) {
        notes.push_back(
            fmt::format("{} will need the file {} to repeat the run, and it is not there",
                        scenario_name, input.string()));
    }
    return path_from(folder_.path(), input);
}

bool ResultFolder::continue_tracks(const fs::path& checkpoint, std::int64_t step) {
    if (step == 0) return true;
    const fs::path earlier = checkpoint.parent_path() / tracks_name;
    std::error_code ignored;
    if (!is_whole_checkpoint(checkpoint) || !fs::exists(earlier, ignored)) return false;
    tracks_ = std::make_unique<TracksWriter>(stage(tracks_name).temporary_path(),
                                             TracksReader(earlier), step - 1, spawning_);
    return true;
}

void ResultFolder::record(const Frame& frame) {
    // A step that fails before it begins ends the run on the frame that it has already.
    if (std::exchange(recorded_step_, frame.step) == frame.step) return;
    if (tracks_) {
        tracks_->append(frame);
    } else {
        tracks_ =
            std::make_unique<TracksWriter>(stage(tracks_name).temporary_path(), frame, spawning_);
    }
}

void ResultFolder::follow(RunWatcher& watcher, Run& run, const ExecutionOptions& execution,
                          double seconds) {
    using Clock = std::chrono::steady_clock;
    const auto interval = std::chrono::duration_cast<Clock::duration>(
        std::chrono::duration<double>(std::min(seconds, 1e9)));
    save_at_ = Clock::now() + interval;
    watcher.record = [this](const Frame& frame) { record(frame); };
    watcher.between_steps = [this, &run, execution, interval] {
        const Clock::time_point began = Clock::now();
        if (began < save_at_) return;
        save_midway(run, execution);
        const Clock::time_point ended = Clock::now();
        save_at_ = ended + std::max(interval, stepping_a_saving * (ended - began));
    };
}

void ResultFolder::save_midway(Run& run, const ExecutionOptions& execution) {
    if (tracks_) tracks_->flush();
    const ScenarioRun& played = *run.simulation;
    const bool has_row = played.is_measured_now();
    if (!has_row) run.metrics.add_row(played);
    stage_state(run, summarize(run, execution), spares_earlier_);
    if (!has_row) run.metrics.drop_from(played.steps_taken());
    publish(spares_earlier_);
}

void ResultFolder::stage_state(const Run& run, const Summary& summary, bool aside) {
    const ScenarioRun& played = *run.simulation;
    const auto from_there = [&](const std::string& input) {
        const std::string& path = input_paths_.at(input);
        return aside ? (fs::path("..") / path).string() : path;
    };
    played.write_checkpoint(stage(checkpoint_name).sink(), run.record_every, run.metrics,
                            from_there);
    // The checkpoint keeps the step that the run was to reach, and scenario.toml the one it did,
    // unless an event will stop it there again.
    Settings settings = with_paths(played.start_settings(), from_there);
    if (!summary.stopped_by) settings.set("steps", summary.steps, scenario_name);
    if (!links_may_act(played)) settings = unlinked(settings);
    stage(scenario_name).write(write_scenario(settings));
    if (!played.log().empty()) stage(edits_name).write(edits_file_text(played.log()));
    write_metrics_csv(stage(metrics_name).sink(), run.metrics);
    stage(summary_name).write(to_json(summary));
}

fs::path ResultFolder::publish(bool aside) {
    fs::path place = aside ? folder_.path() / unfinished_name : folder_.path();
    for (auto& [name, file] : files_) file.sync();
    fs::create_directories(place);
    // Copies of inputs go first, since what they copy is about to be replaced.
    for (auto& [name, file] : files_)
        if (name.starts_with("input-")) file.commit();
    for (const std::string name : own_names) {
        if (files_.contains(name)) {
            files_.at(name).show_as(place / name);
        } else if (name != edits_name || !holds_users_log(place)) {
            fs::remove(place / name);
        }
    }
    std::erase_if(files_, [](const auto& file) { return file.first != tracks_name; });
    return place;
}

fs::path ResultFolder::finish(const Run& run, const Summary& summary, const Painter& paint) {
    // An exercise has no end but the one that it is given.
    const bool is_over = !summary.interrupted || (!summary.dis.empty() && !run.failure);
    const bool aside = spares_earlier_ && !is_over;
    if (tracks_) tracks_->close();
    stage_state(run, summary, aside);
    const Frame frame = run.simulation->frame();
    if (frame.board) {
        write_rle(stage(board_name).sink(), frame);
        stage(golly_rule_name).write(golly_rule_for(run.simulation->settings()));
    } else {
        write_agents_csv(stage(agents_name).sink(), frame);
    }
    stage(picture_name).write(paint(frame));

    fs::path written = publish(aside);
    if (aside) return written;
    remove_stale_inputs();
    if (const fs::path unfinished = written / unfinished_name; has_unfinished_run(written)) {
        for (const char* name : own_names) fs::remove(unfinished / name);
        std::error_code holds_more;
        fs::remove(unfinished, holds_more);
    }
    return written;
}

void ResultFolder::remove_stale_inputs() const {
    for (const fs::directory_entry& entry : fs::directory_iterator(folder_.path())) {
        const auto names_it = [&](const auto& input) {
            return input.second == entry.path().filename();
        };
        if (std::none_of(input_paths_.begin(), input_paths_.end(), names_it) &&
            is_input_copy(entry.path()))
            fs::remove(entry.path());
    }
}

fs::path ResultFolder::checkpoint_meant_by(const fs::path& path) {
    std::error_code ignored;
    fs::path checkpoint = fs::is_directory(path, ignored) ? path / checkpoint_name : path;
    const fs::path folder = checkpoint.parent_path();
    if (checkpoint.filename() != checkpoint_name || !has_unfinished_run(folder)) return checkpoint;
    return folder / unfinished_name / checkpoint_name;
}

fs::path ResultFolder::home_of(const fs::path& checkpoint) {
    if (!is_whole_checkpoint(checkpoint)) return {};
    fs::path folder = checkpoint.parent_path();
    // A user's own folder may have that name too, and then has no results around it.
    if (folder.filename() == unfinished_name && !results_in(folder.parent_path()).empty())
        folder = folder.parent_path();
    return folder.empty() ? "." : folder;
}

}  // namespace throng
