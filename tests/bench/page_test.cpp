#include "peers/page.h"

#include "peers/chart.h"
#include "support/checks.h"
#include "throng/io/files.h"

namespace throng::bench {
namespace {

using testing::HasSubstr;

std::vector<Result> results() {
    return {{"Fish", {10, 20, 40}, {{"Slow", {300, 100, 480}, 10}, {"Near", {70, 140, 280}, 8}}},
            {"Cells", {0.02, 0.04}, {{"Fast & lean", {0.01, 0.01}}}}};
}

TEST(PeerTable, TakesRatiosRoundByRoundAndGivesTheirMedian) {
    // The ratio of Slow's median to throng's would be 15.
    EXPECT_EQ(table_of(results()),
              "| Work | Program | ns an agent and step | throng is faster by |\n"
              "|---|---|---|---|\n"
              "| Fish | **throng** | 20 (10–40) | |\n"
              "| | Slow | 300 (100–480) | 12 (5–30) |\n"
              "| | Near | 140 (70–280) | 7 (7–7) |\n"
              "| Cells | **throng** | 0.03 (0.02–0.04) | |\n"
              "| | Fast & lean | 0.01 (0.01–0.01) | 0.375 (0.25–0.5) |\n");
}

TEST(PeerTable, HasThreeDigitsAndNoExponents) {
    EXPECT_EQ(figure(1'234'567), "1,230,000");
    EXPECT_EQ(figure(999.7), "1,000");
    EXPECT_EQ(figure(0.012345), "0.0123");
}

TEST(PeerChart, NamesEachPeerAndItsLead) {
    const std::string svg = chart_of(results());
    for (const char* text : {">Fish<", ">Slow<", ">12 ×<", ">Fast &amp; lean<", ">0.375 ×<"})
        EXPECT_THAT(svg, HasSubstr(text));
}

TEST(PeerPage, ChangesOnlyBetweenTheMarks) {
    const std::string page = with_figures("a\n<!-- peers -->\nold\n<!-- /peers -->\nb\n", "new\n");
    EXPECT_EQ(page, "a\n<!-- peers -->\n\nnew\n\n<!-- /peers -->\nb\n");
    EXPECT_EQ(with_figures(page, "new\n"), page);
}

TEST(PeerPage, NeedsEachMarkOnceAndInOrder) {
    for (const char* page :
         {"", "<!-- peers -->", "<!-- /peers -->", "<!-- /peers --><!-- peers -->",
          "<!-- peers --><!-- peers --><!-- /peers -->",
          "<!-- peers --><!-- /peers --><!-- /peers -->"})
        EXPECT_THAT(test::refusal([&] { with_figures(page, ""); }), HasSubstr("needs one")) << page;
}

TEST(PeerPage, TheHeadlineStaysWithinItsLine) {
    EXPECT_EQ(with_text("- <!-- a -->old<!-- /a --> b", "a", headline_of(results().front())),
              "- <!-- a -->One core steps each fish of `fish-school` in 20 ns, with its sharks and "
              "rocks.\n  That is 12 times the speed of a tuned Numba version, and 7 times that of "
              "Mesa.<!-- /a --> b");
}

TEST(PeerPage, TheManualHasTheMarks) {
    const std::string page = read_file(test::source_path("docs/performance.md"));
    EXPECT_EQ(test::refusal([&] { with_figures(page, ""); }), "accepted");
    for (const std::string& text : {page, read_file(test::source_path("README.md"))})
        EXPECT_EQ(test::refusal([&] { with_text(text, "fish-school", ""); }), "accepted");
}

}  // namespace
}  // namespace throng::bench
