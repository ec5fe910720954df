#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include "throng/core/bytes.h"
#include "throng/formats/metric_table.h"

namespace throng {

/// Raise it whenever the layout changes, a model's saved state included.
inline constexpr std::uint32_t checkpoint_format = 3;

/// How far an event has come. A step of -1 is none.
struct EventProgress {
    std::int64_t first_fired = -1;
    std::int64_t last_fired = -1;
    std::int64_t steps_held = 0;     ///< in a row, for which its condition has held
    std::int64_t actions_done = 0;   ///< of a firing that failed midway
    std::int64_t undefined_at = -1;  ///< when its metric became undefined
    bool was_defined = false;        ///< its metric, at any step
};

/// How a run came to its state, and what it has yet to do.
struct RunHistory {
    std::string start;  ///< the scenario at step 0; empty if nothing in it has changed
    std::string edits;  ///< the log of edits, as TOML
    std::uint64_t edits_made = 0;
    std::map<std::string, EventProgress> events;
};

/// What a checkpoint holds. The layout is in docs/results.md.
struct Checkpoint {
    std::string scenario;  ///< TOML, with paths as seen from the checkpoint's folder
    std::int64_t record_every = 0;
    MetricTable metrics;
    RunHistory history;
    std::string_view state;  ///< what Simulation::save wrote; part of the bytes that were parsed
};

/// Streams a checkpoint into `sink`. `save_state` writes the model's part.
void write_checkpoint(const ByteWriter::Sink& sink, std::string_view scenario,
                      std::int64_t record_every, const MetricTable& metrics,
                      const RunHistory& history,
                      const std::function<void(ByteWriter&)>& save_state);

bool is_checkpoint(std::string_view bytes);

/// Throws InputError, which opens with `name`, for another kind of file, damage or a newer format.
Checkpoint parse_checkpoint(std::string_view bytes, const std::string& name);

}  // namespace throng
