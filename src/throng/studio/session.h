#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "throng/core/execution.h"
#include "throng/formats/grid/pixel_map.h"
#include "throng/simulation/scenery.h"

namespace throng::studio {

class LiveSource;

/// The bytes that a session keeps, besides the run itself.
struct Budget {
    std::size_t snapshots = 256'000'000;
    std::size_t edits = 16'000'000;    ///< as TOML; past this, edits are refused until a restart
    std::size_t metrics = 16'000'000;  ///< past this, every other row is dropped
    std::size_t files = 512'000'000;
};

/// All that a session knows of the program around it.
struct Host {
    /// Gets each message for the page, from within receive() and work().
    std::function<void(std::string message)> send;
    /// Seconds on a steady clock.
    std::function<double()> now;
    ExecutionOptions execution;
    std::string engine;  ///< "native" or "wasm"

    // Each may be left empty, and throws InputError.
    std::function<GrayPicture(std::string_view bytes, const std::string& name)> decode_png;
    std::function<Raster(std::string_view bytes, const std::string& name, CellUnit unit,
                         std::vector<std::string>& notes)>
        decode_tiff;

    Budget budget;
    std::shared_ptr<const LiveSource> leader;  ///< may be null
};

/// The engine's side of studio/src/engine/protocol.ts, for one page. One thread at a time may call
/// it.
class Session {
public:
    /// Throws InputError if the machine cannot be had.
    explicit Session(Host host);
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;
    ~Session();

    /// Never throws. Call work() afterwards.
    void receive(std::string_view message);

    /// Works for about 10 ms, or one step if that is longer. Returns the seconds until it wants to
    /// be called again, or nothing if only a message can give it work. Never throws.
    std::optional<double> work();

private:
    class Desk;
    std::unique_ptr<Desk> desk_;
};

}  // namespace throng::studio
