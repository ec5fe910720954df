#include "throng/io/files.h"

#include <unistd.h>

#include "support/checks.h"
#include "throng/io/memory.h"

namespace throng::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

class Files : public testing::Test {
protected:
    Files() { fs::create_directories(folder); }
    ~Files() override {
        std::error_code ignored;
        fs::remove_all(folder, ignored);
    }

    void put(const std::string& name, const std::string& content) const {
        fs::create_directories((folder / name).parent_path());
        write_file(folder / name, content);
    }

    fs::path folder = fs::temp_directory_path() / ("throng-files-" + std::to_string(getpid()));
};

TEST_F(Files, AStagedFileReplacesTheOldOneOnlyWhenCommitted) {
    put("a.csv", "old");
    for (const bool commit : {false, true}) {
        {
            StagedFile file(folder / "a.csv");
            file.write("new");
            file.sync();
            EXPECT_EQ(read_file(folder / "a.csv"), "old");
            if (commit) file.commit();
        }
        EXPECT_EQ(read_file(folder / "a.csv"), commit ? "new" : "old");
        EXPECT_EQ(std::distance(fs::directory_iterator(folder), {}), 1);
    }
}

TEST_F(Files, WrongPlacesAreTheUsersErrors) {
    put("a.csv", "12345");
    EXPECT_EQ(read_file(folder / "a.csv", 5), "12345");
    EXPECT_THAT(refusal([&] { read_file(folder / "a.csv", 4); }), HasSubstr("limit of 4 bytes"));
    EXPECT_THAT(refusal([&] { read_file(folder / "b.csv"); }), HasSubstr("b.csv: cannot read"));
    EXPECT_THAT(refusal([&] { read_file(folder); }), HasSubstr("this is a folder"));
    EXPECT_THAT(refusal([&] { write_file(folder / "no/b.csv", ""); }),
                HasSubstr("no/b.csv: cannot write"));
}

TEST_F(Files, TheTightestControlGroupLimitsMemory) {
    EXPECT_EQ(control_group_memory(folder), std::numeric_limits<std::uint64_t>::max());
    put("proc/self/cgroup", "0::/jobs/mine\n");
    put("sys/fs/cgroup/jobs/mine/memory.max", "max\n");
    put("sys/fs/cgroup/jobs/memory.max", "5000\n");
    put("sys/fs/cgroup/memory.max", "9000\n");
    EXPECT_EQ(control_group_memory(folder), 5000);

    put("proc/self/cgroup", "5:cpu:/memory\n4:memory:/docker/1\n");
    put("sys/fs/cgroup/memory/memory.limit_in_bytes", "7000\n");
    EXPECT_EQ(control_group_memory(folder), 7000);
}

TEST_F(Files, AQuotaOfProcessorTimeLimitsTheCores) {
    put("proc/self/cgroup", "0::/jobs/mine\n");
    put("sys/fs/cgroup/jobs/mine/cpu.max", "max 100000\n");
    EXPECT_EQ(control_group_cores(folder), std::numeric_limits<std::uint64_t>::max());
    put("sys/fs/cgroup/jobs/cpu.max", "250000 100000\n");
    EXPECT_EQ(control_group_cores(folder), 3);

    put("proc/self/cgroup", "6:cpuset:/other\n5:cpu,cpuacct:/docker/1\n");
    put("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n");
    put("sys/fs/cgroup/cpu/docker/1/cpu.cfs_quota_us", "50000\n");
    put("sys/fs/cgroup/cpu/docker/1/cpu.cfs_period_us", "100000\n");
    EXPECT_EQ(control_group_cores(folder), 1);
}

}  // namespace
}  // namespace throng::test
