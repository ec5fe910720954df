#pragma once

#include <filesystem>

#include "throng/experiment/fit/fit.h"

namespace throng {

/// Does the runs that the folder lacks, and then writes fitted.toml, the tables and the report.
/// Throws InputError, and changes nothing, if the folder holds other results and `replace` is
/// false; and Cancelled as fit_models() does.
std::vector<FittedModel> fit_into_folder(const std::filesystem::path& folder, bool replace,
                                         const FitPlan& plan, const ExecutionOptions& execution,
                                         FitOptions options);

/// What a fit shows, a plain sentence each.
std::vector<std::string> fit_answers(const std::vector<FittedModel>& ranked);

}  // namespace throng
