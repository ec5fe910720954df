// Run-length encoded patterns, as Golly's manual describes them.

#include <fmt/core.h>

#include <algorithm>

#include "throng/core/text.h"
#include "throng/formats/pattern/pattern_file.h"
#include "throng/formats/pattern/pattern_scan.h"
#include "throng/simulation/board.h"

namespace throng {
namespace patterns {
namespace {

constexpr std::string_view digits = "0123456789";

/// Takes "KEY = NUMBER," off the front of a header. A number too large for any board is cut down.
std::int64_t take_side(const Scan& scan, std::string_view& rest, char key) {
    const std::size_t equals = rest.find('=');
    const std::string_view value =
        equals == std::string_view::npos ? "" : trimmed(rest.substr(equals + 1));
    const std::size_t length = std::min(value.find_first_not_of(digits), value.size());
    if (length == 0 || lowercase(trimmed(rest.substr(0, equals))) != std::string(1, key))
        scan.refuse(R"(expected a header such as "x = 3, y = 3, rule = B3/S23")");
    rest = trimmed(value.substr(length));
    if (rest.starts_with(',')) rest = trimmed(rest.substr(1));
    std::int64_t side = 0;
    for (const char digit : value.substr(0, length))
        side = std::min<std::int64_t>(10 * side + (digit - '0'), Board::max_side + 1);
    return side;
}

void read_header(Scan& scan, std::string_view rest) {
    scan.pattern.frame.width = take_side(scan, rest, 'x');
    scan.pattern.frame.height = take_side(scan, rest, 'y');
    if (rest.empty()) return;
    const std::size_t equals = rest.find('=');
    if (equals == std::string_view::npos || lowercase(trimmed(rest.substr(0, equals))) != "rule")
        scan.refuse(fmt::format(R"(expected "rule = B3/S23" or nothing, not {})", excerpt(rest)));
    scan.take_rule(rest.substr(equals + 1));
}

enum class Cell { empty, white, black, unknown };

Cell cell_of(char letter, States states) {
    if (letter == 'b' || letter == '.') return Cell::empty;
    if (letter == 'o' || letter == 'A') return Cell::white;
    if (states == States::two_species && letter == 'B') return Cell::black;
    // The even states are marks on empty cells.
    if (states == States::history && letter >= 'B' && letter <= 'E')
        return (letter - 'A') % 2 == 0 ? Cell::white : Cell::empty;
    // Older files set some of their living cells apart by these.
    const bool is_marked = letter == 'x' || letter == 'y' || letter == 'z';
    return states == States::conway && is_marked ? Cell::white : Cell::unknown;
}

const char* letters_of(States states) {
    if (states == States::two_species) return "'.', 'A' (white) or 'B' (black)";
    if (states == States::history) return "'.' or 'A' to 'E'";
    return "'b' or 'o'; two species need rule = TwoSpeciesLife in the header";
}

class Body {
public:
    explicit Body(Scan& scan) : scan_(scan) {}

    /// False once the pattern has ended.
    bool read(std::string_view line) {
        for (std::size_t at = 0; at < line.size(); ++at) {
            const char letter = line[at];
            if (letter == '!') return false;
            if (letter >= '0' && letter <= '9') {
                take_digit(letter - '0');
            } else if (letter == '$') {
                next_.y += take_count();
                next_.x = 0;
            } else if (letter != ' ' && letter != '\t') {
                take_cells(line.substr(at));
            }
        }
        return true;
    }

    bool is_amid_run() const { return count_ >= 0; }

private:
    void take_digit(int digit) {
        count_ = 10 * std::max<std::int64_t>(count_, 0) + digit;
        if (count_ <= Board::max_side) return;
        scan_.refuse(
            fmt::format("a run length is over {}, the side of the largest board", Board::max_side));
    }

    std::int64_t take_count() {
        if (count_ == 0) scan_.refuse("a run length is 0; expected at least 1");
        const std::int64_t count = std::max<std::int64_t>(count_, 1);
        count_ = -1;
        return count;
    }

