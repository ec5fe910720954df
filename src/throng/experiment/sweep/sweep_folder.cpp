#include "throng/experiment/sweep/sweep_folder.h"

#include <fmt/compile.h>
#include <fmt/core.h>

#include <array>
#include <cmath>
#include <utility>

#include "throng/core/error.h"
#include "throng/core/text.h"
#include "throng/experiment/database.h"
#include "throng/experiment/experiment_folder.h"
#include "throng/experiment/ramp/ramp_folder.h"
#include "throng/experiment/sweep/result_store.h"
#include "throng/experiment/sweep/results.h"
#include "throng/io/files.h"

namespace throng {
namespace {

void add_number(std::string& line, double number) {
    line += ',';
    if (std::isnan(number)) return;
    std::array<char, 32> digits{};
    line.append(digits.data(), fmt::format_to(digits.data(), FMT_COMPILE("{}"), number));
}

void add_headings(std::string& line, const std::vector<std::string>& headings) {
    for (const std::string& heading : headings) line += "," + csv_cell(heading);
}

/// A row for each stored run. Only if one failed, the last column is `error`.
void write_runs_csv(const ByteWriter::Sink& sink, const Plan& plan, const Results& results) {
    const bool has_errors = results.failures() > 0;
    std::string line = "run,seed";
    add_headings(line, plan.headings());
    line += ",hash";
    add_headings(line, results.measures().headings());
    sink(line += has_errors ? ",error\n" : "\n");

    std::int64_t point = -1;
    std::string varied;
    results.for_each([&](const RunResult& result) {
        if (plan.point_of(result.run) != point) {
            point = plan.point_of(result.run);
            varied.clear();
            for (const Value& cell : plan.cells(plan.values_at(point)))
                varied += "," + (cell.is_number() ? plain_text(cell) : csv_cell(plain_text(cell)));
        }
        line = fmt::format("{},{}{},{}", result.run, result.seed, varied, result.hash);
        for (const double outcome : result.outcomes) add_number(line, outcome);
        if (has_errors) line += "," + csv_cell(result.error);
        sink(line += '\n');
    });
}

/// A row for each stored run and measured step.
void write_series_csv(const ByteWriter::Sink& sink, const Results& results) {
    std::string line = "run,step";
    add_headings(line, results.measures().metrics);
    sink(line += '\n');
    results.for_each([&](const RunResult& result) {
        const MetricTable table = results.series(result.run);
        auto value = table.values.begin();
        for (const std::int64_t step : table.steps) {
            line = fmt::format("{},{}", result.run, step);
            for (std::size_t i = 0; i < table.names.size(); ++i) add_number(line, *value++);
            sink(line += '\n');
        }
    });
}

}  // namespace

SweepFolder::SweepFolder(const std::filesystem::path& path, const SweepContext& context,
                         bool replace, SweepWatcher watcher)
    : folder_(path), plan_(&context.plan()), watcher_(std::move(watcher)) {
    ResultStore::check(context);
    require_no_run(path);
    if (replace) {
        set_experiment_aside(path);
        remove_database(path / RampFolder::journal_name);
    } else if (std::filesystem::exists(path / RampFolder::journal_name)) {
        throw InputError(path.string() +
                         ": this folder holds an unfinished ramp; finish that, choose another "
                         "folder, or replace it with --force");
    }
    const std::vector<std::string> found = experiment_files_in(path);
    if (!found.empty() && !has_word(found, results_name)) {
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
    write_runs_csv(runs.sink(), *plan_, results);
    runs.commit();
    if (results.count() - results.failures() == plan_->runs())
        remove_replaced_experiment(folder_.path());
    if (!plan_->experiment().series) return;
    StagedFile series(folder_.path() / "series.csv");
    write_series_csv(series.sink(), results);
    series.commit();
}

}  // namespace throng
