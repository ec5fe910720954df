#include <fmt/core.h>

#include "page.h"
#include "support/checks.h"

namespace throng::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::IsSupersetOf;
using testing::Not;
using testing::StartsWith;

const std::string meadow = R"toml(world.size = [20, 10]
vars.gain = 1
metrics.old = "count(a for a in agents('sheep') if a.age > 2)"
patches.grass = { start = "x", update = "grass + 1" }

[rules.aging]
parameters.rate = { default = 0.5, min = 0, max = 1 }
state.wear = 0
script = "self.wear += rate"

[species.sheep]
count = 5
aging = {}
state.age = 0
script = """
self.age += gain  # a year
if self.age > 100:
    self.die()
"""
)toml";

std::string meadow_with(const std::string& old, const std::string& now) {
    std::string text = meadow;
    return text.replace(text.find(old), old.size(), now);
}

std::vector<std::string> texts_in(const RequestPart& list, const std::string& key = "") {
    std::vector<std::string> texts;
    for (const RequestPart& item : list.items(1000))
        texts.push_back((key.empty() ? item : item[key]).text());
    return texts;
}

const Answer& revise(Page& page, const std::string& text, bool is_dry = false) {
    return page.attempt(
        "revise", fmt::format(R"("text":{},"keepsSets":true,"dry":{})", to_toml(text), is_dry));
}

void give_file(Page& page, const std::string& name, const std::string& bytes) {
    page.ask("file",
             fmt::format(R"("name":"{}","bytes":{{"offset":0,"count":{}}})", name, bytes.size()),
             bytes);
}

const Answer& watched(Page& page) {
    page.ask("watch",
             R"("layer":"grass","tint":"age","agent":{"species":"sheep","id":0},"maxAgents":99)");
    return page.ask("frame");
}

double fact(Page& page, const std::string& label) {
    return item_with(watched(page)["explanation"]["facts"], "label", label)["value"]
        .value()
        .number();
}

TEST(StudioScripts, AFrameHoldsTheStateThePatchAndTheValueOfEachLine) {
    Page page;
    const RequestPart setup =
        page.open(meadow + "[studio]\ncolor_by = 'age'\nlayer = 'grass'")["setup"];
    EXPECT_EQ(setup["mainTint"].text(), "age");
    EXPECT_EQ(setup["mainLayer"].text(), "grass");
    EXPECT_THAT(texts_in(setup["patchNames"]), ElementsAre("grass"));
    page.steps(3);
    const Answer& frame = watched(page);
    EXPECT_THAT(frame.array<float>(frame["species"].items(1)[0]["tint"]),
                ElementsAre(3, 3, 3, 3, 3));
    EXPECT_EQ(frame.array<float>(frame["layer"]["raster"]["values"]).at(2), 2.5 + 3);
    const RequestPart scripts = frame["explanation"]["scripts"];
    EXPECT_THAT(texts_in(scripts, "name"), ElementsAre("aging", "script"));
    EXPECT_THAT(texts_in(item_with(scripts, "name", "script")["lines"], "value"),
                ElementsAre("4", "False", ""));
    EXPECT_EQ(fact(page, "wear"), 1.5);
}

TEST(StudioScripts, AColorOrALayerThatTheScenarioLacksIsRefusedAtItsLine) {
    Page page;
    EXPECT_THAT(page.attempt("open", recipe_json("studio.color_by = 'aje'\n" + meadow)).problem(),
                AllOf(HasSubstr(":1: studio.color_by"), HasSubstr("'age'")));
    EXPECT_THAT(page.attempt("open", recipe_json("studio.layer = 'gras'\n" + meadow)).problem(),
                AllOf(HasSubstr(":1: studio.layer"), HasSubstr("'grass'")));
}

TEST(StudioScripts, ARulesParametersAreControlsAndItsDeclarationIsNone) {
    Page page;
    const RequestPart setup = page.open(meadow)["setup"];
    EXPECT_THAT(texts_in(setup["mainControls"]), Contains("species.sheep.aging.rate"));
    EXPECT_THAT(texts_in(setup["mainPlots"]), Contains("old"));
    EXPECT_THAT(texts_in(setup["groups"], "path"), Not(Contains(StartsWith("rules"))));
    EXPECT_THAT(texts_in(item_with(setup["groups"], "path", "species.sheep")["controls"], "name"),
                Not(Contains(StartsWith("script"))));
    EXPECT_EQ(page.set("sheep.aging.rate", "0.25").problem(), "");
    page.steps(2);
    EXPECT_EQ(fact(page, "wear"), 0.5);
}

