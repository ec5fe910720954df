#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "cli/sandbox.h"
#include "support/checks.h"
#include "throng/io/files.h"

namespace throng::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

const std::string tetra_fit =
    "throng fit film --model burst-and-coast --free kick_speed=5:25 --free kick_interval=0.2:1.2 "
    "--free body_length=1:5 ";

class Fit : public Sandbox {
protected:
    Fit() { output("throng run burst-and-coast --steps 900 --record 1 --out film"); }

    static nlohmann::json best_of(const std::string& summary) {
        return nlohmann::json::parse(summary).at("models").at(0);
    }

    /// Three walkers, of which `is_there` says who is seen in a frame.
    void write_walkers(int frames, const std::function<bool(int frame, int id)>& is_there) const {
        std::string text = "frame,id,x,y\n";
        for (int frame = 0; frame < frames; ++frame)
            for (int id = 0; id < 3; ++id)
                if (is_there(frame, id))
                    text += fmt::format("{},{},{},{}\n", frame, id, frame, 10 * id + frame % 2);
        write("walkers.csv", text);
    }
};

TEST_F(Fit, ItRecoversWhatMattersAndLeavesTheRestOpen) {
    const std::string printed = output(tetra_fit + "--runs 500 --json --out o");
    EXPECT_EQ(printed, read("o/summary.json"));
    const nlohmann::json best = best_of(printed);
    for (const auto& [key, truth, range] :
         {std::tuple{"kick_speed", 14.0, 20.0}, {"kick_interval", 0.5, 1.0}}) {
        const auto& found =
            best.at("parameters").at(std::string("species.fish.burst_and_coast.") + key);
        EXPECT_NEAR(found.at("best").get<double>(), truth, range / 8) << key;
        EXPECT_LT(found.at("high").get<double>() - found.at("low").get<double>(), range / 3) << key;
    }
    const auto& idle = best.at("parameters").at("species.fish.body_length");
    EXPECT_GT(idle.at("high").get<double>() - idle.at("low").get<double>(), 0.7 * 4);
    EXPECT_EQ(best.at("scores").size(), 9U);
    EXPECT_LT(best.at("held_out").get<double>(), 1.3 * best.at("floor").get<double>());
    EXPECT_THAT(read("o/report.html"), HasSubstr("does not pin down body_length"));
    EXPECT_EQ(table("o/posterior.csv").size(), 501U);

    for (const char* other : {"measure film", "run vicsek --steps 1", "sweep vicsek --steps 1"})
        EXPECT_THAT(complaint(fmt::format("throng {} --force --out o", other)),
                    HasSubstr("this folder holds"));

    // The fitted scenario stands on its own, wherever its folder goes.
    const std::string before = hash("o/fitted.toml");
    output("rm -r film; mv o moved");
    EXPECT_EQ(hash("moved/fitted.toml"), before);
}

TEST_F(Fit, TheModelThatMadeTheFilmRanksFirstAndTheOthersMissesAreNamed) {
    EXPECT_EQ(best_of(output("throng fit film --runs 300 --json --out o")).at("name"),
              "burst-and-coast");
    EXPECT_THAT(output("throng fit film --model turning-walker --runs 100 --force --out o"),
                HasSubstr("It fails to reproduce the speed: it varies too little"));
}

TEST_F(Fit, ThreadsAndAKillChangeNothing) {
    const std::string fit = tetra_fit + "--runs 300 --json ";
    const std::string whole = output(fit + "--threads 3 --out whole");
    shell(fit + "--threads 1 --out o &\n" +
          wait_until("(( $(cat o/fit.sqlite* 2>/dev/null | wc -c) > 200000 ))") +
          "kill -KILL $!; wait $!");
    ASSERT_FALSE(std::filesystem::exists(path("o/summary.json")));
    EXPECT_THAT(shell(fit + "--smooth 1 --out o").err, HasSubstr("what is seen of the film"));
    const Outcome rest = shell(fit + "--out o");
    EXPECT_THAT(rest.err, HasSubstr("of the 300 runs already"));
    EXPECT_EQ(rest.out, whole);
    EXPECT_EQ(read("o/posterior.csv"), read("whole/posterior.csv"));
    EXPECT_FALSE(std::filesystem::exists(path("o/fit.sqlite")));
    EXPECT_THAT(complaint(fit + "--out o"), HasSubstr("--force"));
}

