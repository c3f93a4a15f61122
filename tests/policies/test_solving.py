import tracemalloc

import numpy as np
import pytest

from policies.tabular import solver as solving
from policies.tabular.forecaster import ExactForecaster
from policies.tabular.mdp import FAILURE, SUCCESS, TabularMDP, Transition
from policies.tabular.solver import Solver
from policies.worlds.grid import Grid


def at_random(mdp):
    return np.full(mdp.shape, 1 / mdp.shape[1])


def test_tables_worked_out_from_kept_ones_equal_those_kept(monkeypatch):
    mdp = Grid(["S..H", "...G"], edge="sea").mdp.with_slip(0.3)
    keeps_all = Solver(mdp, at_random(mdp), 50)
    monkeypatch.setattr(solving, "_KEPT_BYTES", 1)
    keeps_few = Solver(mdp, at_random(mdp), 50)
    for left in (50, 3, 27, 0, 49):
        assert np.array_equal(keeps_few.prospects(left), keeps_all.prospects(left))


def test_memory_does_not_grow_with_the_move_limit():
    mdp = Grid(["." * 100] * 99 + ["G" * 100]).mdp

    def peak(moves):
        tracemalloc.start()
        Solver(mdp, at_random(mdp), moves).prospects(moves)
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    peak(1)  # Loads the compiled loop.
    assert peak(2000) < 1.5 * peak(250)


def test_a_chance_too_small_for_a_float_is_still_not_zero():
    mdp = Grid(["." * 700 + "G"], edge="sea").mdp  # 0.25 ** 700 underflows.
    solver, far = Solver(mdp, at_random(mdp), 700), mdp.index["0,0"]
    assert solver.success(solver.prospects(700))[far] > 0
    assert solver.success(solver.prospects(699))[far] == 0


def test_lasting_until_the_limit_can_be_the_success():
    wobble = [Transition(0, 0, 0, 0.9), Transition(0, 0, 1, 0.1, ending=FAILURE)]
    mdp = TabularMDP.of(["up", "down"], ["balance"], {0: 1}, wobble, outlasting=True)
    outlook = ExactForecaster(mdp, at_random(mdp), 10).outlook_at(0, 10, (0,))
    assert outlook.success.probability == pytest.approx(0.9**10)
    assert (outlook.timeout, outlook.moves_to_success) == (0, pytest.approx(10))
    assert outlook.moves == pytest.approx((1 - 0.9**10) / 0.1)


def test_equal_outcomes_are_merged_and_others_kept_apart():
    transitions = [
        Transition(0, 0, 1, 0.25, slipped=True),
        Transition(0, 0, 1, 0.5),
        Transition(0, 0, 1, 0.25, reward=1, ending=SUCCESS),
        Transition(0, 0, 0, 0.0),
    ]
    mdp = TabularMDP.of("ab", ["go"], {0: 2}, transitions)
    assert mdp.probability.tolist() == [0.75, 0.25]
    assert not mdp.slipped.any()
    assert (mdp.start.tolist(), mdp.live.tolist()) == ([1, 0], [True, False])
