"""Environments whose agents see less than there is, or see it under names."""

import os
import time
from pathlib import Path

import gymnasium
import numpy as np
from gymnasium import spaces


class Doors(gymnasium.Env):
    """The prize is at the right end three times in four. A `sign` in cell 3 tells which."""

    observation_space, action_space = spaces.Discrete(6), spaces.Discrete(2)

    def __init__(self, sign=False):
        self.sign, self.resets = sign, 0

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.resets += 1
        self.at, self.prize = 2, 4 * (self.np_random.random() < 0.75)
        return self.at, {}

    def step(self, action):
        self.at += 1 if action else -1
        seen = 5 if self.sign and (self.at, self.prize) == (3, 0) else self.at
        return seen, float(self.at == self.prize), self.at in (0, 4), False, {}


class Throw(gymnasium.Env):
    """No two episodes begin alike. It sees the distance to the target, but perhaps not the wind."""

    observation_space, action_space = spaces.Box(-9, 9, (2,)), spaces.Discrete(2)

    def __init__(self, shows_wind):
        self.shows_wind = shows_wind

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.target, self.wind = self.np_random.uniform(-1, 1, 2)
        return np.array([self.target - 3, self.wind * self.shows_wind], np.float32), {}

    def step(self, action):
        return np.zeros(2, np.float32), float(self.wind > 0), True, False, {}


class Lock(gymnasium.Env):
    """Three turns of the key open it, and nothing shows until then."""

    observation_space, action_space = spaces.Discrete(2), spaces.Discrete(2)

    def reset(self, *, seed=None, options=None):
        self.turns = 0
        return 0, {}

    def step(self, action):
        self.turns += action
        is_open = self.turns == 3
        return int(is_open), float(is_open), is_open, False, {}


class Rover(gymnasium.Env):
    """Driving takes 10 from the battery, and an empty one is the end. It must drive 20 times."""

    action_space = spaces.Discrete(2)
    observation_space = spaces.Dict(
        {"battery_level": spaces.Box(0, 100, (1,)), "wind": spaces.Box(-1, 1, (2,))}
    )

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.battery, self.driven = 45, 0
        return self.seen(), {}

    def seen(self):
        wind = self.np_random.uniform(-1, 1, 2).astype(np.float32)
        return {"wind": wind, "battery_level": np.array([self.battery], np.float32)}

    def step(self, action):
        self.battery, self.driven = self.battery + (-10 if action else 30), self.driven + action
        arrived = self.driven == 20
        return self.seen(), float(arrived), arrived or self.battery < 0, False, {}


class SlowCoin(gymnasium.Env):
    """Each process that tosses it leaves a file behind. The file `bias` is read once."""

    observation_space, action_space = spaces.Discrete(2), spaces.Discrete(2)

    def __init__(self):
        self.bias = float(Path("bias").read_text())

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        return 0, {}

    def step(self, action):
        with Path(f"tosses by {os.getpid()}").open("a") as file:
            file.write(".")
        time.sleep(0.003)
        return 1, float(np.random.random() < self.bias), True, False, {}


def flat_rover():
    return gymnasium.wrappers.FlattenObservation(Rover())


def second(observation):
    return 1


def drive(observation):
    battery = observation["battery_level"] if isinstance(observation, dict) else observation
    return int(battery[0] >= 50)


def describe(observation):
    return {"flat": observation[0] < 50, "weather": "fair" if observation[1] < 0 else "foul"}


def measure(observation):
    return {"battery": observation[0]}


def describe_lake(square):
    return {"row": ("top", "upper", "lower", "bottom")[square // 4]}
