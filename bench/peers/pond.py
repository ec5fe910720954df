"""The scenario `fish-school`, as its peers read it."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
from serving import Rows, Scenario, read_scenario


class Swimmer(NamedTuple):
    """What fish and sharks both have. Both flee from sharks."""

    speed: float
    latency: float
    turn: float  # the largest random one, in radians
    flee_range: float
    flee_weight: float
    avoid_range: float
    avoid_weight: float


class School(NamedTuple):
    sensory_range: float
    dist_repulsive: float
    dist_parallel: float
    repel: float


@dataclass(frozen=True)
class Pond:
    """A wrapped box with round rocks. Weights that are not named here are 1."""

    size: tuple[float, float]
    rocks: list[tuple[float, float, float]]  # x, y, radius
    fish: Swimmer
    shark: Swimmer
    school: School
    nearest: int
    chase_range: float
    fish_start: Rows
    shark_start: Rows


def read_swimmer(species: Scenario) -> Swimmer:
    flee, avoid = species["flee"], species["avoid"]
    return Swimmer(
        speed=species["speed"],
        latency=species["latency"],
        turn=species["randomness"] * np.pi,
        flee_range=flee["range"],
        flee_weight=flee.get("weight", 1),
        avoid_range=avoid["range"],
        avoid_weight=avoid.get("weight", 1),
    )


def read_pond(folder: Path) -> Pond:
    scenario = read_scenario(folder)
    fish, shark = scenario["species"]["fish"], scenario["species"]["shark"]
    start = np.fromfile(folder / "start.f64").reshape(-1, 4)
    return Pond(
        size=tuple(scenario["world"]["size"]),
        rocks=[tuple(disc) for disc in scenario["obstacles"]["discs"]],
        fish=read_swimmer(fish),
        shark=read_swimmer(shark),
        school=School(*(fish["school"][key] for key in School._fields)),
        nearest=fish["school"]["nearest"],
        chase_range=shark["chase"]["range"],
        fish_start=start[: fish["count"]],
        shark_start=start[fish["count"] :],
    )
