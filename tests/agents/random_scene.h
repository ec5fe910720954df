#pragma once

#include "support/property.h"
#include "support/scenes.h"

namespace throng::test {

inline int whole(int low, int high) {
    return *rc::gen::resize(100, rc::gen::inRange(low, high + 1));
}
inline double between(double low, double high) {
    return low + (high - low) * whole(0, 1000) / 1000;
}
inline bool one_in(int n) {
    return whole(1, n) == n;
}

/// A number in that range, or now and then one that differs by agent within it.
inline Value perhaps_by_agent(double low, double high) {
    if (!one_in(3)) return between(low, high);
    if (one_in(2)) return Value::Table{{"low", "high"}, {low, high}};
    return Value::Table{{"mean", "sd", "min", "max"},
                        {between(low, high), between(0, high - low), low, high}};
}

inline Value::List random_point(int dimensions, double low, double high) {
    Value::List parts;
    for (int axis = 0; axis < dimensions; ++axis) parts.emplace_back(between(low, high));
    return parts;
}

/// A small world with a random mix of everything that the model has.
class RandomScene {
public:
    explicit RandomScene(bool is_for_gpu = false) : is_for_gpu_(is_for_gpu) {
        add_world();
        if (one_in(2)) add_obstacles();
        for (int i = whole(1, 3); i > 0; --i)
            names_.emplace_back(std::string(1, static_cast<char>('a' + i)));
        for (const Value& name : names_) add_species("species." + name.text() + ".");
    }

    /// Brings in what the judge cannot know: noise and random picks.
    void add_chance() {
        for (const Value& name : names_) {
            const std::string species = "species." + name.text() + ".";
            set(species + "randomness", perhaps_by_agent(0, 0.3));
            set(species + "noise", one_in(2) ? "normal" : "uniform");
            if (settings.has_table(species + "school") && !one_in(3))
                set(species + "school.accounted_fish", one_in(5) ? 40 : whole(1, 6));
        }
    }

    Settings settings{find_model("agents").schema, "random"};
    GivenInputs inputs;

private:
    void set(const std::string& path, const Value& value) { settings.set(path, value, "random"); }

    Value::List point(double low, double high) const {
        return random_point(dimensions_, low, high);
    }

    void add_world() {
        dimensions_ = one_in(3) ? 3 : 2;
        set("seed", whole(0, 1000));
        // In a vast world the grid is folded, and the agents keep to one corner of it.
        is_vast_ = one_in(4);
        const bool round = !is_vast_ && one_in(4);
        set("world.size", round ? Value::List(dimensions_, between(20, 50))
                                : point(is_vast_ ? 500 : 20, is_vast_ ? 5000 : 50));
        set("world.shape", round ? "round" : "box");
        set("world.edges", one_in(3) ? "walls" : "wrap");
    }

    void add_obstacles() {
        set("obstacles.count", whole(0, 4));
        set("obstacles.radius", between(0.5, 4));
        set("obstacles.block_sight", one_in(2));
        if (dimensions_ == 3) return;
        if (one_in(2)) {
            set("obstacles.polygons",
                Value::List{Value(Value::List{
                    point(-4, 2), Value::List{between(8, 15), between(-2, 2)}, point(6, 15)})});
        }
        if (!is_vast_ && one_in(3)) {
            SolidMap map{7, 5, std::vector<std::uint8_t>(35)};
            for (int i = 0; i < 5; ++i) map.solid[whole(0, 34)] = 1;
            inputs.maps["map"] = map;
            set("obstacles.map", "map");
        }
    }

    void add_senses(const std::string& rule, const char* range, const char* whom) {
        set(rule + range, one_in(5) ? between(20, 80) : between(1, 12));
        set(rule + "weight", perhaps_by_agent(-2, 4));
        if (one_in(3)) set(rule + "field_of_view", between(30, 350));
        if (one_in(3)) set(rule + "nearest", whole(1, 12));
        Value::List species{names_[whole(0, static_cast<int>(names_.size()) - 1)]};
        if (one_in(3)) species = names_;
        if (whom != std::string("with") || one_in(2)) set(rule + whom, species);
    }

    void add_classic_rules(const std::string& species) {
        if (one_in(4)) add_senses(species + "vicsek.", "range", "with");
        if (one_in(3)) {
            const std::string rule = species + "couzin.";
            add_senses(rule, "attraction", "with");
            set(rule + "repulsion", between(0, 3));
            set(rule + "orientation", between(0, 10));
            if (one_in(2)) set(rule + "attraction_from", between(0, 10));
            set(rule + "normalize", one_in(2));
        }
        if (one_in(4)) {
            const std::string rule = species + "boids.";
            add_senses(rule, "range", "with");
            set(rule + "separation", between(0, 6));
            for (const char* factor : {"cohere", "separate", "match"})
                set(rule + factor, between(-0.1, 0.3));
        }
    }

    void add_pair_rule(const std::string& rule) {
        add_senses(rule, "range", "with");
        set("vars.near", between(0.5, 5));
        const Value::List curves{"tanh(r - near)", "if(r < near, -1, 0.5)", "cos(r) / (1 + r)",
                                 "exp(-r / near)", 0.3};
        for (const char* key : {"attraction", "alignment"}) set(rule + key, curves[whole(0, 4)]);
    }

    void add_species(const std::string& species) {
        set(species + "count", one_in(4) ? whole(0, 3) : whole(10, 70));
        set(species + "speed", perhaps_by_agent(0.05, 2));
        set(species + "latency", one_in(5) ? 0.0 : perhaps_by_agent(0.1, 1));
        set(species + "randomness", 0);
        if (one_in(3)) set(species + "max_turn", between(1, 170));
        if (is_vast_)
            set(species + "start.region", Value::List{Value::List(dimensions_, 0), point(20, 150)});
        if (!one_in(4)) {
            const std::string rule = species + "school.";
            add_senses(rule, "sensory_range", "with");
            // More picks than there are agents: all count, but by way of the picking code.
            set(rule + "accounted_fish", one_in(4) ? Value(300) : Value("all"));
            set(rule + "update_neighborhood_every", one_in(2) ? whole(2, 4) : 1);
            for (const char* zone : {"dist_repulsive", "dist_parallel"})
                set(rule + zone, perhaps_by_agent(0, 10));
            for (const char* factor : {"repel", "align", "attract"})
                set(rule + factor, between(0, 2));
        }
        add_classic_rules(species);
        // A GPU refuses the rule.
        if (!is_for_gpu_ && one_in(4)) add_pair_rule(species + "pair.");
        if (one_in(2)) add_senses(species + "flee.", "range", "from");
        if (one_in(2)) {
            add_senses(species + "chase.", "range", "prey");
            if (one_in(2)) set(species + "chase.catch_range", between(0.2, 2));
        }
        if (one_in(2)) set(species + "avoid.range", one_in(4) ? between(9, 90) : between(0.5, 9));
    }

    bool is_for_gpu_;
    int dimensions_ = 2;
    bool is_vast_ = false;
    Value::List names_;
};

}  // namespace throng::test
