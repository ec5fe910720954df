#pragma once

#include "agents/random_scene.h"

namespace throng::test {

/// A small battle of up to four sides, with a random mix of all that the battle judge knows.
class RandomBattle {
public:
    RandomBattle() : dimensions_(one_in(4) ? 3 : 2) {
        set("seed", whole(0, 1000));
        set("world.size", point(30, 60));
        set("world.edges", one_in(3) ? "walls" : "wrap");
        set("fields.method", "pairs");
        for (int i = whole(2, 4); i > 0; --i)
            names_.emplace_back(std::string(1, static_cast<char>('a' + i)));
        for (const Value& name : names_) add_side(name);
    }

    /// Brings in what the judge cannot know: catastrophes, grids, noise, obstacles and terrain.
    void add_the_rest() {
        if (dimensions_ == 2 && !one_in(3)) {
            set("fields.method", "grid");
            set("fields.cell", between(0.6, 2));
            set("fields.update_every", whole(1, 4));
            set("fields.background", one_in(3));
        }
        if (dimensions_ == 2 && one_in(3)) {
            Raster& heights = inputs.rasters["heights"] = {5, 4, {}, 10, 12};
            for (int i = 0; i < 20; ++i)
                heights.values.push_back(static_cast<float>(between(0, 9)));
            set("terrain.heights", "heights");
        }
        if (one_in(3)) set("obstacles.discs", Value::List{Value::List(dimensions_ + 1, 5)});
        for (const Value& name : names_) {
            const std::string species = "species." + name.text() + ".";
            set(species + "motion", one_in(4) ? "cruise" : "free");
            set(species + "latency", perhaps_by_agent(0, 0.9));
            set(species + "randomness", between(0, 0.2));
            if (settings.has_table(species + "goal") && one_in(2))
                set(species + "goal.at",
                    one_in(2) ? Value("start") : Value::List{point(12, 29), point(12, 29)});
            if (!settings.has_table(species + "morale")) continue;
            set(species + "morale.surface",
                settings.find(species + "morale.surface")->choices[whole(0, 7)]);
            for (const char* control : {"a", "b", "c", "d"})
                for (const char* part : {".friend", ".enemy"})
                    set(species + "morale." + control + part, between(-0.6, 0.6));
            for (const char* control : {"a", "b", "c", "d"})
                set(species + "morale." + control + ".constant", perhaps_by_agent(-0.6, 0.6));
        }
    }

    Settings settings{find_model("agents").schema, "random"};
    GivenInputs inputs;

private:
    void set(const std::string& path, const Value& value) { settings.set(path, value, "random"); }

    Value::List point(double low, double high) const {
        return random_point(dimensions_, low, high);
    }

    void set_by_mood(const std::string& species, const std::string& key, double low) {
        if (settings.has_table(species + "morale") && !one_in(4)) {
            for (const char* mood : {".bold", ".timid"})
                set(species + key + mood, perhaps_by_agent(low, 1));
        } else {
            set(species + key, perhaps_by_agent(low, 1));
        }
    }

    void add_potential(const std::string& species, const std::string& rule) {
        const std::array<Value, 4> lists{"friends", "enemies", names_.back(), names_};
        set(species + rule + ".of", lists[whole(0, 3)]);
        set(species + rule + ".width", between(1, 9));
        set_by_mood(species, rule + ".weight", -1);
    }

    void add_climb(const std::string& species, const std::string& rule) {
        add_potential(species, rule);
        if (one_in(2)) set(species + rule + ".well", between(0.5, 3));
        if (dimensions_ == 3) return;
        if (one_in(3)) set(species + rule + ".turn", between(-180, 180));
        if (one_in(3)) set(species + rule + ".matrix", Value::List{point(-1, 1), point(-1, 1)});
    }

    void add_side(const Value& name) {
        const std::string species = "species." + name.text() + ".";
        std::array<Value::List, 3> sides;
        for (const Value& other : names_)
            if (!(other == name)) sides[one_in(3) ? whole(1, 2) : 0].push_back(other);
        set(species + "enemies", sides[0]);
        set(species + "friends", sides[1]);
        set(species + "count", one_in(6) ? whole(0, 2) : whole(10, 60));
        set(species + "motion", "free");
        set(species + "latency", 0);
        set(species + "randomness", 0);
        if (!one_in(4)) {
            set(species + "morale.width", between(1, 6));
            set(species + "morale.switch", perhaps_by_agent(1, 2));
            set(species + "morale.start_bold", one_in(2));
            if (one_in(2)) set(species + "morale.kill", perhaps_by_agent(1, 4));
        }
        set_by_mood(species, "speed", 0.1);
        for (int i = whole(0, 2); i > 0; --i) add_climb(species, "climb.n" + std::to_string(i));
        if (one_in(3)) add_potential(species, "follow");
        if (one_in(3)) {
            set(species + "goal.at", point(12, 29));
            set(species + "goal.radius", between(1, 9));
            set_by_mood(species, "goal.weight", -1);
        }
        if (one_in(3)) {
            set(species + "flow.vector", point(-1, 1));
            set(species + "flow.carries", one_in(2));
            set_by_mood(species, "flow.weight", -1);
        }
    }

    int dimensions_;
    Value::List names_;
};

}  // namespace throng::test
