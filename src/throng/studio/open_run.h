#pragma once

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

    /// With the values that the user has set up to the present step.
    Recipe recipe() const;

    /// The text that a `save` request asks for. Throws InputError.
    std::string saved(const RequestPart& what);

    /// The charts that a `diagram` request asks for. Throws InputError.
    Value diagram(const RequestPart& request) const;
};

}  // namespace throng::studio
