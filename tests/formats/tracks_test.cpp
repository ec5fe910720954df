#include <fmt/core.h>

#include <cmath>
#include <random>

#include "formats/listed_tracks.h"
#include "support/checks.h"
#include "support/npy.h"
#include "support/property.h"
#include "throng/tracks/rows/row_sorter.h"
#include "throng/tracks/start_file.h"
#include "throng/tracks/tracks.h"

namespace throng::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

std::unique_ptr<TrackSource> opened(std::string_view bytes, const std::string& columns = "") {
    return tracks_of_bytes(bytes, "t", {parse_columns(columns)});
}

std::string listed(std::string_view bytes, const std::string& columns = "") {
    return listing_of(*opened(bytes, columns));
}

std::string complaint(const std::string& bytes, const std::string& columns = "") {
    return refusal([&] { listed(bytes, columns); });
}

TEST(TrackTable, ReadsWhatTrackersWrite) {
    const std::string expected = "0 1:1,2 2:3,4; 1 2:5,6";
    for (const char* table : {
             "frame,id,x,y\n0,1,1,2\n0,2,3,4\n1,2,5,6\n",
             "Tank 3, 2020, 5\n\nY (cm);Particle;FRAME;X (cm)\n6;2,0;1;5\n4;2;0;3\n2;1;0;1\n",
             "FRAME,TRACK_ID,POSITION_X,POSITION_Y\n0,1,1,2\n0,2,3,4\n1,1,NA,7\n1,2,5,6\n",
             "time,animal,x,y\n2.5,1,1,2\n2.5,2,3,4\n2.54,2,5,6\n",
             "frame,id,x,y,frame\n0.000,1,1,2,0.000\n0.000,2,3,4,0.000\n1.000,2,5,6,1.000\n",
             "seconds,x1,y1,x2,y2\n0,1,2,3,4\n0.036,nan,nan,5,6\n",
             "2_x,2_y,1_x,1_y,vx1,vy1\n3,4,1,2,0,0\n5,6\n",
         })
        EXPECT_EQ(listed(table), expected) << table;
    EXPECT_EQ(listed("0,1,1,2\n0,2,3,4\n1,2,5,6\n", "frame=0,id=1,x=2,y=3"), expected);
    EXPECT_EQ(listed("a b c d\n0 1 1 2\n0 2 3 4\n1 2 5 6\n", "frame=0,id=B,x=2,y=d"), expected);
    EXPECT_EQ(listed("0,1,2,3\n", "frame=0,id=1,x=2,y=3"), "0 1:2,3");
    EXPECT_EQ(listed("frame,id,x,y\n0,bo,1,1\n0,10,2,2\n0,9,3,3\n"), "0 9:3,3 10:2,2 bo:1,1");
}

TEST(TrackTable, TellsItsRateAndItsUnit) {
    const auto wide = opened("time (ms),x1 (mm),y1 (mm)\n0,1,1\n33,1,1\n67,1,1\n133,1,1\n");
    EXPECT_EQ(wide->info().frames, 5);
    EXPECT_EQ(wide->info().fps, 30);
    EXPECT_EQ(wide->info().meters_per_unit, 0.001);
    EXPECT_EQ(opened("frame,t,x,y\n10,1,0,0\n60,3,0,0\n")->info().fps, 25);
    EXPECT_EQ(opened("frame,time,x,y\n0,12:00:01,0,0\n1,12:00:02,0,0\n")->info().fps, 1);
}

TEST(TrackTable, GainsOrLosesNoIndividualUnnoticed) {
    EXPECT_EQ(listed("frame,id,x,y\n0,fish a,1,1\n1,fish\u00a0a,2,2\n2,fish \t a,3,3\n"),
              "0 fish a:1,1; 1 fish a:2,2; 2 fish a:3,3");
    const auto notes = [](const char* table) { return opened(table)->info().notes; };
    EXPECT_THAT(notes("frame,id,x,y\n0,Bo,1,1\n1,bo,2,2\n2,BO,2,2\n"),
                ElementsAre("t:3: 'Bo' and 'bo' are taken as different individuals"));
    EXPECT_THAT(notes("x1,y1,x2,y2,x3,y4,vx1\n1,1,2,2,3,4,0\n"),
                ElementsAre(HasSubstr("left out 'x3' and 'y4'")));
    EXPECT_THAT(notes("ann_x,ann_y,bo_x,bo_y\n1,1,2,2\n"),
                ElementsAre(HasSubstr("if they are parts of one")));
    EXPECT_THAT(notes("fish1_x,fish1_y,fish12_x,fish12_y\n1,1,2,2\n"), IsEmpty());
    EXPECT_THAT(complaint("frame,id,x,y\n0,,1,1\n"), HasSubstr("--columns id=none"));
    EXPECT_EQ(listed("frame,id,x,y\n0,,1,1\n", "id=none"), "0 0:1,1");
}

