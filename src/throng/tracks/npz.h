#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "throng/tracks/npy.h"
#include "throng/tracks/rows/track_rows.h"

namespace throng {

/// The arrays of a .npz, whether libzip unpacks it or the studio's page. Throws InputError.
class NpzArchive {
public:
    using Unpack = std::function<StoredBytes(const std::string& member)>;

    NpzArchive(std::string name, const std::vector<std::string>& members, Unpack unpack);

    const std::string& name() const { return name_; }
    const std::vector<std::string>& names() const { return names_; }
    bool has(const std::string& array) const;
    NpyArray array(const std::string& array) const;
    /// Of an array with a single value.
    std::optional<double> number(const std::string& name) const;

private:
    std::string name_;
    Unpack unpack_;
    std::vector<std::string> names_;
};

std::unique_ptr<TrackSource> npz_tracks(const NpzArchive& archive, const TrackOptions& options,
                                        const ScratchMaker& scratch);

/// Adds one with an array for each column, as TRex writes one for each individual.
void read_npz_individual(const NpzArchive& archive, const TrackOptions& options,
                         std::uint32_t individual, TrackRows& rows);

/// Whether it is such a one.
bool npz_has_positions(const NpzArchive& archive, const TrackOptions& options);

}  // namespace throng
