#include "tracks.h"

#include <fmt/core.h>

#include <chrono>
#include <random>

#include "engine.h"
#include "process.h"
#include "throng/io/tracks/tracks_hdf5.h"

namespace throng::bench {
namespace {

constexpr hsize_t filmed_fish = 100;
constexpr hsize_t frames_a_minute = 1800;

/// As idtracker.ai writes it: fish that wander in a round tank, with 1% of their positions missing.
void write_film(const std::filesystem::path& path, hsize_t minutes) {
    using hdf5::Handle;
    const hdf5::Shape block{frames_a_minute, filmed_fish, 2};
    const Handle file(H5Fcreate(path.c_str(), H5F_ACC_TRUNC, H5P_DEFAULT, H5P_DEFAULT));
    const Handle dataset(H5Dcreate2(file, "trajectories", H5T_IEEE_F64LE,
                                    hdf5::space_of({minutes * frames_a_minute, filmed_fish, 2}),
                                    H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT));
    std::mt19937 random(static_cast<std::uint32_t>(minutes));
    std::uniform_real_distribution<double> share(0, 1);
    std::vector<std::array<double, 3>> school(filmed_fish);
    for (auto& fish : school) fish = {1000 * share(random) - 500, 1000 * share(random) - 500, 0};
    std::vector<double> values;
    for (hsize_t minute = 0; minute < minutes; ++minute) {
        values.clear();
        for (hsize_t frame = 0; frame < frames_a_minute; ++frame) {
            for (auto& [x, y, heading] : school) {
                heading += 0.6 * share(random) - 0.3;
                if (x * x + y * y > 1e6) heading = std::atan2(-y, -x);
                const double step = 5 + 10 * share(random);
                x += step * std::cos(heading);
                y += step * std::sin(heading);
                const bool is_lost = share(random) < 0.01;
                values.insert(values.end(), {is_lost ? NAN : x, is_lost ? NAN : y});
            }
        }
        if (H5Dwrite(dataset, H5T_NATIVE_DOUBLE, hdf5::space_of(block),
                     hdf5::select_rows(dataset, minute * frames_a_minute, block), H5P_DEFAULT,
                     values.data()) < 0)
            throw std::runtime_error("cannot write " + path.string());
    }
}

}  // namespace

void measure_long_tracks() {
    using Clock = std::chrono::steady_clock;
    fmt::print("\n`throng measure --out` of 100 fish at 30 frames a second, from HDF5\n");
    const std::filesystem::path folder = scratch_path();
    std::filesystem::create_directories(folder);
    const auto time = [&](hsize_t minutes, const char* smooth, const char* target) {
        const Clock::time_point began = Clock::now();
        const rusage usage = Process({THRONG_PROGRAM, "measure", folder / "film.h5", "--fps", "30",
                                      "--smooth", smooth, "--out", folder / "out", "--force"})
                                 .finish();
        fmt::print("  {:>3} minutes, --smooth {}: {:5.1f} s, {:5.1f} s of the processor, {} MB{}\n",
                   minutes, smooth, std::chrono::duration<double>(Clock::now() - began).count(),
                   processor_seconds(usage), usage.ru_maxrss / 1000, target);
    };
    for (const hsize_t minutes : {15, 30, 60}) {
        write_film(folder / "film.h5", minutes);
        time(minutes, "0", minutes == 60 ? "  (target: under 30 s)" : "");
    }
    time(60, "2", "");
    std::filesystem::remove_all(folder);
}

}  // namespace throng::bench
