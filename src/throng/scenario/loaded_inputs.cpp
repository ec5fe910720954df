#include "throng/scenario/loaded_inputs.h"

#include <utility>

#include "throng/formats/grid/grids.h"
#include "throng/formats/pattern/pattern_file.h"
#include "throng/formats/text_file.h"
#include "throng/scenario/built_in.h"
#include "throng/tracks/start_file.h"

namespace throng {
namespace {

Raster shades_of(const GrayPicture& picture) {
    Raster raster{picture.width, picture.height, {picture.shades.begin(), picture.shades.end()}};
    for (float& value : raster.values) value /= 255;
    return raster;
}

}  // namespace

LoadedInputs::LoadedInputs(FileAccess access, std::vector<std::string>& notes)
    : access_(std::move(access)), notes_(&notes) {}

std::string LoadedInputs::load(const std::string& path) const {
    return is_built_in_path(path) ? std::string(built_in_map(path)) : access_.load(path);
}

SolidMap LoadedInputs::solid_map(const std::string& path) {
    const std::string bytes = load(path);
    return bytes.starts_with("\x89PNG") ? solid_map_of(access_.decode_png(bytes, path))
                                        : parse_moving_ai_map(bytes, path);
}

Raster LoadedInputs::raster(const std::string& path, CellUnit unit) {
    using std::string_view_literals::operator""sv;
    const std::string bytes = load(path);
    if (unit == CellUnit::none) {
        if (bytes.starts_with("\x89PNG")) return shades_of(access_.decode_png(bytes, path));
        unit = CellUnit::meters;
    }
    if (is_srtm_name(path)) return parse_srtm_tile(bytes, path);
    // TIFF and BigTIFF, in both byte orders.
    for (const std::string_view start : {"II*\0"sv, "MM\0*"sv, "II+\0"sv, "MM\0+"sv})
        if (bytes.starts_with(start)) return access_.decode_tiff(bytes, path, unit);
    return parse_esri_ascii(bytes, path, unit, *notes_);
}

std::vector<StartRow> LoadedInputs::start_rows(const std::string& path, const StartQuery& query) {
    if (access_.open_tracks)
        if (const auto tracks = access_.open_tracks(path, start_options(query)))
            return start_from_tracks(*tracks, query, *notes_);
    const std::string bytes = load(path);
    const bool is_npz = bytes.starts_with("PK\x03\x04") && path.ends_with(".npz");
    if (!access_.open_tracks && (is_npz || bytes.starts_with("\x89HDF")))
        throw InputError(path +
                         ": the studio cannot read HDF5 or .npz; use a CSV table or a .npy, such "
                         "as the agents.csv that `throng run --steps 0 --out DIR` makes of this "
                         "scenario");
    return parse_start_file(bytes, path, query, *notes_);
}

std::string LoadedInputs::text(const std::string& path) {
    return decode_text(load(path), path);
}

std::shared_ptr<const CellPattern> LoadedInputs::pattern(const std::string& path) {
    return std::make_shared<const CellPattern>(parse_pattern(load(path), path, *notes_));
}

}  // namespace throng
