import json
import os
import pickle
import subprocess

import numpy as np
import pytest

import throng


def align(positions, headings, pairs):
    return headings + pairs.sum(pairs.heading)


def seen_by(sim, species, **keywords):
    """The arguments of a rule's next call."""
    calls = []
    sim.set_rule(species, lambda *given: calls.append(given) or 0 * given[0], **keywords)
    sim.step()
    (call,) = calls
    return call


@pytest.mark.parametrize("others", [(), "shark", ["shark", "fish"]])
def test_the_pairs_are_those_of_a_plain_search(others):
    sim = throng.Simulation("fish-school", set={"fish.count": 150, "shark.count": 20})
    sim.step(10)
    sim.remove("fish", [3, 50])
    names = [others] if isinstance(others, str) else others or ["fish"]
    own, own_headings = sim.positions("fish"), sim.headings("fish")
    theirs = np.concatenate([sim.positions(name) for name in names])
    their_headings = np.concatenate([sim.headings(name) for name in names])
    size = np.array(sim.get("world.size"))
    offsets = (theirs - own[:, None] + size / 2) % size - size / 2
    distances = np.linalg.norm(offsets, axis=2)
    near = (distances < 12) & (distances > 0)

    positions, headings, pairs = seen_by(sim, "fish", range=12, others=others)
    np.testing.assert_array_equal(positions, own)
    np.testing.assert_array_equal(headings, own_headings)
    np.testing.assert_array_equal([pairs.agent, pairs.neighbor], near.nonzero())
    assert len(pairs) > 50
    np.testing.assert_allclose(pairs.offset, offsets[near], atol=1e-4)
    np.testing.assert_allclose(pairs.distance, distances[near], atol=1e-4)
    np.testing.assert_array_equal(pairs.heading, their_headings[pairs.neighbor])
    np.testing.assert_allclose(pairs.sum(pairs.heading), near @ their_headings, atol=1e-9)
    counts = np.maximum(near.sum(axis=1), 1)
    means = (near * distances).sum(axis=1) / counts
    np.testing.assert_allclose(pairs.mean(pairs.distance), means, atol=1e-4)
    means = near @ their_headings / counts[:, None]
    np.testing.assert_allclose(pairs.mean(pairs.heading), means, atol=1e-9)


def test_without_a_range_there_are_no_pairs():
    _, _, pairs = seen_by(throng.Simulation("couzin"), "fish")
    assert pairs.offset.shape == (0, 3)
    np.testing.assert_array_equal(pairs.mean(pairs.offset), np.zeros((100, 3)))
    with pytest.raises(throng.InputError, match=r"expected the shape \(0,\)"):
        pairs.sum([1, 2])


def test_vicseks_rule_in_python_is_the_engines(pond):
    own = throng.Simulation(pond)
    own.set_rule("fish", align, range=5)
    built_in = throng.Simulation(pond, set={"species.fish.vicsek.range": 5})
    for sim in (own, built_in):
        sim.step(5)
    np.testing.assert_allclose(own.headings("fish"), built_in.headings("fish"), atol=1e-4)
    assert not np.allclose(own.headings("fish"), throng.Simulation(pond).headings("fish"))


def test_the_rule_pair_is_its_formulas_in_python(pond):
    def curves(positions, headings, pairs):
        r = pairs.distance[:, None]
        return pairs.mean((r - 2) * pairs.offset / r + np.exp(-r / 4) * pairs.heading)

    pond["species"]["fish"]["latency"] = 0.8
    own, plain = throng.Simulation(pond), throng.Simulation(pond)
    own.set_rule("fish", curves, range=6)
    pond["species"]["fish"]["pair"] = {"range": 6, "attraction": "r-2", "alignment": "exp(-r/4)"}
    built_in = throng.Simulation(pond)
    for sim in (own, built_in, plain):
        sim.step()
    np.testing.assert_allclose(own.headings("fish"), built_in.headings("fish"), atol=2e-3)
    assert abs(own.headings("fish") - plain.headings("fish")).max() > 0.5


def test_a_rule_repeats_on_any_threads_in_run_and_through_a_pickle(pond):
    one, other = (throng.Simulation(pond, threads=threads) for threads in (1, 3))
    for sim in (one, other):
        sim.set_rule("fish", align, range=5)
    one.run()
    other.step(11)
    other = pickle.loads(pickle.dumps(other))
    other.step(19)
    assert one.hash == other.hash


