"""Worlds with continuous actions or with masks, and agents for them, with and without memory."""

import threading

import gymnasium
import numpy as np
from gymnasium import spaces


class Slider(gymnasium.Env):
    """It has three pushes to end up within 0.05 of 0.9. Its reward is each push."""

    action_space = spaces.Box(-1, 1, (1,))
    observation_space = spaces.Box(-3, 3, (1,))

    def reset(self):
        self.at, self.pushes = np.zeros(1, np.float32), 0
        return self.at, {}

    def step(self, action):
        assert action in self.action_space
        self.at += action  # In place, as many environments do.
        self.pushes += 1
        return self.at, float(action[0]), self.pushes == 3, False, {}


def arrived(obs, terminated):
    return terminated and abs(obs[0] - 0.9) < 0.05


def nudge(observation):
    return [0.3]


class Repeater:
    """Pushes again as far as it last moved, so it must have seen every observation just once."""

    def reset(self):
        self.last = None

    def act(self, observation):
        push = [0.3] if self.last is None else observation - self.last
        self.last = observation
        return push


class Locked(Repeater):
    def __init__(self):
        self.lock = threading.Lock()


speed = 0.0


def smoothed(observation):
    global speed
    speed = 0.5 * speed + 0.5 * float(observation[1])
    return 2 if speed >= 0 else 0


class Smoothed:
    def reset(self):
        self.speed = 0.0

    def act(self, observation):
        self.speed = 0.5 * self.speed + 0.5 * float(observation[1])
        return 2 if self.speed >= 0 else 0


class Stones(gymnasium.Env):
    """Stones 0 to 3. It can leap only from stone 1. After the first stone, half its steps fail."""

    action_space = spaces.Discrete(3)
    observation_space = spaces.Discrete(4)

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.stone = 0
        return 0, {"action_mask": self.mask()}

    def mask(self):
        return np.array([1, 1, self.stone == 1], np.int8)

    def step(self, action):
        assert self.mask()[action], "an impossible move was made"
        fell = action == 1 and self.stone > 0 and self.np_random.random() < 0.5
        self.stone += action
        won = self.stone == 3 and not fell
        return self.stone, float(won), won or fell, False, {"action_mask": self.mask()}


def leaping_values(stone):
    return [0.0, 0.5, 1.0]


def leap(stone):
    return 2
