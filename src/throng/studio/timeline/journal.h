#pragma once

#include <cstdint>
#include <vector>

#include "throng/scenario/scenario_run.h"

namespace throng::studio {

class JournalFull : public InputError {
public:
    using InputError::InputError;
};

/// The log of edits, and the present place in it. It is kept apart from the playthrough, so that
/// snapshots do not grow with it.
class Journal {
public:
    enum class Author { user, studio };
    enum class Since { start, last_text };

    /// `to_come` have yet to be made.
    Journal(EditLog to_come, std::size_t budget);

    std::size_t made() const { return made_; }
    const LoggedEdit& last_made() const { return entries_.at(made_ - 1).logged; }

    /// Makes the edits from the `first` on that are for the step of `played`, and stands after
    /// them. Throws InputError, and then stays where it was.
    void catch_up(ScenarioRun& played, std::size_t first);

    bool has_room_for(const Edit& edit) const;
    [[noreturn]] void refuse_as_full() const;

    /// Notes an edit that has just been made.
    void add(LoggedEdit logged, Author author);
    void drop_future();
    /// Of the edits made from the `first` on, only the last stays.
    void keep_last_of(std::size_t first);

    EditLog edits_made() const;
    /// The last value that the user has given to each path up to `step`, in the order of giving.
    std::vector<SetParameter> values_set(std::int64_t step, Since since) const;
    /// A new text of the scenario takes the place of all values that were set so far.
    void note_new_text();
    /// The steps with edits, future ones too; at most about `most`, evenly spread.
    std::vector<std::int64_t> steps(std::int64_t most) const;

private:
    struct Entry {
        LoggedEdit logged;
        Author author = Author::user;
        std::size_t bytes = 0;
        bool is_before_last_text = false;
    };

    std::size_t bytes_in(std::size_t first, std::size_t end) const;
    void erase(std::size_t first, std::size_t end);

    std::vector<Entry> entries_;
    std::size_t made_ = 0;
    std::size_t bytes_ = 0;
    std::size_t budget_;
};

/// Makes an edit just as a replay does, and leaves the playthrough's own log empty.
void replay_now(ScenarioRun& played, const LoggedEdit& logged);

}  // namespace throng::studio
