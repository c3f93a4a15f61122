"""Cost follows the size of the world, and a world beyond a limit is refused at once."""

import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from policies.core.policy_table import columns_of
from policies.errors import UserError
from policies.progress import reporting_to
from policies.scenarios.loader import load_scenario
from policies.tabular.mdp import TabularMDP, Transition
from policies.tabular.solver import LOSES, Solver
from policies.worlds.grid import Grid
from policies.worlds.rooms import Rooms
from tests.policies.grids import field

OUTCOMES = st.tuples(
    st.integers(0, 2), st.floats(0.01, 1), st.sampled_from([0, 1]), st.integers(0, 2), st.booleans()
)


def slip_by_listing(mdp, slip):
    """Every action's outcomes under every action, merged afterwards."""
    count, tables = len(mdp.actions), []
    for shift in range(count):
        table = mdp.table()
        table[:, 1] = (table[:, 1] + shift) % count
        table[:, 3] *= slip / (count - 1) if shift else 1 - slip
        table[:, 6] = mdp.slipped | (shift > 0)
        tables.append(table)
    return mdp.with_table(np.concatenate(tables))


@given(
    st.lists(st.lists(OUTCOMES, min_size=1, max_size=3), min_size=8, max_size=8),
    st.sampled_from([0.1, 1 / 3, 1]),
)
def test_slip_gives_the_very_bytes_that_stored_agents_are_named_after(outcomes, slip):
    transitions = [
        Transition(*divmod(pair, 4), *outcome)
        for pair, some in enumerate(outcomes)
        for outcome in some
    ]
    mdp = TabularMDP.of("abc", "wxyz", {0: 1}, transitions)
    ours, listed = mdp.with_slip(slip), slip_by_listing(mdp, slip)
    for name in ("first", "to", "probability", "reward", "ending", "slipped"):
        assert getattr(ours, name).tobytes() == getattr(listed, name).tobytes()


def rooms(count, actions, spread):
    names = tuple(f"door{action}" for action in range(actions))
    doors = {
        f"r{room}": {
            name: f"r{(room + at % spread) % (count + 1)}" for at, name in enumerate(names)
        }
        for room in range(count)
    }
    return Rooms(names, doors, ["r0"], [f"r{count}"]).mdp


def test_slip_needs_memory_for_its_transitions_and_not_for_the_square_of_the_actions():
    rooms(2, 2, 2).with_slip(0.1)  # Compiling is not counted.
    mdp = rooms(20, 1000, spread=5)
    tracemalloc.start()
    slippery = mdp.with_slip(0.1)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert len(slippery.to) == 20 * 1000 * 5
    assert peak < 100 * len(slippery.to)


def test_slip_that_would_give_too_many_transitions_is_refused():
    with pytest.raises(UserError, match=r"75,000,000 transitions\. The limit is 50,000,000"):
        rooms(300, 1000, spread=250).with_slip(0.1)


def table_of(rooms, actions):
    doors = ", ".join(f"d{action}: end" for action in range(actions))
    rest = "".join(f"    r{room}:\n" for room in range(1, rooms))
    return f"world:\n  goals: end\n  rooms:\n    r0: {{{doors}}}\n{rest}"


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        (table_of(1, 1001), "1,001 actions, and the limit is 1,000"),
        (table_of(10_000, 1000), "10,000,000 for the two multiplied"),
        ("world: {grid: S" + "." * 999_999 + "G}", "1,000,000 cells"),
        ("world: {grid: SG}\nmove_limit: 100001", "100,000"),
    ],
    ids=["actions", "rooms and actions", "cells", "moves"],
)
def test_a_file_beyond_a_limit_is_refused_as_it_is_read(tmp_path, text, limit):
    (tmp_path / "large.yml").write_text(text)
    with pytest.raises(UserError, match=limit):
        load_scenario(str(tmp_path / "large.yml"))


@pytest.mark.parametrize("edge", ["sea", "wall"])
def test_a_grids_features_are_the_same_for_all_cells_at_once(edge):
    grid = Grid([*field(9, 0.1, 0.2), "G........"], edge)
    states = [grid.mdp.states[row] for row in np.flatnonzero(grid.mdp.live)]
    one_by_one = columns_of([grid.features(state) for state in states])
    at_once = grid.feature_columns(states)
    assert [(n, c.tolist()) for n, c in at_once.items()] == [
        (n, c.tolist()) for n, c in one_by_one.items()
    ]


def test_a_long_solve_reports_how_far_it_is():
    mdp, shares = Grid(field(40)).mdp, []
    with reporting_to(lambda task, done: shares.append(done)):
        Solver(mdp, np.full(mdp.shape, 0.25), 2000).from_start()
    assert (shares == sorted(shares), shares[0], shares[-1] > 0.9) == (True, 0, True)


def test_a_world_of_many_blocks_is_solved_as_by_plain_matrix_products():
    mdp = Grid(field(70, 0.05)).mdp
    solver = Solver(mdp, np.full(mdp.shape, 0.25), 21)
    chain, count = solver.chain, len(mdp.states)
    onward, fails = (
        sparse.csr_matrix((chain.probability, chain.to, chain.first), (count, count)),
        np.zeros(count),
    )
    for _ in range(21):
        fails = chain.failure + onward @ fails
    np.testing.assert_allclose(solver.prospects(21)[:, LOSES], fails, rtol=1e-12)
