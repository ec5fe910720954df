#include "throng/formats/grid/grids.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "throng/core/text.h"
#include "throng/formats/grid/cell_size.h"
#include "throng/formats/number_text.h"
#include "throng/formats/text_file.h"

namespace throng {
namespace {

constexpr const char* expected_grid =
    "a GeoTIFF, or an ESRI ASCII grid that starts with lines such as 'ncols 96', 'nrows 64' and "
    "'cellsize 10'";
constexpr double usual_no_data = -9999;

/// NaN, also as C libraries print it: nan(ind), 1.#QNAN, -1.#IND.
bool is_no_number(std::string_view word) {
    return is_gap(word.substr(0, word.find('(', 1))) || word.starts_with("1.#") ||
           word.starts_with("-1.#");
}

std::string usual_spelling(const std::string& key) {
    if (key == "nodata" || key == "nodatavalue") return "nodata_value";
    if (key == "xllcentre" || key == "yllcentre") return key.substr(0, 3) + "center";
    if (key == "xdim" || key == "ydim") return "d" + key.substr(0, 1);
    return key;
}

class GridParser {
public:
    GridParser(std::string_view bytes, const std::string& name)
        : name_(name), file_bytes_(bytes.size()), lines_(source_of(bytes), name, expected_grid) {}

    Raster parse(CellUnit unit, std::vector<std::string>& notes) {
        if (!next_line()) refuse(fmt::format("the file is empty; expected {}", expected_grid));
        while (is_header_line()) {
            read_header_line();
            if (!next_line()) refuse("the file ends after its header");
        }
        raster_.width = side("ncols");
        raster_.height = side("nrows");
        const Footprint footprint = read_footprint();
        read_values();
        require_data(raster_, name_);
        set_cell_size(raster_, footprint, unit, name_, notes);
        if (doubtful_line_ != 0 && mark_ == 0) {
            notes.push_back(
                fmt::format("{}:{}: the commas are read as decimal marks; if they mark "
                            "thousands, remove them",
                            name_, doubtful_line_));
        }
        return std::move(raster_);
    }

private:
    [[noreturn]] void refuse(std::string_view problem) const { lines_.refuse(problem); }

    /// Splits the next line that holds anything into words.
    bool next_line() {
        words_.clear();
        std::string_view line;
        while (words_.empty() && lines_.next(line)) {
            line = trimmed(line);
            if (line.starts_with('#') && !is_gap(line.substr(0, 4))) continue;
            // A spreadsheet that saved the grid with commas put one after the first key as well.
            if (header_.empty())
                commas_separate_ = line.find(',') < line.find_first_of(" \t;0123456789");
            std::size_t start = 0;
            for (std::size_t i = 0; i <= line.size(); ++i) {
                const std::size_t gap = i < line.size() ? separator_size(line, i) : 1;
                if (gap == 0) continue;
                if (i > start) words_.push_back(line.substr(start, i - start));
                start = i + gap;
            }
        }
        return !words_.empty();
    }

    std::size_t separator_size(std::string_view line, std::size_t at) const {
        switch (line[at]) {
            case ' ':
            case '\t':
            case ';':
            case '"':
            case '=':
            case ':':
            case '\x1a':  // the end mark of DOS
                return 1;
            case ',':
                return commas_separate_ ? 1 : 0;
            case '\xc2':
                return line.substr(at).starts_with("\u00a0") ? 2 : 0;
            default:
                return 0;
        }
    }

    bool is_header_line() const {
        return header_.empty() ||
               (!read_number(words_[0]) && !is_no_number(words_[0]) &&
                (words_[0][0] < '0' || words_[0][0] > '9') && words_[0][0] != '-');
    }

    void read_header_line() {
        const std::vector<std::string> keys{"ncols",     "nrows",       "xllcorner", "yllcorner",
                                            "xllcenter", "yllcenter",   "cellsize",  "dx",
                                            "dy",        "nodata_value"};
        const std::string key = usual_spelling(lowercase(words_[0]));
        if (std::find(keys.begin(), keys.end(), key) == keys.end()) {
            refuse(fmt::format("{} is not a key of a grid's header; {}", excerpt(words_[0]),
                               header_.empty() && nearest_word(key, keys).empty()
                                   ? fmt::format("expected {}", expected_grid)
                                   : suggest(key, keys)));
        }
        if (key == "cellsize" && words_.size() == 3) {
            set_key("dx", words_[1]);
            set_key("dy", words_[2]);
        } else if (words_.size() == 2) {
            set_key(key, words_[1]);
        } else {
            refuse(fmt::format("expected one number after '{}'", key));
        }
    }

