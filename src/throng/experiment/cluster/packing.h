#pragma once

#include "throng/core/bytes.h"
#include "throng/experiment/experiment.h"
#include "throng/experiment/sweep_context.h"

// What travels between ranks. Nothing stores these bytes, so both ends are of one version.

namespace throng {

/// Keeps where each value was given, so that a run fails in the same words on every rank.
void pack(ByteWriter& writer, const Experiment& experiment);
Experiment unpack_experiment(ByteReader& reader);

void pack(ByteWriter& writer, const InputFiles& files);
InputFiles unpack_files(ByteReader& reader);

void pack(ByteWriter& writer, const RunResult& result);
RunResult unpack_result(ByteReader& reader);

}  // namespace throng
