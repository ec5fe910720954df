#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>

#include "throng/experiment/run_result.h"
#include "throng/formats/metric_table.h"

namespace throng {

class Database;
class Statement;

inline constexpr const char* results_name = "results.sqlite";
/// The file's `user_version`: the newest that this version reads, and the one that it writes.
inline constexpr std::int64_t results_format = 2;
/// The file's `application_id`, which spells "thro".
inline constexpr std::int64_t results_application = 0x7468726f;

/// Throws InputError for a database that no sweep wrote, or one of a later format.
void check_results_format(const Database& database);

/// A read-only view of a sweep's results.sqlite. It holds one run at a time; the Plan says which
/// values that run had.
class Results {
public:
    /// Throws InputError if the folder holds no sweep, or one of a later format.
    explicit Results(const std::filesystem::path& folder);
    ~Results();

    const Measures& measures() const { return measures_; }

    /// The release of throng that made the runs.
    std::string release() const;

    /// How many runs are stored, the failed included; and how many of them failed.
    std::int64_t count() const;
    std::int64_t failures() const;

    /// Each stored run in run order, the failed included, without its time series. The other
    /// functions may be called meanwhile.
    void for_each(const std::function<void(const RunResult&)>& visit) const;
    /// The same for the runs from `first` to `last`.
    void for_range(std::int64_t first, std::int64_t last,
                   const std::function<void(const RunResult&)>& visit) const;
    std::optional<RunResult> find(std::int64_t run) const;

    /// A run's metrics over time; no rows unless the sweep kept them.
    MetricTable series(std::int64_t run) const;

private:
    RunResult read_run(const Statement& row) const;

    std::unique_ptr<Database> database_;
    int hash_column_ = 2;
    Measures measures_;
};

}  // namespace throng
