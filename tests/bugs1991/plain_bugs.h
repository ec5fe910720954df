#pragma once

#include <array>
#include <vector>

#include "throng/params/settings.h"

namespace throng::test {

/// The 1991 model, written for plainness and sharing no code with the product.
class PlainBugs {
public:
    struct Agent {
        double x = 0;
        double y = 0;
        bool is_alive = true;
        bool is_bold = false;
    };

    explicit PlainBugs(const Settings& settings);

    void step();

    /// The like or unlike field of a side at a cell, which may lie off the grid.
    double field(int side, bool like, int x, int y) const;

    std::array<std::vector<Agent>, 2> sides;  ///< black, then white
    std::array<int, 2> breaks{};

private:
    bool has(const std::string& quirk) const;
    Agent next(int side, Agent agent) const;

    Settings settings_;
    int n_;
};

}  // namespace throng::test
