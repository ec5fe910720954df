#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace throng {

/// The cells of one row of a table, without their quotes and the spaces around them.
class CsvRow {
public:
    /// Starts a row. The separator ' ' stands for any run of spaces and tabs.
    void split(std::string_view line, char separator);

    /// Whether a quoted cell goes on in the next line, which continue_with() then takes.
    bool is_open() const { return open_; }
    void continue_with(std::string_view line);

    std::size_t size() const { return ends_.size(); }
    /// Empty past the last cell.
    std::string_view operator[](std::size_t cell) const;
    /// The count of cells up to the last that is not empty.
    std::size_t filled_size() const;

private:
    void take_cells(std::string_view rest);
    void take_quoted(std::string_view& rest);

    std::string text_;  ///< all cells, end to end
    std::vector<std::size_t> ends_;
    char separator_ = ',';
    bool open_ = false;
};

}  // namespace throng
