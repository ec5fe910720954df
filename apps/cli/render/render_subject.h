#pragma once

#include <optional>
#include <string>
#include <vector>

#include "render/render_source.h"
#include "throng/draw/chart/diagram.h"
#include "throng/draw/movie/movie.h"
#include "throng/simulation/simulation.h"

namespace throng::cli {

/// The value of --color-by: the one of the frame's own values that is called `typed`, or ends so.
/// Throws InputError.
std::string own_value_named(const std::string& typed, const Frame& frame);

/// What `throng render` draws of a step: the world, the world on a layer, or a diagram. Each
/// `simulation` is at the step to draw, unless the world alone is drawn.
class Subject {
public:
    /// Takes the values of --layer and --diagram, at most one of which is given. Throws InputError
    /// for a name that the source does not have.
    Subject(const std::optional<std::string>& layer, const std::optional<std::string>& diagram,
            const FrameSource& source);

    bool is_diagram() const { return diagram_.has_value(); }

    /// Widens the color scale or the axes to hold this step too. A movie surveys all its steps
    /// first, so that they hold still.
    void survey(const Simulation& simulation);

    std::string picture(const FrameSource& source, PictureFormat format,
                        PictureOptions options) const;
    void film(const FrameSource& source, Movie& movie) const;

private:
    Diagram diagram(const Frame& frame, const Simulation& simulation) const;

    std::optional<std::string> layer_;
    std::optional<std::string> diagram_;
    std::optional<Scenery> world_;
    Interval layer_range_;
    std::vector<SteadyChart> steady_charts_;
};

}  // namespace throng::cli
