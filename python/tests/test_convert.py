"""Pickled .npy files."""

import io
import pickle
import random
import struct
from pathlib import Path

import numpy as np
import pytest

import throng
from throng._pickled_tracks import read_pickled

TRACKS = np.arange(24.0).reshape(4, 3, 2)


def save_pickle(data):
    header = io.BytesIO()
    np.lib.format.write_array_header_1_0(
        header, {"descr": "|O", "fortran_order": False, "shape": ()}
    )
    Path("in.npy").write_bytes(header.getvalue() + data)
    return "in.npy"


def pickled(content, protocol=4):
    return pickle.dumps(np.array(content, dtype=object), protocol)


def session(trajectories=TRACKS):
    return {
        "areas": {"mean": np.ones(3), 7: (None, True, {1, 2}, 2**80, b"")},
        "names": np.array(["a", "b"]),
        "trajectories": trajectories,
        "frames_per_second": np.int32(25),
    }


@pytest.mark.parametrize("protocol", [2, 3, 4])  # those that np.save has used
@pytest.mark.parametrize("kind", ["<f8", ">f4", "<f2", ">i2", "u1"])
@pytest.mark.parametrize("order", ["C", "F"])
def test_every_way_to_store_the_numbers(protocol, kind, order):
    content = session(TRACKS.astype(kind, order=order))
    tracks = read_pickled(save_pickle(pickled(content, protocol)))
    assert tracks.trajectories.tolist() == TRACKS.tolist()
    assert tracks.fps == 25


@pytest.mark.parametrize(("fish", "frames", "fps"), [(15, 1000, 32), (8, 508, 28)])
def test_files_of_idtracker(real_tracks, fish, frames, fps):
    tracks = read_pickled(real_tracks / f"zebrafish-{fish}-pickled.npy")
    assert (tracks.trajectories.shape, tracks.fps) == ((frames, fish, 2), fps)


def test_convert(python):
    np.save("in.npy", session())
    convert = ("-m", "throng", "convert")
    said = python(*convert, "in.npy", "out.npy")
    assert (
        said == "Wrote out.npy: 4 frames of 3 individuals; measure it with --fps 25 --y-axis down\n"
    )
    assert np.load("out.npy", allow_pickle=False).tolist() == TRACKS.tolist()

    original = Path("in.npy").read_bytes()
    for words, message in [
        (("in.npy", "out.npy"), "replace it with --force"),
        (("in.npy", "./in.npy", "--force"), "would replace the original"),
        (("out.npy", "more.npy"), "no pickled .npy"),
        (("none.npy", "more.npy"), "cannot read it: no such file"),
        (("in.npy", "no/more.npy"), "cannot write it: no such file"),
    ]:
        assert message in python(*convert, *words, status=2)
    python(*convert, "in.npy", "out.npy", "--force")
    assert sorted(path.name for path in Path().iterdir()) == ["in.npy", "out.npy"]
    assert Path("in.npy").read_bytes() == original


class MakesAFile:
    def __reduce__(self):
        return open, ("made", "w")


@pytest.mark.parametrize("protocol", [2, 4])
def test_a_call_is_named_and_not_made(protocol):
    name = save_pickle(pickled(session() | {"extra": MakesAFile()}, protocol))
    with pytest.raises(throng.InputError, match=r"asks for '_?io.open'.*nothing in it was exec"):
        read_pickled(name)
    assert not Path("made").exists()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ({"tracks": TRACKS}, "expected a dict with `trajectories`"),
        (session(TRACKS.astype(object)), "expected an array of numbers"),
        (session(TRACKS.astype(complex)), "expected an array of numbers"),
        (session(TRACKS[0]), r"not of the shape \(3, 2\)"),
    ],
)
def test_other_content_is_refused(content, message):
    with pytest.raises(throng.InputError, match=message):
        read_pickled(save_pickle(pickled(content)))


@pytest.mark.parametrize(
    "data",
    [
        pickle.BINBYTES8 + struct.pack("<Q", 2**60),
        pickle.NONE + pickle.LONG_BINPUT + struct.pack("<I", 2**32 - 1) + pickle.STOP,
        pickle.EMPTY_DICT + pickle.NONE + pickle.TUPLE1 * 200_000 + b"Ns.",
        pickled(session()).replace(b"K\x04K\x03K\x02", b"K\xffK\xffK\x02"),
    ],
    ids=["length", "memo", "depth", "shape"],
)
def test_no_size_is_trusted(data):
    with pytest.raises(throng.InputError):
        read_pickled(save_pickle(data))


@pytest.mark.filterwarnings("ignore:.*invalid escape sequence")
@pytest.mark.parametrize("protocol", [2, 4])
def test_damage_is_an_error_or_goes_unnoticed(protocol):
    whole = pickled(session(), protocol)
    dice = random.Random(protocol)
    refused = 0
    for _ in range(400):
        data = bytearray(whole)
        at = dice.randrange(len(data))
        data[at : at + dice.randrange(4)] = dice.choices(whole, k=dice.randrange(4))
        try:
            assert read_pickled(save_pickle(data)).trajectories.size == TRACKS.size
        except throng.InputError:
            refused += 1
    assert 100 < refused < 400
