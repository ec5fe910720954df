#pragma once

#include <string>

#include "throng/params/parameter.h"

namespace throng {

/// The value as TOML. A script stays readable, and its lines stay lines of the file.
std::string written_value(const Parameter& parameter, const Value& value);

}  // namespace throng
