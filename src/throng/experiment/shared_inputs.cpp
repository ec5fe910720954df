#include "throng/experiment/shared_inputs.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "throng/core/error.h"
#include "throng/core/hash.h"
#include "throng/io/files.h"
#include "throng/io/raster/geotiff.h"
#include "throng/io/raster/image.h"
#include "throng/io/tracks/track_files.h"
#include "throng/io/tracks/track_source.h"
#include "throng/params/value.h"

namespace throng {
namespace {

constexpr std::size_t max_warnings = 8;
// A sweep over the frames of a start file must not keep them all.
constexpr std::size_t max_remembered = 64;

}  // namespace

SharedInputs::SharedInputs(std::uint64_t memory_bytes, std::map<std::string, std::string> files)
    : memory_bytes_(memory_bytes), bytes_(std::move(files)) {}

const std::string& SharedInputs::bytes_of(const std::string& path) const {
    if (!bytes_.contains(path)) bytes_.emplace(path, read_file(path, memory_bytes_));
    return bytes_.at(path);
}

template <class Parsed, class Parse>
Parsed SharedInputs::remembered(std::map<std::string, Parsed>& known, const std::string& key,
                                const Parse& parse) {
    const std::scoped_lock lock(mutex_);
    if (const auto found = known.find(key); found != known.end()) return found->second;
    std::vector<std::string> notes;
    const auto decode_tiff = [&](std::string_view bytes, const std::string& name, CellUnit unit) {
        return decode_geotiff(bytes, name, unit, memory_bytes_, notes);
    };
    LoadedInputs files({[&](const std::string& path) { return bytes_of(path); }, decode_png,
                        decode_tiff, open_track_container},
                       notes);
    Parsed parsed = parse(files);
    for (const std::string& note : notes) warn(note);
    if (known.size() == max_remembered) known.clear();
    known.emplace(key, parsed);
    return parsed;
}

void SharedInputs::warn(const std::string& text) {
    const std::scoped_lock lock(mutex_);
    if (warnings_.size() < max_warnings &&
        std::find(warnings_.begin(), warnings_.end(), text) == warnings_.end())
        warnings_.push_back(text);
}

SolidMap SharedInputs::solid_map(const std::string& path) {
    return remembered(maps_, path, [&](Inputs& files) { return files.solid_map(path); });
}

Raster SharedInputs::raster(const std::string& path, CellUnit unit) {
    return remembered(rasters_, fmt::format("{} {}", static_cast<int>(unit), path),
                      [&](Inputs& files) { return files.raster(path, unit); });
}

std::vector<StartRow> SharedInputs::start_rows(const std::string& path, const StartQuery& query) {
    const Value::List key = {path,
                             query.species,
                             query.frame ? Value(*query.frame) : Value(""),
                             query.dimensions,
                             query.roles,
                             Value::List(query.columns.begin(), query.columns.end()),
                             Value::List(query.all_species.begin(), query.all_species.end())};
    return remembered(starts_, to_toml(key),
                      [&](Inputs& files) { return files.start_rows(path, query); });
}

std::string SharedInputs::text(const std::string& path) {
    return remembered(texts_, path, [&](Inputs& files) { return files.text(path); });
}

std::shared_ptr<const CellPattern> SharedInputs::pattern(const std::string& path) {
    return remembered(patterns_, path, [&](Inputs& files) { return files.pattern(path); });
}

std::vector<std::string> SharedInputs::warnings() const {
    const std::scoped_lock lock(mutex_);
    return warnings_;
}

std::map<std::string, std::string> SharedInputs::files() const {
    const std::scoped_lock lock(mutex_);
    return bytes_;
}

std::string SharedInputs::digest(const std::string& path) const {
    const std::scoped_lock lock(mutex_);
    try {
        std::error_code ignored;
        if (!std::filesystem::is_directory(path, ignored))
            return fmt::format("{:016x}", hash_text(bytes_of(path)));
        std::string digests;
        for (const std::filesystem::path& file : track_files_in(path))
            digests += fmt::format("{} {}\n", file.filename().string(),
                                   hash_text(read_file(file, memory_bytes_)));
        return fmt::format("{:016x}", hash_text(digests));
    } catch (const InputError&) {
        return "";  // an axis may take the place of a file that the scenario names
    }
}

}  // namespace throng