TEST(StudioScripts, NamesAreThoseOfTheTypedTextEvenIfItCannotStart) {
    Page page;
    page.open(meadow);
    const auto names_in = [&](const std::string& text) -> const Answer& {
        return page.ask("names", "\"text\":" + to_toml(text));
    };
    const Answer& names =
        names_in(meadow_with("self.die()\n\"\"\"", "self.\n\"\"\"\nstate.wool = 0"));
    EXPECT_THAT(texts_in(names["paths"]),
                IsSupersetOf({"species.*.script", "events.*.when", "metrics.*"}));
    EXPECT_THAT(texts_in(names["functions"]), Contains("neighbors"));
    EXPECT_THAT(texts_in(names["variables"]), Contains("gain"));
    const RequestPart sheep = item_with(names["owners"], "table", "species.sheep");
    EXPECT_THAT(texts_in(sheep["state"]), ElementsAre("age", "wear", "wool"));
    EXPECT_THAT(texts_in(sheep["ownParameters"]), IsSupersetOf({"speed", "aging.rate"}));
    EXPECT_THAT(texts_in(item_with(names["owners"], "table", "rules.aging")["parameters"]),
                ElementsAre("rate"));
    EXPECT_THAT(texts_in(names_in("[world")["patches"]), ElementsAre("grass"));
    EXPECT_THAT(texts_in(names_in("model = 'life'")["patches"]), IsEmpty());
}

TEST(StudioScripts, AChangedScriptActsOnTheRunningWorldAndIsSavedAndReplayed) {
    Page page;
    page.open(meadow);
    page.steps(3);
    const std::string text = meadow_with("+= gain", "+= 10 * gain");
    const std::string before = page.hash();
    EXPECT_TRUE(revise(page, text, true)["needsRestart"].is_null());
    EXPECT_EQ(page.ask("recipe")["text"].text(), meadow);
    EXPECT_TRUE(revise(page, text)["needsRestart"].is_null());
    EXPECT_EQ(page.hash(), before);
    page.steps(2);
    EXPECT_EQ(fact(page, "age"), 23);
    EXPECT_EQ(page.saved("scenario"), text);
    EXPECT_EQ(page.replayed_hash(), page.hash());

    // The past stays as it was, and the text stays the new one.
    page.seek(2);
    EXPECT_EQ(fact(page, "age"), 2);
    EXPECT_EQ(page.saved("scenario"), text);
    revise(page, text);
    page.steps(1);
    EXPECT_EQ(fact(page, "age"), 12);
    page.restart();
    page.steps(1);
    EXPECT_EQ(fact(page, "age"), 10);
}

TEST(StudioScripts, ValuesOnTopOfTheTextStayUnlessTheNewTextChangesThem) {
    Page page;
    page.open(meadow);
    page.steps(1);
    page.set("gain", "3");
    page.set("sheep.count", "7");
    EXPECT_THAT(texts_in(revise(page, meadow_with("gain = 1", "gain = 2"))["sets"], "path"),
                ElementsAre("species.sheep.count"));
    page.steps(1);
    EXPECT_EQ(fact(page, "age"), 3);
    page.set("gain", "1");
    EXPECT_THAT(page.saved("scenario"), AllOf(HasSubstr("gain = 1"), HasSubstr("count = 7")));
    EXPECT_EQ(page.replayed_hash(), page.hash());
}

