#pragma once

#include <string>

#include "throng/experiment/cluster/ranks.h"

// All that needs MPI is in a module of its own, throng-mpi.so, which the program loads only when it
// is one of several ranks. So it starts no slower, and runs where MPI is not installed.

extern "C" {

/// Starts MPI, which ends when the caller deletes the result.
[[gnu::visibility("default")]] throng::Ranks* throng_mpi_start();

/// The library's name and version.
[[gnu::visibility("default")]] void throng_mpi_name(std::string& name);
}
