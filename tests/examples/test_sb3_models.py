"""Every kind of Stable-Baselines3 model plays as it does in its own library."""

import re

import numpy as np
import pytest

from policies.assembly import load_robot
from tests.examples.conftest import output_of


@pytest.fixture(scope="module")
def folder(copy_of):
    return copy_of("pendulum")


@pytest.fixture(scope="module")
def found(folder):
    return output_of("sb3_models.py", folder)


@pytest.mark.parametrize(
    "kind",
    [
        *("TD3", "TQC", "A2C", "QR-DQN", "HER", "MaskablePPO", "RecurrentPPO"),
        *("stacked RecurrentPPO", "normalized, then stacked", "stacked, then normalized"),
        "normalized DQN",
    ],
)
def test_a_model_takes_the_actions_that_its_own_predict_gives(found, kind):
    theirs, ours = map(np.array, found["played"][kind])
    assert len(ours) > 3
    assert ours == pytest.approx(theirs, abs=1e-6)


def test_the_two_rollouts_that_find_an_outcome_fixed_are_rounded_as_real_play_is(found):
    alone, in_a_pair = found["pair"]
    assert in_a_pair == alone


@pytest.mark.parametrize(
    ("slip", "message"),
    [
        ("on-policy, statistics lost", "trained with VecNormalize.*`vec_normalize`"),
        ("off-policy, statistics lost", "trained with VecNormalize"),
        ("statistics of another run", "statistics.pkl was not saved at the same time"),
        ("needs no statistics", "^$"),
        ("no masks", "trained with action masks, but this environment gives none"),
        ("nothing to sample", "no action probabilities"),
        ("rescaled", r"trained with the actions Box\(-2.0, 2.0"),
    ],
)
def test_a_model_that_would_play_wrongly_is_refused(found, slip, message):
    assert re.search(message, found["refusals"][slip])


def test_the_sac_example_draws_and_forecasts_as_plain_episodes_do(folder, found):
    plain = found["sac"]
    (folder / "short.yml").write_text(
        "extends: pendulum.yml\nmove_limit: 20\nrollouts: {count: 200}\n"
        f"success: {{return_above: {plain['upper_quartile_after_two_clockwise']}}}"
    )
    robot = load_robot(str(folder / "short.yml"))
    episode = robot.begin(1)
    resting = np.mean(np.abs(plain["torques"]) < 1)
    assert robot.probabilities(episode)["rest"] == pytest.approx(resting, abs=0.06)
    chance = robot.outlook(episode, ["clockwise"] * 2).success.probability
    assert chance == pytest.approx(0.25, abs=0.12)

    while not episode.ending:
        episode = episode.then(robot.move(episode))
    assert len({move.value for move in episode.moves}) == 20
    assert {move.cause for move in episode.moves} == {"best", "drawn"}
