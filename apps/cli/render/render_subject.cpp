#include "render/render_subject.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "throng/core/error.h"
#include "throng/core/text.h"
#include "throng/draw/scene/resample.h"

namespace throng::cli {
namespace {

using Names = std::vector<std::string>;

/// `kind` is "layer" or "diagram", and `other` is the other one.
[[noreturn]] void refuse(const std::string& name, std::string_view kind, const Names& names,
                         std::string_view other, const Names& other_names) {
    std::string message = names.empty() ? fmt::format("--{0}: this scenario has no {0}s", kind)
                                        : fmt::format("--{0}: there is no {0} '{1}'; expected {2}",
                                                      kind, name, join_words(names, "or"));
    const std::string nearest = nearest_word(name, names);
    const std::string nearest_other = nearest_word(name, other_names);
    if (!nearest.empty() && nearest_other != name)
        message += fmt::format("; did you mean '{}'?", nearest);
    else if (!nearest_other.empty())
        message += fmt::format("; did you mean --{} {}?", other, nearest_other);
    else if (names.empty() && !other_names.empty())
        message += fmt::format("; --{} takes {}", other, join_words(other_names, "or"));
    else if (names.empty())
        message += "; a battle has some: try bugs-1991";
    throw InputError(message);
}

}  // namespace

std::string own_value_named(const std::string& typed, const Frame& frame) {
    Names names;
    for (const SpeciesFrame& species : frame.species)
        for (const OwnValues& own : species.own_values)
            if (!has_word(names, own.name)) names.push_back(own.name);
    if (has_word(names, typed)) return typed;
    if (names.empty())
        throw InputError(
            "--color-by: no value differs by agent here; give one a range, such as "
            "speed = { low = 0.2, high = 0.4 }");
    Names endings = names;
    std::erase_if(endings, [&](const std::string& name) { return !name.ends_with("." + typed); });
    if (endings.size() == 1) return endings.front();
    throw InputError(fmt::format("--color-by: '{}' is {}; {}", typed,
                                 endings.empty() ? "no value that differs by agent" : "ambiguous",
                                 suggest(typed, endings.empty() ? names : endings)));
}

Subject::Subject(const std::optional<std::string>& layer, const std::optional<std::string>& diagram,
                 const FrameSource& source)
    : layer_(layer), diagram_(diagram) {
    if (!layer && !diagram) return;
    const Simulation& simulation = source.simulation();
    const Names layers = simulation.layer_names();
    const Names diagrams = simulation.diagram_names();
    if (diagram && !has_word(diagrams, *diagram))
        refuse(*diagram, "diagram", diagrams, "layer", layers);
    if (!layer || has_word(layers, *layer)) return;
    if (!has_word(diagrams, *layer)) refuse(*layer, "layer", layers, "diagram", diagrams);
    std::swap(layer_, diagram_);
}

void Subject::survey(const Simulation& simulation) {
    if (layer_) {
        if (!world_) world_ = simulation.frame().scenery;
        layer_range_.include(draw::range_of(simulation.layer(*layer_), *world_));
    }
    if (!diagram_) return;
    std::vector<Chart> charts = simulation.diagram(*diagram_);
    share_axes(charts);
    steady_charts_.resize(std::max(steady_charts_.size(), charts.size()));
    for (std::size_t index = 0; index < charts.size(); ++index)
        steady_charts_[index].survey(charts[index]);
}

std::string Subject::picture(const FrameSource& source, PictureFormat format,
                             PictureOptions options) const {
    const Frame frame = source.frame();
    if (diagram_) return draw_picture(diagram(frame, source.simulation()), format, options);
    std::optional<Layer> layer;
    if (layer_) options.layer = &layer.emplace(source.simulation().layer(*layer_));
    return draw_picture(frame, format, options);
}

void Subject::film(const FrameSource& source, Movie& movie) const {
    const Frame frame = source.frame();
    if (diagram_) {
        movie.add(diagram(frame, source.simulation()));
    } else if (layer_) {
        const Layer layer = source.simulation().layer(*layer_);
        movie.add(frame, layer, layer_range_);
    } else {
        movie.add(frame);
    }
}

Diagram Subject::diagram(const Frame& frame, const Simulation& simulation) const {
    std::vector<Chart> charts = simulation.diagram(diagram_.value_or(""));
    if (steady_charts_.empty()) share_axes(charts);
    for (std::size_t index = 0; index < std::min(charts.size(), steady_charts_.size()); ++index)
        charts[index] = steady_charts_[index].steadied(charts[index]);
    return diagram_of(frame, std::move(charts));
}

}  // namespace throng::cli
