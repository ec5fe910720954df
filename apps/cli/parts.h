#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "throng/experiment/cluster/ranks.h"

namespace throng::cli {

/// A file that is built only on request, such as the studio: beside the program, or where it is
/// installed. Empty if it is in neither place.
std::filesystem::path find_part(std::string_view name);

/// Whether the program was built with MPI, and its module is in place.
bool has_mpi();

/// The MPI library's name and version; or "none", with the reason if the module does not load.
std::string mpi_name();

/// Starts MPI, which ends with the result. Throws if the module does not load.
std::unique_ptr<Ranks> start_mpi();

}  // namespace throng::cli
