#include "throng/formats/table.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "throng/core/error.h"
#include "throng/core/text.h"
#include "throng/formats/number_text.h"

namespace throng {
namespace {

/// The columns called `name`: exactly, or else with a unit after it.
std::vector<std::size_t> columns_named(const CsvRow& header, std::string_view name) {
    std::vector<std::size_t> exact;
    std::vector<std::size_t> with_unit;
    for (std::size_t column = 0; column < header.size(); ++column) {
        const std::string cell = lowercase(header[column]);
        if (!cell.starts_with(name)) continue;
        const std::string_view rest = trimmed(std::string_view(cell).substr(name.size()));
        if (rest.empty()) exact.push_back(column);
        if (rest.starts_with('(') || rest.starts_with('[')) with_unit.push_back(column);
    }
    return exact.empty() ? with_unit : exact;
}

std::vector<std::string> missing_columns(const CsvRow& header, const TableKind& kind) {
    std::vector<std::string> missing;
    for (const std::string& name : kind.required)
        if (columns_named(header, name).empty()) missing.push_back(name);
    return missing;
}

bool is_header(const CsvRow& row, const TableKind& kind) {
    return kind.is_header ? kind.is_header(row) : missing_columns(row, kind).empty();
}

std::size_t count_numbers(const CsvRow& row) {
    std::size_t count = 0;
    for (std::size_t cell = 0; cell < row.size(); ++cell) count += read_number(row[cell]) ? 1 : 0;
    return count;
}

std::size_t count_words(const CsvRow& row) {
    std::size_t count = 0;
    for (std::size_t cell = 0; cell < row.size(); ++cell) count += is_gap(row[cell]) ? 0 : 1;
    return count - count_numbers(row);
}

bool is_comment(std::string_view line) {
    return line == "#" || line.starts_with("# ");
}

/// NumPy writes its header as a comment.
std::string_view without_comment_mark(std::string_view line) {
    return line.starts_with("# ") ? line.substr(2) : line;
}

/// The separators to try: the one that Excel's `sep=;` line states, or else all.
std::string possible_separators(std::string_view first_line) {
    if (first_line.starts_with('"')) first_line.remove_prefix(1);
    if (first_line.size() > 4 && lowercase(first_line.substr(0, 4)) == "sep=")
        return {first_line[4]};
    return ",;\t| ";
}

/// Why no line is a header, judged by the line that comes closest to one.
std::string explain_no_header(const std::deque<std::string>& lines, std::string_view separators,
                              const TableKind& kind) {
    std::pair<std::size_t, std::size_t> best_score;
    std::size_t best_line = 0;
    CsvRow best;
    CsvRow row;
    for (const char separator : separators) {
        // Spaces would make a header of any title.
        if (separator == ' ' && best_score.second > 1) break;
        for (std::size_t line = 0; line < lines.size(); ++line) {
            row.split(without_comment_mark(lines[line]), separator);
            const std::size_t found = kind.required.size() - missing_columns(row, kind).size();
            const std::pair score{found, row.filled_size()};
            if (score <= best_score) continue;
            best_score = score;
            best_line = line;
            best = row;
        }
    }
    if (best.size() == 0 || missing_columns(best, kind).empty()) return ": the file holds no table";
    const bool numbers = read_number(best[0]) && read_number(best[best.filled_size() - 1]);
    return fmt::format(":{}: {} {} in {}", best_line + 1,
                       numbers ? "no header line names the column" : "there is no column",
                       join_words(missing_columns(best, kind), "or"), excerpt(lines[best_line]));
}

}  // namespace

TableReader::TableReader(ByteSource source, std::string name, const TableKind& kind)
    : name_(std::move(name)), lines_(std::move(source), name_, kind.description) {
    for (std::string_view line; preview_.size() < preview_lines && lines_.next(line);)
        preview_.emplace_back(line);
    find_header(kind);
    study_numbers();
}

void TableReader::find_header(const TableKind& kind) {
    const std::string separators = possible_separators(preview_.empty() ? "" : preview_.front());
    for (const char separator : separators) {
        for (std::size_t line = 0; line < preview_.size(); ++line) {
            header_.split(without_comment_mark(preview_[line]), separator);
            // A spreadsheet's header cell may hold a line break.
            std::size_t end = line + 1;
            while (header_.is_open() && end < std::min(preview_.size(), line + 10))
                header_.continue_with(preview_[end++]);
            if (header_.is_open() || !is_header(header_, kind)) continue;
            if (preview_[line].starts_with('#') && !heads_the_rows(line, separator, kind)) continue;
            separator_ = separator;
            start_at(line, end);
            return;
        }
    }
    if (kind.is_header && find_numbers(separators)) return;
    throw InputError(fmt::format("{}{}; expected {}", name_,
                                 explain_no_header(preview_, separators, kind), kind.description));
}

/// Whether the comment on that line is the header, and no remark such as "# x,y: in meters".
bool TableReader::heads_the_rows(std::size_t line, char separator, const TableKind& kind) const {
    CsvRow row;
    while (++line < preview_.size()) {
        row.split(without_comment_mark(preview_[line]), separator);
        if (row.filled_size() == 0) continue;
        const bool is_same = row.size() == header_.size() && row[0] == header_[0];
        if (!is_same && is_header(row, kind) && row.size() >= header_.size()) return false;
        if (!preview_[line].starts_with('#')) return row.size() > 1 || header_.size() == 1;
    }
    return true;
}

/// Takes the one that sets the most numbers apart. False if none does.
bool TableReader::choose_separator(std::string_view separators) {
    std::size_t most = 0;
    for (const char separator : separators) {
        std::size_t numbers = 0;
        for (const std::string& line : preview_) {
            row_.split(line, separator);
            if (const std::size_t count = count_numbers(row_); count >= 2) numbers += count;
        }
        if (numbers <= most) continue;
        most = numbers;
        separator_ = separator;
    }
    return most > 0;
}

bool TableReader::find_numbers(std::string_view separators) {
    if (!choose_separator(separators)) return false;

    // A title may hold numbers too, so the table starts with a row that is like the last.
    std::vector<std::size_t> sizes;
    std::size_t width = 0;
    for (const std::string& line : preview_) {
        row_.split(line, separator_);
        sizes.push_back(count_numbers(row_) >= 2 && !line.starts_with('#') ? row_.size() : 0);
        if (sizes.back() > 0) width = sizes.back();
    }
    if (width == 0) return false;
    const auto first = static_cast<std::size_t>(
        std::find_if(sizes.begin(), sizes.end(), [&](std::size_t size) { return size >= width; }) -
        sizes.begin());
    // Rows that start with gaps have few numbers, but no words.
    std::size_t start = first;
    for (; start > 0; --start) {
        header_.split(without_comment_mark(preview_[start - 1]), separator_);
        if (count_words(header_) > (sizes[start - 1] > 0 ? count_numbers(header_) : 0)) break;
    }
    has_header_ =
        start > 0 && !header_.is_open() && count_words(header_) >= 2 && header_.size() >= width;
    if (!has_header_) {
        std::string numbers = "0";
        for (std::size_t column = 1; column < sizes[first]; ++column)
            numbers += "," + std::to_string(column);
        header_.split(numbers, ',');
    }
    start_at(has_header_ ? start - 1 : first, start);
    return true;
}

/// Both are indices into the preview.
void TableReader::start_at(std::size_t header_line, std::size_t first_row) {
    line_ = header_line_ = header_line + 1;
    header_is_comment_ = preview_[header_line].starts_with('#');
    lines_above_.assign(preview_.begin(),
                        preview_.begin() + static_cast<std::ptrdiff_t>(header_line));
    lines_taken_ = first_row;
    preview_.erase(preview_.begin(), preview_.begin() + static_cast<std::ptrdiff_t>(first_row));
}

void TableReader::study_numbers() {
    has_bare_whole_.resize(header_.size());
    for (const std::string& line : preview_) {
        row_.split(line, separator_);
        for (std::size_t column = 0; column < std::min(row_.size(), header_.size()); ++column) {
            const auto number = read_number(row_[column]);
            if (!number || number->ambiguous) continue;
            point_.decimal = point_.decimal || number->decimal_mark == '.';
            comma_.decimal = comma_.decimal || number->decimal_mark == ',';
            point_.grouping = point_.grouping || number->group_mark == '.';
            comma_.grouping = comma_.grouping || number->group_mark == ',';
            if (number->decimal_mark == 0) has_bare_whole_[column] = true;
        }
    }
}

std::optional<std::size_t> TableReader::find_column(std::string_view name) const {
    const std::vector<std::size_t> columns = columns_named(header_, name);
    if (columns.empty()) return std::nullopt;
    if (columns.size() == 1) return columns[0];
    throw InputError(fmt::format("{}:{}: columns {} and {} are both named {}; rename one of them",
                                 name_, header_line_, columns[0] + 1, columns[1] + 1, name));
}

std::vector<std::string> TableReader::column_names() const {
    std::vector<std::string> names;
    for (std::size_t column = 0; column < header_.size(); ++column)
        if (!header_[column].empty()) names.emplace_back(header_[column]);
    return names;
}

bool TableReader::next_line(std::string_view& line) {
    ++lines_taken_;
    if (preview_.empty()) return lines_.next(line);
    taken_ = std::move(preview_.front());
    preview_.pop_front();
    line = taken_;
    return true;
}

bool TableReader::is_data(const CsvRow& row) const {
    if (row.filled_size() == 0) return false;
    if (!has_header_) return true;
    // Files that were joined end to end repeat their header.
    for (std::size_t column = 0; column < std::max(row.size(), header_.size()); ++column)
        if (row[column] != header_[column]) return true;
    return false;
}

std::vector<CsvRow> TableReader::rows_ahead(std::size_t count) const {
    std::vector<CsvRow> rows;
    CsvRow row;
    for (const std::string& line : preview_) {
        if (is_comment(line)) continue;
        row.split(line, separator_);
        if (rows.size() == count || row.is_open()) break;
        if (is_data(row)) rows.push_back(row);
    }
    return rows;
}

bool TableReader::next_row() {
    for (std::string_view line; next_line(line);) {
        if (is_comment(line)) continue;
        line_ = lines_taken_;
        row_.split(line, separator_);
        while (row_.is_open()) {
            if (!next_line(line))
                throw InputError(fmt::format(
                    "{}:{}: a quote (\") opens a cell here and is never closed", name_, line_));
            row_.continue_with(line);
        }
        if (!is_data(row_)) continue;
        if (row_.filled_size() <= header_.size()) return true;
        throw InputError(fmt::format(
            "{}:{}: this row has {} cells but the {} has {}; {}", name_, line_, row_.filled_size(),
            has_header_ ? "header" : "first", header_.size(),
            separator_ == ',' ? "write decimals with a point, and quote cells that hold a comma"
                              : "name every column, and quote cells that hold the separator"));
    }
    return false;
}

std::string_view TableReader::text(std::size_t column) const {
    const std::string_view cell = row_[column];
    const bool escaped = cell.size() > 1 && cell[0] == '\'' &&
                         std::string_view("=+-@'").find(cell[1]) != std::string_view::npos;
    return escaped ? cell.substr(1) : cell;
}

std::optional<double> TableReader::read(std::size_t column, std::string_view expected) {
    const std::string_view cell = text(column);
    const auto number = read_number(cell);
    if (number)
        return number->ambiguous ? settle(column, number->value, number->decimal_mark)
                                 : number->value;
    if (!is_gap(cell)) refuse(column, fmt::format("{} is not {}", excerpt(cell), expected));
    return std::nullopt;
}

double TableReader::settle(std::size_t column, double as_decimal, char mark) {
    const MarkUse& own = mark == '.' ? point_ : comma_;
    const MarkUse& other = mark == '.' ? comma_ : point_;
    if (own.decimal && !own.grouping) return as_decimal;
    const double as_grouped = std::round(as_decimal * 1000);
    if (own.grouping && !own.decimal) return as_grouped;

    const bool contradicted = own.grouping || other.decimal;
    const char usual_mark = separator_ == ';' ? ',' : '.';
    if (!contradicted && mark == usual_mark) return as_decimal;
    const std::string_view cell = text(column);
    if (contradicted || has_bare_whole_[column])
        refuse(column, fmt::format("{} may mean {} or {}; write it as {}0 or as {}", excerpt(cell),
                                   as_decimal, as_grouped, cell, as_grouped));
    if (doubt_.empty())
        doubt_ = fmt::format(
            "{}:{}: {} and its like are read as decimals ({}); if {} is meant, save the file "
            "without thousands separators",
            name_, line_, excerpt(cell), as_decimal, as_grouped);
    return as_decimal;
}

std::optional<double> TableReader::number(std::size_t column) {
    return read(column, "a number; expected one such as 12.5, or an empty cell or NaN for a gap");
}

std::optional<std::int64_t> TableReader::whole(std::size_t column) {
    const auto value = read(column, "a whole number");
    if (!value) return std::nullopt;
    if (*value != std::floor(*value))
        refuse(column, excerpt(text(column)) + " is not a whole number");
    if (std::abs(*value) >= 0x1p53) refuse(column, excerpt(text(column)) + " has too many digits");
    return static_cast<std::int64_t>(*value);
}

void TableReader::refuse(std::size_t column, std::string_view problem) const {
    throw InputError(
        fmt::format("{}:{}: column {}: {}", name_, line_, excerpt(header_[column]), problem));
}

}  // namespace throng
