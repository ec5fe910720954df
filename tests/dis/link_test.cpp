#include "throng/dis/link.h"

#include <thread>

#include "dis/station.h"
#include "studio/page.h"
#include "throng/io/edits_file.h"

namespace throng::test {
namespace {

using namespace dis;
using testing::HasSubstr;

TEST(Address, IsOnLoopbackUnlessAnotherIsNamed) {
    for (const char* text : {"3000", ":3000", "localhost:3000", "127.0.0.1:3000"})
        EXPECT_EQ(Address::parse(text).text(), "127.0.0.1:3000");
    EXPECT_EQ(Address::parse("192.0.2.255:65535").text(), "192.0.2.255:65535");
    for (const char* text : {"", "1.2.3.4", "1.2.3:1", ":65536", ":-1", "host:1", "[::1]:1", "1 "})
        EXPECT_THAT(refusal([&] { Address::parse(text); }), HasSubstr("expected a port")) << text;
}

// No socket is opened for these.
TEST(SocketPlan, OnlyAnAddressBeyondLoopbackOpensUp) {
    const Address near = Address::parse("3000");
    const Address group = Address::parse("239.1.2.3:3000");
    const Address subnet = Address::parse("192.0.2.255:3000");
    EXPECT_EQ(SocketPlan::listening_at(near), SocketPlan{near});
    EXPECT_EQ(SocketPlan::listening_at(subnet), (SocketPlan{subnet, true, false, false}));
    EXPECT_EQ(SocketPlan::listening_at(group), (SocketPlan{group, true, false, true}));
    EXPECT_EQ(SocketPlan::sending_to({near, near}), SocketPlan{Address::parse("127.0.0.1:0")});
    EXPECT_EQ(SocketPlan::sending_to({near, subnet}),
              (SocketPlan{Address::parse("0.0.0.0:0"), false, true, false}));
}

TEST(Socket, TrainsArriveAsTheirDatagrams) {
    std::vector<std::string> datagrams;
    for (const auto& [count, size] : {std::pair(70, 144), {1, 0}, {2, 32}, {1, 144}, {55, 1296}}) {
        for (int i = 0; i < count; ++i)
            datagrams.emplace_back(size, static_cast<char>(datagrams.size()));
    }
    const std::vector<std::string_view> views(datagrams.begin(), datagrams.end());
    Socket sender({});
    Socket receiver({});
    ASSERT_EQ(sender.send_in_trains(views, receiver.address()), views.size());
    std::vector<std::string> arrived;
    const auto keep = [&](std::string_view bytes, const Address&) { arrived.emplace_back(bytes); };
    while (arrived.size() < datagrams.size()) ASSERT_GT(receiver.receive(60, keep), 0);
    EXPECT_THAT(arrived, testing::UnorderedElementsAreArray(datagrams));
}

/// A run that waits for its Start/Resume, so that it has heard all that is sent before that.
class Linked : public testing::Test {
protected:
    Link::End advance(const std::vector<std::string>& datagrams, const RunWatcher& watcher = {}) {
        options.send = {peer.address()};
        options.warn = [&](const std::string& text) { warnings += text + "\n"; };
        Link link(linked, options);
        place = link.listens_at();
        for (const std::string& datagram : datagrams) send(datagram);
        const Link::End end = link.advance(watcher);
        tally = link.tally();
        return end;
    }

    void send(std::string_view datagram) const { peer.send({&datagram, 1}, place); }

    static std::string circling() {
        EntityState state = soldier(1, {20, 50});
        state.motion.reckoning = Reckoning::rpb;
        state.motion.velocity = {1000, 0, 0};
        state.motion.angular_velocity = {0, 0, 100};
        return bytes_of(state);
    }

