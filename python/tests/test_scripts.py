"""Functions as scripts, and their state and patches as arrays."""

import copy
import json
import linecache
import pickle
import re
from pathlib import Path

import numpy as np
import pytest

import throng

RATE = 0.5


@throng.script
def counting(self):
    r"""Counts in twos, which isn't \much."""

    # A helper.
    def twice(x):
        """Of a number."""
        return 2 * x

    self.q += twice(1)


@throng.script
def halving(self):
    self.q = (self.q + 1) / 2


@throng.script
def failing(self):
    self.q += 1
    self.q += 0 / (3 - self.q)


def pond(script, **more):
    fish = {"count": 5, "state": {"q": 0}, "script": script}
    return {"steps": 4, "world": {"size": [30, 20]}, "species": {"fish": fish}, **more}


def place_of(words):
    """Of the line of this file that ends so."""
    lines = Path(__file__).read_text().splitlines()
    (line,) = (number for number, line in enumerate(lines, 1) if line.endswith(words))
    return f"{__file__}:{line}:"


def test_a_function_goes_wherever_text_does():
    sim = throng.Simulation(pond(counting))
    twin = throng.Simulation(pond("pass"), set={"fish.script": counting})
    text = throng.Simulation(pond("self.q += 2"))
    for one in (sim, twin, text):
        one.step(2)
    assert sim.hash == twin.hash == text.hash
    sim.set({"fish.script": halving})
    sim = pickle.loads(pickle.dumps(sim))
    sim.step()
    assert sim.state("fish", "q").tolist() == [2.5] * 5
    assert pickle.loads(pickle.dumps(halving)) == sim.get("fish.script")


def test_a_function_that_returns_is_a_formula():
    @throng.script
    def growth():
        return grass + 0.25

    @throng.script
    def total():
        return sum(a.q for a in agents("fish"))

    scenario = pond(counting, patches={"grass": {"update": growth}}, metrics={"total": total})
    sim = throng.Simulation(scenario)
    assert sim.run().loc[4, ["total", "grass.mean"]].tolist() == [40, 1]


def test_sweeps_vary_functions_and_call_them_by_name():
    runs = throng.sweep(pond("pass"), {"fish.script": [counting, halving]}, out="out")
    assert runs["species.fish.script"].tolist() == ["counting", "halving"]
    assert runs["final.fish.q"].tolist() == [8, 15 / 16]
    assert "fish.script: counting, halving" in Path("out/report.html").read_text()
    assert throng.sweep(pond("pass"), {"fish.script": counting})["final.fish.q"].tolist() == [8]


def test_mistakes_name_the_files_own_line():
    @throng.script
    def slip(self):
        """One
        and two.
        """
        if self.q:
            self.q = self.qq

    for use in (
        lambda: throng.Simulation(pond(slip)),
        lambda: throng.Simulation(pond("pass"), set={"fish.script": slip}),
        lambda: throng.Simulation(pond("pass")).set({"fish.script": slip}),
        lambda: throng.sweep(pond(slip)),
    ):
        with pytest.raises(throng.InputError) as raised:
            use()
        assert place_of("self.qq") + "27: species.fish.script: " in str(raised.value)


def test_a_fault_names_it_too_and_keeps_the_results():
    place = place_of("(3 - self.q)")
    sim = copy.copy(throng.Simulation(pond(failing)))
    with pytest.raises(throng.InputError, match=re.escape(place)):
        sim.run(out="out", record=1)
    assert json.loads(Path("out/summary.json").read_text())["steps"] == 3
    assert throng.read_tracks("out")["frame"].max() == 3
    with pytest.warns(throng.InputWarning, match="1 of 2 runs failed"):
        runs = throng.sweep(pond("pass"), {"fish.script": [counting, failing]})
    assert runs["error"][1].startswith(place)


def test_a_name_from_outside_is_called_so():
    def helper():
        return 1

    @throng.script
    def reads(self):
        self.q = RATE

    @throng.script
    def calls(self):
        self.q = helper()

    with pytest.raises(throng.InputError, match=r"'RATE' is defined outside reads\(\).*\[vars\]"):
        throng.Simulation(pond(reads))
    with pytest.raises(throng.InputError, match=r"'helper' is defined outside calls\(\)"):
        throng.Simulation(pond(calls))
    assert throng.Simulation(pond(reads, vars={"RATE": 2})).run()["fish.q"][4] == 2


