"""Each measure of tracks against a plain NumPy version."""

import itertools
import warnings
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import throng

FPS = 10
CENTER = np.array([3.0, -2.0])
RADIUS = 60
TANK = f"round:{CENTER[0]},{CENTER[1]},{RADIUS}"
SIDED = ("turning_rate", "bearing", "relative_heading", "wall_angle")


@pytest.fixture(autouse=True)
def gaps_are_no_news():
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", RuntimeWarning)
        yield


def school(seed, frames=400, count=6, speed=1.0):
    """Fish that repeat a wandering leader's turns, each a frame later, with gaps and a rest."""
    random = np.random.default_rng(seed)
    course = random.normal(0, 0.5, frames + count).cumsum()
    angles = np.stack([course[count - k : count - k + frames] for k in range(count)], axis=1)
    angles = angles + random.normal(0, 0.2, angles.shape)
    steps = np.stack([np.cos(angles), np.sin(angles)], axis=2)
    steps *= speed * random.uniform(0.2, 1, (frames, count, 1))
    steps[50:53, 1] = 0
    positions = steps.cumsum(axis=0) + random.normal(0, 2, (count, 2))
    positions -= positions.mean(axis=(0, 1)) - CENTER
    positions[random.random((frames, count)) < 0.02] = np.nan
    return positions


def norm(vectors):
    return np.linalg.norm(vectors, axis=-1)


def cross(a, b):
    return a[..., 0] * b[..., 1] - a[..., 1] * b[..., 0]


def angle(a, b):
    return np.degrees(np.arctan2(cross(a, b), (a * b).sum(axis=-1)))


def earlier(series):
    return np.concatenate([np.full_like(series[:1], np.nan), series[:-1]])


def velocities(positions):
    return np.diff(positions, axis=0, append=np.nan) * FPS


def headings(positions):
    return velocities(positions) / norm(velocities(positions))[..., None]


def offsets_to_others(positions):
    offsets = positions[:, None] - positions[:, :, None]
    own = np.arange(positions.shape[1])
    offsets[:, own, own] = np.nan
    return offsets


def observables(positions):
    """Each as frames × individuals, with y up."""
    velocity, heading = velocities(positions), headings(positions)
    offsets = offsets_to_others(positions)
    nearest = np.nan_to_num(norm(offsets), nan=np.inf).argmin(axis=2)
    to_nearest = np.take_along_axis(offsets, nearest[..., None, None], axis=2)[:, :, 0]
    outward = positions - CENTER
    movers = np.where(np.isnan(heading), np.nan, positions)
    spokes = movers - np.nanmean(movers, axis=1, keepdims=True)
    return {
        "speed": norm(velocity),
        "turning_rate": angle(earlier(heading), heading) * FPS,
        "acceleration": norm(velocity - earlier(velocity)) * FPS,
        "nearest_distance": norm(to_nearest),
        "bearing": angle(heading, to_nearest),
        "relative_heading": angle(heading, np.take_along_axis(heading, nearest[..., None], axis=1)),
        "wall_gap": np.maximum(RADIUS - norm(outward), 0),
        "wall_angle": angle(outward, heading),
        "polarization": norm(np.nanmean(heading, axis=1)),
        "rotation": abs(np.nanmean(cross(spokes, heading) / norm(spokes), axis=1)),
    }


def finite(values):
    return values[np.isfinite(values)]


def figure_of(name):
    return (
        name + "-distribution" if name in ("polarization", "rotation") else name.replace("_", "-")
    )


def shares_in(figure, values):
    """A value within a ten-thousandth of a bin below an edge counts as on it."""
    edges = np.append(figure["from"], figure["to"].iloc[-1])
    lowered = edges - 1e-4 * (edges[1] - edges[0])
    lowered[-1] = edges[-1] + 1e-9
    return np.histogram(values, lowered)[0] / len(values)


def measured(function, positions, **keywords):
    return function(positions, **{"fps": FPS, "tank": TANK, "y_axis": "up", **keywords})


def test_distributions_and_their_means():
    positions = school(1)
    frames = measured(throng.measure, positions)
    figures = measured(throng.measure_figures, positions)
    wanted = observables(positions)
    assert list(frames.attrs["observables"]) == list(wanted)
    for name, values in wanted.items():
        found = frames.attrs["observables"][name]
        sizes = abs(finite(values))
        assert (found["count"], found["absolute"]) == (len(sizes), name in SIDED), name
        assert found["mean"]["value"] == pytest.approx(sizes.mean(), rel=1e-6), name
        assert found["median"] == pytest.approx(np.median(sizes), rel=1e-6), name
        figure = figures[figure_of(name)]
        np.testing.assert_allclose(figure["percent"], 100 * shares_in(figure, finite(values)))
        assert figure["percent"].sum() > 99
    for metric in ("absolute_turning_rate", "acceleration", "wall_gap"):
        values = abs(wanted[metric.removeprefix("absolute_")])
        np.testing.assert_allclose(frames[metric], np.nanmean(values, axis=1))


