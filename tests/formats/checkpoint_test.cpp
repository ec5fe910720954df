#include "throng/formats/checkpoint.h"

#include "support/checks.h"
#include "support/property.h"

namespace throng::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

MetricTable small_table() {
    MetricTable table;
    table.add_row(0, {{"a", 100.0}, {"b", 100.0}, {"c", 1.0}});
    table.add_row(10, {{"a", 100.0}, {"b", 100.0}, {"c", 1.0}});
    table.add_row(15, {{"a", 1.0}, {"b", {}}, {"c", {}}});
    table.add_row(20, {{"a", 2.0}, {"b", 0.25}, {"c", {}}});
    return table;
}

std::string small_checkpoint() {
    std::string bytes;
    write_checkpoint([&](std::string_view piece) { bytes += piece; }, "seed = 3", 5, small_table(),
                     {"seed = 2", "the edits", 4, {{"broken", {7, 8, 9, 1, 5, true}}}},
                     [](ByteWriter& writer) { writer.put_text("the state"); });
    return bytes;
}

std::string problem(const std::string& bytes) {
    return refusal([&] { parse_checkpoint(bytes, "c.throng"); });
}

TEST(MetricTable, TheMeanIsOverDefinedValuesPastHalfTheSteps) {
    const std::vector<Metric> mean = small_table().late_mean();
    EXPECT_EQ(mean[0].value, 1.5);
    EXPECT_EQ(mean[1].value, 0.25);
    EXPECT_EQ(mean[2].value, std::nullopt);
}

TEST(MetricTable, EarlierRowsFollowTheColumnsOfANewerVersion) {
    MetricTable table = small_table();
    table.add_row(30, {{"new", 7.0}, {"b", 8.0}});
    EXPECT_THAT(table.names, ElementsAre("new", "b"));
    EXPECT_EQ(table.row(3)[0].value, std::nullopt);
    EXPECT_EQ(table.row(3)[1].value, 0.25);
    EXPECT_EQ(table.row(4)[0].value, 7.0);
}

TEST(Checkpoint, HoldsWhatWasWritten) {
    const std::string bytes = small_checkpoint();
    const Checkpoint checkpoint = parse_checkpoint(bytes, "c.throng");
    EXPECT_EQ(checkpoint.scenario, "seed = 3");
    EXPECT_EQ(checkpoint.record_every, 5);
    EXPECT_THAT(checkpoint.metrics.steps, ElementsAre(0, 10, 15, 20));
    EXPECT_EQ(checkpoint.metrics.row(3)[1].value, 0.25);
    EXPECT_EQ(checkpoint.metrics.row(3)[2].value, std::nullopt);
    EXPECT_THAT(checkpoint.history,
                testing::FieldsAre(
                    "seed = 2", "the edits", 4,
                    ElementsAre(testing::Pair("broken", testing::FieldsAre(7, 8, 9, 1, 5, true)))));
    ByteReader state(checkpoint.state);
    EXPECT_EQ(state.get_text(), "the state");
    EXPECT_EQ(state.remaining(), 0);
}

TEST(Checkpoint, EveryCutIsFound) {
    const std::string bytes = small_checkpoint();
    for (std::size_t size = 0; size < bytes.size(); ++size)
        EXPECT_THAT(problem(bytes.substr(0, size)), HasSubstr("damaged or cut short")) << size;
}

TEST(Checkpoint, DamageIsFound) {
    const std::string whole = small_checkpoint();
    check_property(2000, [&] {
        std::string bytes = whole;
        const auto at = *rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, bytes.size() + 1));
        bytes.replace(at, *rc::gen::inRange(0, 9),
                      *rc::gen::resize(8, rc::gen::string<std::string>()));
        RC_PRE(bytes != whole);
        const std::string message = problem(bytes);
        RC_ASSERT(message.starts_with("c.throng: "));
        RC_ASSERT(message.find("damaged") != std::string::npos);
    });
}

TEST(Checkpoint, ANewerFormatIsNamed) {
    std::string bytes = small_checkpoint();
    bytes[8] = checkpoint_format + 1;
    EXPECT_THAT(problem(bytes), HasSubstr("newer throng"));
}

}  // namespace
}  // namespace throng::test
