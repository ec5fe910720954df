#include "throng/life/rules.h"

#include <fmt/core.h>

#include <algorithm>

#include "throng/core/random.h"

namespace throng::life {

Settings with_board_of(const CellPattern& pattern, Settings settings, Inputs& inputs) {
    const std::string origin = settings.get("life.pattern").text();
    // Front ends then see that a share which the user gave has no effect.
    for (const char* share : {"life.white", "life.black"})
        if (settings.get(share).number() != 0) settings.set(share, 0.0, origin);
    if (!pattern.torus) return settings;
    const auto [width, height] = *pattern.torus;
    const Rules given(settings);
    if (!given.wraps ||
        (settings.is_set("world.size") && (given.width != width || given.height != height))) {
        inputs.warn(settings.remark(
            "life.pattern",
            fmt::format("its rule asks for a wrapped board of {} × {}, which replaces [world]",
                        width, height)));
    }
    settings.set("world.size", Value::List{std::int64_t{width}, std::int64_t{height}}, origin);
    settings.set("world.edges", "wrap", origin);
    return settings;
}

void place_pattern(const CellPattern& pattern, const Settings& settings, Board& board) {
    const std::int64_t width = board.width();
    const std::int64_t height = board.height();
    const auto fits = [&](const CellPattern::Box& box) {
        return box.width <= width && box.height <= height;
    };
    const CellPattern::Box& box = fits(pattern.frame) ? pattern.frame : pattern.cells;
    if (!fits(box)) {
        const std::string advice =
            pattern.torus
                ? "enlarge the torus in its rule"
                : fmt::format("set world.size to at least [{}, {}]", box.width, box.height);
        settings.refuse(
            "life.pattern",
            fmt::format("{} spans {} × {} cells, and does not fit the board of {} × {}; {}",
                        settings.get("life.pattern").text(), box.width, box.height, width, height,
                        advice));
    }
    const std::int64_t left = (width - box.width) / 2 - box.left;
    const std::int64_t top = (height - box.height) / 2 - box.top;
    pattern.for_each_run([&](const CellPattern::Run& run) {
        const auto y = static_cast<std::uint32_t>(height - 1 - (top + run.y));
        for (std::int64_t x = left + run.x; x < left + run.x + run.length; ++x)
            board.put(static_cast<std::uint32_t>(x), y, run.is_black ? black : white);
    });
}

void fill_at_random(const Settings& settings, const Workers& workers, Board& board) {
    const double whites = settings.get("life.white").number();
    const double blacks = settings.get("life.black").number();
    if (whites + blacks > 1 + 1e-9) {
        settings.refuse("life.black",
                        fmt::format("the shares {} and {} of white and black add up to more than 1",
                                    whites, blacks));
    }
    if (whites + blacks == 0) return;
    // Each color takes its own end of the numbers, so that its cells stay as the other's vary.
    const auto white_end = static_cast<std::uint64_t>(whites * 0x1p32);
    const auto black_start = std::max(white_end, static_cast<std::uint64_t>((1 - blacks) * 0x1p32));
    const RandomKey random_key{static_cast<std::uint64_t>(settings.get("seed").whole())};
    const auto fill_row = [&](std::uint32_t y) {
        std::array<Word, 4> random{};
        for (std::uint32_t x = 0; x < board.width(); ++x) {
            if (x % 4 == 0) random = draw_words(random_key, Purpose::start_position, y, x / 4);
            const auto mark = [&](Board::Holder species, bool is_held) {
                board.row(species, y)[x / Board::word_bits] |= static_cast<Board::Bits>(is_held)
                                                               << x % Board::word_bits;
            };
            mark(white, random[x % 4] < white_end);
            mark(black, random[x % 4] >= black_start);
        }
    };
    workers.for_ranges(board.height(), 64, [&](std::size_t bottom, std::size_t top) {
        for (auto y = static_cast<std::uint32_t>(bottom); y < top; ++y) fill_row(y);
    });
}

}  // namespace throng::life
