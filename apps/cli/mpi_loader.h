#pragma once

#include <memory>
#include <string>

#include "throng/experiment/cluster/ranks.h"

namespace throng::cli {

/// Whether the program was built with MPI, and its module is in place.
bool has_mpi();

/// The MPI library's name and version; or "none", with the reason if the module does not load.
std::string mpi_name();

/// Starts MPI, which ends with the result. Throws if the module does not load.
std::unique_ptr<Ranks> start_mpi();

}  // namespace throng::cli
