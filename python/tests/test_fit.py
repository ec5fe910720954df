import json
from pathlib import Path

import pandas as pd
import pytest

import throng

NOISE = "species.fish.burst_and_coast.noise"


@pytest.fixture
def film():
    throng.Simulation("burst-and-coast", steps=300).run(out="film", record=1)
    return "film"


def test_it_gives_what_the_command_line_gives(cli, film):
    flags = ("--model", "burst-and-coast", "--free", "burst_and_coast.noise=0:1", "--smooth", 1)
    summary = cli.json("fit", film, *flags, "--runs", 120, "--out", "cli")
    free = {"burst_and_coast.noise": (0, 1)}
    posterior = throng.fit(film, "burst-and-coast", free, runs=120, smooth=1, out="own")
    assert posterior.attrs == summary == json.loads(Path("own/summary.json").read_text())
    pd.testing.assert_frame_equal(posterior, pd.read_csv("cli/posterior.csv"))
    best = summary["models"][0]["parameters"][NOISE]["best"]
    assert posterior[NOISE].median() == pytest.approx(best, abs=0.02)
    assert throng.scenario("own/fitted.toml")["species"]["fish"]["burst_and_coast"]["noise"] == best


def test_a_frame_of_tracks_and_a_script_of_ones_own():
    def walker(pace):
        fish = {"count": 6, "randomness": 0.1, "script": "self.speed = pace * random()"}
        return {"vars": {"pace": pace}, "species": {"fish": fish}}

    world = {"world": {"size": [30, 30], "edges": "walls"}}
    throng.Simulation(walker(0.6) | world, steps=200).run(out="film", record=1)
    tracks = throng.read_tracks("film")
    before = sorted(Path().iterdir())
    posterior = throng.fit(tracks, walker(1), {"pace": "0.1:2"}, runs=200, tank="box")
    found = posterior.attrs["models"][0]["parameters"]["vars.pace"]
    assert found["best"] == pytest.approx(0.6, rel=0.1)
    assert found["high"] - found["low"] < 0.2
    assert sorted(Path().iterdir()) == before


def test_refusals_name_the_cause(film):
    with pytest.raises(throng.InputError, match="is empty"):
        throng.fit(film, "burst-and-coast", {"heeded": (3, 3)})
    with pytest.raises(TypeError, match="compare"):
        throng.fit(film, compare=film)


def test_fish_that_change_speed_beat_the_school_on_zebrafish(real_tracks):
    models = ["variable-speed", "loose-school"]
    with pytest.warns(throng.InputWarning, match="outline no tank"):
        posterior = throng.fit(real_tracks / "zebrafish-8-pickled.npy", models, runs=300)
    best, school = posterior.attrs["models"]
    assert (best["name"], school["name"]) == tuple(models)
    assert school["scores"]["speed"]["held_out"] > 2 * best["scores"]["speed"]["held_out"]
    assert school["scores"]["speed"]["missed"]
