#pragma once

#include <atomic>
#include <mutex>

#include "throng/params/settings.h"
#include "throng/script/formula.h"

namespace throng {

/// The events with their links resolved, and all that those depend on.
struct Settings::LinkedEvents {
    /// The values of variables and sets, by path.
    using Context = std::map<std::string, Value>;

    std::shared_ptr<const Entries> given;
    std::vector<std::string> names;  ///< of the species and the sets
    Context context;                 ///< for all but their `set` tables
    Context context_of_assignments;
    std::map<std::string, Formula> assigned_formulas;  ///< those of the `set` tables, by text
    Entries used;
    mutable std::atomic<bool> is_complete = false;  ///< whether check_complete() has passed them
};

/// What is made when it is first wanted, perhaps by several threads that share the settings.
struct Settings::Joined {
    /// Whether the `set` tables in LinkedEvents are for other values of the variables. A ramp
    /// changes its variable at each firing, so they are linked anew only as they are read.
    bool has_stale_assignments = false;
    std::mutex mutex;
    std::map<std::string, Entries> assignments;  ///< by table, under `mutex`

    std::once_flag is_made;
    Entries given;
    Entries used;
};

}  // namespace throng
