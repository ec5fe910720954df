#include "throng/studio/views/views.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "throng/simulation/battlefield.h"
#include "throng/simulation/board.h"
#include "throng/studio/protocol/plain.h"

namespace throng::studio {
namespace {

// Every WebGL2 takes textures of this size. Layers are sent with each frame.
constexpr std::uint32_t most_ground_cells = 2048;
constexpr std::uint32_t most_layer_cells = 512;

/// With up to `most` cells a side, each the one at its center.
template <class Cell>
Value describe_grid(std::uint32_t width, std::uint32_t height, const std::vector<Cell>& cells,
                    std::uint32_t most, const char* key, Body& body) {
    const std::size_t columns = std::min(width, most);
    const std::size_t rows = std::min(height, most);
    std::vector<Cell> kept(columns * rows);
    for (std::size_t row = 0; row < rows; ++row) {
        const Cell* source = cells.data() + (2 * row + 1) * height / (2 * rows) * width;
        for (std::size_t column = 0; column < columns; ++column)
            kept[row * columns + column] = source[(2 * column + 1) * width / (2 * columns)];
    }
    return object({{"width", whole(columns)}, {"height", whole(rows)}, {key, body.add(kept)}});
}

Value describe_raster(const Raster& raster, std::uint32_t most, Body& body) {
    return describe_grid(raster.width, raster.height, raster.values, most, "values", body);
}

std::vector<std::size_t> quotas_of(const Frame& frame, const Watch& watch) {
    std::vector<std::size_t> quotas;
    quotas.reserve(frame.species.size());
    for (const SpeciesFrame& species : frame.species) quotas.push_back(species.ids.size());
    std::size_t agents = std::accumulate(quotas.begin(), quotas.end(), std::size_t{0});
    if (agents <= watch.max_agents) return quotas;

    std::size_t room = watch.max_agents - (watch.agent && watch.max_agents > 0 ? 1 : 0);
    // The large ones keep their proportions, which the eye reads as strength.
    const std::size_t small = room / (4 * quotas.size());
    for (const std::size_t count : quotas) {
        if (count > small) continue;
        room -= count;
        agents -= count;
    }
    for (std::size_t& count : quotas)
        if (count > small) count = static_cast<std::size_t>(std::uint64_t{count} * room / agents);
    return quotas;
}

/// The indices to send. Whether an agent is among them depends on its id, so the sample is steady.
std::vector<std::uint32_t> sample_of(const SpeciesFrame& species, std::size_t quota,
                                     const Watch& watch) {
    constexpr std::uint32_t golden = 0x9e3779b9;  // spreads successive ids evenly
    const std::size_t count = species.ids.size();
    const std::uint64_t limit = count == 0 ? 0 : (std::uint64_t{quota} << 32U) / count;
    const bool has_watched = watch.agent && watch.agent->species == species.name;
    std::vector<std::uint32_t> indices;
    indices.reserve(quota + 1);
    for (std::uint32_t index = 0; index < count; ++index) {
        const std::uint32_t id = species.ids[index];
        const std::uint32_t rank = id * golden;
        if (has_watched && id == watch.agent->id) {
            indices.push_back(index);
        } else if (rank < limit && quota > 0) {
            indices.push_back(index);
            --quota;
        }
    }
    return indices;
}

/// `width` numbers for each of `indices`, times `scale`, and rounded if they become whole.
template <class To, class From>
Value gathered(const std::vector<From>& numbers, const std::vector<std::uint32_t>& indices,
               std::size_t width, From scale, Body& body) {
    std::vector<To> kept(indices.size() * width);
    To* next = kept.data();
    for (const std::uint32_t index : indices) {
        for (std::size_t part = 0; part < width; ++part) {
            From number = numbers[index * width + part] * scale;
            if constexpr (sizeof(To) == 1) number += std::copysign(0.5F, number);
            *next++ = static_cast<To>(number);
        }
    }
    return body.add(kept);
}

Value describe_species(const Frame& frame, const SpeciesFrame& species, std::size_t quota,
                       const Watch& watch, Body& body) {
    const auto axes = static_cast<std::size_t>(frame.scenery.dimensions);
    const std::vector<std::uint32_t> sample = sample_of(species, quota, watch);
    Value tint;
    for (const OwnValues& own : species.own_values)
        if (own.name == watch.tint) tint = gathered<float>(own.values, sample, 1, 1.0F, body);
    return object(
        {{"alive", whole(alive_in(frame, species))},
         {"dead", whole(species.dead)},
         {"ids", gathered<std::uint32_t>(species.ids, sample, 1, 1U, body)},
         {"positions", gathered<float>(species.positions, sample, axes, 1.0, body)},
         {"headings", gathered<std::int8_t>(species.headings, sample, axes, 127.0F, body)},
         {"boldness", species.boldness.empty()
                          ? Value()
                          : gathered<std::uint8_t>(species.boldness, sample, 1, 255.0F, body)},
         {"ownValues", list_of(species.own_values, [](const OwnValues& own) { return own.name; })},
         {"tint", tint}});
}

const char* name_of(Chart::Style style) {
    switch (style) {
        case Chart::Style::area:
            return "area";
        case Chart::Style::dashed_line:
            return "dashed_line";
        case Chart::Style::dots:
            return "dots";
        case Chart::Style::pale_dots:
            return "pale_dots";
        case Chart::Style::line:
            break;
    }
    return "line";
}

Value describe_axis(const Chart::Axis& axis) {
    return object({{"label", axis.label}, {"low", axis.low}, {"high", axis.high}});
}

Value describe_mark(const Chart::Mark& mark) {
    constexpr std::size_t most_dots = 5000;
    const bool has_dots = mark.style == Chart::Style::dots || mark.style == Chart::Style::pale_dots;
    const auto describe_path = [&](const std::vector<Point>& path) {
        const std::size_t stride = has_dots ? path.size() / most_dots + 1 : 1;
        Value::List points;
        for (std::size_t index = 0; index < path.size(); index += stride)
            points.emplace_back(Value::List{path[index][0], path[index][1]});
        return points;
    };
    return object({{"style", name_of(mark.style)},
                   {"label", mark.label},
                   {"color", whole(mark.color)},
                   {"paths", list_of(mark.paths, describe_path)}});
}

std::optional<std::string> text_or_null(const RequestPart& field) {
    return field.is_null() ? std::nullopt : std::optional(field.text());
}

}  // namespace

Watch watch_in(const RequestPart& request) {
    Watch watch{.layer = text_or_null(request["layer"]), .tint = text_or_null(request["tint"])};
    if (!request["agent"].is_null()) watch.agent = request["agent"].agent();
    if (const RequestPart window = request["window"]; !window.is_null())
        watch.window = Region{window["low"].point(), window["high"].point()};
    watch.max_agents =
        static_cast<std::size_t>(std::min(request["maxAgents"].number(0, 1e300), 2e9));
    return watch;
}

Value describe_bitmap(const SolidMap* map, Body& body) {
    if (!map) return {};
    return describe_grid(map->width, map->height, map->solid, most_ground_cells, "solid", body);
}

Value describe_ground(const Frame& frame, bool is_metric, Body& body) {
    const Scenery& scenery = frame.scenery;
    return object({{"dimensions", scenery.dimensions},
                   {"size", list_of(scenery.size)},
                   {"wraps", scenery.wraps},
                   {"round", scenery.round},
                   {"hasCells", frame.board != nullptr},
                   {"metersPerUnit", frame.meters_per_unit},
                   {"isMetric", is_metric},
                   {"map", describe_bitmap(scenery.map.get(), body)},
                   {"heights", scenery.terrain ? describe_raster(scenery.terrain->heights,
                                                                 most_ground_cells, body)
                                               : Value()},
                   {"impassable", describe_bitmap(scenery.impassable.get(), body)}});
}

Value describe_looks(const SpeciesFrame& species, double radius) {
    return object({{"name", species.name},
                   {"color", whole(species.color)},
                   {"figure", std::string(name_of(species.figure))},
                   {"bodyLength", species.body_length},
                   {"radius", radius}});
}

Value describe_discs(const Scenery& scenery, Body& body) {
    std::vector<float> numbers;
    for (const Disc& disc : scenery.discs)
        for (const double number : {disc.center[0], disc.center[1], disc.center[2], disc.radius})
            numbers.push_back(static_cast<float>(number));
    return body.add(numbers);
}

Value describe_agents(const Frame& frame, const Watch& watch, Body& body) {
    const std::vector<std::size_t> quotas = quotas_of(frame, watch);
    Value::List all;
    for (std::size_t index = 0; index < quotas.size(); ++index)
        all.push_back(describe_species(frame, frame.species[index], quotas[index], watch, body));
    return all;
}

Value describe_layer(const std::string& name, const Layer& layer, Body& body) {
    return object({{"name", name},
                   {"title", layer.title},
                   {"unit", layer.unit},
                   {"isSight", layer.unit == sight_unit},
                   {"raster", describe_raster(layer.raster, most_layer_cells, body)},
                   {"low", list_of(layer.low)},
                   {"high", list_of(layer.high)}});
}

Value describe_chart(const Chart& chart) {
    return object({{"title", chart.title},
                   {"x", describe_axis(chart.x)},
                   {"y", describe_axis(chart.y)},
                   {"marks", list_of(chart.marks, describe_mark)}});
}

}  // namespace throng::studio
