#include <fmt/core.h>

#include "throng/experiment/database.h"
#include "throng/report/document.h"
#include "throng/report/words.h"

namespace throng::report {
namespace {

std::string csv_cell(const DataTable::Cell& cell) {
    if (const double* value = std::get_if<double>(&cell))
        return std::isnan(*value) ? "" : fmt::format("{}", *value);
    const auto& text = std::get<std::string>(cell);
    const bool is_negative_id = text.size() > 1 && text[0] == '-' &&
                                text.find_first_not_of("0123456789", 1) == std::string::npos;
    return double_quoted(is_negative_id ? text : no_formula(text));
}

}  // namespace

std::string csv_of(const DataTable& data) {
    std::string csv;
    for (const std::string& column : data.columns) csv += column + ',';
    for (const std::vector<DataTable::Cell>& row : data.rows) {
        csv.back() = '\n';
        for (const DataTable::Cell& cell : row) csv += csv_cell(cell) + ',';
    }
    csv.back() = '\n';
    return csv;
}

Table table_of(const DataTable& data) {
    constexpr std::size_t max_rows = 1000;
    Table table{data.columns};
    for (const std::vector<DataTable::Cell>& row : data.rows) {
        if (table.rows.size() == max_rows) {
            table.rows.push_back({"The CSV file has the rest."});
            break;
        }
        std::vector<std::string>& texts = table.rows.emplace_back();
        for (const DataTable::Cell& cell : row) {
            const double* value = std::get_if<double>(&cell);
            texts.push_back(value ? number(*value, 4) : std::get<std::string>(cell));
        }
    }
    return table;
}

}  // namespace throng::report
