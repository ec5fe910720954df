#include "fields/route_probe.h"

#define THRONG_KERNEL_FILE "fields/route_probe.cpp"
#include "throng/core/lanes/each_target.h"

#include "throng/fields/route/route-inl.h"
#include "throng/space/terrain-inl.h"

THRONG_LANES_BEGIN
namespace {

template <int D>
THRONG_LANES void probe_route(const RouteProbe& job, Batch batch) {
    if constexpr (D == 2) {
        const Places<2> places = read_places<2>(job.place, batch);
        const Vector<2> way = way_down(job.route, places);
        write_vector<2>(job.way, batch, way);
        const Floats pace =
            job.surfaces.has_terrain ? walking_pace(job.surfaces, places, way) : 1.0F;
        store(job.pace + batch.first, words_of(pace));
    }
}

}  // namespace
THRONG_LANES_END

THRONG_KERNEL(probe_route, RouteProbe)
