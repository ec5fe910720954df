#pragma once

// For the HDF5 files of other programs, in which nothing is trusted.

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "throng/core/error.h"
#include "throng/io/tracks/tracks_hdf5.h"
#include "throng/tracks/tracks.h"

namespace throng {
namespace hdf5 {

/// Turns a Failure into an InputError for the file `name`.
template <class Action>
auto guarded(const std::string& name, const Action& action) {
    prepare();
    try {
        return action();
    } catch (const Failure&) {
        throw InputError(name +
                         ": this HDF5 file is damaged, or is packed by a filter that is not "
                         "installed; save it again, plain or with gzip");
    }
}

/// Empty unless it is a single number.
std::optional<double> number_attribute(hid_t owner, const char* name);

/// None if there is no such attribute.
std::vector<std::string> text_attribute(hid_t owner, const char* name);

/// Whether the file itself holds the dataset `name`, and no link to elsewhere.
bool holds(hid_t file, const char* name);

/// Throws InputError for the file `file_name` unless all of the dataset is numbers that the file
/// holds.
std::shared_ptr<Handle> open_numbers(hid_t file, const char* name, const std::string& file_name);

/// None if there is no such dataset, or if it holds no text.
std::vector<std::string> texts_of(hid_t file, const char* name);

}  // namespace hdf5

/// One body point of SLEAP's analysis file. Throws InputError or hdf5::Failure.
std::unique_ptr<TrackSource> sleap_tracks(hid_t file, const std::string& name,
                                          const TrackOptions& options);

}  // namespace throng
