#include "throng/catalog/loaded_inputs.h"

#include <utility>

#include "throng/formats/moving_ai.h"
#include "throng/formats/start_file.h"

namespace throng {

LoadedInputs::LoadedInputs(FileAccess access, std::vector<std::string>& notes)
    : access_(std::move(access)), notes_(&notes) {}

SolidMap LoadedInputs::solid_map(const std::string& path) {
    const std::string bytes = access_.load(path);
    return bytes.starts_with("\x89PNG") ? access_.decode_png_map(bytes, path)
                                        : parse_moving_ai_map(bytes, path);
}

std::vector<StartRow> LoadedInputs::start_rows(const std::string& path, const StartQuery& query) {
    return parse_start_file(access_.load(path), path, query, *notes_);
}

}  // namespace throng
