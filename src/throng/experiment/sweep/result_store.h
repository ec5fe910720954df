#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <mutex>

#include "throng/experiment/database.h"
#include "throng/experiment/sweep_context.h"

namespace throng {

/// Writes a sweep's results.sqlite. Any thread may use it.
class ResultStore {
public:
    /// Throws InputError for a sweep that cannot be stored. Call it before any file is touched.
    static void check(const SweepContext& context);

    /// Makes the file, or opens it to go on. Throws InputError, and changes nothing, if it holds
    /// another experiment. The context must outlive this.
    ResultStore(const std::filesystem::path& folder, const SweepContext& context, FileSystem kind);
    ~ResultStore();
    ResultStore(const ResultStore&) = delete;
    ResultStore& operator=(const ResultStore&) = delete;

    /// How many runs had succeeded when it was opened.
    std::int64_t found() const { return found_; }
    bool has_succeeded(std::int64_t run);

    /// It replaces a failure of the same run. Once this returns, the run outlives the process. But
    /// a commit over a network is slow, so there runs gather for up to a second, and the caller
    /// must ask often whether that is due.
    void add(const RunResult& result);
    void commit_if_due();
    void commit();

private:
    void insert(const RunResult& result);
    void create_tables(const SweepContext& context) const;
    void renumber(std::int64_t seeds_before) const;

    const Plan* plan_;
    std::size_t metrics_;
    Database database_;
    std::mutex mutex_;
    bool commits_each_run_ = true;
    std::atomic<bool> has_uncommitted_ = false;
    std::atomic<std::chrono::steady_clock::time_point> commit_at_;
    std::int64_t found_ = 0;
    std::unique_ptr<Statement> find_run_;
    std::unique_ptr<Statement> add_run_;
    std::unique_ptr<Statement> add_step_;
};

}  // namespace throng
