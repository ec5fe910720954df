#pragma once

#include "throng/core/bytes.h"
#include "throng/formats/metric_table.h"
#include "throng/simulation/frame.h"

namespace throng {

// Both stream their text, and write each number with the fewest digits that read back as itself.
// No cell needs quotes: check_name() allows no name that would.

void write_metrics_csv(const ByteWriter::Sink& sink, const MetricTable& table);
void write_agents_csv(const ByteWriter::Sink& sink, const Frame& frame);

}  // namespace throng
