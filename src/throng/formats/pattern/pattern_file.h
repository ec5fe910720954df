#pragma once

#include <string>
#include <vector>

#include "throng/core/bytes.h"
#include "throng/simulation/cell_pattern.h"
#include "throng/simulation/frame.h"

namespace throng {

/// Reads RLE, plain text (.cells), Life 1.05 or Life 1.06, told apart by their content. Warnings
/// are added to `notes`. Throws InputError, naming the file and the line.
CellPattern parse_pattern(std::string bytes, const std::string& name,
                          std::vector<std::string>& notes);

/// Streams a frame's whole board as RLE with the rule TwoSpeciesLife.
void write_rle(const ByteWriter::Sink& sink, const Frame& frame);

}  // namespace throng
