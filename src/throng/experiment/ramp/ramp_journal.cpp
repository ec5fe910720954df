#include "throng/experiment/ramp/ramp_journal.h"

#include <fmt/core.h>

#include "throng/experiment/identity.h"
#include "throng/experiment/sweep/results.h"

namespace throng {

RampJournal::RampJournal(const std::filesystem::path& folder, const SweepContext& context,
                         bool replaces)
    : database_(folder / name, Database::Access::write) {
    const bool is_new = database_.whole("SELECT count(*) FROM sqlite_master") == 0;
    const Identity identity = identity_of(context);
    if (!is_new) {
        check_results_format(database_);
        checked_identity(database_, identity);
    }
    database_.start_logging(file_system_of(folder));
    Transaction transaction(database_);
    if (is_new) {
        database_.execute(
            fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {};"
                        "CREATE TABLE seeds (seed INTEGER PRIMARY KEY, lines TEXT, failed INTEGER);"
                        "CREATE TABLE folder AS SELECT {} AS replaces",
                        results_application, results_format, replaces ? 1 : 0));
    }
    store_identity(database_, identity);
    transaction.commit();
}

RampJournal::~RampJournal() {
    database_.end_logging();
}

void RampJournal::remove(const std::filesystem::path& folder) {
    for (const char* ending : {"-wal", "-shm", "-journal", ""})
        std::filesystem::remove(folder / (std::string(name) + ending));
}

bool RampJournal::replaces() const {
    return database_.whole("SELECT replaces FROM folder") != 0;
}

std::set<std::int64_t> RampJournal::finished_seeds() const {
    std::set<std::int64_t> seeds;
    for (Statement rows(database_, "SELECT seed FROM seeds WHERE NOT failed"); rows.step();)
        seeds.insert(rows.whole(0));
    return seeds;
}

std::int64_t RampJournal::seeds_with_rows() const {
    return database_.whole("SELECT count(*) FROM seeds WHERE lines != ''");
}

void RampJournal::add(std::int64_t seed, const std::string& rows, bool failed) const {
    Statement(database_, "REPLACE INTO seeds VALUES (?, ?, ?)")
        .with({seed, rows, failed ? 1 : 0})
        .step();
}

void RampJournal::for_each_seed(const std::function<void(const std::string&)>& visit) const {
    for (Statement rows(database_, "SELECT lines FROM seeds ORDER BY seed"); rows.step();)
        visit(rows.text(0));
}

}  // namespace throng
