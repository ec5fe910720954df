#include "throng/formats/grid/grids.h"

#include <fmt/core.h>

#include <cmath>

#include "throng/core/text.h"
#include "throng/formats/number_text.h"
#include "throng/formats/text_file.h"

namespace throng {
namespace {

constexpr const char* expected_map =
    "a PNG picture, or a Moving AI map that starts with the lines 'type octile', 'height N', "
    "'width N' and 'map'";

class MapParser {
public:
    MapParser(std::string_view bytes, const std::string& name)
        : lines_(source_of(bytes), name, expected_map) {}

    SolidMap parse() {
        read_header();
        // The cells grow with the rows that are really there, whatever the header says.
        std::uint32_t rows = 0;
        for (; next_line(); ++rows) {
            if (rows == map_.height)
                refuse(fmt::format("the map goes on, but its header says 'height {}'", rows));
            read_row();
        }
        if (rows < map_.height)
            refuse(fmt::format("the map ends after row {}, but its header says 'height {}'", rows,
                               map_.height));
        return std::move(map_);
    }

private:
    [[noreturn]] void refuse(std::string_view problem) const { lines_.refuse(problem); }

    bool next_line() {
        while (lines_.next(line_)) {
            line_ = trimmed(line_);
            if (!line_.empty() && !line_.starts_with("# ")) return true;
        }
        return false;
    }

    void read_side(std::uint32_t& side, const std::string& key) const {
        const std::string_view text = trimmed(line_.substr(key.size()));
        const auto number = read_number(text);
        if (side != 0) refuse(fmt::format("the {} is given twice", key));
        if (!number || number->decimal_mark != 0 || number->value != std::floor(number->value) ||
            number->value < 1 || number->value > SolidMap::max_side)
            refuse(fmt::format("the {} is {}; expected a whole number from 1 to {}", key,
                               excerpt(text), SolidMap::max_side));
        side = static_cast<std::uint32_t>(number->value);
    }

    void read_header() {
        for (;;) {
            if (!next_line())
                refuse(fmt::format("the file holds no map; expected {}", expected_map));
            const std::string key = lowercase(line_.substr(0, line_.find_first_of(" \t\xc2")));
            if (key == "map") break;
            if (key == "height")
                read_side(map_.height, key);
            else if (key == "width")
                read_side(map_.width, key);
            else if (key != "type")
                refuse(fmt::format("{} is not a map's header; expected {}", excerpt(line_),
                                   expected_map));
        }
        if (map_.height == 0) refuse("a line 'height N' must come before 'map'");
        if (map_.width == 0) refuse("a line 'width N' must come before 'map'");
    }

    void read_row() {
        constexpr std::string_view free = ".GSgs";
        const std::size_t odd = line_.find_first_not_of(".GSgs@OTWotw");
        if (odd != std::string_view::npos)
            refuse(fmt::format(
                "column {}: unknown cell at the start of {}; expected . G S (free) or @ O T W "
                "(solid)",
                odd + 1, excerpt(line_.substr(odd))));
        if (line_.size() != map_.width)
            refuse(fmt::format("this row is {} wide, but the header says 'width {}'", line_.size(),
                               map_.width));
        for (const char cell : line_)
            map_.solid.push_back(free.find(cell) == std::string_view::npos ? 1 : 0);
    }

    LineReader lines_;
    std::string_view line_;
    SolidMap map_;
};

}  // namespace

SolidMap parse_moving_ai_map(std::string_view bytes, const std::string& name) {
    return MapParser(bytes, name).parse();
}

}  // namespace throng
