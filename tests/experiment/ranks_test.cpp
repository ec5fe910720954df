#include "throng/experiment/cluster/ranks.h"

#include <gmock/gmock.h>

#include "throng/experiment/cluster/rank_leader.h"

namespace throng {
namespace {

using testing::ElementsAre;

TEST(Ranks, TogetherStartOneThreadACore) {
    const std::vector<int> all = {0, 1, 2, 3, 4, 5, 6};
    EXPECT_THAT(deal_cores({all}), ElementsAre(7));
    EXPECT_THAT(deal_cores({all, all}), ElementsAre(3, 4));
    EXPECT_THAT(deal_cores({{0, 1, 2, 3}, {4, 5}, {0, 1, 2, 3}}), ElementsAre(2, 2, 2));
    EXPECT_THAT(deal_cores({{0}, {0}, {0}}), ElementsAre(1, 1, 1));
}

TEST(Ranks, DivideTheirNodesMemoryAndKeepAChosenCountOfThreads) {
    const Ranks::Node node{{{0}, {1, 2, 3}}, 1};
    const ExecutionOptions execution = execution_of_rank({.memory_bytes = 1000}, node);
    EXPECT_EQ(execution.threads, 3);
    EXPECT_EQ(execution.memory_bytes, 500U);
    EXPECT_EQ(execution_of_rank({.threads = 8}, node).threads, 8);
}

}  // namespace
}  // namespace throng
