// throng_bench [PART]...    The parts are listed in run(); by default all are run.
// throng_bench --peers [--quick] [PART]...    See peers/peers.h.

#include <fmt/core.h>

#include <algorithm>
#include <string>
#include <vector>

#include "battle.h"
#include "dis.h"
#include "fields.h"
#include "life.h"
#include "peers/peers.h"
#include "scaling.h"
#include "school.h"
#include "stages.h"
#include "studio.h"
#include "sweep.h"
#include "throng/core/error.h"
#include "throng/core/execution.h"
#include "tracks.h"

namespace throng::bench {
namespace {

void run(const std::vector<std::string>& wanted) {
    const std::vector<std::pair<std::string, void (*)()>> parts = {
        // First, since a child's peak memory starts from the peak of this program.
        {"memory", measure_memory},
        {"tracks", measure_long_tracks},
        {"life", race_life},
        {"school", race_school},
        {"million", race_million},
        {"picks", race_picks},
        {"differ", race_differing},
        {"nearest", race_nearest},
        {"pair", race_pair},
        {"dense", race_dense},
        {"sizes", race_sizes},
        {"3d", race_dimensions},
        {"metrics", race_metrics},
        {"stages", profile_stages},
        {"fields", race_fields},
        {"battle", race_battle},
        {"sweep", measure_sweep},
        {"dis", measure_dis},
#ifdef THRONG_SCRIPTS
        {"studio", race_studio},
        {"wasm", race_wasm},
        {"page", measure_page},
#endif
        {"gpu-school", race_school_on_gpu},
        {"gpu-battle", race_battle_on_gpu},
    };
    std::string names;
    for (const auto& part : parts) names += " " + part.first + " ";
    for (const std::string& name : wanted)
        if (names.find(" " + name + " ") == std::string::npos)
            throw InputError(fmt::format("there is no part '{}'; choose from{}", name, names));

    fmt::print("{} cores, {}. Medians over rounds, with their range.\n", core_count(),
               simd_targets().front());
    for (const auto& [name, part] : parts)
        if (wanted.empty() || std::count(wanted.begin(), wanted.end(), name) > 0) part();
}

}  // namespace
}  // namespace throng::bench

int main(int count, char** arguments) {
    try {
        std::vector<std::string> words(arguments + 1, arguments + count);
        if (std::erase(words, "--peers") > 0)
            throng::bench::race_peers(words);
        else
            throng::bench::run(words);
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "throng_bench: %s\n", error.what());
        return 1;
    }
}
