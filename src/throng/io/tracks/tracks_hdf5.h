#pragma once

#include <hdf5.h>

#include <cstdint>
#include <exception>
#include <filesystem>
#include <type_traits>
#include <utility>
#include <vector>

/// What the writer and the reader of tracks.h5 need of HDF5's C interface.
namespace throng::hdf5 {

/// The newest that is read. A file has it only if a species is stored in rows.
inline constexpr std::int64_t tracks_format = 2;
inline constexpr std::int64_t format_without_rows = 1;
/// Within the group of a species that has a row for each agent and frame, in place of columns.
inline constexpr const char* rows_group = "rows";
/// Within a species' group, and only where one of its values differs by agent.
inline constexpr const char* own_values_group = "values";
/// Within a species' group; the files of release 0.1.0 lack it.
inline constexpr const char* speeds_dataset = "speeds";

/// A call into HDF5 failed. Callers turn this into a message that names the file.
struct Failure : std::exception {
    explicit Failure(int code) : error_number(code) {}
    int error_number;  ///< errno; 0 if the system reported nothing
};

/// Keeps HDF5 from printing its errors. Call it first in each thread and each public function.
void prepare();

/// Passes on what HDF5 returned, or throws Failure if that is negative.
std::int64_t check(std::int64_t result);

/// Owns an identifier of any kind.
class Handle {
public:
    Handle() = default;
    explicit Handle(hid_t id) : id_(check(id)) {}
    Handle(Handle&& other) noexcept : id_(other.release()) {}
    Handle& operator=(Handle&& other) noexcept {
        std::swap(id_, other.id_);
        return *this;
    }
    ~Handle() {
        if (id_ >= 0) H5Idec_ref(id_);
    }

    operator hid_t() const { return id_; }
    hid_t release() { return std::exchange(id_, H5I_INVALID_HID); }

private:
    hid_t id_ = H5I_INVALID_HID;
};

using Shape = std::vector<hsize_t>;

template <class T>
hid_t type_of() {
    if constexpr (std::is_same_v<T, double>) return H5T_NATIVE_DOUBLE;
    if constexpr (std::is_same_v<T, float>) return H5T_NATIVE_FLOAT;
    if constexpr (std::is_same_v<T, std::int64_t>) return H5T_NATIVE_INT64;
    if constexpr (std::is_same_v<T, std::uint64_t>) return H5T_NATIVE_UINT64;
    if constexpr (std::is_same_v<T, std::uint32_t>) return H5T_NATIVE_UINT32;
    return H5I_INVALID_HID;
}

/// Settings for opening or creating a file.
Handle file_access();

/// For reading. Throws InputError if another program is writing the file, and else Failure.
Handle open_file(const std::filesystem::path& path);

/// A scalar space for an empty shape.
Handle space_of(const Shape& shape);

Shape shape_of(hid_t dataset);

/// Deflate packs about a thousandfold at most.
inline constexpr double max_packing = 1100;

/// The bytes that the dataset takes in its file: what it claims, but no more than the file has.
double stored_bytes(hid_t dataset);

/// Empty unless the dataset is stored in chunks.
Shape chunk_of(hid_t dataset);

/// For reading. HDF5 allocates a whole chunk and a whole value before it reads either, so this
/// throws Failure for sizes that the file cannot hold.
Handle open_dataset(hid_t owner, const char* name);

/// The dataset's space, with a block of `shape` selected that starts at row `first`.
Handle select_rows(hid_t dataset, hsize_t first, const Shape& shape);

}  // namespace throng::hdf5
