"""`fish-school` in Mesa. Vectors are complex numbers, which cost less than small arrays."""

import cmath
import math

import mesa
import numpy as np
from mesa.experimental.continuous_space import ContinuousSpace, ContinuousSpaceAgent
from pond import Pond, Swimmer, read_pond
from serving import Peer, Rows, serve

SKIN = 1e-6  # the gap that a swimmer keeps to a rock


class Member(ContinuousSpaceAgent):  # type: ignore[misc, unused-ignore]
    def __init__(self, water: "Water", space: ContinuousSpace, own: Swimmer, row: Rows) -> None:
        super().__init__(space, water.model)
        self.water, self.own = water, own
        self.position = row[:2]
        self.place, self.heading, self.wish = complex(*row[:2]), complex(*row[2:]), 0j
        self.gap = math.inf  # to the nearest rock

    def way_to(self, place: complex) -> complex:
        width, height = self.water.pond.size
        way = place - self.place
        return complex(math.remainder(way.real, width), math.remainder(way.imag, height))

    def seek_fish(self) -> complex:
        raise NotImplementedError

    def flee(self) -> complex:
        ways = [self.way_to(shark.place) for shark in self.water.sharks]
        away = [-way / abs(way) for way in ways if 0 < abs(way) < self.own.flee_range]
        return sum(away) / len(away) if away else 0j

    def avoid(self) -> complex:
        """No rock is in range across an edge."""
        self.gap, outward = math.inf, 0j
        for center, radius in self.water.rocks:
            away = self.place - center
            if abs(away) - radius < self.gap:
                self.gap, outward = abs(away) - radius, away
        return outward / abs(outward) * max(1 - self.gap / self.own.avoid_range, 0)

    def sense(self) -> None:
        own = self.own
        self.wish = (
            self.seek_fish() + own.flee_weight * self.flee() + own.avoid_weight * self.avoid()
        )

    def slide(self, move: complex) -> complex:
        """Drops the part of a move that would enter a rock."""
        for _ in range(5):
            first, push = math.inf, 0j
            for center, radius in self.water.rocks:
                away = self.place - center
                closing = -(away.conjugate() * move).real
                outside = abs(away) ** 2 - (radius + SKIN) ** 2
                discriminant = closing**2 - abs(move) ** 2 * outside
                if closing <= 0 or discriminant < 0:
                    continue
                share = max(outside / (closing + math.sqrt(discriminant)), 0)
                if share < first:
                    normal = (away + share * move) / abs(away + share * move)
                    height = (normal.conjugate() * (away + move)).real - radius
                    first, push = share, normal * (2 * SKIN - height)
            if first > 1:
                return move
            move += push
        return 0j

    def move(self) -> None:
        own = self.own
        heading = own.latency * self.heading + (1 - own.latency) * self.wish
        heading *= cmath.rect(1, self.random.uniform(-own.turn, own.turn))
        self.heading = heading / abs(heading)
        move = own.speed * self.heading
        place = self.place + (self.slide(move) if self.gap < 2 * own.speed else move)
        width, height = self.water.pond.size
        self.place = complex(place.real % width, place.imag % height)
        self.position[:] = self.place.real, self.place.imag  # the setter would test the bounds


class Fish(Member):
    def seek_fish(self) -> complex:
        school, nearest = self.water.pond.school, self.water.pond.nearest
        distances, everyone = self.space.calculate_distances(self.position)
        wish, count = 0j, 0
        for index in distances.argpartition(nearest)[: nearest + 1].tolist():
            other = everyone[index]
            way = self.way_to(other.place)
            distance = abs(way)
            if not 0 < distance < school.sensory_range:
                continue
            count += 1
            if distance < school.dist_repulsive:
                wish -= school.repel * way / distance
            else:
                wish += other.heading if distance <= school.dist_parallel else way / distance
        return wish / max(count, 1)


class Shark(Member):
    def seek_fish(self) -> complex:
        distances, fish = self.water.fish_space.calculate_distances(self.position)
        way = self.way_to(fish[distances.argmin()].place)
        return way / abs(way) if 0 < abs(way) < self.water.pond.chase_range else 0j


class Water(Peer):
    def __init__(self, pond: Pond) -> None:
        self.pond = pond
        self.rocks = [(complex(x, y), radius) for x, y, radius in pond.rocks]
        self.model = mesa.Model(rng=1)
        box = [[0, side] for side in pond.size]
        self.fish_space, shark_space = (
            ContinuousSpace(box, torus=True, random=self.model.random, n_agents=len(start))
            for start in (pond.fish_start, pond.shark_start)
        )
        self.fish = [Fish(self, self.fish_space, pond.fish, row) for row in pond.fish_start]
        self.sharks = [Shark(self, shark_space, pond.shark, row) for row in pond.shark_start]

    def step(self, steps: int) -> None:
        for _ in range(steps):
            self.model.agents.do("sense")
            self.model.agents.do("move")

    def agents(self) -> Rows:
        members = [*self.fish, *self.sharks]
        return np.array([(one.place, one.heading) for one in members]).view(np.float64)


if __name__ == "__main__":
    serve(Water, f"Mesa {mesa.__version__}", read_pond)
