#pragma once

// What the readers of pattern files share.

#include <string>
#include <string_view>

#include "throng/formats/text_file.h"
#include "throng/simulation/cell_pattern.h"

namespace throng::patterns {

inline constexpr const char* known_formats = "a pattern in RLE, .cells, Life 1.05 or Life 1.06";

/// What the letters of an RLE file mean.
enum class States { conway, history, two_species };

/// One pass over a file, which hands on its runs and notes what else it says.
class Scan {
public:
    /// `bytes` and `sink` must outlive it.
    Scan(std::string_view bytes, const std::string& name, const CellPattern::Sink& sink);

    /// The next line as it stands. False at the end.
    bool next(std::string_view& line) { return lines_.next(line); }

    /// Throws InputError with the file's name and the present line.
    [[noreturn]] void refuse(std::string_view problem) const { lines_.refuse(problem); }

    /// Refuses one that makes the pattern larger than any board.
    void add(const CellPattern::Run& run);

    /// Such as "B3/S23" or "LifeHistory:T31,20". Refuses one that is not Life's.
    void take_rule(std::string_view rule);

    /// The whole numbers in `text`, between spaces, tabs or commas. Refuses all but two of them.
    std::array<std::int64_t, 2> pair_in(std::string_view text, std::string_view form) const;

    CellPattern pattern;
    States states = States::conway;
    bool is_cut_short = false;

private:
    LineReader lines_;
    const CellPattern::Sink* sink_;
};

/// Whether the line opens with "x =".
bool is_rle_header(std::string_view line);

void scan_rle(Scan& scan);

}  // namespace throng::patterns
