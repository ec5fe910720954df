#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>

#include "throng/experiment/sweep/sweep.h"
#include "throng/io/claimed_folder.h"

namespace throng {

class ResultStore;

/// A sweep's folder, which hands out the runs that it lacks or that failed. No other process can
/// have it meanwhile.
class SweepFolder final : public RunQueue {
public:
    /// Throws InputError, and changes nothing, if the folder holds other results and `replace` is
    /// false. The context must outlive this.
    SweepFolder(const std::filesystem::path& path, const SweepContext& context, bool replace,
                SweepWatcher watcher = {});
    ~SweepFolder() override;

    std::int64_t left() const override { return left_; }
    std::optional<std::int64_t> next() override;
    void finish(const RunResult& result) override;
    bool go_on() const override;

    /// The runs that it held, and those finished since.
    std::int64_t done() const { return done_; }

    /// Closes the database, and writes the tables of the runs that it holds. No run may follow.
    void close();

private:
    ClaimedFolder folder_;
    const Plan* plan_;
    SweepWatcher watcher_;
    std::unique_ptr<ResultStore> store_;
    std::int64_t done_ = 0;
    std::int64_t left_ = 0;
    std::int64_t next_ = 0;
};

}  // namespace throng
