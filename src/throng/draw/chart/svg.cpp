#include "throng/draw/chart/svg.h"

#include <fmt/core.h>

#include "throng/draw/markup.h"

namespace throng::draw {
namespace {

/// To a tenth of a dot.
std::string length(double dots) {
    const long tenths = std::lround(10 * std::abs(dots));
    std::string text = (dots < 0 && tenths > 0 ? "-" : "") + std::to_string(tenths / 10);
    if (tenths % 10 != 0) text += {'.', static_cast<char>('0' + tenths % 10)};
    return text;
}

std::string path_through(const std::vector<Spot>& spots) {
    std::string path;
    for (const Spot spot : spots)
        path += (path.empty() ? "M" : "L") + length(spot.x) + " " + length(spot.y);
    return path;
}

std::string opacity_of(double opacity) {
    return opacity < 1 ? fmt::format(R"( opacity="{:.2f}")", opacity) : "";
}

std::string stroke_of(const Pen& pen) {
    return fmt::format(
        R"(stroke="{}" stroke-width="{}"{}{})", hex_code(pen.color), length(pen.width),
        pen.dashes.empty() ? "" : fmt::format(R"( stroke-dasharray="{}")", pen.dashes),
        opacity_of(pen.opacity));
}

}  // namespace

void Svg::line(const std::vector<Spot>& spots, const Pen& pen) {
    if (spots.size() < 2) return;
    body_ +=
        fmt::format("<path d=\"{}\" fill=\"none\" {}/>\n", path_through(spots), stroke_of(pen));
}

void Svg::area(const std::vector<Spot>& corners, Color color, double opacity) {
    body_ += fmt::format("<path d=\"{}Z\" fill=\"{}\"{}/>\n", path_through(corners),
                         hex_code(color), opacity_of(opacity));
}

void Svg::outlined_area(const std::vector<Spot>& corners, Color color, const Pen& pen) {
    body_ += fmt::format("<path d=\"{}Z\" fill=\"{}\" {}/>\n", path_through(corners),
                         hex_code(color), stroke_of(pen));
}

void Svg::dots(const std::vector<Spot>& centers, double radius, Color color, double opacity) {
    if (centers.empty()) return;
    std::string path;
    for (const Spot center : centers) path += path_through({center}) + "h.01";
    body_ += fmt::format("<path d=\"{}\" stroke-linecap=\"round\" {}/>\n", path,
                         stroke_of({color, 2 * radius, "", opacity}));
}

void Svg::box(const Box& box, Color color) {
    const auto snapped = [](double dots) { return length(std::round(dots)); };
    body_ += fmt::format(
        "<path d=\"M{0} {1}H{2}V{3}H{0}Z\" fill=\"{4}\" "
        "shape-rendering=\"crispEdges\"/>\n",
        snapped(box.left), snapped(box.top), snapped(box.right()), snapped(box.bottom()),
        hex_code(color));
}

void Svg::frame(const Box& box, const Pen& pen) {
    body_ +=
        fmt::format("<path d=\"M{0} {1}H{2}V{3}H{0}Z\" fill=\"none\" {4}/>\n", length(box.left),
                    length(box.top), length(box.right()), length(box.bottom()), stroke_of(pen));
}

double Svg::width_of(std::string_view text, const TextStyle& style) const {
    return text_width(text, style.size);
}

void Svg::write(std::string_view text, Spot anchor, const TextStyle& style, double align,
                double max_width, int degrees) {
    const std::string x = length(anchor.x);
    const std::string y = length(anchor.y);
    body_ += fmt::format(R"(<text x="{}" y="{}" font-size="{}" fill="{}")", x, y,
                         length(style.size), hex_code(style.color));
    if (style.bold) body_ += R"( font-weight="bold")";
    if (align > 0) body_ += align < 1 ? R"( text-anchor="middle")" : R"( text-anchor="end")";
    if (degrees != 0) body_ += fmt::format(" transform=\"rotate({} {} {})\"", -degrees, x, y);
    const double size = style.size * (style.bold ? 1.1 : 1);
    body_ += ">" + escaped(shortened(text, size, max_width)) + "</text>\n";
}

std::string Svg::finish(std::string_view title, double width, double height) const {
    return fmt::format(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{0}\" height=\"{1}\" "
        "viewBox=\"0 0 {0} {1}\" role=\"img\" font-family=\"Helvetica, Arial, sans-serif\" "
        "stroke-linejoin=\"round\">\n<title>{2}</title>\n"
        "<rect width=\"{0}\" height=\"{1}\" fill=\"#ffffff\"/>\n{3}</svg>\n",
        length(width), length(height), escaped(title), body_);
}

}  // namespace throng::draw
