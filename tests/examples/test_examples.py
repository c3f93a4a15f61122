"""Each example's chance, against how often it succeeds when played without any code of ours."""

import runpy
import shutil

import gymnasium
import numpy as np
import pytest

from actions.language import vocabulary_of
from policies.assembly import load_robot
from tests.policies.contract import play
from tests.support import ROOT

EXAMPLES = ROOT / "examples"
EPISODES = 600


def example(name):
    return load_robot(str(EXAMPLES / name / f"{name}.yml"))


def overall_chance(robot):
    chances = robot.chance_map(robot.begin(0), "verified")
    starts = zip(robot.solution.mdp.states, robot.solution.mdp.start, strict=True)
    return sum(share * chances[state] for state, share in starts if share)


def success_rate(env, act, moves, succeeded, failed=lambda reward: False):
    env.reset(seed=0)
    wins = 0
    for _ in range(EPISODES):
        state, _ = env.reset()
        for _ in range(moves):
            state, reward, terminated, _, _ = env.step(act(state))
            if terminated or failed(reward):
                wins += succeeded(state, reward)
                break
    return wins / EPISODES


def about(chance):
    return pytest.approx(chance, abs=3.5 * (chance * (1 - chance) / EPISODES) ** 0.5)


def test_frozen_lake(tmp_path):
    runpy.run_path(shutil.copy(EXAMPLES / "frozen_lake/solve.py", tmp_path))
    assert (tmp_path / "q.csv").read_text() == (EXAMPLES / "frozen_lake/q.csv").read_text()
    q = np.loadtxt(tmp_path / "q.csv", delimiter=",", skiprows=1)
    env = gymnasium.make("FrozenLake-v1")
    played = success_rate(env, lambda state: q[state].argmax(), 100, lambda _, reward: reward > 0)
    assert played == about(overall_chance(example("frozen_lake")))


def test_taxi():
    robot, env = example("taxi"), gymnasium.make("Taxi-v4", is_rainy=True)
    played = success_rate(
        env, lambda s: robot.solution.agent.choice[s].argmax(), 25, lambda *_: True
    )
    assert played == about(overall_chance(robot))
    assert played > 0.9


def test_taxis_words_fit_gymnasiums_own_decoding():
    robot, taxi = example("taxi"), gymnasium.make("Taxi-v4").unwrapped
    episode = robot.begin(0, str(taxi.encode(4, 3, 4, 1)))
    words = vocabulary_of(robot.scenario)
    assert words.where(episode.state) == "at the blue stand with the passenger"
    assert {words.features[name].get(value) for name, value in robot.features(episode).items()} == {
        "the passenger is aboard",
        "the destination is the green stand",
        "the destination is to my north",
        "the destination is to my east",
        None,
    }


def test_cliff_walking():
    walk, dice = (
        runpy.run_path(EXAMPLES / "cliff_walking/walker.py")["act"],
        np.random.default_rng(0),
    )
    played = success_rate(
        gymnasium.make("CliffWalking-v1"),
        lambda state: dice.integers(4) if dice.random() < 0.1 else walk(state),
        25,
        lambda state, _: state == 47,
        lambda reward: reward == -100,
    )
    assert played == about(overall_chance(example("cliff_walking")))


@pytest.mark.parametrize("name", ["warehouse", "house"])
def test_a_world_drawn_in_the_file(name):
    robot = example(name)
    played = np.mean([play(robot, seed).ending == "success" for seed in range(EPISODES)])
    assert played == about(overall_chance(robot))
    assert robot.route(robot.begin(0)).ending == "success"


def test_vacuum():
    robot = example("vacuum")
    episode = robot.begin(0)
    assert vocabulary_of(robot.scenario).where(episode.state) == "at charge 6, with 3 left to clean"
    outcomes = robot.outcomes(episode, ["scrub"] * 3)
    assert (outcomes[0].ending, outcomes[0].probability) == ("success", about(0.95**3))
    assert robot.outlook(episode).success.probability > 0.8
