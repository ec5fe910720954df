#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "throng/formats/csv_row.h"
#include "throng/formats/text_file.h"

namespace throng {

/// What a caller expects of a table.
struct TableKind {
    std::vector<std::string> required;  ///< lower-case columns, by which the header is known
    std::string description;            ///< for messages: "a CSV table with columns x and y"
    /// If given, it knows the header in place of `required`. Where it knows none, any table of
    /// numbers will do, under any header or none.
    std::function<bool(const CsvRow&)> is_header;
};

/// Reads a CSV table as people save it, row by row, in memory that does not grow with the file.
/// Every CSV that throng reads goes through this. All complaints are InputErrors.
class TableReader {
public:
    /// The header, and the numbers that settle the decimal mark, are sought in this many lines.
    static constexpr std::size_t preview_lines = 1000;

    TableReader(ByteSource source, std::string name, const TableKind& kind);

    /// The column with this lower-case name, in any letter case or with a unit: "X (cm)".
    std::optional<std::size_t> find_column(std::string_view name) const;

    /// As the header spells them, for messages.
    std::vector<std::string> column_names() const;

    /// Without a header, the columns are named by their numbers from 0.
    const CsvRow& header() const { return header_; }
    bool has_header() const { return has_header_; }
    /// Whether it starts with "#", as those of NumPy and PeTrack do.
    bool header_is_comment() const { return header_is_comment_; }
    /// Titles, comments and upper rows of the header.
    const std::vector<std::string>& lines_above() const { return lines_above_; }
    char separator() const { return separator_; }
    /// Up to so many of the first rows that next_row() will give.
    std::vector<CsvRow> rows_ahead(std::size_t count) const;

    /// Moves to the next row that holds something. False at the end.
    bool next_row();
    /// Where the row starts, counted from 1. Before the first row, the header's line.
    std::size_t line() const { return line_; }

    /// The cells that the row has; any further ones are empty.
    std::size_t cells() const { return row_.size(); }
    /// Without the apostrophe that keeps a spreadsheet from taking text for a formula.
    std::string_view text(std::size_t column) const;
    /// Finite; empty for a gap.
    std::optional<double> number(std::size_t column);
    /// Empty for a gap. "3.000" is whole.
    std::optional<std::int64_t> whole(std::size_t column);

    /// Throws InputError with the file, the line and the column before `problem`.
    [[noreturn]] void refuse(std::size_t column, std::string_view problem) const;

    /// Empty, or a warning about a reading that is likely but not sure.
    const std::string& doubt() const { return doubt_; }

private:
    /// How the first rows use a point or a comma in numbers that can be read only one way.
    struct MarkUse {
        bool decimal = false;
        bool grouping = false;
    };

    void find_header(const TableKind& kind);
    bool heads_the_rows(std::size_t line, char separator, const TableKind& kind) const;
    bool choose_separator(std::string_view separators);
    bool find_numbers(std::string_view separators);
    void start_at(std::size_t header_line, std::size_t first_row);
    void study_numbers();
    bool next_line(std::string_view& line);
    bool is_data(const CsvRow& row) const;
    std::optional<double> read(std::size_t column, std::string_view expected);
    double settle(std::size_t column, double as_decimal, char mark);

    std::string name_;
    LineReader lines_;
    std::deque<std::string> preview_;  ///< read from lines_, but not yet taken
    std::string taken_;
    std::size_t lines_taken_ = 0;
    std::size_t header_line_ = 0;
    std::size_t line_ = 0;
    char separator_ = ',';
    bool has_header_ = true;
    bool header_is_comment_ = false;
    std::vector<std::string> lines_above_;
    CsvRow header_;
    CsvRow row_;
    MarkUse point_;
    MarkUse comma_;
    std::vector<bool> has_bare_whole_;  ///< by column: a number without a mark was seen
    std::string doubt_;
};

}  // namespace throng
