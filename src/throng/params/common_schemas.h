#pragma once

#include <string>
#include <string_view>
#include "throng/params/parameter.h"

namespace throng {

/// `schema` with the tables of `[events.NAME]`, which every model has and the catalog carries out.
Schema with_events(Schema schema);

/// The keys of an event's `set` are paths themselves. This gives "events.relief.set" for
/// "events.relief.set.species.white.speed", likewise "fit", and "" for a path that lies below no
/// such table.
std::string assignments_around(std::string_view path);

/// `schema` with the tables of `[studio]` and `[fit]`, which every model has and none reads.
Schema with_studio(Schema schema);

/// Whether a path or a pattern lies in `[studio]` or `[fit]`, which have no effect on a run.
bool is_aside_from_run(std::string_view path);

}  // namespace throng
