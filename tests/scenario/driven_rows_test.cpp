#include "throng/scenario/events/driven_rows.h"

#include <fstream>
#include <sstream>

#include "support/checks.h"
#include "throng/scenario/events/edit_log.h"

namespace throng::test {
namespace {

using testing::HasSubstr;

TEST(DrivenRows, TheSampleReadsAndIsWrittenAlike) {
    std::ostringstream file;
    file << std::ifstream(source_path("tests/samples/driven-edits-v1.toml")).rdbuf();
    const std::string text = file.str();
    const EditLog log = parse_edit_log(text, "log");
    const DrivenAgent& agent = std::get<DriveAgents>(log.at(0).edit.change).agents.at(0);
    EXPECT_EQ(agent.position, (Point{150.25, 60}));
    EXPECT_EQ(agent.velocity, (Point{-0.35, 0.0125}));
    EXPECT_EQ(agent.heading, (Point{-1, 0}));
    EXPECT_TRUE(agent.is_bold);
    EXPECT_TRUE(std::get<RemoveAgents>(log.at(2).edit.change).as_dead);
    EXPECT_EQ(write_edit_log(log), text);
    EXPECT_EQ(bytes_of_driven_rows(text), 32 + 24 + 29);
}

TEST(DrivenRows, AWrongRowIsNamed) {
    EXPECT_EQ(read_driven_rows("\r\n 7\t1 2  0 0 1 0 1\r\n").at(0).id, 7);
    for (const std::string row : {"1 1 2 0 0 1 0", "1.5 1 2 0 0 1 0 1", "-1 1 2 0 0 1 0 1",
                                  "1 1 2 0 0 1 0 2", "1 nan 2 0 0 1 0 1", "1 1,5 2 0 0 1 0 1"}) {
        const std::string text =
            "[[edit]]\nstep = 1\ndrive.species = 'a'\ndrive.agents = '''\n0 0 0 0 0 0 0 0\n" + row +
            "'''";
        EXPECT_THAT(refusal([&] { parse_edit_log(text, "log"); }),
                    HasSubstr("log:4: drive.agents: row 2: expected"));
    }
}

}  // namespace
}  // namespace throng::test
