"""What trackers write, through the command line, and as pandas and h5py give it."""

import json
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import throng

CASES = Path(__file__).resolve().parents[2] / "tests" / "cases" / "tracks"
SCENE = {"polarization": 0.745356, "rotation": 0.269149, "nearest_distance": 2.430856}
WHOLE = {**SCENE, "frames": 5, "individuals": 3, "missing_share": 0, "dimensions": 2, "speed": 1}


def check(summary, wanted, tolerance=1e-5):
    found = {**summary, **summary["mean"]}
    assert {name: found[name] for name in wanted} == pytest.approx(wanted, abs=tolerance)


@pytest.mark.parametrize(
    ("words", "wanted"),
    [
        ("four-header-rows.csv --point head", {**WHOLE, "y_axis": "down", "point": "head"}),
        (
            "four-header-rows-zero-gap.csv --point head",
            {"missing_share": 1 / 15, "speed": 1, "polarization": 0.726231},
        ),
        ("four-header-rows-zero-gap.csv --point head --min-likelihood 0", {"speed": 1}),
        ("dlc_one_part.csv", {"individuals": 1, "frames": 50, "speed": 1}),
        ("pose-tracks.h5", {**WHOLE, "y_axis": "down"}),
        (
            "id-first-comment-header.txt",
            {**WHOLE, "fps": 25, "speed": 25, "unit": "m", "y_axis": "up"},
        ),
        ("persid.txt", {"polarization": 0.735794, "nearest_distance": 2.764189, "fps": 25}),
        ("camel-columns.txt", {**WHOLE, "y_axis": "down"}),
        ("units-row.csv", {**WHOLE, "unit": "m", "fps": 1}),
        ("label-rows.csv --columns id=TRACK_ID", {**WHOLE, "unit": "px"}),
        ("label-rows.csv", {**WHOLE, "y_axis": "down"}),
        ("clock-times.csv", {**WHOLE, "fps": 1}),
        ("time-msec.csv", {**WHOLE, "speed": 25}),
        ("time-goes-back.csv", {**SCENE, "fps": 10}),
        ("short-last-step.csv", {"fps": 1, "speed": 1}),
        ("idtracker_420fps.csv", {"fps": 420, "speed": 420, "missing_share": 0, "y_axis": "down"}),
        ("idtracker_calibrated.h5 --unit cm", {"nearest_distance": 0.5, "unit": "cm", "fps": 30}),
        ("idtracker_calibrated.h5", {"nearest_distance": 10, "unit": "px"}),
        ("trajectories_csv", {"individuals": 2, "frames": 20, "fps": 30}),
        ("trex_csv_short_last", {"fps": 30, "point": "wcentroid", "y_axis": "down"}),
        ("trex_head_sway", {"polarization": 1, "unit": "cm"}),
        ("trex_no_posture", {"polarization": 1}),
        ("trex_interpolated", {"missing_share": 0.5}),
        ("trex_vi_probs", {"individuals": 4}),
    ],
)
def test_the_cases(cli, words, wanted):
    name, *flags = words.split()
    check(cli.json("measure", CASES / name, *flags), wanted)


def test_the_cases_in_degrees(cli):
    summary = cli.json("measure", CASES / "degrees-60-north.csv")
    check(summary, {"polarization": 0.745356, "nearest_distance": 2.467, "unit": "m"}, 1e-3)
    assert "projected" in summary["reading"]["degrees"]
    birds = cli.json("measure", CASES / "movebank_acc.csv")
    check(birds, {"individuals": 2, "frames": 20, "dimensions": 2, "speed": 11.16}, 0.01)


def test_the_cases_that_warn_or_ask(cli):
    assert ":14: the time of frame 4" in cli("measure", CASES / "time-goes-back.csv").stderr
    assert "without a calibration" in cli("measure", CASES / "trex_csv_short_last").stderr
    assert "'head' and 'tail'" in cli.complaint("measure", CASES / "four-header-rows.csv")
    head = cli.json("measure", CASES / "trex_head_sway", "--point", "head")
    check(head, {"polarization": 0.84}, 0.01)


def test_sets_are_compared_only_in_one_unit(cli):
    both = cli.json("measure", CASES / "in-cm.csv", "--compare", CASES / "in-mm.csv")
    check(both["compared"], {**WHOLE, "unit": "cm"})
    for other, advice in [
        ("camel-columns.txt", "--compare-scale"),
        ("clock-times.csv", "--compare-scale"),
        ("units-row.csv", "--fps"),
    ]:
        assert advice in cli.complaint("measure", CASES / "in-cm.csv", "--compare", CASES / other)
    pixels = ("--compare", CASES / "camel-columns.txt", "--compare-scale", 1)
    check(cli.json("measure", CASES / "in-cm.csv", *pixels)["compared"], WHOLE)
    assert "--scale" in cli.complaint("measure", CASES / "camel-columns.txt", "--unit", "cm")


