#include "throng/experiment/cluster/ranks.h"

#include <algorithm>
#include <map>

namespace throng {

std::vector<int> deal_cores(const std::vector<std::vector<int>>& allowed) {
    std::map<int, std::vector<std::size_t>> ranks_by_core;
    for (std::size_t rank = 0; rank < allowed.size(); ++rank)
        for (const int core : allowed[rank]) ranks_by_core[core].push_back(rank);

    std::vector<int> dealt(allowed.size(), 0);
    // On a tie the later rank wins, since rank 0 also keeps the results.
    const auto has_fewer = [&](std::size_t a, std::size_t b) { return dealt[a] < dealt[b]; };
    for (const auto& [core, ranks] : ranks_by_core)
        ++dealt[*std::min_element(ranks.rbegin(), ranks.rend(), has_fewer)];
    for (int& cores : dealt) cores = std::max(cores, 1);
    return dealt;
}

}  // namespace throng
