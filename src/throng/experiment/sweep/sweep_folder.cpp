#include "throng/experiment/sweep/sweep_folder.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "throng/core/error.h"
#include "throng/core/text.h"
#include "throng/experiment/experiment_folder.h"
#include "throng/experiment/ramp/ramp_journal.h"
#include "throng/experiment/sweep/result_store.h"
#include "throng/experiment/sweep/sweep_tables.h"
#include "throng/io/files.h"

namespace throng {

SweepFolder::SweepFolder(const std::filesystem::path& path, const SweepContext& context,
                         bool replace, SweepWatcher watcher)
    : folder_(path), plan_(&context.plan()), watcher_(std::move(watcher)) {
    ResultStore::check(context);
    require_no_run(path);
    if (replace) {
        set_experiment_aside(path);
        RampJournal::remove(path);
    } else if (std::filesystem::exists(path / RampJournal::name)) {
        throw InputError(path.string() +
                         ": this folder holds an unfinished ramp; finish that, choose another "
                         "folder, or replace it with --force");
    }
    const std::vector<std::string> found = experiment_files_in(path);
    if (!found.empty() && std::find(found.begin(), found.end(), results_name) == found.end()) {
        throw InputError(fmt::format(
            "{}: this folder holds {}, and no sweep to go on with; choose another, or "
            "replace {} with --force",
            path.string(), join_words(found, "and"), found.size() == 1 ? "it" : "them"));
    }
    store_ = std::make_unique<ResultStore>(path, context, file_system_of(path));
    done_ = store_->found();
    left_ = plan_->runs() - done_;
    write_experiment_files(path, plan_->experiment());
}

SweepFolder::~SweepFolder() = default;

std::optional<std::int64_t> SweepFolder::next() {
    while (left_ > 0 && next_ < plan_->runs() && go_on()) {
        if (store_->has_succeeded(next_++)) continue;
        --left_;
        return next_ - 1;
    }
    return std::nullopt;
}

void SweepFolder::finish(const RunResult& result) {
    store_->add(result);
    watcher_.kept(result, ++done_);
}

bool SweepFolder::go_on() const {
    if (store_) store_->commit_if_due();
    return watcher_.go_on();
}

void SweepFolder::close() {
    store_->commit();
    store_.reset();
    left_ = 0;
    const Results results(folder_.path());
    StagedFile runs(folder_.path() / "runs.csv");
    write_runs_csv([&](std::string_view bytes) { runs.write(bytes); }, *plan_, results);
    runs.commit();
    if (results.count() - results.failures() == plan_->runs())
        remove_replaced_experiment(folder_.path());
    if (!plan_->experiment().series) return;
    StagedFile series(folder_.path() / "series.csv");
    write_series_csv([&](std::string_view bytes) { series.write(bytes); }, results);
    series.commit();
}

}  // namespace throng
