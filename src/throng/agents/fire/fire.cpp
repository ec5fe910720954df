#include "throng/agents/fire/fire.h"

#include <fmt/core.h>

#include <algorithm>
#include <memory>

#include "throng/agents/rules/curve.h"
#include "throng/core/text.h"

namespace throng {
namespace {

std::vector<float> chances_of_a_hit(const RuleSource& source, double range) {
    const std::vector<double> chances = tabulate(source.settings, source.path("hit"), range);
    const auto [least, most] = std::minmax_element(chances.begin(), chances.end());
    if (*least >= 0 && *most <= 1) return {chances.begin(), chances.end()};
    if (*least == *most)
        source.refuse("hit", fmt::format("a chance is from 0 to 1, not {}", *least));
    const auto wrong = *least < 0 ? least : most;
    source.refuse(
        "hit", fmt::format("at r = {:.3g} this is {:.6g}, and a chance is from 0 to 1; bound it, "
                           "as in clamp(FORMULA, 0, 1)",
                           (static_cast<double>(wrong - chances.begin()) + 0.5) * range / stretches,
                           *wrong));
}

std::size_t cover_patch(const RuleSource& source) {
    const std::string& name = source.get("cover").text();
    const std::vector<std::string> names = source.settings.names("patches");
    if (has_word(names, name)) return std::find(names.begin(), names.end(), name) - names.begin();
    source.refuse("cover", fmt::format("there is no patch {}; {}", to_toml(name),
                                       names.empty() ? "add it as [patches." + name + "]"
                                                     : suggest(name, names)));
}

void finish_fire(const RuleSource& source, Fire& rule, BoundRule& bound) {
    if (const std::string enemies = "species." + source.species() + ".enemies";
        source.get("at") == Value(Value::List{"enemies"}) &&
        source.settings.get(enemies).list().empty() &&
        !source.settings.has_table("species.enemies"))
        source.refuse("at", fmt::format("it has no enemies; list them here, or in {}", enemies));
    if (!source.get("cover").is_none()) bound.patch = cover_patch(source);
    if (const Value& rounds = source.get("ammunition"); !rounds.is_none()) {
        const Word first = bits_of(static_cast<float>(rounds.number()));
        rule.ammunition =
            source.state.add({.name = "ammunition",
                              .unit = "shots",
                              .range = {.low = 0},
                              .first = [first](const Place&, bool, int) { return first; },
                              .shown = StateVariable::Shown::everywhere,
                              .filled_by = source.path("ammunition"),
                              .is_inherited = false,
                              .is_open = true,
                              .is_headline = false});
    }
    rule.shots = source.state.add_total("shots");
    rule.hits = source.state.add_total("hits");
    rule.shot_at = source.accumulators.add(Wounds::shot_at());
    rule.struck = source.accumulators.add(Wounds::struck());
    const auto target = static_cast<Fire::Target>(rule.target);
    if (target == Fire::Target::random) rule.picks = 1;
    if (target == Fire::Target::nearest) {
        bound.seeks_nearest = true;
        bound.keep_deciding = [](std::vector<MetNeighbor>& met) {
            met.resize(std::min<std::size_t>(met.size(), 1));
        };
    }

    const auto& size = source.world.size;
    const double longest =
        std::min(source.get("range").number(),
                 std::sqrt(size[0] * size[0] + size[1] * size[1] + size[2] * size[2]));
    rule.longest_shot = static_cast<float>(longest);
    const auto chances =
        std::make_shared<const std::vector<float>>(chances_of_a_hit(source, longest));
    rule.hit = chances->data();
    bound.steer = [rule, chances](Device& device, const Environment&, const Steering& steering) {
        shoot(device, {steering, rule});
    };
    bound.shoots = true;
    bound.longest = 0;
}

}  // namespace

RuleType fire_rule() {
    Parameter hit = curve_parameter("hit",
                                    "The chance that a shot hits: a number, or a formula of the "
                                    "distance r such as \"0.3 * exp(-r / 150)\".");
    hit.default_value = "0.1";
    RuleType type = declare_rule<Fire>(
        "fire", "Shoot at those who are in range and in sight.", shoot,
        {
            {{}, whom_parameter("at", Value::List{"enemies"}, "The species to shoot at.")},
            {&Fire::range, range_parameter("range", 10, "How far away a target may be.")},
            {&Fire::rate,
             by_mood({.name = "rate",
                      .range = {0, 1},
                      .default_value = 1.0,
                      .help = "The chance of shooting in a step, if there is a target."})},
            {{}, hit},
            {&Fire::target,
             {.name = "target",
              .kind = Kind::choice,
              .default_value = "nearest",
              .choices = {"nearest", "random", "area"},
              .help =
                  "Whom a shot is aimed at. With \"area\", it may hit each of those in range."}},
            {{},
             {.name = "ammunition",
              .kind = Kind::count,
              .unit = "shots",
              .range = {0, 1e7},
              .when_unset = "unlimited",
              .help = "The shots that each agent starts with, and has again when this is set."}},
            {{},
             {.name = "cover",
              .kind = Kind::text,
              .when_unset = "no cover",
              .help = "A patch from 0 to 1: the share of hits that a target there is spared."}},
        },
        finish_fire);
    type.runs_on_gpu = false;
    return type;
}

}  // namespace throng
