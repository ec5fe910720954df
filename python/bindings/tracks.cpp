#include <deque>
#include <optional>
#include <utility>

#include "bridge.h"
#include "given_tracks.h"
#include "throng/report/tracks/track_folder.h"

namespace throng::python {
namespace {

/// Figure → column → its cells.
py::dict numbers_of(const report::Document& document) {
    py::dict figures;
    for (const report::Chapter& chapter : document.chapters) {
        for (const report::Figure& figure : chapter.figures) {
            py::dict columns;
            for (std::size_t column = 0; column < figure.data.columns.size(); ++column) {
                py::list cells;
                for (const auto& row : figure.data.rows) {
                    // A file's name need not be UTF-8.
                    if (const auto* text = std::get_if<std::string>(&row[column]))
                        cells.append(py::bytes(*text).attr("decode")("utf-8", "replace"));
                    else
                        cells.append(std::get<double>(row[column]));
                }
                columns[py::str(figure.data.columns[column])] = cells;
            }
            figures[py::str(figure.name)] = columns;
        }
    }
    return figures;
}

/// `sets` are throng._tracks.Set.
py::tuple measure(const py::list& sets, std::optional<double> group_distance, bool step_headings,
                  std::optional<std::int64_t> max_lag, const std::optional<std::string>& out,
                  bool force, bool figures) {
    Signals signals;
    std::deque<Given> given;
    std::vector<Preparation> preparations;
    std::vector<std::string> labels;
    for (const py::handle& set : sets) {
        given.emplace_back(set.attr("given"), given.empty() ? "--" : "--compare-", signals);
        preparations.push_back(preparation_of(set.attr("preparation")));
        labels.push_back(set.attr("label").cast<std::string>());
    }
    const MeasureOptions options{.group_distance = group_distance,
                                 .headings_from_steps = step_headings,
                                 .max_lag = max_lag,
                                 .keep_table = true,
                                 .go_on = [&](std::int64_t) {
                                     signals.check();
                                     return true;
                                 }};
    TrackReport result;
    std::string summary;
    without_gil([&](Notes& notes) {
        std::vector<PreparedTracks> all{prepare(given.at(0).open(notes), preparations[0])};
        const TrackInfo& first = all[0].tracks->info();
        for (std::size_t set = 1; set < given.size(); ++set)
            all.push_back(prepare_compared(given[set].open_over(given[0], first, notes),
                                           preparations[set], first, preparations[0]));
        for (std::size_t set = 0; set < all.size(); ++set) all[set].label = labels[set];
        if (out)
            result = measure_into_folder({*out, force}, all, options);
        else if (figures)
            result = report_on_tracks(all, options);
        else
            result.measurement = measure_tracks(all, options);
        summary = to_json(result.measurement);
    });
    return py::make_tuple(from_table(result.measurement.tracks.table), summary,
                          figures ? numbers_of(result.document) : py::dict());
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
    module.def("measure", &measure, arg("sets"), arg("group_distance"), arg("step_headings"),
               arg("max_lag"), arg("out"), arg("force"), arg("figures"));
    module.def("read_tracks", &read_tracks, arg("tracks"));
}

}  // namespace throng::python
