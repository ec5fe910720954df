#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "throng/core/bytes.h"
#include "throng/formats/metric_table.h"

namespace throng {

/// Raise it whenever the layout changes, a model's saved state included.
inline constexpr std::uint32_t checkpoint_format = 1;

/// What a checkpoint holds. The layout is in docs/results.md.
struct Checkpoint {
    std::string scenario;  ///< TOML, with paths as seen from the checkpoint's folder
    std::int64_t record_every = 0;
    MetricTable metrics;
    std::string_view state;  ///< what Simulation::save wrote; part of the bytes that were parsed
};

/// Streams a checkpoint into `sink`. `save_state` writes the model's part.
void write_checkpoint(const ByteWriter::Sink& sink, std::string_view scenario,
                      std::int64_t record_every, const MetricTable& metrics,
                      const std::function<void(ByteWriter&)>& save_state);

bool is_checkpoint(std::string_view bytes);

/// Throws InputError, which opens with `name`, for another kind of file, damage or a newer format.
Checkpoint parse_checkpoint(std::string_view bytes, const std::string& name);

}  // namespace throng
