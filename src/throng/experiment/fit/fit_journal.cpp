#include "throng/experiment/fit/fit_journal.h"

#include <fmt/core.h>

#include "throng/core/text.h"
#include "throng/experiment/sweep/results.h"
#include "throng/formats/number_text.h"

namespace throng {

FitJournal::FitJournal(const std::filesystem::path& folder, const Identity& identity)
    : database_(folder / name, Database::Access::write) {
    const bool is_new = !checked_identity(database_, identity);
    database_.start_logging(file_system_of(folder));
    Transaction transaction(database_);
    if (is_new) {
        database_.execute(
            fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {};"
                        "CREATE TABLE runs (model INTEGER, run INTEGER, outcomes TEXT, error TEXT,"
                        " PRIMARY KEY (model, run))",
                        results_application, results_format));
    }
    store_identity(database_, identity);
    transaction.commit();
}

FitJournal::~FitJournal() {
    database_.end_logging();
}

std::int64_t FitJournal::count() const {
    return database_.whole("SELECT count(*) FROM runs");
}

std::map<std::int64_t, RunResult> FitJournal::runs(std::size_t model, std::int64_t first,
                                                   std::int64_t end) const {
    std::map<std::int64_t, RunResult> found;
    Statement rows(
        database_,
        "SELECT run, outcomes, error FROM runs WHERE model = ? AND run >= ? AND run < ?");
    for (rows.with({static_cast<std::int64_t>(model), first, end}); rows.step();) {
        RunResult& result = found[rows.whole(0)] = {.run = rows.whole(0), .error = rows.text(2)};
        for (const std::string& number : split(rows.text(1), ' '))
            result.outcomes.push_back(read_plain_number(number).value_or(0));
    }
    return found;
}

void FitJournal::add(std::size_t model, const RunResult& result) const {
    std::string outcomes;
    for (const double outcome : result.outcomes)
        outcomes += fmt::format("{}{}", outcomes.empty() ? "" : " ", outcome);
    Statement(database_, "REPLACE INTO runs VALUES (?, ?, ?, ?)")
        .with({static_cast<std::int64_t>(model), result.run, outcomes, result.error})
        .step();
}

}  // namespace throng
