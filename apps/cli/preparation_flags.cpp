#include "preparation_flags.h"

#include <fmt/core.h>

#include "throng/experiment/experiment.h"

namespace throng::cli {

void add_preparation_flags(Command& command, Preparation& flags, const std::string& prefix) {
    const auto add = [&](const char* name, const char* value, const char* help,
                         Flag::Target target) {
        command.flags.push_back(
            {prefix + name, value,
             prefix == "--" ? help : fmt::format("--{} for the compared tracks", name), target});
    };
    add("frames", "FIRST:LAST", "Take only the frames with these numbers", &flags.frames);
    add("smooth", "N", "Smooth the paths by a Gaussian with a standard deviation of N frames",
        &flags.smooth);
    add("tank", "SHAPE",
        "round or box to fit one; round:X,Y,RADIUS; box:X0,Y0,X1,Y1; none (default: auto)",
        &flags.tank);
}

std::string spell_preparation(const Preparation& flags, const std::string& prefix) {
    std::string words;
    if (flags.frames) words += fmt::format(" {}frames {}", prefix, shell_word(*flags.frames));
    if (flags.smooth) words += fmt::format(" {}smooth {}", prefix, *flags.smooth);
    if (flags.tank) words += fmt::format(" {}tank {}", prefix, shell_word(*flags.tank));
    return words;
}

}  // namespace throng::cli
