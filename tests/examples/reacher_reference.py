"""Run in the example's folder by the second interpreter: plain episodes of the arm."""

import json

import arm
import numpy as np

env = arm.make()


def play(luck, named=None):
    """Three moves as seed 3 has them, then perhaps a named one, and the rest under other luck."""
    observation, _ = env.reset(seed=3)
    agent, torques = arm.Pid(), []
    agent.reset()
    for move in range(17):
        torques.append(agent.act(observation).tolist())
        if move == 3:
            env.unwrapped.np_random = np.random.default_rng(luck)
        observation, *_ = env.step(np.float32(named if named and move == 3 else torques[-1]))
        if arm.touches(observation):
            return True, torques
    return False, torques


def rate(named=None):
    return np.mean([play(luck, named)[0] for luck in range(200)])


print(json.dumps({"torques": play(0)[1][:4], "own": rate(), "right": rate([-1, 0])}))
