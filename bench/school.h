#pragma once

#include "race.h"
#include "throng/params/settings.h"

namespace throng::bench {

/// school-bench.toml with `count` fish, at `crowding` times its density.
Settings school(int count, const Value& picks = "all", double crowding = 1);

/// The plain cell list.
Runner baseline(const Settings& settings);

/// Throws unless that gives throng's headings: a race means nothing without the same work.
void check_baseline();

// school-bench.toml beside a plain cell list, at 100,000 and at 1,000,000 fish.
void race_school();
void race_million();

/// Random picks at two densities.
void race_picks();

/// Fish that differ in five values, beside equal ones.
void race_differing();

/// The nearest few beside all neighbors.
void race_nearest();

/// The rule `pair` beside `school`.
void race_pair();

/// Runs the real program, so that metrics, results and the picture count too.
void measure_memory();

void race_school_on_gpu();

}  // namespace throng::bench
