#include "throng/agents/morale/morale.h"

namespace throng {
namespace {

constexpr Range any_ratio{.low = 0, .high = 1e6, .above = true};
constexpr std::array control_names{"a", "b", "c", "d"};

Parameter control_parameter(const char* name, const char* help) {
    return {.name = name,
            .range = any_factor,
            .default_value = 0.0,
            .form = "{ friend = ..., enemy = ..., constant = ... }",
            .help = help,
            .parts = {{.name = "friend", .range = any_factor, .default_value = 0.0},
                      {.name = "enemy", .range = any_factor, .default_value = 0.0},
                      by_agent({.name = "constant", .range = any_factor})}};
}

const MemberParameters<Morale>& morale_fields() {
    static const MemberParameters<Morale> fields = {
        {&Morale::surface_index,
         {.name = "surface",
          .kind = Kind::choice,
          .default_value = "planes",
          .choices = {"planes", "fold", "cusp", "swallowtail", "butterfly", "hyperbolic",
                      "elliptic", "parabolic"},
          .help = "Two switching planes, or one of Thom's catastrophes."}},
        {&Morale::width,
         range_parameter("width", 2, "The standard deviation of the Gaussian that both sums use.")},
        {&Morale::switch_ratio,
         by_agent({.name = "switch",
                   .range = any_ratio,
                   .default_value = 1.2,
                   .help =
                       "On the planes, the mood changes when one sum is more than this times the "
                       "other."})},
        {&Morale::kill_ratio,
         by_agent({.name = "kill",
                   .range = {1e-6, 1e6},
                   .when_unset = "no deaths",
                   .help = "An agent dies when enemy is more than this times friend."})},
        {&Morale::per_loss,
         by_agent({.name = "losses",
                   .range = {0, 1e6},
                   .default_value = 0.0,
                   .help = "How many enemies the death of a friend close by feels like."})},
        {&Morale::per_suppression,
         by_agent({.name = "suppression",
                   .range = {0, 1e6},
                   .default_value = 0.0,
                   .help = "How many enemies a shot at the agent feels like."})},
        {{},
         {.name = "memory",
          .unit = "steps",
          .range = {.low = 0, .high = 1e9, .above = true},
          .default_value = Morale::usual_memory,
          .help = "Losses and suppression fade by a factor of e in this time."}},
        {&Morale::rally,
         by_agent({.name = "rally",
                   .unit = "steps",
                   .range = {0, 1e7},
                   .default_value = 0.0,
                   .help = "The least time that an agent stays timid after a break."})},
        {&Morale::starts_bold,
         {.name = "start_bold",
          .kind = Kind::flag,
          .default_value = false,
          .help = "Whether new agents are bold, where no start file gives their mood."}},
        {{}, control_parameter("a", "A catastrophe's first control, which tilts it.")},
        {{}, control_parameter("b", "The second. In a cusp, it splits one rest into two.")},
        {{}, control_parameter("c", "The third, from the swallowtail on.")},
        {{}, control_parameter("d", "The fourth, in the butterfly and the parabolic.")},
        {&Morale::limit,
         {.name = "limit",
          .range = {0.5, 100},
          .default_value = 2.0,
          .help = "A catastrophe's coordinates are held within ± this."}},
    };
    return fields;
}

void declare_state(const RuleSource& source, Morale& morale) {
    DeclaredState& state = source.state;
    morale.boldness = state.add(
        {.name = "boldness", .range = {0, 1}, .first = [](const Place&, bool is_bold, int) {
             return bits_of(is_bold ? 1 : 0);
         }});
    constexpr Range any_nerve{-100, 100};
    if (morale.surface() != MoraleSurface::planes) {
        morale.nerve_x = state.add(
            {.name = "nerve.x", .range = any_nerve, .first = [](const Place&, bool is_bold, int) {
                 return bits_of(static_cast<float>(Morale::first_nerve(is_bold).x));
             }});
    }
    if (morale.surface() > MoraleSurface::butterfly)
        morale.nerve_y = state.add({.name = "nerve.y", .range = any_nerve});
    if (morale.rally.largest > 0)
        morale.rally_wait =
            state.add({.name = "rally.wait", .range = {0, 1e7}, .is_inherited = false});
    morale.friend_sum = state.add_scratch();
    morale.enemy_sum = state.add_scratch();
    morale.breaks = state.add_total("breaks");
    if (morale.kills()) morale.die = source.accumulators.add(Accumulator::die());
}

}  // namespace

std::array<float, 2> Morale::stress(const StateColumns& state, Word slot) const {
    const auto times = [&](const ByAgent& weight, Ref<StateVariable> amount) {
        if (!amount.exists()) return 0.0F;
        return (weight.differs() ? float_of(state.own[weight.column][slot]) : weight.typical) *
               float_of(state[amount][slot]);
    };
    return {times(per_loss, losses), times(per_suppression, suppression)};
}

float Morale::steps_to_rally(const StateColumns& state, Word slot) const {
    if (!rally_wait.exists() || float_of(state.boldness[slot]) > bold_above) return 0;
    return std::max(std::ceil(float_of(state[rally_wait][slot])) - 1, 0.0F);
}

Section morale_section() {
    return {"species.*.morale",
            "Makes agents bold or timid, by the sums `friend` and `enemy` of those around them. "
            "Any weight, and the speed, may then depend on the mood.",
            true, parameters_of(morale_fields())};
}

Morale read_morale(const RuleSource& source) {
    Morale morale = source.read(morale_fields());
    for (std::size_t i = 0; i < control_names.size(); ++i) {
        const std::string name = control_names[i];
        const auto part = [&](const char* key) {
            const Value& value = source.get(join_path(name, key));
            return value.is_none() ? 0 : value.number();
        };
        CatastropheControl& control = morale.controls[i];
        if (const std::string constant = name + ".constant";
            source.get(constant).is_table() ||
            (source.is_scripted(source.path(constant)) && !source.get(constant).is_none())) {
            const ByAgent own = source.by_agent(source.path(constant));
            control = {part("friend"), part("enemy"), own.typical, own.column};
        } else {
            control = {part("friend"), part("enemy"), part("constant")};
        }
    }
    declare_state(source, morale);
    return morale;
}

BoundRule headcount_rule(const Morale& morale, Ref<ScratchWord> sum, float presence) {
    // Beside an agent's own 1, what lies beyond is nothing; any nearer changes who wins a battle.
    const Potential potential{.gaussians = {{1, morale.width}}, .reach_in_widths = 5};
    return {.potential = potential,
            .steer = steer_with(count_heads,
                                Headcount{morale.width, potential.reach(),
                                          Potential{potential.gaussians}.reach(), presence, sum})};
}

}  // namespace throng
