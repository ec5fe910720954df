#include "throng/experiment/sweep/results.h"

#include <fmt/core.h>

#include <limits>

#include "throng/core/error.h"
#include "throng/experiment/database.h"
#include "throng/experiment/identity.h"

namespace throng {

void check_results_format(const Database& database) {
    const std::string name = database.path().string();
    if (database.whole("PRAGMA application_id") != results_application)
        throw InputError(name + ": no sweep wrote this database");
    if (const std::int64_t format = database.whole("PRAGMA user_version");
        format > results_format) {
        throw InputError(
            fmt::format("{}: these results have format {}, and this throng reads up to format {}; "
                        "use a newer throng",
                        name, format, results_format));
    }
}

Results::Results(const std::filesystem::path& folder)
    : database_(std::make_unique<Database>(folder / results_name, Database::Access::read)) {
    check_results_format(*database_);
    for (Statement names(*database_, "SELECT kind, name FROM names ORDER BY position");
         names.step();) {
        const std::string kind = names.text(0);
        if (kind == "varied") ++hash_column_;
        if (kind == "metric") measures_.metrics.push_back(names.text(1));
        if (kind == "event") measures_.events.push_back(names.text(1));
        if (kind == "condition") measures_.conditions.push_back(names.text(1));
    }
}

Results::~Results() = default;

std::string Results::release() const {
    Statement row(*database_, "SELECT value FROM experiment WHERE key = ?");
    row.with({release_key});
    return row.step() ? row.text(0) : "";
}

std::int64_t Results::count() const {
    return database_->whole("SELECT count(*) FROM runs");
}

std::int64_t Results::failures() const {
    return database_->whole("SELECT count(*) FROM runs WHERE hash IS NULL");
}

RunResult Results::read_run(const Statement& row) const {
    int column = hash_column_;
    RunResult result{.run = row.whole(0), .seed = row.whole(1), .hash = row.text(column++)};
    result.outcomes.resize(measures_.size());
    for (double& outcome : result.outcomes) outcome = row.number(column++);
    result.error = row.text(column++);
    result.steps = row.whole(column++);
    result.stopped_by = row.text(column++);
    result.step_seconds = row.number(column);
    return result;
}

void Results::for_each(const std::function<void(const RunResult&)>& visit) const {
    for_range(0, std::numeric_limits<std::int64_t>::max(), visit);
}

void Results::for_range(std::int64_t first, std::int64_t last,
                        const std::function<void(const RunResult&)>& visit) const {
    Statement rows(*database_, "SELECT * FROM runs WHERE run BETWEEN ? AND ? ORDER BY run");
    for (rows.with({first, last}); rows.step();) visit(read_run(rows));
}

std::optional<RunResult> Results::find(std::int64_t run) const {
    std::optional<RunResult> found;
    for_range(run, run, [&](const RunResult& result) { found = result; });
    return found;
}

MetricTable Results::series(std::int64_t run) const {
    MetricTable table{.names = measures_.metrics};
    Statement rows(*database_, "SELECT * FROM series WHERE run = ? ORDER BY step");
    for (rows.with({run}); rows.step();) {
        table.steps.push_back(rows.whole(1));
        for (std::size_t i = 0; i < table.names.size(); ++i)
            table.values.push_back(rows.number(static_cast<int>(i + 2)));
    }
    return table;
}

}  // namespace throng
