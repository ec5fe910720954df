#include <fmt/core.h>

#include "cli/sandbox.h"
#include "throng/core/text.h"

namespace throng::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

const std::string wide_sweep = "sweep pond.toml --vary sensory_range=2:6:5 --seeds 40 ";

/// Real ranks on this machine, which talk through shared memory. Open MPI 4 and 5 take all these.
std::string mpirun(int ranks) {
    return fmt::format(
        "HWLOC_COMPONENTS=-gl OMPI_MCA_oob_tcp_if_include=lo "
        "'{}' --allow-run-as-root --oversubscribe --bind-to none "
        "--mca pml ob1 --mca btl self,vader --mca btl_vader_single_copy_mechanism none "
        "-n {} ",
        THRONG_MPIRUN, ranks);
}

std::size_t lines_from_throng(const std::string& text) {
    std::size_t count = 0;
    for (const std::string& line : split(text, '\n')) count += line.starts_with("throng:") ? 1 : 0;
    return count;
}

int number_after(const std::string& words, const std::string& text) {
    const std::size_t at = text.find(words);
    return at == std::string::npos ? -1 : std::stoi(text.substr(at + words.size()));
}

class Launcher : public Sandbox {
protected:
    /// Makes ../throng, which lacks the module as a build without MPI does.
    void copy_program_alone() const { output("cp \"$(command -v throng)\" .."); }
};

class Cluster : public Launcher {
protected:
    void SetUp() override {
        if (std::string_view(THRONG_MPIRUN).empty()) GTEST_SKIP() << "this build has no MPI";
    }

    /// Starts a sweep into o whose rank 0 leaves its process id in `leader`, and sends it a signal
    /// once some runs are stored.
    Outcome break_off(const std::string& launcher, const std::string& arguments,
                      const std::string& signal) const {
        write("rank.sh",
              "[ \"${OMPI_COMM_WORLD_RANK:-0}\" = 0 ] && echo $$ > leader\nexec \"$@\"\n");
        return shell(fmt::format(
            "{}sh rank.sh throng {} --out o &\n{}kill -{} $(cat leader); wait $!", launcher,
            arguments, wait_until("(( $(cat o/results.sqlite* 2>/dev/null | wc -c) > 200000 ))"),
            signal));
    }
};

TEST_F(Cluster, AnyNumberOfRanksGivesTheSameFit) {
    output("throng run burst-and-coast --steps 200 --record 1 --out film");
    const std::string fit =
        "throng fit film --model burst-and-coast --model turning-walker --runs 150 --smooth 1 ";
    const std::string plain = output(fit + "--json --out plain");
    EXPECT_EQ(output(mpirun(3) + fit + "--json --out o"), plain);
    EXPECT_EQ(read("o/posterior.csv"), read("plain/posterior.csv"));
}

TEST_F(Cluster, AnyNumberOfRanksGivesTheSameTables) {
    const std::string plain = output("throng " + wide_sweep + "--series --out o; mv o plain");
    for (const int ranks : {1, 2, 3}) {
        SCOPED_TRACE(ranks);
        const Outcome outcome =
            shell(mpirun(ranks) + "throng " + wide_sweep + "--series --force --out o");
        ASSERT_EQ(outcome.status, 0) << outcome.err;
        EXPECT_EQ(read("o/runs.csv"), read("plain/runs.csv"));
        EXPECT_EQ(read("o/series.csv"), read("plain/series.csv"));
        EXPECT_EQ(split(outcome.out, '\n').size(), split(plain, '\n').size());
        if (ranks == 1) continue;
        EXPECT_THAT(outcome.err, HasSubstr(fmt::format("{} ranks", ranks)));
        EXPECT_GT(number_after("each did ", outcome.err), 0) << outcome.err;
    }
}

TEST_F(Cluster, OnlyRank0NeedsTheFiles) {
    write("wall.map", "type octile\nheight 2\nwidth 4\nmap\n...@\n....\n");
    write("open.map", "type octile\nheight 1\nwidth 1\nmap\n.\n");
    const std::string command =
        "throng sweep pond.toml --vary obstacles.map=wall.map,open.map --vary fish.speed=0.1:1 "
        "--design lhs --samples 200 --out ";
    output(command + "plain; mkdir elsewhere");
    // Open MPI 5's mpirun crashes here on two commands with a colon between them.
    write("rank.sh", "[ $OMPI_COMM_WORLD_RANK = 0 ] || cd elsewhere\nexec \"$@\"\n");
    const Outcome outcome = shell(mpirun(2) + "sh rank.sh " + command + "o");
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_GT(number_after("each did ", outcome.err), 0) << outcome.err;
    EXPECT_EQ(read("o/runs.csv"), read("plain/runs.csv"));
    EXPECT_TRUE(snapshot("elsewhere").empty());
}

TEST_F(Cluster, FailingRunsAreRecordedInTheSameWords) {
    write("pond.toml", std::string(pond_scenario) +
                           "[vars]\nn = 0\n[events.count]\nat = 1\nevery = 1\nset.n = \"= n + 1\"\n"
                           "[events.boom]\nwhen = \"fish.polarization > 0.2\"\n"
                           "set.fish.latency = \"= n / 2\"\n");
    const std::string command = "throng " + wide_sweep + "--out ";
    EXPECT_EQ(shell(command + "plain").status, 1);
    EXPECT_EQ(shell(mpirun(3) + command + "o").status, 1);
    EXPECT_THAT(read("o/runs.csv"), HasSubstr("pond.toml:32: events.boom.set.fish.latency"));
    EXPECT_EQ(table("o/runs.csv").size(), 201U);
    EXPECT_EQ(read("o/runs.csv"), read("plain/runs.csv"));
}

