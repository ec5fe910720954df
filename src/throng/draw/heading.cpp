#include "throng/draw/heading.h"

#include <algorithm>

namespace throng::draw {
namespace {

constexpr TextStyle title_style{24, colors::ink, true};

}  // namespace

Heading::Heading(std::string title, std::string note, double page_width, double note_room)
    : title_(std::move(title)),
      note_(std::move(note)),
      width_(page_width - 2 * page_margin),
      title_width_(std::max(width_ - note_room, width_ / 3)) {
    const int lines = Label(title_, title_style, title_width_, 2).lines();
    bottom_ = page_margin + 4 + std::max(lines, 1) * title_style.size * Label::line_spacing;
}

Heading::Heading(const Frame& frame, double page_width, const char* step_word)
    : Heading(frame.title, clock_text(frame, step_word), page_width,
              frame.seconds_per_step == 1 ? 130 : 230) {}

void Heading::draw(cairo_t* cr) const {
    const double baseline = page_margin + 16;
    Label(title_, title_style, title_width_, 2).draw(cr, {page_margin, baseline});
    Label(note_, note_style, width_ - title_width_).draw(cr, {page_margin + width_, baseline}, 1);
}

std::string clock_text(const Frame& frame, const char* step_word) {
    const auto step = static_cast<double>(frame.step);
    std::string text = step_word + (" " + format_number(step));
    if (frame.seconds_per_step != 1)
        text += " · " + format_number(step * frame.seconds_per_step) + " s";
    return text;
}

}  // namespace throng::draw
