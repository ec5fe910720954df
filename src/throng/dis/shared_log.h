#pragma once

#include <map>
#include <mutex>

#include "throng/studio/timeline/live_source.h"

namespace throng::dis {

/// A run's edits as it makes them, for the studio's sessions to follow.
class SharedLog final : public studio::LiveSource {
public:
    explicit SharedLog(const ScenarioRun& start);

    /// All the edits of the next step.
    void add(std::int64_t step, EditLog edits);
    void end(std::string reason);

    bool began_as(const ScenarioRun& start) const override;
    std::int64_t reached() const override;
    EditLog edits_at(std::int64_t step) const override;
    std::optional<std::string> ending() const override;

private:
    Settings settings_;
    std::uint64_t hash_;

    mutable std::mutex mutex_;  // for all below
    std::map<std::int64_t, EditLog> edits_;
    std::int64_t reached_ = 0;
    std::optional<std::string> ending_;
};

}  // namespace throng::dis
