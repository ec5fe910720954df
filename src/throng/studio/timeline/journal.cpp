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

Journal::Journal(EditLog to_come, const Marks& marks, std::size_t budget) : budget_(budget) {
    for (LoggedEdit& logged : to_come) {
        // The saved start says where the run ends, and no edit may overrule it.
        if (auto* edit = std::get_if<SetParameters>(&logged.edit.change)) {
            std::erase_if(edit->values,
                          [](const SetParameter& one) { return one.path == "steps"; });
            if (edit->values.empty()) continue;
        }
        const std::int64_t index = std::ssize(entries_);
        const bool is_studios =
            std::binary_search(marks.by_studio.begin(), marks.by_studio.end(), index);
        add(std::move(logged), is_studios ? Author::studio : Author::user);
        entries_.back().is_before_last_text = index < marks.before_last_text;
    }
    made_ = 0;
    is_replay_ = marks.is_replay;
}

std::string Journal::text() const {
    std::string text = write_edit_log({});
    for (const Entry& entry : entries_) text.append("\n").append(entry.text);
    return text;
}

Journal::Marks Journal::marks() const {
    Marks marks{.is_replay = is_replay_};
    std::int64_t index = 0;
    for (const Entry& entry : entries_) {
        if (entry.author == Author::studio) marks.by_studio.push_back(index);
        ++index;
        if (entry.is_before_last_text) marks.before_last_text = index;
    }
    return marks;
}

std::int64_t Journal::first_difference(const Journal& other) const {
    const auto [own, others] = std::mismatch(
        entries_.begin(), entries_.end(), other.entries_.begin(), other.entries_.end(),
        [](const Entry& a, const Entry& b) { return a.text == b.text; });
    return std::min(own == entries_.end() ? INT64_MAX : own->logged.edit.step,
                    others == other.entries_.end() ? INT64_MAX : others->logged.edit.step);
}

void Journal::catch_up(ScenarioRun& played, std::size_t first) {
    for (; first < entries_.size() && entries_[first].logged.edit.step == played.steps_taken();
         ++first)
        replay_now(played, entries_[first].logged);
    made_ = first;
}

std::size_t Journal::bytes_in(std::size_t first, std::size_t end) const {
    std::size_t bytes = 0;
    for (std::size_t index = first; index < end; ++index) bytes += entries_[index].text.size();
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
    std::string text = write_edit(logged.edit);
    bytes_ += text.size();
    entries_.insert(entries_.begin() + static_cast<std::ptrdiff_t>(made_),
                    {std::move(logged), author, std::move(text)});
    ++made_;
}

void Journal::erase(std::size_t first, std::size_t end) {
    bytes_ -= bytes_in(first, end);
    entries_.erase(entries_.begin() + static_cast<std::ptrdiff_t>(first),
                   entries_.begin() + static_cast<std::ptrdiff_t>(end));
}

void Journal::drop_future() {
    erase(made_, entries_.size());
    is_replay_ = false;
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
    for (const auto& [logged, author, text, is_before_last_text] : entries_) {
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

std::vector<const Edit*> Journal::hand_edits(std::int64_t step) const {
    std::vector<const Edit*> edits;
    for (const Entry& entry : entries_) {
        const Edit& edit = entry.logged.edit;
        if (edit.step <= step && !std::holds_alternative<SetParameters>(edit.change))
            edits.push_back(&edit);
    }
    return edits;
}

void Journal::note_new_text() {
    is_replay_ = false;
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
