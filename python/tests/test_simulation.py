import math
import struct
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import throng

SMALL = [name for name in throng.scenarios() if not name.startswith("million")]


def test_the_hash_and_the_metrics_are_the_command_lines(cli):
    sim = throng.Simulation("fish-school", seed=1, set={"accounted_fish": 2})
    sim.step(500)
    flags = ("--seed", 1, "--set", "accounted_fish=2", "--steps", 500)
    summary = cli.json("run", "fish-school", *flags)
    assert sim.hash == summary["hash"]
    assert sim.steps_taken == 500
    assert {k: None if math.isnan(v) else v for k, v in sim.metrics().items()} == summary["final"]


@pytest.mark.parametrize("name", SMALL)
def test_every_scenario_runs_alike_by_name_and_as_a_dict(cli, name):
    wanted = cli.json("run", name, "--steps", 3, "--threads", 1)["hash"]
    for scenario in (name, throng.scenario(name)):
        sim = throng.Simulation(scenario, threads=2)
        sim.step(3)
        assert sim.hash == wanted
    for species in sim.species:
        assert len(sim.agents(species)) == sim.metrics()[f"{species}.alive"]


def test_arrays_go_by_id_as_in_agents_csv(cli):
    cli("run", "rout", "--steps", 150, "--out", "out")
    written = pd.read_csv("out/agents.csv", float_precision="round_trip")
    sim = throng.Simulation("rout")
    sim.step(150)
    assert sim.species == ["black", "white"]
    assert sim.metrics()["black.dead"] > 0
    for name, rows in written.groupby("species"):
        assert sim.ids(name).tolist() == sorted(rows["id"])
        np.testing.assert_allclose(sim.positions(name), rows[["x", "y"]], atol=1e-6)
        np.testing.assert_allclose(sim.headings(name), rows[["hx", "hy"]], atol=1e-6)
        assert list(sim.agents(name)) == ["x", "y", "hx", "hy", "boldness"]
        assert (sim.agents(name)["x"] == sim.positions(name)[:, 0]).all()


def test_arrays_are_copies_and_follow_the_state(pond):
    sim = throng.Simulation(pond)
    before = sim.positions("fish")
    sim.positions("fish")[:] = 0
    sim.step()
    moved = (before + 0.5 * sim.headings("fish")) % [40, 30]
    np.testing.assert_allclose(sim.positions("fish"), moved, atol=1e-5)


def test_three_dimensions_and_nobody():
    sim = throng.Simulation("couzin", set={"fish.count": 0})
    assert sim.positions("fish").shape == sim.headings("fish").shape == (0, 3)
    assert list(sim.agents("fish")) == ["x", "y", "z", "hx", "hy", "hz"]
    assert math.isnan(sim.metrics()["fish.polarization"])


def test_run_writes_what_the_command_line_writes(cli):
    cli("run", "relief", "--steps", 130, "--record", 50, "--out", "theirs")
    table = throng.Simulation("relief", steps=130).run(out="ours", record=50)
    for name in ("metrics.csv", "agents.csv", "scenario.toml", "checkpoint.throng", "final.png"):
        assert Path("ours", name).read_bytes() == Path("theirs", name).read_bytes(), name
    assert Path("ours/tracks.h5").exists()
    written = pd.read_csv("theirs/metrics.csv", index_col="step")
    pd.testing.assert_frame_equal(table, written, check_dtype=False)

    with pytest.raises(throng.InputError, match="already holds results"):
        throng.Simulation("relief", steps=1).run(out="ours")
    throng.Simulation("relief", steps=1).run(out="ours", force=True)
    assert throng.Simulation.load("ours").steps_taken == 1


def test_a_run_goes_on_in_its_own_folder():
    throng.Simulation("vicsek", steps=30).run(out="whole", record=5)
    throng.Simulation("vicsek", steps=12).run(out="parts", record=5)
    sim = throng.Simulation.load("parts")
    for steps in 20, 30:
        sim.set({"steps": steps})
        sim.run(out="parts")
    for name in ("tracks.h5", "metrics.csv"):
        assert Path("parts", name).read_bytes() == Path("whole", name).read_bytes(), name

    throng.Simulation("vicsek", steps=1).run(out="parts", force=True)
    with pytest.raises(throng.InputError, match="already holds results"):
        sim.run(out="parts")