TEST(TrackTable, AsksWhereItIsAmbiguous) {
    EXPECT_THAT(complaint("frame,id,track,x,y\n0,1,1,1,1\n"),
                AllOf(HasSubstr("'id' and 'track'"), HasSubstr("--columns id=NAME")));
    EXPECT_THAT(complaint("0,1,2.5,3.5\n"), HasSubstr("--columns frame=N,id=N,x=N,y=N"));
    EXPECT_THAT(complaint("frame,id,head_x,head_y,tail_x,tail_y\n0,1,1,1,1,1\n"),
                HasSubstr("--point NAME"));
    EXPECT_THAT(complaint("frame,east,north\n0,1,2\n"), HasSubstr("it has 'frame', 'east' and"));
    EXPECT_THAT(complaint("x,y,x,y\n1,2,3,4\n"), HasSubstr("share this name and differ"));
    EXPECT_EQ(listed("x,y,x,y\n1,2,3,4\n", "x=2,y=3"), "0 0:3,4");
    EXPECT_THAT(complaint("frame,id,x,y\n0,1,1,1\n0,1,2,2\n"),
                StartsWith("t:3: the individual '1' has a position in this frame already"));
    EXPECT_THAT(complaint("frame,x,y\n0,1,1\n", "fram=0"), HasSubstr("did you mean 'frame'?"));
    EXPECT_THAT(complaint("frame,x,y\n0,1,1\n", "id=7"), HasSubstr("count from 0 to 2"));
    EXPECT_THAT(complaint("frame,x,y\n0.5,1,1\n"), StartsWith("t:2: column 'frame'"));
    EXPECT_THAT(complaint("frame,x,y\n0,inf,1\n"), HasSubstr("every row has a gap"));
    EXPECT_THAT(opened("frame,x,y\n0,1,1\n0,2,2\n1,2,2\n")->info().notes,
                ElementsAre(HasSubstr("headings and speeds are likely wrong")));
}

TEST(TrackTable, TakesNoRoomForHugeNumbers) {
    const auto tracks =
        opened("frame,id,x,y\n0,99999999999999,1,1\n1,7,1,1\n9000000000000000,7,1,1\n");
    EXPECT_EQ(tracks->info().frames, 9000000000000001);
    EXPECT_THAT(tracks->info().labels, ElementsAre("7", "99999999999999"));
    EXPECT_THAT(complaint("t,x,y\n0,1,1\n1,1,1\n1e300,1,1\n"), HasSubstr("too far"));
}

TEST(Npy, ReadsEveryKindOfRealNumber) {
    const std::vector<double> values{1, -2, 3, 4};
    for (const std::string& file :
         {npy_file("<f8", "2, 1, 2", bytes_of<double>(values)),
          npy_file(">f4", "2L, 1L, 2L", bytes_of<float>(values, true)),
          npy_file("<i2", "2, 1, 2", bytes_of<std::int16_t>(values)),
          npy_file("<i4", "2, 1, 2", bytes_of<std::int32_t>(values)),
          npy_file(">i8", "2, 1, 2", bytes_of<std::int64_t>(values, true)),
          npy_file("<f2", "2, 1, 2", bytes_of<std::uint16_t>({0x3c00, 0xc000, 0x4200, 0x4400})),
          npy_file("|i1", "2, 1, 2", bytes_of<std::int8_t>({1, 3, -2, 4}), true)})
        EXPECT_EQ(listed(file), "0 0:1,-2; 1 0:3,4");
}

