#pragma once

// The users' scripts as a model holds them: compiled, and tied to its columns.

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "throng/params/settings.h"
#include "throng/script/compile.h"
#include "throng/space/world.h"

namespace throng {

struct Script {
    /// Parses the text at a path. Throws InputError.
    static Script of_statements(const Settings& settings, const std::string& path);
    static Script of_expression(const Settings& settings, const std::string& path,
                                const std::vector<std::string>& subjects = {});

    /// Throws InputError.
    void compile(script::Context given);

    /// "FILE:LINE:COLUMN: PATH: cause", and the line.
    std::string remark(const script::Location& location, const std::string& cause) const;

    std::string path;
    Entries::Entry entry;
    bool is_expression = false;
    std::shared_ptr<const script::Node> syntax;
    std::shared_ptr<const script::Context> context;
    script::Program program;
    std::string name;          ///< of its rule, patch or metric; "script" for a species' own
    bool is_built_in = false;  ///< it stands for one of the species' rules
};

/// The range at which a search starts among `count` agents. One for the nearest grows from there.
double first_range(const World& world, const script::Search& search, double count);

/// A number on a grid over a 2-D world.
struct Patch {
    static constexpr double max_cells = 1U << 24U;  // a float counts so far
    static constexpr double max_side = 16384;

    std::size_t cell_count() const { return std::size_t{cells[0]} * cells[1]; }

    std::string name;
    std::array<Word, 2> cells{};  ///< stored in rows from the bottom
    float diffuse = 0;
    bool is_exchanged = false;  ///< some script takes from it or adds to it
    std::optional<Script> update;
    std::optional<Script> start;  ///< if it starts as a formula
    std::vector<Polygon> regions;
};

/// The input that holds the step. Those of a metric follow, in the order of their names.
inline constexpr Word step_input = 0;

}  // namespace throng
