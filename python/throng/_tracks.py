"""Tracks of real animals and of runs."""

from __future__ import annotations

import json
import re
from contextlib import ExitStack
from typing import TYPE_CHECKING, Unpack

import numpy as np

from . import _core
from ._arguments import Path, file_name
from ._errors import FRAME_NAME, InputError
from ._tables import data_frame, is_data_frame, metric_frame
from ._track_input import ComparedTrackKeywords, TrackKeywords, Tracks, given_tracks, split_keywords

if TYPE_CHECKING:
    import pandas as pd


def measure(
    tracks: Tracks,
    *,
    group_distance: float | None = None,
    step_headings: bool = False,
    compare: Tracks | None = None,
    out: Path | None = None,
    force: bool = False,
    **reading: Unpack[ComparedTrackKeywords],
) -> pd.DataFrame:
    """The metrics of each frame, with what `throng measure --json` prints as its `attrs`.

    `tracks` and `compare` are each a path that `throng measure` reads, a pickled .npy of
    idtracker.ai, an array of frames × individuals × axes with NaN for gaps, or a data frame.
    The keywords act as that command's flags do.
    """
    of_first, of_compared = split_keywords("measure", reading)
    if compare is None and of_compared:
        raise InputError("measure: the options that start with --compare- need --compare")
    if out == "":
        raise InputError("--out: expected the name of a folder")
    with ExitStack() as stack:
        table, summary = _core.measure(
            stack.enter_context(given_tracks(tracks, of_first)),
            None if compare is None else stack.enter_context(given_tracks(compare, of_compared)),
            None if group_distance is None else float(group_distance),
            bool(step_headings),
            file_name(out),
            bool(force),
        )
    frames = metric_frame(table, "frame")
    frames.attrs = json.loads(summary)
    if is_data_frame(tracks):
        frames.attrs["file"] = FRAME_NAME
    if is_data_frame(compare):
        frames.attrs["compared"]["file"] = FRAME_NAME
    return frames


def read_tracks(tracks: Tracks, **reading: Unpack[TrackKeywords]) -> pd.DataFrame:
    """What `measure` reads, as a row of frame, id, x, y and maybe z for each position."""
    with given_tracks(tracks, split_keywords("read_tracks", reading, TrackKeywords)[0]) as given:
        frames, ids, positions, labels = _core.read_tracks(given)
    if labels:
        are_numbers = all(re.fullmatch("0|-?[1-9][0-9]{0,17}", label) for label in labels)
        ids = np.array(labels, dtype=object).astype(np.int64 if are_numbers else object)[ids]
    return data_frame({"frame": frames, "id": ids, **dict(zip("xyz", positions.T, strict=False))})
