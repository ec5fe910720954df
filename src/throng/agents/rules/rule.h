#pragma once

#include <functional>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>

#include "throng/agents/setup/environment_files.h"
#include "throng/agents/step/steering.h"
#include "throng/params/member_parameters.h"
#include "throng/simulation/views.h"

namespace throng {

inline constexpr Range any_factor{-1e6, 1e6};
inline constexpr Range any_distance{0, 1e10};
inline constexpr Range positive_distance{.low = 0, .high = 1e10, .above = true};

/// The ways to some goals, and the rasters of flows, on the device that steers: see environment.h.
class Environment;

/// A sum of Gaussians around every agent of some species, which `[fields]` computes by pairs or on
/// a grid.
struct Potential {
    std::vector<Gaussian> gaussians;
    bool has_headings = false;  ///< the sums weighted by the agents' headings are needed too
    /// Where pairs cut the Gaussians off. A rule that makes a unit vector of the sum feels a
    /// crowd's far tail, as it does on a grid, so it must look until that is below its threshold.
    double reach_in_widths = 6;

    double narrowest() const;
    double widest() const;
    float reach() const { return static_cast<float>(reach_in_widths * widest()); }
};

/// A neighbor as a rule's kernel meets it.
struct MetNeighbor {
    Word slot;  ///< in the NeighborView
    float distance_squared;
    Point offset;
};

/// A rule with one species' values, and what it needs from the pipeline.
struct BoundRule {
    using Kernel = std::function<void(Device&, const Environment&, const Steering&)>;

    /// Lets the rule read a column of its neighbors: "speed", or a state that each of them has.
    Ref<Sensed> sense(const std::string& column) {
        sensed.push_back(column);
        return {static_cast<Word>(sensed.size() - 1)};
    }

    std::optional<Senses> senses;
    std::optional<Potential> potential;
    std::vector<Point> goals;
    std::vector<std::string> sensed;   ///< the neighbors' columns that it reads, by name
    std::optional<std::size_t> patch;  ///< that it reads as shares from 0 to 1
    bool shoots = false;
    bool seeks_nearest = false;  ///< so it need not search its whole range
    bool carries = false;        ///< its vector joins the move, and not the wish
    bool acts_alone = false;     ///< it has a vector even where there is nobody to sense
    double longest = 1;          ///< that its vector can be, times its weight
    std::string why_long;        ///< and what to do about it, where that can be far above 1
    Kernel steer;
    std::string
        script;  ///< if it is given, it runs after the species' own, with the rule's parameters
    /// If it is given, it runs once all have moved, and may read the agents' own accumulators.
    Kernel settle;

    // What it tells of itself.
    bool hunts = false;               ///< so its species looks, and takes sides, like a predator
    std::vector<std::string> advice;  ///< on values that have no effect, or not the one meant
    std::optional<Chart> diagram;     ///< under the rule's name
    /// Of the neighbors that it meets, from the nearest, erases those that have no say.
    std::function<void(std::vector<MetNeighbor>&)> keep_deciding;
};

/// Where a rule's values are read from.
struct RuleSource {
    const Settings& settings;
    const World& world;
    const EnvironmentFiles& files;
    std::string table;
    // The species', and the model's. A rule adds what it needs.
    DeclaredState& state;
    Accumulators& accumulators;
    std::vector<Variation>& variations;
    const std::vector<std::string>& scripted_paths;  ///< those that the species' scripts set
    std::size_t first_variation = variations.size();

    bool is_scripted(const std::string& full_path) const;

    /// The number at a full path, whether or not it differs by agent.
    ByAgent by_agent(const std::string& full_path) const;

    template <class T>
    T read(const MemberParameters<T>& fields) const {
        return read_fields(fields, settings, table, std::bind_front(&RuleSource::by_agent, this));
    }

    std::string path(std::string_view key) const { return join_path(table, key); }
    const Value& get(std::string_view key) const { return settings.get(path(key)); }
    std::string species() const {
        return last_key(parent_path(table));
    }  ///< of a rule without a name of the user's
    [[noreturn]] void refuse(std::string_view key, std::string_view problem) const {
        settings.refuse(path(key), problem);
    }
};

struct RuleType {
    Section section;
    std::function<BoundRule(const RuleSource&)> bind;
    bool runs_on_gpu = true;

    std::string name() const;  ///< "climb", of "species.*.climb.*"
};

/// In the order in which their vectors are added.
using RuleCatalog = std::vector<RuleType>;

const RuleCatalog& built_in_rules();

Parameter weight_parameter(double default_value);
Parameter range_parameter(const std::string& name, double default_value, const std::string& help);
/// Unlike a range, it may be 0.
Parameter distance_parameter(const std::string& name, Value default_value, const std::string& help);
Parameter factor_parameter(const std::string& name, double default_value, const std::string& help);
Parameter field_of_view_parameter();
Parameter nearest_parameter();
/// `with`, which defaults to the agent's own species.
Parameter with_parameter();
/// A list of species, in which "friends" and "enemies" may stand; required if it has no default.
Parameter whom_parameter(const std::string& name, Value default_value, const std::string& help);

/// What a rule adds to its fields: values that need more reading or checking, and its needs. It
/// gives `longest` without the weight, and `steer` only if the kernel alone will not do.
template <class Rule>
using FinishRule = void (*)(const RuleSource&, Rule&, BoundRule&);

template <class Rule>
auto steer_with(void (*kernel)(Device&, const RuleJob<Rule>&), const Rule& rule) {
    return [kernel, rule](Device& device, const Environment&, const Steering& steering) {
        kernel(device, {steering, rule});
    };
}

/// `Rule` derives from RuleBase, or from Senses if it looks at neighbors. Then `fields` holds
/// their range and one list of species; the choices that all such rules share are added here.
/// A `name` that ends in ".*" lets a species have several such rules, under names of the user's.
template <class Rule>
RuleType declare_rule(const std::string& name, const std::string& help,
                      void (*kernel)(Device&, const RuleJob<Rule>&), MemberParameters<Rule> fields,
                      FinishRule<Rule> finish = nullptr) {
    constexpr bool senses = std::is_base_of_v<Senses, Rule>;
    if constexpr (senses) {
        fields.push_back({&Rule::field_of_view, field_of_view_parameter()});
        fields.push_back({&Rule::nearest, nearest_parameter()});
    }
    Section section{"species.*." + name, help, true, parameters_of(fields)};
    return {std::move(section),
            [kernel, fields = std::move(fields), finish](const RuleSource& source) {
                Rule rule = source.read(fields);
                BoundRule bound;
                if (finish) finish(source, rule, bound);
                if constexpr (senses) bound.senses = static_cast<const Senses&>(rule);
                bound.longest *= rule.weight.largest();
                if (!bound.steer) bound.steer = steer_with(kernel, rule);
                return bound;
            }};
}

}  // namespace throng
