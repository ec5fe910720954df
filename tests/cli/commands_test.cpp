#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <sstream>

#include "cli/sandbox.h"
#include "support/checks.h"
#include "throng/core/execution.h"
#include "throng/core/text.h"
#include "throng/io/files.h"
#include "throng/scenario/built_in.h"

namespace throng::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

using Commands = Sandbox;

TEST_F(Commands, VersionInfoAndHelpGoToStandardOutput) {
    EXPECT_EQ(output("throng --version"), fmt::format("throng {}\n", version()));
    const std::string info = output("throng info");
    for (const std::string& target : simd_targets()) EXPECT_THAT(info, HasSubstr(" " + target));
    EXPECT_THAT(output("throng --help"), AllOf(HasSubstr("check"), HasSubstr("params")));
    EXPECT_THAT(output("throng run --help"),
                AllOf(HasSubstr("--set PATH=VALUE"), HasSubstr("Examples:")));
}

TEST_F(Commands, EveryBuiltInScenarioIsListedShownAndValid) {
    ASSERT_FALSE(built_in_scenarios().empty());
    const std::string list = output("throng list");
    for (const BuiltInScenario& scenario : built_in_scenarios()) {
        const std::string name(scenario.name);
        EXPECT_THAT(list, HasSubstr(name + "  "));
        EXPECT_EQ(output("throng show " + name),
                  read_file(source_path("scenarios/" + name + ".toml")));
        EXPECT_EQ(output("throng check " + name), name + ": ok\n");
    }
}

TEST_F(Commands, AFileHidesABuiltInNameButAFolderDoesNot) {
    const std::string built_in = hash("fish-school --steps 1 --out fish-school");
    EXPECT_EQ(hash("fish-school --steps 1"), built_in);
    output("rm -r fish-school; cp pond.toml fish-school");
    EXPECT_EQ(hash("fish-school"), hash("pond.toml"));
}

TEST_F(Commands, ShowWithChangesPrintsAScenarioThatRunsAlike) {
    output("throng show pond.toml --set sensory-range=4 --seed 9 > changed.toml");
    EXPECT_EQ(hash("changed.toml"), hash("pond.toml --set sensory_range=4 --seed 9"));
    EXPECT_NE(hash("changed.toml"), hash("pond.toml --seed 9"));
}

TEST_F(Commands, ParamsPrintsPathsWithPresentValues) {
    EXPECT_THAT(output("throng params pond.toml --set fish.count=7"),
                AllOf(HasSubstr("species.fish.count = 7\n"), HasSubstr("measure_every = 10\n"),
                      Not(HasSubstr("species.shark.school"))));
    EXPECT_THAT(output("throng params"), HasSubstr("[species.NAME.school]"));
}

TEST_F(Commands, TheParameterPageIsCurrent) {
    EXPECT_EQ(output("throng params --markdown"), read_file(source_path("docs/parameters.md")))
        << "run: build/release/throng params --markdown > docs/parameters.md";
}

TEST_F(Commands, WrongArgumentsGetAMessageAndWriteNothing) {
    write("typo.toml", "[species.fish]\ncount = 5\n\nsped = 1\n");
    write("start.csv", "x,y\n1,1\n500,1\n");
    const std::vector<std::pair<std::string, std::string>> cases = {
        {"", "give a command"},
        {"rnu pond.toml", "unknown command 'rnu'; did you mean 'run'?"},
        {"run", "give a scenario"},
        {"check", "SCENARIO is required"},
        {"run fish-scool --out o", "did you mean 'fish-school'?"},
        {"run pond --out o", "did you mean 'pond.toml'?"},
        {"run typo.toml --out o", "typo.toml:4: species.fish.sped: unknown key 'sped'; did you"},
        {"run /dev/null", "species"},
        {"check typo.toml", "typo.toml:4"},
        {"run /dev/zero", "limit of 1 MB"},
        {"run pond.toml --stpes 5", "unknown option '--stpes'; did you mean '--steps'?"},
        {"run pond.toml --set seed=1 steps=2", "needs a --set of its own"},
        {"run pond.toml --steps", "--steps"},
        {"run pond.toml --steps -1 --out o", "--steps: steps: expected a whole number from 0"},
        {"run pond.toml --steps 1.5", "--steps: expected a whole number"},
        {"run pond.toml --seed 99999999999999999999", "--seed: expected a whole number"},
        {"run pond.toml --threads 4294967297", "--threads: expected 1 to"},
        {"run pond.toml --simd mmx", "scalar"},
        {"run pond.toml --device gpu", "gpu"},
        {"run pond.toml --record 5", "add --out"},
        {"run pond.toml --record 0 --out o", "at least 1"},
        {"run pond.toml --force", "add --out"},
        {"run pond.toml --set model=life", "model"},
        {"run pond.toml --set speed=1", "species.fish.speed or species.shark.speed"},
        {"run pond.toml --set fish.start.file=none.csv --out o", "none.csv: cannot read it"},
        {"run pond.toml --set fish.start.file=start.csv --out o", "start.csv:3"},
        {"run pond.toml --out pond.toml", "this is a file"},
        {"run pond.toml --out pond.toml/o", "this is a file"},
        {"run pond.toml --out ''", "empty"},
        {"run pond.toml --resume x", "not both"},
    };
    for (const auto& [arguments, message] : cases)
        EXPECT_THAT(complaint("throng " + arguments), HasSubstr(message)) << arguments;
}

