#pragma once

#include <string>
#include <vector>

#include "throng/draw/picture.h"
#include "throng/simulation/views.h"

namespace throng {

/// Charts under one title. They stand side by side, in as many rows as they need.
struct Diagram {
    std::string title;
    std::string note;  ///< a few words beside the title
    std::vector<Chart> charts;
};

/// Gives the same axes to charts of the same plane that can be traced anew, so that sides under the
/// same rules look the same.
void share_axes(std::vector<Chart>& charts);

/// Charts under a frame's title and step.
Diagram diagram_of(const Frame& frame, std::vector<Chart> charts);

/// The bytes of a picture file. Only the options' width and height count.
std::string draw_picture(const Diagram& diagram, PictureFormat format,
                         const PictureOptions& options);

/// The same picture, not encoded.
Pixels draw_pixels(const Diagram& diagram, const PictureOptions& options);

}  // namespace throng