    void take_cells(std::string_view rest) {
        const Cell cell = cell_of(rest.front(), scan_.states);
        if (scan_.states == States::history && rest.front() == 'F') {
            scan_.refuse(
                "LifeHistory's state 6 ('F') is a boundary that kills its neighbors, and throng "
                "has "
                "no such cell; remove those cells in Golly");
        }
        if (cell == Cell::unknown) {
            scan_.refuse(fmt::format("{} does not start with a cell; expected {}", excerpt(rest),
                                     letters_of(scan_.states)));
        }
        next_.length = take_count();
        next_.is_black = cell == Cell::black;
        if (cell != Cell::empty) scan_.add(next_);
        next_.x += next_.length;
    }

    Scan& scan_;
    CellPattern::Run next_;
    std::int64_t count_ = -1;  // a line may break within it
};

}  // namespace

bool is_rle_header(std::string_view line) {
    return (line.starts_with('x') || line.starts_with('X')) &&
           trimmed(line.substr(1)).starts_with('=');
}

void scan_rle(Scan& scan) {
    Body body(scan);
    bool has_begun = false;
    bool goes_on = true;
    for (std::string_view line; goes_on && scan.next(line);) {
        line = trimmed(line);
        if (!has_begun && line.starts_with("#r ")) scan.take_rule(line.substr(3));
        if (line.empty() || line.starts_with('#')) continue;
        if (!has_begun && is_rle_header(line)) {
            read_header(scan, line);
        } else {
            goes_on = body.read(line);
        }
        has_begun = true;
    }
    if (body.is_amid_run())
        scan.refuse("the pattern ends in a run length; expected a cell after it");
    scan.is_cut_short = goes_on;
}

}  // namespace patterns

namespace {

/// Breaks lines between runs, at the 70 letters that the format allows.
class RunWriter {
public:
    explicit RunWriter(const ByteWriter::Sink& sink) : sink_(sink) {}

    void put(std::uint32_t count, char letter) {
        constexpr std::size_t longest_line = 70;
        constexpr std::size_t piece_bytes = 1U << 16U;
        if (count == 0) return;
        std::string run = count > 1 ? std::to_string(count) : std::string();
        run += letter;
        if (column_ + run.size() > longest_line) {
            text_ += '\n';
            column_ = 0;
            if (text_.size() > piece_bytes) flush();
        }
        text_ += run;
        column_ += run.size();
    }

    void flush() {
        sink_(text_);
        text_.clear();
    }

private:
    const ByteWriter::Sink& sink_;
    std::string text_;
    std::size_t column_ = 0;
};

/// The first cell after `x` that differs from it, or the width.
std::uint32_t end_of_run(const Board& board, std::uint32_t x, std::uint32_t y, Board::Holder own) {
    Board::Bits ahead = ~Board::Bits{0} << x % Board::word_bits;
    for (std::uint32_t word = x / Board::word_bits; word < board.words_a_row(); ++word) {
        const Board::Bits others = own == Board::nobody
                                       ? board.row(0, y)[word] | board.row(1, y)[word]
                                       : ~board.row(own, y)[word];
        if ((others & ahead) != 0)
            return word * Board::word_bits + std::countr_zero(others & ahead);
        ahead = ~Board::Bits{0};
    }
    return board.width();
}

}  // namespace

void write_rle(const ByteWriter::Sink& sink, const Frame& frame) {
    const Board& board = *frame.board;
    const std::string_view letters = frame.species.front().name == "black" ? "BA." : "AB.";
    sink(fmt::format("x = {}, y = {}, rule = TwoSpeciesLife\n", board.width(), board.height()));
    RunWriter writer(sink);
    std::uint32_t present_row = board.height() - 1;
    for (std::uint32_t y = board.height(); y-- > 0;) {
        for (std::uint32_t x = 0; x < board.width();) {
            const Board::Holder holder = board.at(x, y);
            const std::uint32_t end = end_of_run(board, x, y, holder);
            if (holder == Board::nobody && end == board.width()) break;
            writer.put(std::exchange(present_row, y) - y, '$');
            writer.put(end - x, letters[holder]);
            x = end;
        }
    }
    writer.put(1, '!');
    writer.flush();
    sink("\n");
}

}  // namespace throng
