#include "throng/formats/result_tables.h"

#include <fmt/compile.h>

#include <array>
#include <cmath>
#include <map>
#include <string>

#include "throng/params/by_agent.h"

namespace throng {
namespace {

template <class Number>
void add_cell(std::string& line, Number number) {
    std::array<char, 32> digits{};
    line += ',';
    line.append(digits.data(), fmt::format_to(digits.data(), FMT_COMPILE("{}"), number));
}

std::string_view mood(const SpeciesFrame& species, std::size_t agent) {
    if (species.boldness.empty()) return "";
    return species.boldness[agent] > bold_above ? "bold" : "timid";
}

/// For each value in which any species differs, by name, that of this one; null if it has none.
std::map<std::string, const OwnValues*> own_columns(const Frame& frame, const SpeciesFrame& own) {
    std::map<std::string, const OwnValues*> columns;
    for (const SpeciesFrame& species : frame.species)
        for (const OwnValues& values : species.own_values) columns[values.name] = nullptr;
    for (const OwnValues& values : own.own_values) columns[values.name] = &values;
    return columns;
}

}  // namespace

void write_metrics_csv(const ByteWriter::Sink& sink, const MetricTable& table) {
    std::string line = "step";
    for (const std::string& name : table.names) line += "," + name;
    sink(line += '\n');
    for (std::size_t row = 0; row < table.steps.size(); ++row) {
        line = std::to_string(table.steps[row]);
        for (std::size_t column = 0; column < table.names.size(); ++column) {
            const double value = table.values[row * table.names.size() + column];
            if (std::isnan(value)) {
                line += ',';
            } else {
                add_cell(line, value);
            }
        }
        sink(line += '\n');
    }
}

void write_agents_csv(const ByteWriter::Sink& sink, const Frame& frame) {
    const auto axes = static_cast<std::size_t>(frame.scenery.dimensions);
    std::string line = axes == 3 ? "species,id,x,y,z,hx,hy,hz,mood" : "species,id,x,y,hx,hy,mood";
    for (const auto& column : own_columns(frame, {})) line += "," + column.first;
    sink(line += '\n');
    for (const SpeciesFrame& species : frame.species) {
        const auto columns = own_columns(frame, species);
        for (std::size_t agent = 0; agent < species.ids.size(); ++agent) {
            line = species.name;
            add_cell(line, species.ids[agent]);
            for (std::size_t axis = 0; axis < axes; ++axis)
                add_cell(line, species.positions[agent * axes + axis]);
            for (std::size_t axis = 0; axis < axes; ++axis)
                add_cell(line, species.headings[agent * axes + axis]);
            line += ',';
            line += mood(species, agent);
            for (const auto& [name, own] : columns) {
                if (own) {
                    add_cell(line, own->values[agent]);
                } else {
                    line += ',';
                }
            }
            sink(line += '\n');
        }
    }
}

}  // namespace throng
