#include <fmt/core.h>

#include "cli/sandbox.h"
#include "support/checks.h"

namespace throng::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

class Render : public Sandbox {
protected:
    /// Entries of a movie's video stream, as ffprobe lists them.
    std::string probe(const std::string& movie, const std::string& entries) const {
        return output("ffprobe -v error -count_frames -of csv=p=0 -show_entries stream=" + entries +
                      " " + movie);
    }

    bool same(const std::string& a, const std::string& b) const { return read(a) == read(b); }
};

TEST_F(Render, DrawsAFolderAsItsScenarioAndItsFinalPicture) {
    output(
        "throng run pond.toml --steps 30 --out run && rm run/scenario.toml &&"
        "throng render run --out folder.png &&"
        "throng render pond.toml --steps 30 --out new/folders/scenario.PNG &&"
        "throng render pond.toml --steps 30 --seed 77 --out other.png &&"
        "throng render run/checkpoint.throng --out a.svg && throng render run --out a.pdf");
    EXPECT_TRUE(same("folder.png", "run/final.png"));
    EXPECT_TRUE(same("new/folders/scenario.PNG", "run/final.png"));
    EXPECT_FALSE(same("other.png", "run/final.png"));
    EXPECT_THAT(read("a.svg"), HasSubstr("<svg"));
    EXPECT_THAT(read("a.pdf"), StartsWith("%PDF"));
}

TEST_F(Render, DrawsFilmTheWayUpThatItWasFilmedAndZoomsInItsCoordinates) {
    output("mkdir up down");
    write("up/ants.csv", "frame,id,x,y\n0,1,0,0\n0,2,16,8\n1,1,2,1\n1,2,16,6\n");
    write("down/ants.csv", "frame,id,x,y\n0,1,0,32\n0,2,16,24\n1,1,2,31\n1,2,16,26\n");
    const auto drawn = [&](const std::string& arguments) {
        output("throng render --trails --width 240 --out a.png " + arguments);
        return read("a.png");
    };
    const std::string whole = drawn("up/ants.csv --y-axis up");
    EXPECT_TRUE(drawn("down/ants.csv --y-axis down --figure insect") == whole);
    EXPECT_FALSE(drawn("down/ants.csv --y-axis up") == whole);
    EXPECT_FALSE(drawn("up/ants.csv --y-axis up --figure fish") == whole);
    const std::string part = drawn("up/ants.csv --y-axis up --region 0,0,4,2");
    EXPECT_FALSE(part == whole);
    EXPECT_TRUE(drawn("down/ants.csv --y-axis down --region 0,30,4,32") == part);

    for (const auto& [arguments, message] : std::vector<std::pair<std::string, std::string>>{
             {"up/ants.csv --region 0,0,4", "X0,Y0,X1,Y1"},
             {"down/ants.csv --region 0,0,4,2", "y from 23.3333 to 32.6667"},
             {"up/ants.csv --region 1,1,1.001,1.001", "too small"},
             {"up/ants.csv --figure cat", "insect"},
             {"pond.toml --figure bird", "--set"}})
        EXPECT_THAT(complaint("throng render --out b.png " + arguments), HasSubstr(message));
}

TEST_F(Render, DrawsTheSameTrailsFromTracksAsFromARerun) {
    output(
        "throng run pond.toml --steps 50 --record 1 --out recorded && rm recorded/scenario.toml &&"
        "throng run pond.toml --steps 50 --out plain &&"
        "throng render --trails recorded --out recorded.png &&"
        "throng render plain --out short.png --trails 10");
    EXPECT_THAT(shell("throng render plain --out plain.png --trails").err, IsEmpty());
    EXPECT_TRUE(same("recorded.png", "plain.png"));
    EXPECT_FALSE(same("plain.png", "plain/final.png"));
    EXPECT_FALSE(same("plain.png", "short.png"));

    const Outcome changed = shell(

        "sed -i 's/^seed.*/seed = 77/' plain/scenario.toml && throng render plain --trails --out "
        "a.png");
    EXPECT_THAT(changed.err, HasSubstr("no longer leads to the folder's checkpoint"));
}

TEST_F(Render, FilmsTheFirstFrameTheLastAndThoseBetween) {
    output(
        "throng run pond.toml --steps 32 --record 5 --out run &&"
        "throng render run --width 240 --out all.gif &&"
        "throng render run --width 240 --every 10 --fps 10 --trails --out some.mp4 &&"
        "throng render pond.toml --steps 0 --width 241 --out start.gif");
    EXPECT_EQ(probe("all.gif", "width,nb_read_frames"), "240,8\n");
    EXPECT_EQ(probe("some.mp4", "pix_fmt,r_frame_rate,nb_read_frames"), "yuv420p,10/1,5\n");
    EXPECT_EQ(probe("start.gif", "width,nb_read_frames"), "241,1\n");
    EXPECT_THAT(complaint("throng render run --every 7 --out a.gif"), HasSubstr("multiple of 5"));
    EXPECT_THAT(complaint("throng render run --trails 4 --out a.png"), HasSubstr("5 or more"));
    EXPECT_THAT(complaint("throng render run --seed 2 --out a.png"), HasSubstr("scenario.toml"));
    EXPECT_THAT(complaint("throng render . --out a.png"), HasSubstr("no checkpoint.throng"));
    output("truncate -s 3000 run/tracks.h5");
    EXPECT_THAT(complaint("throng render run --out a.gif"), HasSubstr("tracks.h5"));
}

TEST_F(Render, KeepsALongRunToAShortMovie) {
    output("throng render pond.toml --steps 401 --width 240 --out a.mp4");
    EXPECT_EQ(probe("a.mp4", "nb_read_frames"), "202\n");
}

