#include "throng/draw/scene/density.h"

#include <algorithm>

#include "throng/draw/canvas.h"
#include "throng/draw/label.h"
#include "throng/draw/scene/region.h"

namespace throng::draw {
namespace {

/// Shades follow log(1 + contrast × density / top): thin water and packed schools both show.
constexpr double contrast = 20;

/// Up to this shade the species' color grows opaque; beyond it, dark.
constexpr double full_color_shade = 0.65;

double opacity_at(double shade) {
    return std::min(shade / full_color_shade, 1.0);
}

Color color_at(Color color, double shade) {
    const double darkness = std::max(shade - full_color_shade, 0.0) / (1 - full_color_shade);
    return mix(color, colors::ink, 0.8 * darkness);
}

}  // namespace

Density::Density(const std::vector<const SpeciesFrame*>& crowds, const Scenery& scenery,
                 const View& view, Color backdrop, const Tint& tint)
    : box_(view.bounds()),
      backdrop_(backdrop),
      moody_(std::any_of(crowds.begin(), crowds.end(),
                         [&](const SpeciesFrame* crowd) {
                             return !crowd->boldness.empty() || tint.values_of(*crowd);
                         })),
      key_color_(crowds.size() == 1 && !tint.values_of(*crowds[0]) ? own_color(*crowds[0])
                                                                   : colors::faint_ink) {
    double agents = 0;
    for (const SpeciesFrame* crowd : crowds) agents += static_cast<double>(crowd->ids.size());

    // A few agents a bin, or chance would drown the pattern.
    const double side = std::clamp(std::sqrt(3 * box_.width * box_.height / agents), 1.4, 5.0);
    columns_ = static_cast<int>(box_.width / side) + 1;
    rows_ = static_cast<int>(box_.height / side) + 1;
    bins_.resize(static_cast<std::size_t>(columns_) * rows_);
    const double area = box_.width * box_.height / (view.scale() * view.scale());
    bin_area_ = area / static_cast<double>(bins_.size());
    for (const SpeciesFrame* crowd : crowds) count(*crowd, scenery, view, tint);

    if (moody_) {
        // Counting the dead keeps the key still in a movie.
        for (const SpeciesFrame* crowd : crowds) agents += static_cast<double>(crowd->dead);
        top_ = round_number_below(agents / area);
        return;
    }

    // The key follows the mean density, so it holds still in a movie, unless most agents
    // would be beyond it.
    top_ = round_number_below(16 * agents / area);
    const auto agents_beyond_top = [&] {
        double beyond = 0;
        for (const Bin& bin : bins_)
            if (bin.count > top_ * bin_area_) beyond += bin.count;
        return beyond;
    };
    while (agents_beyond_top() > agents / 2) top_ = round_number_below(5.5 * top_);
}

Color Density::own_color(const SpeciesFrame& crowd) const {
    return is_pale(backdrop_) ? legible(rgb(crowd.color)) : rgb(crowd.color);
}

/// Each agent is shared among the four nearest bins, which smooths the picture.
void Density::count(const SpeciesFrame& crowd, const Scenery& scenery, const View& view,
                    const Tint& tint) {
    const bool wraps = scenery.wraps && scenery.dimensions == 2 && !view.is_zoomed();
    const auto inside = [wraps](int index, int size) {
        if (index < 0) return wraps ? size - 1 : 0;
        if (index >= size) return wraps ? 0 : size - 1;
        return index;
    };
    const Color bold = own_color(crowd);
    const Color timid = mood_shade(bold, 0);
    const float* values = tint.values_of(crowd);
    Color color = bold;
    const auto add = [&](int column, int row, double share) {
        Bin& bin = bins_[inside(row, rows_) * columns_ + inside(column, columns_)];
        bin.count += static_cast<float>(share);
        bin.red += static_cast<float>(share * color.red);
        bin.green += static_cast<float>(share * color.green);
        bin.blue += static_cast<float>(share * color.blue);
    };
    const Spot bins_a_dot{columns_ / box_.width, rows_ / box_.height};
    for (std::size_t agent = 0; agent < crowd.ids.size(); ++agent) {
        if (!crowd.boldness.empty()) color = mix(timid, bold, crowd.boldness[agent]);
        if (values) color = tint.at(values[agent]);
        const Point position = point_at(crowd.positions, agent, scenery.dimensions);
        if (view.is_zoomed() && !holds(view.shown(), position)) continue;
        const Spot spot = view.project(position).spot;
        const double x = (spot.x - box_.left) * bins_a_dot.x + 0.5;
        const double y = (spot.y - box_.top) * bins_a_dot.y + 0.5;
        const int column = static_cast<int>(x);
        const int row = static_cast<int>(y);
        const double right = x - column;
        const double below = y - row;
        add(column - 1, row - 1, (1 - right) * (1 - below));
        add(column, row - 1, right * (1 - below));
        add(column - 1, row, (1 - right) * below);
        add(column, row, right * below);
    }
}

double Density::shade(double density) const {
    if (moody_) return std::min(density / top_, 1.0);
    return std::min(std::log1p(contrast * density / top_) / std::log1p(contrast), 1.0);
}

void Density::paint(cairo_t* cr) const {
    Bitmap bitmap(columns_, rows_);
    for (int row = 0; row < rows_; ++row) {
        for (int column = 0; column < columns_; ++column) {
            const Bin& bin = bins_[row * columns_ + column];
            if (bin.count <= 0) continue;
            const Color mean{bin.red / bin.count, bin.green / bin.count, bin.blue / bin.count};
            // An eye tells no more shades apart, and fewer make smaller files.
            const double level = std::round(shade(bin.count / bin_area_) * 48) / 48;
            if (moody_)
                bitmap.set(column, row, mean, level);
            else
                bitmap.set(column, row, color_at(mean, level), opacity_at(level));
        }
    }
    bitmap.paint(cr, box_);
}

void Density::draw_key(cairo_t* cr, const Box& box) const {
    const Pattern gradient(cairo_pattern_create_linear(box.left, 0, box.right(), 0));
    add_stop(gradient, 0, backdrop_);
    add_stop(gradient, moody_ ? 1 : full_color_shade, key_color_);
    if (!moody_) add_stop(gradient, 1, color_at(key_color_, 1));
    add_box(cr, box);
    cairo_set_source(cr, gradient.get());
    cairo_fill(cr);

    const TextStyle style{12, colors::faint_ink};
    for (const double density : {0.0, top_ / (moody_ ? 2 : 5), top_}) {
        const double x = box.left + box.width * shade(density);
        add_line(cr, {x, box.top}, {x, box.bottom() + 3});
        stroke(cr, colors::faint_ink, 1);
        Label((density == top_ ? "≥ " : "") + format_number(density), style)
            .draw(cr, {x, box.bottom() + 15}, shade(density));
    }
}

}  // namespace throng::draw
