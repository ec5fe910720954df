#pragma once

#include <map>
#include <string>
#include <vector>

#include "throng/draw/chart/graph.h"
#include "throng/experiment/experiment.h"
#include "throng/report/units.h"

namespace throng::report {

/// An axis's values in a bounded number of groups: one for each value where they are few. Numbers
/// rise, and words keep their order.
class Bins {
public:
    Bins(const Axis& axis, std::size_t most, const Conversion& conversion);

    std::size_t size() const { return labels_.size(); }
    std::size_t of(const Value& value) const;
    /// From an axis's numbers to those that are shown: all labels and places.
    double factor() const { return factor_; }

    bool is_numeric() const { return !places_.empty(); }
    /// Whether a group may hold several values.
    bool pools() const { return pools_; }

    /// "0.5", "10 to 19" or "all"
    const std::string& label(std::size_t bin) const { return labels_[bin]; }
    /// The same with a group's middle for its ends, where room is short.
    std::string short_label(std::size_t bin) const;
    /// Where a group lies on scale().
    double place(std::size_t bin) const;

    const std::string& name() const { return name_; }
    /// For curves, and for the equal cells of a map.
    const GraphAxis& scale() const { return scale_; }
    GraphAxis cell_scale() const;

private:
    void cut_span(const Axis& axis, const Span& span, std::size_t most);
    void group_numbers(const Value::List& values, std::size_t most);
    void group_words(const Value::List& values, std::size_t most);
    void add_group(double low, double high, double place);

    std::string name_;
    double factor_;
    GraphAxis scale_;
    std::vector<std::string> labels_;
    std::vector<double> places_;
    std::vector<double> tops_;  // the highest value of each group, as stored
    std::map<std::string, std::size_t> words_;
    bool pools_ = false;
};

/// What figures and sentences call an axis.
std::string name_for(const Axis& axis, const Conversion& conversion);

/// One of an axis's values, to six digits.
std::string value_text(const Value::List& values, const Value& value, double factor);

/// Up to `most` of the indices below `count`, evenly spread, with the first and the last.
std::vector<std::size_t> spread(std::size_t count, std::size_t most);

}  // namespace throng::report
