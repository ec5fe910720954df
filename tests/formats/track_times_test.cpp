// From times, dates and degrees to frames and meters.

#include <fmt/core.h>

#include <cmath>
#include <numbers>
#include <random>

#include "formats/listed_tracks.h"
#include "support/checks.h"
#include "support/property.h"
#include "throng/core/text.h"
#include "throng/space/world.h"

namespace throng::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// One walker at x = 0, 1, 2 and so on, at times between bars.
std::unique_ptr<TrackSource> walker_at(const std::string& times, const char* name = "time") {
    std::string table = fmt::format("{}\tx\ty\n", name);
    int x = 0;
    for (const std::string& time : split(times, '|'))
        table += fmt::format("{}\t{}\t0\n", time, x++);
    return tracks_of_bytes(table, "t", {});
}

TEST(TrackTimes, MayBeDatesAndTimesOfDayInAnyUsualForm) {
    for (const auto& [times, seconds] : std::vector<std::pair<std::string, double>>{
             {"2020-02-28 23:59:59|2020-02-29 00:00:00|2020-02-29 0:00:01", 1},
             {"2020-01-01T08:00:00.000Z|2020-01-01T08:00:00.2Z|2020-01-01T08:00:00,4Z", 0.2},
             {"2021-03-28T01:00:00+01:00|2021-03-28T03:00:00+02:00|2021-03-28 02:00:00 UTC", 3600},
             {"2021-03-28T01:00:00-01:30|2021-03-28T03:00:00Z|2021-03-27T23:30:00-0400", 1800},
             {"2020/12/31 23:50|2021/01/01 00:00|2021/01/01 00:10", 600},
             {"01.02.2020 08:00:00|02.02.2020 08:00:00|03.02.2020 08:00:00", 86400},
             {"11/01/2020|12/01/2020|13/01/2020", 86400},
             {"1/11/20|1/12/20|1/13/20", 86400},
             {"1/2/2020 11:59:00 AM|1/2/2020 12:00:00 PM|1/2/2020 12:01:00 pm", 60},
             {"31-Jan-2020 12:00:00|1 February 2020 12:00:00|Feb 2, 2020 12:00:00", 86400},
             {"23:59:58|23:59:59|00:00:00", 1},
             {"0:59.96|1:00.00|1:00.04", 0.04}}) {
        const auto tracks = walker_at(times);
        EXPECT_EQ(listing_of(*tracks), "0 0:0,0; 1 0:1,0; 2 0:2,0") << times;
        EXPECT_NEAR(tracks->info().fps.value_or(0) * seconds, 1, 1e-9) << times;
        EXPECT_THAT(tracks->info().notes, IsEmpty());
    }
    EXPECT_THAT(refusal([] { walker_at("01/02/2020|02/02/2020"); }),
                HasSubstr("month comes first"));
    for (const char* times : {"10:00|10:01", "noon|dusk", "20-01-02|20-01-03", "1:2:.|1:2:."})
        EXPECT_THAT(refusal([&] { walker_at(times); }), HasSubstr("is not a time")) << times;
    EXPECT_EQ(walker_at("10:00|10:01", "time (mm:ss)")->info().fps, 1);
}

TEST(TrackTimes, ThatAreDamagedCostOnlyTheirOwnRows) {
    const std::string without_third = "0 0:0,0; 1 0:1,0; 3 0:3,0; 4 0:4,0; 5 0:5,0; 6 0:6,0";
    for (const char* times :
         {"0|1|0.9|3|4|5|6", "0|1|2.6e9|3|4|5|6", "0|1|-700|3|4|5|6", "0|1|3.4|3|4|5|6",
          "0|1|l.5|3|4|5|6", "1:00:00|1:00:01|1:61:02|1:00:03|1:00:04|1:00:05|1:00:06"}) {
        const auto tracks = walker_at(times);
        EXPECT_EQ(listing_of(*tracks), without_third) << times;
        EXPECT_EQ(tracks->info().fps, 1) << times;
        EXPECT_THAT(tracks->info().notes, ElementsAre(HasSubstr("t:4: left out 1 row"))) << times;
    }
    for (const char* damaged : {"1:00:02-", "1:00:02-x", "1:00:02-:", "1:00:", "1:00:.5",
                                "1:00:999999999999", "1:00:02+-1"}) {
        const std::string times =
            fmt::format("1:00:00|1:00:01|{}|1:00:03|1:00:04|1:00:05|1:00:06", damaged);
        EXPECT_EQ(listing_of(*walker_at(times)), without_third) << damaged;
    }
    for (const char* times : {"0|1|2|3|3.1", "0|1|2|3|3.5", "0|1|2|3|3.9"})
        EXPECT_EQ(listing_of(*walker_at(times)), "0 0:0,0; 1 0:1,0; 2 0:2,0; 3 0:3,0") << times;
}

