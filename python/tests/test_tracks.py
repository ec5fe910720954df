import csv
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import throng

FIGURES = ("polarization", "rotation", "nearest_distance")


@pytest.fixture
def walks():
    """Frames × individuals × axes, with a gap."""
    positions = np.random.default_rng(1).normal(0.3, 1, (30, 6, 2)).cumsum(axis=0)
    positions[4, 2] = np.nan
    return positions


@pytest.mark.filterwarnings("ignore:.*TRex writes:throng.InputWarning")
def test_real_tracks_give_the_expected_figures(real_tracks):
    with (real_tracks / "expected.csv").open() as file:
        rows = list(csv.DictReader(file))
    assert any("pickled" in row["file"] for row in rows)
    for row in rows:
        columns = dict(re.findall(r"(\w+)=(.+?)(?= \w+=|$)", row["columns"]))
        trust_ids = row["file"] == "etroplus-60.csv"
        found = throng.measure(real_tracks / row["file"], columns=columns, trust_ids=trust_ids)
        for name in ("frames", "individuals", "missing_share"):
            assert found.attrs[name] == pytest.approx(float(row[name]), abs=1e-5), row
        for name in FIGURES:
            wanted = pytest.approx(float(row[name] or "nan"), abs=1e-5, nan_ok=True)
            assert found[name].mean() == wanted, row


def test_the_results_are_the_command_lines(cli, walks):
    np.save("a.npy", walks)
    np.save("b.npy", walks[::2])
    flags = ("--fps", 25, "--scale", 2, "--unit", "cm", "--group-distance", 5, "--compare", "b.npy")
    summary = cli.json("measure", "a.npy", *flags, "--out", "theirs")
    keywords = {"fps": 25, "scale": 2, "unit": "cm", "group_distance": 5}
    found = throng.measure("a.npy", **keywords, compare="b.npy", out="ours")
    assert found.attrs == summary
    assert Path("ours/metrics.csv").read_text() == Path("theirs/metrics.csv").read_text()
    assert Path("ours/report.html").exists()
    assert found.mean().dropna().to_dict() == pytest.approx(summary["mean"])

    of_arrays = throng.measure(walks, **keywords, compare=walks[::2]).attrs
    assert of_arrays["mean"] == summary["mean"]
    assert of_arrays["compared"]["mean"] == summary["compared"]["mean"]


def test_each_frame_has_its_own_figures(walks):
    steps = np.diff(walks, axis=0)
    headings = steps / np.linalg.norm(steps, axis=2, keepdims=True)
    found = throng.measure(walks)
    assert (found.index.name, found.index.tolist()) == ("frame", list(range(30)))
    wanted = [*np.linalg.norm(np.nanmean(headings, axis=1), axis=1), np.nan]
    np.testing.assert_allclose(found["polarization"], wanted, atol=1e-6)


def test_every_form_of_the_same_tracks(walks):
    np.save("pickled.npy", {"trajectories": walks, "frames_per_second": 25})
    rows = throng.read_tracks(walks)
    assert list(rows) == ["frame", "id", "x", "y"]
    np.testing.assert_array_equal(rows[["x", "y"]], walks[rows["frame"], rows["id"]])
    assert len(rows) == 30 * 6 - 1
    masked = np.ma.array(np.nan_to_num(walks), mask=np.isnan(walks))
    wanted = throng.measure(walks, fps=25)
    pd.testing.assert_frame_equal(throng.measure("pickled.npy"), wanted)
    for form in (np.asfortranarray(walks), masked, rows, rows.set_index(["frame", "id"])):
        pd.testing.assert_frame_equal(throng.measure(form, fps=25), wanted)


def test_ids_keep_their_names():
    rows = pd.DataFrame({"frame": [0, 0], "who": [12, 7], "x": [1, 2.5], "y": [3, 4]})
    assert sorted(throng.read_tracks(rows, columns={"id": "who"})["id"]) == [7, 12]
    rows["who"] = ["Åsa", "b, c"]
    assert set(throng.read_tracks(rows, columns="id=1")["id"]) == {"Åsa", "b, c"}


