"""`columns`, `keys` and `bins` say how to read a table, and a misread one draws a warning."""

import json
import pickle
import re
from itertools import count

import numpy as np
import pytest

from bot.host.shortfall import warning
from policies.assembly import load_robot
from policies.errors import UserError
from policies.scenarios.loader import load_scenario
from policies.scenarios.q_table.binned import binned_table_of
from policies.scenarios.q_table.for_scenario import q_table_of

GRID = 'world: {grid: ["S..", ".H.", "..G"]}'
LAKE = "world: {gymnasium: FrozenLake-v1, options: {is_slippery: no}}\nsuccess: {states: [15]}"
CAR = "world: {gymnasium: MountainCar-v0}\nsuccess: {final_reward_above: -2}"
NORTH, SOUTH, EAST, WEST = np.eye(4)
# By row and column. It goes along the top, and then down the east side.
Q = np.array([[EAST, EAST, SOUTH], [NORTH, WEST, SOUTH], [NORTH, WEST, WEST]])
CELLS = [(row, column) for row in range(3) for column in range(3)]
SWING = np.array([[[1.0, 0, 0], [0, 0, 1]]] * 3)  # By position and speed: push the way it rolls.


@pytest.fixture
def written(tmp_path):
    numbers = count()

    def write(world, table, more=""):
        name = f"q{next(numbers)}"
        (tmp_path / name).write_bytes(
            table.encode() if isinstance(table, str) else pickle.dumps(table)
        )
        (tmp_path / f"{name}.yml").write_text(f"{world}\nagent: {{q_table: {name}, {more}}}")
        return str(tmp_path / f"{name}.yml")

    return write


def sheet(header, label, order=(0, 1, 2, 3)):
    rows = [",".join([label(*cell), *map(str, Q[cell][list(order)])]) for cell in CELLS]
    return "\n".join([header, *rows])


def table_of(path):
    scenario = load_scenario(path)
    return scenario, q_table_of(scenario, scenario.source)


@pytest.mark.parametrize(
    ("table", "more"),
    [
        (Q, ""),
        (Q.transpose(1, 0, 2), "keys: [x, y]"),
        (Q[..., [0, 2, 1, 3]], "columns: [up, right, down, left]"),
        ({cell: Q[cell] for cell in CELLS}, "keys: [row, column]"),
        (json.dumps({str(cell): Q[cell].tolist() for cell in CELLS}), "keys: [row, col]"),
        (sheet("row,col,up,down,right,left", "{},{}".format), ""),
        (sheet("x,y,up,down,right,left", "{1},{0}".format), ""),
        (sheet("x,y,up,down,right,left", "{1},{0}".format), "keys: [row, column]"),
        (sheet("row,col,N,S,E,W", lambda row, col: f"{'' if col else row},{col}"), ""),
        (sheet("", "{},{}".format), "keys: [row, column]"),
        (
            sheet("Zeile,Spalte,Links,Oben,Unten,Rechts", "{},{}".format, (3, 0, 1, 2)),
            "keys: [row, column], columns: [west, north, south, east]",
        ),
    ],
)
def test_each_arrangement_gives_each_cell_its_own_values(written, table, more):
    scenario, q = table_of(written(GRID, table, more))
    for row, column in CELLS:
        assert q[scenario.world.position(f"{column},{row}")].tolist() == Q[row, column].tolist()


def test_a_lake_takes_rows_and_columns_for_its_numbered_squares(written):
    table = {(row, column): [row, column, 0, 0] for row in range(4) for column in range(4)}
    _, q = table_of(written(LAKE, table, "keys: [row, column]"))
    assert q[14].tolist() == [3, 2, 0, 0]


def test_the_parts_of_a_state_may_have_a_column_each(written):
    world = "world: {gymnasium: Blackjack-v1}\nsuccess: {final_reward_above: 0}"
    text = "dealer,sum,ace,stick,hit\n10,14,False,0.25,0.5\n2,20,True,1,-1"
    scenario, q = table_of(written(world, text, "keys: [dealer's card, my total, usable ace]"))
    assert q[scenario.world.states.index("14,10,0")].tolist() == [0.25, 0.5]
    assert q[scenario.world.states.index("20,2,1")].tolist() == [1, -1]


@pytest.mark.parametrize(
    ("table", "more", "message"),
    [
        (sheet("Feld,A1,Unten,Rechts,Oben", '"{},{}"'.format), "", "list them under `columns`"),
        (Q, "columns: [up, down, rihgt, left]", "agent.columns: There is no action called 'rihgt'"),
        (Q, "columns: [up, down, up, left]", "Name each action once"),
        (Q, "keys: [row, layer]", "Name each part of a state once"),
        (Q, "bins: [[0], [0]]", "discrete already"),
        ({(0, 5): EAST}, "", r"add `keys: \[row, column\]`"),
    ],
)
def test_a_doubt_is_refused_with_the_key_that_settles_it(written, table, more, message):
    with pytest.raises(UserError, match=message):
        table_of(written(GRID, table, more))


@pytest.mark.parametrize(
    ("table", "key"),
    [({cell: Q[cell] for cell in CELLS}, "keys"), (Q[..., [0, 2, 1, 3]], "columns")],
)
def test_a_warning_names_the_right_key_and_only_cures_that_work(written, table, key):
    misread = load_robot(written(GRID, table))
    assert misread.solution.solver.from_start() == 0
    cures = re.findall(r"With `(\w+: [^`]*)` beside", warning(misread))
    assert any(cure.startswith(key) for cure in cures)
    for cure in cures:
        cured = load_robot(written(GRID, table, cure))
        assert (cured.solution.solver.from_start(), warning(cured)) == (1, None)


def test_a_table_that_no_reading_mends_gets_the_likely_causes(written):
    told = warning(load_robot(written(GRID, np.tile(EAST, (9, 1)))))
    assert "chance of success is 0%, and the best possible is 100%. Check the table's" in told


def test_bins_are_equal_over_the_space_unless_the_file_says_otherwise(written):
    def binned(table, more=""):
        scenario = load_scenario(written(CAR, table, more))
        found = binned_table_of(scenario, scenario.world, scenario.source)
        assert found.q.tolist() == SWING.tolist()
        return [*found.cuts[0], *found.cuts[1]]

    assert binned(SWING) == pytest.approx([-0.6, 0, 0], abs=1e-6)
    by_cell = {(speed, x): SWING[x, speed] for x in range(3) for speed in range(2)}
    more = "keys: [speed, position], bins: {speed: [0.01], position: {low: 0, high: 3, count: 3}}"
    assert binned(by_cell, more) == [1, 2, 0.01]
    more = "bins: [{linspace: 2}, {low: -1, high: 1, linspace: 2}]"
    assert binned(SWING, more) == pytest.approx([-1.2, 0.6, -1])
    with pytest.raises(UserError, match="gives 'speed' 3 bins, but the table has 2"):
        binned(SWING, "bins: {speed: [-1, 1]}")


def test_a_binned_table_in_the_wrong_order_is_found_out_by_play(written):
    robot = load_robot(written(CAR, SWING[..., [0, 2, 1]]))
    assert "With `columns: [left, right, coast]` beside `q_table`" in warning(robot)


def test_a_rule_of_success_that_cannot_be_met_is_named(written):
    told = warning(load_robot(written(CAR.replace("-2", "0"), SWING)))
    assert "last reward of at most -1" in told
    assert "`success: {final_reward_above: -2}`" in told