def test_a_box_and_a_fitted_circle():
    positions = school(2)
    low, high = np.nanmin(positions, axis=(0, 1)), np.nanmax(positions, axis=(0, 1))
    gaps = np.concatenate([positions - low, high - positions], axis=2)
    outward = np.array([[-1, 0], [0, -1], [1, 0], [0, 1]])[gaps.argmin(axis=2)]
    frames = measured(throng.measure, positions, tank="box")
    np.testing.assert_allclose(frames.attrs["tank"]["size"], high - low)
    np.testing.assert_allclose(frames["wall_gap"], np.nanmean(gaps.min(axis=2), axis=1))
    figure = measured(throng.measure_figures, positions, tank="box")["wall-angle"]
    angles = finite(angle(outward, headings(positions)))
    np.testing.assert_allclose(figure["percent"], 100 * shares_in(figure, angles))

    # The smallest circle holds all, and those on it leave no half of it empty.
    tank = measured(throng.measure, positions, tank="round").attrs["tank"]
    spokes = finite(positions).reshape(-1, 2) - tank["center"]
    assert norm(spokes).max() == pytest.approx(tank["radius"])
    touching = np.sort(angle(np.array([1, 0]), spokes[norm(spokes) > tank["radius"] - 1e-6]))
    assert np.diff(touching, append=touching[0] + 360).max() < 180.001


def smoothed(positions, sigma):
    result = positions.copy()
    for frame, fish in np.ndindex(positions.shape[:2]):
        for reach in range(min(int(np.ceil(3 * sigma)), frame, len(positions) - 1 - frame) + 1):
            path = positions[frame - reach : frame + reach + 1, fish]
            if np.isnan(path).any():
                break
            weights = np.exp(-0.5 * (np.arange(-reach, reach + 1) / sigma) ** 2)
            result[frame, fish] = weights @ path / weights.sum()
    return result


def test_a_window_is_smoothed():
    positions = school(3, frames=120)
    keywords = {"frames": (20, 99), "smooth": 1.5}
    wanted = smoothed(positions[20:100], 1.5)
    paths = measured(throng.measure_figures, positions, **keywords)["paths"]
    assert len(paths) == np.isfinite(wanted[..., 0]).sum()
    at = wanted[paths["frame"] - 20, paths["individual"].astype(int)]
    np.testing.assert_allclose(paths[["x", "y"]], at)
    frames = measured(throng.measure, positions, **keywords, compare=positions, compare_fps=2 * FPS)
    assert frames.index.tolist() == list(range(20, 100))
    np.testing.assert_allclose(frames["speed"], np.nanmean(norm(velocities(wanted)), axis=1))
    assert (frames.attrs["compared"]["smooth"], frames.attrs["compared"]["frames"]) == (3, 80)


def test_autocorrelation_counts_lacking_frames():
    positions = school(4)
    positions[100:104] = np.nan
    velocity = velocities(positions)
    wanted = []
    for lag in range(21):
        a, b = velocity[: len(velocity) - lag], velocity[lag:]
        both = np.isfinite(a + b).all(axis=2)
        wanted.append((a * b)[both].sum() / np.sqrt((a[both] ** 2).sum() * (b[both] ** 2).sum()))
    for form in (positions, throng.read_tracks(positions)):
        found = measured(throng.measure, form).attrs["autocorrelation"]
        np.testing.assert_allclose(found["lags"], np.arange(21) / FPS)
        np.testing.assert_allclose(found["values"], wanted)


def test_maps_of_neighbors_and_forces():
    positions = school(5)
    figures = measured(throng.measure_figures, positions)
    reach = 3 * np.nanmedian(observables(positions)["nearest_distance"])
    offsets = offsets_to_others(positions)

    def summed(ahead, side, weights=1):
        """Over the others' places, as rows from behind and columns from the left."""
        ahead = ahead[:, :, None]
        y, x = (offsets * ahead).sum(axis=3), cross(offsets, ahead)
        seen = np.isfinite(x)
        weights = np.broadcast_to(weights, x.shape)[seen]
        bounds = [[-reach, reach]] * 2
        return np.histogram2d(y[seen], x[seen], side, bounds, weights=weights)[0].ravel()

    np.testing.assert_array_equal(figures["neighbors"]["count"], summed(headings(positions), 31))
    velocity = velocities(positions)
    ahead = velocity + earlier(velocity)
    ahead /= norm(ahead)[..., None]
    force = (velocity - earlier(velocity)) * FPS
    counts = summed(ahead, 15)
    assert (counts >= 20).sum() > 50
    for name, part in (("speeding", (force * ahead).sum(axis=2)), ("turning", cross(ahead, force))):
        found = figures[name + "-force"]
        wanted = np.where(counts >= 20, summed(ahead, 15, part[..., None]) / counts, np.nan)
        np.testing.assert_allclose(found["acceleration"], wanted, atol=1e-9)
        np.testing.assert_allclose(found["right"][:15], np.arange(-7, 8) * reach / 7.5, atol=1e-9)


