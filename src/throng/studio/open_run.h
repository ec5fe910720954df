#pragma once

#include <optional>
#include <string>
#include <vector>

#include "throng/studio/file_store.h"
#include "throng/studio/recipe.h"
#include "throng/studio/timeline/player.h"
#include "throng/studio/views/reporter.h"

namespace throng::studio {

/// The run that the page shows, and what it came from.
struct OpenRun {
    Recipe opened;
    Player player;
    Reporter reporter;
    std::optional<Recipe> revised;  ///< the last text that was applied while it ran
    std::vector<std::string> warnings;
    std::int64_t files_version = 0;  ///< of the files that it started with

    /// What it was opened with, and the labels that were set since.
    Recipe start() const;

    /// The latest text, with the values that the user has set since, up to the present step.
    Recipe recipe() const;

    /// `recipe`, made so that a start keeps the counts that the user has set. A start file decides
    /// its species' count, so an event at step 0 sets that.
    Recipe with_lasting_counts(Recipe recipe) const;

    /// Whether its snapshots hold for any course from that start.
    bool began_with(const Recipe& other, const FileStore& files) const;

    /// The protocol's RunRecord.
    Value record() const;
    /// Takes the course of a record that has the same start, and heads for its step.
    void follow(const RequestPart& record, EditLog edits, const Host& host);

    /// Gives the run the values of a new text at its present step, unless `is_dry`. Returns why
    /// only a restart can, if so; nothing has changed then.
    std::optional<std::string> take_text(const Recipe& wanted, bool is_dry);

    /// Carries out a `revise` request. Throws InputError.
    Value revise(const RequestPart& request, const FileStore& files,
                 const ExecutionOptions& execution, Body& body);

    /// The text that a `save` request asks for. Throws InputError.
    std::string saved(const RequestPart& what);

    /// The charts that a `diagram` request asks for. Throws InputError.
    Value diagram(const RequestPart& request) const;
};

/// The recipe as one file. `started` is a run of it.
std::string text_of(Recipe recipe, const ScenarioRun& started);

}  // namespace throng::studio