TEST(Npy, TrustsNoHeader) {
    const std::string data = bytes_of<double>({1, 2, 3, 4});
    for (const char* shape : {"3, 1, 2", "4294967296, 4294967296, 2", "2305843009213693952, 4, 2"})
        EXPECT_THAT(complaint(npy_file("<f8", shape, data)), HasSubstr("and it holds 4"));
    for (const char* shape : {"99999999999999, 0, 2", "2, 2", "1, 1, 4", ""})
        EXPECT_THAT(complaint(npy_file("<f8", shape, data)), HasSubstr("expected frames ×"));
    EXPECT_THAT(complaint(npy_file("<c16", "1, 1, 2", data)), HasSubstr("the type '<c16'"));
    EXPECT_THAT(complaint(npy_file("|O", "", "cos\nsystem\n")),
                HasSubstr("`python -m throng convert t OUT.npy`"));
    EXPECT_THAT(refusal([] { tracks_of_bytes(npy_file("|O", "", ""), "my fish.npy", {}); }),
                AllOf(StartsWith("my fish.npy: "), HasSubstr("convert FILE.npy OUT.npy`")));
}

/// Random tracks in every form that the readers take.
struct Forms {
    explicit Forms(std::uint32_t seed) {
        std::mt19937 random(seed);
        const std::size_t frames = 1 + random() % 5;
        const std::size_t count = 2 + random() % 4;
        std::vector<double> values;
        std::vector<double> turned(frames * count * 2);
        std::vector<std::string> rows;
        for (std::size_t id = 0; id < count; ++id) wide += fmt::format("x{0}\ty{0}\t", id);
        for (std::size_t cell = 0; cell < frames * count; ++cell) {
            const std::size_t frame = cell / count;
            const std::size_t id = cell % count;
            const bool is_gap = cell > 0 && random() % 4 == 0;
            const double x = is_gap ? NAN : static_cast<double>(random()) / 7e4 - 3e4;
            const auto y = static_cast<double>(random() % 1000);
            values.insert(values.end(), {x, y});
            turned[id * frames + frame] = x;
            turned[(count + id) * frames + frame] = y;
            rows.push_back(fmt::format("{},{},{},{}\n", frame, id, x, y));
            wide += fmt::format("{}{}\t{}", id == 0 ? "\r\n" : "\t", x, y);
            if (id == 0) expected += fmt::format("{}{}", frame == 0 ? "" : "; ", frame);
            if (!is_gap) expected += fmt::format(" {}:{},{}", id, x, y);
        }
        std::shuffle(rows.begin(), rows.end(), random);
        for (const std::string& row : rows) plain += row;
        const std::string shape = fmt::format("{}, {}, 2", frames, count);
        all = {"frame,id,x,y\n" + plain, wide, npy_file("<f8", shape, bytes_of<double>(values)),
               npy_file(">f8", shape, bytes_of<double>(turned, true), true)};
    }

    std::string expected;
    std::string plain;
    std::string wide;
    std::vector<std::string> all;
};

TEST(Tracks, AreTheSameInEveryFormAndOrder) {
    check_property(200, [](std::uint32_t seed) {
        const Forms forms(seed);
        for (const std::string& bytes : forms.all) RC_ASSERT(listed(bytes) == forms.expected);
        RC_ASSERT(listed(forms.plain, "frame=0,id=1,x=2,y=3") == forms.expected);
    });
}

TEST(Tracks, ThatAreDamagedAreRefusedOrKeepTheirPromises) {
    check_property(3000, [](std::uint32_t seed) {
        std::mt19937 random(seed);
        std::string bytes = Forms(seed).all[random() % 4];
        for (auto changes = 1 + random() % 3; changes > 0; --changes) {
            constexpr std::string_view letters = "0199e-.,;\t\n\"'()xy \xff";
            bytes.replace(random() % bytes.size(), random() % 3, 1 + random() % 2,
                          letters[random() % letters.size()]);
        }
        if (random() % 5 == 0) bytes.resize(random() % bytes.size());
        refusal([&] {
            const auto tracks = opened(bytes);
            std::int64_t last = INT64_MIN;
            for (TrackFrame frame; tracks->next(frame); last = frame.number) {
                const std::vector<std::uint32_t>& ids = frame.individuals;
                RC_ASSERT(frame.number > last);
                RC_ASSERT(std::adjacent_find(ids.begin(), ids.end(), std::greater_equal<>()) ==
                          ids.end());
                // RC_ASSERT evaluates both sides of an ||.
                if (!ids.empty()) RC_ASSERT(ids.back() < tracks->info().individuals);
                RC_ASSERT(std::all_of(frame.positions.begin(), frame.positions.end(), is_position));
            }
            RC_ASSERT(last == tracks->info().last_frame);
        });
    });
}

