#include <fmt/core.h>

#include "page.h"
#include "support/checks.h"

namespace throng::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

std::string replaced(std::string text, const std::string& old, const std::string& now) {
    return text.replace(text.find(old), old.size(), now);
}

RequestPart control(const RequestPart& setup, const std::string& group, const std::string& name) {
    return item_with(item_with(setup["groups"], "path", group)["controls"], "name", name);
}

std::string file_json(const std::string& name, std::size_t size) {
    return fmt::format(R"("name":"{}","bytes":{{"offset":0,"count":{}}})", name, size);
}

TEST(StudioRecipes, EveryScenarioOfTheGalleryOpensWithItsMainControls) {
    Page page;
    const std::vector<RequestPart> gallery = page.ask("hello")["gallery"].items(100);
    EXPECT_GE(gallery.size(), 20);
    for (const RequestPart& entry : gallery) {
        if (entry["name"].text().starts_with("million")) continue;
        const RequestPart setup = page.open(entry["text"].text())["setup"];
        EXPECT_EQ(setup["title"].text(), entry["title"].text());
        EXPECT_FALSE(setup["mainControls"].items(100).empty());
        EXPECT_FALSE(setup["mainPlots"].items(100).empty());
        page.ask("frame");
        for (const RequestPart& name : setup["diagramNames"].items(9))
            EXPECT_FALSE(page.ask("diagram", "\"name\":" + to_toml(name.value()))["charts"]
                             .items(64)
                             .empty());
        page.restart(sets_json({{"seed", "77"}}));
        EXPECT_THAT(page.saved("scenario"),
                    AllOf(HasSubstr("seed = 77"), Not(HasSubstr("format"))));
    }
}

TEST(StudioRecipes, AFormulaOfDistanceIsTextWithItsVariables) {
    Page page;
    const RequestPart setup = page.open(
        "vars.near = 2\nspecies.a = { count = 9, pair.attraction = 'r - near' }")["setup"];
    const RequestPart attraction = control(setup, "species.a.pair", "attraction");
    EXPECT_EQ(attraction["kind"].text(), "text");
    EXPECT_EQ(attraction["value"].text(), "r - near");
    EXPECT_EQ(attraction["original"].text(), "r - near");
    EXPECT_FALSE(attraction["isFormula"].flag());
    EXPECT_EQ(page.set("species.a.pair.attraction", "'near / r'").problem(), "");
    EXPECT_THAT(page.set("species.a.pair.attraction", "'1 / (r - near)'").problem(),
                HasSubstr("at r = 2"));
}

TEST(StudioRecipes, ControlsComeFromTheDeclarations) {
    Page page;
    const std::string keys = R"(
        [studio]
        controls = ["pace", "*.count"]
        compare.a = { vary = "pace", values = [0.1, 0.2] }
        [events.slow]
        at = 9
        set.pace = 0.1)";
    const RequestPart setup = page.open(pond + keys, sets_json({{"pace", "0.25"}}))["setup"];
    EXPECT_EQ(to_toml(setup["mainControls"].value()),
              R"(["vars.pace", "species.fish.count", "species.shark.count"])");
    EXPECT_EQ(to_toml(setup["comparisons"].value()),
              R"([{ metric = "fish.polarization", name = "a", path = "vars.pace", seeds = 5, )"
              R"(steps = 500, title = "a", values = [0.1, 0.2] }])");
    const RequestPart speed = control(setup, "species.fish", "speed");
    EXPECT_EQ(speed["value"].value(), Value(0.25));
    EXPECT_EQ(speed["original"].value(), Value(0.3));
    EXPECT_EQ(speed["toml"].text(), R"("= pace")");
    EXPECT_TRUE(speed["isFormula"].flag());
    EXPECT_EQ(speed["parts"].items(99).at(0)["name"].text(), "bold");
    EXPECT_TRUE(control(setup, "vars", "pace")["high"].is_null());
    EXPECT_FALSE(control(setup, "world", "size")["live"].flag());
    for (const RequestPart& group : setup["groups"].items(99))
        EXPECT_THAT(group["path"].text(), Not(testing::ContainsRegex("studio|\\.set")));

    page.steps(8);
    EXPECT_TRUE(page.frame()["setup"].is_null());
    page.steps(1);
    const RequestPart later = page.frame()["setup"];
    EXPECT_NE(later["version"].value(), setup["version"].value());
    EXPECT_EQ(control(later, "vars", "pace")["value"].value(), Value(0.1));
    EXPECT_EQ(to_toml(page.ask("recipe")["sets"].value()),
              R"([{ path = "vars.pace", value = 0.25 }])");
}

