#include <fmt/core.h>

#include "throng/life/life.h"
#include "throng/life/rules.h"

namespace throng {

std::string life::golly_rule(const Settings& settings) {
    const Rules rules(settings);
    std::string text = fmt::format(
        "@RULE TwoSpeciesLife\n\nState 1 is white and 2 black. A cell goes by its white neighbors "
        "less its black ones.{}\n\n@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:permute\n",
        rules.gaussian_width ? "\nThe run weighed farther cells too, which Golly cannot." : "");
    const auto state_of = [](Board::Holder holder) {
        return (holder == white ? 1 : 0) + (holder == black ? 2 : 0);
    };
    constexpr int neighbors = 8;
    for (const Board::Holder cell : {Board::nobody, white, black}) {
        for (int whites = 0; whites <= neighbors; ++whites) {
            for (int blacks = 0; whites + blacks <= neighbors; ++blacks) {
                // Golly leaves a cell as it is where no line matches.
                const Board::Holder next = rules.next(cell, whites - blacks);
                if (next == cell) continue;
                text += fmt::format("{}{}{}{}{}\n", state_of(cell), std::string(whites, '1'),
                                    std::string(blacks, '2'),
                                    std::string(neighbors - whites - blacks, '0'), state_of(next));
            }
        }
    }
    return text + "\n@COLORS\n0 96 112 128\n1 255 255 255\n2 0 0 0\n";
}

}  // namespace throng