def test_a_rule_replaces_the_last_and_none_takes_it_away(pond):
    sim, plain = throng.Simulation(pond), throng.Simulation(pond)
    sim.set_rule("fish", align, range=5)
    sim.set_rule("fish", None)
    sim.step()
    plain.step()
    assert sim.hash == plain.hash
    sim.set_rule("fish", lambda *_: [[1, 0]] * 40)
    sim.set_rule("fish", lambda *_: [[0, 1]] * 40)
    sim.step()
    np.testing.assert_allclose(sim.headings("fish"), [[0, 1]] * 40, atol=1e-6)


def test_a_rule_may_read_its_simulation(pond):
    sim = throng.Simulation(pond)
    steps = []

    def reads(positions, headings, pairs):
        steps.append(sim.steps_taken)
        np.testing.assert_array_equal(sim.positions("fish"), positions)
        return headings

    sim.set_rule("fish", reads)
    sim.step(3)
    assert steps == [0, 1, 2]


def interrupt(*_):
    raise KeyboardInterrupt


@pytest.mark.parametrize(
    ("fault", "kind", "message"),
    [
        (lambda sim, wishes: 1 / 0, ZeroDivisionError, "division"),
        (interrupt, KeyboardInterrupt, None),
        (lambda sim, wishes: None, throng.InputError, r"shape \(40, 2\), not None"),
        (lambda sim, wishes: wishes.T, throng.InputError, r"shape \(40, 2\), not \(2, 40\)"),
        (lambda sim, wishes: wishes * 1j, throng.InputError, "complex"),
        (lambda sim, wishes: wishes * np.nan, throng.InputError, "nan"),
        (lambda sim, wishes: sim.step(), throng.InputError, "rule"),
        (lambda sim, wishes: sim.remove("fish", [0]), throng.InputError, "rule"),
    ],
)
def test_a_rule_that_fails_changes_nothing(pond, fault, kind, message):
    sim, plain = throng.Simulation(pond), throng.Simulation(pond)
    sim.set_rule("fish", lambda positions, headings, pairs: fault(sim, headings))
    with pytest.raises(kind, match=message):
        sim.step(5)
    sim.set_rule("fish", None)
    sim.step(5)
    plain.step(5)
    assert sim.hash == plain.hash


@pytest.mark.parametrize(
    ("scenario", "species", "keywords", "message"),
    [
        ("fish-school", "fsh", {}, "did you mean 'fish'"),
        ("fish-school", "fish", {"others": "shrk"}, "did you mean 'shark'"),
        ("fish-school", "fish", {"range": -1}, "range"),
        ("bugs-1991", "white", {}, "has no wishes"),
    ],
)
def test_a_wrong_rule_is_refused_at_once(scenario, species, keywords, message):
    sim = throng.Simulation(scenario)
    with pytest.raises(throng.InputError, match=message):
        sim.set_rule(species, align, **keywords)
    sim.step()


def test_results_bear_the_mark_of_a_rule_and_take_no_step_without_it(tmp_path):
    def steered(steps):
        sim = throng.Simulation("fish-school", steps=steps, set={"fish.count": 40})
        sim.set_rule("fish", align, range=10)
        return sim

    steered(5).run(out=tmp_path)
    assert json.loads((tmp_path / "summary.json").read_text())["python_rules"] == ["fish"]
    for again in throng.Simulation.load(tmp_path), throng.Simulation(tmp_path / "scenario.toml"):
        with pytest.raises(throng.InputError, match="a Python rule steered 'fish'"):
            again.step()

    whole = steered(9)
    whole.run()
    resumed = throng.Simulation.load(tmp_path)
    resumed.set_rule("fish", align, range=10)
    resumed.step(4)
    assert resumed.hash == whole.hash

    dropped = throng.Simulation.load(tmp_path)
    dropped.set_rule("fish", None)
    dropped.step(4)
    command = [os.environ["THRONG_PROGRAM"], "run", "--resume", tmp_path, "--steps=9", "--json"]
    refused = subprocess.run(command, capture_output=True, text=True, check=False)
    assert refused.returncode == 2
    assert "python_rules=[]" in refused.stderr
    summary = json.loads(subprocess.check_output([*command, "--set", "python_rules=[]"]))
    assert summary["hash"] == dropped.hash != whole.hash
    assert summary["python_rules"] == ["fish"]


def test_a_rule_that_fails_late_leaves_the_results_so_far(tmp_path):
    sim = throng.Simulation("fish-school", set={"fish.count": 9})
    sim.set_rule("fish", lambda positions, *_: positions * 0 * (1 // (12 - sim.steps_taken)))
    with pytest.raises(ZeroDivisionError):
        sim.run(out=tmp_path, record=4)
    assert throng.Simulation.load(tmp_path).hash == sim.hash
    assert sim.steps_taken == 12
