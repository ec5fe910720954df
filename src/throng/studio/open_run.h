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

    /// The latest text, with the values that the user has set since, up to the present step.
    Recipe recipe() const;

    /// Gives the run the values of a new text at its present step, unless `is_dry`. Returns why
    /// only a restart can, if so; nothing has changed then.
    std::optional<std::string> revise(const Recipe& wanted, bool is_dry);

    /// The text that a `save` request asks for. Throws InputError.
    std::string saved(const RequestPart& what);

    /// The charts that a `diagram` request asks for. Throws InputError.
    Value diagram(const RequestPart& request) const;
};

}  // namespace throng::studio