class StringScratch : public Scratch {
public:
    void append(std::string_view bytes) override { bytes_ += bytes; }
    void read(std::uint64_t offset, std::size_t count, char* into) override {
        RC_ASSERT(bytes_.copy(into, count, offset) == count);
    }

private:
    std::string bytes_;
};

TEST(RowSorter, EqualsAStableSortWhateverItsBatches) {
    check_property(200, [](const std::vector<std::uint8_t>& moments, std::uint8_t batch) {
        RowSorter sorter(std::make_unique<StringScratch>(), 1U + batch % 50);
        std::vector<std::pair<double, std::uint64_t>> expected;
        for (const std::uint8_t moment : moments) {
            sorter.add({.moment = moment % 9 * 1.0, .line = expected.size()});
            expected.emplace_back(moment % 9, expected.size());
        }
        std::sort(expected.begin(), expected.end());
        for (int pass = 0; pass < 2; ++pass) {
            std::vector<std::pair<double, std::uint64_t>> found;
            for (sorter.rewind(); sorter.peek(); sorter.pop())
                found.emplace_back(sorter.peek()->moment, sorter.peek()->line);
            RC_ASSERT(found == expected);
        }
    });
}

class StartTracks : public testing::Test {
protected:
    std::string agents(const std::string& bytes, const StartQuery& query = {"fish"}) {
        notes.clear();
        std::string text;
        for (const StartRow& row : parse_start_file(bytes, "s", query, notes))
            text += fmt::format("{}:{},{}>{},{} ", row.id, row.position[0], row.position[1],
                                row.heading[0], row.heading[1]);
        return text;
    }

    std::vector<std::string> notes;
};

TEST_F(StartTracks, ComeFromAnyTracks) {
    const std::string expected = "0:1,2>1,0 1:3,4>0,2 ";
    const std::string npy = npy_file("<f8", "2, 2, 2", bytes_of<double>({1, 2, 3, 4, 2, 2, 3, 6}));
    EXPECT_EQ(agents(npy), expected);
    EXPECT_EQ(agents("x0,y0,x1,y1\n1,2,3,4\n2,2,3,6\n"), expected);
    EXPECT_EQ(agents("t,id,x,y\n0,a,1,2\n0,b,3,4\n1,a,2,2\n1,b,3,6\n"), expected);
    EXPECT_EQ(agents("5,9,1,2\n6,9,2,2\n", {.roles = "frame=0,id=1,x=2,y=3"}), "9:1,2>1,0 ");
    EXPECT_THAT(notes, IsEmpty());
    EXPECT_THAT(refusal([&] { agents("5,9,1,2\n"); }), HasSubstr("start.columns frame=N"));
    EXPECT_THAT(refusal([&] { agents(npy, {"fish", 2}); }), HasSubstr("go from 0 to 1"));
    EXPECT_THAT(refusal([&] { agents(npy, {"fish", {}, 3}); }), HasSubstr("are 2-D"));
    EXPECT_THAT(refusal([&] { agents("frame,x,y,mood\n0,1,1,glad\n"); }), HasSubstr("not a mood"));
}

TEST_F(StartTracks, WarnOfRowsThatNoSpeciesTakes) {
    agents("species,x,y\nfish,1,1\nShark,2,2\nｆｉｓｈ,3,3\n",
           {.species = "fish", .all_species = {"fish", "shark"}});
    EXPECT_THAT(notes, ElementsAre(StartsWith("s:4: the scenario has no species 'ｆｉｓｈ'")));
}

}  // namespace
}  // namespace throng::test
