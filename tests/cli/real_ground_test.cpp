// Battles through real streets and over real heights, run as a user would run them.

#include <fmt/core.h>

#include <array>
#include <cmath>
#include <ostream>

#include "cli/sandbox.h"
#include "support/scenes.h"
#include "throng/formats/grid/grids.h"
#include "throng/io/files.h"
#include "throng/io/raster/geotiff.h"
#include "throng/io/tracks/tracks_reader.h"

namespace throng::test {
namespace {

using Pair = std::array<double, 2>;

struct Ground {
    std::string name;
    std::string file;  ///< in shared/data
    Pair size;
    std::array<Pair, 2> camps;  ///< blue's and red's; each side makes for the other's
    double max_slope = 100;

    bool is_map() const { return file.ends_with(".map"); }
    std::string path() const { return shared_path("data/" + file).string(); }
};

std::ostream& operator<<(std::ostream& out, const Ground& ground) {
    return out << ground.name;
}

std::string scenario(const Ground& ground) {
    std::string text = fmt::format("steps = 400\nworld = {{ size = [{}, {}], edges = 'walls' }}\n",
                                   ground.size[0], ground.size[1]);
    text += ground.is_map() ? fmt::format("obstacles.map = '{}'\n", ground.path())
                            : fmt::format("terrain = {{ heights = '{}', max_slope = {} }}\n",
                                          ground.path(), ground.max_slope);
    const std::array names = {"blue", "red"};
    for (std::size_t side = 0; side < 2; ++side) {
        const auto [x, y] = ground.camps[side];
        const Pair goal = ground.camps[1 - side];
        text +=
            fmt::format(R"(
[species.{}]
count = 100
enemies = ["{}"]
motion = "free"
speed = 1
latency = 0.5
start.region = [[{}, {}], [{}, {}]]
morale = {{ switch = 1.1, kill = 1.5, start_bold = true }}
climb.room = {{ of = "friends", width = 0.25, weight = -1 }}
climb.enemies = {{ of = "enemies", width = 2, weight = {{ bold = 0.2, timid = -0.7 }} }}
goal = {{ at = [{}, {}], radius = 3, weight = {{ bold = 0.7, timid = 0 }} }}
)",
                        names[side], names[1 - side], x - 6, y - 6, x + 6, y + 6, goal[0], goal[1]);
    }
    return text;
}

Raster heights_of(const Ground& ground) {
    const std::string bytes = read_file(ground.path());
    std::vector<std::string> notes;
    return ground.file.ends_with(".tif")
               ? decode_geotiff(bytes, ground.file, CellUnit::guess, 100'000'000, notes)
               : parse_esri_ascii(bytes, ground.file, CellUnit::guess, notes);
}

/// The file's walls, or its cells without data and the inner ones that are too steep.
SolidMap solid_cells(const Ground& ground) {
    if (ground.is_map()) return parse_moving_ai_map(read_file(ground.path()), ground.file);
    const Raster heights = heights_of(ground);
    const std::vector<float>& z = heights.values;
    const std::size_t width = heights.width;
    SolidMap map{heights.width, heights.height, {}};
    for (std::size_t i = 0; i < z.size(); ++i) {
        double slope = 0;
        if (i >= width && i + width < z.size() && i % width != 0 && (i + 1) % width != 0) {
            slope = std::hypot((z[i + 1] - z[i - 1]) / (2 * heights.cell_width),
                               (z[i + width] - z[i - width]) / (2 * heights.cell_height));
        }
        map.solid.push_back(std::isnan(z[i]) || slope > ground.max_slope ? 1 : 0);
    }
    return map;
}

int count_in_solid_cells(const Frame& frame, const SolidMap& map, const Pair& size) {
    int count = 0;
    for (const SpeciesFrame& side : frame.species) {
        for (std::size_t i = 0; i < side.positions.size(); i += 2) {
            const auto column = static_cast<std::size_t>(side.positions[i] / size[0] * map.width);
            const auto row = static_cast<std::size_t>(side.positions[i + 1] / size[1] * map.height);
            count += map.solid.at((map.height - 1 - row) * map.width + column);
        }
    }
    return count;
}

std::size_t count_near(const SpeciesFrame& side, const Pair& place, double distance) {
    std::size_t count = 0;
    for (std::size_t i = 0; i < side.positions.size(); i += 2) {
        if (std::hypot(side.positions[i] - place[0], side.positions[i + 1] - place[1]) < distance)
            ++count;
    }
    return count;
}

class RealGround : public Sandbox, public testing::WithParamInterface<Ground> {
protected:
    void SetUp() override {
        SKIP_WITHOUT_SHARED();
        write("battle.toml", scenario(GetParam()));
    }
};

TEST_P(RealGround, SidesMeetFightAndArriveWithoutEnteringASolidCell) {
    const Ground& ground = GetParam();
    output("throng run battle.toml --threads 1 --record 1 --out battle");
    const TracksReader tracks(path("battle/tracks.h5"));
    ASSERT_EQ(tracks.frame_count(), 401U);

    const SolidMap map = solid_cells(ground);
    ASSERT_THAT(map.solid, testing::Contains(1));
    for (std::size_t step = 0; step < tracks.frame_count(); ++step)
        ASSERT_EQ(count_in_solid_cells(tracks.frame(step), map, ground.size), 0) << "step " << step;

    const std::vector<SpeciesFrame> sides = tracks.frame(400).species;
    EXPECT_GT(sides[0].dead + sides[1].dead, 20U);
    const std::size_t alive = sides[0].ids.size() + sides[1].ids.size();
    const std::size_t arrived =
        count_near(sides[0], ground.camps[1], 10) + count_near(sides[1], ground.camps[0], 10);
    EXPECT_GT(alive, 50U);
    EXPECT_GE(arrived, alive * 9 / 10);
}

TEST_P(RealGround, AResumedBattleEndsAsAnUnbrokenOne) {
    output("throng run battle.toml --steps 50 --threads 2 --out parts");
    EXPECT_EQ(hash("--resume parts --steps 150"), hash("battle.toml --steps 150 --threads 1"));
}

INSTANTIATE_TEST_SUITE_P(
    Shared, RealGround,
    testing::Values(
        Ground{"Berlin", "maps/Berlin_1_256.map", {128, 128}, {{{16, 99}, {102, 60}}}},
        Ground{"Watershed", "terrain/hugo_site_filled.asc", {76, 55}, {{{28, 38}, {58, 18}}}, 0.5},
        Ground{"Luxembourg", "terrain/luxembourg-elev.tif", {57, 83}, {{{16, 64}, {34, 20}}}},
        Ground{"Escarpment",
               "terrain/west_bijou_escarpment_snippet.asc",
               {93, 62},
               {{{14, 31}, {70, 31}}},
               0.2},
        Ground{"Gully", "terrain/west_bijou_gully.asc", {43, 89}, {{{17, 74}, {31, 18}}}}),
    testing::PrintToStringParamName());

using RealGroundBySet = Sandbox;

TEST_F(RealGroundBySet, TheBuiltInBattlesTakeOtherGround) {
    SKIP_WITHOUT_SHARED();
    const std::string data = shared_path("data").string();
    for (const std::string& battle :
         {fmt::format("city --steps 200 --set map='{}/maps/Berlin_1_256.map'", data),
          fmt::format("rout --set heights='{}/terrain/luxembourg-elev.tif'", data)}) {
        output("throng run " + battle + " --threads 1 --record 300 --force --out battle");
        const std::vector<SpeciesFrame> sides =
            TracksReader(path("battle/tracks.h5")).frame(1).species;
        EXPECT_GT(sides[0].dead + sides[1].dead, 20U) << battle;
    }
}

/// As the manual says: a cell without data has the mean of its neighbors, or else the lowest
/// height.
Raster filled(const Raster& heights) {
    float lowest = INFINITY;
    for (const float height : heights.values) lowest = std::fmin(lowest, height);
    const std::int64_t width = heights.width;
    Raster whole = heights;
    for (std::int64_t cell = 0; cell < std::ssize(whole.values); ++cell) {
        if (!std::isnan(heights.values[cell])) continue;
        double sum = 0;
        int count = 0;
        for (int near = 0; near < 9; ++near) {
            const auto x = std::clamp<std::int64_t>(cell % width + near % 3 - 1, 0, width - 1);
            const auto y =
                std::clamp<std::int64_t>(cell / width + near / 3 - 1, 0, heights.height - 1);
            if (std::isnan(heights.values[y * width + x])) continue;
            sum += heights.values[y * width + x];
            ++count;
        }
        whole.values[cell] = count > 0 ? static_cast<float>(sum / count) : lowest;
    }
    return whole;
}

/// A line of sight does not depend on the cells' size.
std::string for_gdal(const Raster& heights) {
    std::string text = fmt::format("ncols {}\nnrows {}\nxllcorner 0\nyllcorner 0\ncellsize 1\n",
                                   heights.width, heights.height);
    for (const float height : heights.values) text += fmt::format("{:.4f}\n", height);
    return text;
}

/// Meters between the ground and the line from eyes above one cell's center to eyes above
/// another's, where it crosses the columns or the rows between them.
double headroom(const Raster& heights, std::size_t from, std::size_t to) {
    const auto at = [&](int x, int y) -> double {
        return heights.values[static_cast<std::size_t>(y) * heights.width + x];
    };
    const auto place = [&](std::size_t cell) {
        return std::array{static_cast<int>(cell % heights.width),
                          static_cast<int>(cell / heights.width)};
    };
    const std::array a = place(from);
    const std::array b = place(to);
    double least = 1.7;
    for (const int axis : {0, 1}) {
        for (int line = std::min(a[axis], b[axis]) + 1; line < std::max(a[axis], b[axis]); ++line) {
            const double share = static_cast<double>(line - a[axis]) / (b[axis] - a[axis]);
            const double across = std::lerp(a[1 - axis], b[1 - axis], share);
            const auto ground = [&](double whole) {
                return axis == 0 ? at(line, static_cast<int>(whole))
                                 : at(static_cast<int>(whole), line);
            };
            least =
                std::min(least, 1.7 + std::lerp(at(a[0], a[1]), at(b[0], b[1]), share) -
                                    std::lerp(ground(std::floor(across)), ground(std::ceil(across)),
                                              across - std::floor(across)));
        }
    }
    return least;
}

void expect_right(bool is_seen, double room) {
    EXPECT_TRUE(std::abs(room) < 1e-3 || is_seen == (room > 0)) << room << " m";
}

using RealHeights = Sandbox;

// GDAL passes a horizon on from cell to cell, which blurs it. Where the two differ, a walk along
// the line must side with throng.
TEST_F(RealHeights, HideWhatGdalSaysTheyHide) {
    SKIP_WITHOUT_SHARED();
    SKIP_WITHOUT("gdal_viewshed");
    for (const std::string file : {"hugo_site_filled.asc", "luxembourg-elev.tif",
                                   "west_bijou_escarpment_snippet.asc", "west_bijou_gully.asc"}) {
        GivenInputs inputs;
        const Raster& heights = inputs.rasters["h"] = heights_of({.file = "terrain/" + file});
        const Raster ground = filled(heights);
        write("h.asc", for_gdal(ground));
        std::vector<std::size_t> cells;
        for (std::size_t cell = 0; cell < heights.values.size(); ++cell)
            if (!std::isnan(heights.values[cell])) cells.push_back(cell);

        // By whether throng sees it, and whether GDAL does.
        std::array<std::array<double, 2>, 2> counts{};
        for (std::size_t post = 1; post < 10; post += 2) {
            const std::size_t cell = cells[cells.size() * post / 10];
            const std::size_t row = cell / heights.width;
            const Point at{static_cast<double>(cell % heights.width) + 0.5,
                           static_cast<double>(heights.height - row) - 0.5, 0};
            output(fmt::format(
                "gdal_viewshed -q -cc 0 -oz 1.7 -tz 1.7 -ox {} -oy {} -f ENVI h.asc seen", at[0],
                at[1]));
            const std::string theirs = read("seen");
            const Settings settings = scene(
                fmt::format("world = {{ size = [{}, {}], edges = 'walls' }}\n"
                            "terrain = {{ heights = 'h', block_sight = true }}\nspecies.a = {{}}",
                            heights.width, heights.height));
            const Raster ours = start_at(settings, {{"a", {at}}}, inputs)->layer("a.sight").raster;
            const std::size_t parts = ours.width / heights.width;
            for (const std::size_t other : cells) {
                const std::size_t center =
                    (other / heights.width * parts + parts / 2) * ours.width +
                    other % heights.width * parts + parts / 2;
                const bool is_seen = ours.values.at(center) > 0;
                const bool gdal_sees = theirs.at(other) != 0;
                ++counts[static_cast<int>(is_seen)][static_cast<int>(gdal_sees)];
                if (is_seen != gdal_sees) expect_right(is_seen, headroom(ground, cell, other));
            }
        }
        const double all = 5.0 * static_cast<double>(cells.size());
        fmt::print("{}: both see {:.3f}, neither {:.3f}, only throng {:.3f}, only GDAL {:.3f}\n",
                   file, counts[1][1] / all, counts[0][0] / all, counts[1][0] / all,
                   counts[0][1] / all);
        EXPECT_GT(std::min(counts[0][0], counts[1][1]), counts[0][1] + counts[1][0]) << file;
    }
}

}  // namespace
}  // namespace throng::test
