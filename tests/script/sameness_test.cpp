#include <fstream>
#include <sstream>

#include "script/scripted.h"

namespace throng::test {
namespace {

Settings everything(const Changes& changes = {}) {
    std::ostringstream text;
    text << std::ifstream(source_path("tests/script/everything.toml")).rdbuf();
    return scene(text.str(), changes);
}

TEST(ScriptHash, IsTheSameOnEveryTargetAndThreadCountAndAfterAResume) {
    constexpr std::uint64_t golden = 0x1be42205d256246bU;
    for (const std::string& simd : simd_targets()) {
        const auto first = start(everything(), {1, simd});
        const auto resumed = load(everything(), saved(run(*first, 7)), {3, simd});
        EXPECT_EQ(run(*resumed, 8).hash(), golden) << simd;
        EXPECT_EQ(saved(run(*first, 8)), saved(*resumed)) << simd;
        EXPECT_EQ(first->metric("spread"), resumed->metric("spread")) << simd;
        for (const char* count : {"fish.born", "fish.dead", "shark.meals"})
            EXPECT_GT(metric(*first, count), 0);
    }
}

TEST(ScriptHash, IsTheSameAfterAStartWithAnotherSeed) {
    GivenInputs inputs;
    const auto again = start(everything());
    ASSERT_TRUE(run(*again, 2).start_again(5, inputs));
    EXPECT_EQ(run(*again, 2).hash(), run(*start(everything({"seed=5"})), 2).hash());
}

TEST(Scripts, AGpuRefusesThem) {
    EXPECT_THAT(refusal([] { start(scripted("pass"), {.device = "cuda"}); }),
                testing::HasSubstr("do not run on a GPU"));
}

}  // namespace
}  // namespace throng::test
