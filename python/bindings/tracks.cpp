#include <optional>
#include <utility>

#include "bridge.h"
#include "given_tracks.h"
#include "throng/report/tracks/track_folder.h"

namespace throng::python {
namespace {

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
