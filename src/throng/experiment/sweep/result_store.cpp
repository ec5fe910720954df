#include "throng/experiment/sweep/result_store.h"

#include <fmt/core.h>

#include <set>

#include "throng/core/error.h"
#include "throng/core/text.h"
#include "throng/experiment/identity.h"
#include "throng/experiment/sweep/results.h"
#include "throng/scenario/scenario.h"

namespace throng {
namespace {

constexpr std::size_t max_columns = 2000;  // SQLite's

/// A table's columns. SQL ignores case, so of the species Fish and fish, one gets a number.
class Columns {
public:
    void add(const std::string& wanted, std::string_view type) {
        std::string name = wanted;
        for (int copy = 2; !taken_.insert(lowercase(name)).second; ++copy)
            name = fmt::format("{} {}", wanted, copy);
        const char* comma = taken_.size() == 1 ? "" : ", ";
        names_ += comma + double_quoted(name);
        marks_ += fmt::format("{}?", comma);
        declarations_ += fmt::format("{}{} {}", comma, double_quoted(name), type);
    }

    const std::string& declarations() const { return declarations_; }
    std::size_t size() const { return taken_.size(); }
    std::string insertion(std::string_view table) const {
        return fmt::format("REPLACE INTO {} ({}) VALUES ({})", table, names_, marks_);
    }

private:
    std::set<std::string> taken_;
    std::string names_;
    std::string marks_;
    std::string declarations_;
};

/// Results reads them by their place.
Columns run_columns(const SweepContext& context) {
    Columns columns;
    columns.add("run", "INTEGER PRIMARY KEY");
    columns.add("seed", "INTEGER");
    for (const std::string& heading : context.plan().headings()) columns.add(heading, "");
    columns.add("hash", "TEXT");
    const std::vector<std::string> headings = context.measures().headings();
    for (std::size_t i = 0; i < headings.size(); ++i)
        columns.add(headings[i], i < 2 * context.measures().metrics.size() ? "REAL" : "INTEGER");
    columns.add("error", "TEXT");
    columns.add("last_step", "INTEGER");
    columns.add("stopped_by", "TEXT");
    columns.add("step_seconds", "REAL");
    columns.add("point", "INTEGER");
    if (columns.size() > max_columns) {
        throw InputError(
            fmt::format("the table of runs would have {} columns, and the most is {}; use fewer "
                        "species or sets",
                        columns.size(), max_columns));
    }
    return columns;
}

Columns series_columns(const Measures& measures) {
    Columns columns;
    columns.add("run", "INTEGER");
    columns.add("step", "INTEGER");
    for (const std::string& metric : measures.metrics) columns.add(metric, "REAL");
    return columns;
}

Value text_or_null(const std::string& text) {
    return text.empty() ? Value() : text;
}

}  // namespace

void ResultStore::check(const SweepContext& context) {
    run_columns(context);
    write_scenario(context.plan().experiment().settings);
}

ResultStore::ResultStore(const std::filesystem::path& folder, const SweepContext& context,
                         FileSystem kind)
    : plan_(&context.plan()),
      metrics_(context.measures().metrics.size()),
      database_(folder / results_name, Database::Access::write) {
    const Identity wanted = identity_of(context);
    const std::optional<Identity> stored = checked_identity(database_, wanted);
    commits_each_run_ = database_.start_logging(kind);
    if (stored != wanted) {
        Transaction transaction(database_);
        if (!stored) {
            create_tables(context);
        } else {
            renumber(count_in(*stored, "seeds"));
        }
        store_identity(database_, wanted);
        transaction.commit();
    }
    found_ = database_.whole("SELECT count(*) FROM runs WHERE hash IS NOT NULL");
    find_run_ = std::make_unique<Statement>(
        database_, "SELECT 1 FROM runs WHERE run = ? AND hash IS NOT NULL");
    add_run_ = std::make_unique<Statement>(database_, run_columns(context).insertion("runs"));
    add_step_ = std::make_unique<Statement>(database_,
                                            series_columns(context.measures()).insertion("series"));
}

ResultStore::~ResultStore() {
    if (has_uncommitted_) database_.attempt("COMMIT");
    // At rest it is one file, which can be copied, and read where nothing may be written.
    database_.end_logging();
}

void ResultStore::create_tables(const SweepContext& context) const {
    const Measures& measures = context.measures();
    database_.execute(
        fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {};"
                    "CREATE TABLE names (kind TEXT, position INTEGER, name TEXT);"
                    "CREATE TABLE runs ({});"
                    "CREATE TABLE series ({}, PRIMARY KEY (run, step)) WITHOUT ROWID",
                    results_application, results_format, run_columns(context).declarations(),
                    series_columns(measures).declarations()));
    Statement add(database_, "INSERT INTO names VALUES (?, ?, ?)");
    const auto add_names = [&](const char* kind, const std::vector<std::string>& names) {
        std::int64_t position = 0;
        for (const std::string& name : names) add.with({kind, position++, name}).step();
    };
    add_names("varied", plan_->headings());
    add_names("metric", measures.metrics);
    add_names("event", measures.events);
    add_names("condition", measures.conditions);
}

void ResultStore::renumber(std::int64_t seeds_before) const {
    const std::int64_t seeds = plan_->experiment().seeds;
    if (seeds == seeds_before) return;
    // By way of the negative numbers, so that no two rows ever share one.
    for (const char* table : {"runs", "series"}) {
        database_.execute(
            fmt::format("UPDATE {0} SET run = -1 - (run / {1} * {2} + run % {1});"
                        "UPDATE {0} SET run = -1 - run",
                        table, seeds_before, seeds));
    }
}

bool ResultStore::has_succeeded(std::int64_t run) {
    if (found_ == 0) return false;
    const std::scoped_lock lock(mutex_);
    const bool has = find_run_->with({run}).step();
    find_run_->reset();
    return has;
}

void ResultStore::commit() {
    const std::scoped_lock lock(mutex_);
    if (!has_uncommitted_) return;
    database_.execute("COMMIT");
    has_uncommitted_ = false;
    commit_at_ = std::chrono::steady_clock::now() + std::chrono::seconds(1);
}

void ResultStore::commit_if_due() {
    if (has_uncommitted_ && std::chrono::steady_clock::now() >= commit_at_.load()) commit();
}

void ResultStore::add(const RunResult& result) {
    {
        const std::scoped_lock lock(mutex_);
        if (!commits_each_run_ && !has_uncommitted_) {
            database_.execute("BEGIN IMMEDIATE");
            has_uncommitted_ = true;
        }
        insert(result);
    }
    commit_if_due();
}

void ResultStore::insert(const RunResult& result) {
    const std::int64_t point = plan_->point_of(result.run);
    Value::List row = plan_->cells(plan_->values_at(point));
    row.insert(row.begin(), {result.run, result.seed});
    row.push_back(text_or_null(result.hash));
    row.insert(row.end(), result.outcomes.begin(), result.outcomes.end());
    row.insert(row.end(), {text_or_null(result.error), result.failed() ? Value() : result.steps,
                           text_or_null(result.stopped_by), result.step_seconds, point});
    if (result.series_steps.empty()) {
        add_run_->with(row).step();
        return;
    }
    Transaction transaction(database_);
    add_run_->with(row).step();
    auto values = result.series_values.begin();
    for (const std::int64_t step : result.series_steps) {
        row = {result.run, step};
        for (std::size_t i = 0; i < metrics_; ++i) row.emplace_back(*values++);
        add_step_->with(row).step();
    }
    transaction.commit();
}

}  // namespace throng
