#pragma once

#include "throng/experiment/fit/fit.h"
#include "throng/report/document.h"

namespace throng::report {

/// Without the species and the rule, as far as no other parameter of the model ends alike.
std::string parameter_name(const FittedModel& fitted, const FittedParameter& parameter);

/// The held-out part of the film, and a typical run of each model.
std::vector<Figure> side_by_side(const FitPlan& plan, const std::vector<FittedModel>& ranked);
/// For each observable, the film and each model's band.
std::vector<Figure> band_figures(const std::vector<FittedModel>& ranked);
/// The posterior, and with several parameters their correlations.
std::vector<Figure> posterior_figures(const FittedModel& fitted);

/// Pearson's, of the posterior's samples; 0 if either does not vary.
double correlation_of(const FittedParameter& a, const FittedParameter& b);

Document fit_document(const FitPlan& plan, const std::vector<FittedModel>& ranked);

}  // namespace throng::report
