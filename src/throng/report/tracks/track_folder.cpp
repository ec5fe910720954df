#include "throng/report/tracks/track_folder.h"

#include <fmt/core.h>

#include <array>
#include <deque>
#include <iterator>

#include "throng/core/error.h"
#include "throng/io/claimed_folder.h"
#include "throng/io/files.h"
#include "throng/report/tracks/track_figures.h"

namespace throng {
namespace {

namespace fs = std::filesystem;

constexpr std::array table_names{"metrics.csv", "metrics-compared.csv"};
constexpr const char* summary_name = "summary.json";

void require_room(const TrackFolder& folder) {
    constexpr std::array of_others{"checkpoint.throng", "experiment.toml", "results.sqlite"};
    constexpr std::array own{table_names[0], table_names[1], summary_name, "report.html"};
    if (!files_among(folder.path, of_others).empty())
        throw InputError(folder.path.string() +
                         ": this folder holds a run or an experiment, whose files a measurement "
                         "would replace; choose another, such as one inside it");
    if (!folder.replace) require_no_results(folder.path, files_among(folder.path, own));
}

/// Writes each frame's row as it comes.
class TableFile {
public:
    TableFile(const fs::path& path, const TrackInfo& info) : file_(path), fps_(info.fps) {}

    void add(const MeasuredFrame& measured) {
        if (line_.empty()) {
            line_ = "frame,time";
            for (const Metric& metric : measured.metrics) line_ += "," + metric.name;
            file_.write(line_ += '\n');
        }
        line_ = std::to_string(measured.frame.number);
        add_cell(fps_ ? static_cast<double>(measured.frame.number) / *fps_ : fps_);
        for (const Metric& metric : measured.metrics) add_cell(metric.value);
        file_.write(line_ += '\n');
    }

    StagedFile& file() { return file_; }

private:
    void add_cell(std::optional<double> value) {
        line_ += ',';
        if (value) fmt::format_to(std::back_inserter(line_), "{}", *value);
    }

    StagedFile file_;
    std::optional<double> fps_;
    std::string line_;
};

}  // namespace

Measurement measure_into_folder(const TrackFolder& folder, TrackSource& tracks,
                                TrackSource* compared, const MeasureOptions& options) {
    const ClaimedFolder claim(folder.path);
    require_room(folder);

    std::deque<TableFile> tables;
    std::vector<report::TrackSample> samples;
    for (const TrackSource* source : {&tracks, compared}) {
        if (!source) continue;
        tables.emplace_back(folder.path / table_names.at(tables.size()), source->info());
        samples.emplace_back(source->info());
    }
    MeasureOptions watched = options;
    watched.watch = [&](std::size_t set, const MeasuredFrame& measured) {
        tables[set].add(measured);
        samples[set].add(measured);
        if (options.watch) options.watch(set, measured);
    };
    Measurement measurement = measure_tracks(tracks, compared, watched);

    StagedFile summary(folder.path / summary_name);
    summary.write(to_json(measurement));
    summary.sync();
    for (TableFile& table : tables) table.file().sync();
    report::save(report::track_document(measurement, samples, folder.command), folder.path);
    for (TableFile& table : tables) table.file().commit();
    summary.commit();
    std::error_code ignored;
    if (!compared) fs::remove(folder.path / table_names[1], ignored);
    return measurement;
}

}  // namespace throng