def test_a_checkpoint_of_the_command_line_goes_on(cli):
    cli("run", "rout", "--steps", 20, "--out", "out")
    sim = throng.Simulation.load(Path("out/checkpoint.throng"))
    sim.step(15)
    assert sim.hash == cli.json("run", "rout", "--steps", 35)["hash"]


def test_the_command_line_replays_edits(cli, pond):
    sim = throng.Simulation(pond)
    sim.step(5)
    sim.set({"speed": np.float32(0.25)})
    sim.add("fish", [[1, 2], [3, 4]], [[0, 2], [1, 0]])
    sim.move("fish", [7], [[20, 20]])
    sim.remove("fish", np.array([0, 40]))
    assert sim.get("speed") == 0.25
    assert sim.ids("fish").tolist() == [*range(1, 40), 41]
    np.testing.assert_allclose(sim.agents("fish").loc[41], [3, 4, 1, 0], atol=1e-6)
    np.testing.assert_allclose(sim.agents("fish").loc[7, ["x", "y"]], [20, 20], atol=1e-6)
    sim.run(out="out")
    assert sim.hash == cli.json("run", "out/scenario.toml", "--replay", "out")["hash"]


def test_an_event_stops_stepping_as_it_stops_the_command_line(cli, pond):
    pond["events"] = {"end": {"at": 7, "stop": True}, "late": {"at": 9, "set": {"speed": 0.1}}}
    sim = throng.Simulation(pond)
    sim.step(20)
    assert (sim.steps_taken, sim.stopped_by, sim.events) == (7, "end", {"end": 7, "late": None})
    with pytest.warns(throng.InputWarning, match="'end' ended the run at step 7"):
        sim.step()
    sim.set({"events.end.stop": False})
    sim.step(50)
    assert (sim.steps_taken, sim.stopped_by, sim.get("speed")) == (57, None, 0.1)


def test_values_may_be_numpys_tuples_and_paths(pond):
    start = Path('my "start", é.csv')
    start.write_text("x,y\n1,2\n3,4\n")
    pond["title"] = 'a "title"\\\n🐟'
    pond["world"]["size"] = np.array([40.0, 30.0])
    pond["obstacles"] = {"discs": [(20, 20, np.int64(3))]}
    sim = throng.Simulation(pond, seed=np.uint8(3), set={"species.fish.start.file": start})
    assert (sim.get("title"), sim.get("seed")) == (pond["title"], 3)
    assert sim.get("discs") == [[20, 20, 3]]
    np.testing.assert_allclose(sim.positions("fish"), [[1, 2], [3, 4]], atol=1e-6)


def test_the_dict_of_a_file_keeps_its_paths_right():
    Path("far").mkdir()
    Path("far/start.csv").write_text("x,y\n1,2\n")
    Path("far/one.toml").write_text("[species.fish]\nstart.file = 'start.csv'\n")
    assert len(throng.Simulation(throng.scenario("far/one.toml")).ids("fish")) == 1


def test_pictures(cli):
    sim = throng.Simulation("rout")
    sim.step(20)
    cli("render", "rout", "--steps", 20, "--layer", "friend-foe", "--width", 500, "--out", "a.png")
    assert sim.picture(layer="friend-foe", width=500) == Path("a.png").read_bytes()
    assert b"<svg" in sim.picture("svg")
    assert sim.picture("pdf").startswith(b"%PDF")
    assert struct.unpack(">4sI", sim._repr_png_()[12:20]) == (b"IHDR", 800)


def test_a_layer_has_its_rows_from_the_top():
    sim = throng.Simulation("ridge")
    layer = sim.layer("terrain.heights")
    assert "terrain.heights" in sim.layers
    left, right, bottom, top = layer.extent
    assert [right - left, top - bottom] == sim.get("world.size")
    lowest_pass = top - (layer.values.max(axis=1).argmin() + 0.5)
    assert abs(lowest_pass - 12.5) < 2


