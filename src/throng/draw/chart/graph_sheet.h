#pragma once

#include <array>
#include <functional>
#include <memory>

#include "throng/draw/chart/graph.h"
#include "throng/draw/chart/svg.h"
#include "throng/draw/ticks.h"

namespace throng::draw {

/// The studio's, which those who are color-blind can tell apart (Okabe and Ito).
inline constexpr std::array<Color, Graph::looks> series_colors{
    rgb(0x0072B2), rgb(0xD55E00), rgb(0x009E73), rgb(0xCC79A7), rgb(0xE69F00), rgb(0x56B4E9)};

/// An axis with its range and its ticks.
class Scale {
public:
    /// For numbers, the range holds `values` and has about `parts` ticks.
    Scale(const GraphAxis& axis, Interval values, double parts);
    /// From exactly one end of an open range to the other.
    Scale(const Interval& range, double parts) : range_(range), ticks_(round_ticks(range, parts)) {}

    /// With its low end at the top of a plot.
    Scale reversed() const {
        Scale scale = *this;
        scale.is_reversed_ = !is_reversed_;
        return scale;
    }

    /// From 0 at the low end to 1 at the high one, and never beyond.
    double share(double value) const;
    const std::vector<Tick>& ticks() const { return ticks_; }
    double widest_tick(const Painter& painter) const;
    bool has_words() const { return has_words_; }

private:
    bool has_words_ = false;
    bool is_logarithmic_ = false;
    bool is_reversed_ = false;
    Interval range_;
    std::vector<Tick> ticks_;
};

/// What all charts share, by whichever painter: a title, a plot with axes, and a legend below.
/// Sizes are in dots.
class ChartLayout {
public:
    static constexpr double usual_width = 540;
    static constexpr TextStyle tick_style{12, colors::faint_ink};
    static constexpr TextStyle word_style{13, colors::ink};

    struct Layout {
        double plot_height = 250;
        double right_margin = 20;
        double max_tick_width = 110;
        double width = usual_width;
    };

    ChartLayout(std::shared_ptr<Painter> painter, std::string title, Scale x, Scale y,
                const Layout& layout);

    const std::string& title() const { return title_; }
    /// Of all that has been drawn so far.
    double height() const { return height_; }
    const Box& plot() const { return plot_; }
    Spot spot(double x, double y) const;

    /// Along the axes that have numbers.
    void draw_grid();
    void draw_axes(const std::string& x_label, const std::string& y_label);

    /// After the axes. An entry without a swatch is a heading.
    void add_to_legend(const std::string& label, const std::function<void(const Box&)>& swatch);

protected:
    Painter& painter() { return *painter_; }

private:
    double draw_x_ticks();

    std::string title_;
    Scale x_;
    Scale y_;
    Layout layout_;
    std::shared_ptr<Painter> painter_;
    Box plot_;
    Spot next_entry_;
    double height_ = 0;
};

/// A chart in SVG.
class GraphSheet : public ChartLayout {
public:
    GraphSheet(std::string title, Scale x, Scale y, const Layout& layout)
        : ChartLayout(std::make_shared<Svg>(), std::move(title), std::move(x), std::move(y),
                      layout) {}

    Svg& svg() { return static_cast<Svg&>(painter()); }
    std::string finish() { return svg().finish(title(), usual_width, std::ceil(height())); }
};

class ColorScale;

/// In the right margin.
void draw_color_bar(GraphSheet& sheet, const ColorScale& scale);

}  // namespace throng::draw
