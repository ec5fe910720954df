// The layouts of trackers' tables, their points, their units and their ids.

#include <fmt/core.h>

#include <algorithm>
#include <random>

#include "formats/listed_tracks.h"
#include "support/checks.h"
#include "support/property.h"
#include "throng/tracks/start_file.h"

namespace throng::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

TrackInfo info_of_table(const std::string& table, const TrackOptions& options = {}) {
    return tracks_of_bytes(table, "t", options)->info();
}

std::string table_listing(const std::string& table, const TrackOptions& options = {}) {
    return listing_of(*tracks_of_bytes(table, "t", options));
}

std::string table_refusal(const std::string& table, const TrackOptions& options = {}) {
    return refusal([&] { table_listing(table, options); });
}

TEST(Trackers, AreKnownByTheirHeaders) {
    struct Layout {
        const char* kind;
        const char* table;
        const char* unit;
        bool y_down;
    };
    for (const Layout& layout : std::vector<Layout>{
             {"EthoVision table",
              "\"Number of header lines:\";\"4\"\n\"Subject name\";\"Rat\"\n\"Trial time\";"
              "\"Recording time\";\"X center\";\"Y center\";\"X nose\";\"Y nose\"\n"
              "\"s\";\"s\";\"cm\";\"cm\";\"cm\";\"cm\"\n5;0;1;2;9;9\n5,04;0,04;\"-\";\"-\";9;9\n"
              "5,08;0,08;3;4;9;9\n",
              "cm", false},
             {"TrackMate table",
              "LABEL,ID,TRACK_ID,POSITION_X,POSITION_Y,POSITION_Z,POSITION_T,FRAME\n"
              "Label,Spot ID,Track ID,X,Y,Z,T,Frame\nLabel,Spot ID,Track ID,X,Y,Z,T,Frame\n"
              ",,,(micron),(micron),(micron),(sec),\nID7,7,0,1,2,0,0,0\nID8,8,0,,,0,0.04,1\n"
              "ID9,9,0,3,4,0,0.08,2\n",
              "um", true},
             {"PeTrack table",
              "#framerate: 25\n#X,Y,Z: the places (in cm)\n# id frame x/cm y/cm z/cm\n"
              "0 0 1 2 170\n0 1 nan nan 170\n0 2 3 4 170\n",
              "cm", false},
             {"SLEAP table",
              "# fps: 25\ntrack,frame_idx,instance.score,head.x,head.y,head.score,centroid.x,"
              "centroid.y,centroid.score\n0,0,1,9,9,1,1,2,0.3\n0,1,1,9,9,1,,,\n0,2,1,9,9,1,3,4,1\n",
              "px", true},
             {"TRex table",
              "frame,X (cm),Y (cm),X#wcentroid (cm),Y#wcentroid (cm),missing,time\n"
              "0,9,9,1,2,0,0\n1,9,9,2,3,1,0.04\n2,9,9,3,4,0,0.08\n",
              "cm", true},
             {"long table",
              "t_ms,individual,keypoint,x_px,y_px\n0,0,nose,9,9\n0,0,center,1,2\n40,0,center,,\n"
              "80,0,center,3,4\n80,0,nose,9,9\n",
              "px", true}}) {
        SCOPED_TRACE(layout.table);
        const TrackInfo info = info_of_table(layout.table);
        EXPECT_EQ(table_listing(layout.table), "0 0:1,2; 1; 2 0:3,4");
        EXPECT_EQ(info.kind, layout.kind);
        EXPECT_EQ(info.unit, layout.unit);
        EXPECT_EQ(info.y_down, layout.y_down);
        EXPECT_EQ(info.fps, 25);
        EXPECT_EQ(info.dimensions, 2);
        EXPECT_NE(info_of_table(layout.table, {.y_down = !layout.y_down}).y_down, layout.y_down);
    }
}

TEST(Trackers, HaveTheirBodyPointsChosenAndNeverTakenForIndividuals) {
    const std::string wide =
        "fish1_head_x,fish1_head_y,fish1_tail_x,fish1_tail_y,fish2_head_x,fish2_head_y,"
        "fish2_tail_x,fish2_tail_y\n1,1,2,2,3,3,4,4\n";
    EXPECT_THAT(table_refusal(wide), AllOf(HasSubstr("'head' and 'tail'"), HasSubstr("--point")));
    EXPECT_EQ(table_listing(wide, {.point = "Tail"}), "0 fish1:2,2 fish2:4,4");
    EXPECT_THAT(table_refusal(wide, {.point = "fin"}), HasSubstr("no body point 'fin'"));
    EXPECT_THAT(table_refusal("nose_x,nose_y,p1_x,p1_y\n1,1,2,2\n"), HasSubstr("--point"));
    EXPECT_EQ(table_listing("x_f,y_f,x_m,y_m\n1,1,2,2\n"), "0 f:1,1 m:2,2");
    EXPECT_EQ(table_listing("id,pos_x,pos_y,vel_x,vel_y,v_x,v_y\n1,1,1,2,2,3,3\n"), "0 1:1,1");
    EXPECT_THAT(table_refusal("id,acc_x,acc_y\n1,1,1\n"), HasSubstr("no columns are named x"));

    std::vector<std::string> notes;
    EXPECT_THAT(refusal([&] { parse_start_file(wide, "s", {}, notes); }),
                HasSubstr("start.columns point=NAME"));
    EXPECT_EQ(parse_start_file(wide, "s", {.roles = "point=tail"}, notes).at(1).position[0], 4);
}

