// How a rule hands in its vector.
//
// Included once for each SIMD target.
#if defined(THRONG_WISH_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_WISH_INL_H
#undef THRONG_WISH_INL_H
#else
#define THRONG_WISH_INL_H
#endif

#include "throng/agents/steering.h"
#include "throng/core/lanes-inl.h"

THRONG_LANES_BEGIN

THRONG_LANES Floats for_moods(const ByMood& value, const TraitColumns& traits, Batch batch) {
    if (value.bold == value.timid) return value.bold;
    const Floats boldness = floats_of(read(traits[Trait::boldness], batch));
    return boldness * value.bold + (1.0F - boldness) * value.timid;
}

template <int D, class Rule>
THRONG_LANES void add_to_wish(const RuleJob<Rule>& job, Batch batch, const Vector<D>& vector) {
    const auto& wish = job.steering.wish;
    const Floats weight = for_moods(job.rule.weight, job.steering.traits, batch);
    write_vector<D>(wish, batch, read_vector<D>(wish, batch) + vector * weight);
}

THRONG_LANES_END

#endif
