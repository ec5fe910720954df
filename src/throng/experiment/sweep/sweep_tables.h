#pragma once

#include <string>

#include "throng/core/bytes.h"
#include "throng/experiment/plan.h"
#include "throng/experiment/sweep/results.h"

namespace throng {

/// A row for each stored run. Only if one failed, the last column is `error`.
void write_runs_csv(const ByteWriter::Sink& sink, const Plan& plan, const Results& results);

/// A row for each stored run and measured step.
void write_series_csv(const ByteWriter::Sink& sink, const Results& results);

/// Text as a cell, which a spreadsheet takes for neither a formula nor several cells.
std::string csv_cell(const std::string& text);

}  // namespace throng
