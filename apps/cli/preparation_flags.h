#pragma once

#include <string>

#include "command.h"
#include "throng/tracks/measure/prepare.h"

namespace throng::cli {

/// Adds --frames, --smooth and --tank, or with the `prefix` "--compare-" those of compared tracks.
void add_preparation_flags(Command& command, Preparation& flags, const std::string& prefix = "--");

/// Those that were given, as words of a command with a space before each.
std::string spell_preparation(const Preparation& flags, const std::string& prefix = "--");

}  // namespace throng::cli
