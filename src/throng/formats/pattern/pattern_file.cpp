#include "throng/formats/pattern/pattern_file.h"

#include <fmt/core.h>

#include <memory>
#include <utility>

#include "throng/core/text.h"
#include "throng/formats/pattern/pattern_scan.h"

namespace throng {
namespace {

using patterns::Scan;

enum class Format { rle, plain_text, life_105, life_106 };

constexpr std::string_view living_letters = "O*oX";
constexpr std::string_view row_letters = ".O*oX";

bool is_made_of(std::string_view line, std::string_view letters) {
    return line.find_first_not_of(letters) == std::string_view::npos;
}

/// By the first line that is no comment, unless one before it names the format.
Format format_of(Scan& scan) {
    bool has_blocks = false;
    for (std::string_view line; scan.next(line);) {
        line = trimmed(line);
        const std::string opening = lowercase(line.substr(0, 10));
        if (opening == "#life 1.05") return Format::life_105;
        if (opening == "#life 1.06") return Format::life_106;
        has_blocks = has_blocks || line.starts_with("#P");
        if (line.empty() || line.starts_with('#')) continue;
        if (patterns::is_rle_header(line)) return Format::rle;
        if (line.starts_with('!') || is_made_of(line, row_letters))
            return has_blocks ? Format::life_105 : Format::plain_text;
        if (is_made_of(line, "0123456789+- \t")) return Format::life_106;
        // Without its header, as it is often pasted.
        if (is_made_of(line, "0123456789bo.AB$! ")) return Format::rle;
        if (line.starts_with("[M2]"))
            scan.refuse("this is Golly's macrocell format; save the pattern as RLE");
        scan.refuse(fmt::format("expected {}, not {}", patterns::known_formats, excerpt(line)));
    }
    scan.refuse(fmt::format("the file has no cells; expected {}", patterns::known_formats));
}

void read_row(Scan& scan, std::string_view row, std::int64_t left, std::int64_t y) {
    if (const std::size_t at = row.find_first_not_of(row_letters); at != std::string_view::npos) {
        scan.refuse(
            fmt::format("{} does not start with a cell; expected '.' for an empty one, and "
                        "'O' or '*' for a living one",
                        excerpt(row.substr(at))));
    }
    for (std::size_t x = row.find_first_of(living_letters); x != std::string_view::npos;
         x = row.find_first_of(living_letters, x + 1))
        scan.add({left + static_cast<std::int64_t>(x), y});
}

/// Both formats draw rows. In Life 1.05 they come in blocks, and an empty line is no row.
void scan_rows(Scan& scan, bool has_blocks) {
    std::array<std::int64_t, 2> corner{};
    std::optional<std::size_t> indent;
    for (std::string_view line; scan.next(line);) {
        const std::string_view row = trimmed(line);
        const std::string_view rest = row.size() > 2 ? trimmed(row.substr(2)) : "";
        if (has_blocks && row.starts_with("#P"))
            corner = rest.empty() ? decltype(corner){} : scan.pair_in(rest, "#P X Y");
        if (has_blocks && row.starts_with("#R")) scan.take_rule(rest);
        if (row.starts_with('#') || row.starts_with('!') || (has_blocks && row.empty())) continue;
        if (!row.empty()) {
            // Spaces in front might be meant as empty cells, or not.
            const std::size_t spaces = line.find(row);
            if (spaces != indent.value_or(spaces))
                scan.refuse("this row is indented unlike the others; write empty cells as '.'");
            indent = spaces;
        }
        read_row(scan, row, corner[0], corner[1]++);
    }
    if (!indent) scan.refuse("the file has no cells; expected rows of '.' and 'O'");
}

void scan_coordinates(Scan& scan) {
    for (std::string_view line; scan.next(line);) {
        line = trimmed(line);
        if (line.starts_with("#R")) scan.take_rule(line.substr(2));
        if (line.empty() || line.starts_with('#')) continue;
        const auto [x, y] = scan.pair_in(line, "X Y");
        scan.add({x, y});
    }
}

void scan_as(Format format, Scan& scan) {
    if (format == Format::rle) {
        patterns::scan_rle(scan);
    } else if (format == Format::life_106) {
        scan_coordinates(scan);
    } else {
        scan_rows(scan, format == Format::life_105);
    }
}

}  // namespace

CellPattern parse_pattern(std::string bytes, const std::string& name,
                          std::vector<std::string>& notes) {
    const CellPattern::Sink ignore = [](const CellPattern::Run&) {};
    Scan opening(bytes, name, ignore);
    const Format format = format_of(opening);
    Scan whole(bytes, name, ignore);
    scan_as(format, whole);
    if (whole.is_cut_short)
        notes.push_back(name + ": the pattern does not end in '!', so the file may be cut short");

    CellPattern pattern = whole.pattern;
    const CellPattern::Box& cells = pattern.cells;
    if (format != Format::rle || cells.left + cells.width > pattern.frame.width ||
        cells.top + cells.height > pattern.frame.height)
        pattern.frame = cells;
    pattern.for_each_run = [kept = std::make_shared<const std::string>(std::move(bytes)), name,
                            format](const CellPattern::Sink& sink) {
        Scan again(*kept, name, sink);
        scan_as(format, again);
    };
    return pattern;
}

}  // namespace throng
