#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "throng/experiment/ramp/ramp_journal.h"
#include "throng/experiment/ramp/ramp_schedule.h"
#include "throng/io/claimed_folder.h"

namespace throng {

/// A ramp's folder, which keeps each seed as it ends. Its other files stay as they were until
/// finish().
class RampFolder {
public:
    /// Throws InputError if the folder holds other results and `replace` is false, or cannot be
    /// written. The course and the runner must outlive this.
    RampFolder(const std::filesystem::path& path, const RampSchedule& schedule,
               const SweepContext& context, bool replace);
    ~RampFolder();
    RampFolder(const RampFolder&) = delete;
    RampFolder& operator=(const RampFolder&) = delete;

    const RampJournal& journal() const { return *journal_; }
    void add(const RampRun& run);

    /// Writes the files. The results, which lack the frames, read their rows from there.
    RampResults finish();

    /// Once all is written of a ramp that has all its seeds.
    void forget_journal();

private:
    ClaimedFolder folder_;
    const RampSchedule* schedule_;
    std::vector<MetricInfo> metrics_;
    std::unique_ptr<RampJournal> journal_;
    bool has_seeds_ = false;
};

}  // namespace throng
