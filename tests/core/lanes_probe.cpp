#include "core/lanes_probe.h"

#define THRONG_KERNEL_FILE "core/lanes_probe.cpp"
#include "throng/core/lanes/each_target.h"

#include "throng/core/lanes/exponential-inl.h"
#include "throng/core/lanes/random-inl.h"

THRONG_LANES_BEGIN
namespace {

template <int D>
THRONG_LANES void probe_lanes(const ProbeJob& job, Batch batch) {
    const Words random = draw_lanes(job.random_key, Purpose::move, batch.slots(), 5U)[2];
    const Floats fraction = signed_fraction(random);
    store(job.random + batch.first, random);
    store(job.cos + batch.first, words_of(on_circle(fraction)[0]));
    store(job.sin + batch.first, words_of(on_circle(fraction)[1]));
    store(job.log + batch.first, words_of(logarithm(fraction * fraction)));
    store(job.power + batch.first, words_of(power_of_two(fraction * 32.0F)));
}

}  // namespace
THRONG_LANES_END

THRONG_KERNEL(probe_lanes, ProbeJob)
