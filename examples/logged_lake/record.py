"""Writes runs.csv: 300 runs of a hand-written walker on FrozenLake, one row for each move."""

import csv
from pathlib import Path
from random import Random

import gymnasium

ACTIONS = ["left", "down", "right", "up"]
USUAL = [0, 3, 3, 3, 0, 0, 2, 0, 3, 1, 0, 0, 0, 2, 1, 0]  # The action for each square.

env, rng = gymnasium.make("FrozenLake-v1"), Random(0)
with Path(__file__).with_name("runs.csv").open("w", newline="") as file:
    log = csv.writer(file)
    log.writerow(["episode", "state", "action", "next_state", "ending", "row"])
    for episode in range(300):
        state, ending = env.reset(seed=episode)[0], ""
        while not ending:
            action = USUAL[state] if rng.random() < 0.9 else rng.randrange(4)
            after, reward, terminated, truncated, _ = env.step(action)
            ending = "success" if reward else "failure" if terminated else "timeout" * truncated
            log.writerow([episode, state, ACTIONS[action], after, ending, state // 4])
            state = after
