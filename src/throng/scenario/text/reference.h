#pragma once

#include <string>

#include "throng/params/settings.h"

namespace throng {

/// Every parameter of every model, for a terminal.
std::string reference_text();

/// The same as the page docs/parameters.md.
std::string reference_markdown();

/// A scenario's parameters by their full paths, with their present values.
std::string describe_settings(const Settings& settings);

}  // namespace throng
