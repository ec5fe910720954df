#pragma once

#include "throng/report/document.h"
#include "throng/report/sweep/plates.h"
#include "throng/report/sweep/survey.h"

namespace throng::report {

/// What the figures and sentences of a sweep's report are made from.
struct Evidence {
    const Plan& plan;
    const Agenda& agenda;
    const Survey& survey;

    const Experiment& experiment() const { return plan.experiment(); }
    bool is_grid() const { return experiment().design == Design::grid; }
};

/// An axis for values that span `range`: intervals do not carry it past 0 or 1 if they keep within.
GraphAxis value_axis(const std::string& label, const Interval& range, bool is_share);

/// With a capital, unless it opens with a name from the scenario.
std::string sentence_case(std::string label);

/// One outcome along one axis, or several shares in one graph.
Plate curve_plate(const Evidence& evidence, const std::vector<std::size_t>& outcomes,
                  std::size_t axis);

// Over the survey's plane.
Plate family_plate(const Evidence& evidence, std::size_t outcome);
Plate map_plate(const Evidence& evidence, std::size_t outcome);
/// Nothing if one state prevails everywhere.
std::optional<Plate> states_plate(const Evidence& evidence, const Topic& topic);

/// For an outcome that has a Sensitivity.
Plate ranking_plate(const Evidence& evidence, std::size_t outcome);

/// What the runs show of an outcome, in plain words. It claims no effect that chance could give.
std::string answer_for(const Evidence& evidence, std::size_t outcome);

}  // namespace throng::report
