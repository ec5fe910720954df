#pragma once

#include <string_view>

#include "throng/params/parameter.h"

namespace throng {

/// `schema` with the tables of `[studio]`, which every model has and none reads.
Schema with_studio(Schema schema);

/// Whether a path or a pattern is "studio" or lies below it.
bool is_studio_path(std::string_view path);

}  // namespace throng
