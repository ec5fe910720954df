// Routes on the built-in maps and on real ones, judged by Dijkstra's algorithm and by walking.

#include <fstream>
#include <numeric>
#include <set>
#include <sstream>

#include "fields/walkers.h"
#include "support/checks.h"
#include "throng/formats/grid/grids.h"
#include "throng/space/terrain.h"

namespace throng::test {
namespace {

/// A walled world with a unit for each cell of the file.
Scenery scenery_of(const std::filesystem::path& path, double max_slope = INFINITY) {
    std::ostringstream bytes;
    bytes << std::ifstream(path, std::ios::binary).rdbuf();
    if (path.extension() == ".map") {
        const auto map = std::make_shared<SolidMap>(parse_moving_ai_map(bytes.str(), path));
        return {.size = {1.0 * map->width, 1.0 * map->height}, .wraps = false, .map = map};
    }
    std::vector<std::string> notes;
    const Raster heights = parse_esri_ascii(bytes.str(), path, CellUnit::guess, notes);
    Scenery scenery{2, {1.0 * heights.width, 1.0 * heights.height}, false};
    set_terrain(scenery, heights, max_slope);
    return scenery;
}

/// The least times over moves between cells up to three apart, whose slopes come straight from the
/// heights at their ends. Rows count from the top.
class Dijkstra {
public:
    Dijkstra(const Scenery& scenery, const Point& goal)
        : scenery_(scenery),
          width_(static_cast<int>(scenery.size[0])),
          height_(static_cast<int>(scenery.size[1])),
          times_(static_cast<std::size_t>(width_) * height_, INFINITY) {
        std::set<std::pair<double, int>> open{{0, cell_at(goal)}};
        times_[cell_at(goal)] = 0;
        while (!open.empty()) {
            const auto [time, to] = open.extract(open.begin()).value();
            for (int move = 0; move < 49; ++move) {
                const int dx = move % 7 - 3;
                const int dy = move / 7 - 3;
                if (std::gcd(dx, dy) != 1 || !is_clear(to % width_, to / width_, dx, dy)) continue;
                const int from = to + dy * width_ + dx;
                const double by_here = time + std::hypot(dx, dy) * slowness(from, to, dx, dy);
                if (by_here >= times_[from]) continue;
                open.erase({times_[from], from});
                open.emplace(times_[from] = by_here, from);
            }
        }
    }

    double time_from(const Point& point) const { return times_[cell_at(point)]; }

private:
    int cell_at(const Point& point) const {
        return (height_ - 1 - static_cast<int>(point[1])) * width_ + static_cast<int>(point[0]);
    }

    bool is_clear(int x, int y, int dx, int dy) const {
        const SolidMap* map = scenery_.map ? scenery_.map.get() : scenery_.impassable.get();
        for (int row = std::min(y, y + dy); row <= std::max(y, y + dy); ++row) {
            for (int column = std::min(x, x + dx); column <= std::max(x, x + dx); ++column) {
                if (column < 0 || column >= width_ || row < 0 || row >= height_) return false;
                if (map && map->solid[row * width_ + column] != 0) return false;
            }
        }
        return true;
    }

    double slowness(int from, int to, int dx, int dy) const {
        if (!scenery_.terrain) return 1;
        const Raster& heights = scenery_.terrain->heights;
        const double slope = (heights.values[to] - heights.values[from]) /
                             std::hypot(dx * heights.cell_width, dy * heights.cell_height);
        return std::exp(3.5 * std::abs(slope + 0.05) - 0.175);
    }

    const Scenery& scenery_;
    int width_;
    int height_;
    std::vector<double> times_;
};

/// Everyone who can arrive does, and the walks take about as long as the judge says.
void expect_good_walks(const Scenery& scenery, const Point& goal, double tolerance) {
    const Dijkstra judge(scenery, goal);
    Course course(scenery, goal, 1);
    const std::vector<Place> starts = course.free_places(300);
    const auto first_steps = course.steps(starts);
    for (const double speed : {0.4, 1.0}) {
        const std::vector<double> taken = course.walk(starts, speed, 2000);
        double walked = 0;
        double least = 0;
        for (std::size_t i = 0; i < starts.size(); ++i) {
            const Point start = course.world().point(starts[i]);
            const bool is_joined = std::isfinite(judge.time_from(start));
            ASSERT_EQ(std::isfinite(taken[i]), is_joined) << start[0] << ", " << start[1];
            ASSERT_EQ(first_steps[i].way != Point{}, is_joined) << start[0] << ", " << start[1];
            if (!is_joined) continue;
            walked += taken[i];
            least += judge.time_from(start);
        }
        EXPECT_NEAR(walked / least, 1, tolerance) << speed;
    }
}

TEST(RouteOnMaps, LeadsThroughTheCity) {
    expect_good_walks(scenery_of(source_path("scenarios/maps/city.map")), {70.5, 27.5, 0}, 0.05);
}

TEST(RouteOnMaps, LeadsOverThePassesOfTheRidge) {
    for (const double max_slope : {0.5, 1e9}) {
        const Scenery ridge = scenery_of(source_path("scenarios/maps/ridge.asc"), max_slope);
        expect_good_walks(ridge, {85.5, 28.5, 0}, 0.05);
        EXPECT_LT(Course(ridge, {85.5, 28.5, 0}).step({25, 28.5, 0}).way[1], -0.4);
        EXPECT_LT(Dijkstra(ridge, {65.5, 42.5, 0}).time_from({30.5, 42.5, 0}), 75);
    }
}

TEST(RouteOnMaps, LeadsThroughBerlin) {
    SKIP_WITHOUT_SHARED();
    expect_good_walks(scenery_of(shared_path("data/maps/Berlin_1_256.map")), {128.5, 128.5, 0},
                      0.05);
}

TEST(RouteOnMaps, LeadsOverRealTerrain) {
    SKIP_WITHOUT_SHARED();
    for (const double max_slope : {0.5, 1e9}) {
        for (const std::string name :
             {"west_bijou_escarpment_snippet", "hugo_site_filled", "west_bijou_gully"}) {
            SCOPED_TRACE(name);
            const Scenery scenery =
                scenery_of(shared_path("data/terrain/" + name + ".asc"), max_slope);
            const Point goal{std::floor(scenery.size[0] / 2) + 0.5,
                             std::floor(scenery.size[1] / 2) + 0.5, 0};
            expect_good_walks(scenery, goal, 0.1);
        }
    }
}

}  // namespace
}  // namespace throng::test
