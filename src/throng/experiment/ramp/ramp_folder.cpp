#include "throng/experiment/ramp/ramp_folder.h"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <stdexcept>
#include <system_error>

#include "throng/experiment/experiment_folder.h"
#include "throng/experiment/identity.h"
#include "throng/experiment/sweep/results.h"
#include "throng/formats/csv_row.h"
#include "throng/formats/number_text.h"
#include "throng/io/edits_file.h"
#include "throng/io/files.h"

namespace throng {
namespace {

namespace fs = std::filesystem;

constexpr const char* table_name = "ramp.csv";

/// Whether the folder holds results, once it is found fit.
bool prepare(const fs::path& folder, bool replace) {
    require_no_run(folder);
    require_no_users_log(folder, "the ramp's");
    std::vector<std::string> found = experiment_files_in(folder);
    if (fs::exists(folder / edits_name)) found.emplace_back(edits_name);
    if (replace) remove_database(folder / RampFolder::journal_name);
    if (!replace && !fs::exists(folder / RampFolder::journal_name))
        require_no_results(folder, found);
    return !found.empty();
}

std::optional<double> number_in(std::string_view cell) {
    const std::optional<WrittenNumber> number = read_number(cell);
    return number ? std::optional(number->value) : std::nullopt;
}

void read_rows(const fs::path& table, const std::vector<double>& values, std::size_t metrics,
               const std::function<void(const RampRow&)>& visit) {
    std::ifstream file(table);
    std::string line;
    if (!std::getline(file, line)) throw std::runtime_error("cannot read " + table.string());
    CsvRow cells;
    while (std::getline(file, line)) {
        cells.split(line, ',');
        // The row is seed, direction, the value once for each path, step, hash and the metrics.
        const std::size_t first_metric = cells.size() - metrics;
        const double value = number_in(cells[2]).value_or(0);
        const bool is_up = cells[1] == name_of(RampDirection::up);
        RampRow row{.seed = std::stoll(std::string(cells[0])),
                    .direction = is_up ? RampDirection::up : RampDirection::down,
                    .level = static_cast<std::size_t>(
                        std::lower_bound(values.begin(), values.end(), value) - values.begin()),
                    .step = std::stoll(std::string(cells[first_metric - 2])),
                    .hash = std::string(cells[first_metric - 1])};
        for (std::size_t i = 0; i < metrics; ++i)
            row.means.push_back(number_in(cells[first_metric + i]));
        visit(row);
    }
}

}  // namespace

RampFolder::RampFolder(const fs::path& path, const RampSchedule& schedule,
                       const SweepContext& context, bool replace)
    : folder_(path), schedule_(&schedule), metrics_(context.measures().infos) {
    const bool held_results = prepare(path, replace);
    journal_ = std::make_unique<Database>(path / journal_name, Database::Access::write);
    const Identity identity = identity_of(context);
    const bool is_new = !checked_identity(*journal_, identity);
    journal_->start_logging(file_system_of(path));
    Transaction transaction(*journal_);
    if (is_new) {
        journal_->execute(
            fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {};"
                        "CREATE TABLE seeds (seed INTEGER PRIMARY KEY, lines TEXT, failed INTEGER);"
                        "CREATE TABLE folder AS SELECT {} AS replaces",
                        results_application, results_format, held_results ? 1 : 0));
    }
    store_identity(*journal_, identity);
    transaction.commit();
    has_seeds_ = seeds_with_rows() > 0;
}

RampFolder::~RampFolder() {
    if (journal_ && has_seeds_) journal_->end_logging();
    if (!journal_ || has_seeds_) return;
    try {
        forget_journal();
    } catch (const fs::filesystem_error&) {  // NOLINT(bugprone-empty-catch): it holds nothing
    }
}

void RampFolder::forget_journal() {
    journal_->end_logging();
    journal_.reset();
    remove_database(folder_.path() / journal_name);
}

bool RampFolder::replaces() const {
    return journal_->whole("SELECT replaces FROM folder") != 0;
}

std::set<std::int64_t> RampFolder::finished_seeds() const {
    std::set<std::int64_t> seeds;
    for (Statement rows(*journal_, "SELECT seed FROM seeds WHERE NOT failed"); rows.step();)
        seeds.insert(rows.whole(0));
    return seeds;
}

std::int64_t RampFolder::seeds_with_rows() const {
    return journal_->whole("SELECT count(*) FROM seeds WHERE lines != ''");
}

void RampFolder::add(const RampRun& run) {
    std::string lines;
    for (const RampRow& row : run.rows) {
        lines += fmt::format("{},{}", row.seed, name_of(row.direction));
        for (std::size_t i = 0; i < schedule_->axis().paths.size(); ++i)
            lines += "," + plain_text(schedule_->values()[row.level]);
        lines += fmt::format(",{},{}", row.step, row.hash);
        for (const std::optional<double>& mean : row.means)
            lines += mean ? fmt::format(",{}", *mean) : ",";
        lines += '\n';
    }
    Statement(*journal_, "REPLACE INTO seeds VALUES (?, ?, ?)")
        .with({run.seed, lines, run.error.empty() ? 0 : 1})
        .step();
    has_seeds_ = has_seeds_ || !run.rows.empty();
}

RampResults RampFolder::finish() {
    const fs::path& path = folder_.path();
    StagedFile table(path / table_name);
    // No cell needs quotes: check_name() allows no name that would.
    std::string header = "seed,direction";
    for (const std::string& varied : schedule_->axis().paths) header += "," + varied;
    header += ",step,hash";
    for (const MetricInfo& metric : metrics_) header += "," + metric.name;
    table.write(header + "\n");
    for (Statement rows(*journal_, "SELECT lines FROM seeds ORDER BY seed"); rows.step();)
        table.write(rows.text(0));
    StagedFile edits(path / edits_name);
    edits.write(edits_file_text(schedule_->edits()));
    edits.sync();
    table.sync();
    remove_experiment_files(path);
    table.commit();
    edits.commit();
    write_experiment_files(path, schedule_->experiment());

    RampResults results{.path = schedule_->axis().name,
                        .unit = schedule_->axis().unit,
                        .hold = schedule_->experiment().hold,
                        .seeds = seeds_with_rows(),
                        .metrics = metrics_};
    for (const Value& value : schedule_->values()) results.values.push_back(value.number());
    results.for_each_row = [file = path / table_name, values = results.values,
                            metrics = metrics_.size()](const auto& visit) {
        read_rows(file, values, metrics, visit);
    };
    return results;
}

}  // namespace throng
