#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <set>
#include <string>

#include "throng/experiment/database.h"
#include "throng/experiment/sweep_context.h"

namespace throng {

/// ramp.sqlite: the seeds of an unfinished ramp, with which it goes on after a stop or a kill.
class RampJournal {
public:
    static constexpr const char* name = "ramp.sqlite";

    /// Makes the file, or opens it to go on. Throws InputError if it holds another ramp. `replaces`
    /// says that the folder's other files are another experiment's, and is kept from the first
    /// time.
    RampJournal(const std::filesystem::path& folder, const SweepContext& context, bool replaces);
    ~RampJournal();
    RampJournal(const RampJournal&) = delete;
    RampJournal& operator=(const RampJournal&) = delete;

    static void remove(const std::filesystem::path& folder);

    bool replaces() const;

    /// Those that need not run again, and how many of all have rows.
    std::set<std::int64_t> finished_seeds() const;
    std::int64_t seeds_with_rows() const;

    /// `rows` are lines of ramp.csv. Once this returns, they outlive the process.
    void add(std::int64_t seed, const std::string& rows, bool failed) const;
    void for_each_seed(const std::function<void(const std::string& rows)>& visit) const;

private:
    Database database_;
};

}  // namespace throng