def test_leaders():
    positions = school(6)
    heading = headings(positions)
    delays = np.full((6, 6), np.nan)
    pairs = measured(throng.measure_figures, positions)["leaders"]
    pairs = pairs.set_index(["leader", "follower"])
    for a, b in itertools.combinations(range(6), 2):
        lags = np.arange(-20, 21)
        products = [heading[:, a] * np.roll(heading[:, b], -lag, axis=0) for lag in lags]
        cosines = [
            np.nanmean(product.sum(axis=1)[max(-lag, 0) : len(heading) - max(lag, 0)])
            for lag, product in zip(lags, products, strict=True)
        ]
        delays[a, b] = lags[np.argmax(cosines)] / FPS
        delays[b, a] = -delays[a, b]
        assert delays[a, b] == (b - a) / FPS
        assert list(pairs.loc[str(a), str(b)]) == pytest.approx([delays[a, b], max(cosines)])
    leads = measured(throng.measure, positions).attrs["leads"]
    np.testing.assert_allclose(list(leads.values()), np.nanmean(delays, axis=1))


def test_left_is_left_in_film():
    positions = school(7)
    filmed = positions * [1, -1] + [0, 2 * CENTER[1]]
    wanted = measured(throng.measure_figures, positions)
    found = measured(throng.measure_figures, filmed, y_axis="down")
    mirrored = measured(throng.measure_figures, filmed)
    for name in (*map(figure_of, SIDED), "neighbors", "speeding-force", "turning-force"):
        pd.testing.assert_frame_equal(found[name], wanted[name])
        assert not np.allclose(mirrored[name].iloc[:, -1], wanted[name].iloc[:, -1]), name


def test_any_number_of_sets_and_their_distances():
    sets = [school(8), school(9, frames=300), school(10, speed=0.5)]
    summary = measured(throng.measure, sets[0], compare=sets[1:]).attrs
    assert summary["compared"] == summary["comparisons"][0]
    first = observables(sets[0])
    for positions, comparison in zip(sets[1:], summary["comparisons"], strict=True):
        figures = measured(throng.measure_figures, sets[0], compare=positions)
        for name, values in observables(positions).items():
            a, b = np.sort(finite(first[name])), np.sort(finite(values))
            found = comparison["differences"][name]
            assert found["mean"]["value"] == pytest.approx(abs(b).mean() - abs(a).mean(), abs=1e-6)
            both = np.sort(np.concatenate([a, b]))
            below = [np.searchsorted(sample, both[:-1], "right") / len(sample) for sample in (a, b)]
            area = abs(below[0] - below[1]) @ np.diff(both)
            assert found["wasserstein"]["value"] == pytest.approx(area, abs=1e-6)
            bins = figures[figure_of(name)].drop_duplicates("from")
            p, q = (
                np.append(
                    shares_in(bins, sample),
                    [(sample < bins["from"].min()).mean(), (sample > bins["to"].max()).mean()],
                )
                for sample in (a, b)
            )
            hellinger = np.sqrt(((np.sqrt(p) - np.sqrt(q)) ** 2).sum() / 2)
            assert found["hellinger"] == pytest.approx(hellinger), name
    alike, slower = (other["differences"]["speed"] for other in summary["comparisons"])
    assert alike["wasserstein"]["low"] == 0 < slower["wasserstein"]["low"]
    assert slower["mean"]["low"] < -0.3 * FPS < slower["mean"]["high"] < 0


def test_the_interval_of_a_mean_is_students_over_blocks_of_time():
    # Blocks that alternate are not joined. 2.131 is Student's factor for 15 degrees of freedom.
    speeds = np.repeat(np.resize([1.0, 3.0, 2.0, 4.0], 16), 10)
    speeds[-1] = np.nan
    positions = np.append(0, speeds[:-1].cumsum())[:, None, None] * [1, 0]
    found = throng.measure(positions).attrs["observables"]["speed"]["mean"]
    pulls = np.nansum(speeds.reshape(16, 10) - np.nanmean(speeds), axis=1) / 159
    reach = 2.13145 * np.sqrt((pulls**2).sum() * 16 / 15)
    wanted = np.nanmean(speeds) + np.array([0, -reach, reach])
    assert list(found.values()) == pytest.approx(wanted, rel=1e-5)


def test_each_figure_is_a_file_and_a_frame():
    sets = [school(seed, frames=100) for seed in range(8)]
    figures = measured(throng.measure_figures, sets[0], compare=sets[1:], out="out")
    assert {path.stem for path in Path("out/figures").glob("*.svg")} == set(figures)
    assert figures["speed"]["set"].nunique() == 8
    assert Path("out/metrics-compared-7.csv").exists()
    for name, frame in figures.items():
        written = pd.read_csv(f"out/figures/{name}.csv", dtype=dict(frame.dtypes))
        pd.testing.assert_frame_equal(written.fillna({"unit": ""}), frame)
