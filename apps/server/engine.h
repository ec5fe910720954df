#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "throng/core/execution.h"

namespace throng::studio {
class LiveSource;
}

namespace throng::server {

/// What stands behind a socket: see studio::Session. One thread makes, calls and destroys it.
class Backend {
public:
    virtual ~Backend() = default;
    virtual void receive(std::string_view message) = 0;
    /// Returns the seconds until it wants to work again, or nothing to wait for a message.
    virtual std::optional<double> work() = 0;
};

using Send = std::function<void(std::string message)>;
using EngineMaker = std::function<std::unique_ptr<Backend>(Send)>;

/// How much may wait in a queue. It is full at either.
struct Backlog {
    std::size_t messages = 0;
    std::size_t bytes = 0;
};

/// Makes studio sessions on `execution`, which decode PNG and GeoTIFF and read no file.
EngineMaker native_engines(const ExecutionOptions& execution,
                           const std::shared_ptr<const studio::LiveSource>& leader = nullptr);

}  // namespace throng::server
