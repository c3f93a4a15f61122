"""A MuJoCo arm with continuous actions, a controller with memory, and success by a function."""

import numpy as np
import pytest

from policies.assembly import load_robot
from tests.examples.conftest import output_of


def test_the_arm_plays_and_forecasts_as_plain_episodes_do(copy_of):
    folder = copy_of("reacher")
    plain = output_of("reacher_reference.py", folder)
    robot = load_robot(str(folder / "reacher.yml"))
    episode = robot.begin(3)
    for _ in range(4):
        episode = episode.then(robot.move(episode))
    assert np.array([move.value for move in episode.moves]) == pytest.approx(
        np.array(plain["torques"])
    )

    assert plain["own"] - plain["right"] > 0.26  # So neither could pass for the other.
    before, made = episode.before(-1), episode.moves[-1].action
    for name, moves in {"own": [made], "right": ["right"]}.items():
        chance = robot.outlook(before, moves).success.probability
        assert chance == pytest.approx(plain[name], abs=0.13), name
