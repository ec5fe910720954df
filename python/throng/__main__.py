"""python -m throng convert FILE.npy OUT.npy"""

import argparse
import os
import sys
from pathlib import Path

import numpy as np

from ._errors import InputError
from ._pickled_tracks import read_pickled


def _convert(file: Path, out: Path, force: bool) -> str:
    try:
        file.open("rb").close()
    except OSError as error:
        raise InputError(f"{file}: cannot read it: {_reason(error)}") from None
    tracks = read_pickled(file)
    if tracks is None:
        raise InputError(f"{file}: this is no pickled .npy; give it to `throng measure` as it is")
    if out.exists() and out.samefile(file):
        raise InputError(f"{out}: the copy would replace the original, which holds more")
    if out.exists() and not force:
        raise InputError(f"{out}: this exists; choose another name, or replace it with --force")

    staged = out.parent / f".throng-part-{os.getpid()}-{out.name}"
    try:
        with staged.open("xb") as stream:
            try:
                np.save(stream, np.ascontiguousarray(tracks.trajectories, dtype=np.float64))
                stream.flush()
                os.fsync(stream.fileno())
                staged.replace(out)
            finally:
                staged.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"{out}: cannot write it: {_reason(error)}") from None
    frames, individuals, _ = tracks.trajectories.shape
    flags = (f"--fps {tracks.fps:g} " if tracks.fps else "") + "--y-axis down"
    if tracks.length_unit:
        flags += f" --scale {1 / tracks.length_unit:.10g} --unit UNIT_OF_ITS_CALIBRATION"
    return f"Wrote {out}: {frames} frames of {individuals} individuals; measure it with {flags}"


def _reason(error: OSError) -> str:
    return (error.strerror or str(error)).lower()


def _main() -> int:
    parser = argparse.ArgumentParser(prog="python -m throng")
    convert = parser.add_subparsers(required=True, metavar="COMMAND").add_parser(
        "convert",
        help="turn a pickled .npy into a plain one",
        description="Copy the trajectories of a pickled .npy of idtracker.ai into a plain .npy, "
        "which `throng measure` reads. Nothing in the pickle is executed.",
    )
    convert.add_argument("file", type=Path, metavar="FILE.npy")
    convert.add_argument("out", type=Path, metavar="OUT.npy")
    convert.add_argument("--force", action="store_true", help="replace OUT.npy if it exists")
    arguments = parser.parse_args()
    try:
        print(_convert(arguments.file, arguments.out, arguments.force))
    except InputError as error:
        print(f"throng: {error}", file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(_main())
