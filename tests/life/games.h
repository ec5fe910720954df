#pragma once

#include <memory>
#include <string>
#include <vector>

#include "support/scenes.h"
#include "throng/scenario/loaded_inputs.h"
#include "throng/scenario/scenario_run.h"
#include "throng/simulation/board.h"

namespace throng::test {

/// Rows from the top, with '.' for empty, 'W' for white and 'B' for black.
using Rows = std::vector<std::string>;

inline Settings life_with(const Changes& changes) {
    return scene("model = 'life'", changes);
}

inline std::string size_is(int width, int height) {
    return "size=[" + std::to_string(width) + "," + std::to_string(height) + "]";
}

/// Any file that the scenario names has the content `file`.
inline std::unique_ptr<ScenarioRun> play_life(const Settings& settings,
                                              const ExecutionOptions& execution = {1},
                                              const std::string& file = "",
                                              std::vector<std::string>* notes = nullptr) {
    std::vector<std::string> unread;
    LoadedInputs inputs({[&](const std::string&) { return file; }}, notes ? *notes : unread);
    return ScenarioRun::start(settings, inputs, execution);
}

inline Rows rows_of(const Simulation& simulation) {
    const Frame frame = simulation.frame();
    Rows rows;
    for (std::uint32_t y = frame.board->height(); y-- > 0;) {
        std::string& row = rows.emplace_back();
        for (std::uint32_t x = 0; x < frame.board->width(); ++x)
            row += "BW."[frame.board->at(x, y)];
    }
    return rows;
}

}  // namespace throng::test
