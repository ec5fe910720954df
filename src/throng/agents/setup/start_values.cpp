#include "throng/agents/setup/start_values.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "throng/core/error.h"

namespace throng {
namespace {

void add_paths(const std::string& path, const Value& value, std::vector<std::string>& paths) {
    if (!value.is_table()) return;
    if (value.table().find("column") != nullptr) {
        paths.push_back(path);
        return;
    }
    const auto& [keys, parts] = value.table();
    for (std::size_t i = 0; i < keys.size(); ++i)
        if (parts[i].is_table()) add_paths(join_path(path, keys[i]), parts[i], paths);
}

}  // namespace

std::vector<std::string> paths_with_columns(const Settings& settings, const std::string& species) {
    const std::string prefix = "species." + species + ".";
    const auto& values = settings.used().values;
    std::vector<std::string> paths;
    for (auto entry = values.lower_bound(prefix);
         entry != values.end() && entry->first.starts_with(prefix); ++entry)
        add_paths(entry->first, entry->second.value, paths);
    std::sort(paths.begin(), paths.end());
    return paths;
}

void take_start_values(const Settings& settings, const std::string& species,
                       const std::vector<StartRow>& rows, StartValues& values) {
    const std::string& file = settings.get("species." + species + ".start.file").text();
    const std::vector<std::string> paths = paths_with_columns(settings, species);
    for (std::size_t index = 0; index < paths.size(); ++index) {
        const std::string& path = paths[index];
        const Parameter number{.range = settings.find(path)->range};
        auto cells = std::make_shared<std::vector<float>>();
        cells->reserve(rows.size());
        for (const StartRow& row : rows) {
            const double cell = row.values.at(index);
            try {
                const Value value = checked(number, std::isnan(cell) ? Value() : cell);
                cells->push_back(static_cast<float>(value.number()));
            } catch (const InputError& error) {
                throw InputError(fmt::format("{}:{}: column '{}', for {}: {}", file, row.line,
                                             settings.get(path + ".column").text(), path,
                                             error.what()));
            }
        }
        values[path] = std::move(cells);
    }
}

void save_start_values(const Settings& settings, const StartValues& values, ByteWriter& writer) {
    if (values.empty()) return;
    for (const std::string& species : settings.names("species")) {
        for (const std::string& path : paths_with_columns(settings, species)) {
            const std::vector<float>& cells = *values.at(path);
            writer.put<std::uint64_t>(cells.size());
            writer.put_array(cells.data(), cells.size());
        }
    }
}

StartValues load_start_values(const Settings& settings, ByteReader& reader) {
    StartValues values;
    for (const std::string& species : settings.names("species")) {
        for (const std::string& path : paths_with_columns(settings, species)) {
            auto cells = std::make_shared<std::vector<float>>(reader.get_count(sizeof(float)));
            reader.get_array(cells->data(), cells->size());
            const Range& range = settings.find(path)->range;
            for (const float cell : *cells) {
                require_intact(
                    cell >= static_cast<float>(range.low) && cell <= static_cast<float>(range.high),
                    "a value from a start file is out of range");
            }
            values[path] = std::move(cells);
        }
    }
    return values;
}

}  // namespace throng
