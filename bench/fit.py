"""Whether fits can be trusted: ./dev python bench/fit.py [intervals] [ranks] [zebrafish]"""

import random
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import mean
from typing import Any

import throng

Ranges = dict[str, tuple[float, float]]

# The made-up films: each model's set-up, and the ranges from which its values are drawn.
FILMS: dict[str, tuple[dict[str, Any], Ranges]] = {
    "turning-walker": (
        {"fish.count": 15, "steps": 600},
        {"turning_walker.align": (0.5, 9), "turning_walker.noise": (0.2, 1)},
    ),
    "variable-speed": (
        {"fish.count": 15, "steps": 600},
        {"relax": (0.2, 4), "speed_noise": (0.1, 1), "turn_noise": (0.2, 2)},
    ),
    "burst-and-coast": (
        {"steps": 1500},
        {
            "burst_and_coast.noise": (0.05, 1),
            "kick_speed": (8, 20),
            "kick_interval": (0.2, 1),
        },
    ),
}
IDLE: Ranges = {"body_length": (1, 3)}
TRACKS = Path(__file__).resolve().parents[2] / "shared" / "data" / "tracks"


@contextmanager
def made_up_film(number: int) -> Iterator[tuple[str, str, dict[str, float]]]:
    """The models take turns. Gives the film's folder, its model and its values."""
    model = list(FILMS)[number % len(FILMS)]
    set_up, ranges = FILMS[model]
    draw = random.Random(number)
    values = {path: draw.uniform(*ends) for path, ends in ranges.items()}
    with tempfile.TemporaryDirectory() as folder:
        throng.Simulation(model, set=set_up | values, seed=10**6 + number).run(out=folder, record=1)
        yield folder, model, values


def intervals() -> None:
    print("40 made-up films, 1,000 runs each: does the 90% interval hold the truth?")
    held: dict[str, list[bool]] = {}
    widths: dict[str, list[float]] = {}
    for number in range(40):
        with made_up_film(number) as (film, model, values):
            ranges = FILMS[model][1] | IDLE
            fitted = throng.fit(film, model, ranges, runs=1000, seed=number).attrs["models"][0]
        for (path, (low, high)), found in zip(
            ranges.items(), fitted["parameters"].values(), strict=True
        ):
            widths.setdefault(path, []).append((found["high"] - found["low"]) / (high - low))
            if path in values:
                held.setdefault(path, []).append(found["low"] <= values[path] <= found["high"])
    for path, shares in widths.items():
        truth = f"{sum(held[path])} of {len(held[path])}" if path in held else "has no effect"
        print(f"  {path:<24}{truth:>14}, over {mean(shares):.0%} of the range")
    print(f"  in all {mean(one for row in held.values() for one in row):.0%} (80% to 98%)")


def ranks() -> None:
    print("10 made-up films, all three models with their own ranges, 600 runs each")
    right = 0
    for number in range(100, 110):
        with made_up_film(number) as (film, model, _):
            ranked = throng.fit(film, runs=600, seed=number).attrs["models"]
        right += ranked[0]["name"] == model
        scores = ", ".join(f"{one['name']} {one['held_out']:.2f}" for one in ranked)
        print(f"  {model}: {scores}", flush=True)
    print(f"  the maker ranks first in {right} of 10 (at least 8)")


def zebrafish() -> None:
    print(
        "Real zebrafish, 1,500 runs: the mean held-out Hellinger distance, its floor, the seconds"
    )
    for name, fps in ("100", 32), ("15-pickled", 32), ("8-pickled", 28):
        scores = {}
        for model in *FILMS, "loose-school":
            began = time.perf_counter()
            fitted = throng.fit(TRACKS / f"zebrafish-{name}.npy", model, fps=fps, runs=1500).attrs[
                "models"
            ][0]
            scores[model] = fitted["held_out"]
            seconds = time.perf_counter() - began
            print(
                f"  {name:<11}{model:<16}{scores[model]:.3f} ({fitted['floor']:.3f}) {seconds:4.0f}"
            )
        school = scores.pop("loose-school")
        print(f"  best ÷ school: {min(scores.values()) / school:.2f} (at most 0.5)", flush=True)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (intervals, ranks, zebrafish)}
    if unknown := set(sys.argv[1:]) - set(parts):
        sys.exit(f"there is no part {unknown.pop()}; choose from {', '.join(parts)}")
    for wanted in sys.argv[1:] or parts:
        parts[wanted]()
