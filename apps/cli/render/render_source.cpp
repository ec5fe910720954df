#include "render/render_source.h"

#include <fmt/core.h>

#include <filesystem>
#include <optional>

#include "terminal.h"
#include "throng/core/error.h"
#include "throng/io/scenario_file.h"
#include "throng/io/tracks/track_source.h"
#include "throng/io/tracks/tracks_reader.h"
#include "throng/scenario/built_in.h"

namespace throng::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view checkpoint_name = "checkpoint.throng";
constexpr std::string_view tracks_name = "tracks.h5";

class LiveFrames : public FrameSource {
public:
    /// Without a `last_step`, it ends where the run does.
    LiveFrames(std::unique_ptr<ScenarioRun> simulation, std::optional<std::int64_t> last_step,
               ExecutionOptions execution)
        : simulation_(std::move(simulation)),
          last_step_(last_step),
          execution_(std::move(execution)) {}

    std::int64_t step() const override { return simulation_->steps_taken(); }
    std::int64_t last_step() const override {
        return last_step_.value_or(simulation_->last_step());
    }
    Frame frame() const override { return simulation_->frame(); }
    const Simulation& simulation() const override { return *simulation_; }
    Battlefield battlefield() const override { return battlefield_of(*simulation_); }
    void advance() override { simulation_->step(); }

    void rewind() override {
        if (step() == 0) return;
        const Settings settings = simulation_->start_settings();
        EditLog log = simulation_->log();
        simulation_.reset();  // two runs at once might not fit in memory
        std::vector<std::string> told_before;
        simulation_ = start_simulation(settings, execution_, told_before);
        simulation_->replay(std::move(log));
    }

    /// Movies and trails are planned for the last step, which only running shows if an event
    /// decides it.
    void find_last_step() {
        if (!simulation_->may_be_stopped()) return;
        ProgressBar progress("step", step(), last_step());
        for (; !simulation_->is_over(); advance()) progress.show(step());
        last_step_ = step();
        rewind();
    }

protected:
    void replay(EditLog log) { simulation_->replay(std::move(log)); }

private:
    std::unique_ptr<ScenarioRun> simulation_;
    std::optional<std::int64_t> last_step_;
    ExecutionOptions execution_;
};

/// A folder's scenario, run again up to its checkpoint.
class RepeatedFrames : public LiveFrames {
public:
    RepeatedFrames(const fs::path& scenario, const ScenarioFlags& flags, std::int64_t last_step,
                   std::uint64_t last_hash, EditLog log, History history)
        : LiveFrames(start_scenario(scenario.string(), flags), last_step, chosen_execution(flags)),
          scenario_(scenario.string()),
          last_hash_(last_hash),
          history_(history) {
        replay(std::move(log));
    }

    void advance() override {
        const std::int64_t before = step();
        try {
            LiveFrames::advance();
        } catch (const InputError&) {
            // What ended the run, or only broke it off, has left a whole step.
            if (step() == before) throw;
        }
        if (step() < last_step() || simulation().hash() == last_hash_) return;
        const std::string problem = scenario_ + " no longer leads to the folder's checkpoint";
        if (history_ == History::simulation)
            throw InputError(fmt::format(
                "{}, and a movie of a layer or a diagram has to repeat the run; render {} itself "
                "for the run that it gives now, or draw the checkpoint as a .png, .svg or .pdf",
                problem, scenario_));
        throw InputError(fmt::format(
            "{}, so this would show another run; give `throng run` --record to keep a run's own "
            "frames, or render {} itself for the run that it gives now",
            problem, scenario_));
    }

private:
    std::string scenario_;
    std::uint64_t last_hash_;
    History history_;
};

/// The recorded frames before a checkpoint, in its scenery, and then the checkpoint's own.
class RecordedFrames : public FrameSource {
public:
    RecordedFrames(const fs::path& path, std::unique_ptr<Simulation> saved)
        : tracks_(path), saved_(std::move(saved)), last_(saved_->frame()) {
        while (count_ < tracks_.frame_count() && tracks_.step(count_) < last_.step) ++count_;
    }

    std::int64_t step() const override {
        return index_ < count_ ? tracks_.step(index_) : last_.step;
    }
    std::int64_t last_step() const override { return last_.step; }
    std::int64_t interval() const override {
        return count_ < 2 ? std::max<std::int64_t>(last_.step - first_step(), 1)
                          : tracks_.step(count_ - 1) - tracks_.step(count_ - 2);
    }

    Frame frame() const override {
        if (index_ == count_) return last_;
        Frame frame = tracks_.frame(index_);
        if (frame.scenery.dimensions != last_.scenery.dimensions ||
            frame.scenery.size != last_.scenery.size)
            throw InputError(
                fmt::format("{} is of another world than the {} beside it; expected "
                            "the files of one run",
                            tracks_name, checkpoint_name));
        frame.scenery = last_.scenery;
        for (SpeciesFrame& species : frame.species) add_fallen(species);
        return frame;
    }

