#include "throng/dis/shared_log.h"
#include "throng/simulation/edit_checks.h"

#include <algorithm>
#include <utility>

namespace throng::dis {

SharedLog::SharedLog(const ScenarioRun& start)
    : settings_(start.start_settings()), hash_(start.hash()) {}

void SharedLog::add(std::int64_t step, EditLog edits) {
    const std::scoped_lock lock(mutex_);
    if (!edits.empty()) edits_[step] = std::move(edits);
    reached_ = step;
}

void SharedLog::end(std::string reason) {
    const std::scoped_lock lock(mutex_);
    ending_ = std::move(reason);
}

bool SharedLog::began_as(const ScenarioRun& start) const {
    // A session knows an input file by another path.
    const auto is_harmless = [&](const std::string& path) {
        const Kind kind = settings_.find(path)->kind;
        return kind == Kind::path || kind == Kind::paths || is_label_path(path);
    };
    if (start.hash() != hash_ || &start.settings().model_schema() != &settings_.model_schema())
        return false;
    const std::vector<std::string> paths = start.start_settings().changes_from(settings_);
    return std::all_of(paths.begin(), paths.end(), is_harmless);
}

std::int64_t SharedLog::reached() const {
    const std::scoped_lock lock(mutex_);
    return reached_;
}

EditLog SharedLog::edits_at(std::int64_t step) const {
    const std::scoped_lock lock(mutex_);
    const auto found = edits_.find(step);
    return found == edits_.end() ? EditLog() : found->second;
}

std::optional<std::string> SharedLog::ending() const {
    const std::scoped_lock lock(mutex_);
    return ending_;
}

}  // namespace throng::dis
