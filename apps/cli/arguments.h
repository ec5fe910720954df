#pragma once

#include <vector>

#include "command.h"

namespace throng::cli {

/// Fills the flags of the command that the arguments name, and returns that command; or prints
/// the help or the version, and returns null. Throws InputError.
const Command* parse_arguments(const std::vector<Command>& commands, int argc, char** argv);

}  // namespace throng::cli
