// What is written in any of a format's spellings reads back exactly.

#include <fmt/core.h>

#include <cmath>
#include <set>

#include "support/checks.h"
#include "support/property.h"
#include "throng/formats/grid/grids.h"
#include "throng/formats/pattern/pattern_file.h"
#include "throng/scenario/events/edit_log.h"
#include "throng/script/formula.h"
#include "throng/tracks/start_file.h"

namespace throng::test {
namespace {

std::uint32_t whole(std::uint32_t low, std::uint32_t high) {
    return *rc::gen::resize(100, rc::gen::inRange(low, high + 1));
}

double any_number() {
    return std::ldexp(whole(0, 2'000'000) / 1e6 - 1, static_cast<int>(whole(0, 60)) - 30);
}

std::string line_end() {
    return *rc::gen::element("\n", "\r\n", "\r", " \n\n");
}

TEST(AnyMap, ReadsBackCellForCell) {
    check_property(100, [] {
        SolidMap map{whole(1, 9), whole(1, 9)};
        const std::string end = line_end();
        std::string text =
            fmt::format("type octile{0}height {1}{0}width {2}{0}map", end, map.height, map.width);
        for (std::uint32_t cell = 0; cell < map.width * map.height; ++cell) {
            const std::uint32_t kind = whole(0, 6);
            text += (cell % map.width == 0 ? end : "") + ".GS@OTW"[kind];
            map.solid.push_back(kind > 2 ? 1 : 0);
        }
        const SolidMap read = parse_moving_ai_map(text, "map");
        RC_ASSERT(read.width == map.width);
        RC_ASSERT(read.solid == map.solid);
    });
}

TEST(AnyGrid, ReadsBackBitForBit) {
    check_property(100, [] {
        Raster grid{whole(1, 9), whole(1, 9)};
        const std::string end = line_end();
        const std::string gap = *rc::gen::element(" ", "\t", "  ", ";");
        std::string text =
            fmt::format("ncols {1}{0}nrows {2}{0}dx 2{0}dy 3", end, grid.width, grid.height);
        for (std::uint32_t cell = 0; cell < grid.width * grid.height; ++cell) {
            const double value = grid.values.emplace_back(static_cast<float>(any_number()));
            text += fmt::format("{}{}", cell % grid.width == 0 ? end : gap, value);
        }
        std::vector<std::string> notes;
        const Raster read = parse_esri_ascii(text, "grid", CellUnit::meters, notes);
        RC_ASSERT(read.width == grid.width);
        RC_ASSERT(read.cell_height == 3);
        RC_ASSERT(read.values == grid.values);
    });
}

TEST(AnyStartFile, GivesItsFramesRowsByIdInAnyOrder) {
    check_property(100, [] {
        std::map<std::uint32_t, Point> wanted;
        std::vector<std::string> rows;
        for (std::uint32_t left = whole(1, 9); left > 0; --left)
            wanted[whole(0, 1000)] = {any_number(), any_number()};
        for (const auto& [id, point] : wanted) {
            for (const int frame : {3, 4, 5}) {
                rows.insert(
                    rows.begin() + whole(0, static_cast<std::uint32_t>(rows.size())),
                    fmt::format("{},{},{},{}", point[1], frame, frame == 4 ? point[0] : 0, id));
            }
        }
        std::string text = "Y,frame,x,id";
        const std::string end = line_end();
        for (const std::string& row : rows) text += end + row;
        std::vector<std::string> notes;
        const std::vector<StartRow> read = parse_start_file(text, "start", {"a", 4}, notes);
        RC_ASSERT(read.size() == wanted.size());
        auto next = wanted.begin();
        for (const StartRow& row : read) {
            RC_ASSERT(row.id == next->first);
            RC_ASSERT(row.position == next++->second);
        }
    });
}

using Cells = std::set<std::pair<std::int64_t, std::int64_t>>;

Cells cells_of(const std::string& file) {
    std::vector<std::string> notes;
    Cells cells;
    parse_pattern(file, "pattern", notes).for_each_run([&](const CellPattern::Run& run) {
        for (std::int64_t x = run.x; x < run.x + run.length; ++x) cells.insert({x, run.y});
    });
    return cells;
}

/// Adds a row to both spellings. A line of the RLE may end within a run.
void add_any_row(std::string& rle, std::string& row, const std::string& end) {
    for (std::uint32_t left = whole(1, 4); left > 0; --left) {
        const std::uint32_t length = whole(1, 12);
        const bool is_alive = whole(0, 1) == 1;
        rle += fmt::format("{}{}", length, is_alive ? 'o' : 'b');
        if (whole(0, 1) == 1) rle.insert(rle.size() - whole(0, 2), end);
        row += std::string(length, is_alive ? '*' : '.');
    }
    rle += '$';
}

TEST(AnyPattern, GivesItsCellsInEveryFormat) {
    check_property(100, [] {
        const std::string end = *rc::gen::element("\n", "\r\n", "\r");
        Cells wanted{{0, 0}};
        std::string rle = "x=0,y=0" + end + "o$";
        std::string rows = "*" + end;
        for (std::int64_t y = 1, last = whole(1, 6); y <= last; ++y) {
            std::string row;
            add_any_row(rle, row, end);
            rows += row + end;
            for (std::int64_t x = 0; x < std::ssize(row); ++x)
                if (row[x] == '*') wanted.insert({x, y});
        }
        std::string list = "#Life 1.06";
        for (const auto& [x, y] : wanted) list += fmt::format("{}{} {}", end, x, y);
        for (const std::string& file :
             {rle + "!", rows, fmt::format("#Life 1.05{}{}", end, rows), list})
            RC_ASSERT(cells_of(file) == wanted);
    });
}

struct Sum {
    std::string text;
    double value;
    int binding;  ///< 0 for a sum, 1 for a product, 2 for what needs no brackets

