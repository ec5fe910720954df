#include "script/scripted.h"

namespace throng::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

std::string refused(const std::string& script) {
    return refusal([&] {
        start(
            scripted(script, {},
                     "school = {}\n[species.shark]\ncount = 1\n[vars]\nrate = 1\n[patches.grass]"));
    });
}

struct Mistake {
    const char* script;
    int line;
    int column;
    const char* cause;
};

TEST(Mistakes, EachGetsItsLineColumnAndCause) {
    const std::vector<Mistake> cases{
        {"x = rat", 1, 5, "did you mean 'rate'?"},
        {"x = q", 1, 5, "did you mean 'self.q'?"},
        {"pass\nself.alarm = 1", 2, 6, "state.alarm = 0"},
        {"self.sped = 1", 1, 6, "did you mean 'speed'?"},
        {"self.school.dist_repulsiv = 1", 1, 13, "did you mean 'dist_repulsive'?"},
        {"self.school.sensory_range = 1", 1, 13, "cannot differ by agent"},
        {"self.x = 1", 1, 6, "cannot be set"},
        {"self.boldness = 1", 1, 6, "morale"},
        {"q = 2", 1, 1, "did you mean 'self.q'?"},
        {"rate = 2", 1, 1, "cannot change it"},
        {"x = shark.alive", 1, 5, "cannot read a species' metrics"},
        {"x = random.random()", 1, 5, "no modules"},
        {"def step(self):\n    self.q = 1", 1, 1, "nothing calls this"},
        {"rate += 1", 1, 1, "the same for all"},
        {"x = sqr(2)", 1, 5, "did you mean 'sqrt'?"},
        {"x = math.sqrt(2)", 1, 5, "leave out 'math.'"},
        {"x = clamp(2)", 1, 5, "clamp(x, low, high)"},
        {"while True:\n    pass", 1, 1, "for i in range(N)"},
        {"import math", 1, 1, "Python that scripts lack"},
        {"print(1)", 1, 1, "inspector"},
        {"a, b = 1, 2", 1, 2, "a tuple"},
        {"x = self.position[0]", 1, 18, ".x or .y"},
        {"if self.q = 1:\n    pass", 1, 11, "write =="},
        {"if self.q && 1:\n    pass", 1, 11, "write `and`"},
        {"if self.q\n    pass", 1, 10, "expected ':'"},
        {"if self.q:\npass", 2, 1, "an indented block"},
        {"if self.q:\n    pass\n  pass", 3, 3, "indent"},
        {"x = (1 +\n2", 1, 5, "never closed"},
        {"self.q == 1", 1, 6, "no effect"},
        {"self.die", 1, 6, "self.die( )"},
        {"self.steer(1)", 1, 12, "expected a vector"},
        {"self.q = self.heading", 1, 15, "expected a number"},
        {"x = self.heading * self.heading", 1, 18, "dot( )"},
        {"if self.q:\n    x = 1\nself.r = x", 3, 10, "may have no value"},
        {"x = 1\nif self.q:\n    x = vec(1, 2)\nself.r = x", 4, 10, "a vector on one way"},
        {"s = neighbors(\"shrk\")", 1, 15, "did you mean 'shark'?"},
        {"s = neighbors(witin=3)", 1, 15, "did you mean 'within'?"},
        {"s = neighbors(within=self.q)", 1, 27, "the same for the whole species"},
        {"n = nearest(neighbors())\nself.q = n.x", 2, 10, "may be None"},
        {"n = pick(neighbors())\nif n or self.q:\n    n.kill()", 3, 5, "may be None"},
        {"self.q = sum(o.q for o in neighbors(\"shark\"))", 1, 16, "shark, which has no q"},
        {"self.q = max(o.q for o in neighbors())", 1, 10, "default="},
        {"x = 0\nfor o in neighbors():\n    x = o.q", 3, 5, "no neighbor comes first"},
        {"x = 0\nfor o in neighbors():\n    x += x", 3, 10, "only after the loop"},
        {"for o in neighbors():\n    d = o.x\nself.q = d", 3, 10, "none after the loop"},
        {"for o in neighbors():\n    break", 2, 5, "no neighbor comes first"},
        {"for o in neighbors():\n    self.q = 1", 2, 10, "no neighbor comes first"},
        {"for o in neighbors():\n    self.spawn()", 2, 10, "no neighbor comes first"},
        {"for o in neighbors():\n    o.q = 1", 2, 7, "only by += or -="},
        {"def f(x):\n    return f(x)\nself.q = f(1)", 2, 12, "calls itself"},
        {"def f(x):\n    if x:\n        return 1\nself.q = f(self.q)", 4, 10, "on every way"},
        {"self.q = grass", 1, 10, ".here"},
        {"grass.here = 1", 1, 7, ".add(E)"},
        {"for i in range(200):\n    for j in range(200):\n        pass", 2, 5, "10000 turns"}};
    for (const auto& [script, line, column, cause] : cases) {
        EXPECT_THAT(
            refused(script),
            AllOf(HasSubstr(fmt::format("scene.toml:{}:{}: species.a.script: ", line + 6, column)),
                  HasSubstr(cause)))
            << script;
    }
}

