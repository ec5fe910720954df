// The studio reads no files and writes no folders, yet must agree with the code that does.

#include <fmt/core.h>
#include <png.h>

#include <random>

#include "studio/page.h"
#include "support/scenes.h"
#include "throng/formats/result_tables.h"
#include "throng/io/raster/image.h"
#include "throng/io/scenario_file.h"
#include "throng/io/summary.h"

namespace throng::test {
namespace {

Run finished(const std::string& text, const Changes& changes, const EditLog& edits = {}) {
    std::vector<std::string> notes;
    Run run{start_simulation(scene(text, changes), {1}, notes)};
    run.simulation->replay(edits);
    advance(run);
    return run;
}

void expect_same(const RequestPart& sent, const std::vector<Metric>& metrics) {
    EXPECT_EQ(sent.value().table().keys.size(), metrics.size());
    for (const auto& [name, value] : metrics)
        EXPECT_EQ(sent[name].value(), value ? Value(*value) : Value()) << name;
}

TEST(StudioAndFiles, ATrialGivesTheSummaryAndLeavesTheRunAlone) {
    const std::string text = pond + "[events.end]\nat = 33\nstop = true";
    Page page;
    page.open(pond);
    for (const int steps : {0, 27, 90}) {
        const std::int64_t trial =
            page.post("trial", recipe_json(text, sets_json({{"seed", "4"}})) +
                                   fmt::format(R"(,"replicate":3,"steps":{})", steps));
        page.session.work();
        page.steps(1);
        EXPECT_EQ(page.answers.contains(trial), steps == 0);

        const Answer& answer = page.await(trial);
        const Summary summary =
            summarize(finished(text, {"seed=7", fmt::format("steps={}", steps)}), {1});
        EXPECT_EQ(answer["hash"].text(), summary.hash);
        EXPECT_EQ(answer["events"]["end"].value(), steps == 90 ? Value(33) : Value());
        expect_same(answer["final"], summary.final);
        expect_same(answer["mean"], summary.mean);
    }
    EXPECT_EQ(page.hash(), summarize(finished(pond, {"steps=3"}), {1}).hash);
}

TEST(StudioAndFiles, SavedMetricsAreThoseOfTheReplay) {
    Page page;
    page.open(pond);
    page.steps(10);
    page.frame();
    page.set("species.fish.count", "20");
    page.steps(7);
    page.set("measure_every", "3");
    page.steps(20);
    page.seek(29);
    std::string csv;
    write_metrics_csv(
        [&](std::string_view piece) { csv += piece; },
        finished(page.saved("start"), {}, parse_edit_log(page.saved("edits"), "e")).metrics);
    EXPECT_EQ(page.saved("metrics"), csv);
    EXPECT_THAT(csv, testing::HasSubstr("\n29,20,"));
}

TEST(StudioAndFiles, PixelsGiveTheMapOfTheirPng) {
    constexpr png_uint_32 side = 48;
    std::minstd_rand random;  // NOLINT(bugprone-random-generator-seed): the same in every run
    std::string pixels(std::size_t{4} * side * side, '\0');
    for (char& sample : pixels) sample = static_cast<char>(random() >> 8U);
    png_image image{
        .version = PNG_IMAGE_VERSION, .width = side, .height = side, .format = PNG_FORMAT_RGBA};
    std::string png(2 * pixels.size(), '\0');
    png_alloc_size_t size = png.size();
    ASSERT_NE(png_image_write_to_memory(&image, png.data(), &size, 0, pixels.data(), 0, nullptr),
              0);
    png.resize(size);

    Page page;
    page.ask("file",
             fmt::format(R"("name":"m.png","bytes":{{"offset":{0},"count":{1}}},"image":)"
                         R"({{"width":{2},"height":{2},"pixels":{{"offset":0,"count":{0}}}}})",
                         pixels.size(), png.size(), side),
             pixels + png);
    const Answer& opened = page.open(pond, sets_json({{"map", "m.png"}}));
    const std::vector<std::uint8_t> solid = solid_map_of(decode_png(png, "m.png")).solid;
    EXPECT_EQ(opened.array<std::uint8_t>(opened["ground"]["map"]["solid"]), solid);
    EXPECT_THAT(solid, testing::IsSupersetOf({0, 1}));
}

}  // namespace
}  // namespace throng::test
