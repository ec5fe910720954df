#pragma once

#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "support/plain_geometry.h"
#include "throng/params/settings.h"
#include "throng/simulation/frame.h"

namespace throng::plain {

/// One step of a battle by all pairs, in doubles, straight from its definition: morale on the
/// planes, `climb`, `follow`, a straight `goal` and a fixed `flow`, in free motion with no latency.
class BattleJudge {
public:
    struct Verdict {
        double friends = 0;
        double enemies = 0;
        bool dies = false;
        double boldness = 0;
        std::map<std::string, Point> pulls;  ///< by rule, with their weights
        Point move{};
        /// Of the move: where pulls nearly cancel, rounding turns their unit vector.
        double tolerance = 0;
        /// A sum or a distance lies so near a threshold that floats may decide the other way.
        bool is_doubtful = false;
    };

    BattleJudge(const Settings& settings, const Frame& frame)
        : settings_(settings), frame_(frame) {}

    /// For the i-th living agent of a species.
    Verdict rule_on(std::size_t species, std::size_t i) const;

private:
    struct Self {
        std::size_t species;
        std::size_t index;
        std::string table;
        Point position;
    };
    struct Other {
        Point offset;
        Point heading;
    };

    double number(const std::string& path) const { return settings_.get(path).number(); }
    /// Of a value that may differ by agent.
    double number(const Self& self, const std::string& path) const;
    bool is_meant(const Self& self, const Value& list, const std::string& name) const;
    std::vector<Other> others(const Self& self, const Value& list, double reach,
                              Verdict& verdict) const;
    /// The factor that takes a faint sum to nothing.
    double above_threshold(const Self& self, const std::string& rule, double size,
                           double epsilon) const;
    void feel(const Self& self, Verdict& verdict) const;
    Point climb(const Self& self, const std::string& rule, Verdict& verdict) const;
    Point follow(const Self& self, const std::string& rule, Verdict& verdict) const;

    const Settings& settings_;
    const Frame& frame_;
};

}  // namespace throng::plain
