#include <cmath>

#include "support/estimate.h"
#include "support/scenes.h"

namespace throng::test {
namespace {

struct Row {
    const char* name;
    Changes changes;
    Estimate polarization;
    Estimate spacing;
};

std::ostream& operator<<(std::ostream& out, const Row& row) {
    return out << row.name;
}

class ReferenceTable : public testing::TestWithParam<Row> {};

// The figures come from an independent all-pairs implementation: the mean over the second half of
// 2,000 steps, averaged over 24 seeds.
TEST_P(ReferenceTable, AgreesWithinFourStandardErrors) {
    const Row& row = GetParam();
    std::vector<double> polarizations;
    std::vector<double> spacings;
    for (int seed = 1; seed <= 24; ++seed) {
        const auto simulation =
            start(changed(school(row.changes), {"seed=" + std::to_string(seed)}));
        run(*simulation, 1000);
        polarizations.push_back(0);
        spacings.push_back(0);
        for (int sample = 0; sample < 100; ++sample) {
            const auto metrics = run(*simulation, 10).metrics();
            polarizations.back() += find_metric(metrics, "fish.polarization").value_or(NAN) / 100;
            spacings.back() +=
                find_metric(metrics, "fish.median_nearest_distance").value_or(NAN) / 100;
        }
    }
    const auto compare = [](const char* name, Estimate ours, Estimate theirs) {
        std::cout << name << " " << ours.mean << " ± " << ours.error << '\n';
        // With as many seeds, a right engine is no noisier than the reference.
        const double error = std::hypot(ours.error_up_to(theirs.error), theirs.error);
        EXPECT_NEAR(ours.mean, theirs.mean, 4 * error) << name;
    };
    compare("polarization", estimate_of(polarizations), row.polarization);
    compare("median_nearest_distance", estimate_of(spacings), row.spacing);
}

INSTANTIATE_TEST_SUITE_P(
    School, ReferenceTable,
    testing::Values(
        Row{"Unchanged", {}, {0.956, 0.014}, {0.936, 0.045}},
        Row{"Fish50", {"fish.count=50"}, {0.951, 0.014}, {2.461, 0.069}},
        Row{"Fish600", {"fish.count=600"}, {0.967, 0.016}, {0.624, 0.024}},
        Row{"Sharks2", {"shark.count=2"}, {0.764, 0.026}, {0.863, 0.032}},
        Row{"Sharks8", {"shark.count=8"}, {0.533, 0.025}, {1.009, 0.027}},
        Row{"AccountedOne", {"accounted_fish=1"}, {0.935, 0.011}, {1.374, 0.062}},
        Row{"AccountedAll", {"accounted_fish=all"}, {0.976, 0.011}, {0.784, 0.055}},
        Row{"UpdateEvery10", {"update_neighborhood_every=10"}, {0.976, 0.007}, {0.964, 0.049}},
        Row{"NoLatency", {"fish.latency=0"}, {0.694, 0.008}, {1.458, 0.065}},
        Row{"HighLatency", {"fish.latency=0.99"}, {0.702, 0.027}, {2.663, 0.008}},
        Row{"Random", {"fish.randomness=0.3"}, {0.068, 0.001}, {2.839, 0.005}},
        Row{"Dense", {"dist_repulsive=1", "dist_parallel=3"}, {0.773, 0.032}, {0.184, 0.007}},
        Row{"Loose", {"dist_repulsive=4.5", "dist_parallel=5.9"}, {0.996, 0.001}, {4.595, 0.006}},
        Row{"NoAlignment",
            {"dist_repulsive=3", "dist_parallel=3"},
            {0.052, 0.002},
            {1.699, 0.019}}),
    testing::PrintToStringParamName());

}  // namespace
}  // namespace throng::test
