"""A visitor's words for a place, and the states that they mean."""

import pytest

from actions.places import states_described
from policies.assembly import load_robot
from tests.support import ROOT

LAKE = str(ROOT / "examples/frozen_lake/frozen_lake.yml")
WAREHOUSE = str(ROOT / "examples/warehouse/warehouse.yml")


@pytest.mark.parametrize(
    ("scenario", "words", "states"),
    [
        ("island", "cell (0, 3)", "0,3"),
        ("island", "row 2, column 1", "1,2"),
        ("island", "y=2 x=1", "1,2"),
        ("island", "the top left corner", "0,0"),
        ("island", "the southwest corner", "0,3"),
        ("island", "a corner", "0,0 3,0 0,3 3,3"),
        ("island", "the second row", "0,1 1,1 2,1 3,1"),
        ("island", "the four squares in the leftmost column", "0,0 0,1 0,2 0,3"),
        ("island", "next to the goal", "3,2 2,3"),
        ("island", "the square just above the green one", "3,2"),
        ("island", "two cells north of 2,3", "2,1"),
        ("island", "the square to your left", "0,1"),
        ("island", "1,0 and 2,2", "1,0 2,2"),
        ("island", "the sea is to your east", "3,0 3,1 3,2"),
        ("island", "9,9", ""),
        ("island", "next to the palm tree", ""),
        ("island", "the top left corner of the moon", ""),
        ("navigation", "the back left room", "back_left"),
        ("navigation", "the very first room", "start"),
        ("navigation", "the room on your right", "front_right"),
        ("navigation", "a back room", "back_left back_right"),
        ("navigation", "the kitchen", ""),
        (LAKE, "square 14", "14"),
        (LAKE, "the top right corner", "3"),
        (LAKE, "the holes", "5 7 11 12"),
        (LAKE, "the hole on square 5", "5"),
        (LAKE, "the hole on square 6", ""),
        (WAREHOUSE, "the door", "0,0"),
        (WAREHOUSE, "the pit at 2,3", "2,3"),
    ],
)
def test_a_description_is_of_these_states_or_of_none(scenario, words, states):
    robot = load_robot(scenario)
    here = "1,1" if scenario == "island" else robot.begin(0).state
    assert set(states_described(robot, words, here)) == set(states.split())


def test_features_describe_every_state_that_has_them():
    arm = load_robot("arm")
    found = states_described(arm, "carrying a blue block over the left table", arm.begin(0).state)
    assert {tuple(state.split(",")[2:]) for state in found} == {("blue", "left")}
