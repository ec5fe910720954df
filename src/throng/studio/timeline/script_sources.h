#pragma once

#include <map>
#include <optional>
#include <string>

#include "throng/params/settings.h"

namespace throng::studio {

/// Where a run's scripts stand in the user's files. The run itself forgets that once a script comes
/// from an edit or a snapshot.
class ScriptSources {
public:
    /// Its scripts replace those that were known at the same paths.
    void learn(const Settings& written);

    /// The message with the user's file and line, if it tells of a fault in a script of `running`.
    std::optional<std::string> located(const std::string& message, const Settings& running) const;

private:
    std::map<std::string, Entries::Entry> scripts_;
};

}  // namespace throng::studio
