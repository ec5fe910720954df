#pragma once

#include <string>
#include <vector>

namespace throng::bench {

/// Races the peers. `words` name parts, by default all; "--quick" only shows that they work. A
/// whole run rewrites the figures in docs/performance.md and docs/images/peers.svg. The part
/// "fish-school" has figures of its own there and in README.md, which it also rewrites when named.
void race_peers(std::vector<std::string> words);

}  // namespace throng::bench
