#include "throng/experiment/sweep/sweep_tables.h"

#include <fmt/compile.h>

#include <array>
#include <cmath>

#include "throng/experiment/database.h"

namespace throng {
namespace {

void add_number(std::string& line, double number) {
    line += ',';
    if (std::isnan(number)) return;
    std::array<char, 32> digits{};
    line.append(digits.data(), fmt::format_to(digits.data(), FMT_COMPILE("{}"), number));
}

void add_headings(std::string& line, const std::vector<std::string>& headings) {
    for (const std::string& heading : headings) line += "," + csv_cell(heading);
}

}  // namespace

std::string csv_cell(const std::string& text) {
    const std::string safe = text.find_first_of("=+-@\t\r") == 0 ? "'" + text : text;
    return safe.find_first_of(",;\"\t\r\n") == std::string::npos ? safe : double_quoted(safe);
}

void write_runs_csv(const ByteWriter::Sink& sink, const Plan& plan, const Results& results) {
    const bool has_errors = results.failures() > 0;
    std::string line = "run,seed";
    add_headings(line, plan.headings());
    line += ",hash";
    add_headings(line, results.measures().headings());
    sink(line += has_errors ? ",error\n" : "\n");

    std::int64_t point = -1;
    std::string varied;
    results.for_each([&](const RunResult& result) {
        if (plan.point_of(result.run) != point) {
            point = plan.point_of(result.run);
            varied.clear();
            for (const Value& cell : plan.cells(plan.values_at(point)))
                varied += "," + (cell.is_number() ? plain_text(cell) : csv_cell(plain_text(cell)));
        }
        line = fmt::format("{},{}{},{}", result.run, result.seed, varied, result.hash);
        for (const double outcome : result.outcomes) add_number(line, outcome);
        if (has_errors) line += "," + csv_cell(result.error);
        sink(line += '\n');
    });
}

void write_series_csv(const ByteWriter::Sink& sink, const Results& results) {
    std::string line = "run,step";
    add_headings(line, results.measures().metrics);
    sink(line += '\n');
    results.for_each([&](const RunResult& result) {
        const MetricTable table = results.series(result.run);
        auto value = table.values.begin();
        for (const std::int64_t step : table.steps) {
            line = fmt::format("{},{}", result.run, step);
            for (std::size_t i = 0; i < table.names.size(); ++i) add_number(line, *value++);
            sink(line += '\n');
        }
    });
}

}  // namespace throng
