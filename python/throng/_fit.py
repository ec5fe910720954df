"""From a film to a fitted model."""

from __future__ import annotations

import io
import json
from collections.abc import Mapping, Sequence
from os import PathLike
from typing import TYPE_CHECKING, Any, TypeAlias, Unpack

from . import _core
from ._arguments import Path, Scenario, changes, file_name, source, whole
from ._errors import FRAME_NAME, InputError
from ._tables import is_data_frame, read_csv
from ._track_input import Tracks, given_tracks, split_keywords
from ._tracks import FilmKeywords, Set, take_preparation

if TYPE_CHECKING:
    import pandas as pd

Range: TypeAlias = tuple[float | str, float | str] | str


def fit(
    tracks: Tracks,
    model: Scenario | Sequence[Scenario] | None = None,
    free: Mapping[str, Range] | None = None,
    *,
    set: Mapping[str, Any] | None = None,
    runs: int | None = None,
    seed: int | None = None,
    threads: int = 0,
    out: Path | None = None,
    force: bool = False,
    **reading: Unpack[FilmKeywords],
) -> pd.DataFrame:
    """Fits scenarios to tracks, and returns the posterior, with the summary as its `attrs`.

    `tracks` is whatever `measure` takes. `model` is a scenario or a list of them; by default the
    built-in fish models. `free` gives each path its range, as (LOW, HIGH) or "LOW:HIGH". The other
    keywords act as the flags of `throng fit` do. Without `out`, nothing is written.
    """
    if out == "":
        raise InputError("--out: expected the name of a folder")
    models = [model] if isinstance(model, str | PathLike | Mapping) else list(model or [])
    ranges = [
        f"{path}={ends if isinstance(ends, str) else ':'.join(map(str, ends))}"
        for path, ends in changes("free", free).items()
    ]
    keywords = split_keywords("fit", reading, FilmKeywords)[0]
    preparation = take_preparation(keywords)
    with given_tracks(tracks, keywords) as given:
        summary, table = _core.fit(
            Set(given, preparation, ""),
            [source(one) for one in models],
            ranges,
            changes("set", set),
            whole("runs", runs),
            whole("seed", seed),
            whole("threads", threads),
            file_name(out),
            bool(force),
        )
    posterior = read_csv(io.BytesIO(table))
    posterior.attrs = json.loads(summary)
    if is_data_frame(tracks):
        posterior.attrs["file"] = FRAME_NAME
    return posterior
