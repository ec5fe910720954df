#include "throng/studio/file_kinds.h"

#include <functional>

#include "throng/core/text.h"
#include "throng/formats/grid/grids.h"
#include "throng/formats/pattern/pattern_file.h"
#include "throng/formats/table.h"
#include "throng/formats/text_file.h"
#include "throng/scenario/events/edit_log.h"
#include "throng/scenario/scenario.h"
#include "throng/scenario/text/toml_text.h"
#include "throng/studio/protocol/plain.h"

namespace throng::studio {
namespace {

/// The keys of the top level, but for `format`; none if it is no TOML.
std::vector<std::string> top_keys(const std::string& name, std::string_view bytes) {
    std::vector<std::string> keys;
    if (bytes.size() > max_scenario_bytes) return keys;
    try {
        for (const TomlEntry& entry : read_toml(decode_text(bytes, name)))
            if (entry.path != "format" && parent_path(entry.path).empty())
                keys.push_back(entry.path);
    } catch (const InputError&) {
        return {};
    }
    return keys;
}

bool reads_without_error(const std::function<void()>& read) {
    try {
        read();
        return true;
    } catch (const InputError&) {
        return false;
    }
}

TableReader start_table(const std::string& name, std::string_view bytes) {
    return TableReader(source_of(bytes), name, {{"x", "y"}});
}

/// Nothing for a file that is of no use to the studio.
Value kind_of_file(const std::string& name, std::string_view bytes) {
    // Notepad adds ".txt" to any name.
    std::string ending = lowercase(name);
    if (ending.ends_with(".txt")) ending.resize(ending.size() - 4);
    ending = ending.find('.') == std::string::npos ? "" : ending.substr(ending.rfind('.') + 1);
    const auto holds_only_rules = [&] {
        return top_keys(name, bytes) == std::vector<std::string>{"rules"};
    };
    if (ending == "toml" && is_edit_log(bytes)) return "edits";
    if (ending == "toml") return holds_only_rules() ? "rules" : "scenario";
    if (ending == "py") return "script";
    if (has_word({"png", "map"}, ending) || binary_kind(bytes) == BinaryKind::png) return "map";
    if (has_word({"asc", "hgt", "tif", "tiff"}, ending) || binary_kind(bytes) == BinaryKind::tiff)
        return "terrain";
    if (has_word({"csv", "tsv", "npy"}, ending)) return "start";
    if (has_word({"rle", "cells", "lif", "life"}, ending)) return "pattern";
    if (!ending.empty() && !lowercase(name).ends_with(".txt")) return {};

    // Where the name does not tell, it is what a reader accepts.
    std::vector<std::string> notes;
    if (is_edit_log(bytes)) return "edits";
    if (holds_only_rules()) return "rules";
    if (has_word(top_keys(name, bytes), "include") ||
        reads_without_error([&] { parse_scenario(bytes, name); }))
        return "scenario";
    if (reads_without_error([&] { parse_moving_ai_map(bytes, name); })) return "map";
    if (reads_without_error([&] { parse_esri_ascii(bytes, name, CellUnit::meters, notes); }))
        return "terrain";
    // The first line of an RLE file, "x = 3, y = 3", would pass for a table's.
    if (reads_without_error([&] { parse_pattern(std::string(bytes), name, notes); }))
        return "pattern";
    if (reads_without_error([&] { start_table(name, bytes); })) return "start";
    return {};
}

}  // namespace

Value identify_file(const std::string& name, std::string_view bytes) {
    const Value kind = kind_of_file(name, bytes);
    bool names_species = false;
    // What is wrong with a table is told when the scenario reads it.
    if (kind == "start") {
        reads_without_error(
            [&] { names_species = start_table(name, bytes).find_column("species").has_value(); });
    }
    return object({{"kind", kind}, {"namesSpecies", names_species}});
}

}  // namespace throng::studio
