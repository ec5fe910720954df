from __future__ import annotations

import threading
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._arguments import Floats, Path, Scenario, changes, file_name, floats, source, text, whole
from ._errors import InputError
from ._rules import Rule, RuleFunction
from ._tables import data_frame, metric_frame

if TYPE_CHECKING:
    import pandas as pd

_PICKLE_FORMAT = 1
_NOTEBOOK_WIDTH = 800  # pixels


@dataclass(frozen=True, eq=False)
class Layer:
    """A field over a 2-D world."""

    values: Floats
    """Rows from the top; NaN where there is no data."""
    extent: tuple[float, float, float, float]
    """Left, right, bottom and top in world units, as Matplotlib's imshow takes them."""
    unit: str


class Simulation:
    """A run of a scenario, which starts at step 0.

    `scenario` is a built-in name, a file, or a dict with the keys of such a file. `seed`, `steps`,
    `set` and `threads` act as the command line's flags do. Arrays are copies, with a row for each
    living agent by rising id; in Life, for each living cell. Threads that share a simulation take
    turns, a call at a time.
    """

    def __init__(
        self,
        scenario: Scenario,
        *,
        seed: int | None = None,
        steps: int | None = None,
        set: Mapping[str, Any] | None = None,
        threads: int = 0,
    ) -> None:
        threads = whole("threads", threads)
        held = _core.Simulation(
            source(scenario),
            whole("seed", seed),
            whole("steps", steps),
            changes("set", set),
            threads,
        )
        self._take(held, threads, ())

    @classmethod
    def load(cls, path: Path, *, threads: int = 0) -> Self:
        """Goes on from a checkpoint, or from the one in a folder of results."""
        threads = whole("threads", threads)
        loaded = cls.__new__(cls)
        loaded._take(_core.Simulation.load(file_name(path), threads), threads, ())
        return loaded

    def _take(self, held: _core.Simulation, threads: int, rules: tuple[Rule, ...]) -> None:
        self._held = held
        self._threads = threads
        self._rules = rules
        self._lock = threading.RLock()  # a rule may read the simulation that calls it

    def step(self, count: int = 1) -> None:
        """Takes `count` steps, also past the scenario's `steps`, unless an event stops the run.

        Other threads go on meanwhile. Ctrl-C ends it between two steps.
        """
        count = whole("count", count)
        if count < 0:
            raise InputError(f"count: expected 0 or more steps, not {count}")
        with self._lock:
            self._held.step(count, self._rules)

    def run(
        self,
        *,
        out: Path | None = None,
        record: int | None = None,
        force: bool = False,
        checkpoint_every: float = 300,
    ) -> pd.DataFrame:
        """Steps to the scenario's `steps` as `throng run` does, and returns the metrics by step.

        `out`, `record`, `force` and `checkpoint_every` act as its flags do.
        """
        record = whole("record", record)
        if record is not None and record < 1:
            raise InputError(
                f"--record: expected the steps between frames, at least 1, not {record}"
            )
        if record and out is None:
            raise InputError("--record: tracks need a folder; add --out DIR")
        if not isinstance(checkpoint_every, int | float) or not checkpoint_every > 0:
            raise InputError(
                f"checkpoint_every: expected seconds above 0, not {checkpoint_every!r}"
            )
        with self._lock:
            table = self._held.run(
                self._rules, file_name(out), record or 0, bool(force), float(checkpoint_every)
            )
        return metric_frame(table, "step")

    @property
    def steps_taken(self) -> int:
        with self._lock:
            return self._held.steps_taken()

    @property
    def hash(self) -> str:
        """Of the state: the 16 hexadecimal digits that the command line prints."""
        with self._lock:
            return self._held.hash()

    @property
    def events(self) -> dict[str, int | None]:
        """The step at which each event first fired."""
        with self._lock:
            return self._held.events()

    @property
    def undecided(self) -> dict[str, int]:
        """The events that could not be judged, and when their metric became undefined."""
        with self._lock:
            return self._held.undecided()

    @property
    def stopped_by(self) -> str | None:
        """The event that has ended the run."""
        with self._lock:
            return self._held.stopped_by()

    def metrics(self) -> dict[str, float]:
        """Each metric of the present step; NaN where it is undefined."""
        with self._lock:
            return self._held.metrics()

    @property
    def species(self) -> list[str]:
        with self._lock:
            return self._held.species()

    def _columns(self, species: str) -> dict[str, NDArray[Any]]:
        with self._lock:
            return self._held.agents(text("species", species))

    def ids(self, species: str) -> NDArray[np.int64]:
        return self._columns(species)["ids"]

    def positions(self, species: str) -> Floats:
        """Agents × axes, in world units."""
        return self._columns(species)["positions"]

    def headings(self, species: str) -> Floats:
        """Agents × axes, of length 1."""
        return self._columns(species)["headings"]

    def agents(self, species: str) -> pd.DataFrame:
        """By id: x, y, hx, hy (and z, hz), `boldness` with morale, state and own values."""
        rest = self._columns(species)
        ids = rest.pop("ids")
        columns = dict(zip(("x", "y", "z"), rest.pop("positions").T, strict=False))
        columns.update(zip(("hx", "hy", "hz"), rest.pop("headings").T, strict=False))
        return data_frame({"id": ids, **columns, **rest}).set_index("id")

    def state(self, species: str, name: str) -> Floats:
        """A state, or a parameter that differs by agent."""
        with self._lock:
            return self._held.state(text("species", species), text("name", name))

    def fallen(self, species: str) -> Floats:
        """Where the dead of a species that can be shot lie, from the earliest: dead × axes."""
        with self._lock:
            return self._held.fallen(text("species", species))

    def shots(self) -> pd.DataFrame:
        """A row for each shot of the last step.

        The columns are the shooter's `species`, `id`, `x` and `y` (and `z`) as the step began, the
        same with `target_` in front, and `hit`. Across a wrapped edge, the target's place lies
        beyond that edge.
        """
        with self._lock:
            parties, places = self._held.shots()
            names = np.array(self.species, dtype=object)
        axes = places.shape[1] // 2
        columns: dict[str, NDArray[Any]] = {}
        for side, prefix in enumerate(("", "target_")):
            columns[prefix + "species"] = names[parties[:, 2 * side]]
            columns[prefix + "id"] = parties[:, 2 * side + 1]
            for axis, name in enumerate("xyz"[:axes]):
                columns[prefix + name] = places[:, axes * side + axis]
        return data_frame({**columns, "hit": parties[:, 4] == 1})

    @property
    def patches(self) -> list[str]:
        with self._lock:
            return self._held.patches()

    def patch(self, name: str) -> Floats:
        """Its cells, with rows from the top."""
        with self._lock:
            return self._held.patch(text("name", name))

    def board(self) -> NDArray[np.int8]:
        """Life's cells, with rows from the top: +1 for white, −1 for black and 0 for empty."""
        with self._lock:
            return self._held.board()

    @property
    def layers(self) -> list[str]:
        """The names that `layer` and `picture` take."""
        with self._lock:
            return self._held.layers()

    def layer(self, name: str) -> Layer:
        with self._lock:
            return Layer(*self._held.layer(text("name", name)))

    def picture(
        self,
        format: Literal["png", "svg", "pdf"] = "png",
        *,
        width: int = 1280,
        layer: str | None = None,
        color_by: str | None = None,
    ) -> bytes:
        """The bytes of a file that shows the present step, with `layer` behind the agents.

        `color_by` names a state, or a parameter that differs by agent.
        """
        width = whole("width", width)
        if abs(width) >= 2**31:
            raise InputError(f"width: a picture cannot be {width} pixels wide")
        behind = None if layer is None else text("layer", layer)
        tint = None if color_by is None else text("color_by", color_by)
        with self._lock:
            return self._held.picture(text("format", format), width, behind, tint)

    def get(self, path: str) -> Any:
        """The present value of a parameter; None if it is unset."""
        with self._lock:
            return self._held.get(text("path", path))

    def set(self, values: Mapping[str, Any]) -> None:
        """Changes parameters from this step on: all of them, or after an error none."""
        with self._lock:
            self._held.set(changes("values", values))

    def set_state(
        self, species: str, values: Mapping[str, ArrayLike], ids: ArrayLike | None = None
    ) -> None:
        """Sets state, or parameters that differ by agent, of those with `ids` or else of all.

        Each of `values` has a number for each of these agents, or is one number for them all.
        """
        with self._lock:
            chosen = _ids(self.ids(species) if ids is None else ids)
            self._held.assign(text("species", species), chosen, _values(values))

    def set_patch(self, name: str, values: ArrayLike) -> None:
        """Replaces a patch's cells by an array such as `patch` gives, or by one number."""
        cells = floats("values", values)
        with self._lock:
            if cells.ndim == 0:
                cells = np.full_like(self.patch(name), cells)
            self._held.set_patch(text("name", name), cells)

    def add(
        self,
        species: str,
        positions: ArrayLike,
        headings: ArrayLike | None = None,
        *,
        values: Mapping[str, ArrayLike] | None = None,
    ) -> NDArray[np.int64]:
        """Adds agents, and returns their ids. Headings are random unless they are given.

        `values` is as for `set_state`. What it leaves out is as at the species' start.
        """
        with self._lock:
            places = _places(positions, headings)
            given = {} if values is None else _values(values)
            return self._held.add(text("species", species), *places, given)

    def move(
        self,
        species: str,
        ids: ArrayLike,
        positions: ArrayLike,
        headings: ArrayLike | None = None,
    ) -> None:
        """Puts agents elsewhere. They keep their headings unless new ones are given."""
        with self._lock:
            self._held.move(text("species", species), _ids(ids), *_places(positions, headings))

    def remove(self, species: str, ids: ArrayLike, *, dead: bool = False) -> None:
        """Takes agents out of the world. Only with `dead` do they count as dead."""
        with self._lock:
            self._held.remove(text("species", species), _ids(ids), bool(dead))

    def set_rule(
        self,
        species: str,
        function: RuleFunction | None,
        *,
        range: float = 0,
        others: str | Iterable[str] = (),
    ) -> None:
        """Gives a species a rule of your own, in place of an earlier one; None takes it away.

        Before each step, `function(positions, headings, pairs)` returns a wish for every agent,
        which adds to those of the scenario's rules. The `Pairs` are those nearer than `range`,
        with the own species or else with `others`. The run is only as repeatable as the function.
        """
        with self._lock:
            rules = tuple(rule for rule in self._rules if rule.species != species)
            if function is not None:
                if not callable(function):
                    raise TypeError(f"function: expected a function or None, not {function!r}")
                names = (others,) if isinstance(others, str) else tuple(others)
                names = tuple(text("others", name) for name in names)
                rules += (Rule(text("species", species), function, float(range), names),)
                self._held.check_rule(rules[-1])
            elif species not in self.species:
                self._columns(species)  # which refuses the name
            else:
                self._held.drop_rule(species)
            self._rules = rules

    def __getstate__(self) -> dict[str, Any]:
        with self._lock:
            own = {"_held", "_threads", "_rules", "_lock"}
            return {
                "format": _PICKLE_FORMAT,
                "checkpoint": self._held.snapshot(),
                "threads": self._threads,
                "rules": [
                    (one.species, one.function, one.range, one.others) for one in self._rules
                ],
                "attributes": {name: one for name, one in vars(self).items() if name not in own},
            }

    def __setstate__(self, state: dict[str, Any]) -> None:
        if state["format"] > _PICKLE_FORMAT:
            raise InputError(
                f"pickle: it has format {state['format']}, and this throng reads up to format "
                f"{_PICKLE_FORMAT}; use a newer throng"
            )
        held = _core.Simulation.restore(state["checkpoint"], state["threads"])
        vars(self).update(state["attributes"])
        self._take(held, state["threads"], tuple(Rule(*rule) for rule in state["rules"]))

    def __repr__(self) -> str:
        return f"<throng.Simulation {self.get('title')!r} at step {self.steps_taken}>"

    def _repr_png_(self) -> bytes:
        return self.picture(width=_NOTEBOOK_WIDTH)


def _places(positions: ArrayLike, headings: ArrayLike | None) -> tuple[Floats, Floats | None]:
    return (
        floats("positions", positions),
        None if headings is None else floats("headings", headings),
    )


def _values(values: Mapping[str, ArrayLike]) -> dict[str, Floats]:
    if not hasattr(values, "items") or hasattr(values, "dtype"):  # a pandas frame will do
        raise TypeError(f"values: expected a dict of arrays by their names, not {values!r}")
    return {text("values", name): floats(name, array) for name, array in values.items()}


def _ids(ids: ArrayLike) -> list[int]:
    array = np.ravel(ids)
    if array.size and (array.dtype.kind not in "iu" or array.min() < 0 or array.max() >= 2**32):
        raise InputError(f"ids: expected whole numbers such as ids() gives, not {array}")
    return [int(one) for one in array]