TEST(StudioScripts, WhatOnlyARestartCanDoIsNamedAndLeavesTheRunAlone) {
    Page page;
    page.open(meadow);
    page.steps(2);
    const std::string before = page.hash();
    for (const auto& [text, reason] : std::vector<std::pair<std::string, std::string>>{
             {meadow_with("[20, 10]", "[30, 10]"), "world.size"},
             {meadow + "state.wool = 0", "state.wool"},
             {"vars.more = 1\n" + meadow, "vars.more"},
             {meadow + "school = {}", "[species.sheep.school]"},
             {meadow + "[rules.new]\nparameters.a.default = 1\nscript = 'pass'", "rules.new"},
             {meadow_with("aging = {}", ""), "[species.sheep.aging]"},
             {meadow_with("self.die()", "self.spawn()"), "metrics"}}) {
        EXPECT_THAT(revise(page, text)["needsRestart"].text(), HasSubstr(reason));
        EXPECT_EQ(page.hash(), before);
        EXPECT_EQ(page.saved("scenario"), meadow);
    }
    EXPECT_THAT(revise(page, meadow_with("+= gain", "+= gian"), true).problem(),
                HasSubstr(":16:13: species.sheep.script: "));
}

TEST(StudioScripts, AFaultStopsPlayAtItsLineInTheTextAndCanBeMended) {
    Page page;
    page.open(meadow);
    page.steps(2);
    revise(page, "# one more line\n" + meadow_with("self.age > 100:\n    self.die()",
                                                   "True:\n    self.age += 0 / (5 - step)"));
    // The second time, the run comes from a snapshot.
    for (int time = 0; time < 2; ++time) {
        page.ask("play", "\"playing\":true");
        page.settle();
        const RequestPart timeline = page.frame()["timeline"];
        EXPECT_THAT(timeline["notice"].text(),
                    AllOf(HasSubstr(".toml:19:"), HasSubstr("at step 5"),
                          HasSubstr("\n        self.age += 0 / (5 - step)\n")));
        EXPECT_TRUE(timeline["failed"].flag());
        EXPECT_FALSE(timeline["playing"].flag());
        EXPECT_EQ(page.step(), 5);
        EXPECT_EQ(fact(page, "age"), 5);
    }
    EXPECT_TRUE(revise(page, meadow)["needsRestart"].is_null());
    EXPECT_TRUE(page.frame()["timeline"]["notice"].is_null());
    page.steps(2);
    EXPECT_EQ(fact(page, "age"), 7);
    EXPECT_EQ(page.replayed_hash(), page.hash());
}

TEST(StudioScripts, AScriptThatIsSetOutsideTheTextIsSavedAsLines) {
    Page page;
    page.open("# mine\n" + meadow, sets_json({{"sheep.script", R"("pass\nself.age = 9\n")"}}));
    EXPECT_THAT(page.saved("scenario"),
                AllOf(StartsWith("# mine"), HasSubstr("script = '''\npass\nself.age = 9\n'''\n")));
}

TEST(StudioScripts, IncludedFilesScriptsAndStartsAreAskedForOneByOne) {
    Page page;
    const std::string text =
        "# mine\ninclude = ['lib/rules.toml']\nworld.size = [8, 8]\npatches.grass.start = "
        "'grass.asc'\n"
        "[species.sheep]\ncount = 1\naging = {}\n";
    const std::vector<std::pair<std::string, std::string>> files{
        {"rules.toml", "[rules.aging]\nstate.age = 0\nscript_file = 'aging.py'"},
        {"aging.py", "self.age += grass.here"},
        {"grass.asc", "ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 4\n7 7\n7 7\n"}};
    for (const auto& [name, bytes] : files) {
        EXPECT_EQ(page.attempt("open", recipe_json(text)).error()["missingFile"].text(), name);
        give_file(page, name, bytes);
    }
    page.open(text);
    page.steps(1);
    EXPECT_EQ(fact(page, "age"), 7);
    page.set("sheep.count", "2");
    EXPECT_THAT(page.saved("scenario"),
                AllOf(StartsWith("# mine\ninclude"), HasSubstr("count = 2")));

    give_file(page, "rules.toml", "[rules.aging]\nstate.age = 40\nscript_file = 'aging.py'");
    const Answer& again = page.restart();
    EXPECT_THAT(texts_in(again["setup"]["patchNames"]), ElementsAre("grass"));
    EXPECT_EQ(fact(page, "age"), 40);
    EXPECT_THAT(page.saved("scenario"), HasSubstr("count = 2"));
}

}  // namespace
}  // namespace throng::test
