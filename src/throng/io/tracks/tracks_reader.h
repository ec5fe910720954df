#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>

#include "throng/simulation/frame.h"

namespace throng {

/// Reads a tracks.h5 that TracksWriter wrote, one frame at a time. A file that is absent, damaged
/// or of a later format gets InputError, from the constructor or from frame().
class TracksReader {
public:
    explicit TracksReader(const std::filesystem::path& path);
    TracksReader(TracksReader&&) noexcept;
    TracksReader& operator=(TracksReader&&) noexcept;
    ~TracksReader();

    const std::string& name() const;
    std::size_t frame_count() const;
    /// The simulation's step at frame `index`; steps rise.
    std::int64_t step(std::size_t index) const;
    /// All that the species with this index in a frame ever has, rising.
    std::vector<std::uint32_t> ids(std::size_t species) const;
    /// All of the frame as it was recorded but its obstacles, which the file does not hold.
    Frame frame(std::size_t index) const;

private:
    class File;
    std::unique_ptr<File> file_;
};

}  // namespace throng
