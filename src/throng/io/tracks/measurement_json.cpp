#include <nlohmann/json.hpp>

#include "throng/core/text.h"
#include "throng/scenario/built_in.h"
#include "throng/stats/track_comparison.h"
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

// NaN is written as null.

Json json_of(const Estimate& estimate) {
    return {{"value", estimate.value}, {"low", estimate.low}, {"high", estimate.high}};
}

Json tank_of(const TrackMeasures& measures) {
    if (!measures.tank) return nullptr;
    const auto& [shape, center, half] = *measures.tank;
    Json json{{"shape", name_of(shape)},
              {"source", measures.tank_source},
              {"center", Json::array({center[0], center[1]})}};
    if (shape == Tank::Shape::round)
        json["radius"] = half[0];
    else
        json["size"] = Json::array({2 * half[0], 2 * half[1]});
    return json;
}

void fill_observed(Json& json, const TrackMeasures& measures) {
    const Observations& observed = measures.observed;
    for (const Observable& observable : observed.observables)
        json["observables"][observable.name] = {{"unit", or_null(observable.unit)},
                                                {"absolute", observable.has_sides()},
                                                {"count", observable.values.size()},
                                                {"mean", json_of(mean_of(observable))},
                                                {"median", median_of(observable)}};
    json["autocorrelation"] = {{"lags", observed.autocorrelation.lags},
                               {"values", observed.autocorrelation.values}};
    json["leads"] = Json::object();
    for (std::uint32_t individual = 0; individual < observed.leadership.individuals; ++individual)
        json["leads"][measures.info.label(individual)] = observed.leadership.leads[individual];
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
    json["label"] = measures.label;
    json["first_frame"] = info.first_frame;
    json["last_frame"] = info.last_frame;
    json["smooth"] = measures.smooth;
    json["tank"] = tank_of(measures);
    fill_observed(json, measures);
}

}  // namespace

std::string to_json(const Measurement& measurement) {
    Json json;
    json["format"] = measurement_format;
    json["version"] = version();
    fill(json, measurement.tracks);
    Json comparisons = Json::array();
    for (const TrackMeasures& set : measurement.compared) {
        Json& other = comparisons.emplace_back();
        fill(other, set);
        other["differences"] = Json::object();
        for (const ObservedDifference& difference :
             differences_between(measurement.tracks.observed, set.observed))
            other["differences"][difference.first->name] = {
                {"mean", json_of(difference.of_means)},
                {"wasserstein", json_of(difference.wasserstein)},
                {"hellinger", difference.hellinger}};
    }
    if (!comparisons.empty()) json["compared"] = comparisons.front();
    json["comparisons"] = std::move(comparisons);
    // A file's name need not be UTF-8.
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace throng