TEST_F(Fit, ARangeOrParameterThatCannotVaryIsRefusedBeforeAnyRun) {
    for (const auto& [free, cause] : {std::pair{"kick_speed=9:9", "is empty"},
                                      {"kick_speed=9:2", "is empty"},
                                      {"heeded=1.2:1.9", "is empty"},
                                      {"kick_speed=9", "expected PATH=LOW:HIGH"},
                                      {"kick_speed=-1:9", "expected a number from 0"},
                                      {"kick_speed=0:2*pace", "knows no 'pace'"},
                                      {"kick_sped=1:9", "did you mean"},
                                      {"fish.motion=0:1", "only a number can vary"},
                                      {"fish.count=3:9", "cannot vary"},
                                      {"seed=1:9", "cannot vary"},
                                      {"seconds_per_step=0.1:1", "cannot vary"}})
        EXPECT_THAT(complaint(fmt::format(
                        "throng fit film --model burst-and-coast --free '{}' --out o", free)),
                    HasSubstr(cause));
    EXPECT_THAT(complaint("throng fit film --model pond.toml --out o"),
                HasSubstr("nothing to fit"));
    EXPECT_THAT(complaint("throng fit film --model life --out o"), HasSubstr("species of agents"));
    EXPECT_THAT(complaint("throng fit film --set fish.count=9 --out o"),
                HasSubstr("the film decides"));
    EXPECT_THAT(complaint("throng fit film --runs 5 --out o"), HasSubstr("--runs: expected 100"));
    EXPECT_THAT(complaint("throng fit film --force --out film"), HasSubstr("another command"));
}

TEST_F(Fit, AFilmThatIsTooShortOrBrokenIsRefusedBeforeAnyRun) {
    const std::string fit = "throng fit walkers.csv --fps 25 --out o";
    write_walkers(20, [](int, int) { return true; });
    EXPECT_THAT(complaint(fit), AllOf(HasSubstr("too short"), HasSubstr("20 frames")));
    write_walkers(200, [](int frame, int id) { return id == 0 || frame < 50; });
    EXPECT_THAT(complaint(fit), AllOf(HasSubstr("too broken"), HasSubstr("only 50 of its 200")));
    write_walkers(200, [](int, int id) { return id == 0; });
    EXPECT_THAT(complaint(fit), HasSubstr("needs a group"));
    write_walkers(200, [](int, int) { return true; });
    EXPECT_THAT(complaint("throng fit walkers.csv --out o"), HasSubstr("no frame rate"));
}

TEST_F(Fit, AUsersScriptIsFittedByItsOwnTableAndItsFaultsAreTold) {
    const std::string own =
        "vars.pace = 1\nfit.pace = [\"0.2 * speed\", \"3 * speed\"]\n"
        "[species.walker]\nscript = \"self.speed = {}\"\n";
    write("own.toml", fmt::format(fmt::runtime(own), "pace"));
    output(
        "throng run own.toml --set pace=1.4 --set walker.count=5 --steps 90 --record 1 --out walk");
    const std::string fit = "throng fit walk --model own.toml --runs 150 --json --force --out ";
    EXPECT_NEAR(
        best_of(output(fit + "o")).at("parameters").at("vars.pace").at("best").get<double>(), 1.4,
        0.1);
    write("own.toml", fmt::format(fmt::runtime(own), "pace / (self.x - self.x)"));
    EXPECT_THAT(complaint(fit + "failing"),
                AllOf(HasSubstr("runs failed"), HasSubstr("own.toml:4")));
}

TEST_F(Fit, TheSummaryKeepsAllThatFormatOneHad) {
    const auto keys = [](const std::string& summary) {
        std::vector<std::string> paths;
        const nlohmann::json flat = nlohmann::json::parse(summary).flatten();
        for (const auto& item : flat.items()) paths.push_back(item.key());
        return paths;
    };
    EXPECT_THAT(keys(output(tetra_fit + "--runs 100 --json --out o")),
                testing::IsSupersetOf(keys(read_file(source_path("tests/samples/fit-v1.json")))));
}

}  // namespace
}  // namespace throng::test
