#include "throng/report/sweep/bins.h"

#include "throng/report/words.h"

namespace throng::report {
namespace {

/// Whether rising numbers span a wide range in about equal ratios, as 1, 2, 5, 10, 20 do.
bool is_geometric(const std::vector<double>& values) {
    if (values.size() < 4 || values.front() <= 0 || values.back() < 15 * values.front())
        return false;
    Interval steps;
    for (std::size_t i = 1; i < values.size(); ++i)
        steps.include(std::log(values[i] / values[i - 1]));
    return steps.high <= 2.5 * steps.low;
}

std::size_t group_size(std::size_t count, std::size_t most) {
    return std::max<std::size_t>((count + most - 1) / most, 1);
}

}  // namespace

Bins::Bins(const Axis& axis, std::size_t most, const Conversion& conversion)
    : name_(name_for(axis, conversion)), factor_(conversion.factor) {
    // A label of the user's is complete as it is.
    scale_.label = axis.label == axis.name ? with_unit(name_, axis.unit) : name_;
    if (axis.span)
        cut_span(axis, *axis.span, most);
    else if (axis.is_numeric() && axis.values.size() > 1)
        group_numbers(axis.values, most);
    else
        group_words(axis.values, most);
}

void Bins::add_group(double low, double high, double place) {
    tops_.push_back(high);
    low *= factor_;
    high *= factor_;
    const int digits = high - low > 0.01 * std::abs(high) && low != std::round(low) ? 3 : 6;
    labels_.push_back(number(low, digits) + (low == high ? "" : " to " + number(high, digits)));
    places_.push_back(factor_ * place);
    pools_ = pools_ || low != high;
}

void Bins::cut_span(const Axis& axis, const Span& span, std::size_t most) {
    scale_.shown = {factor_ * span.low, factor_ * span.high};
    const double width = span.high - span.low + (axis.is_whole ? 1 : 0);
    const double parts = std::min(static_cast<double>(most), axis.is_whole ? width : HUGE_VAL);
    for (int part = 0; part < parts; ++part) {
        double low = span.low + width * part / parts;
        double high = span.low + width * (part + 1) / parts;
        if (axis.is_whole) {
            low = std::round(low);
            high = std::round(high) - 1;
        }
        add_group(low, high, (low + high) / 2);
    }
}

void Bins::group_numbers(const Value::List& values, std::size_t most) {
    std::vector<double> numbers;
    numbers.reserve(values.size());
    for (const Value& value : values) numbers.push_back(value.number());
    std::sort(numbers.begin(), numbers.end());
    numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());
    scale_.is_logarithmic = is_geometric(numbers);
    const std::size_t size = group_size(numbers.size(), most);
    for (std::size_t first = 0; first < numbers.size(); first += size) {
        const std::size_t end = std::min(first + size, numbers.size());
        double sum = 0;
        for (std::size_t i = first; i < end; ++i) sum += numbers[i];
        add_group(numbers[first], numbers[end - 1], sum / static_cast<double>(end - first));
    }
}

void Bins::group_words(const Value::List& values, std::size_t most) {
    const std::size_t size = group_size(values.size(), most);
    pools_ = size > 1;
    for (std::size_t first = 0; first < values.size(); first += size) {
        const std::size_t last = std::min(first + size, values.size()) - 1;
        for (std::size_t i = first; i <= last; ++i) words_[to_toml(values[i])] = labels_.size();
        labels_.push_back(
            value_text(values, values[first], factor_) +
            (last == first ? "" : " to " + value_text(values, values[last], factor_)));
    }
    scale_.words = labels_;
}

std::size_t Bins::of(const Value& value) const {
    if (!is_numeric()) return words_.at(to_toml(value));
    const auto top = std::lower_bound(tops_.begin(), tops_.end() - 1, value.number());
    return static_cast<std::size_t>(top - tops_.begin());
}

std::string Bins::short_label(std::size_t bin) const {
    if (!is_numeric() || !pools_) return labels_[bin];
    const double top = factor_ * tops_.back();
    const bool is_narrow = top - places_.front() < 0.2 * std::abs(top);
    return number(places_[bin], is_narrow ? 6 : 3);
}

double Bins::place(std::size_t bin) const {
    return is_numeric() ? places_[bin] : static_cast<double>(bin);
}

GraphAxis Bins::cell_scale() const {
    GraphAxis cells{.label = scale_.label};
    constexpr std::size_t room_for_ends = 4;
    for (std::size_t bin = 0; bin < size(); ++bin)
        cells.words.push_back(size() <= room_for_ends ? label(bin) : short_label(bin));
    return cells;
}

std::string name_for(const Axis& axis, const Conversion& conversion) {
    for (const std::string_view usual : {"species.", "vars."})
        if (axis.label == axis.name && axis.name.starts_with(usual))
            return conversion.named(axis.name.substr(usual.size()));
    return conversion.named(axis.label);
}

std::string value_text(const Value::List& values, const Value& value, double factor) {
    return value.is_number() ? number(factor * value.number(), 6) : level_text(values, value);
}

std::vector<std::size_t> spread(std::size_t count, std::size_t most) {
    const std::size_t size = std::min(count, most);
    if (size == 1) return {count / 2};
    std::vector<std::size_t> indices;
    indices.reserve(size);
    for (std::size_t i = 0; i < size; ++i)
        indices.push_back((2 * i * (count - 1) + size - 1) / (2 * (size - 1)));
    return indices;
}

}  // namespace throng::report
