"""Tracks of real animals and of runs."""

from __future__ import annotations

import json
import operator
import re
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeAlias, Unpack

import numpy as np

from . import _core
from ._arguments import Path, file_name
from ._errors import FRAME_NAME, InputError
from ._tables import data_frame, is_data_frame, metric_frame
from ._track_input import (
    ComparedTrackKeywords,
    Given,
    TrackKeywords,
    Tracks,
    given_tracks,
    split_keywords,
)

if TYPE_CHECKING:
    import pandas as pd


Window: TypeAlias = tuple[int | None, int | None] | str


class FilmKeywords(TrackKeywords, total=False):
    """Each acts as the flag of `throng measure` with that name."""

    frames: Window | None
    smooth: float | None
    tank: str | None


class MeasureKeywords(FilmKeywords, ComparedTrackKeywords, total=False):
    """Each acts as the flag of `throng measure` with that name."""

    group_distance: float | None
    step_headings: bool
    max_lag: int | None
    compare: Tracks | Sequence[Tracks] | None
    compare_frames: Window | None
    compare_smooth: float | None
    compare_tank: str | None
    out: Path | None
    force: bool


@dataclass(frozen=True)
class Preparation:
    frames: str | None
    smooth: float | None
    tank: str | None


@dataclass(frozen=True)
class Set:
    given: Given
    preparation: Preparation
    label: str


def take_preparation(keywords: dict[str, Any]) -> Preparation:
    frames, smooth, tank = (keywords.pop(name, None) for name in ("frames", "smooth", "tank"))
    if isinstance(frames, tuple | list) and len(frames) == 2:
        frames = ":".join("" if end is None else str(operator.index(end)) for end in frames)
    if not isinstance(frames, str | None):
        raise TypeError(f"frames: expected a pair (first, last), not {frames!r}")
    if not isinstance(tank, str | None):
        raise TypeError(f"tank: expected text such as 'round:X,Y,RADIUS', not {tank!r}")
    return Preparation(frames, None if smooth is None else float(smooth), tank)


def _compared_sets(compare: Any) -> list[Any]:
    if compare is None:
        return []
    if not isinstance(compare, list | tuple):
        return [compare]
    # Nested lists, or a list of frames that each hold individuals × axes, are one array.
    is_frame = [not is_data_frame(item) and np.ndim(item) == 2 for item in compare[:1]]
    return [compare] if any(is_frame) else list(compare)


def _measure(
    function: str, tracks: Tracks, keywords: Mapping[str, Any], figures: bool
) -> tuple[pd.DataFrame, dict[str, dict[str, list[Any]]]]:
    own, others = split_keywords(function, keywords, MeasureKeywords)
    sets = [tracks, *_compared_sets(own.pop("compare", None))]
    group_distance, max_lag, out, step_headings, force = (
        own.pop(name, None)
        for name in ("group_distance", "max_lag", "out", "step_headings", "force")
    )
    if len(sets) == 1 and others:
        raise InputError("measure: the options that start with --compare- need --compare")
    if out == "":
        raise InputError("--out: expected the name of a folder")
    first, compared = (own, take_preparation(own)), (others, take_preparation(others))
    with ExitStack() as stack:
        given = []
        for index, item in enumerate(sets):
            reading, preparation = compared if index else first
            label = FRAME_NAME if is_data_frame(item) else ""
            given.append(Set(stack.enter_context(given_tracks(item, reading)), preparation, label))
        table, summary, numbers = _core.measure(
            given,
            None if group_distance is None else float(group_distance),
            bool(step_headings),
            None if max_lag is None else operator.index(max_lag),
            file_name(out),
            bool(force),
            figures,
        )
    frames = metric_frame(table, "frame")
    frames.attrs = json.loads(summary)
    comparisons = frames.attrs["comparisons"]
    for item, described in zip(sets, [frames.attrs, *comparisons], strict=True):
        if is_data_frame(item):
            described["file"] = FRAME_NAME
    if comparisons:
        frames.attrs["compared"] = comparisons[0]
    return frames, numbers


def measure(tracks: Tracks, **keywords: Unpack[MeasureKeywords]) -> pd.DataFrame:
    """The metrics of each frame, with what `throng measure --json` prints as its `attrs`.

    `tracks` is a path that `throng measure` reads, a pickled .npy of idtracker.ai, an array of
    frames × individuals × axes with NaN for gaps, or a data frame. `compare` is another, or a list
    of them. The keywords act as that command's flags do.
    """
    return _measure("measure", tracks, keywords, figures=False)[0]


def measure_figures(tracks: Tracks, **keywords: Unpack[MeasureKeywords]) -> dict[str, pd.DataFrame]:
    """The numbers of each figure in the report, by the name of its file in `figures/`.

    It takes what `measure` takes, and needs no `out`.
    """
    numbers = _measure("measure_figures", tracks, keywords, figures=True)[1]
    whole = {"frame": np.int64, "count": np.int64}
    return {
        name: data_frame(
            {
                key: np.array(cells, whole[key]) if key in whole else cells
                for key, cells in columns.items()
            }
        )
        for name, columns in numbers.items()
    }


def read_tracks(tracks: Tracks, **reading: Unpack[TrackKeywords]) -> pd.DataFrame:
    """What `measure` reads, as a row of frame, id, x, y and maybe z for each position."""
    with given_tracks(tracks, split_keywords("read_tracks", reading, TrackKeywords)[0]) as given:
        frames, ids, positions, labels = _core.read_tracks(given)
    if labels:
        are_numbers = all(re.fullmatch("0|-?[1-9][0-9]{0,17}", label) for label in labels)
        ids = np.array(labels, dtype=object).astype(np.int64 if are_numbers else object)[ids]
    return data_frame({"frame": frames, "id": ids, **dict(zip("xyz", positions.T, strict=False))})
