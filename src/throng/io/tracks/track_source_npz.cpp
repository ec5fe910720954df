#include <fmt/core.h>
#include <zip.h>

#include <array>

#include "throng/core/error.h"
#include "throng/formats/text_file.h"
#include "throng/io/memory.h"
#include "throng/io/tracks/track_files.h"

namespace throng {
namespace {

[[noreturn]] void refuse_damaged_zip(const std::string& name) {
    throw InputError(name + ": this .npz is damaged or cut short; save it again");
}

/// It is unpacked whole, as far as there are bytes: the size that the archive states is unused.
StoredBytes unzipped(zip_t* zip, const std::string& name, const std::string& member,
                     std::uint64_t max_bytes) {
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(zip_fopen(zip, member.c_str(), 0),
                                                                 zip_fclose);
    if (!file) refuse_damaged_zip(name);
    const auto bytes = std::make_shared<std::string>();
    std::array<char, 1U << 14U> piece{};
    while (const zip_int64_t count = zip_fread(file.get(), piece.data(), piece.size())) {
        if (count < 0) refuse_damaged_zip(name);
        if (bytes->size() > max_bytes)
            throw InputError(
                fmt::format("{}: the array {} is too large to unpack in memory; save it as a .npy",
                            name, excerpt(member.substr(0, member.rfind('.')))));
        bytes->append(piece.data(), static_cast<std::size_t>(count));
    }
    return {bytes->size(), [bytes](std::uint64_t offset, std::size_t count, char* into) {
                bytes->copy(into, count, offset);
            }};
}

}  // namespace

NpzArchive open_npz(const std::string& path) {
    zip_t* const opened = zip_open(path.c_str(), ZIP_RDONLY, nullptr);
    if (opened == nullptr) {
        stored_file(path);  // says why, if the file cannot be read at all
        refuse_damaged_zip(path);
    }
    const std::shared_ptr<zip_t> zip(opened, zip_discard);
    std::vector<std::string> members;
    for (zip_int64_t index = 0; index < zip_get_num_entries(opened, 0); ++index)
        if (const char* member = zip_get_name(opened, static_cast<zip_uint64_t>(index), 0))
            members.emplace_back(member);
    return {path, members, [zip, path, room = usable_memory() / 16](const std::string& member) {
                return unzipped(zip.get(), path, member, room);
            }};
}

}  // namespace throng