TEST(TrackTimes, ThatAreRoundedGiveTheTrueRateAndLoseNoFrame) {
    check_property(400, [](std::uint32_t seed) {
        std::mt19937 random(seed);
        const std::vector<double> rates{5,  12.5, 24,  25,  28,  30000 / 1001., 30,  32,  50,
                                        60, 75,   100, 120, 240, 420,           500, 750, 1000};
        const double rate = rates[random() % rates.size()];
        const int decimals = (rate > 80 ? 3 : 2) + static_cast<int>(random() % 2);
        const bool has_frames = random() % 2 == 0;
        const int first = static_cast<int>(random() % 1000);
        const int frames = 1500 + static_cast<int>(random() % 500);
        const int lacking = rate * 3 < std::pow(10, decimals) ? first + 700 : -1;
        std::string table = has_frames ? "frame,time,x,y\n" : "n,time,x,y\n";
        for (int frame = first; frame < first + frames; ++frame)
            if (frame != lacking)
                table += fmt::format("{0},{1:.{2}f},{0},0\n", frame, frame / rate, decimals);
        const auto tracks = tracks_of_bytes(table, "t", {});
        RC_ASSERT(std::abs(tracks->info().fps.value_or(0) / rate - 1) < 1e-9);
        RC_ASSERT(tracks->info().frames == frames);
        RC_ASSERT(tracks->info().notes.empty());
        const int offset = has_frames ? 0 : first;
        for (TrackFrame frame; tracks->next(frame);)
            RC_ASSERT(frame.positions.at(0)[0] == static_cast<double>(frame.number + offset));
    });
}

TEST(TrackTimes, OfIdtrackerMayBeRoundedUntilTheyRepeat) {
    std::string table = "time,x1,y1\n";
    for (int frame = 0; frame < 200; ++frame)
        table += fmt::format("{:.3f},{},0\n", frame / 1200.0, frame);
    const TrackInfo info = tracks_of_bytes(table, "t", {})->info();
    EXPECT_EQ(info.fps, 1200);
    EXPECT_EQ(info.frames, 200);
    EXPECT_EQ(info.individuals, 1U);
}

/// A fix a minute of animals at x = 2 t, with one lacking; for odd seeds each is up to 3 s late.
std::string staggered_fixes(std::uint32_t seed, std::uint32_t animals) {
    std::mt19937 random(seed);
    const auto share = [&] { return static_cast<double>(random() % 1000) / 1000; };
    const double jitter = seed % 2 == 0 ? 0 : 3;
    std::string table = "t,id,x,y\n";
    for (std::uint32_t id = 0; id < animals; ++id) {
        for (int fix = 0; fix < 40; ++fix) {
            const double time = 60 * fix + 11 * id + (fix > 0 ? jitter * share() : 0);
            if (id != 1 || fix != 20) table += fmt::format("{},{},{},{}\n", time, id, 2 * time, id);
        }
    }
    return table;
}