def test_a_run_is_measured_as_it_measures_itself():
    own = throng.Simulation("couzin", steps=20).run(out="run", record=10)
    found = throng.measure("run")
    for name in FIGURES:
        np.testing.assert_allclose(found[name], own[f"fish.{name}"], atol=1e-5)
    assert list(throng.read_tracks("run")) == ["frame", "id", "x", "y", "z"]


@pytest.mark.parametrize(
    ("name", "keywords", "flags"),
    [
        ("none.csv", {}, []),
        ("a.csv", {"fps": 0}, ["--fps", 0]),
        ("a.csv", {"columns": {"x": "east"}}, ["--columns", "x=east"]),
        ("a.csv", {"columns": {"w": "x"}}, ["--columns", "w=x"]),
        ("a.csv", {"species": "fish"}, ["--species", "fish"]),
        ("a.csv", {"compare_fps": 2}, ["--compare-fps", 2]),
        ("a.csv", {"out": ""}, ["--out", ""]),
    ],
)
def test_errors_are_the_command_lines(cli, name, keywords, flags):
    Path("a.csv").write_text("frame,id,x,y\n0,0,1,2\n")
    with pytest.raises(throng.InputError) as raised:
        throng.measure(name, **keywords)
    assert str(raised.value) == cli.complaint("measure", name, *flags)


def test_wrong_arrays_and_frames(walks):
    with pytest.raises(throng.InputError, match=r"not \(6, 2\)"):
        throng.measure(walks[0])
    with pytest.raises(throng.InputError, match="^<array>: "):
        throng.measure(walks[:0])
    with pytest.raises(throng.InputError, match="^<frame>"):
        throng.measure(pd.DataFrame({"a": ["b"]}))


def test_a_frame_is_not_called_by_its_temporary_file(walks):
    rows = throng.read_tracks(walks)
    rows["species"] = np.where(rows["id"] == 0, "cod", "herring")
    with pytest.warns(throng.InputWarning, match="^<frame>: it holds"):
        summary = throng.measure(rows, compare=rows).attrs
    assert summary["file"] == summary["compared"]["file"] == "<frame>"


def test_a_tilde_is_the_home_folder(monkeypatch, walks):
    monkeypatch.setenv("HOME", str(Path("home").absolute()))
    throng.Simulation("rout", steps=1).run(out="~/run")
    np.save("home/old.npy", {"trajectories": walks})
    assert throng.Simulation.load("~/run").steps_taken == 1
    assert len(throng.measure("~/old.npy")) == 30
    assert list(Path().iterdir()) == [Path("home")]


def test_the_conversion_that_the_command_line_names_works(cli, python, walks):
    np.save("in.npy", {"trajectories": walks})
    (words,) = re.findall("`python (.*)`", cli.complaint("measure", "in.npy"))
    python(*words.split())
    assert cli.json("measure", "OUT.npy")["mean"] == throng.measure("in.npy").attrs["mean"]


def test_a_file_that_h5py_holds_open_is_not_called_damaged(tmp_path):
    h5py = pytest.importorskip("h5py")
    throng.Simulation("vicsek", steps=4).run(out=tmp_path, record=1)
    expected = throng.read_tracks(tmp_path / "tracks.h5")
    for mode in "r", "r+":
        with h5py.File(tmp_path / "tracks.h5", mode):
            np.testing.assert_array_equal(throng.read_tracks(tmp_path / "tracks.h5"), expected)

    with h5py.File(tmp_path / "own.h5", "w", libver="latest") as file:
        file["trajectories"] = expected
        file.flush()
        with pytest.raises(throng.InputError, match="open for writing"):
            throng.measure(tmp_path / "own.h5")
