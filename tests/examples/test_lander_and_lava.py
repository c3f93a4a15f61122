"""What the two examples say, against rollouts that use no code of ours."""

import re
import runpy

import gymnasium
import numpy as np
import pytest
from scipy.stats import fisher_exact

from actions.language.requests import Request
from tests.actions.visitor import Visitor
from tests.support import ROOT

EXAMPLES = ROOT / "examples"
LANDER, LAVA = "LunarLander-v3", "minigrid:MiniGrid-LavaGapS7-v0"
pilot = runpy.run_path(EXAMPLES / "lunar_lander/pilot.py")["act"]
walker = runpy.run_path(EXAMPLES / "lava/walker.py")["act"]


def visiting(name, tmp_path, count):
    path = tmp_path / f"{name}.yml"
    rollouts = f"{{count: {count}, seconds: 300, processes: 1}}"
    path.write_text(f'extends: "{EXAMPLES / name / path.name}"\nrollouts: {rollouts}\n')
    return Visitor(path, seed=1)


def replayed(env, visitor):
    """Puts it at the moment before the last move, and returns the observation there."""
    observation, _ = env.reset(seed=1)
    for move in visitor.episode.moves[:-1]:
        observation = env.step(visitor.robot.actions.index(move.action))[0]
    return observation


def played(name, visitor, plan, act, count):
    env, rng, wins = gymnasium.make(name), np.random.default_rng(0), 0
    for _ in range(count):
        observation = replayed(env, visitor)
        env.unwrapped.np_random = rng
        for made in range(visitor.robot.move_limit - len(visitor.episode.moves) + 1):
            action = plan[made] if made < len(plan) else act(observation)
            observation, reward, terminated, _, _ = env.step(action)
            if terminated:
                wins += reward > 0
                break
    return wins, count


def assert_alike(probability, count, plain):
    wins = round(probability * count)
    assert fisher_exact([[wins, count - wins], [plain[0], plain[1] - plain[0]]])[1] > 0.01


def test_the_lander_says_what_it_saw_and_how_long_it_could_have_coasted(tmp_path):
    visitor = visiting("lunar_lander", tmp_path, 40)
    visitor.ask("step", count=71)
    reply = visitor.ask("why_not", foil="nothing")
    assert reply.text.startswith("I fired the main engine because I was falling fast.")
    seen = replayed(gymnasium.make(LANDER), visitor)
    assert (seen[3] < -0.3, pilot(seen), pilot([*seen[:3], -0.1, *seen[4:]])) == (True, 2, 0)

    moves = int(re.search(r"not have mattered, but had I kept that up for (\d+)", reply.text)[1])
    assert_alike(reply.chances["main"], 40, played(LANDER, visitor, [2], pilot, 30))
    assert_alike(reply.chances["kept_up"], 40, played(LANDER, visitor, [0] * moves, pilot, 30))
    assert reply.chances["kept_up"] < 0.6
    assert played(LANDER, visitor, [0] * (moves // 2), pilot, 10)[0] >= 8


@pytest.fixture(scope="module")
def at_the_lava(tmp_path_factory):
    visitor = visiting("lava", tmp_path_factory.mktemp("lava"), 60)
    visitor.ask("step", count=2)
    assert visitor.last.action == "right"
    return visitor


def test_the_walker_names_the_lava(at_the_lava):
    env = gymnasium.make(LAVA)
    replayed(env, at_the_lava)
    assert env.unwrapped.grid.get(*env.unwrapped.front_pos).type == "lava"
    assert (
        "there was lava right in front of me, so if i had moved forward, i would have stepped "
        "into the lava" in at_the_lava.text("why_not", foil="forward").casefold()
    )


def test_asked_about_the_lava_the_walker_says_what_it_sees(at_the_lava):
    reply = at_the_lava.request(Request("check", thing="lava in front"))
    assert reply.text.startswith("The way ahead is clear")


def test_the_walkers_chances_are_those_of_plain_rollouts(at_the_lava):
    rng = np.random.default_rng(1)

    def act(observation):
        return rng.integers(7) if rng.random() < 0.05 else walker(observation)

    reply = at_the_lava.ask("why_not", foil="left")
    moves = reply.facts["kept_up"]["moves"]
    for name, plan, count in (("right", [1], 60), ("left", [0], 60), ("kept_up", [0] * moves, 50)):
        assert_alike(reply.chances[name], count, played(LAVA, at_the_lava, plan, act, 40))
