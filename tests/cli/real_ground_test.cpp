// Battles through real streets and over real heights, run as a user would run them.

#include <fmt/core.h>

#include <array>
#include <cmath>
#include <ostream>

#include "cli/sandbox.h"
#include "support/checks.h"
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

/// The file's walls, or its cells without data and the inner ones that are too steep.
SolidMap solid_cells(const Ground& ground) {
    const std::string bytes = read_file(ground.path());
    if (ground.is_map()) return parse_moving_ai_map(bytes, ground.file);
    std::vector<std::string> notes;
    const Raster heights =
        ground.file.ends_with(".tif")
            ? decode_geotiff(bytes, ground.file, CellUnit::guess, 100'000'000, notes)
            : parse_esri_ascii(bytes, ground.file, CellUnit::guess, notes);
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

}  // namespace
}  // namespace throng::test
