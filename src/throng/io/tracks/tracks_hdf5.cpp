#include "throng/io/tracks/tracks_hdf5.h"

#include <algorithm>
#include <cerrno>
#include <string_view>

#include "throng/core/error.h"

namespace throng::hdf5 {
namespace {

double file_bytes(hid_t object) {
    hsize_t bytes = 0;
    check(H5Fget_filesize(Handle(H5Iget_file_id(object)), &bytes));
    return static_cast<double>(bytes);
}

bool last_error_says(std::string_view words) {
    const auto look = [](unsigned /*depth*/, const H5E_error2_t* error, void* wanted) -> herr_t {
        auto& sought = *static_cast<std::string_view*>(wanted);
        if (error->desc && std::string_view(error->desc).find(sought) != std::string_view::npos)
            sought = {};
        return 0;
    };
    H5Ewalk2(H5E_DEFAULT, H5E_WALK_UPWARD, look, &words);
    return words.empty();
}

}  // namespace

void prepare() {
    // At exit HDF5 closes what is still open, and crashes on a file that it failed to write.
    [[maybe_unused]] static const herr_t once = H5dont_atexit();
    H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
    errno = 0;
}

std::int64_t check(std::int64_t result) {
    if (result < 0) throw Failure(errno);
    return result;
}

Handle file_access() {
    Handle access(H5Pcreate(H5P_FILE_ACCESS));
    // Network and cluster file systems often have no locks, and a finished file never changes.
    check(H5Pset_file_locking(access, false, true));
    return access;
}

Handle open_file(const std::filesystem::path& path) {
    const Handle access = file_access();
    // With h5py's driver, the library would insist on sharing a file that h5py has open.
    check(H5Pset_fapl_stdio(access));
    hid_t file = H5Fopen(path.c_str(), H5F_ACC_RDONLY, access);
    // This one clears the reasons for a failure, which the usual driver keeps.
    const Handle usual = file_access();
    if (file < 0) file = H5Fopen(path.c_str(), H5F_ACC_RDONLY, usual);
    // The second reason is that of a file which is open in this very process.
    if (file < 0 &&
        (last_error_says("already open for write") || last_error_says("file locking"))) {
        throw InputError(path.string() +
                         ": another program, such as h5py, has this file open for writing; close "
                         "it there. If that program was killed, `h5clear -s` frees the file");
    }
    return Handle(file);
}

Handle space_of(const Shape& shape) {
    if (shape.empty()) return Handle(H5Screate(H5S_SCALAR));
    return Handle(H5Screate_simple(static_cast<int>(shape.size()), shape.data(), nullptr));
}

Shape shape_of(hid_t dataset) {
    const Handle space(H5Dget_space(dataset));
    Shape shape(check(H5Sget_simple_extent_ndims(space)));
    check(H5Sget_simple_extent_dims(space, shape.data(), nullptr));
    return shape;
}

double stored_bytes(hid_t dataset) {
    return std::min(static_cast<double>(H5Dget_storage_size(dataset)), file_bytes(dataset));
}

Shape chunk_of(hid_t dataset) {
    const Handle settings(H5Dget_create_plist(dataset));
    if (H5Pget_layout(settings) != H5D_CHUNKED) return {};
    Shape chunk(H5S_MAX_RANK);
    chunk.resize(check(H5Pget_chunk(settings, H5S_MAX_RANK, chunk.data())));
    return chunk;
}

Handle open_dataset(hid_t owner, const char* name) {
    Handle dataset(H5Dopen2(owner, name, H5P_DEFAULT));
    auto bytes = static_cast<double>(H5Tget_size(Handle(H5Dget_type(dataset))));
    for (const hsize_t side : chunk_of(dataset)) bytes *= static_cast<double>(side);
    if (bytes > max_packing * file_bytes(dataset)) throw Failure(0);
    return dataset;
}

Handle select_rows(hid_t dataset, hsize_t first, const Shape& shape) {
    Handle space(H5Dget_space(dataset));
    Shape start(shape.size());
    start.at(0) = first;
    check(H5Sselect_hyperslab(space, H5S_SELECT_SET, start.data(), nullptr, shape.data(), nullptr));
    return space;
}

}  // namespace throng::hdf5
