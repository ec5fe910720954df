#pragma once

#include <filesystem>
#include <map>
#include <vector>

#include "throng/experiment/identity.h"

namespace throng {

/// The runs of an unfinished fit, from which the same command goes on after a kill.
class FitJournal {
public:
    static constexpr const char* name = "fit.sqlite";

    /// Throws InputError if the folder holds the journal of another fit.
    FitJournal(const std::filesystem::path& folder, const Identity& identity);
    ~FitJournal();
    FitJournal(const FitJournal&) = delete;
    FitJournal& operator=(const FitJournal&) = delete;

    std::int64_t count() const;
    /// By number, those of a model from `first` up to `end`.
    std::map<std::int64_t, RunResult> runs(std::size_t model, std::int64_t first,
                                           std::int64_t end) const;
    void add(std::size_t model, const RunResult& result) const;

private:
    Database database_;
};

}  // namespace throng
