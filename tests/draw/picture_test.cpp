#include "throng/draw/picture.h"

#include <cairo.h>

#include <algorithm>
#include <cstring>

#include "draw/frames.h"
#include "draw/pixels.h"
#include "support/checks.h"
#include "throng/draw/label.h"
#include "throng/draw/scene/trails.h"

namespace throng::test {
namespace {

using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

TEST(Picture, ShowsEachAgentInItsColorWithYUp) {
    Frame frame = world(100, 50);
    add_species(frame, blue, 4, {{20, 40}});
    add_species(frame, orange, 4, {{70, 10}});
    const Picture picture(frame);
    EXPECT_EQ(picture.at(20, 40), blue);
    EXPECT_EQ(picture.at(70, 10), orange);
    EXPECT_EQ(picture.at(20, 10), water);
    EXPECT_EQ(picture.at(70, 40), water);
}

TEST(Picture, ZoomsToARegion) {
    // The region has the world's shape, so Picture::at() takes (2 (x − 40), 2 (y − 5)).
    const PictureOptions zoomed{.width = 1000, .region = Region{{40, 5}, {90, 30}}};
    Frame frame = world(100, 50);
    std::vector<Point> crowd(20000, {5, 45});
    crowd.push_back({70, 10});
    add_species(frame, orange, 4, crowd);
    SolidMap map{10, 5, std::vector<std::uint8_t>(50)};
    map.solid[2 * 10 + 5] = 1;  // from (50, 20) to (60, 30)
    frame.scenery.map = std::make_shared<SolidMap>(map);
    const Picture picture(frame, zoomed);
    EXPECT_EQ(picture.at(60, 10), orange);
    EXPECT_EQ(picture.at(63, 10), orange);
    EXPECT_EQ(picture.at(66, 10), water);
    EXPECT_NE(picture.at(21, 31), water);
    EXPECT_NE(picture.at(39, 49), water);
    EXPECT_EQ(picture.at(21, 29), water);
    EXPECT_EQ(picture.at(41, 49), water);
}

TEST(Picture, TurnsAFishTheWayItHeads) {
    for (const Point& heading : {Point{1, 0}, Point{0, 1}, Point{-0.6, 0.8}, Point{0.6, -0.8}}) {
        Frame frame = world(100, 100);
        add_species(frame, blue, 40, {{50, 50}}, heading);
        const Picture picture(frame);
        const auto at = [&](double ahead, double aside) {
            return picture.at(50 + ahead * heading[0] - aside * heading[1],
                              50 + ahead * heading[1] + aside * heading[0]);
        };
        EXPECT_EQ(at(18, 0), blue);      // the snout
        EXPECT_EQ(at(-19, 0), water);    // the fork of the tail
        EXPECT_EQ(at(10, 3.5), blue);    // the body is broad in front,
        EXPECT_EQ(at(-10, 3.5), water);  // narrow behind,
        EXPECT_EQ(at(0, 9), water);      // and slender
    }
}

TEST(Picture, KeepsTinyFishVisibleAndPredatorsLarger) {
    Frame frame = world(1e6, 1e6);
    add_species(frame, blue, 1, {{3e5, 5e5}});
    add_species(frame, orange, 4, {{7e5, 5e5}});
    const Picture picture(frame);
    EXPECT_GE(picture.find(is_bluish).width(), 12);
    EXPECT_GE(picture.find(is_reddish).width(), 24);
}

TEST(Picture, KeepsTheWorldsProportions) {
    for (const double aspect : {0.05, 1.0, 1.6, 20.0}) {
        const Picture picture(world(100 * aspect, 100));
        EXPECT_NEAR(1.0 * picture.world().width() / picture.world().height() / aspect, 1, 0.04);
        EXPECT_EQ(picture.pixels().height % 2, 0);
    }
    for (const Frame& extreme : {world(1e7, 1), world(1, 1e7), world(1e-6, 1e-6, 1)})
        EXPECT_LT(draw_pixels(extreme, {.width = 1000}).height, 1200);
}

TEST(Picture, ContinuesObstaclesAndFishAcrossASeamButNotAWall) {
    Frame frame = world(100, 100);
    frame.scenery.discs = {{{2, 2}, 10}};
    frame.scenery.polygons = {{{90, 40}, {110, 40}, {110, 60}, {90, 60}}};
    add_species(frame, blue, 20, {{50, 99}}, {0, 1});
    for (const bool wraps : {true, false}) {
        frame.scenery.wraps = wraps;
        const Picture picture(frame);
        EXPECT_EQ(picture.at(5, 5), rock);
        EXPECT_EQ(picture.at(95, 50), rock);
        EXPECT_EQ(picture.at(11, 11), water);
        for (const Point& beyond : {Point{98, 2}, Point{2, 98}, Point{98, 98}, Point{5, 50}})
            EXPECT_EQ(picture.at(beyond[0], beyond[1]), wraps ? rock : water);
        EXPECT_EQ(picture.at(50, 2), wraps ? blue : water);
    }
}

TEST(Picture, StretchesAMapOverTheWorldFromItsTopRow) {
    for (const std::uint32_t side : {2U, 3000U}) {  // drawn as rectangles, and as a raster
        SolidMap map{side, side, std::vector<std::uint8_t>(std::size_t{side} * side)};
        for (std::size_t row = 0; row < side / 2; ++row)
            std::fill_n(&map.solid[row * side], side / 2, 1);
        Frame frame = world(100, 40);
        frame.scenery.map = std::make_shared<SolidMap>(std::move(map));
        const Picture picture(frame);
        EXPECT_EQ(picture.at(49, 21), rock);
        EXPECT_EQ(picture.at(51, 21), water);
        EXPECT_EQ(picture.at(49, 19), water);
    }
}

TEST(Picture, DrawsARoundWorldRound) {
    Frame frame = world(100, 100);
    frame.scenery.wraps = false;
    frame.scenery.round = true;
    const Picture picture(frame);
    EXPECT_EQ(picture.at(16, 16), water);
    EXPECT_EQ(picture.at(13, 13), paper);
}

TEST(Picture, FadesTrailsAndBreaksThemAtTheSeam) {
    Trails trails(40);
    Frame frame;
    for (int step = 0; step <= 60; ++step) {  // from x = 60, across the seam, to x = 20
        frame = world(100, 100);
        frame.step = step;
        add_species(frame, blue, 4, {{static_cast<double>((60 + step) % 100), 50}});
        trails.add(frame);
    }
    const Picture picture(frame, {.width = 1000, .trails = &trails});
    EXPECT_LT(red_of(picture.at(15, 50)), red_of(picture.at(0.5, 50)));
    EXPECT_LT(red_of(picture.at(0.5, 50)), red_of(picture.at(85, 50)));
    EXPECT_LT(red_of(picture.at(85, 50)), red_of(water));
    EXPECT_LT(red_of(picture.at(99.5, 50)), red_of(water));
    EXPECT_EQ(picture.at(75, 50), water);  // more than 40 steps ago
    EXPECT_EQ(picture.at(50, 50), water);
}

TEST(Trails, FollowIdsAndStayBounded) {
    Trails trails(100000);
    Frame frame = world(100, 100);
    add_species(frame, blue, 1, {{1, 1}, {2, 2}, {3, 3}});
    trails.add(frame);
    frame.species[0] = {.name = frame.species[0].name, .ids = {2, 7}, .positions = {4, 4, 9, 9}};
    for (frame.step = 1; frame.step < 50000; frame.step += 7) trails.add(frame);

    const auto marks = trails.marks(frame.species[0].name, 2, frame.step);
    ASSERT_GT(marks.size(), 10);
    EXPECT_LE(marks.size(), 201);
    EXPECT_EQ(marks.front().position, (Point{4, 4}));
    EXPECT_EQ(marks.back().position, (Point{3, 3}));
    EXPECT_EQ(trails.marks(frame.species[0].name, 7, frame.step).size(), marks.size() - 1);
}

TEST(Picture, ShowsACrowdAsDensityWithTheFewAsShapesOnTop) {
    Frame frame = world(100, 100);
    std::vector<Point> crowd = lattice(300, {10, 60}, 30);
    for (const Point& point : lattice(100, {60, 60}, 30)) crowd.push_back(point);
    add_species(frame, blue, 4, crowd);
    add_species(frame, orange, 4, {{25, 75}});
    const Picture picture(frame);
    EXPECT_EQ(picture.at(25, 75), orange);
    EXPECT_EQ(picture.at(25, 25), water);
    EXPECT_EQ(picture.at(41.2, 75), water);  // where the snouts of shapes would be
    EXPECT_TRUE(is_bluish(picture.at(75, 75)));
    EXPECT_LT(red_of(picture.at(15, 65)) + 50, red_of(picture.at(75, 75)));
    for (const PictureFormat format : {PictureFormat::svg, PictureFormat::pdf})
        EXPECT_LT(draw_picture(frame, format, {}).size(), 300000);
}

TEST(Picture, ShowsDepthBySizeHazeAndHiding) {
    const auto seen = [](const Point& position, const std::vector<Disc>& spheres) {
        Frame frame = world(100, 100, 100);
        frame.scenery.discs = spheres;
        add_species(frame, orange, 10, {position});
        const Picture picture(frame);
        return std::pair(picture.find(is_reddish), picture);
    };
    const Point near{62, 60, 80};  // on the line of sight through the center
    const Point far{38, 40, 20};
    const auto [near_fish, near_picture] = seen(near, {});
    const auto [far_fish, far_picture] = seen(far, {});
    EXPECT_GT(near_fish.width(), 1.15 * far_fish.width());
    const auto is_vivid = [](std::uint32_t color) {
        return is_reddish(color) && (color & 255U) < 30;
    };
    EXPECT_GT(near_picture.find(is_vivid).count, near_fish.count / 2);
    EXPECT_EQ(far_picture.find(is_vivid).count, 0);

    const std::vector<Disc> sphere{{{50, 50, 50}, 20}};
    EXPECT_GT(seen(near, sphere).first.count, 0.9 * near_fish.count);
    EXPECT_EQ(seen(far, sphere).first.count, 0);
    EXPECT_LT(seen({50, 90, 50}, {}).first.bottom, seen({50, 10, 50}, {}).first.top);
}

TEST(Picture, ShowsTheStepAndCountersWithoutMovingTheWorld) {
    Frame frame = world(100, 100);
    add_species(frame, blue, 4, lattice(10, {10, 10}, 80));
    const Picture before(frame);
    frame.step = 123456;
    const Picture later(frame);
    EXPECT_NE(later.pixels().colors, before.pixels().colors);
    frame.species[0].dead = 1;
    EXPECT_NE(Picture(frame).pixels().colors, later.pixels().colors);
    frame.species[0].ids.resize(45);
    frame.species[0].dead = 55;
    EXPECT_EQ(Picture(frame).world(), before.world());
}

TEST(Picture, KeepsAnyTextInsideThePageAndOutOfTheWorld) {
    std::string stacked_accents = "a";
    for (int accent = 0; accent < 300; ++accent) stacked_accents += "\u0323";
    for (const std::string& title :
         {std::string(5000, 'W'), std::string("<b>&amp;</svg>\n\n\n\n\u2028魚 سمك \xff\xfe"),
          std::string("a\0b", 3), stacked_accents, std::string()}) {
        for (const int width : {PictureOptions::min_width, 1000}) {
            Frame frame = world(100, 100);
            frame.title = title;
            for (int species = 0; species < 64; ++species) {
                add_species(frame, blue, 1, {});
                frame.species.back().dead = 1;
                if (species % 16 == 0) frame.species.back().name = title;
            }
            const Picture picture(frame, {.width = width});
            const Patch& world = picture.world();
            EXPECT_GT(world.width(), 0.8 * width);
            EXPECT_EQ(world.count, world.width() * world.height());
            const Pixels& pixels = picture.pixels();
            int marks_at_the_edge = 0;
            for (int row = 0; row < pixels.height; ++row)
                for (const int column : {0, width - 1})
                    marks_at_the_edge +=
                        static_cast<int>((pixels.colors[row * width + column] & paper) != paper);
            EXPECT_EQ(marks_at_the_edge, 0);
        }
    }
}

TEST(Picture, WritesEachFormat) {
    Frame frame = world(100, 50);
    frame.title = "<script>alert(1)</script>";
    add_species(frame, blue, 4, {{20, 40}});
    const std::string svg = draw_picture(frame, PictureFormat::svg, {});
    EXPECT_THAT(svg, testing::EndsWith("</svg>\n"));
    EXPECT_THAT(svg, Not(HasSubstr("<script")));
    EXPECT_THAT(svg, Not(HasSubstr("<image")));
    const std::string pdf = draw_picture(frame, PictureFormat::pdf, {});
    EXPECT_THAT(pdf, StartsWith("%PDF-"));
    EXPECT_THAT(pdf, testing::EndsWith("%%EOF\n"));

    const std::string png = draw_picture(frame, PictureFormat::png, {});
    std::string_view unread = png;
    cairo_surface_t* decoded = cairo_image_surface_create_from_png_stream(
        [](void* source, unsigned char* bytes, unsigned count) {
            auto& rest = *static_cast<std::string_view*>(source);
            if (rest.size() < count) return CAIRO_STATUS_READ_ERROR;
            std::memcpy(bytes, rest.data(), count);
            rest.remove_prefix(count);
            return CAIRO_STATUS_SUCCESS;
        },
        &unread);
    const Pixels pixels = draw_pixels(frame, {});
    ASSERT_EQ(cairo_image_surface_get_width(decoded), pixels.width);
    ASSERT_EQ(cairo_image_surface_get_height(decoded), pixels.height);
    EXPECT_EQ(std::memcmp(cairo_image_surface_get_data(decoded), pixels.colors.data(),
                          4 * pixels.colors.size()),
              0);
    cairo_surface_destroy(decoded);
}

TEST(Picture, RefusesAWidthOutOfRange) {
    EXPECT_THAT(refusal([] { draw_pixels(world(1, 1), {.width = 239}); }),
                HasSubstr("expected 240 to 8000"));
}

TEST(Label, WritesNumbersForPeople) {
    EXPECT_EQ(draw::format_number(0), "0");
    EXPECT_EQ(draw::format_number(0.25), "0.25");
    EXPECT_EQ(draw::format_number(999), "999");
    EXPECT_EQ(draw::format_number(1234567), "1,234,567");
}

}  // namespace
}  // namespace throng::test