TEST_F(Commands, NumbersAreDecimalAndTheLastOfARepeatedOptionWins) {
    EXPECT_EQ(hash("pond.toml --seed 3 --seed 010 --steps 1e1"),
              hash("--set seed=10 --set steps=10 pond.toml"));
}

TEST_F(Commands, ACountThatCannotFitIsRefusedBeforeAllocating) {
#ifdef __SANITIZE_ADDRESS__
    GTEST_SKIP() << "AddressSanitizer cannot start under a memory limit";
#endif
    EXPECT_THAT(complaint("ulimit -v 2000000\n"
                          "throng run pond.toml --set fish.count=100_000_000 --out o"),
                AllOf(HasSubstr("count"), HasSubstr("memory"), HasSubstr("2.05 GB")));
}

TEST_F(Commands, OutputThatIsLostIsAFailure) {
    for (const std::string command : {"run pond.toml --json", "show pond.toml", "--version"}) {
        const Outcome outcome = shell("throng " + command + " > /dev/full");
        EXPECT_EQ(outcome.status, 1) << command;
        EXPECT_THAT(outcome.err, HasSubstr("cannot write to standard output"));
    }
}

TEST_F(Commands, WarningsGoToStandardErrorAndAQuietRunHasNone) {
    EXPECT_EQ(shell("throng run pond.toml --out o").err, "");
    write("two.csv", "x,y\n1,1\n2,2\n");
    const Outcome outcome = shell(
        "throng run pond.toml --json --set species.fsh.count=1 --set obstacles.count=0 "
        "--set fish.start.file=two.csv --set fish.count=9");
    EXPECT_THAT(outcome.err, AllOf(HasSubstr("adds the species 'fsh'; did you mean 'fish'?"),
                                   HasSubstr("species.fish.count has no effect")));
    EXPECT_THAT(outcome.out, testing::StartsWith("{"));
}

TEST_F(Commands, ATerminalGetsAProgressBar) {
    shell("script -qfc 'echo $$ > pid; exec throng run pond.toml --steps 2e9' screen &\n" +
          wait_until("grep -qs left screen") + "kill $(cat pid); wait");
    EXPECT_THAT(read("screen"), testing::ContainsRegex("step [0-9]+ of 2000000000, .* left"));
}

/// The shell's redirection for a ```toml block that opens with `# NAME.toml` or with
/// `# Added to NAME.toml`. Empty for any other first line.
std::string redirection_of(const std::string& first_line) {
    if (!first_line.starts_with("# ") || !first_line.ends_with(".toml")) return "";
    const std::string name = first_line.substr(first_line.rfind(' ') + 1);
    return (first_line.starts_with("# Added to ") ? ">> " : "> ") + name;
}

