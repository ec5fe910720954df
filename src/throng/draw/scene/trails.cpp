#include "throng/draw/scene/trails.h"

#include <algorithm>

#include "throng/draw/scene/species_styles.h"

namespace throng {

Trails::Trails(std::int64_t steps) : steps_(std::max<std::int64_t>(steps, 1)) {}

bool Trails::wants(std::int64_t step, std::int64_t picture_step) const {
    return picture_step - step <= steps_ &&
           (recent_.empty() || step - recent_.front().step >= stride_);
}

void Trails::add(const Frame& frame) {
    if (!wants(frame.step, frame.step)) return;
    Snapshot snapshot{frame.step, frame.scenery.dimensions, {}};
    std::int64_t agents = 1;
    for (const SpeciesFrame& species : frame.species) {
        if (species.ids.size() > draw::SpeciesStyles::max_shapes) continue;
        snapshot.species[species.name] = {species.ids, species.positions};
        agents += static_cast<std::int64_t>(species.ids.size());
    }
    recent_.push_front(std::move(snapshot));
    while (frame.step - recent_.back().step > steps_) recent_.pop_back();

    // More agents get coarser trails, which bounds the memory and the size of an SVG or PDF.
    constexpr std::int64_t marks_in_all = 60000;
    const std::int64_t snapshots = std::clamp<std::int64_t>(marks_in_all / agents, 6, 200);
    stride_ = (steps_ - 1) / snapshots + 1;
}

std::vector<Trails::Mark> Trails::marks(const std::string& species, std::uint32_t id,
                                        std::int64_t now) const {
    std::vector<Mark> marks;
    for (const Snapshot& snapshot : recent_) {
        if (snapshot.step >= now) continue;
        const auto places = snapshot.species.find(species);
        if (now - snapshot.step > steps_ || places == snapshot.species.end()) break;
        const auto& [ids, positions] = places->second;
        const auto found = std::lower_bound(ids.begin(), ids.end(), id);
        if (found == ids.end() || *found != id) break;
        marks.push_back({draw::point_at(positions, found - ids.begin(), snapshot.dimensions),
                         static_cast<double>(now - snapshot.step) / static_cast<double>(steps_)});
    }
    return marks;
}

}  // namespace throng
