#include "throng/space/sorter.h"

#include <algorithm>

namespace throng {
namespace {

/// No point passes more than this many others.
constexpr Word longest_run = 256;

/// Has no early exit, so that it is vectorized.
bool has_mark(const Word* marks, Word count) {
    Word any = 0;
    for (Word i = 0; i < count; ++i) any |= marks[i];
    return any != 0;
}

}  // namespace

void thin_out(SortedPoints& points, const Word* dropped) {
    const Word count = points.count();
    Word kept = 0;
    // The last points of a run fill the gap before it, which leaves as wide a gap after it.
    const auto keep = [&](Word begin, Word end) {
        const Word moved = std::min(begin - kept, end - begin);
        for (Column& column : points.columns)
            std::copy_n(column.data() + end - moved, moved, column.data() + kept);
        kept += end - begin;
    };
    for (Word first = 0; first < count; first += longest_run) {
        const Word end = std::min(count, first + longest_run);
        Word begin = first;
        for (Word slot = has_mark(dropped + first, end - first) ? first : end; slot < end; ++slot) {
            if (dropped[slot] == 0) continue;
            keep(begin, slot);
            begin = slot + 1;
        }
        keep(begin, end);
    }
    points.resize(kept);
}

}  // namespace throng