TEST(Mistakes, AStateDoesNotHideTheDistanceToAnother) {
    const auto with_odometer = [](const std::string& script) {
        return refusal([&] { start(scripted(script, {"species.a.state.distance=0"})); });
    };
    EXPECT_EQ(with_odometer("self.distance += self.speed"), "accepted");
    EXPECT_THAT(with_odometer("self.q = sum(o.distance for o in neighbors())"),
                HasSubstr("rename the state"));
}

TEST(Mistakes, AreShownInTheirLine) {
    EXPECT_THAT(refused("größe = 1 + rat"),
                testing::EndsWith("\n    größe = 1 + rat\n                ^"));
}

TEST(Mistakes, ATestInAnyUsualFormMakesAnAgentSafe) {
    for (const char* use :
         {"if n:\n    self.q = n.x", "if n is not None:\n    self.q = n.x",
          "if not n:\n    return\nself.q = n.x", "self.q = n and n.x > 1",
          "self.q = 0 if n == None else n.x", "if not n or n.x > 1:\n    pass",
          "n = n or pick(neighbors(\"shark\"))\nif n and n.is_a(\"a\"):\n    n.q += 1",
          "def f(o):\n    if o is None:\n        return 0\n    return o.x\nself.q = f(n)"})
        EXPECT_EQ(refused(std::string("n = nearest(neighbors())\n") + use), "accepted") << use;
}

TEST(Mistakes, NoScriptIsTooLongOrDeepToBeRefused) {
    std::string doubling = "def f0(x):\n    return x * x + random()\n";
    for (int i = 1; i < 15; ++i)
        doubling += fmt::format("def f{0}(x):\n    return f{1}(x) + f{1}(x) + f{1}(x)\n", i, i - 1);
    std::string sum = "x = 1";
    for (int i = 0; i < 20'000; ++i) sum += "+1";
    EXPECT_THAT(refused(doubling + "self.q = f14(self.q)"), HasSubstr("operations"));
    EXPECT_THAT(refused(sum), HasSubstr("400 terms"));
    EXPECT_THAT(refused("x = " + std::string(5000, '-') + "1"), HasSubstr("32 levels"));
    EXPECT_THAT(refused(std::string(100'001, '#')), HasSubstr("100000 bytes"));
    EXPECT_THAT(refused("s = neighbors()\nself.q = sum(sum(sum(sum(a.x + b.x + c.x + d.x for d in "
                        "s) for c in s) for b in s) for a in s)"),
                HasSubstr("3 deep"));
}

TEST(Mistakes, AStateCannotTakeANameThatIsInUse) {
    for (const char* name : {"x", "speed", "alive", "1st"})
        EXPECT_THAT(
            refusal([&] { start(scripted("", {fmt::format("species.a.state.{}=0", name)})); }),
            HasSubstr("name"))
            << name;
}

}  // namespace
}  // namespace throng::test
