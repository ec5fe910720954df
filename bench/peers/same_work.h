#pragma once

// A race means nothing unless all do the same work. Each check prints what it found, throws if the
// peer fails, and returns the peer's version.

#include "python_peer.h"

namespace throng::bench {

/// After a step without noise, the peer's first `compared` agents stand and head as throng's do.
std::string check_flock(const PythonPeer::Script& script, Settings settings, std::size_t compared);

/// The same for all fish and sharks of `fish-school`, at several steps of a run, and again with
/// nobody avoiding the rocks, so that many slide along them.
std::string check_pond(const PythonPeer::Script& script, Settings settings);

/// At each of some steps, the peer's particles have moved by `speed`, and its lists hold every pair
/// within `range`.
std::string check_gas(const PythonPeer::Script& script, const Settings& settings, double range,
                      double speed);

/// Counted here, in a wrapped square.
double mean_neighbors(std::vector<PythonPeer::Agent> agents, const Settings& settings,
                      double range);

}  // namespace throng::bench
