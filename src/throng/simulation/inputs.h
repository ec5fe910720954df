#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "throng/core/error.h"
#include "throng/simulation/raster.h"
#include "throng/simulation/scenery.h"

namespace throng {

struct CellPattern;

/// Which rows of a start file are wanted.
struct StartQuery {
    std::string species;                ///< matters where the file has a `species` column
    std::optional<std::int64_t> frame;  ///< by default the file's first
    int dimensions = 2;
    std::vector<std::string> columns;      ///< of further numbers, which the file must have
    std::string roles;                     ///< start.columns: "id=track,x=2"
    std::vector<std::string> all_species;  ///< the scenario's; empty if they are not known
};

/// One agent of a start file, in the file's own units.
struct StartRow {
    static constexpr std::uint32_t max_id = 0x7fffffff;

    std::uint32_t id = 0;  ///< the file's, or counted from 0; no two rows share one
    std::size_t line = 0;  ///< for messages
    Point position{};      ///< finite
    Point heading{};       ///< finite and of any length; zero if the file does not tell
    std::optional<bool> is_bold;
    std::vector<double> values;  ///< in the query's columns; NaN for a gap
};

/// The files that a scenario names. Models reach them only through this, and so touch no disk.
/// Each function throws InputError, naming the file and the line.
class Inputs {
public:
    virtual ~Inputs() = default;
    /// Tells the user of something that is allowed, but probably not meant.
    virtual void warn(const std::string& text) = 0;
    virtual SolidMap solid_map(const std::string& path) = 0;
    virtual Raster raster(const std::string& path, CellUnit unit) = 0;
    virtual std::vector<StartRow> start_rows(const std::string& path, const StartQuery& query) = 0;
    /// As UTF-8.
    virtual std::string text(const std::string& path) {
        throw InputError(path + ": there are no texts among these inputs");
    }
    /// The type is in cell_pattern.h.
    virtual std::shared_ptr<const CellPattern> pattern(const std::string& path) {
        throw InputError(path + ": there are no patterns among these inputs");
    }
};

}  // namespace throng