TEST(TrackTimes, OfEachAnimalsOwnAreBroughtToCommonFrames) {
    check_property(100, [](std::uint32_t seed) {
        const std::uint32_t animals = 2 + seed / 2 % 4;
        const std::string table = staggered_fixes(seed, animals);
        const auto tracks = tracks_of_bytes(table, "t", {});
        RC_ASSERT(std::abs(tracks->info().fps.value_or(0) * 60 - 1) < 1e-9);
        RC_ASSERT(tracks->info().facts.at(0).first == "Fixes");
        for (TrackFrame frame; tracks->next(frame);) {
            const bool is_in_gap = frame.number == 20 || frame.number == 21;
            if (frame.number > 0)
                RC_ASSERT(frame.positions.size() == animals - (is_in_gap ? 1 : 0));
            for (const Point& at : frame.positions)
                RC_ASSERT(std::abs(at[0] - 120 * static_cast<double>(frame.number)) < 2e-3);
        }
    });
}

TEST(TrackTimes, OfASlowerLoggerSetThePace) {
    std::string table = "t,id,x,y\n";
    for (int time = 0; time <= 12; ++time)
        table += fmt::format(
            fmt::runtime(time % 3 == 0 ? "{0},a,{0},0\n{0},b,{0},1\n" : "{0},a,{0},0\n"), time);
    EXPECT_THAT(listing_of(*tracks_of_bytes(table, "t", {})),
                testing::StartsWith("0 a:0,0 b:0,1; 1 a:3,0 b:3,1; "));
}

TEST(TrackDegrees, KeepLengthsAndAnglesAnywhereOnEarth) {
    check_property(200, [](std::uint32_t seed) {
        std::mt19937 random(seed);
        const double latitude = static_cast<double>(random() % 1700) / 10 - 85;
        const double longitude =
            seed % 4 == 0 ? 179.9999 : static_cast<double>(random() % 360) - 179.5;
        // The radii of WGS 84 along a meridian and across it, in meters a degree.
        const double sine = std::sin(latitude * std::numbers::pi / 180);
        const double squeeze = 1 - 0.00669437999014 * sine * sine;
        const double across = 6378137 / std::sqrt(squeeze) * std::numbers::pi / 180;
        const double along = across * (1 - 0.00669437999014) / squeeze;
        const double east = longitude + 30 / (across * std::sqrt(1 - sine * sine));
        const auto tracks = tracks_of_bytes(
            fmt::format("id,Latitude,Longitude\n1,{0},{1}\n2,{0},{2}\n3,{3},{1}\n", latitude,
                        longitude, std::remainder(east, 360), latitude + 40 / along),
            "t", {});
        TrackFrame frame;
        tracks->next(frame);
        const std::vector<Point>& at = frame.positions;
        RC_ASSERT(length(minus(minus(at.at(1), at[0]), {30, 0, 0})) < 0.005);
        RC_ASSERT(length(minus(minus(at.at(2), at[0]), {0, 40, 0})) < 0.005);
    });
}

TEST(TrackDegrees, MayHaveTheirSignsInColumnsOfTheirOwn) {
    EXPECT_EQ(listing_of(*tracks_of_bytes("lat,N/S,lon,E/W\n33,S,70,W\n33.1,S,70.1,W\n", "t", {})),
              listing_of(*tracks_of_bytes("lat,lon\n-33,-70\n-33.1,-70.1\n", "t", {})));
    EXPECT_EQ(listing_of(*tracks_of_bytes("UTM northing,UTM easting\n2,1\n", "t", {})), "0 0:1,2");
}

TEST(TrackDegrees, ThatAreNoFixAreGaps) {
    const auto tracks = tracks_of_bytes(
        "frame,visible,location-long,location-lat\n0,true,10,60\n1,true,0,0\n2,false,11,61\n"
        "3,true,10,-213\n4,true,10,60\n5,true,10,60\n6,true,10,60\n",
        "t", {});
    EXPECT_THAT(listing_of(*tracks), testing::StartsWith("0 0:0,0; 1; 2; 3; 4 0:0,0"));
    EXPECT_THAT(tracks->info().notes, ElementsAre(HasSubstr("t:3: left out 2 rows")));
    EXPECT_THAT(refusal([] { tracks_of_bytes("lon,lat\n512000,6650000\n", "t", {}); }),
                HasSubstr("no longitude and latitude"));
}

}  // namespace
}  // namespace throng::test
