#include <nlohmann/json.hpp>

#include "throng/core/text.h"
#include "throng/scenario/built_in.h"
#include "throng/tracks/measure_tracks.h"

namespace throng {
namespace {

using Json = nlohmann::ordered_json;

Json or_null(std::optional<double> value) {
    return value ? Json(*value) : Json(nullptr);
}

Json or_null(const std::string& text) {
    return text.empty() ? Json(nullptr) : Json(text);
}

void fill(Json& json, const TrackMeasures& measures) {
    const TrackInfo& info = measures.info;
    json["file"] = info.name;
    json["kind"] = info.kind;
    json["columns"] = Json::object();
    for (const auto& [role, name] : info.columns) json["columns"][role] = name;
    json["species"] = or_null(info.species);
    json["point"] = or_null(info.point);
    json["y_axis"] = info.y_down ? "down" : "up";
    json["reading"] = Json::object();
    for (const auto& [name, text] : info.facts) json["reading"][lowercase(name)] = text;
    json["dimensions"] = info.dimensions;
    json["fps"] = or_null(info.fps);
    json["scale"] = info.scale;
    json["unit"] = or_null(info.unit);
    json["headings"] = measures.stored_headings ? "stored" : "steps";
    json["frames"] = info.frames;
    json["individuals"] = info.individuals;
    json["missing_share"] = measures.missing_share;
    json["heading_frames"] = measures.heading_frames;
    json["distance_frames"] = measures.distance_frames;
    for (const Metric& metric : measures.mean) json["mean"][metric.name] = or_null(metric.value);
}

}  // namespace

std::string to_json(const Measurement& measurement) {
    Json json;
    json["format"] = measurement_format;
    json["version"] = version();
    fill(json, measurement.tracks);
    if (measurement.compared) fill(json["compared"], *measurement.compared);
    // A file's name need not be UTF-8.
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace throng
