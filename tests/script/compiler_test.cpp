// Small scripts that are easy to compile wrongly.

#include "script/scripted.h"
#include "throng/script/syntax.h"

namespace throng::test {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;

const std::vector<Point> three{{10, 50}, {12, 50}, {15, 50}};

std::string refusal_of(const std::string& script) {
    return refusal([&] { start(scripted(script)); });
}

/// `line` so many times, with the count in place of {0}.
std::string repeated(int times, const char* line) {
    std::string text;
    for (int i = 0; i < times; ++i) text += fmt::format(fmt::runtime(line), i);
    return text;
}

TEST(Compiler, AReturnInALaterTurnEndsTheScriptWithinABranchToo) {
    EXPECT_THAT(q_after(R"(
if self.id < 2:
    for i in range(3):
        if i == 2 and self.id == 1:
            return
self.q = 1
)",
                        three),
                ElementsAre(1, 0, 1));
}

TEST(Compiler, ALoopCannotReturnASet) {
    EXPECT_THAT(refusal_of(R"(
def first(s):
    for i in range(3):
        if i == self.id:
            return [o for o in s if o.id > i]
    return s
self.q = len(first(neighbors()))
)"),
                HasSubstr("a loop can return only"));
}

TEST(Compiler, ASetMayDependOnTheNeighborOfALoop) {
    EXPECT_THAT(q_after(R"(
everyone = neighbors()
few = [o for o in everyone if o.id == 0]
self.q = sum(len(everyone if o.id == 1 else few) * 10 ** o.id for o in everyone)
)",
                        three),
                ElementsAre(20, 101, 21));
}

TEST(Compiler, AHelperDoesNotSeeTheVariableOfAGenerator) {
    EXPECT_THAT(q_after(R"(
def id_of_o():
    return o.id if o else -1
o = nearest(neighbors())
self.q = sum(id_of_o() for o in neighbors())
)",
                        three),
                ElementsAre(2, 0, 2));
}

TEST(Compiler, AStateIsReadBeforeWhatIsAddedToIt) {
    EXPECT_THAT(q_after("def f():\n    self.q = 10\n    return 1\nself.q += f()"), Each(1));
}

TEST(Compiler, AndAndOrGiveTheNumberBesideAnAgent) {
    EXPECT_THAT(q_after("n = nearest(neighbors(within=2.5))\nself.q = (n and n.x) or 7", three),
                ElementsAre(12, 10, 7));
}

TEST(Compiler, ATestOfAnAgentCountsBesideANumberAndAfterABranch) {
    for (const char* use :
         {"if n and n.q:\n    n.kill()", "if n and n.q and n.r > 0:\n    n.kill()",
          "has = n is not None\nif n:\n    pass\nif has:\n    n.kill()"})
        EXPECT_EQ(refusal_of(std::string("n = nearest(neighbors())\n") + use), "accepted") << use;
}

TEST(Compiler, TheVariableOfALoopWithinALoopOverASetIsGoneAfterIt) {
    EXPECT_THAT(
        refusal_of(
            "i = 5\nfor o in neighbors():\n    for i in range(2):\n        pass\nself.q = i"),
        HasSubstr("none after the loop"));
}

TEST(Compiler, ASumOfVectorsMayStartAtZeroInALoop) {
    EXPECT_THAT(q_after("v = 0\nfor i in range(4):\n    v += vec(i, 1)\nself.q = v.x"), Each(6));
}

TEST(Compiler, ALoopMayTakeSeveralTurnsToSettleItsTypes) {
    EXPECT_THAT(q_after(R"(
last = None
now = None
for i in range(6):
    last = now
    now = best(neighbors(), key=lambda o: (o.id + i) % 3)
self.q = last.id if last else -1
)",
                        three),
                ElementsAre(1, 0, 1));
}

TEST(Compiler, AWholePowerOfAWholeNumberIsWhole) {
    EXPECT_THAT(q_after("for i in range(11):\n    self.q += (-3) ** i"), Each(44287));
}

TEST(Compiler, TopKeepsNoneWhoseKeyIsNoNumber) {
    EXPECT_THAT(q_after("self.q = len(top(neighbors(), 1, key=lambda o: sqrt(o.id - 1)))", three),
                Each(1));
}

TEST(Compiler, ASetIsTrueUnlessItIsEmptyAsAnElementToo) {
    EXPECT_THAT(
        q_after("s = neighbors()\nself.q = count([p for p in s if p.x > o.x] for o in s)", three),
        Each(1));
}

TEST(Compiler, AHelperThatTestsItsAgentTakesNone) {
    EXPECT_THAT(q_after("def f(o):\n    return o.x if o else 4\nself.q = f(None)"), Each(4));
}

TEST(Compiler, ASumWithinALoopMayRelyOnATestAroundThatLoop) {
    const char* script = R"(
def f(n):
    if n and n.is_a("b"):
        for o in neighbors():
            self.q += sum(n.w for p in neighbors())
f(None)
n = nearest(neighbors(["a", "b"]))
if n:
    f(n if self.r else n)
)";
    EXPECT_EQ(refusal([&] { start(scripted(script, {}, "[species.b]\ncount = 1\nstate.w = 1")); }),
              "accepted");
}

TEST(Compiler, AnyPointOfAWorldThatWrapsHasAWallDistance) {
    // 2 ** 100 ends in 76.
    EXPECT_THAT(q_after("self.q = wall_distance(vec(2 ** 50 * 2 ** 50, -50))", {{50, 50}},
                        {"discs=[[70, 50, 2]]"}),
                Each(testing::FloatNear(4, 1e-4)));
}

TEST(Compiler, BoundsItsTimeAndMemory) {
    const std::string name(201, 'x');
    EXPECT_THAT(refusal_of(name + " = 1"), HasSubstr("over 200 bytes"));
    EXPECT_THAT(refusal_of("x = '" + name + "'"), HasSubstr("over 200 bytes"));
    EXPECT_THAT(refusal([] { script::parse_formula(std::string(100'001, ' ')); }),
                HasSubstr("100000 bytes"));
    // Each use asks whether the agent is there, across all that lies between.
    const std::string far_from_its_test =
        "def f(x):\n" + repeated(100, "    x = x * x + 1\n") + "    return x\n" + "def g():\n" +
        repeated(100, "    y = n.x\n") + "def h():\n" + repeated(100, "    g()\n") +
        "n = nearest(neighbors())\nx = self.q\n" + repeated(200, "x = f(x)\n") +
        "if n and x > 0:\n" + repeated(30, "    h()\n");
    EXPECT_THAT(refusal_of(far_from_its_test), HasSubstr("operations"));
    // What needs no pass comes before it, and is held.
    EXPECT_THAT(refusal_of("for o in neighbors():\n    for i in range(4500):\n"
                           "        self.q += (self.r + i) * o.x + (self.q + i) * o.y"),
                HasSubstr("8192 values at once"));
}

}  // namespace
}  // namespace throng::test
