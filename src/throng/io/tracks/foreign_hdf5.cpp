#include "throng/io/tracks/foreign_hdf5.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <functional>

namespace throng::hdf5 {
namespace {

/// What was never written reads as the fill value, which is 0 unless the file makes it a gap.
bool is_written(hid_t dataset, hid_t settings, std::size_t value_bytes) {
    const Shape shape = shape_of(dataset);
    const Shape chunk = chunk_of(dataset);
    auto bytes = static_cast<double>(value_bytes);
    for (const hsize_t side : shape) bytes *= static_cast<double>(side);
    if (bytes > stored_bytes(dataset) * (chunk.empty() ? 1 : max_packing)) return false;

    double fill = 0;
    const bool has_fill = H5Pget_fill_value(settings, H5T_NATIVE_DOUBLE, &fill) >= 0;
    if (chunk.empty() || (has_fill && !is_position({fill}))) return true;
    double chunks = 1;
    for (std::size_t axis = 0; axis < std::min(shape.size(), chunk.size()); ++axis)
        chunks *= std::ceil(static_cast<double>(shape[axis]) / static_cast<double>(chunk[axis]));
    hsize_t written = 0;
    check(H5Dget_num_chunks(dataset, Handle(H5Dget_space(dataset)), &written));
    return static_cast<double>(written) >= chunks;
}

bool lies_elsewhere(hid_t settings) {
    return H5Pget_external_count(settings) != 0 || H5Pget_layout(settings) == H5D_VIRTUAL;
}

/// `read` fills a buffer with values of the type that it is given.
std::vector<std::string> read_texts(hid_t type, hid_t space,
                                    const std::function<herr_t(hid_t, void*)>& read) {
    if (H5Tget_class(type) != H5T_STRING) return {};
    const auto count = static_cast<std::size_t>(check(H5Sget_simple_extent_npoints(space)));
    const std::size_t width = H5Tget_size(type);
    if (count == 0) return {};
    if (static_cast<double>(count) * static_cast<double>(width) > 1e7) throw Failure(0);
    std::vector<std::string> texts;
    if (check(H5Tis_variable_str(type)) > 0) {
        std::vector<char*> pointers(count);
        check(read(type, static_cast<void*>(pointers.data())));
        for (char* pointer : pointers) {
            texts.emplace_back(pointer ? pointer : "");
            H5free_memory(pointer);
        }
        return texts;
    }
    std::string bytes(count * width, '\0');
    check(read(type, bytes.data()));
    for (std::size_t index = 0; index < count; ++index) {
        const std::string text = bytes.substr(index * width, width);
        texts.push_back(text.substr(0, text.find('\0')));
    }
    return texts;
}

}  // namespace

std::optional<double> number_attribute(hid_t owner, const char* name) {
    if (check(H5Aexists(owner, name)) == 0) return std::nullopt;
    const Handle attribute(H5Aopen(owner, name, H5P_DEFAULT));
    double value = 0;
    if (H5Sget_simple_extent_npoints(Handle(H5Aget_space(attribute))) != 1 ||
        H5Aread(attribute, H5T_NATIVE_DOUBLE, &value) < 0)
        return std::nullopt;
    return value;
}

bool holds(hid_t file, const char* name) {
    H5L_info_t link{};
    return check(H5Lexists(file, name, H5P_DEFAULT)) > 0 &&
           check(H5Lget_info(file, name, &link, H5P_DEFAULT)) >= 0 && link.type == H5L_TYPE_HARD &&
           H5Iget_type(Handle(H5Oopen(file, name, H5P_DEFAULT))) == H5I_DATASET;
}

std::vector<std::string> text_attribute(hid_t owner, const char* name) {
    if (check(H5Aexists(owner, name)) == 0) return {};
    const Handle attribute(H5Aopen(owner, name, H5P_DEFAULT));
    return read_texts(Handle(H5Aget_type(attribute)), Handle(H5Aget_space(attribute)),
                      [&](hid_t type, void* into) { return H5Aread(attribute, type, into); });
}

std::vector<std::string> texts_of(hid_t file, const char* name) {
    if (!holds(file, name)) return {};
    const Handle dataset = open_dataset(file, name);
    if (lies_elsewhere(Handle(H5Dget_create_plist(dataset)))) return {};
    return read_texts(Handle(H5Dget_type(dataset)), Handle(H5Dget_space(dataset)),
                      [&](hid_t type, void* into) {
                          return H5Dread(dataset, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, into);
                      });
}

std::shared_ptr<Handle> open_numbers(hid_t file, const char* name, const std::string& file_name) {
    auto dataset = std::make_shared<Handle>(open_dataset(file, name));
    const Handle type(H5Dget_type(*dataset));
    const Handle settings(H5Dget_create_plist(*dataset));
    const auto refuse = [&](const char* problem) {
        throw InputError(fmt::format("{}: the dataset '{}' {}", file_name, name, problem));
    };
    if (H5Tget_class(type) != H5T_FLOAT && H5Tget_class(type) != H5T_INTEGER)
        refuse("does not hold numbers");
    if (lies_elsewhere(settings))
        refuse("lies in other files; expected one that holds its own values");
    if (!is_written(*dataset, settings, H5Tget_size(type)))
        refuse("has more places than the file has values for; it was not written to its end");
    return dataset;
}

}  // namespace throng::hdf5