TEST(Trackers, OfPosesGiveAnyPointOfAnyAnimalAboveItsLikelihood) {
    check_property(200, [](std::uint32_t seed) {
        std::mt19937 random(seed);
        const std::size_t animals = 1 + random() % 3;
        const std::size_t points = 1 + random() % 3;
        const std::size_t chosen = random() % points;
        const double least = random() % 2 == 0 ? 0.6 : 0.25;
        std::array<std::string, 4> header{"scorer", "individuals", "bodyparts", "coords"};
        for (std::size_t index = 0; index < animals * points; ++index) {
            header[0] += ",net,net,net";
            header[1] += fmt::format(",{0},{0},{0}", index / points);
            header[2] += fmt::format(",p{0},p{0},p{0}", index % points);
            header[3] += ",x,y,likelihood";
        }
        std::string table = fmt::format("{}\n{}\n{}\n{}\n", header[0], animals > 1 ? header[1] : "",
                                        header[2], header[3]);
        std::string expected;
        for (int frame = 7; frame < 11; ++frame) {
            table += std::to_string(frame);
            expected += fmt::format("{}{}", frame == 7 ? "" : "; ", frame);
            for (std::size_t index = 0; index < animals * points; ++index) {
                const double likelihood = frame == 7 ? 1 : static_cast<double>(random() % 11) / 10;
                const auto x = random() % 900;
                table += fmt::format(",{},{},{}", x, index, likelihood);
                if (index % points == chosen && likelihood >= least)
                    expected += fmt::format(" {}:{},{}", index / points, x, index);
            }
            table += '\n';
        }
        TrackOptions options{.point = fmt::format("p{}", chosen)};
        if (least != default_min_likelihood) options.min_likelihood = least;
        RC_ASSERT(table_listing(table, options) == expected);
        RC_ASSERT(table_refusal(table, {parse_columns("frame=0,id=1,x=2,y=3")}) != "accepted");
    });
}

TEST(Trackers, OfPosesMayLackTheirIndexOrHaveItElsewhere) {
    for (const char* table : {"net,net,net\nnose,nose,nose\nx,y,likelihood\n1,2,1\n3,4,0.1\n",
                              "net,net,net,scorer\nnose,nose,nose,bodyparts\nlikelihood,y,x,"
                              "coords\n1,2,1,0\n0,4,3,1\n"})
        EXPECT_EQ(table_listing(table), "0 0:1,2; 1") << table;
}

TEST(TrackIds, AreFoundUnderOtherNamesAndNotInSums) {
    EXPECT_EQ(
        table_listing("event_id,SheepID,t,x,y\n1,a,0,1,1\n2,b,0,2,2\n,Total,0,3,3\n,c,,3,3\n"),
        "0 a:1,1 b:2,2");
    EXPECT_EQ(info_of_table("t,id,x,y\n,a,1,1\n,b,1,1\n0,a,2,2\n").individuals, 1U);
    EXPECT_THAT(info_of_table("slice,x,y\n0,1,1\n1,2,2\n").notes,
                ElementsAre(HasSubstr("taken as one frame")));
}

TEST(TrackUnits, AreConvertedWhereverTheyStand) {
    for (const char* table : {"x (m),y (m)\n1,2\n", "X [Metres],Y [mm]\n1,2000\n",
                              "x_km,y_km\n0.001,0.002\n", "x/cm y/cm\n100 200\n", "x,y\nm,m\n1,2\n",
                              "x_px,y_px,x_m,y_m\n9,9,1,2\n", "posX_mm,posY_mm\n1000,2000\n"})
        EXPECT_EQ(table_listing(table, {.unit = "m"}), "0 0:1,2") << table;
    for (const auto& [name, fps] :
         std::vector<std::pair<const char*, double>>{{"time (msec)", 500},
                                                     {"time_us", 5e5},
                                                     {"t [\u00b5s]", 5e5},
                                                     {"Time in min", 1. / 120},
                                                     {"hours", 1. / 7200},
                                                     {"t/d", 0.5 / 86400},
                                                     {"timeMs", 500}})
        EXPECT_NEAR(
            info_of_table(fmt::format("{},x,y\n0,1,1\n2,1,1\n", name)).fps.value_or(0) / fps, 1,
            1e-9)
            << name;
    EXPECT_EQ(info_of_table("timestamp,x,y\n1600000000000,1,1\n1600000000040,1,1\n").fps, 25);
}

