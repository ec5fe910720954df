#include <fmt/core.h>

#include <optional>
#include <utility>

#include "bridge.h"
#include "throng/io/tracks/track_source.h"
#include "throng/report/tracks/track_folder.h"

namespace throng::python {
namespace {

/// A throng._tracks.Given, in a form that needs no GIL. That must outlive it.
class Given {
public:
    Given(const py::object& given, const std::string& prefix, Signals& signals)
        : name_(given.attr("name").cast<std::string>()) {
        options_.prefix = prefix;
        options_.columns =
            parse_columns(given.attr("columns").cast<std::string>(), prefix + "columns");
        options_.species = given.attr("species").cast<std::string>();
        options_.fps = given.attr("fps").cast<std::optional<double>>();
        options_.scale = given.attr("scale").cast<std::optional<double>>();
        options_.unit = given.attr("unit").cast<std::string>();
        options_.go_on = [&signals] {
            signals.check();
            return true;
        };
        array_ = given.attr("array").cast<std::optional<Numbers>>();
    }

    std::unique_ptr<TrackSource> open(Notes& notes) const {
        return checked(array_ ? open_array(options_) : open_tracks(name_, options_), notes);
    }

    std::unique_ptr<TrackSource> open_over(const Given& first, const TrackInfo& info,
                                           Notes& notes) const {
        if (!array_)
            return checked(open_compared_tracks(name_, options_, info, first.options_), notes);
        TrackOptions own = options_;
        if (!own.fps && !info.is_run) own.fps = first.options_.fps;
        if (!own.scale && !info.is_run) own.scale = first.options_.scale;
        if (own.scale || (!info.is_run && !first.options_.unit.empty()))
            own.unit = info.unit.empty() ? "units" : info.unit;
        std::unique_ptr<TrackSource> tracks = open_array(own);
        tracks->match(info, own.scale.has_value());
        return checked(std::move(tracks), notes);
    }

private:
    std::unique_ptr<TrackSource> open_array(const TrackOptions& options) const {
        const Numbers& array = array_.value();  // NOLINT(bugprone-unchecked-optional-access)
        const auto size = [&](int axis) { return static_cast<std::size_t>(array.shape(axis)); };
        return tracks_of_array(array.data(), {size(0), size(1), size(2)}, name_, options);
    }

    std::unique_ptr<TrackSource> checked(std::unique_ptr<TrackSource> tracks, Notes& notes) const {
        const TrackInfo& info = tracks->info();
        if (!options_.species.empty() && info.species.empty()) {
            throw InputError(fmt::format("{}: it names no species; leave out {}species", info.name,
                                         options_.prefix));
        }
        notes.insert(notes.end(), info.notes.begin(), info.notes.end());
        return tracks;
    }

    std::string name_;
    TrackOptions options_;
    std::optional<Numbers> array_;
};

py::tuple measure(const py::object& tracks, const py::object& compare,
                  std::optional<double> group_distance, bool step_headings,
                  const std::optional<std::string>& out, bool force) {
    Signals signals;
    const Given first(tracks, "--", signals);
    std::optional<Given> second;
    if (!compare.is_none()) second.emplace(compare, "--compare-", signals);
    const MeasureOptions options{.group_distance = group_distance,
                                 .headings_from_steps = step_headings,
                                 .keep_table = true,
                                 .go_on = [&](std::int64_t) {
                                     signals.check();
                                     return true;
                                 }};
    Measurement measurement;
    without_gil([&](Notes& notes) {
        const std::unique_ptr<TrackSource> own = first.open(notes);
        const auto other = second ? second->open_over(first, own->info(), notes) : nullptr;
        measurement = out ? measure_into_folder({*out, force}, *own, other.get(), options)
                          : measure_tracks(*own, other.get(), options);
    });
    return py::make_tuple(from_table(measurement.tracks.table), to_json(measurement));
}

/// For each position its frame, its individual and its coordinates; and the individuals' labels.
py::tuple read_tracks(const py::object& tracks) {
    Signals signals;
    const Given given(tracks, "--", signals);
    std::vector<std::int64_t> frames;
    std::vector<std::uint32_t> individuals;
    std::vector<double> positions;
    TrackInfo info;
    without_gil([&](Notes& notes) {
        const std::unique_ptr<TrackSource> source = given.open(notes);
        info = source->info();
        for (TrackFrame frame; source->next(frame); signals.check()) {
            frames.insert(frames.end(), frame.positions.size(), frame.number);
            individuals.insert(individuals.end(), frame.individuals.begin(),
                               frame.individuals.end());
            for (const Point& point : frame.positions)
                positions.insert(positions.end(), point.begin(), point.begin() + info.dimensions);
        }
    });
    return py::make_tuple(to_array<std::int64_t>(frames), to_array<std::int64_t>(individuals),
                          to_array<double>(positions, static_cast<std::size_t>(info.dimensions)),
                          info.labels);
}

}  // namespace

void bind_tracks(py::module_& module) {
    using py::arg;
    module.def("measure", &measure, arg("tracks"), arg("compare"), arg("group_distance"),
               arg("step_headings"), arg("out"), arg("force"));
    module.def("read_tracks", &read_tracks, arg("tracks"));
}

}  // namespace throng::python
