#include "throng/agents/scripts/effects.h"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "throng/agents/scripts/machine.h"
#include "throng/space/obstacles.h"

namespace throng {
namespace {

Word spawn_child(const ScriptJob& job, const script::Instruction& action, Word slot,
                 std::vector<Word>& children) {
    Effects& effects = *job.effects;
    effects.birth.note({job.order, job.id[slot], action.site});
    if (effects.births++ >= effects.room_for_births) return script::nobody;
    for (const Word* column : job.inherited) children.push_back(column[slot]);
    return static_cast<Word>(children.size() / job.inherited.size() - 1);
}

}  // namespace

void ExactSum::add(float amount) {
    const Word bits = bits_of(amount);
    std::uint64_t digits = (bits & 0x7fffffU) | 0x800000U;
    int shift = static_cast<int>(bits >> 23U & 0xffU) - 150 + 64;  // of its last digit
    if (shift <= -24) return;
    digits =
        shift < 0 ? digits >> static_cast<Word>(-shift) : digits << static_cast<Word>(shift % 32);
    shift = std::max(shift, 0);
    for (auto limb = static_cast<std::size_t>(shift / 32); digits != 0; ++limb, digits >>= 32U) {
        const std::uint64_t part = digits & 0xffffffffU;
        if (part != 0) add_to(limbs_.at(limb), amount < 0 ? 0 - part : part);
    }
}

double ExactSum::total() const {
    double sum = 0;
    for (std::size_t limb = limbs_.size(); limb-- > 0;)
        sum = sum * 0x1p32 + static_cast<double>(static_cast<std::int64_t>(limbs_[limb]));
    return sum * 0x1p-64;
}

void Catches::reset(Word agent_count) {
    constexpr Claim none{.hunter = script::nobody};
    for (const Word prey : claimed_) best_[prey] = none;
    claimed_.clear();
    best_.resize(agent_count, none);
}

void Catches::claim(Word prey, const Claim& claim) {
    const auto rank = [](const Claim& one) {
        return std::tuple(one.distance_squared, one.species, one.id);
    };
    const std::scoped_lock lock(mutex_);
    Claim& best = best_[prey];
    if (best.hunter == script::nobody) claimed_.push_back(prey);
    if (best.hunter == script::nobody || rank(claim) < rank(best)) best = claim;
}

void FirstIncident::note(const Incident& incident) {
    const auto rank = [](const Incident& one) { return std::tuple(one.order, one.id, one.site); };
    const std::scoped_lock lock(mutex_);
    if (!first_ || rank(incident) < rank(*first_)) first_ = incident;
}

void note_fault(const ScriptJob& job, const script::Instruction& action, Word slot, float value) {
    job.effects->fault.note({job.order, job.id ? job.id[slot] : slot, action.site, value});
}

Gap gap_to_surface(const Obstacles& obstacles, Point point) {
    const Surfaces& surfaces = obstacles.surfaces();
    const World& world = surfaces.world;
    if (!surfaces.exist) return {INFINITY};
    if (!std::isfinite(length(point))) return {NAN};
    for (int axis = 0; axis < world.dimensions && world.wraps; ++axis) {
        point[axis] = std::fmod(point[axis], world.size[axis]);  // exact, however far the point is
        if (point[axis] < 0) point[axis] += world.size[axis];
    }
    const Gap wall = world.wraps ? Gap{INFINITY} : gap_to_wall(world, point);
    if (wall.distance < 0 || obstacles.shape_count() == 0) return wall;
    Gap gap;
    for (double range = world.size[0] / surfaces.buckets.cells[0];; range *= 2) {
        gap = gap_to_obstacle(surfaces, point, wall.distance < range ? wall : Gap{range});
        if (gap.distance < range || range > length(world.size)) break;
    }
    // Only a disc knows its inside.
    if (gap.distance <= 0 || obstacles.is_free(world.place(point))) return gap;
    return {-gap.distance, times(gap.normal, -1)};
}

Word carry_out(const ScriptJob& job, const script::Instruction& action, Word slot,
               const std::array<Word, 3>& operands, std::vector<Word>& children) {
    using script::Op;
    const auto [first, second, third] = operands;
    const auto is_allowed = [&](float value) {
        const script::Site& site = job.program->sites[action.site];
        const bool fits = value >= site.low && value <= site.high;
        if (!fits) note_fault(job, action, slot, value);
        return fits;
    };
    switch (action.op) {
        case Op::wall_distance: {
            const Point point{float_of(first), float_of(second), float_of(third)};
            return bits_of(static_cast<float>(
                std::max(gap_to_surface(*job.obstacles, point).distance, -3e38)));
        }
        case Op::trace:
            job.trace(action.site, operands);
            return 0;
        case Op::spawn:
            return spawn_child(job, action, slot, children);
        case Op::child_value:
        case Op::set_child: {
            const std::size_t width = job.inherited.size();
            if (first >= children.size() / width) return 0;  // there was no room for it
            Word& value = children[first * width + job.in_child[action.index]];
            if (action.op == Op::set_child && is_allowed(float_of(second))) value = second;
            return value;
        }
        default:
            break;
    }
    if (first >= job.all_count) return 0;
    if (action.op == Op::change) {
        if (is_allowed(float_of(second))) job.changes[action.index][first].add(float_of(second));
        return 0;
    }
    __atomic_store_n(job.die + first, 1, __ATOMIC_RELAXED);
    if (action.op == Op::catch_prey && job.counts_catches) {
        job.effects->catches.claim(
            first, {float_of(second), job.species, job.id[slot], job.first_global_index + slot});
    }
    return 0;
}

}  // namespace throng
