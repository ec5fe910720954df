"""Shots and the fallen."""

import numpy as np
import pytest

import throng


def duel() -> throng.Simulation:
    """Across the seam, `a` always hits `b`, who always misses, and dies of the second hit."""
    sides = {
        "a": {"enemies": ["b"], "fire": {"range": 40, "hit": 1}},
        "b": {"enemies": ["a"], "fire": {"range": 40, "hit": 0}, "hits_to_kill": 2},
    }
    species = {name: {"count": 0, "speed": 0, **own} for name, own in sides.items()}
    simulation = throng.Simulation({"world": {"size": [100, 50]}, "species": species})
    simulation.add("a", [[90, 10]])
    simulation.add("b", [[10, 20]])
    return simulation


def test_shots_are_those_of_the_last_step():
    simulation = duel()
    before = simulation.shots()
    assert before.empty
    simulation.step()
    shots = simulation.shots()
    assert list(shots.columns) == list(before.columns)
    assert shots[["species", "id", "target_species", "target_id", "hit"]].to_numpy().tolist() == [
        ["a", 0, "b", 0, True],
        ["b", 0, "a", 0, False],
    ]
    places = shots[["x", "y", "target_x", "target_y"]]
    np.testing.assert_allclose(places, [[90, 10, 110, 20], [10, 20, -10, 10]], atol=1e-4)
    simulation.step(2)
    assert simulation.shots().empty


def test_the_fallen_lie_where_they_died():
    simulation = duel()
    simulation.step(2)
    assert simulation.fallen("a").shape == (0, 2)
    np.testing.assert_allclose(simulation.fallen("b"), [[10, 20]], atol=1e-4)
    with pytest.raises(throng.InputError, match="there is no species 'c'"):
        simulation.fallen("c")


def test_a_picture_shows_cover():
    def picture(inside):
        return throng.Simulation("defense", set={"trench.inside": inside}).picture(width=300)

    assert picture(0) == picture(0) != picture(0.7)