    const Simulation& simulation() const override { return *saved_; }
    Battlefield battlefield() const override { return battlefield_of(*saved_); }
    void advance() override { ++index_; }
    void rewind() override { index_ = 0; }

private:
    /// Those of the checkpoint that had fallen by then.
    void add_fallen(SpeciesFrame& species) const {
        for (const SpeciesFrame& last : last_.species) {
            if (last.name != species.name || last.dead < species.dead) continue;
            const std::size_t later = (last.dead - species.dead) * last_.scenery.dimensions;
            species.fallen = last.fallen;
            species.fallen.resize(last.fallen.size() - std::min(later, last.fallen.size()));
        }
    }

    std::int64_t first_step() const { return count_ > 0 ? tracks_.step(0) : last_.step; }

    TracksReader tracks_;
    std::unique_ptr<Simulation> saved_;
    Frame last_;
    std::size_t count_ = 0;
    std::size_t index_ = 0;
};

/// The run that led to `saved`, at its start; null if the scenario no longer leads there.
std::unique_ptr<FrameSource> repeated_if_same(const fs::path& scenario, const ScenarioFlags& flags,
                                              const ScenarioRun& saved) {
    try {
        auto frames = std::make_unique<RepeatedFrames>(scenario, flags, saved.steps_taken(),
                                                       saved.hash(), saved.log(), History::frames);
        ProgressBar progress("step", 0, frames->last_step());
        for (; frames->step() < frames->last_step(); frames->advance())
            progress.show(frames->step());
        frames->rewind();
        return frames;
    } catch (const InputError&) {
        return nullptr;
    }
}

bool is_built_in(const std::string& name) {
    for (const BuiltInScenario& scenario : built_in_scenarios())
        if (scenario.name == name) return true;
    return false;
}

/// Whether `input` holds tracks, without the checkpoint of a run.
bool are_bare_tracks(const std::string& input) {
    const fs::path path(input);
    const fs::path folder = path.filename() == tracks_name ? path.parent_path() : path;
    std::error_code ignored;
    return !is_built_in(input) && !fs::exists(folder / checkpoint_name, ignored) &&
           looks_like_tracks(path);
}

/// The result folder that `input` is, or is the checkpoint or the tracks of.
std::optional<fs::path> result_folder(const std::string& input) {
    fs::path path(input);
    if (path.filename() == checkpoint_name || path.filename() == tracks_name)
        return path.has_parent_path() ? path.parent_path() : ".";
    std::error_code ignored;
    if (!fs::is_directory(path, ignored)) return std::nullopt;
    if (fs::exists(path / checkpoint_name, ignored)) return path;
    if (is_built_in(input)) return std::nullopt;
    throw InputError(fmt::format(
        "{}: this folder has no {}; expected one that `throng run --out` wrote, or a scenario",
        input, checkpoint_name));
}

}  // namespace

std::unique_ptr<FrameSource> open_frames(const std::string& input, const ScenarioFlags& flags,
                                         const TrackChoice& choice, History history) {
    if (choice.any() && (is_built_in(input) || input.ends_with(".toml")) &&
        !looks_like_tracks(input))
        throw InputError(input +
                         ": a scenario takes none of the options for tracks; change it with --set");
    if (choice.any() || are_bare_tracks(input)) return open_track_frames(input, flags, choice);
    const std::optional<fs::path> folder = result_folder(input);
    if (!folder) {
        auto frames = std::make_unique<LiveFrames>(start_scenario(input, flags), std::nullopt,
                                                   chosen_execution(flags));
        if (history != History::none) frames->find_last_step();
        return frames;
    }

    const fs::path scenario = *folder / "scenario.toml";
    if (flags.change_values() || flags.replay)
        throw InputError(
            fmt::format("{}: --replay, --steps, --seed and --set cannot change a finished run; "
                        "to draw a changed one, render {}",
                        input, scenario.string()));
    auto saved = load_checkpoint(*folder / checkpoint_name, chosen_execution(flags)).simulation;
    const std::int64_t last_step = saved->steps_taken();
    if (history == History::none || last_step == 0)
        return std::make_unique<LiveFrames>(std::move(saved), last_step, chosen_execution(flags));

    std::error_code ignored;
    if (history == History::frames && fs::exists(*folder / tracks_name, ignored)) {
        // Tracks hold no shots.
        if (battlefield_of(*saved).has_fire)
            if (auto frames = repeated_if_same(scenario, flags, *saved)) return frames;
        return std::make_unique<RecordedFrames>(*folder / tracks_name, std::move(saved));
    }
    if (history == History::simulation && !fs::exists(scenario, ignored))
        throw InputError(fmt::format(
            "{} is missing, and a movie of a layer or a diagram has to repeat the run; render the "
            "scenario that made this folder, or draw the checkpoint as a .png, .svg or .pdf",
            scenario.string()));
    const std::uint64_t hash = saved->hash();
    EditLog log = saved->log();
    saved.reset();  // two runs at once might not fit in memory
    return std::make_unique<RepeatedFrames>(scenario, flags, last_step, hash, std::move(log),
                                            history);
}

}  // namespace throng::cli
