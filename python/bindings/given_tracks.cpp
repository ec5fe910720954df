#include "given_tracks.h"

#include <utility>

#include "throng/io/tracks/track_source.h"
#include "throng/tracks/table/header_rows.h"
#include "throng/tracks/track_array.h"

namespace throng::python {

Given::Given(const py::object& given, const std::string& prefix, Signals& signals)
    : name_(given.attr("name").cast<std::string>()),
      array_(given.attr("array").cast<std::optional<Numbers>>()) {
    const auto text = [&](const char* name) { return given.attr(name).cast<std::string>(); };
    const auto number = [&](const char* name) {
        return given.attr(name).cast<std::optional<double>>();
    };
    using Attributes = std::pair<std::optional<double>, std::optional<double>>;
    told_ = {name_, "array"};
    if (const auto told = given.attr("idtracker").cast<std::optional<Attributes>>())
        take_idtracker_attributes(told->first, told->second.value_or(-1), told_);
    options_.prefix = prefix;
    options_.columns = parse_columns(text("columns"), prefix + "columns");
    options_.species = text("species");
    options_.point = text("point");
    options_.min_likelihood = number("min_likelihood");
    options_.trust_ids = given.attr("trust_ids").cast<bool>();
    options_.y_down = parse_y_axis(text("y_axis"), prefix + "y-axis");
    options_.fps = number("fps");
    options_.scale = number("scale");
    options_.unit = text("unit");
    options_.go_on = [&signals] {
        signals.check();
        return true;
    };
}

std::unique_ptr<TrackSource> Given::open(Notes& notes) const {
    return checked(open_with(options_), notes);
}

std::unique_ptr<TrackSource> Given::open_over(const Given& first, const TrackInfo& info,
                                              Notes& notes) const {
    const auto open = [this](const TrackOptions& options) { return open_with(options); };
    return checked(compared_tracks(open, options_, info, first.options_), notes);
}

std::unique_ptr<TrackSource> Given::open_with(const TrackOptions& options) const {
    if (!array_) return open_tracks(name_, options);
    const auto size = [&](int axis) { return static_cast<std::size_t>(array_->shape(axis)); };
    return array_tracks(track_array_of(array_->data(), {size(0), size(1), size(2)}), told_,
                        options);
}

std::unique_ptr<TrackSource> Given::checked(std::unique_ptr<TrackSource> tracks,
                                            Notes& notes) const {
    check_choices(tracks->info(), options_);
    notes.insert(notes.end(), tracks->info().notes.begin(), tracks->info().notes.end());
    return tracks;
}

Preparation preparation_of(const py::handle& given) {
    return {given.attr("frames").cast<std::optional<std::string>>(),
            given.attr("smooth").cast<std::optional<double>>(),
            given.attr("tank").cast<std::optional<std::string>>()};
}

}  // namespace throng::python
