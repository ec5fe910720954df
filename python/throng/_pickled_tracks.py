"""The .npy files of idtracker.ai, which hold a pickled dict."""

import os
import re
from dataclasses import dataclass
from typing import Any, BinaryIO

from numpy.typing import NDArray

from . import _inert_pickle
from ._arguments import Path
from ._errors import InputError


@dataclass(frozen=True, eq=False)
class PickledTracks:
    trajectories: NDArray[Any]
    """Frames × individuals × axes."""
    fps: float | None
    length_unit: float | None
    """The pixels in a length that the user calibrated."""


def _skip_pickled_header(file: BinaryIO) -> bool:
    """Whether the file is a .npy of objects. If so, the pickle comes next."""
    start = file.read(8)
    if len(start) < 8 or not start.startswith(b"\x93NUMPY"):
        return False
    length = int.from_bytes(file.read(2 if start[6] == 1 else 4), "little")
    return length < 2**16 and bool(re.search(rb"""descr['"]\s*:\s*['"]\|?O""", file.read(length)))


def read_pickled(path: Path) -> PickledTracks | None:
    """None for what is no pickled .npy, or cannot be read: the engine knows what to say of it."""
    if not os.path.isfile(path):  # a pipe can be read only once
        return None
    try:
        with open(path, "rb") as file:
            if not _skip_pickled_header(file):
                return None
            data = file.read()
    except OSError:
        return None

    name = os.fspath(path)
    try:
        content = _inert_pickle.only_item(_inert_pickle.load(data))
    except _inert_pickle.Refused as reason:
        raise InputError(f"{name}: {reason}; nothing in it was executed") from None
    if not isinstance(content, dict) or "trajectories" not in content:
        raise InputError(f"{name}: expected a dict with `trajectories`, as idtracker.ai saves it")
    trajectories = _inert_pickle.array_of(content["trajectories"])
    if trajectories is None or trajectories.shape[2:] not in ((2,), (3,)):
        found = "" if trajectories is None else f", not of the shape {trajectories.shape}"
        raise InputError(
            f"{name}: trajectories: expected an array of numbers, frames × individuals × 2 or 3"
            + found
        )
    return PickledTracks(
        trajectories,
        _positive(content.get("frames_per_second")),
        _positive(content.get("length_unit")),
    )


def _positive(value: Any) -> float | None:
    number = _inert_pickle.array_of(value)
    if number is None or number.ndim != 0 or not 0 < float(number) < float("inf"):
        return None
    return float(number)
