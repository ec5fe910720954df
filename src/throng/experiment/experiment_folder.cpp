#include "throng/experiment/experiment_folder.h"

#include <array>
#include <system_error>

#include "throng/core/error.h"
#include "throng/experiment/request.h"
#include "throng/experiment/sweep/results.h"
#include "throng/io/claimed_folder.h"
#include "throng/io/files.h"
#include "throng/scenario/scenario.h"

namespace throng {
namespace {

namespace fs = std::filesystem;

// The database goes last, so that a folder that is half emptied still says whose it is.
constexpr std::array own_names = {
    "experiment.toml",    "scenario.toml",         "runs.csv",   "series.csv",
    "ramp.csv",           "report.html",           results_name, "results.sqlite-wal",
    "results.sqlite-shm", "results.sqlite-journal"};

constexpr const char* replaced_name = "replaced-by-force";

}  // namespace

std::vector<std::string> experiment_files_in(const fs::path& folder) {
    return files_among(folder, own_names);
}

void remove_experiment_files(const fs::path& folder) {
    for (const std::string& name : experiment_files_in(folder)) {
        std::error_code error;
        fs::remove(folder / name, error);
        if (error) fail_to_write(folder / name, error.value());
    }
}

void require_no_run(const fs::path& folder) {
    std::error_code ignored;
    if (fs::exists(folder / "posterior.csv", ignored))
        throw InputError(folder.string() +
                         ": this folder holds a fit, whose report an experiment would replace; "
                         "choose another, such as one inside it");
    if (!fs::exists(folder / "checkpoint.throng", ignored)) return;
    throw InputError(folder.string() +
                     ": this folder holds a run, whose scenario.toml an experiment would replace; "
                     "choose another, such as one inside it");
}

void set_experiment_aside(const fs::path& folder) {
    const std::vector<std::string> names = experiment_files_in(folder);
    // What lies there already was to be replaced by these. They have a report once they are whole.
    if (fs::exists(folder / "report.html")) remove_replaced_experiment(folder);
    if (!experiment_files_in(folder / replaced_name).empty()) {
        remove_experiment_files(folder);
        return;
    }
    if (!names.empty()) fs::create_directories(folder / replaced_name);
    for (const std::string& name : names) fs::rename(folder / name, folder / replaced_name / name);
}

void remove_replaced_experiment(const fs::path& folder) {
    if (experiment_files_in(folder / replaced_name).empty()) return;
    remove_experiment_files(folder / replaced_name);
    std::error_code holds_more;
    fs::remove(folder / replaced_name, holds_more);
}

void write_experiment_files(const fs::path& folder, const Experiment& experiment) {
    const Experiment placed =
        with_paths(experiment, [&](const std::string& input) { return path_from(folder, input); });
    write_file(folder / "scenario.toml", write_scenario(placed.settings));
    write_file(folder / "experiment.toml", write_experiment(placed, "scenario.toml"));
}

}  // namespace throng
