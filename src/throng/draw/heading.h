#pragma once

#include <cairo.h>

#include <string>

#include "throng/draw/label.h"

namespace throng::draw {

inline constexpr double page_margin = 24;  ///< dots
inline constexpr TextStyle note_style{16, colors::faint_ink};

/// The top of a page: a title of up to two lines, and a short note at its right.
class Heading {
public:
    /// Sizes are in dots. The note may change from frame to frame within `note_room`.
    Heading(std::string title, std::string note, double page_width, double note_room);

    /// With a frame's title, and its step and time as the note.
    Heading(const Frame& frame, double page_width, const char* step_word = "step");

    double bottom() const { return bottom_; }
    void draw(cairo_t* cr) const;

private:
    std::string title_;
    std::string note_;
    double width_;
    double title_width_;
    double bottom_;
};

/// "step 1,200", and the time if a step is not a second.
std::string clock_text(const Frame& frame, const char* step_word = "step");

}  // namespace throng::draw
