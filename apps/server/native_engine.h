#pragma once

#include "server/engine.h"
#include "throng/core/execution.h"

namespace throng::studio {
class LiveSource;
}

namespace throng::server {

/// Makes studio sessions on `execution`, which decode PNG and GeoTIFF and read no file.
EngineMaker native_engines(const ExecutionOptions& execution,
                           const std::shared_ptr<const studio::LiveSource>& leader = nullptr);

}  // namespace throng::server