TEST(TrackUnits, ThatAreUnknownAreRefused) {
    for (const char* header : {"t (fortnights),x,y", "time_ticks,x,y", "timestamp,x,y",
                               "t,x (ell),y (ell)", "t,x (px),y (cm)", "t,x,y\ns,ell,ell"})
        EXPECT_THAT(table_refusal(fmt::format("{}\n0,1,1\n2,1,1\n", header)), HasSubstr("unit"))
            << header;
    EXPECT_EQ(info_of_table("x (ell),y (ell)\n1,1\n", {.unit = "ell"}).unit, "ell");
    EXPECT_EQ(table_listing("x (ell),y (ell)\n1,1\n", {.scale = 2}), "0 0:2,2");
    EXPECT_THAT(table_refusal("x (px),y (px)\n1,1\n", {.unit = "cm"}),
                HasSubstr("one 'px' in 'cm' with --scale"));
    EXPECT_THAT(info_of_table("x,y\n1,1\n", {.unit = "cm"}).notes, IsEmpty());
}

TEST(TrackIds, ThatOnlyCountRowsAreRefusedAndTrueOnesNever) {
    check_property(100, [](std::uint32_t seed) {
        std::mt19937 random(seed);
        const auto any = [&](double size) { return static_cast<double>(random() % 1000) * size; };
        std::vector<std::size_t> order(5 + random() % 20);
        std::vector<Point> places;
        for (std::size_t id = 0; id < order.size(); ++id) {
            order[id] = id;
            places.push_back({any(1), any(1)});
        }
        // Slow walkers, walkers that are filmed too rarely to follow, and a single file.
        std::array<std::string, 4> tables;
        for (std::size_t frame = 0; frame < 20; ++frame) {
            std::shuffle(order.begin(), order.end(), random);
            for (std::size_t id = 0; id < order.size(); ++id) {
                Point& at = places[id];
                at = {at[0] + any(0.002), at[1] + any(0.002)};
                tables[0] += fmt::format("{},{},{},{}\n", frame, order[id], at[0], at[1]);
                tables[1] += fmt::format("{},{},{},{}\n", frame, id, at[0], at[1]);
                tables[2] += fmt::format("{},{},{},{}\n", frame, id, any(1), any(1));
                tables[3] += fmt::format("{},{},{},0\n", frame, id, frame + id);
            }
        }
        for (std::string& table : tables) table.insert(0, "frame,id,x,y\n");
        RC_ASSERT(table_refusal(tables[0]).ends_with("--trust-ids"));
        RC_ASSERT(table_refusal(tables[0], {.trust_ids = true}) == "accepted");
        for (const std::size_t table : {1, 2, 3})
            RC_ASSERT(table_refusal(tables[table]) == "accepted");
    });
    EXPECT_THAT(
        table_refusal("frame,id,x,y\n0,1,1,1\n0,2,5,5\n1,3,1,2\n1,4,5,6\n2,5,1,3\n2,6,5,7\n"),
        HasSubstr("no id is in two frames"));
}

TEST(TrackFolders, InMemoryGiveOneSource) {
    const auto tracks = tracks_of_files({{"v_id2.csv", "frame,x,y\n1,5,6\n"},
                                         {"animals.csv", "name,age,mass\nbo,1,2\n"},
                                         {"film.mp4", "\x01"},
                                         {"v_id1.csv", "frame,x,y\n0,1,2\n"}},
                                        "tank", {});
    EXPECT_EQ(listing_of(*tracks), "0 1:1,2; 1 2:5,6");
    EXPECT_THAT(tracks->info().notes, ElementsAre(HasSubstr("left out 'animals.csv'")));

    const auto session = tracks_of_files(
        {{"trajectories/trajectories.h5", "\x89HDF"},
         {"trajectories/trajectories_csv/areas.csv", "mean,median\n1,2\n"},
         {"trajectories/trajectories_csv/attributes.json",
          R"({"frames_per_second": 28, "length_unit": 4.0, "body_length": NaN})"},
         {"trajectories/trajectories_csv/trajectories.csv", "time,x1,y1,x2,y2\n0,4,8,12,16\n"}},
        "session", {.unit = "cm"});
    EXPECT_EQ(listing_of(*session), "0 1:1,2 2:3,4");
    EXPECT_EQ(session->info().fps, 28);

    const auto complaint = [](const char* second) {
        return refusal([&] {
            tracks_of_files({{"a1.csv", "t,x,y\ns,m,m\n0,1,1\n"}, {"a2.csv", second}}, "tank", {});
        });
    };
    EXPECT_THAT(complaint("t,x,y\ns,cm,cm\n0,1,1\n"), HasSubstr("a2.csv: its columns or units"));
    EXPECT_THAT(complaint(""), HasSubstr("a2.csv"));
    EXPECT_THAT(refusal([] { tracks_of_files({}, "tank", {}); }), HasSubstr("none of these"));
}

}  // namespace
}  // namespace throng::test
