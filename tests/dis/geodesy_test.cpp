#include <numbers>

#include "dis/wire.h"
#include "support/checks.h"
#include "throng/dis/gateway/dead_reckoning.h"
#include "throng/io/files.h"

namespace throng::test {
namespace {

using namespace dis;
using std::numbers::pi;

auto is_near(const Point& wanted, double tolerance) {
    return testing::Pointwise(testing::DoubleNear(tolerance), wanted);
}

TEST(Geodesy, KnownPlacesAndAngles) {
    EXPECT_THAT(Geodesy(0, 0, 0).to_earth({}).location, is_near({6378137, 0, 0}, 1e-8));
    EXPECT_THAT(Geodesy(-90, 0, 10).to_earth({}).location, is_near({0, 0, -6356762.314245}, 1e-6));

    // On the equator at Greenwich, up is x, east is y and north is z.
    const Geodesy ground(0, 0, 0);
    const Spot origin = ground.to_earth({});
    EXPECT_THAT(ground.attitude(origin, {1, 0, 0}).angles(), is_near({pi / 2, 0, -pi / 2}, 1e-12));
    const Attitude northward = Attitude::of(ground.attitude(origin, {0, 1, 0}).angles());
    EXPECT_THAT(northward.forward, is_near({0, 0, 1}, 1e-12));
    EXPECT_THAT(northward.right, is_near({0, 1, 0}, 1e-12));
    EXPECT_THAT(northward.down, is_near({-1, 0, 0}, 1e-12));
}

TEST(Geodesy, PlacesAndHeadingsComeBackAnywhere) {
    for (const double latitude : {-90.0, -33.9, 0.0, 48.0, 89.999}) {
        const Geodesy ground(latitude, latitude * 2, 300);
        for (const Point& local : {Point{}, {3, 4, 5}, {9e4, 2e3, 0}, {1e6, 1e6, 1e4}}) {
            const Spot spot = Spot::at(ground.to_earth(local).location);
            EXPECT_THAT(ground.to_local(spot), is_near(local, 1e-6));
            for (const Point& heading : {Point{0, -1, 0}, {0.6, 0, 0.8}, {0, 0, 1}}) {
                const Attitude body = Attitude::of(ground.attitude(spot, heading).angles());
                const Point back = ground.to_local(spot, body.forward);
                EXPECT_THAT(times(back, 1 / length(back)), is_near(heading, 1e-9));
                if (heading[2] == 1) continue;
                EXPECT_NEAR(dot(body.right, spot.up), 0, 1e-9);
                EXPECT_LT(dot(body.down, spot.up), -0.5);
            }
        }
        const Point antipode = times(ground.to_earth({}).location, -1);
        EXPECT_TRUE(std::isnan(ground.to_local(Spot::at(antipode))[0]));
    }
}

// Another convention of angles would stand these tanks on their side or their nose.
TEST(Geodesy, TheTanksOfOtherProgramsStandUpright) {
    SKIP_WITHOUT_SHARED();
    for (const std::string name :
         {"v6-EntityStatePdu-26", "v6-EntityStatePdu-vrf-articulated-parameters",
          "v7-EntityStatePdu-articulated_parts"}) {
        const std::string file = read_file(shared_path("data/dis/" + name + ".raw"));
        std::string_view bytes = file;
        const Kinematics motion = std::get<EntityState>(take_pdu(bytes).body).motion;
        EXPECT_LT(dot(Attitude::of(motion.orientation).down, Spot::at(motion.location).up), -0.999)
            << name;
    }
}

/// The same by many small steps.
Estimate integrated(const Kinematics& motion, bool rotates, bool accelerates, bool in_body) {
    constexpr int steps = 100'000;
    constexpr double interval = 3.0 / steps;
    const Attitude first = Attitude::of(motion.orientation);
    Attitude body = first;
    Estimate estimate{motion.location};
    for (int step = 0; step < steps; ++step) {
        const double time = accelerates ? (step + 0.5) * interval : 0;
        const Point velocity = plus(motion.velocity, times(motion.acceleration, time));
        estimate.velocity = in_body ? body.to_earth(velocity) : velocity;
        estimate.location = plus(estimate.location, times(estimate.velocity, interval));
        const Point turn = times(body.to_earth(motion.angular_velocity), interval);
        for (Point* axis : {&body.forward, &body.right, &body.down})
            *axis = plus(*axis, cross(turn, *axis));
    }
    estimate.forward = rotates ? body.forward : first.forward;
    return estimate;
}

TEST(DeadReckoning, EachAlgorithmAgreesWithSmallSteps) {
    Kinematics motion{{}, {1, 2, 3}, {5, 1, -2}, {0.3, -0.7, 2}, {0.5, -1, 0.2}};
    for (const Point& spin : {Point{}, {0.1, -0.2, 0.4}}) {
        motion.angular_velocity = spin;
        int number = 2;
        for (const std::string name : {"FPW", "RPW", "RVW", "FVW", "FPB", "RPB", "RVB", "FVB"}) {
            SCOPED_TRACE(name);
            motion.reckoning = static_cast<Reckoning>(number++);
            const Estimate found = Reckoner(motion).after(3);
            const Estimate wanted =
                integrated(motion, name[0] == 'R', name[1] == 'V', name[2] == 'B');
            EXPECT_THAT(found.location, is_near(wanted.location, 1e-3));
            EXPECT_THAT(found.velocity, is_near(wanted.velocity, 1e-3));
            EXPECT_THAT(found.forward, is_near(wanted.forward, 1e-4));
        }
    }
    for (const int number : {0, 1, 10, 255}) {
        motion.reckoning = static_cast<Reckoning>(number);
        EXPECT_EQ(Reckoner(motion).after(3).location, motion.location);
    }
}

}  // namespace
}  // namespace throng::test
