from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, Literal

from . import _core
from ._arguments import Path, Scenario, changes, file_name, source, whole
from ._errors import readable, warn
from ._scripts import name_of
from ._tables import data_frame

if TYPE_CHECKING:
    import pandas as pd


def sweep(
    scenario: Scenario,
    vary: Mapping[str, Iterable[Any] | str] | None = None,
    *,
    seeds: int | None = None,
    design: Literal["grid", "lhs", "sobol"] | None = None,
    samples: int | None = None,
    seed: int | None = None,
    steps: int | None = None,
    set: Mapping[str, Any] | None = None,
    threads: int = 0,
    out: Path | None = None,
    force: bool = False,
) -> pd.DataFrame:
    """Runs a scenario or an experiment over many values and seeds, and returns a row for each run.

    `vary` gives each path its values, or a range as text: "LOW:HIGH:COUNT", or "LOW:HIGH" in the
    designs lhs and sobol. The other keywords act as the flags of `throng sweep` do, and the columns
    are those of its runs.csv. Without `out`, nothing is written.
    """
    axes = {path: _levels(values) for path, values in changes("vary", vary).items()}
    numbers = {"seeds": seeds, "samples": samples, "seed": seed, "steps": steps}
    options: dict[str, int | str | None] = {name: whole(name, n) for name, n in numbers.items()}
    options["design"] = None if design is None else str(design)
    columns = _core.sweep(
        source(scenario),
        axes,
        changes("set", set),
        options,
        whole("threads", threads),
        file_name(out),
        bool(force),
    )
    errors = columns.pop("error")
    if failed := [error for error in errors if error]:
        columns["error"] = [readable(error) or None for error in errors]
        warn(b"%d of %d runs failed; the column `error` says why" % (len(failed), len(errors)))
    return data_frame({heading: _with_names(cells) for heading, cells in columns.items()})


def _levels(values: Any) -> Any:
    if name_of(values):
        return [values]
    return list(values) if _is_collection(values) else values


def _with_names(cells: list[Any]) -> list[Any]:
    """Scripts that were functions go by their names, provided that these tell them apart."""
    names = {cell: name_of(cell) for cell in set(cells) if name_of(cell)}
    if not names or len(set(names.values())) < len(names):
        return cells
    return [names.get(cell, cell) for cell in cells]


def _is_collection(values: object) -> bool:
    return isinstance(values, Iterable) and not isinstance(values, str | bytes | Mapping)
