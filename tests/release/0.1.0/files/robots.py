"""The environments and the agent that the scenario files beside this one name."""

import gymnasium
from gymnasium import spaces


class Mop(gymnasium.Env):
    """Wiping takes one unit of water and often misses. Scrubbing takes two and rarely does."""

    action_space = spaces.Discrete(2)
    observation_space = spaces.Tuple((spaces.Discrete(4), spaces.Discrete(7)))

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.puddles, self.water = 3, 6
        return (self.puddles, self.water), {}

    def step(self, action):
        self.puddles -= self.np_random.random() < (0.5, 0.9)[action]
        self.water = max(0, self.water - 1 - int(action))
        dry = self.puddles == 0
        return (self.puddles, self.water), float(dry), dry or not self.water, False, {"dry": dry}


class Ledge(gymnasium.Env):
    """Creeping may get nowhere. A leap may fall back to the start, with a reward of -10."""

    action_space = spaces.Discrete(2)
    observation_space = spaces.Discrete(4)

    def __init__(self):
        self.P = {
            s: {
                0: [(0.6, min(s + 1, 3), 0, False), (0.4, s, 0, False)],
                1: [(0.7, min(s + 2, 3), 0, False), (0.3, 0, -10, False)],
            }
            for s in range(4)
        }

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.s = 0
        return self.s, {}

    def step(self, action):
        likely, unlikely = self.P[self.s][action]
        _, self.s, reward, ended = likely if self.np_random.random() < likely[0] else unlikely
        return self.s, reward, ended, False, {}


def leap_sometimes(observation):
    return [0.25, 0.75] if observation == 1 else [0.8, 0.2]