def test_a_notebooks_cell_has_source_and_a_bare_prompt_has_none(monkeypatch):
    cell = "import throng\n\n@throng.script\ndef brief(self): self.q = nothing\n"
    names = {}
    with pytest.raises(throng.InputError, match="brief: its source cannot be found"):
        exec(compile(cell, "<stdin>", "exec"), names)
    entry = (len(cell), None, cell.splitlines(keepends=True), "<cell-3>")  # as IPython keeps it
    monkeypatch.setitem(linecache.cache, "<cell-3>", entry)
    exec(compile(cell, "<cell-3>", "exec"), names)
    with pytest.raises(throng.InputError, match=r"^<cell-3>:4:27: species.fish.script: unknown"):
        throng.Simulation(pond(names["brief"]))


def test_what_is_no_script_is_refused():
    def with_default(self, rate=1):
        pass

    with pytest.raises(throng.InputError, match=r"expected `def with_default\(self\):`"):
        throng.script(with_default)
    with pytest.raises(throng.InputError, match="not a lambda"):
        throng.script(lambda self: 1)
    with pytest.raises(TypeError, match="expected a function"):
        throng.script("pass")
    with pytest.raises(throng.InputError, match=r"marked with @throng\.script"):
        throng.Simulation(pond(with_default))


@pytest.fixture
def grazers(root):
    return throng.Simulation(root / "tests/samples/scripted-v1.toml")


def test_state_and_patches_are_arrays_whose_changes_are_replayed(cli, grazers):
    grazers.step(2)
    energy = np.random.default_rng(1).uniform(2, 4, 4)
    grazers.set_state("sheep", {"energy": energy})
    grazers.set_state("sheep", {"school.weight": 2}, ids=[3])
    np.testing.assert_array_equal(grazers.state("sheep", "energy"), energy.astype(np.float32))
    assert grazers.agents("sheep").loc[3, "school.weight"] == 2

    assert (grazers.patches, grazers.patch("grass").shape) == (["grass"], (2, 3))
    grazers.set_patch("grass", 0.25)
    assert grazers.metrics()["grass.sum"] == 1.5
    cells = np.arange(6).reshape(3, 2).T / 8
    grazers.set_patch("grass", cells)
    np.testing.assert_array_equal(grazers.patch("grass"), cells)
    np.testing.assert_array_equal(grazers.layer("grass").values, cells)

    ids = grazers.add("sheep", [[1, 1], [2, 2]], values={"energy": [1.5, 2.5]})
    assert ids.tolist() == [4, 5]
    assert grazers.agents("sheep").loc[ids, "energy"].tolist() == [1.5, 2.5]
    assert grazers.add("sheep", [], values={"energy": 1}).tolist() == []
    grazers.remove("sheep", [0], dead=True)
    grazers.remove("sheep", [1])
    assert grazers.metrics()["sheep.dead"] == 1
    assert grazers.picture(color_by="energy") != grazers.picture()

    twin = pickle.loads(pickle.dumps(grazers))
    grazers.run(out="out")
    twin.run()
    replayed = cli.json("run", "out/scenario.toml", "--replay", "out")
    assert grazers.hash == twin.hash == replayed["hash"]


@pytest.mark.parametrize(
    ("use", "problem"),
    [
        (lambda sim: sim.state("sheep", "enrgy"), "did you mean 'energy'"),
        (lambda sim: sim.patch("gras"), "did you mean 'grass'"),
        (lambda sim: sim.picture(color_by="enrgy"), "did you mean 'energy'"),
        (lambda sim: sim.set_state("sheep", {"energy": [1, 2]}), "2 values for 4 agents"),
        (lambda sim: sim.set_state("sheep", {"energy": np.ones((2, 2))}), r"not \(2, 2\)"),
        (lambda sim: sim.set_state("sheep", {"energy": 1e300}), "finite"),
        (lambda sim: sim.set_patch("grass", np.ones((3, 2))), "2 rows of 3 cells"),
        (lambda sim: sim.set_patch("grass", np.ones(6)), r"not \(6,\)"),
        (lambda sim: sim.add("sheep", [[1, 1]], values={"speed": 1}), "the same for every sheep"),
    ],
)
def test_bad_arrays_change_nothing(grazers, use, problem):
    before = grazers.hash
    with pytest.raises(throng.InputError, match=problem):
        use(grazers)
    assert grazers.hash == before


def test_other_models_return_ids_and_have_no_state():
    life = throng.Simulation("life", set={"size": [5, 4], "white": 0, "black": 0})
    assert life.add("white", [[3, 1], [5, 4], [0, 0]]).tolist() == [8, 19, 0]
    bugs = throng.Simulation("bugs-1991")
    assert bugs.add("white", [[1, 1]]).tolist() == bugs.ids("white")[-1:].tolist()
    for sim in (life, bugs):
        assert sim.patches == []
        with pytest.raises(throng.InputError, match="no values to set"):
            sim.set_state("white", {"q": 1})
