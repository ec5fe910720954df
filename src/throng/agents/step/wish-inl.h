// How a rule hands in its vector.
//
// Included once for each SIMD target.
#if defined(THRONG_WISH_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_WISH_INL_H
#undef THRONG_WISH_INL_H
#else
#define THRONG_WISH_INL_H
#endif

#include "throng/agents/step/steering.h"
#include "throng/core/lanes/lanes-inl.h"

THRONG_LANES_BEGIN

THRONG_LANES Floats for_agents(const ByAgent& value, const StateColumns& state, Batch batch) {
    if (!value.differs()) return value.typical;
    return floats_of(read(state.own[value.column], batch));
}

THRONG_LANES Floats for_moods(const ByMood& value, const StateColumns& state, Batch batch) {
    const Floats bold = for_agents(value.bold, state, batch);
    if (value.bold.typical == value.timid.typical && value.bold.column == value.timid.column)
        return bold;
    const Floats boldness = floats_of(read(state.boldness, batch));
    return boldness * bold + (1.0F - boldness) * for_agents(value.timid, state, batch);
}

template <int D, class Rule>
THRONG_LANES void add_to_wish(const RuleJob<Rule>& job, Batch batch, const Vector<D>& vector) {
    const auto& wish = job.steering.wish;
    const Floats weight = for_moods(job.rule.weight, job.steering.state, batch);
    write_vector<D>(wish, batch, read_vector<D>(wish, batch) + vector * weight);
}

THRONG_LANES_END

#endif
