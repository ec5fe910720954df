"""wolves-bench.toml in Mesa. The grass is one array, and wolves look for sheep in a table by cell,
which is far faster than any of Mesa's spaces."""

import cmath
import math
from collections import defaultdict

import mesa
import numpy as np
from serving import Peer, Rows, Scenario, read_scenario, serve

REACH = 0.3


class Animal(mesa.Agent):
    def __init__(self, model: mesa.Model, place: complex, heading: complex, energy: float) -> None:
        super().__init__(model)
        self.place, self.heading, self.energy = place, heading, energy

    def live(self, side: float) -> None:
        self.energy -= 1
        if self.energy < 0:
            self.remove()
            return
        if self.random.random() < 0.04:
            self.energy /= 2
            type(self)(self.model, self.place, self.heading, self.energy)
        self.heading *= cmath.rect(1, 0.25 * self.random.uniform(-math.pi, math.pi))
        place = self.place + self.heading
        self.place = complex(place.real % side, place.imag % side)


class Sheep(Animal):
    def graze(self, grass: Rows) -> None:
        cell = int(self.place.imag), int(self.place.real)
        self.energy += 8 * float(grass[cell])
        grass[cell] = 0


class Wolf(Animal):
    def hunt(self, herd: dict[tuple[int, int], list[Sheep]]) -> None:
        x, y = self.place.real, self.place.imag
        near = [
            sheep
            for row in {int(y - REACH), int(y + REACH)}
            for column in {int(x - REACH), int(x + REACH)}
            for sheep in herd.get((row, column), ())
            if abs(sheep.place - self.place) < REACH
        ]
        if near:
            prey = min(near, key=lambda sheep: abs(sheep.place - self.place))
            herd[int(prey.place.imag), int(prey.place.real)].remove(prey)
            prey.remove()
            self.energy += 15


class Model(Peer):
    def __init__(self, scenario: Scenario) -> None:
        self.model = model = mesa.Model(rng=1)
        self.side = float(scenario["world"]["size"][0])
        self.grass: Rows = model.rng.random((int(self.side), int(self.side)))
        for kind, name in (Sheep, "sheep"), (Wolf, "wolf"):
            species = scenario["species"][name]
            first = species["state"]["energy"]
            for _ in range(species["count"]):
                place = complex(model.random.random(), model.random.random()) * self.side
                heading = cmath.rect(1, model.random.uniform(-math.pi, math.pi))
                kind(model, place, heading, model.random.uniform(first["low"], first["high"]))

    def step(self, steps: int) -> None:
        by_type = self.model.agents_by_type
        for _ in range(steps):
            herd = defaultdict(list)
            for sheep in by_type[Sheep]:
                herd[int(sheep.place.imag), int(sheep.place.real)].append(sheep)
            by_type[Sheep].shuffle_do("graze", self.grass)
            by_type[Wolf].shuffle_do("hunt", herd)
            self.model.agents.do("live", self.side)
            np.minimum(self.grass + 0.03, 1, out=self.grass)

    def agents(self) -> Rows:
        return np.array([(one.place, one.heading) for one in self.model.agents]).view(np.float64)


if __name__ == "__main__":
    serve(Model, f"Mesa {mesa.__version__}", read_scenario)
