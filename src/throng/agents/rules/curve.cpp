#include "throng/agents/rules/curve.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "throng/core/error.h"
#include "throng/script/formula.h"

namespace throng {
namespace {

constexpr double largest_value = 1e9;  // times any weight, it can still be squared as a float
constexpr std::size_t searched_peaks = 16;

class Curve {
public:
    Curve(const Settings& settings, const std::string& path)
        : settings_(settings), path_(path), formula_(settings.get(path).text()) {}

    bool is_constant() const { return formula_.names().empty(); }

    double at(double r) const {
        try {
            const double value = formula_.evaluate([r](const std::string&) { return r; });
            if (std::abs(value) > largest_value) throw InputError("it is not within ±10^9");
            return value;
        } catch (const InputError& error) {
            settings_.refuse(path_, fmt::format("at r = {:.6g}: {}; between 0 and the range, keep "
                                                "it finite with max( ), min( ) or if( )",
                                                r, error.what()));
        }
    }

    /// Closes in on where the curve is farthest from `level`, within `reach` of `r`. At a pole,
    /// at() then throws.
    void climb(double r, double reach, double level) const {
        double height = std::abs(at(r) - level);
        for (int round = 0; round < 64; ++round) {
            reach *= 0.6;
            for (const double next : {r - reach, r + reach}) {
                if (const double there = std::abs(at(next) - level); there > height) {
                    height = there;
                    r = next;
                }
            }
        }
    }

private:
    const Settings& settings_;
    const std::string& path_;
    Formula formula_;
};

/// A pole such as that of 1 / (r - 2) lies between two samples, where the table bends most.
void seek_poles(const Curve& curve, const std::vector<double>& table, double stretch) {
    const auto bend = [&](std::size_t i) {
        return std::abs(table[i - 1] - 2.0 * table[i] + table[i + 1]);
    };
    std::vector<std::pair<double, std::size_t>> peaks;
    for (std::size_t i = 2; i + 2 < table.size(); ++i)
        if (bend(i) > bend(i - 1) && bend(i) >= bend(i + 1)) peaks.emplace_back(-bend(i), i);
    std::sort(peaks.begin(), peaks.end());
    peaks.resize(std::min(peaks.size(), searched_peaks));
    for (const auto& peak : peaks) {
        const std::size_t i = peak.second;
        curve.climb((static_cast<double>(i) + 0.5) * stretch, stretch,
                    (table[i - 2] + table[i + 2]) / 2);
    }
}

}  // namespace

std::vector<double> tabulate(const Settings& settings, const std::string& path, double range) {
    const Curve curve(settings, path);
    const double stretch = range / stretches;
    std::vector<double> table(stretches, curve.at(stretch / 2));
    if (curve.is_constant()) return table;
    for (Word i = 0; i < stretches; ++i) table[i] = curve.at((i + 0.5) * stretch);
    seek_poles(curve, table, stretch);
    return table;
}

}  // namespace throng
