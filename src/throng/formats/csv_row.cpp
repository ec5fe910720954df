#include "throng/formats/csv_row.h"

#include "throng/formats/text_file.h"

namespace throng {

void CsvRow::split(std::string_view line, char separator) {
    text_.clear();
    ends_.clear();
    separator_ = separator;
    open_ = false;
    take_cells(line);
}

void CsvRow::continue_with(std::string_view line) {
    text_ += '\n';
    take_cells(line);
}

void CsvRow::take_cells(std::string_view rest) {
    const bool spaced = separator_ == ' ';
    for (;;) {
        if (!open_) {
            while (rest.starts_with(' ') || (separator_ != '\t' && rest.starts_with('\t')))
                rest.remove_prefix(1);
            open_ = rest.starts_with('"');
            if (open_) rest.remove_prefix(1);
        }
        take_quoted(rest);
        if (open_) return;
        const std::size_t end = spaced ? rest.find_first_of(" \t") : rest.find(separator_);
        text_ += rest.substr(0, end);
        ends_.push_back(text_.size());
        if (end == std::string_view::npos) return;
        rest.remove_prefix(end + 1);
    }
}

void CsvRow::take_quoted(std::string_view& rest) {
    while (open_) {
        const std::size_t quote = rest.find('"');
        text_ += rest.substr(0, quote);
        if (quote == std::string_view::npos) return;
        rest.remove_prefix(quote + 1);
        open_ = rest.starts_with('"');
        if (open_) {
            text_ += '"';
            rest.remove_prefix(1);
        }
    }
}

std::string_view CsvRow::operator[](std::size_t cell) const {
    if (cell >= ends_.size()) return {};
    const std::size_t start = cell == 0 ? 0 : ends_[cell - 1];
    return trimmed(std::string_view(text_).substr(start, ends_[cell] - start));
}

std::size_t CsvRow::filled_size() const {
    std::size_t count = size();
    while (count > 0 && (*this)[count - 1].empty()) --count;
    return count;
}

}  // namespace throng
