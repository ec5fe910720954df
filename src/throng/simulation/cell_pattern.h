#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>

namespace throng {

/// The cells of a pattern file, in the file's own coordinates, with y down.
struct CellPattern {
    /// Cells of one color, from (x, y) to the right.
    struct Run {
        std::int64_t x = 0;
        std::int64_t y = 0;
        std::int64_t length = 1;
        bool is_black = false;
    };
    using Sink = std::function<void(const Run&)>;

    struct Box {
        std::int64_t left = 0;
        std::int64_t top = 0;
        std::int64_t width = 0;
        std::int64_t height = 0;
    };

    /// The smallest that holds all runs.
    Box cells;
    /// As the file's header gives it, margins included; `cells` if it gives none that holds them.
    Box frame;
    /// The width and the height of the wrapped board that the file's rule asks for.
    std::optional<std::array<std::uint32_t, 2>> torus;
    /// Reads the file again, since a list of its runs would be many times its size.
    std::function<void(const Sink&)> for_each_run;
};

}  // namespace throng
