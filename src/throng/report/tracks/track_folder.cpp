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

constexpr const char* summary_name = "summary.json";

std::string table_name(std::size_t set) {
    return report::name_for_set("metrics", set) + ".csv";
}

void require_room(const TrackFolder& folder, std::size_t sets) {
    constexpr std::array of_others{"checkpoint.throng", "experiment.toml", "results.sqlite",
                                   "posterior.csv"};
    std::vector<std::string> names{summary_name, "report.html"};
    for (std::size_t set = 0; set <= sets; ++set) names.insert(names.end() - 2, table_name(set));
    std::vector<const char*> own;
    own.reserve(names.size());
    for (const std::string& name : names) own.push_back(name.c_str());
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

TrackReport report_on_tracks(const std::vector<PreparedTracks>& sets, const MeasureOptions& options,
                             const std::string& command) {
    std::vector<report::TrackSample> samples;
    samples.reserve(sets.size());
    for (const PreparedTracks& set : sets) samples.emplace_back(set.tracks->info());
    MeasureOptions watched = options;
    watched.watch = [&](std::size_t set, const MeasuredFrame& measured) {
        samples[set].add(measured);
        if (options.watch) options.watch(set, measured);
    };
    TrackReport result{measure_tracks(sets, watched)};
    result.document = report::track_document(result.measurement, samples, command);
    return result;
}

TrackReport measure_into_folder(const TrackFolder& folder, const std::vector<PreparedTracks>& sets,
                                const MeasureOptions& options) {
    const ClaimedFolder claim(folder.path);
    require_room(folder, sets.size());

    std::deque<TableFile> tables;
    for (const PreparedTracks& set : sets)
        tables.emplace_back(folder.path / table_name(tables.size()), set.tracks->info());
    MeasureOptions watched = options;
    watched.watch = [&](std::size_t set, const MeasuredFrame& measured) {
        tables[set].add(measured);
        if (options.watch) options.watch(set, measured);
    };
    TrackReport result = report_on_tracks(sets, watched, folder.command);

    StagedFile summary(folder.path / summary_name);
    summary.write(to_json(result.measurement));
    summary.sync();
    for (TableFile& table : tables) table.file().sync();
    report::save(result.document, folder.path);
    for (TableFile& table : tables) table.file().commit();
    summary.commit();
    std::error_code ignored;
    for (std::size_t set = sets.size(); fs::remove(folder.path / table_name(set), ignored);) ++set;
    return result;
}

}  // namespace throng
