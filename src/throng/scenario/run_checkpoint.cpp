// How a ScenarioRun is saved and resumed.

#include <fmt/core.h>

#include "throng/core/error.h"
#include "throng/scenario/models.h"
#include "throng/scenario/scenario.h"
#include "throng/scenario/scenario_run.h"
#include "throng/scenario/text/paths.h"

namespace throng {

void ScenarioRun::write_checkpoint(const ByteWriter::Sink& sink, std::int64_t record_every,
                                   const MetricTable& metrics, const PathChange& place) const {
    const std::string scenario = write_scenario(with_paths(settings(), place));
    RunHistory history{write_scenario(with_paths(start_, place)), write_edit_log(log_), edits_made_,
                       progress_};
    if (history.start == scenario) history.start.clear();
    throng::write_checkpoint(sink, scenario, record_every, metrics, history,
                             [&](ByteWriter& writer) { model_->save(writer); });
}

std::unique_ptr<ScenarioRun> ScenarioRun::resume(const Checkpoint& checkpoint,
                                                 const std::string& name, const std::string& folder,
                                                 const ExecutionOptions& execution) {
    const Settings settings = parse_scenario_text(checkpoint.scenario, name, folder);
    try {
        ByteReader state(checkpoint.state);
        std::unique_ptr<ScenarioRun> resumed(
            new ScenarioRun(checked_model(settings).load(settings, state, execution)));
        if (state.remaining() > 0) throw InputError("it is damaged: bytes follow the state");
        resumed->load_history(checkpoint.history, name, folder);
        return resumed;
    } catch (const InputError& error) {
        throw InputError(fmt::format("{}: cannot load the checkpoint: {}", name, error.what()));
    }
}

void ScenarioRun::load_history(const RunHistory& history, const std::string& name,
                               const std::string& folder) {
    if (!history.start.empty()) start_ = parse_scenario_text(history.start, name, folder);
    log_ = parse_edit_log_text(history.edits, name);
    require_intact(history.edits_made <= log_.size(), "it has made more edits than it lists");
    edits_made_ = history.edits_made;
    for (std::size_t index = 0; index < log_.size(); ++index) {
        const std::int64_t step = log_[index].edit.step;
        require_intact(index < edits_made_ ? step <= steps_taken() : step >= steps_taken(),
                       "an edit is out of turn");
        log_[index].origin = name;
    }
    for (const auto& [event, progress] : history.events) {
        require_intact(progress_.contains(event), "an event is unknown");
        require_intact(progress.first_fired >= -1 && progress.first_fired <= progress.last_fired &&
                           progress.last_fired <= steps_taken() && progress.steps_held >= 0 &&
                           progress.steps_held <= steps_taken() && progress.actions_done >= 0 &&
                           progress.actions_done < actions_an_event &&
                           progress.undefined_at >= -1 && progress.undefined_at <= steps_taken(),
                       "an event's steps are out of range");
        progress_[event] = progress;
    }
}

std::string ScenarioRun::snapshot() const {
    std::string bytes;
    write_checkpoint([&](std::string_view piece) { bytes += piece; }, 0, {},
                     [](const std::string& path) { return path; });
    return bytes;
}

std::unique_ptr<ScenarioRun> ScenarioRun::restore(std::string_view snapshot,
                                                  const ExecutionOptions& execution) {
    const std::string name = "snapshot";
    return resume(parse_checkpoint(snapshot, name), name, "", execution);
}

}  // namespace throng
