#include "throng/tracks/rows/beat.h"

#include <algorithm>
#include <cmath>

namespace throng {
namespace {

using Differences = std::vector<double>;

/// A run of times, of one individual or of all.
struct Pace {
    void add(double moment) {
        constexpr std::size_t enough = 400;
        if (moment > last) {
            shortest = std::min(shortest, moment - last);
            if (first.size() < enough) first.push_back(moment - last);
        }
        last = moment;
    }

    double last = NAN;
    double shortest = HUGE_VAL;
    Differences first;
};

/// The largest power of ten up to 1 of which all are multiples; 0 if there is none.
double last_digit_of(const Differences& differences) {
    for (const double digit : {1.0, 1e-1, 1e-2, 1e-3, 1e-4, 1e-5}) {
        const auto fits = [&](double value) {
            return value > digit / 2 && std::abs(std::remainder(value, digit)) < digit / 100;
        };
        if (std::all_of(differences.begin(), differences.end(), fits)) return digit;
    }
    return 0;
}

/// Whether steps of one and two digits are an even beat that was rounded, and no lacking frames:
/// the times then stay within a digit of a straight line.
bool is_rounded_line(const Differences& differences, double digit) {
    double total = 0;
    for (const double difference : differences) total += difference;
    const double mean = total / static_cast<double>(differences.size());
    double drift = 0;
    double low = 0;
    double high = 0;
    for (const double difference : differences) {
        drift += difference - mean;
        low = std::min(low, drift);
        high = std::max(high, drift);
    }
    return differences.size() >= 30 && mean > 1.08 * digit && high - low < 1.5 * digit;
}

/// At 420 frames a second and with three decimals, times are 2 or 3 ms apart.
void undo_rounding(const Differences& pooled, const Differences& of_all, double seconds,
                   Beat& beat) {
    const double digit = last_digit_of(pooled);
    if (digit == 0 || digit * seconds > 0.5) return;
    if (beat.step < 1.5 * digit && (digit * seconds > 0.05 || !is_rounded_line(of_all, digit)))
        return;
    const auto is_usual = [&](double value) { return std::abs(value - beat.step) < digit / 2; };
    const bool only_stops_short = of_all.size() >= 4 && of_all.back() < beat.step &&
                                  std::all_of(of_all.begin(), of_all.end() - 1, is_usual);
    if (only_stops_short) return;
    double total = 0;
    double count = 0;
    for (const double difference : pooled) {
        if (std::abs(difference - beat.step) > 1.5 * digit) continue;
        total += difference;
        ++count;
    }
    if (std::abs(total / count - beat.step) < digit / 200) return;
    beat.step = total / count;
    beat.rounding = digit;
}

/// Whether more of the times are off the beat than damage would explain.
bool has_many_off_beat(TrackRows& rows, const TrackOptions& options, const Beat& beat) {
    double last = NAN;
    std::uint64_t steps = 0;
    std::uint64_t odd = 0;
    rows.for_each(options, [&](const TrackRow& row) {
        const double difference = row.moment - std::exchange(last, row.moment);
        if (!(difference > 0)) return;
        ++steps;
        const double tolerance = std::max(beat.step / 5, 0.95 * beat.rounding);
        const bool is_rounded = beat.rounding > 0 && difference > beat.step;
        if (difference < 1.5 * beat.step &&
            std::abs(difference - beat.step) > (is_rounded ? beat.tolerance() : tolerance))
            ++odd;
    });
    // One damaged time makes two steps odd.
    return 20 * odd > steps && (odd > 2 || 2 * odd > steps);
}

/// One that keeps a slower beat would never be in two frames in a row.
bool has_a_slower_pace(const std::vector<Pace>& paces, const Beat& beat) {
    return std::any_of(paces.begin(), paces.end(), [&](const Pace& pace) {
        return pace.first.size() >= 3 && pace.shortest > beat.step + 2 * beat.tolerance() &&
               lower_median(pace.first) < 1.2 * pace.shortest;
    });
}

/// The first two and the last two of the different times.
struct Ends {
    void add(double moment) {
        if (count > 0 && moment == last) return;
        if (count == 0) first = moment;
        if (count++ == 1) second = moment;
        before_last = std::exchange(last, moment);
    }

    std::uint64_t count = 0;
    double first = 0;
    double second = 0;
    double before_last = 0;
    double last = 0;
};

}  // namespace

double Beat::tolerance() const {
    return std::max({step / 4, rounding, std::min(jitter, 0.45 * step)});
}

Beat find_beat(TrackRows& rows, const TrackOptions& options) {
    std::vector<Pace> paces(rows.individuals.size());
    Pace all;
    Ends ends;
    bool shares_moments = false;
    rows.for_each(options, [&](const TrackRow& row) {
        shares_moments = shares_moments || row.moment == all.last;
        paces[row.individual].add(row.moment);
        all.add(row.moment);
        ends.add(row.moment);
    });

    Beat beat{.from = ends.first, .to = ends.last};
    if (ends.count >= 5) {
        const double far = 10 * (ends.before_last - ends.second);
        if (ends.second - ends.first > far) beat.from = ends.second;
        if (ends.last - ends.before_last > far) beat.to = ends.before_last;
    }
    Differences pooled;
    for (const Pace& pace : paces) {
        pooled.insert(pooled.end(), pace.first.begin(), pace.first.end());
        beat.intervals.push_back(pace.first.empty() ? 0 : lower_median(pace.first));
    }
    const bool can_interpolate = !pooled.empty() && (rows.info.has_ids || !shares_moments);
    if (pooled.empty()) pooled = all.first;
    if (pooled.empty()) return beat;
    beat.step = lower_median(pooled);
    undo_rounding(pooled, all.first, rows.seconds.value_or(1), beat);
    for (double& difference : pooled) difference = std::abs(difference - beat.step);
    if (beat.rounding == 0 && pooled.size() >= 30) beat.jitter = 7 * lower_median(pooled);
    if (!can_interpolate) return beat;

    beat.is_uneven = has_a_slower_pace(paces, beat) || has_many_off_beat(rows, options, beat);
    Differences usual;
    for (const Pace& pace : paces)
        if (pace.first.size() >= 3) usual.push_back(lower_median(pace.first));
    std::sort(usual.begin(), usual.end());
    if (beat.is_uneven && !usual.empty()) beat.step = usual[usual.size() / 2];
    return beat;
}

}  // namespace throng
