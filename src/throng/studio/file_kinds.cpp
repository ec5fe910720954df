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

}  // namespace

Value identify_file(const std::string& name, std::string_view bytes) {
    std::vector<std::string> notes;
    bool names_species = false;
    const auto passes = [](const std::function<void()>& read) {
        try {
            read();
            return true;
        } catch (const InputError&) {
            return false;
        }
    };
    const bool is_table = passes([&] {
        names_species =
            TableReader(source_of(bytes), name, {{"x", "y"}}).find_column("species").has_value();
    });
    const auto answer = [&](Value kind) -> Value {
        return object({{"kind", std::move(kind)}, {"namesSpecies", names_species}});
    };

    // Notepad adds ".txt" to any name.
    std::string ending = lower_case(name);
    if (ending.ends_with(".txt")) ending.resize(ending.size() - 4);
    ending = ending.find('.') == std::string::npos ? "" : ending.substr(ending.rfind('.') + 1);
    const auto holds_only_rules = [&] {
        return top_keys(name, bytes) == std::vector<std::string>{"rules"};
    };
    if (ending == "toml")
        return answer(is_edit_log(bytes) ? "edits" : holds_only_rules() ? "rules" : "scenario");
    if (ending == "py") return answer("script");
    if (has_word({"png", "map"}, ending) || binary_kind(bytes) == "a PNG picture")
        return answer("map");
    if (has_word({"asc", "hgt", "tif", "tiff"}, ending) || binary_kind(bytes) == "a TIFF picture")
        return answer("terrain");
    if (has_word({"csv", "tsv"}, ending)) return answer("start");
    if (has_word({"rle", "cells", "lif", "life"}, ending)) return answer("pattern");
    if (!ending.empty() && !lower_case(name).ends_with(".txt")) return answer({});

    // Where the name does not tell, it is what a reader accepts.
    if (is_edit_log(bytes)) return answer("edits");
    if (holds_only_rules()) return answer("rules");
    if (has_word(top_keys(name, bytes), "include") || passes([&] { parse_scenario(bytes, name); }))
        return answer("scenario");
    if (passes([&] { parse_moving_ai_map(bytes, name); })) return answer("map");
    if (passes([&] { parse_esri_ascii(bytes, name, CellUnit::meters, notes); }))
        return answer("terrain");
    // The first line of an RLE file, "x = 3, y = 3", would pass for a table's.
    if (passes([&] { parse_pattern(std::string(bytes), name, notes); })) return answer("pattern");
    return answer(is_table ? Value("start") : Value());
}

}  // namespace throng::studio
