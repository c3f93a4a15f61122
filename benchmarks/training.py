"""Steps a second of SARSA on slippery FrozenLake 8x8: ours, table-rl's and a plain loop's.

Ours also keeps the memory-based and learning-based estimators; the peers learn only Q.
All three are timed in turn, several times over, and the best time of each counts.
"""

import random
import sys
import time
from collections.abc import Callable

import gymnasium
import numpy as np
from table_rl.explorers import ConstantEpsilonGreedy
from table_rl.learners import SARSA
from table_rl.step_size_schedulers.basic_step_size_schedulers import ConstantStepSize

from policies.learning.config import TrainingConfig
from policies.learning.tabular_learning import learn
from policies.tabular.mdp import FAILURE, GOES_ON, SUCCESS, TabularMDP, Transition

ROUNDS = 5
TARGETS = {"table-rl": 300, "plain Gymnasium loop": 100}
SETTINGS = TrainingConfig(episodes=100_000, gamma=0.99, move_limit=200)


def lake() -> gymnasium.Env:
    env = gymnasium.make("FrozenLake8x8-v1")
    env.reset(seed=0)
    return env


def lake_model() -> TabularMDP:
    table = lake().unwrapped.P  # type: ignore[attr-defined]
    transitions = (
        Transition(state, action, to, p, reward, (FAILURE, SUCCESS)[reward > 0] if end else GOES_ON)
        for state, row in table.items()
        for action, outcomes in row.items()
        for p, to, reward, end in outcomes
    )
    return TabularMDP.of(list(map(str, table)), "0123", {0: 1.0}, transitions)


def ours() -> int:
    experience = learn(lake_model(), SETTINGS).experience
    return experience.steps if experience else 0


def table_rl(steps: int = 10_000) -> int:
    env, explorer = lake(), ConstantEpsilonGreedy(SETTINGS.epsilon, 4)
    agent = SARSA(64, 4, ConstantStepSize(SETTINGS.alpha), explorer, SETTINGS.gamma)
    state, _ = env.reset()
    for _step in range(steps):
        state, reward, terminated, truncated, _ = env.step(agent.act(state, True))
        agent.observe(state, reward, terminated, truncated, True)
        if terminated or truncated:
            state, _ = env.reset()
    return steps


def plain_loop(steps: int = 25_000) -> int:
    env, q = lake(), np.zeros((64, 4))

    def choose(state: int) -> int:
        return random.randrange(4) if random.random() < SETTINGS.epsilon else int(q[state].argmax())

    state, _ = env.reset()
    action = choose(state)
    for _step in range(steps):
        after, reward, terminated, truncated, _ = env.step(action)
        following = choose(after)
        target = float(reward) + SETTINGS.gamma * q[after, following] * (not terminated)
        q[state, action] += SETTINGS.alpha * (target - q[state, action])
        state, action = after, following
        if terminated or truncated:
            state, _ = env.reset()
            action = choose(state)
    return steps


def speed(run: Callable[[], int]) -> float:
    began = time.process_time()
    return run() / (time.process_time() - began)


def main() -> None:
    runs: dict[str, Callable[[], int]] = {"robowhy": ours}
    runs |= zip(TARGETS, (table_rl, plain_loop), strict=True)
    ours()  # Compiles the loop, or loads it.
    rounds = [[speed(run) for run in runs.values()] for _ in range(ROUNDS)]
    best = dict(zip(runs, np.max(rounds, axis=0), strict=True))
    print(f"{'robowhy':22}{best['robowhy']:14,.0f} steps/s")
    ratios = {peer: best["robowhy"] / best[peer] for peer in TARGETS}
    for peer, target in TARGETS.items():
        print(f"{peer:22}{best[peer]:14,.0f} steps/s   ours is {ratios[peer]:.0f}x (aim {target}x)")
    sys.exit(any(ratios[peer] < target for peer, target in TARGETS.items()))


if __name__ == "__main__":
    main()
