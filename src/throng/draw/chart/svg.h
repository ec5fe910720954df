#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "throng/draw/label.h"

namespace throng::draw {

struct Pen {
    Color color = colors::faint_ink;
    double width = 1;
    std::string_view dashes;  ///< lengths of ink and gap in turn; empty for a solid line
    double opacity = 1;
};

/// What a chart's layout draws its title, axes and legend with.
class Painter {
public:
    virtual ~Painter() = default;
    virtual void line(const std::vector<Spot>& spots, const Pen& pen) = 0;
    virtual void frame(const Box& box, const Pen& pen) = 0;
    virtual double width_of(std::string_view text, const TextStyle& style) const = 0;

    /// `anchor` is on the baseline: at the text's start for `align` 0, its middle for 0.5, its end
    /// for 1. `degrees` turns it counterclockwise.
    void text(std::string_view text, Spot anchor, const TextStyle& style, double align = 0,
              double max_width = 1e4, int degrees = 0) {
        if (!text.empty()) write(text, anchor, style, align, max_width, degrees);
    }

private:
    virtual void write(std::string_view text, Spot anchor, const TextStyle& style, double align,
                       double max_width, int degrees) = 0;
};

/// An SVG drawing. Unlike Cairo's, its text stays text that can be searched and edited, its bytes
/// depend on no font, and it has no ids, so many can stand in one page.
class Svg final : public Painter {
public:
    void line(const std::vector<Spot>& spots, const Pen& pen) override;
    void area(const std::vector<Spot>& corners, Color color, double opacity = 1);
    void outlined_area(const std::vector<Spot>& corners, Color color, const Pen& pen);
    void dots(const std::vector<Spot>& centers, double radius, Color color, double opacity = 1);
    /// Boxes that touch have no seam between them.
    void box(const Box& box, Color color);
    void frame(const Box& box, const Pen& pen) override;
    double width_of(std::string_view text, const TextStyle& style) const override;

    /// The <svg> element. `title` is for those who cannot see it.
    std::string finish(std::string_view title, double width, double height) const;

private:
    void write(std::string_view text, Spot anchor, const TextStyle& style, double align,
               double max_width, int degrees) override;

    std::string body_;
};

}  // namespace throng::draw
