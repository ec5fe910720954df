#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "throng/formats/grid/pixel_map.h"
#include "throng/simulation/inputs.h"

namespace throng {

class TrackSource;
struct TrackOptions;

/// How the program around the catalog gets at files. Each function throws InputError.
struct FileAccess {
    std::function<std::string(const std::string& path)> load;
    std::function<GrayPicture(std::string_view bytes, const std::string& name)> decode_png;
    std::function<Raster(std::string_view bytes, const std::string& name, CellUnit)> decode_tiff;
    /// For a folder, HDF5 or a .npz; it returns null for any other file. Empty in the studio.
    std::function<std::unique_ptr<TrackSource>(const std::string& path, const TrackOptions&)>
        open_tracks;
};

/// Parses the files that a scenario names, each by its content and not by its extension.
class LoadedInputs : public Inputs {
public:
    /// Warnings for the user are added to `notes`, which must outlive this.
    LoadedInputs(FileAccess access, std::vector<std::string>& notes);

    void warn(const std::string& text) override { notes_->push_back(text); }
    SolidMap solid_map(const std::string& path) override;
    Raster raster(const std::string& path, CellUnit unit) override;
    std::vector<StartRow> start_rows(const std::string& path, const StartQuery& query) override;
    std::string text(const std::string& path) override;
    std::shared_ptr<const CellPattern> pattern(const std::string& path) override;

private:
    std::string load(const std::string& path) const;

    FileAccess access_;
    std::vector<std::string>* notes_;
};

}  // namespace throng