@pytest.mark.parametrize(
    ("name", "figures", "way"),
    [
        ("deeplabcut-mice.csv", (97, 2, 0.077320, 0.593817, 0.381880, 52.007527), "down"),
        ("sleap-mice.h5", (601, 3, 0.126456, 0.581607, 0.243410, 253.288225), "down"),
        ("fasttrack.txt", (200, 14, 0.116071, 0.292699, 0.138293, 72.238812), "down"),
        ("petrack-bottleneck.txt", (1657, 75, 0.492175, 0.566864, 0.100447, 0.427622), "up"),
        ("gps-16", (3600, 16, 0.003056, 0.533318, 0.218980, 6.577270), "up"),
    ],
)
def test_real_trackers(cli, real_tracks, name, figures, way):
    wanted = dict(zip(("frames", "individuals", "missing_share", *SCENE), figures, strict=True))
    check(cli.json("measure", real_tracks / name), {**wanted, "y_axis": way}, 1e-4)


def test_real_running_numbers_are_refused(cli, real_tracks):
    for name, columns in (
        ("etroplus-60.csv", "frame=0,id=1,x=2,y=3"),
        ("trackdf-video.csv", "id=id"),
    ):
        assert "--trust-ids" in cli.complaint("measure", real_tracks / name, "--columns", columns)
    assert "id=1" not in cli.complaint("measure", real_tracks / "etroplus-60.csv")


def test_frames_of_deeplabcut_however_pandas_read_them():
    path = CASES / "four-header-rows-zero-gap.csv"
    wanted = throng.measure(path, point="head")
    whole = pd.read_csv(path, header=[0, 1, 2, 3], index_col=0)
    for frame in (
        whole,
        whole["net"],
        whole.rename_axis(index="frame"),
        whole.rename_axis(columns=[None] * 4),
        pd.read_csv(path),
        pd.read_csv(path, index_col=0),
        pd.read_csv(path, header=[0, 1, 2, 3]),
        pd.read_csv(path, header=[1, 2, 3], index_col=0),
    ):
        pd.testing.assert_frame_equal(throng.measure(frame, point="head"), wanted)
    pd.testing.assert_frame_equal(throng.measure(whole.xs("head", axis=1, level=2)), wanted)
    one = pd.read_csv(CASES / "dlc_one_part.csv", header=[0, 1, 2], index_col=0)
    assert throng.read_tracks(one[10:])["frame"].tolist() == list(range(10, 50))


def test_frames_with_dates_and_durations():
    rows = pd.read_csv(CASES / "clock-times.csv", parse_dates=["datetime"])
    times = rows["datetime"]
    for column in times, times.dt.tz_localize("Europe/Berlin"), times - times[0]:
        check(throng.measure(rows.assign(datetime=column)).attrs, {**WHOLE, "fps": 1})


def test_a_table_of_idtracker_stays_film_with_other_columns():
    rows = pd.read_csv(CASES / "idtracker_420fps.csv").assign(tank="a")
    assert throng.measure(rows[rows.columns[::-1]]).attrs["y_axis"] == "down"


def test_every_form_of_a_session_of_idtracker(cli):
    shutil.copytree(CASES / "trajectories_csv", "session/trajectories/trajectories_csv")
    attributes = {"frames_per_second": 29.97, "length_unit": 20.0, "body_length": float("nan")}
    Path("session/trajectories/trajectories_csv/attributes.json").write_text(json.dumps(attributes))
    wanted = {"fps": 29.97, "nearest_distance": 0.5, "y_axis": "down"}
    check(cli.json("measure", "session", "--unit", "cm"), wanted)
    positions = throng.read_tracks("session")[["x", "y"]].to_numpy().reshape(20, 2, 2)
    np.save("pickled.npy", {"trajectories": positions, **attributes})
    check(throng.measure("pickled.npy", unit="cm").attrs, wanted)


@pytest.mark.parametrize("seed", range(20))
def test_sleap_in_any_order_of_axes(seed):
    h5py = pytest.importorskip("h5py")
    random = np.random.default_rng(seed)
    shape = (*random.integers(2, 6, 3), 2)
    points = random.normal(size=shape)
    points[1:][random.random(shape[:3])[1:] < 0.2] = np.nan
    scores = random.random(shape[:3])
    scores[0] = 1
    order = [1, 3, 2, 0] if seed % 2 else random.permutation(4).tolist()
    node = random.integers(shape[2])
    with h5py.File("a.h5", "w") as file:
        for name, values in ("tracks", points), ("point_scores", scores):
            axes = [axis for axis in order if axis < values.ndim]
            dataset = file.create_dataset(name, data=values.transpose(axes), compression="gzip")
            if seed % 2 == 0:
                dataset.attrs["dims"] = json.dumps(
                    [("frame", "track", "node", "xy")[a] for a in axes]
                )
        names = [f"n{index}" for index in range(shape[2])]
        file["node_names"] = names if seed % 3 else np.array(names, dtype="S")
    wanted = points[:, :, node].copy()
    found = throng.read_tracks("a.h5", point=f"n{node}")
    pd.testing.assert_frame_equal(found, throng.read_tracks(wanted))
    wanted[scores[:, :, node] < 0.5] = np.nan
    found = throng.read_tracks("a.h5", point=f"n{node}", min_likelihood=0.5)
    pd.testing.assert_frame_equal(found, throng.read_tracks(wanted))
    with pytest.raises(throng.InputError, match="'n0'.*'n1'.*--point"):
        throng.measure("a.h5")
