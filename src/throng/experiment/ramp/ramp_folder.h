#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "throng/experiment/database.h"
#include "throng/experiment/ramp/ramp_schedule.h"
#include "throng/experiment/sweep_context.h"
#include "throng/io/claimed_folder.h"

namespace throng {

/// A ramp's folder. Each seed goes into a journal as it ends, with which an unfinished ramp goes on
/// after a stop or a kill. The other files stay as they were until finish().
class RampFolder {
public:
    static constexpr const char* journal_name = "ramp.sqlite";

    /// Throws InputError if the folder holds other results and `replace` is false, or cannot be
    /// written. The schedule and the context must outlive this.
    RampFolder(const std::filesystem::path& path, const RampSchedule& schedule,
               const SweepContext& context, bool replace);
    ~RampFolder();
    RampFolder(const RampFolder&) = delete;
    RampFolder& operator=(const RampFolder&) = delete;

    /// Whether the other files were another experiment's when the ramp first began.
    bool replaces() const;
    /// Those that need not run again, and how many of all have rows.
    std::set<std::int64_t> finished_seeds() const;
    std::int64_t seeds_with_rows() const;

    /// Once this returns, the seed outlives the process.
    void add(const RampRun& run);

    /// Writes the files. The results, which lack the frames, read their rows from there.
    RampResults finish();

    /// Once all is written of a ramp that has all its seeds.
    void forget_journal();

private:
    ClaimedFolder folder_;
    const RampSchedule* schedule_;
    std::vector<MetricInfo> metrics_;
    std::unique_ptr<Database> journal_;
    bool has_seeds_ = false;
};

}  // namespace throng
