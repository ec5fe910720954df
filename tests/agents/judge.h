#pragma once

#include <map>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "support/plain_geometry.h"
#include "throng/params/settings.h"
#include "throng/simulation/frame.h"

namespace throng::plain {

/// The model by all pairs, in doubles, straight from its definition. It knows no randomness, so the
/// scenario must have none, and must account for all fish unless the judge is told their picks.
class Judge {
public:
    using Key = std::pair<std::size_t, std::uint32_t>;  ///< species and id

    using Picks = std::map<Key, std::set<Key>>;

    /// Of one rule.
    struct Pull {
        Point vector{};  ///< its weight included
        std::set<Key> heeded;
        std::size_t choices = 0;  ///< how many a fish had to pick from
        bool is_doubtful = false;
    };

    struct Verdict {
        std::map<std::string, Pull> pulls;
        Point heading{};
        double tolerance = 0;  ///< of the heading, which rounding moves more if the wish is short
        std::optional<Point> position;  ///< only if the move stays clear of all surfaces
        /// A distance or angle lies so near a threshold that floats may decide the other way.
        bool is_doubtful = false;
    };

    struct Ruling {
        std::map<Key, Verdict> verdicts;
        std::set<Key> caught;
    };

    Judge(const Settings& settings, const Scenery& scenery)
        : settings_(settings), scenery_(scenery), solids_(scenery) {}

    /// What the step from `frame` must give. Call it for every step, since fish remember.
    Ruling rule_on(const Frame& frame, Picks picks = {});

private:
    struct Agent {
        Point position;
        Point heading;
        const SpeciesFrame* species = nullptr;
        std::size_t index = 0;
    };
    struct Sensed {
        std::vector<Key> keys;
        bool is_doubtful = false;
    };

    double number(const std::string& table, const char* key) const;
    /// Of a value that may differ by agent.
    double number(const Key& self, const std::string& table, const char* key) const;
    Sensed sense(const Key& self, const std::string& rule, double reach, const char* whom,
                 double all_round = 0) const;
    Point school(const Key& self, const std::string& rule, Pull& pull);
    Point vicsek(const Key& self, const std::string& rule, Pull& pull) const;
    Point couzin(const Key& self, const std::string& rule, Pull& pull) const;
    Point boids(const Key& self, const std::string& rule, Pull& pull) const;
    Point pair(const Key& self, const std::string& rule, Pull& pull) const;
    Point flee(const Key& self, const std::string& rule, Pull& pull) const;
    Point chase(const Key& self, const std::string& rule, Pull& pull, Ruling& ruling) const;
    Point avoid(const Key& self, const std::string& rule, Pull& pull) const;
    void move(const Key& self, const std::string& species, const Point& wish,
              Verdict& verdict) const;
    Point offset_to(const Key& self, const Key& other) const;

    const Settings& settings_;
    Scenery scenery_;
    Solids solids_;
    std::int64_t step_ = 0;
    std::vector<std::string> names_;
    std::map<Key, Agent> agents_;
    std::map<Key, Sensed> noted_;
    Picks picks_;
};

}  // namespace throng::plain
