#include "life.h"

#include <fmt/core.h>

#include <ctime>
#include <fstream>

#include "engine.h"
#include "process.h"
#include "throng/scenario/scenario.h"
#include "throng/simulation/board.h"

namespace throng::bench {
namespace {

constexpr int board_side = 1024;
constexpr int life_rounds = 7;
constexpr const char* fill = "white = 0.25\nblack = 0.25\n";

Settings soup(int cells_a_side, const std::string& keys) {
    return parse_scenario(
        fmt::format("model = 'life'\nworld.size = [{0}, {0}]\n[life]\n{1}", cells_a_side, keys),
        "soup.toml");
}

/// The white cells, in the RLE that Golly reads as Conway's Life.
void save_for_golly(const Board& board, const std::filesystem::path& path) {
    std::ofstream file(path);
    file << fmt::format("x = {}, y = {}, rule = B3/S23\n", board.width(), board.height());
    for (std::uint32_t y = board.height(); y-- > 0;) {
        for (std::uint32_t x = 0; x < board.width(); ++x)
            file << (board.at(x, y) == Board::nobody ? 'b' : 'o');
        file << (y > 0 ? "$\n" : "!\n");
    }
}

/// The processor's time for reading the file and taking the steps, without counting cells.
double golly_seconds(const std::filesystem::path& file, int steps) {
    const std::string count = std::to_string(steps);
    const rusage usage =
        Process({"bgolly", "-a", "QuickLife", "-q", "-q", "-m", count, "-i", count, file.string()})
            .finish();
    return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           1e-6 * static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
}

double own_seconds(const Settings& settings, int steps) {
    const auto simulation = start(settings, {.threads = 1});
    const std::clock_t began = std::clock();
    for (int step = 0; step < steps; ++step) simulation->step();
    return static_cast<double>(std::clock() - began) / CLOCKS_PER_SEC;
}

bool has_golly() {
    try {
        const Process probe({"bgolly", "-q"});
        return true;
    } catch (const std::runtime_error&) {
        return false;
    }
}

void race_variants() {
    fmt::print("\nLife on 4096 × 4096 cells, each counted as an agent\n");
    const auto runner = [&](const char* name, const std::string& keys, int threads) {
        Runner made = engine(name, soup(4096, fill + keys), {.threads = threads});
        made.agents = 4096.0 * 4096;
        return made;
    };
    race({runner("Conway's sums, 1 thread", "", 1), runner("Conway's sums, every core", "", 0),
          runner("other sums, 1 thread", "survive = [1, 4]", 1),
          runner("Gaussian, 1 thread", "neighborhood = 'gaussian'", 1)},
         10, 3);
}

void measure_large_board() {
    const std::filesystem::path folder = scratch_path();
    const rusage usage = Process({THRONG_PROGRAM, "run", "life", "--set", "size=[16384,16384]",
                                  "--steps", "100", "--out", folder.string()})
                             .finish();
    std::filesystem::remove_all(folder);
    fmt::print("\nLife on 16,384 × 16,384 cells, with --out\n");
    print_ratio("peak bytes a cell", {1024.0 * static_cast<double>(usage.ru_maxrss)},
                {16384.0 * 16384}, "at most 1");
}

}  // namespace

Pairing race_golly(int steps) {
    fmt::print(
        "\nLife on {0} × {0} cells, half of them alive; {1} steps, by the processor's time\n",
        board_side, steps);
    if (!has_golly()) {
        fmt::print(
            "  No figures: bgolly is not on the PATH. Debian has it in the package golly.\n");
        return {};
    }
    const OnOneCore pinned;
    const Settings two_species = soup(board_side, fill);
    const std::filesystem::path file = scratch_path().concat(".rle");
    save_for_golly(*start(soup(board_side, "white = 0.5"), {})->frame().board, file);
    Times golly;
    Times own;
    for (int round = 0; round < life_rounds; ++round) {
        const double loading = golly_seconds(file, 1);
        golly.push_back(1e6 * (golly_seconds(file, steps + 1) - loading) / steps);
        own.push_back(1e6 * own_seconds(two_species, steps) / steps);
    }
    std::filesystem::remove(file);
    const Times ones(life_rounds, 1);
    print_ratio("QuickLife, one species, µs a step", golly, ones, "");
    print_ratio("throng, two species, 1 thread, µs a step", own, ones, "");
    print_ratio("1 thread, times QuickLife's speed", golly, own, "at least 5");
    const Times thousands_of_cells(life_rounds, board_side * board_side / 1e3);
    return {ratios_of(golly, thousands_of_cells), ratios_of(own, thousands_of_cells)};
}

void race_life() {
    // First, since a child's peak starts from this program's size.
    measure_large_board();
    // QuickLife skips what has settled, and so gains as the board thins out.
    for (const int steps : {200, 1000}) race_golly(steps);
    race_variants();
}

}  // namespace throng::bench
