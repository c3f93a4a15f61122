from dataclasses import replace
from random import Random

import gymnasium
import pytest

from policies.analysis.counterfactual import nearest_choosing
from policies.analysis.geography import geography
from policies.assembly import load_robot
from tests.brute_force import BruteForce
from tests.policies.analysis import cases


def test_a_grid_names_its_cells_and_leaves_out_the_sea(robot_of):
    places = geography(robot_of("{world: {grid: [S.#., .H.G], edge: sea, slip: 0.2}}"))
    assert (places.size, places.cell("3,1"), places.cell("-1,0")) == ((4, 2), (3, 1), None)
    assert (places.at(2, 0), places.at(4, 0)) == (("2,0",), ())
    assert (places.starts, places.goals) == (("0,0",), ("3,1",))
    assert (places.hazards, places.walls) == (("1,1",), ("2,0",))
    assert [places.is_live(state) for state in ("1,0", "1,1", "2,0")] == [True, False, False]
    assert set(places.neighbours("3,1")) == {"3,0", "2,1"}
    assert set(places.neighbours("1,0")) == {"0,0", "1,1", "1,-1"}
    assert [places.leads_to("1,0", way) for way in ("east", "south")] == ["1,0", "1,1"]
    assert places.leads_to("3,1", "east") is None


def test_rooms_have_no_cells_but_have_neighbours():
    places = geography(load_robot("navigation"))
    assert (places.size, places.cell("start"), places.at(0, 0)) == (None, None, ())
    assert (places.goals, places.hazards) == (("table",), ("out",))
    assert places.leads_to("start", "left") in places.neighbours("start")


def test_gymnasiums_maps_have_cells(robot_of):
    lake = geography(robot_of(cases.LAKE % "true"))
    assert (lake.size, lake.cell("7"), lake.at(2, 3)) == ((4, 4), (3, 1), ("14",))
    assert (lake.goals, lake.hazards) == (("15",), ("5", "7", "11", "12"))
    assert (lake.leads_to("0", "down"), set(lake.neighbours("0"))) == ("4", {"1", "4"})
    cliff = geography(robot_of(cases.CLIFF))
    assert (cliff.size, cliff.starts, cliff.goals) == ((12, 4), ("36",), ("47",))
    assert cliff.hazards == tuple(map(str, range(37, 47)))
    assert cliff.leads_to("27", "down") == "39"
    text = "{world: {gymnasium: Taxi-v4}, success: {final_reward_above: 0}, agent: {train: %s}}"
    taxi, decode = (
        geography(robot_of(text % "{episodes: 1}")),
        gymnasium.make("Taxi-v4").unwrapped.decode,
    )
    for state in taxi.states:
        row, column, *_ = decode(int(state))
        assert taxi.cell(state) == (column, row)
        assert state in taxi.at(column, row)


@pytest.mark.parametrize("seed", range(8))
def test_no_state_with_that_choice_is_more_alike_or_nearer(robot_of, seed):
    rng = Random(seed)
    robot = robot_of((cases.random_grid if seed % 4 else cases.random_rooms)(rng))
    episode = cases.random_moment(robot, rng)
    truth, present = BruteForce.at(robot, episode), set(robot.best(episode))
    reachable = {s for start in geography(robot).starts for s in replace(truth, state=start).live}

    def unlikeness(state):
        theirs, ours = robot.features(robot.begin(0, state)), robot.features(episode)
        moves = truth.fewest_moves({state})
        return sum(theirs[name] != ours[name] for name in ours), 99 if moves is None else moves

    for action in (*robot.actions, None):
        found = nearest_choosing(robot, episode, action)
        best = {state: set(robot.best(robot.begin(0, state))) for state in reachable}
        fitting = [s for s in best if not best[s] & present and action in {*best[s], None}]
        if action in present:
            assert found == episode.state
        elif fitting:
            assert found in fitting
            assert unlikeness(found) == min(map(unlikeness, fitting))
        else:
            assert found is None
