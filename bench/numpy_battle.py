"""The battle of battle-bench.toml in NumPy and SciPy, as the peer of `./dev bench battle`.

Usage: numpy_battle.py SCENARIO POSITIONS

POSITIONS holds the start as float64 pairs, the species by name. For each "s" on standard input
one step is taken, and for each "w" the living are written back to POSITIONS; each is answered
with one byte.
"""

import sys
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import scipy.fft
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Table = dict[str, Any]


@dataclass
class Side:
    rules: Table
    x: Floats
    y: Floats
    is_bold: NDArray[np.bool_]


class Stencil:
    """The four nodes around each agent, and their bilinear weights."""

    def __init__(self, side: Side, cell: float, nodes: int) -> None:
        x, y = side.x / cell, side.y / cell
        left, low = np.floor(x), np.floor(y)
        self.fx, self.fy = fx, fy = x - left, y - low
        mask = nodes - 1  # a power of two
        i, j = left.astype(np.intp) & mask, low.astype(np.intp) & mask
        right, row, above = (i + 1) & mask, j * nodes, ((j + 1) & mask) * nodes
        self.nodes = (row + i, row + right, above + i, above + right)
        self.weights = ((1 - fx) * (1 - fy), fx * (1 - fy), (1 - fx) * fy, fx * fy)

    def spread(self, nodes: int) -> Floats:
        density = np.zeros(nodes * nodes, np.float32)
        for node, weight in zip(self.nodes, self.weights, strict=True):
            np.add.at(density, node, weight)
        return density.reshape(nodes, nodes)

    def read(self, field: Floats) -> Floats:
        total: Floats = field.take(self.nodes[0]) * self.weights[0]
        for node, weight in zip(self.nodes[1:], self.weights[1:], strict=True):
            total += field.take(node) * weight
        return total


class Battle:
    """Two sides with the same widths, on a square wrapped world, in single precision."""

    SORT_EVERY = 10  # steps; agents in grid order make the reads much quicker

    def __init__(self, scenario: Table, start: NDArray[np.float64]) -> None:
        self.size = float(scenario["world"]["size"][0])
        self.cell = float(scenario["fields"]["cell"])
        self.nodes = round(self.size / self.cell)
        self.steps_taken = 0
        self.sides = []
        for _, rules in sorted(scenario["species"].items()):
            x, y = np.ascontiguousarray(start[: rules["count"]].T, np.float32)
            start = start[rules["count"] :]
            self.sides.append(Side(rules, x, y, np.zeros(len(x), np.bool_)))

        rules = self.sides[0].rules
        self.spectra = {"morale": self.spectrum(self.bell(rules["morale"]["width"]))}
        for name, climb in rules["climb"].items():
            kernel = self.bell(climb["width"]) / (2 * np.pi * climb["width"])
            if "well" in climb:
                kernel -= self.bell(climb["well"]) / (2 * np.pi * climb["well"])
            self.spectra[name] = self.spectrum(kernel)

    def bell(self, width: float) -> NDArray[np.float64]:
        offsets = np.fft.fftfreq(self.nodes, 1 / self.size)
        along = np.exp(-(offsets**2) / (2 * width**2))
        return np.outer(along, along)

    @staticmethod
    def spectrum(kernel: NDArray[np.float64]) -> Floats:
        values = np.asarray(scipy.fft.rfft2(kernel).real, np.float32)
        values[np.abs(values) < 1e-12 * np.abs(values).max()] = 0  # subnormal products are slow
        return values

    def fields_of(self, stencil: Stencil) -> dict[str, Floats]:
        density = scipy.fft.rfft2(stencil.spread(self.nodes))
        return {
            name: np.asarray(scipy.fft.irfft2(density * spectrum, overwrite_x=True))
            for name, spectrum in self.spectra.items()
        }

    def feel(self, side: Side, at: Stencil, own: Floats, other: Floats) -> NDArray[np.bool_]:
        """Updates the moods, and returns who lives."""
        morale = side.rules["morale"]
        drop = float(2 - 2 * np.exp(-((self.cell / morale["width"]) ** 2) / 2))
        itself = (1 - drop * at.fx * (1 - at.fx)) * (1 - drop * at.fy * (1 - at.fy))
        friend = at.read(own) - itself + 1
        enemy = at.read(other)
        side.is_bold |= friend > morale["switch"] * enemy
        side.is_bold &= enemy <= morale["switch"] * friend
        return np.asarray(enemy <= morale["kill"] * friend)

    def climb(self, side: Side, at: Stencil, climb: Table, field: Floats) -> None:
        gx, gy = (at.read(np.roll(field, -1, axis) - np.roll(field, 1, axis)) for axis in (1, 0))
        steepest = float(np.exp(-0.5) / (2 * np.pi * climb["width"] ** 2))
        floor = 2 * self.cell * max(1e-3 * steepest, 1e-6 * float(np.abs(field).max()) / self.cell)
        bold, timid = (np.float32(climb["weight"][mood]) for mood in ("bold", "timid"))
        factor = np.where(side.is_bold, bold, timid) / np.sqrt(gx * gx + gy * gy + floor**2)
        side.x += gx * factor
        side.y += gy * factor

    def step(self) -> None:
        stencils = [Stencil(side, self.cell, self.nodes) for side in self.sides]
        fields = [self.fields_of(stencil) for stencil in stencils]
        for side, at, own, other in zip(self.sides, stencils, fields, fields[::-1], strict=True):
            lives = self.feel(side, at, own["morale"], other["morale"])
            for name, climb in side.rules["climb"].items():
                self.climb(side, at, climb, (own if climb["of"] == "friends" else other)[name])
            for axis in (side.x, side.y):
                axis -= self.size * np.floor(axis / self.size)
            if self.steps_taken % self.SORT_EVERY == 0:
                order = np.argsort(at.nodes[0])
                self.keep(side, order[lives[order]])
            elif not lives.all():
                self.keep(side, np.flatnonzero(lives))
        self.steps_taken += 1

    @staticmethod
    def keep(side: Side, agents: NDArray[np.intp]) -> None:
        side.x, side.y, side.is_bold = side.x[agents], side.y[agents], side.is_bold[agents]


def main() -> None:
    scenario, positions = map(Path, sys.argv[1:])
    battle = Battle(tomllib.loads(scenario.read_text()), np.fromfile(positions).reshape(-1, 2))
    while command := sys.stdin.buffer.read(1):
        if command == b"s":
            battle.step()
        else:
            rows = [np.stack([side.x, side.y], axis=1) for side in battle.sides]
            np.concatenate(rows).astype(np.float64).tofile(positions)
        sys.stdout.buffer.write(b".")
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