    const Changes changes{"dis.wait_for=start", "dis.timeout=9999", "steps=30"};
    throng::Run linked{play(scene(drill, changes))};
    Socket peer{SocketPlan{}};
    LinkOptions options{.steps_per_second = 1000, .keeps_log = true, .max_log_bytes = 100'000};
    Address place;
    Tally tally;
    std::string warnings;
};

TEST_F(Linked, TerminationEndsTheRun) {
    EXPECT_EQ(advance({stop_order(2)}), Link::End::terminated);
    EXPECT_EQ(linked.simulation->steps_taken(), 0);
}

TEST_F(Linked, AgentsAreAnnouncedBeforeTheFirstStepThoughItNeverWaited) {
    std::size_t announced = 0;
    const auto listen = [&](std::int64_t step) {
        // So that the order is there at the first look.
        if (step == 0) std::this_thread::sleep_for(std::chrono::milliseconds(50));
        const auto count = [&](std::string_view datagram, const Address&) {
            announced += std::holds_alternative<EntityState>(take_pdu(datagram).body) ? 1 : 0;
        };
        if (step == 1)
            while (announced < 10 && peer.receive(5, count) > 0) continue;
        return true;
    };
    advance({start_order()}, {listen});
    EXPECT_GE(announced, 10);
}

TEST_F(Linked, AStopHoldsTheRunAtItsStepUntilItIsResumed) {
    edit(*linked.simulation, SetParameter{"steps", 1'000'000'000});
    std::vector<std::string> told;
    const std::array answers{start_order(), std::string(), start_order(), stop_order(2)};
    options.tell = [&](const std::string& line) {
        send(answers.at(told.size()));
        told.push_back(line);
    };
    const auto stop_soon = [&](std::int64_t step) {
        if (step == 5) send(stop_order());
        return true;
    };
    EXPECT_EQ(advance({}, {stop_soon}), Link::End::terminated);
    ASSERT_EQ(told.size(), 4);
    const int held = std::stoi(told[2].substr(std::string("Waiting at step ").size()));
    EXPECT_GE(held, 5);
    EXPECT_EQ(told[3], "Running from step " + std::to_string(held) + ".");
    EXPECT_GT(linked.simulation->steps_taken(), held);
    EXPECT_EQ(tally.too_short, 1) << "the empty datagram";
}

TEST_F(Linked, AFullLogEndsTheRunAndStillReplaysIt) {
    options.max_log_bytes = 1000;
    EXPECT_EQ(advance({circling(), start_order()}), Link::End::log_full);
    const ScenarioRun& played = *linked.simulation;
    const std::string text = edits_file_text(played.log());
    EXPECT_THAT(text.size(), testing::AllOf(testing::Gt(850), testing::Le(1000)));
    EXPECT_THAT(warnings, HasSubstr("half of its limit"));
    const auto again = play(played.start_settings());
    again->replay(parse_edit_log(text, "log"));
    EXPECT_EQ(run(*again, static_cast<int>(played.steps_taken())).hash(), played.hash());
}

TEST_F(Linked, ALogThatNobodyWantsIsNotKept) {
    options.keeps_log = false;
    options.max_log_bytes = 0;
    EXPECT_EQ(advance({circling(), start_order()}), Link::End::finished);
    EXPECT_EQ(linked.simulation->metric("red.alive"), 1);
    EXPECT_TRUE(linked.simulation->log().empty());
}

TEST_F(Linked, FallingBehindIsToldOnce) {
    const auto dawdle = [](std::int64_t step) {
        if (step == 5 || step == 9) std::this_thread::sleep_for(std::chrono::milliseconds(60));
        return true;
    };
    advance({start_order()}, {dawdle});
    EXPECT_GE(tally.late_steps, 2);
    EXPECT_THAT(warnings, HasSubstr("falls behind"));
    EXPECT_EQ(warnings.find("falls behind"), warnings.rfind("falls behind"));
}

TEST_F(Linked, APortInUseIsRefused) {
    options.listen = peer.address();
    EXPECT_THAT(refusal([&] { advance({}); }), HasSubstr("cannot use " + peer.address().text()));
}

TEST_F(Linked, TheStudioFollowsTheRunAndCannotChangeIt) {
    options.shared_log = std::make_shared<SharedLog>(*linked.simulation);
    Page page({}, options.shared_log);
    const std::string sets =
        sets_json({{"dis.wait_for", "start"}, {"dis.timeout", "9999"}, {"steps", "30"}});
    page.open(drill, sets);
    page.steps(3);
    EXPECT_EQ(page.step(), 0);
    EXPECT_THAT(page.set("blue.speed", "1").problem(), HasSubstr("only watches"));

    advance({circling(), start_order()});
    options.shared_log->end("It is over.");
    page.ask("play", R"("playing":true)");
    page.settle();
    EXPECT_EQ(page.hash(), linked.simulation->hash_text());
    EXPECT_EQ(page.frame()["timeline"]["notice"].text(), "It is over.");
    EXPECT_EQ(page.saved("edits"), write_edit_log(linked.simulation->log()));
    page.seek(11);
    EXPECT_EQ(page.hash(), page.replayed_hash());

    page.open(drill);
    page.steps(40);
    EXPECT_EQ(page.step(), 40) << "another start is the page's own";
}

}  // namespace
}  // namespace throng::test