@pytest.mark.parametrize(
    ("scenario", "keywords", "flags"),
    [
        ("fish-scool", {}, []),
        ("rout", {"steps": -1}, ["--steps", -1]),
        ("rout", {"threads": 5000}, ["--threads", 5000]),
        ("fish-school", {"set": {"speed": 1}}, ["--set", "speed=1"]),
        ("fish-school", {"set": {"fish.latency": 2}}, ["--set", "fish.latency=2"]),
        ("fish-school", {"set": {"fish.start.file": "no"}}, ["--set", "fish.start.file=no"]),
        ("typo.toml", {}, []),
    ],
)
def test_errors_are_the_command_lines(cli, scenario, keywords, flags):
    Path("typo.toml").write_text("[species.fish]\n\nsped = 1\n")
    with pytest.raises(throng.InputError) as raised:
        throng.Simulation(scenario, **keywords)
    assert str(raised.value) == cli.complaint("run", scenario, *flags)


def test_a_warning_points_at_the_caller(pond):
    with pytest.warns(throng.InputWarning, match="did you mean 'fish'") as caught:
        throng.Simulation(pond, set={"species.fsh.count": 1})
    assert caught[0].filename == __file__


@pytest.mark.parametrize(
    ("fish", "message"),
    [
        ({"sped": 1}, "^<dict>: species.fish.sped: unknown key 'sped'; did you mean 'speed'"),
        ({"speed": None}, "^<dict>: species.fish.speed: expected a number, .* not None"),
        ({"speed": math.nan}, "species.fish.speed: expected"),
        ({"count": 2**70}, "species.fish.count: a whole number must fit"),
        ({"color": "\ud800"}, "species.fish.color: the text is not valid Unicode"),
        ({3: 1}, "species.fish: a key must be text, not 3"),
    ],
)
def test_a_wrong_dict_names_the_key(fish, message):
    with pytest.raises(throng.InputError, match=message):
        throng.Simulation({"species": {"fish": fish}})


def test_a_dict_that_holds_itself(pond):
    pond["world"]["world"] = pond
    with pytest.raises(throng.InputError, match="more than 32 levels"):
        throng.Simulation(pond)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda sim: sim.positions("fsh"), "no species 'fsh'; did you mean 'fish'"),
        (lambda sim: sim.layer("heat"), "no layer 'heat'"),
        (lambda sim: sim.picture("jpg"), "no format 'jpg'"),
        (lambda sim: sim.picture(width=5), "cannot be 5 pixels wide"),
        (lambda sim: sim.picture(width=2**40), "pixels wide"),
        (lambda sim: sim.step(-1), "expected 0 or more"),
        (lambda sim: sim.get("speeed"), "did you mean 'speed'"),
        (lambda sim: sim.get("world"), "one parameter"),
        (lambda sim: sim.set({"speed": 0.1, "latency": 7}), "latency: expected"),
        (lambda sim: sim.set({"world.size": [9, 9]}), "fixed once a run has started"),
        (lambda sim: sim.add("fish", [1, 2]), r"shape \(agents, 2\), not \(2,\)"),
        (lambda sim: sim.add("fish", [[1, math.nan]]), "nan"),
        (lambda sim: sim.add("fish", [["a", 1]]), "expected an array of numbers"),
        (lambda sim: sim.move("fish", [1, 2], [[1, 1]]), "1 positions for 2 agents"),
        (lambda sim: sim.remove("fish", [-1]), "ids: expected"),
        (lambda sim: sim.remove("fish", [True, False]), "ids: expected"),
        (lambda sim: sim.run(record=5), "need a folder"),
        (lambda sim: sim.run(out="a\0b"), "null character"),
    ],
)
def test_a_wrong_call_changes_nothing(pond, call, message):
    sim = throng.Simulation(pond)
    before = sim.hash
    with pytest.raises(throng.InputError, match=message):
        call(sim)
    assert (sim.hash, sim.get("speed")) == (before, 0.5)


@pytest.mark.parametrize(
    ("call", "name"),
    [
        (lambda sim: throng.Simulation(None), "scenario"),
        (lambda sim: throng.sweep(sim), "scenario"),
        (lambda sim: sim.step(1e3), "count"),
        (lambda sim: sim.positions(0), "species"),
        (lambda sim: sim.remove(None, [0]), "species"),
        (lambda sim: sim.get(["speed"]), "path"),
        (lambda sim: sim.picture(layer=0), "layer"),
        (lambda sim: sim.set_rule("fish", print, others=[0]), "others"),
    ],
)
def test_a_wrong_type_names_the_argument(pond, call, name):
    with pytest.raises(TypeError, match=f"^{name}: expected"):
        call(throng.Simulation(pond))
