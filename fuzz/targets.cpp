#include "targets.h"

#include <stdexcept>

#include "throng/core/error.h"

namespace throng::fuzz {

const std::vector<Target>& targets() {
    static const std::vector<Target> all = {
        {"table", read_table, "fuzz/seeds/*.csv"},
        {"start-file", read_start_file, "fuzz/seeds/*.csv"},
        {"track-table", read_tracks, "fuzz/seeds/*.csv"},
        {"tracker", read_tracks_alone,
         "tests/cases/tracks/*.csv tests/cases/tracks/*.txt fuzz/seeds/*.fixes"},
        {"track-folder", read_track_folder, "fuzz/seeds/*.folder"},
        {"npy", read_tracks, "fuzz/seeds/*.npy"},
        {"map", read_map, "fuzz/seeds/*.map"},
        {"grid", read_grid, "fuzz/seeds/*.asc"},
        {"dis", read_datagram, "fuzz/seeds/*.dis"},
        {"pattern", read_pattern, "fuzz/seeds/*.rle fuzz/seeds/*.cells fuzz/seeds/*.lif"},
        {"formula", read_formula, "fuzz/seeds/*.formula"},
        {"script", read_script, "fuzz/seeds/*.script"},
        {"scenario", read_scenario, "fuzz/seeds/*.toml scenarios/*.toml"},
        {"edit-log", read_edit_log, "fuzz/seeds/*.edits tests/samples/edits-*.toml"},
        {"checkpoint", read_checkpoint, "fuzz/seeds/*.throng tests/samples/*.throng"},
    };
    return all;
}

bool accepts(const Target& target, std::string_view bytes) {
    try {
        target.read(bytes);
        return true;
    } catch (const InputError& error) {
        require(*error.what() != '\0', "a refusal gives a reason");
        return false;
    }
}

void require(bool holds, const char* claim) {
    if (!holds) throw std::logic_error(std::string("it does not hold that ") + claim);
}

}  // namespace throng::fuzz
