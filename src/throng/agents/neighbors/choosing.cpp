// The parts of choosing neighbors that are the same for every rule, compiled once for all of them.

#define THRONG_KERNEL_FILE "throng/agents/neighbors/choosing.cpp"
#include "throng/core/lanes/each_target.h"

#include "throng/agents/neighbors/picks-inl.h"

THRONG_LANES_BEGIN

template Mask in_plain_sight<2>(const Surfaces&, bool, const Places<2>&, const Places<2>&, Mask);
template Mask in_plain_sight<3>(const Surfaces&, bool, const Places<3>&, const Places<3>&, Mask);
template Vector<2> direction_at_one_point<2>(const RandomKey&, Words, const Rank&);
template Vector<3> direction_at_one_point<3>(const RandomKey&, Words, const Rank&);
template void narrow_to_nearest(Sensor<2>&, Word);
template void narrow_to_nearest(Sensor<3>&, Word);
template void pick(const Sensor<2>&, Word, Picks&);
template void pick(const Sensor<3>&, Word, Picks&);

THRONG_LANES_END
