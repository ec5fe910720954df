#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "throng/io/tracks/tracks_reader.h"
#include "throng/simulation/frame.h"

namespace throng {

/// Streams frames into a tracks.h5. A failure throws as fail_to_write() does. A file that has
/// failed, or that is not close()d, is incomplete, and the destructor removes it from its path.
class TracksWriter {
public:
    /// Starts the file, replacing any at `path`, with `first` as its first frame. The species
    /// named `in_rows` are stored so from the start, and others once many have come and gone.
    TracksWriter(const std::filesystem::path& path, const Frame& first,
                 const std::vector<std::string>& in_rows = {});
    /// Starts the file with the frames of another, up to and including step `last_step`.
    TracksWriter(const std::filesystem::path& path, const TracksReader& earlier,
                 std::int64_t last_step, const std::vector<std::string>& in_rows = {});
    TracksWriter(TracksWriter&&) noexcept;
    TracksWriter& operator=(TracksWriter&&) noexcept;
    ~TracksWriter();

    /// `frame` has the species of the first frame, and a later step than the last one.
    void append(const Frame& frame);

    /// Makes the frames so far readable. They stay so if the process is killed later.
    void flush();

    /// Completes the file. Nothing may be appended afterwards.
    void close();

private:
    class File;
    std::unique_ptr<File> file_;
};

}  // namespace throng