TEST(StudioRecipes, ASeedBeyondTheDoublesSurvives) {
    const std::string seed = "9007199254740993";
    Page page;
    EXPECT_EQ(page.open(pond, sets_json({{"seed", seed}}))["setup"]["seed"].text(), seed);
    EXPECT_EQ(page.restart()["setup"]["seed"].text(), seed);
    EXPECT_EQ(page.ask("recipe")["sets"].items(1).at(0)["toml"].text(), seed);
    EXPECT_THAT(page.saved("scenario"), HasSubstr("seed = " + seed));
}

TEST(StudioRecipes, SavingChangesTheUsersTextInPlace) {
    Page page;
    page.open(pond);
    EXPECT_EQ(page.saved("scenario"), pond);
    page.set("steps", "40");
    page.set("chase.range", "11");
    page.set("sensory_range", "5");
    page.set("species.shark.avoid.weight", "2");
    page.edit(R"({"kind":"set","values":[{"path":"obstacles.radius","value":null}]})");
    std::string text = replaced(pond, "500", "40");
    text = replaced(text, "range = 9", "range = 11");
    text = replaced(text, "every = 3\n", "every = 3\nsensory_range = 5\n");
    text = replaced(text, "radius = 2\n", "");
    EXPECT_EQ(page.saved("scenario"), text + "\n[species.shark.avoid]\nweight = 2\n");
}

TEST(StudioRecipes, WhatCannotBeChangedInPlaceIsSavedShort) {
    Page page;
    page.open(pond, sets_json({{"chase.weight", "3"}, {"species.fish.avoid", "{}"}}));
    const std::string text = page.saved("scenario");
    EXPECT_THAT(text, AllOf(HasSubstr("weight = 3"), HasSubstr("= pace"), Not(HasSubstr("noise"))));
    page.steps(20);
    Page other;
    other.open(text);
    other.steps(20);
    EXPECT_EQ(other.hash(), page.hash());
}

TEST(StudioRecipes, AFailureNamesItsLineAndKeepsTheRun) {
    Page page;
    page.open(pond);
    page.steps(2);
    for (const char* type : {"check", "open"}) {
        const Answer& answer = page.attempt(type, recipe_json(replaced(pond, "size", "sise")));
        EXPECT_THAT(answer.problem(), HasSubstr("did you mean 'size'"));
        EXPECT_EQ(answer.error()["line"].value(), Value(9));
    }
    page.ask("check", recipe_json(pond));
    EXPECT_EQ(page.step(), 2);
}

TEST(StudioRecipes, FilesComeOnlyFromThePage) {
    Page page({.files = 100});
    const std::string path = source_path("scenarios/maps/city.map").string();
    const std::string recipe = recipe_json(pond, sets_json({{"obstacles.map", path}}));
    EXPECT_EQ(page.attempt("open", recipe).error()["missingFile"].text(), "city.map");

    const std::string map = "type octile\nheight 2\nwidth 2\nmap\n@.\n..\n";
    for (int again = 0; again < 3; ++again)
        page.ask("file", file_json("a/city.map", map.size()), map);
    const Answer& opened = page.ask("open", recipe);
    EXPECT_THAT(opened.array<std::uint8_t>(opened["ground"]["map"]["solid"]),
                ElementsAre(1, 0, 0, 0));
    EXPECT_THAT(page.attempt("file", file_json("b", 90), std::string(90, 'x')).problem(),
                HasSubstr("keeps up to"));

    page.ask("file", file_json("h.tif", 4), std::string("II*\0", 4));
    EXPECT_THAT(
        page.attempt("check", recipe_json(pond, sets_json({{"heights", "h.tif"}}))).problem(),
        HasSubstr("cannot read GeoTIFF"));
    EXPECT_EQ(
        page.ask("decode", file_json("a", 6), std::string("\xff\xfe\xe9\0\n\0", 6))["text"].text(),
        "é\n");
}

}  // namespace
}  // namespace throng::test
