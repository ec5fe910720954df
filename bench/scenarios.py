"""Races the scenarios that people run against the last release, and measures innocent changes.

`./dev bench scenarios` builds both programs and runs this:

    scenarios.py PROGRAM RELEASED_PROGRAM RELEASED_SCENARIOS [PART]...

The parts are `released`, `cliffs`, `threads` and `fire`. The times are the runs' `step_seconds`.
"""

from __future__ import annotations

import json
import math
import statistics
import subprocess
import sys
import tempfile
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

BENCH = Path(__file__).parent
ROUNDS = 5
SCENARIOS = [
    "bait-ball",
    "school-3d",
    "reef",
    "attrition",
    "starlings",
    "fish-school",
    "city",
    "flank",
    "couzin",
    "panic",
    "million-fish",
]


@dataclass(frozen=True)
class Run:
    program: str
    scenario: str | Path
    changes: Sequence[str] = ()
    threads: int = 1

    def changed(self, *changes: str) -> Run:
        return Run(self.program, self.scenario, [*self.changes, *changes], self.threads)

    def summary(self, *changes: str) -> dict[str, object]:
        command = [self.program, "run", str(self.scenario), "--json", f"--threads={self.threads}"]
        command += [f"--set={change}" for change in ("measure_every=0", *self.changes, *changes)]
        done = subprocess.run(command, check=True, capture_output=True, text=True)
        return dict(json.loads(done.stdout))

    def seconds_a_step(self) -> float:
        summary = self.summary()
        return float(str(summary["step_seconds"])) / float(str(summary["steps"]))

    def agents(self) -> float:
        """At the start. Sets would count their members twice."""
        final = self.summary("steps=0")["final"]
        assert isinstance(final, dict)
        sets = tomllib.loads(Path(self.scenario).read_text(encoding="utf-8")).get("sets", {})
        living = {name.split(".")[0]: final[name] for name in final if name.endswith(".alive")}
        return float(sum(count for name, count in living.items() if name not in sets))


def race(*runs: Run) -> list[list[float]]:
    """Seconds a step of each, round by round. They take turns, so that noise falls on all."""
    rounds = [[run.seconds_a_step() for run in runs] for _ in range(ROUNDS)]
    return [list(times) for times in zip(*rounds, strict=True)]


def show_ratio(title: str, above: list[float], below: list[float], target: str = "") -> float:
    ratios = [a / b for a, b in zip(above, below, strict=True)]
    median = statistics.median(ratios)
    aim = f"    target: {target}" if target else ""
    print(f"  {title:<62} {median:5.2f} ({min(ratios):.2f}-{max(ratios):.2f}){aim}", flush=True)
    return median


def race_released(program: str, released: str, folder: Path) -> None:
    print("\nNanoseconds an agent and step in the last release and now; times the speed")
    logs = []
    for name in SCENARIOS:
        own = Run(program, folder / f"{name}.toml")
        before, now = race(Run(released, own.scenario), own)
        costs = [statistics.median(times) * 1e9 / own.agents() for times in (before, now)]
        title = f"{name:<14} {costs[0]:6.0f} {costs[1]:6.0f}"
        target = "at least 2" if name == "fish-school" else ""
        logs.append(math.log(show_ratio(title, before, now, target)))
    print(f"  the geometric mean: {math.exp(statistics.mean(logs)):.2f}    target: at least 3")


def race_cliffs(program: str) -> None:
    print("\nInnocent changes; times the cost")
    school = Run(program, BENCH / "school-bench.toml", ["steps=20"])
    hunted = school.changed("species.shark={count=20,chase={prey='fish',range=6}}")
    million = ("fish.count=1000000", "size=[2236,2236]", "steps=5")
    nearest = school.changed("school.nearest=7")
    rout = Run(program, "rout", ["*.count=15000", "steps=20"])
    lines = Run(program, "lanchester", ["*.count=10000", "steps=20"])
    rocks = Run(program, "fish-school", ["obstacles.count=120", "steps=300"])
    for title, plain, changes, target in [
        ("20 sharks that see 170 and not 6", hunted, ["chase.range=170"], 1.3),
        (
            "no such shark, and a million fish",
            hunted.changed(*million, "shark.count=0"),
            ["chase.range=170"],
            1.3,
        ),
        ("the 7 nearest within 45 and not 6", nearest, ["sensory_range=45"], 2),
        ("the 7 nearest in a clump of 40 by 40", nearest, ["fish.start.region=[[0,0],[40,40]]"], 3),
        ("rout with 15,000 a side in a world of 3,000 by 3,000", rout, ["size=[3000,3000]"], 5),
        ("far lines aim at the nearest, not at random", lines, ["soldier.fire.target=nearest"], 5),
        ("fish avoid 125 rocks within 80 and not 4", rocks, ["fish.avoid.range=80"], 3),
    ]:
        before, after = race(plain, plain.changed(*changes))
        show_ratio(title, after, before, f"at most {target}")


def race_threads(program: str) -> None:
    print("\nTwo threads; times the speed of one")
    for title, scenario, target in [
        ("fish-school", BENCH.parent / "scenarios" / "fish-school.toml", 1.4),
        ("100,000 fish", BENCH / "school-bench.toml", 1.8),
        ("a battle of 1,000,000", BENCH / "battle-bench.toml", 1.8),
    ]:
        one, two = race(Run(program, scenario), Run(program, scenario, threads=2))
        show_ratio(title, one, two, f"at least {target}")


def write_hills(path: Path) -> None:
    """Cells of 30 m, under hills up to 30 m high and some 600 m apart."""
    side = 412
    with path.open("w", encoding="ascii") as file:
        file.write(f"ncols {side}\nnrows {side}\nxllcorner 0\nyllcorner 0\ncellsize 30\n")
        for row in range(side):
            heights = (
                10 * math.sin(0.31 * x + 0.11 * row) + 5 * math.sin(0.17 * x - 0.43 * row)
                for x in range(side)
            )
            file.write(" ".join(f"{height:.2f}" for height in heights) + "\n")


def race_fire(program: str) -> None:
    print("\nFire, on one thread")
    milliseconds = statistics.median(race(Run(program, "defense"))[0]) * 1e6
    print(f"  defense: {milliseconds:.1f} ms for 1,000 steps    target: under 50")
    with tempfile.TemporaryDirectory() as folder:
        hills = Path(folder) / "hills.asc"
        write_hills(hills)
        for target in ("nearest", "random", "area"):
            open_field = Run(program, BENCH / "fire-bench.toml", [f"*.fire.target={target}"])
            flat, hidden = race(
                open_field, open_field.changed(f"heights={hills}", "terrain.block_sight=true")
            )
            for ground, times, most in [("in the open", flat, 300), ("among hills", hidden, 600)]:
                cost = statistics.median(times) * 1e9 / open_field.agents()
                title = f"100,000 soldiers {ground}, {target}"
                print(f"  {title}: {cost:.0f} ns each and step    target: at most {most}")


def main(program: str, released: str, scenarios: str, *wanted: str) -> None:
    parts = {
        "released": lambda: race_released(program, released, Path(scenarios)),
        "cliffs": lambda: race_cliffs(program),
        "threads": lambda: race_threads(program),
        "fire": lambda: race_fire(program),
    }
    for name in wanted:
        if name not in parts:
            sys.exit(f"there is no part '{name}'; choose from {', '.join(parts)}")
    for name in wanted or parts:
        parts[name]()


if __name__ == "__main__":
    main(*sys.argv[1:])