TEST_F(Render, DrawsLayersAndDiagramsOfAFolderAsOfItsScenario) {
    output("throng run bugs-1991 --steps 6 --record 1 --out run");
    for (const std::string flags : {"--layer foe-foe", "--diagram morale"}) {
        for (const std::string ending : {"png", "gif"}) {
            output(
                fmt::format("throng render run {0} --width 300 --out folder.{1} &&"
                            "throng render bugs-1991 --steps 6 {0} --width 300 --out scenario.{1}",
                            flags, ending));
            EXPECT_TRUE(same("folder." + ending, "scenario." + ending)) << flags << ending;
        }
        EXPECT_EQ(probe("folder.gif", "nb_read_frames"), "7\n");
    }
    output(
        "throng render run --layer friend-foe --out a.png && "
        "throng render run --layer foe-friend --out b.png && "
        "throng render run --layer kernels --out c.png && "
        "throng render run --diagram kernels --out d.png");
    EXPECT_FALSE(same("a.png", "b.png"));
    EXPECT_FALSE(same("a.png", "run/final.png"));
    EXPECT_TRUE(same("c.png", "d.png"));
}

TEST_F(Render, HoldsALayersColorBarStill) {
    // The field's peak is a fifth lower in the second frame.
    output("throng render bugs-1991 --steps 40 --every 40 --layer friend-foe --out a.gif");
    const auto band = [&](int frame, const std::string& crop) {
        return output(
            fmt::format("ffmpeg -v error -i a.gif -vf 'select=eq(n\\,{}),crop={}' -frames 1 -f "
                        "rawvideo - | cksum",
                        frame, crop));
    };
    const std::string color_bar = "iw:28:0:ih-83";
    EXPECT_EQ(band(0, color_bar), band(1, color_bar));
    EXPECT_NE(band(0, "iw:28:0:300"), band(1, "iw:28:0:300"));
}

TEST_F(Render, FilmsMoodsAndMarkersFromTracksAsFromTheRun) {
    output(
        "throng run bugs-1991 --steps 60 --record 20 --out run && rm run/scenario.toml &&"
        "throng render run --out folder.gif &&"
        "throng render bugs-1991 --steps 60 --every 20 --out scenario.gif");
    EXPECT_TRUE(same("folder.gif", "scenario.gif"));
}

TEST_F(Render, FilmsNoLayerOfARunThatItCannotRepeat) {
    output(
        "throng run bugs-1991 --steps 5 --record 1 --out run &&"
        "sed -i 's/^generator_seed.*/generator_seed = 7/' run/scenario.toml");
    const std::string film = "throng render run --layer foe-foe --out a.gif";
    EXPECT_THAT(complaint(film), HasSubstr("no longer leads to the folder's checkpoint"));
    output("rm run/scenario.toml && throng render run --layer foe-foe --trails --out a.png");
    EXPECT_THAT(complaint(film), HasSubstr("scenario.toml is missing"));
}

TEST_F(Render, NamesTheLayersAndDiagramsThatThereAre) {
    const std::map<std::string, std::string> messages = {
        {"bugs-1991 --layer frend-foe", "did you mean 'friend-foe'?"},
        {"bugs-1991 --layer frend-foe ", "foe-friend"},
        {"bugs-1991 --layer moral", "did you mean --diagram morale?"},
        {"bugs-1991 --diagram foe-foe", "did you mean --layer foe-foe?"},
        {"bugs-1991 --diagram ''", "kernels"},
        {"bugs-1991 --diagram morale --layer foe-foe", "expected one of them"},
        {"bugs-1991 --layer morale --trails", "--trails is for pictures of the world"},
        {"pond.toml --layer friend-foe", "this scenario has no layers"},
        {"pond.toml --diagram morale", "this scenario has no diagrams"},
    };
    for (const auto& [arguments, message] : messages)
        EXPECT_THAT(complaint("throng render --steps 1000000000 --out a.png " + arguments),
                    HasSubstr(message));
}

TEST_F(Render, RefusesBadFlagsBeforeAnyWork) {
    const std::map<std::string, std::string> messages = {
        {"--out a.jpg", ".png, .svg, .pdf, .gif or .mp4"},
        {"--out a.png --width 10", "--width: 10 is out of range"},
        {"--out a.png --width 4294968296", "--width: 4294968296 is out of range"},
        {"--out a.mp4 --width 641", "640 or 642"},
        {"--out a.png --fps 10", "--fps is for movies"},
        {"--out a.svg --every 2", "--every is for movies"},
        {"--out a.gif --fps 60", "0.1 to 50"},
        {"--out a.gif --every 0", "--every: 0 is out of range"},
        {"--out a.png --trails 0", "--trails: '0'"},
        {"--out a.png --trails long", "--trails: 'long'"},
        {"--out pond.toml/a.png", "cannot write it"},
        {"", "--out is required"},
    };
    EXPECT_THAT(complaint("throng render --trails --out a.png"), HasSubstr("give a folder"));
    for (const auto& [flags, message] : messages)
        EXPECT_THAT(complaint("throng render pond.toml --steps 1000000000 " + flags),
                    HasSubstr(message));
}

TEST_F(Render, LeavesNothingWhenInterrupted) {
    const auto before = snapshot();
    const Outcome outcome = shell("throng render pond.toml --steps 1000000000 --out a.gif & " +
                                  wait_until("ls -A | grep -q a.gif") + "\nkill -INT $!; wait $!");
    EXPECT_EQ(outcome.status, 130);
    EXPECT_EQ(snapshot(), before);
}

}  // namespace
}  // namespace throng::test
