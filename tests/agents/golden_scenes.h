#pragma once

#include <ostream>

#include "support/scenes.h"

namespace throng::test {

/// A variation of the reference school, or of a built-in scenario, with the hash that it reaches
/// after `golden_steps`.
struct GoldenScene {
    const char* name;
    Changes changes;
    std::uint64_t hash;
    const char* scenario = nullptr;

    Settings settings() const { return scenario ? built_in(scenario, changes) : school(changes); }
};

inline constexpr int golden_steps = 40;

inline std::ostream& operator<<(std::ostream& out, const GoldenScene& scene) {
    return out << scene.name;
}

/// Together they take every path of the kernels. The large ones are cut up among threads.
inline std::vector<GoldenScene> golden_scenes() {
    return {
        {"Small", {"shark.count=3", "obstacles.count=5"}, 0x66c4a68f005918e9U},
        {"Tiny",
         {"world.size=[7,5]", "fish.count=9", "shark.count=1", "accounted_fish=2"},
         0xd7ee80fb9f21ebbcU},
        {"Crowded",
         {"world.size=[90,60]", "fish.count=9000", "shark.count=20", "catch_range=0.5"},
         0x105b1ce040895931U},
        {"AllNeighbors",
         {"world.size=[250,200]", "fish.count=10000", "accounted_fish=all"},
         0x539245ec036beb49U},
        {"HundredsOfNeighbors",
         {"world.size=[30,20]", "fish.count=1500", "accounted_fish=all"},
         0x221b8c1a56892bc5U},
        {"ManyPicks",
         {"world.size=[30,30]", "fish.count=500", "accounted_fish=50"},
         0xaa9022a068943742U},
        {"Vast",
         {"world.size=[1e5,3e4]", "fish.count=3000", "shark.count=9",
          "*.start.region=[[0,0],[300,200]]"},
         0x3ccad88a4571e742U},
        {"Stale",
         {"fish.count=2500", "shark.count=30", "catch_range=1", "update_neighborhood_every=7",
          "school.with=['fish','shark']", "school.field_of_view=300", "obstacles.count=9",
          "block_sight=true"},
         0x65c4b24aa79092fdU},
        {"Reef",
         {"edges=walls", "fish.count=1000", "shark.count=4", "school.nearest=7",
          "accounted_fish=all", "fish.max_turn=12", "fish.noise=normal",
          "polygons=[[[20,20],[70,30],[40,60]]]"},
         0x5a95386cab89b2b0U},
        {"OnePoint",
         {"fish.count=100", "shark.count=2", "*.start.region=[[9,9],[9,9]]", "school.nearest=5"},
         0xbd44cb1a7e801950U},
        {"Sphere",
         {"world.size=[50,50,50]", "shape=round", "fish.count=3000", "shark.count=5",
          "obstacles.count=6", "shark.max_turn=5", "block_sight=true"},
         0x2eb4bc2d3c11000fU},
        {"Cube",
         {"world.size=[40,50,60]", "fish.count=3000", "accounted_fish=all", "shark.count=5"},
         0x6ca04aa5b4178b50U},
        {"ClassicFlocks",
         {"fish.count=2500", "shark.count=40", "species.fish.vicsek={range=2,nearest=3}",
          "species.fish.couzin={attraction=5,field_of_view=270,normalize=true}",
          "species.shark.boids.with=['fish','shark']"},
         0x266bd201874bbd4eU},
        {"ClassicFlocksInACube",
         {"world.size=[30,30,30]", "fish.count=600", "shark.count=40", "species.fish.boids={}",
          "species.fish.couzin={attraction_from=1,nearest=20}", "species.shark.vicsek.range=9"},
         0x9dd9ea060305b97aU},
        {"PairFormulas",
         {"fish.count=2500", "shark.count=40",
          "species.fish.pair.attraction=tanh(log(r)) - 0.1 / r",
          "pair.alignment=if(r < 4, cos(r), sin(r) * exp(-r))",
          "species.shark.pair={attraction='r ^ 0.3',alignment=0.5,with=['fish','shark']}",
          "species.shark.pair.nearest=9"},
         0xb7895ef8f64e8428U},
        {"Differing",
         {"fish.count=2500", "shark.count=9", "catch_range=1", "update_neighborhood_every=3",
          "fish.speed.sd=0.1", "fish.latency.sd=0.2", "*.randomness={low=0,high=0.1}",
          "school.weight.sd=0.5", "dist_repulsive={low=1,high=4}", "dist_parallel.sd=1"},
         0x4b50d846e7beda01U},
        {"DifferingBattle",
         {"size=[100,90]", "*.count=2200", "cell=1", "*.morale.switch={low=1.1,high=1.6}",
          "*.morale.kill={low=2,high=5}", "white.speed.timid.sd=0.2", "white.morale.surface=cusp",
          "white.morale.a={friend=0.5,enemy=-0.5,constant={mean=0,sd=0.3}}",
          "black.climb.enemies.weight.bold.sd=0.3"},
         0xac84e21a6cd2e7b5U,
         "rout"},
        {"Firefight",
         {"size=[200,150]", "*.count=2300", "*.start.region=[[0,0],[200,150]]", "obstacles.count=9",
          "block_sight=true", "species.white.fire={range=12,hit='exp(-r/4)',rate=0.1,ammunition=3}",
          "species.black.fire={range=9,target='random',rate={bold=0.3,timid=0},cover='ditch'}",
          "patches.ditch={cell=4,regions=[[0,0],[90,70],[20,140]],inside=0.6}",
          "species.guns={count=30,enemies='white',presence=3}",
          "species.guns.fire={range=20,target='area',hit=0.01}", "white.enemies=[black,guns]",
          "*.climb.friends.width=1.5", "*.climb.enemies.width=1", "black.hits_to_kill=2",
          "white.morale.surface=cusp", "white.morale.a={friend=0.5,enemy=-0.5}",
          "*.morale={losses=1,suppression=0.3,rally=5}"},
         0xdd73d63c62855071U,
         "rout"},
        {"Bodies",
         {"world.size=[120,90]", "edges=walls", "fish.count=2500", "shark.count=9",
          "obstacles.count=7", "species.fish.radius=0.4", "species.shark.radius=1.5"},
         0xe6b168ec673fd5edU},
        {"Rout", {}, 0x05ea0c483a9d9812U, "rout"},
        {"CrowdedBattle", {"size=[150,90]", "*.count=5000", "cell=1"}, 0x1734c7ac8277a565U, "rout"},
        {"CuspInThreeDimensions",
         {"size=[30,30,30]", "*.count=150", "*.start.region=[[0,0,0],[20,20,20]]",
          "*.morale={surface='cusp',a={friend=0.5,enemy=-0.5}}",
          "*.morale.b={friend=0.1,enemy=0.1,constant=-0.4}", "species.white.follow={}",
          "white.latency=0.5"},
         0x1587594f16bf80a3U,
         "rout"},
        {"StaleWalledGrid",
         {"edges=walls", "*.count=2200", "fields={cell=0.7,update_every=3}", "obstacles.count=4",
          "species.white.follow={}", "species.black.goal.at=[[30,40],[10,10]]",
          "black.climb.enemies.turn=30"},
         0xb1dc9e3bd4a27249U,
         "rout"},
        {"BackgroundGrid",
         {"*.count=300", "fields={cell=0.5,update_every=4,background=true}",
          "white.morale={surface='parabolic',a={friend=-1,enemy=1},b=0.2,c=1,d=-0.5}",
          "species.black.flow={vector=[-0.2,0.1],carries=true}"},
         0x673766721ae1f405U,
         "rout"},
    };
}

}  // namespace throng::test