    std::string bound(int least) const { return binding < least ? "(" + text + ")" : text; }
};

/// With only the brackets that it needs.
Sum any_sum(int depth) {
    const double number = whole(1, 999) / 8.0;
    if (depth == 0)
        return whole(0, 3) == 0 ? Sum{"x", -2.5, 2} : Sum{fmt::format("{}", number), number, 2};
    const Sum a = any_sum(depth - 1);
    const Sum b = any_sum(static_cast<int>(whole(0, depth - 1)));
    const Sum c = any_sum(static_cast<int>(whole(0, depth - 1)));
    const std::vector<Sum> choices = {
        {a.text + "+" + b.bound(1), a.value + b.value, 0},
        {a.text + " - " + b.bound(1), a.value - b.value, 0},
        {a.bound(1) + " * " + b.bound(2), a.value * b.value, 1},
        {fmt::format("{}/{}", a.bound(1), number), a.value / number, 1},
        {"-" + a.bound(2), -a.value, 2},
        {fmt::format("min({}, {},{})", a.text, b.text, c.text),
         std::min({a.value, b.value, c.value}), 2},
        {fmt::format("if({} < {}, {}, {})", c.text, number, a.text, b.text),
         c.value < number ? a.value : b.value, 2},
    };
    return choices[whole(0, 6)];
}

TEST(AnyFormula, HasTheValueOfItsTree) {
    check_property(300, [] {
        const Sum sum = any_sum(static_cast<int>(whole(1, 4)));
        RC_LOG() << sum.text;
        RC_ASSERT(Formula(sum.text).evaluate([](const std::string&) { return -2.5; }) == sum.value);
    });
}

TEST(AnyLogOfEdits, ReadsBackBitForBit) {
    check_property(100, [] {
        const auto name =
            *rc::gen::container<std::string>(rc::gen::elementOf(std::string("a\"'\\\n#[ .")));
        MoveAgents move{name};
        for (std::uint32_t left = whole(0, 4); left > 0; --left) {
            move.ids.push_back(*rc::gen::arbitrary<std::uint32_t>());
            move.positions.push_back({any_number(), any_number(), any_number()});
        }
        const std::int64_t step = whole(0, 2'000'000'000);
        const EditLog log = parse_edit_log(
            write_edit_log({{{step, move}}, {{step, SetParameter{"title", name}}}}), "log");
        const auto& read = std::get<MoveAgents>(log.at(0).edit.change);
        RC_ASSERT(log.at(0).edit.step == step);
        RC_ASSERT(read.species == name);
        RC_ASSERT(read.ids == move.ids);
        RC_ASSERT(read.positions == move.positions);
        RC_ASSERT(std::get<SetParameters>(log.at(1).edit.change).values.at(0).value.text() == name);
    });
}

}  // namespace
}  // namespace throng::test
