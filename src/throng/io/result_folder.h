#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "throng/io/claimed_folder.h"
#include "throng/io/files.h"
#include "throng/io/summary.h"

namespace throng {

class TracksWriter;

/// The files of one run. They get their names only once all are on the disk, so a failure leaves
/// the last whole set. A run that is to replace another's results keeps its own in the subfolder
/// `unfinished` until it has ended.
class ResultFolder {
public:
    /// Returns the bytes of a PNG file.
    using Painter = std::function<std::string(const Frame&)>;

    /// What to do if the folder holds results.
    enum class Earlier {
        refuse,
        replace,
        extend,  ///< they are of this same run, or lie around its unfinished ones
    };

    /// The results that a run has come from, or has last written.
    class Origin {
    public:
        Origin() = default;
        /// `path` is as for checkpoint_meant_by().
        explicit Origin(const std::filesystem::path& path);

        const std::filesystem::path& checkpoint() const { return checkpoint_; }
        /// Whether `folder` still holds those results, so that the run may extend them.
        bool is_in(const std::filesystem::path& folder) const;

    private:
        std::filesystem::path checkpoint_;
        std::filesystem::file_time_type written_;
    };

    static constexpr double default_checkpoint_seconds = 300;

    /// Claims the folder for that run, and adds warnings to `notes`. Throws InputError.
    ResultFolder(const std::filesystem::path& path, const ScenarioRun& played, Earlier earlier,
                 std::vector<std::string>& notes);
    ~ResultFolder();

    /// Starts the tracks with the frames before `step` that were recorded with `checkpoint`.
    /// Returns false if those are not there.
    bool continue_tracks(const std::filesystem::path& checkpoint, std::int64_t step);

    /// Has `watcher` record the run's frames, and save all that a resumed run needs every so many
    /// seconds: less often where that would take over 2% of the time.
    void follow(RunWatcher& watcher, Run& run, const ExecutionOptions& execution, double seconds);

    /// Writes the other files, names them all, and removes those of an earlier run that remain.
    /// Returns the folder that they are in.
    std::filesystem::path finish(const Run& run, const Summary& summary, const Painter& paint);

    /// The checkpoint that a user means by a file or a result folder: that of an unfinished run
    /// comes before that of the results which it is to replace.
    static std::filesystem::path checkpoint_meant_by(const std::filesystem::path& path);

    /// The result folder that `checkpoint` belongs to; empty for a copy that is kept on its own.
    static std::filesystem::path home_of(const std::filesystem::path& checkpoint);

private:
    StagedFile& stage(const std::string& name);
    std::string place_input(const std::filesystem::path& input, std::vector<std::string>& notes);
    void record(const Frame& frame);
    void save_midway(Run& run, const ExecutionOptions& execution);
    void stage_state(const Run& run, const Summary& summary, bool aside);
    std::filesystem::path publish(bool aside);
    void remove_stale_inputs() const;

    ClaimedFolder folder_;
    bool spares_earlier_ = false;
    std::map<std::string, std::string> input_paths_;  // from the working folder → from this one
    std::map<std::string, StagedFile> files_;
    std::unique_ptr<TracksWriter> tracks_;
    std::int64_t recorded_step_ = -1;
    std::chrono::steady_clock::time_point save_at_;
};

}  // namespace throng
