#include "throng/studio/timeline/journal.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "throng/core/text.h"

namespace throng::studio {

void replay_now(ScenarioRun& played, const LoggedEdit& logged) {
    played.replay({logged});
    played.take_log();
}

Journal::Journal(EditLog to_come, std::size_t budget) : budget_(budget) {
    for (LoggedEdit& logged : to_come) {
        // The saved start says where the run ends, and no edit may overrule it.
        if (auto* edit = std::get_if<SetParameters>(&logged.edit.change))
            std::erase_if(edit->values,
                          [](const SetParameter& one) { return one.path == "steps"; });
        add(std::move(logged), Author::user);
    }
    made_ = 0;
}

void Journal::catch_up(ScenarioRun& played, std::size_t first) {
    for (; first < entries_.size() && entries_[first].logged.edit.step == played.steps_taken();
         ++first)
        replay_now(played, entries_[first].logged);
    made_ = first;
}

std::size_t Journal::bytes_in(std::size_t first, std::size_t end) const {
    std::size_t bytes = 0;
    for (std::size_t index = first; index < end; ++index) bytes += entries_[index].bytes;
    return bytes;
}

bool Journal::has_room_for(const Edit& edit) const {
    return bytes_ - bytes_in(made_, entries_.size()) + write_edit(edit).size() <= budget_;
}

void Journal::refuse_as_full() const {
    throw JournalFull(
        fmt::format("the log of edits has reached its limit of {}; restart, or go back on the "
                    "timeline, to edit again",
                    format_bytes(static_cast<double>(budget_))));
}

void Journal::add(LoggedEdit logged, Author author) {
    const std::size_t bytes = write_edit(logged.edit).size();
    entries_.insert(entries_.begin() + static_cast<std::ptrdiff_t>(made_),
                    {std::move(logged), author, bytes});
    bytes_ += bytes;
    ++made_;
}

void Journal::erase(std::size_t first, std::size_t end) {
    bytes_ -= bytes_in(first, end);
    entries_.erase(entries_.begin() + static_cast<std::ptrdiff_t>(first),
                   entries_.begin() + static_cast<std::ptrdiff_t>(end));
}

void Journal::drop_future() {
    erase(made_, entries_.size());
}

void Journal::keep_last_of(std::size_t first) {
    erase(first, made_ - 1);
    made_ = first + 1;
}

EditLog Journal::edits_made() const {
    EditLog log;
    log.reserve(made_);
    for (std::size_t index = 0; index < made_; ++index) log.push_back(entries_[index].logged);
    return log;
}

std::vector<SetParameter> Journal::values_set(std::int64_t step, Since since) const {
    std::vector<const SetParameter*> all;
    std::map<std::string_view, const SetParameter*> last;
    for (const auto& [logged, author, bytes, is_before_last_text] : entries_) {
        const auto* edit = std::get_if<SetParameters>(&logged.edit.change);
        if (!edit || author != Author::user || logged.edit.step > step) continue;
        if (is_before_last_text && since == Since::last_text) continue;
        for (const SetParameter& one : edit->values) last[one.path] = all.emplace_back(&one);
    }
    std::vector<SetParameter> values;
    for (const SetParameter* one : all)
        if (last.at(one->path) == one) values.push_back(*one);
    return values;
}

void Journal::note_new_text() {
    for (Entry& entry : entries_) entry.is_before_last_text = true;
}

std::vector<std::int64_t> Journal::steps(std::int64_t most) const {
    const auto spaced_by = [&](std::int64_t gap) {
        std::vector<std::int64_t> found;
        for (auto entry = entries_.begin(); entry != entries_.end() && std::ssize(found) <= most;) {
            found.push_back(entry->logged.edit.step);
            entry = std::partition_point(entry, entries_.end(), [&](const Entry& one) {
                return one.logged.edit.step < found.back() + gap;
            });
        }
        return found;
    };
    std::vector<std::int64_t> all = spaced_by(1);
    if (std::ssize(all) <= most) return all;
    return spaced_by(entries_.back().logged.edit.step / most + 1);
}

}  // namespace throng::studio
