#pragma once

#include <cstdint>
#include <string>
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

    /// What the log's text does not tell.
    struct Marks {
        std::vector<std::int64_t> by_studio;  ///< indices, rising
        std::int64_t before_last_text = 0;    ///< how many edits
        bool is_replay = false;               ///< a log that was opened, and not changed since
    };

    /// `to_come` have yet to be made.
    Journal(EditLog to_come, const Marks& marks, std::size_t budget);

    /// The whole log, future edits too.
    std::string text() const;
    Marks marks() const;
    /// The first step whose edits differ in the other; INT64_MAX if none.
    std::int64_t first_difference(const Journal& other) const;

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
    /// The edits up to `step` that set no values, such as those of the mouse tools.
    std::vector<const Edit*> hand_edits(std::int64_t step) const;
    /// A new text of the scenario takes the place of all values that were set so far.
    void note_new_text();
    /// The steps with edits, future ones too; at most about `most`, evenly spread.
    std::vector<std::int64_t> steps(std::int64_t most) const;

private:
    struct Entry {
        LoggedEdit logged;
        Author author = Author::user;
        std::string text;
        bool is_before_last_text = false;
    };

    std::size_t bytes_in(std::size_t first, std::size_t end) const;
    void erase(std::size_t first, std::size_t end);

    std::vector<Entry> entries_;
    std::size_t made_ = 0;
    std::size_t bytes_ = 0;
    std::size_t budget_;
    bool is_replay_ = false;
};

/// Makes an edit just as a replay does, and leaves the playthrough's own log empty.
void replay_now(ScenarioRun& played, const LoggedEdit& logged);

}  // namespace throng::studio