    void set_key(const std::string& key, std::string_view word) {
        const auto number = read_number(word);
        if (!number && (key != "nodata_value" || !is_no_number(word)))
            refuse(fmt::format("{} is {}; expected a number", key, excerpt(word)));
        const double value = number ? number->value : NAN;
        if (key.starts_with('n') && key != "nodata_value" &&
            (value < 1 || value > Raster::max_side || value != std::floor(value) ||
             (number && number->ambiguous))) {
            refuse(fmt::format("{} is {}; expected a whole number from 1 to {}", key, excerpt(word),
                               Raster::max_side));
        }
        if ((key == "cellsize" || key.starts_with('d')) && value <= 0)
            refuse(fmt::format("{} is {}; expected a number above 0", key, excerpt(word)));
        if (!header_.emplace(key, value).second) refuse(fmt::format("{} is given twice", key));
    }

    std::optional<double> find(const std::string& key) const {
        const auto found = header_.find(key);
        return found == header_.end() ? std::nullopt : std::optional(found->second);
    }

    std::uint32_t side(const std::string& key) const {
        const auto value = find(key);
        if (!value) refuse(fmt::format("a line '{} N' must come before the values", key));
        return static_cast<std::uint32_t>(*value);
    }

    Footprint read_footprint() const {
        const auto cell = [&](const std::string& key) {
            const auto size = find(key) ? find(key) : find("cellsize");
            if (!size)
                refuse("a line 'cellsize N', or 'dx N' and 'dy N', must come before the values");
            return *size;
        };
        const auto corner = [&](const std::string& axis) {
            const auto center = find(axis + "llcenter");
            return find(axis + "llcorner").value_or(center ? *center - cell("d" + axis) / 2 : 0);
        };
        return {corner("x"), corner("y"), cell("dx"), cell("dy")};
    }

    double read_value(std::string_view word) {
        const auto number = read_number(word);
        if (!number) {
            if (is_no_number(word)) return NAN;
            refuse(fmt::format("{} is not a number; expected numbers with spaces between them",
                               excerpt(word)));
        }
        const char mark = number->decimal_mark;
        if (mark == ',' && number->ambiguous) {
            if (doubtful_line_ == 0) doubtful_line_ = lines_.line_number();
        } else if (mark != 0 && mark_ == 0) {
            mark_ = mark;
        }
        if ((mark != 0 && mark_ != 0 && mark != mark_) || (mark_ == '.' && doubtful_line_ != 0)) {
            refuse(
                fmt::format("with {}, the values use both a point and a comma; write decimals "
                            "with one of them, and thousands without a mark",
                            excerpt(word)));
        }
        return number->value;
    }

    /// The format lets a row run over several lines, so only the total must be right.
    void read_values() {
        const std::size_t cells = std::size_t{raster_.width} * raster_.height;
        const std::string promise =
            fmt::format("the header says {} columns and {} rows", raster_.width, raster_.height);
        if (cells > file_bytes_ / 2)
            refuse(fmt::format("{}, which cannot fit in a file of {} bytes; it may be cut off",
                               promise, file_bytes_));
        raster_.values.reserve(cells);
        const double no_data = find("nodata_value").value_or(usual_no_data);
        const std::size_t first_count = words_.size();
        std::string odd_line;
        do {
            if (words_.size() != first_count && odd_line.empty()) {
                odd_line = fmt::format(" (line {} has {} values, and those before it {})",
                                       lines_.line_number(), words_.size(), first_count);
            }
            if (raster_.values.size() + words_.size() > cells)
                refuse(fmt::format("the values go on, but {}{}", promise, odd_line));
            for (const std::string_view word : words_)
                raster_.values.push_back(raster_value(read_value(word), no_data));
        } while (next_line());
        if (raster_.values.size() < cells) {
            refuse(fmt::format("the file ends after {} of {} values{}; {}", raster_.values.size(),
                               cells, odd_line, promise));
        }
        if (odd_line.empty() && first_count == raster_.height && raster_.width % first_count != 0)
            refuse(fmt::format("each line has {} values, but {}; swap ncols and nrows", first_count,
                               promise));
    }

    std::string name_;
    std::size_t file_bytes_;
    LineReader lines_;
    std::vector<std::string_view> words_;
    bool commas_separate_ = false;
    char mark_ = 0;                  ///< the decimal mark, once a value has shown it
    std::size_t doubtful_line_ = 0;  ///< of the first value like 1,234
    std::map<std::string, double> header_;
    Raster raster_;
};

}  // namespace

Raster parse_esri_ascii(std::string_view bytes, const std::string& name, CellUnit unit,
                        std::vector<std::string>& notes) {
    return GridParser(bytes, name).parse(unit, notes);
}

}  // namespace throng