TEST_F(Cluster, ARefusalEndsEveryRankWithStatus2AndOneMessage) {
    output("throng " + wide_sweep + "--steps 1 --out taken");
    for (const std::string& arguments :
         {wide_sweep + "--sedes 3 --out o", wide_sweep + "--set sped=1 --out o",
          wide_sweep + "--out taken"}) {
        SCOPED_TRACE(arguments);
        const auto before = snapshot();
        const Outcome each = shell(mpirun(3) + "sh -c 'throng " + arguments + "; echo $?'");
        EXPECT_EQ(each.out, "2\n2\n2\n");
        EXPECT_EQ(lines_from_throng(each.err), 1U) << each.err;
        EXPECT_EQ(snapshot(), before);
    }
    EXPECT_THAT(complaint(mpirun(2) + "throng " + wide_sweep), HasSubstr("--out DIR"));
}

TEST_F(Cluster, AKilledSweepGoesOnWithOrWithoutRanks) {
    const std::string longer = wide_sweep + "--seeds 120 ";
    output("throng " + longer + "--out whole");
    for (const auto& [first, second] : {std::pair(mpirun(3), std::string()), {"", mpirun(2)}}) {
        output("rm -rf o");
        EXPECT_NE(break_off(first, longer, "KILL").status, 0);
        const Outcome rest = shell(fmt::format("{}throng {}--out o", second, longer));
        EXPECT_EQ(rest.status, 0) << rest.err;
        EXPECT_GT(number_after("holds ", rest.err), 0) << rest.err;
        EXPECT_EQ(read("o/runs.csv"), read("whole/runs.csv"));
    }
}

TEST_F(Cluster, ATimeLimitsSignalStopsAllRanksAndKeepsTheRuns) {
    const Outcome outcome = break_off(mpirun(3), wide_sweep + "--seeds 1000000", "TERM");
    EXPECT_EQ(outcome.status, 143) << outcome.err;
    EXPECT_EQ(number_after("stopped after ", outcome.err) + 1, std::ssize(table("o/runs.csv")));
}

TEST_F(Cluster, ABuildWithoutMpiRefusesSeveralRanks) {
    copy_program_alone();
    const std::string message = complaint(mpirun(3) + "../throng " + wide_sweep + "--out o");
    EXPECT_THAT(message, HasSubstr("built without MPI"));
    EXPECT_EQ(lines_from_throng(message), 1U);
}

TEST_F(Cluster, OnlyItsModuleNeedsMpi) {
    EXPECT_THAT(output("throng info"), HasSubstr("mpi: Open MPI v"));
    EXPECT_THAT(output("LD_DEBUG=files throng sweep pond.toml --out o 2>&1"),
                AllOf(HasSubstr("libc.so"), Not(HasSubstr("libmpi"))));

    // As installed, and then as on a node that cannot load it.
    output(
        "mkdir -p bin lib/throng; cp \"$(command -v throng)\" bin\n"
        "cp \"$(command -v throng)-mpi.so\" lib/throng");
    EXPECT_THAT(output("bin/throng info"), HasSubstr("mpi: Open MPI v"));
    write("lib/throng/throng-mpi.so", "");
    EXPECT_THAT(output("bin/throng info"), HasSubstr("mpi: none (cannot load MPI: "));
    const Outcome outcome = shell(mpirun(2) + "bin/throng " + wide_sweep + "--out p");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("cannot load MPI: "));
}

TEST_F(Launcher, OnlyItsFirstRankComplains) {
    copy_program_alone();
    const std::string command = "../throng " + wide_sweep + "--out o";
    for (const char* names : {"OMPI_COMM_WORLD_SIZE=4 OMPI_COMM_WORLD_RANK", "PMI_SIZE=4 PMI_RANK",
                              "SLURM_STEP_NUM_TASKS=4 SLURM_PROCID"}) {
        EXPECT_THAT(complaint(fmt::format("{}=0 {}", names, command)), HasSubstr("its 4 ranks"));
        const Outcome other = shell(fmt::format("{}=3 {}", names, command));
        EXPECT_EQ(other.err + other.out, "");
        EXPECT_FALSE(std::filesystem::exists(path("o")));
    }
    EXPECT_THAT(complaint("PMI_SIZE=2 PMI_RANK=0 throng ramp couzin-loop --out o"),
                HasSubstr("only `throng sweep`"));
}

TEST_F(Launcher, ABatchScriptOrATaskOfItsOwnRunsAlone) {
    copy_program_alone();
    const std::string command = " ../throng sweep pond.toml --force --out o";
    output("SLURM_NTASKS=4 SLURM_PROCID=0" + command);
    output("rm -r o; THRONG_NO_MPI=1 SLURM_STEP_NUM_TASKS=4 SLURM_PROCID=2" + command);
    EXPECT_EQ(table("o/runs.csv").size(), 2U);
    EXPECT_THAT(output("../throng info"), HasSubstr("mpi: none"));
}

}  // namespace
}  // namespace throng::test