/// The lines of a page's ```sh blocks that run throng, in order, with commands between them that
/// write the files which the page shows.
std::string documented_commands(const std::string& page) {
    std::string commands;
    bool in_block = false;
    bool continues = false;
    std::istringstream lines(page);
    for (std::string line; std::getline(lines, line);) {
        if (line == "```toml" && std::getline(lines, line) && !redirection_of(line).empty()) {
            commands += "cat " + redirection_of(line) + " <<'```'\n" + line + "\n";
            while (line != "```" && std::getline(lines, line)) commands += line + "\n";
        }
        if (line.starts_with("```")) in_block = line == "```sh";
        if (!in_block) continue;
        for (const auto& [written, meant] :
             {std::pair<std::string, std::string>("./dev run ", "throng run "),
              {"build/release/throng ", "throng "}}) {
            if (line.starts_with(written)) line.replace(0, written.size(), meant);
        }
        if (!continues && !line.starts_with("throng ")) continue;
        commands += line + "\n";
        continues = line.ends_with('\\');
    }
    return commands;
}

TEST(Manual, CommandsAreTakenFromShellBlocksOnly) {
    EXPECT_EQ(documented_commands("throng no\n```sh\n./dev test\n./dev run a \\\n  --json\n"
                                  "build/release/throng info\n```\n```text\nthrong no\n```\n"),
              "throng run a \\\n  --json\nthrong info\n");
}

TEST(Manual, BlocksThatNameTheirFileAreWritten) {
    EXPECT_EQ(documented_commands("```toml\nseed = 1\n```\n```toml\n# a.toml\nseed = 2\n```\n"
                                  "```toml\n# Added to a.toml\nsteps = 3\n```\n"),
              "cat > a.toml <<'```'\n# a.toml\nseed = 2\n```\n"
              "cat >> a.toml <<'```'\n# Added to a.toml\nsteps = 3\n```\n");
}

std::vector<std::string> pages_with_commands() {
    std::vector<std::string> pages = {"README.md"};
    for (const auto& entry : std::filesystem::directory_iterator(source_path("docs"))) {
        if (entry.path().extension() == ".md" &&
            !documented_commands(read_file(entry.path())).empty())
            pages.push_back("docs/" + entry.path().filename().string());
    }
    std::sort(pages.begin(), pages.end());
    return pages;
}

class ManualPage : public Sandbox, public testing::WithParamInterface<std::string> {};

TEST_P(ManualPage, ItsCommandsRun) {
    const std::string commands = documented_commands(read_file(source_path(GetParam())));
    ASSERT_NE(commands, "");
    if (commands.find("../shared") != std::string::npos) {
        SKIP_WITHOUT_SHARED();
    }
    // The folder stands in for a checkout, with ../shared beside it.
    output(
        fmt::format("mkdir -p page/docs; ln -s '{}' shared; cd page; ln -s '{}' '{}' .\nset -x\n{}",
                    shared_path("").string(), source_path("scenarios").string(),
                    source_path("tests").string(), commands));
}

INSTANTIATE_TEST_SUITE_P(Each, ManualPage, testing::ValuesIn(pages_with_commands()),
                         [](const auto& page) {
                             std::string name = std::filesystem::path(page.param).stem();
                             std::replace(name.begin(), name.end(), '-', '_');
                             return name;
                         });

TEST_F(Commands, TheRecipesRunOrQuoteTheirScenario) {
    const std::string page = read_file(source_path("docs/recipes.md"));
    int recipes = 0;
    int events = 0;
    for (auto at = page.find("```toml"); at != std::string::npos; at = page.find("```toml", at)) {
        at += 8;
        const std::string block = page.substr(at, page.find("```", at) - at);
        const std::vector<std::string> lines = split(block, '\n');
        SCOPED_TRACE(lines[0]);
        ++recipes;
        if (lines[0].starts_with("# From ")) {
            const std::string scenario = output("throng show " + lines[0].substr(7));
            for (std::size_t i = 1; i < lines.size(); ++i)
                EXPECT_THAT(scenario, HasSubstr(lines[i]));
            continue;
        }
        const std::vector<std::string> words = split(lines[0].substr(11), ',');
        const std::size_t with = lines[0].find("with ");
        write("mine.toml", output("throng show " + words[0]) + block);
        const std::string flags = with == std::string::npos ? "" : lines[0].substr(with + 5);
        const auto summary = nlohmann::json::parse(output("throng run mine.toml --json " + flags));
        for (const std::string& line : lines) {
            if (!line.starts_with("[events.")) continue;
            ++events;
            EXPECT_TRUE(summary.at("events").at(line.substr(8, line.find(']') - 8)).is_number())
                << line << " never fired";
        }
    }
    EXPECT_GE(recipes, 7);
    EXPECT_GE(events, 2);
}

}  // namespace
}  // namespace throng::test
