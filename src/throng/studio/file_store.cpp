#include "throng/studio/file_store.h"

#include <fmt/core.h>

#include <utility>

#include "throng/core/text.h"
#include "throng/scenario/loaded_inputs.h"
#include "throng/studio/protocol/failure.h"

namespace throng::studio {
namespace {

constexpr std::size_t max_files = 1000;
constexpr std::size_t max_name_bytes = 1000;

std::string base_name(const std::string& path) {
    return path.substr(path.find_last_of("/\\") + 1);
}

GrayPicture picture_of(const RequestPart& image) {
    constexpr std::size_t channels = 4;
    GrayPicture map{static_cast<std::uint32_t>(image["width"].whole(1, SolidMap::max_side)),
                    static_cast<std::uint32_t>(image["height"].whole(1, SolidMap::max_side))};
    const std::size_t cells = std::size_t{map.width} * map.height;
    const std::string_view pixels = image["pixels"].bytes();
    if (pixels.size() != channels * cells)
        image["pixels"].expected(fmt::format("{} bytes", channels * cells));
    map.shades.resize(cells);
    const auto* rgba = reinterpret_cast<const std::uint8_t*>(pixels.data());
    for (std::size_t cell = 0; cell < cells; ++cell)
        map.shades[cell] = shade_of(rgba + channels * cell);
    return map;
}

}  // namespace

std::size_t FileStore::File::size() const {
    return bytes.size() + (picture ? picture->shades.size() : 0);
}

void FileStore::put(const RequestPart& request) {
    const std::string name = base_name(request["name"].text());
    if (name.empty() || name.size() > max_name_bytes) request["name"].expected("a file's name");
    ++version_;
    if (request["bytes"].is_null()) {
        files_.erase(name);
        return;
    }
    File file{std::string(request["bytes"].bytes())};
    if (!request["image"].is_null()) file.picture = picture_of(request["image"]);

    std::size_t total = file.size();
    for (const auto& [other, kept] : files_)
        if (other != name) total += kept.size();
    if (total > host_->budget.files || (files_.size() == max_files && !files_.contains(name))) {
        throw InputError(fmt::format(
            "{}: the studio keeps up to {} files and {} in all; load the page anew to make room",
            name, max_files, format_bytes(static_cast<double>(host_->budget.files))));
    }
    files_[name] = std::move(file);
}

GrayPicture FileStore::decode_png(std::string_view bytes, const std::string& path) const {
    if (host_->decode_png) return host_->decode_png(bytes, path);
    if (const auto& picture = files_.at(base_name(path)).picture) return *picture;
    throw InputError(path + ": the browser could not read this PNG picture; save it again");
}

const std::string& FileStore::bytes_of(const std::string& path) const {
    if (const auto file = files_.find(base_name(path)); file != files_.end())
        return file->second.bytes;
    throw MissingFile(path + ": the scenario needs this file; drop it on the page",
                      base_name(path));
}

std::unique_ptr<ScenarioRun> FileStore::start(const Settings& settings,
                                              const ExecutionOptions& execution,
                                              std::vector<std::string>& notes,
                                              const Extra& extra) const {
    std::optional<std::string> missing;
    const auto load = [&](const std::string& path) {
        if (extra.contains(path)) return extra.at(path);
        if (!files_.contains(base_name(path))) missing = base_name(path);
        return bytes_of(path);
    };
    const auto png = [&](std::string_view bytes, const std::string& path) {
        return decode_png(bytes, path);
    };
    const auto tiff = [&](std::string_view bytes, const std::string& path, CellUnit unit) {
        if (host_->decode_tiff) return host_->decode_tiff(bytes, path, unit, notes);
        throw InputError(path +
                         ": this page cannot read GeoTIFF; save the heights as an ESRI ASCII grid "
                         "(.asc), or open the scenario with `throng studio`");
    };
    LoadedInputs inputs({load, png, tiff}, notes);
    try {
        return ScenarioRun::start(settings, inputs, execution);
    } catch (const InputError& error) {
        if (missing) throw MissingFile(error.what(), *missing);
        throw;
    }
}

}  // namespace throng::studio
