"""What the Python peers of `./dev bench --peers` share: their input, and the talk with the race.

Usage: PEER.py FOLDER STEPS [NUMBER]...

FOLDER holds scenario.toml and start.f64, which has a row (x, y, heading x, heading y) for each
agent, by species. The NUMBERs go to the peer's constructor. Each byte on standard input is a
command, and is answered with one byte and a line:

    v   the peer's version
    r   start anew, and take one step, which compiles and sorts
    s   take STEPS steps; the answer is the processor's time in seconds
    w   write the agents to now.f64, as in start.f64
    n   the mean number of neighbors that the peer's own lists give
"""

import sys
import time
import tomllib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Rows = NDArray[np.float64]
Scenario = dict[str, Any]


@dataclass(frozen=True)
class Flock:
    """One species with one rule, in a wrapped square."""

    side: float
    speed: float
    latency: float
    randomness: float
    reach: float
    rule: str  # "school" or "boids"
    values: dict[str, Any]  # the rule's
    start: Rows


class Peer:
    def step(self, steps: int) -> None:
        raise NotImplementedError

    def agents(self) -> Rows:
        raise NotImplementedError

    def mean_neighbors(self) -> float:
        raise NotImplementedError("this peer keeps no lists")


def read_scenario(folder: Path) -> Scenario:
    return tomllib.loads((folder / "scenario.toml").read_text())


def read_flock(folder: Path) -> Flock:
    scenario = read_scenario(folder)
    (species,) = scenario["species"].values()
    rule, reach = ("school", "sensory_range") if "school" in species else ("boids", "range")
    return Flock(
        side=float(scenario["world"]["size"][0]),
        speed=float(species["speed"]),
        latency=float(species["latency"]),
        randomness=float(species["randomness"]),
        reach=float(species[rule][reach]),
        rule=rule,
        values=species[rule],
        start=np.fromfile(folder / "start.f64").reshape(-1, 4),
    )


def serve(
    make: Callable[..., Peer], version: str, read: Callable[[Path], object] = read_flock
) -> None:
    folder = Path(sys.argv[1])
    steps, *numbers = map(int, sys.argv[2:])
    peer = Peer()
    while command := sys.stdin.buffer.read(1):
        answer: object = ""
        if command == b"v":
            answer = version
        elif command == b"r":
            del peer  # before the next takes its memory
            peer = make(read(folder), *numbers)
            peer.step(1)
        elif command == b"s":
            began = time.process_time()
            peer.step(steps)
            answer = time.process_time() - began
        elif command == b"w":
            peer.agents().astype(np.float64).tofile(folder / "now.f64")
        elif command == b"n":
            answer = peer.mean_neighbors()
        else:
            raise ValueError(f"there is no command {command!r}")
        print(f".{answer}", flush=True)
