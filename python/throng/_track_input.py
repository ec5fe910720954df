"""From paths, arrays and data frames, with the keywords that say how to read them, to sets."""

from __future__ import annotations

import os
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, TypeAlias, TypedDict

from numpy.typing import NDArray

from ._arguments import Floats, Path, file_name, floats
from ._errors import InputError, frame_files
from ._pickled_tracks import read_pickled
from ._tables import is_data_frame

if TYPE_CHECKING:
    import pandas as pd

Tracks: TypeAlias = "Path | NDArray[Any] | pd.DataFrame"
Columns: TypeAlias = Mapping[str, str | int] | str


class TrackKeywords(TypedDict, total=False):
    """How a set is read. Each acts as the flag of `throng measure` with that name."""

    columns: Columns | None
    species: str | None
    point: str | None
    min_likelihood: float | None
    trust_ids: bool | None
    y_axis: str | None
    fps: float | None
    scale: float | None
    unit: str | None


class ComparedTrackKeywords(TrackKeywords, total=False):
    """Those, and the same for the sets that are compared with the first."""

    compare_columns: Columns | None
    compare_species: str | None
    compare_point: str | None
    compare_min_likelihood: float | None
    compare_trust_ids: bool | None
    compare_y_axis: str | None
    compare_fps: float | None
    compare_scale: float | None


@dataclass(frozen=True, eq=False)
class Given:
    """A set of tracks as the extension takes it: the file `name`, or else `array`."""

    columns: str = ""
    species: str = ""
    point: str = ""
    min_likelihood: float | None = None
    trust_ids: bool = False
    y_axis: str = ""
    fps: float | None = None
    scale: float | None = None
    unit: str = ""
    name: bytes = b"<array>"
    array: Floats | None = None
    idtracker: tuple[float | None, float | None] | None = None
    """The frames_per_second and the length_unit that came with the array from that program."""


def split_keywords(
    function: str, keywords: Mapping[str, Any], known: type = ComparedTrackKeywords
) -> tuple[dict[str, Any], dict[str, Any]]:
    """Those of the first set, and those of the compared sets without their prefix.

    A keyword that is None is left out, and one that `known` lacks is a TypeError of `function`.
    """
    first: dict[str, Any] = {}
    compared: dict[str, Any] = {}
    for name, value in keywords.items():
        if name not in known.__annotations__:
            raise TypeError(f"{function}() got an unexpected keyword argument {name!r}")
        if value is not None:
            bare = name.removeprefix("compare_")
            (first if bare == name else compared)[bare] = value
    return first, compared


def _checked(name: str, value: Any) -> Any:
    if name == "columns" and isinstance(value, Mapping):
        return ",".join(f"{role}={column}" for role, column in value.items())
    if name == "columns" and not isinstance(value, str):
        raise TypeError(f"columns: expected a dict such as {{'id': 'track'}}, not {value!r}")
    default = getattr(Given, name)
    return float(value) if default is None else type(default)(value)


def _write_table(frame: pd.DataFrame, path: str) -> None:
    """DeepLabCut's frames, with their levels of columns, get the header of its CSV files."""
    levels = frame.columns.nlevels
    has_index = any(frame.index.names)
    # Without index_col, pandas leaves the names of the levels in the first column.
    if levels > 1 and frame.shape[1] > 0 and frame.columns[0][-1] != "coords":
        has_index = True
        if not any(frame.columns.names) and levels <= 4:
            names = ["scorer", "individuals", "bodyparts", "coords"][-levels:]
            frame = frame.rename_axis(columns=names)
    frame.to_csv(path, index=has_index, float_format="%.17e")


@contextmanager
def given_tracks(tracks: Tracks, keywords: Mapping[str, Any]) -> Iterator[Given]:
    """`keywords` is one of the results of `split_keywords`. The set lasts as long as the block."""
    given = Given(**{name: _checked(name, value) for name, value in keywords.items()})
    if isinstance(tracks, str | os.PathLike):
        given = replace(given, name=file_name(tracks))
        if pickled := read_pickled(os.fsdecode(given.name)):
            array = floats("trajectories", pickled.trajectories)
            given = replace(given, array=array, idtracker=(pickled.fps, pickled.length_unit))
        yield given
    elif is_data_frame(tracks):
        # As a table, a frame gets all that the one reader of tables knows about columns.
        with tempfile.TemporaryDirectory(prefix="throng-") as folder:
            path = os.path.join(folder, "frame.csv")
            _write_table(tracks, path)
            before = frame_files.set((*frame_files.get(), path))
            try:
                yield replace(given, name=file_name(path))
            finally:
                frame_files.reset(before)
    else:
        array = floats("tracks", tracks)
        if array.shape[2:] not in ((2,), (3,)):
            raise InputError(
                f"tracks: expected the shape frames × individuals × 2 or 3, not {array.shape}"
            )
        yield replace(given, array=array)
