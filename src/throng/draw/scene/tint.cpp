#include "throng/draw/scene/tint.h"

#include <utility>

namespace throng::draw {
namespace {

const OwnValues* find_values(const SpeciesFrame& species, const std::string& name) {
    for (const OwnValues& own : species.own_values)
        if (own.name == name) return &own;
    return nullptr;
}

Interval joined(Interval range, const Interval& other) {
    range.include(other);
    return range;
}

}  // namespace

Interval range_of(const Frame& frame, const std::string& name) {
    Interval range;
    for (const SpeciesFrame& species : frame.species)
        if (const OwnValues* own = find_values(species, name))
            for (const float value : own->values) range.include(value);
    return range;
}

Tint::Tint(const Frame& frame, std::string name, Interval range)
    : name_(std::move(name)),
      label_(name_),
      scale_(ColorScale::for_agents(joined(range, range_of(frame, name_)))) {
    for (const SpeciesFrame& species : frame.species)
        if (const OwnValues* own = find_values(species, name_); own && !own->unit.empty())
            label_ = name_ + " (" + own->unit + ")";
}

const float* Tint::values_of(const SpeciesFrame& species) const {
    const OwnValues* own = find_values(species, name_);
    return own ? own->values.data() : nullptr;
}

Color Tint::of(const SpeciesFrame& species) const {
    const Interval& range = scale_.range();
    return find_values(species, name_) ? at((range.low + range.high) / 2) : rgb(species.color);
}

void Tint::draw_key(cairo_t* cr, Spot corner, double width) const {
    if (!name_.empty()) scale_.draw_bar(cr, corner, width, label_);
}

}  // namespace throng::draw
