#include "throng/agents/rules/flow.h"

#define THRONG_KERNEL_FILE "throng/agents/rules/flow.cpp"
#include "throng/core/lanes/each_target.h"

#include "throng/agents/step/wish-inl.h"
#include "throng/space/search-inl.h"

THRONG_LANES_BEGIN
namespace {

template <int D>
THRONG_LANES void steer_flow(const RuleJob<Flow>& job, Batch batch) {
    const Flow& rule = job.rule;
    const Places<2> position = read_places<2>(job.steering.position, batch);
    add_to_wish(job, batch, by_axis<D>([&](int axis) THRONG_INLINE_LAMBDA {
                    if (!rule.rasters[0].values || axis == 2) return Floats(rule.vector[axis]);
                    const RasterView& raster = rule.rasters[axis];
                    return floats_of(gather(raster.values, cell_of<2>(raster.layout, position)));
                }));
}

}  // namespace
THRONG_LANES_END

THRONG_KERNEL(steer_flow, RuleJob<Flow>)
