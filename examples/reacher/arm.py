"""MuJoCo's two-jointed arm with shaky motors, a controller for it, and its rule of success."""

import gymnasium
import numpy as np

UPPER_ARM, FOREARM = 0.1, 0.11  # Metres.


class ShakyMotors(gymnasium.ActionWrapper):
    def action(self, action):
        return action + self.np_random.normal(0, 0.1, 2)


def make(render_mode=None):
    return ShakyMotors(gymnasium.make("Reacher-v5", render_mode=render_mode))


def touches(observation):
    return np.hypot(*observation[8:10]) < 0.01


class Pid:
    """Turns each joint to the angle that puts the fingertip on the target.

    The sum of its past errors is memory, so it is a class, and each rollout gets its own copy.
    """

    def reset(self):
        self.summed = np.zeros(2)

    def act(self, observation):
        x, y = observation[4:6]
        bend = (x * x + y * y - UPPER_ARM**2 - FOREARM**2) / (2 * UPPER_ARM * FOREARM)
        elbow = np.arccos(np.clip(bend, -1, 1))
        lead = np.arctan2(FOREARM * np.sin(elbow), UPPER_ARM + FOREARM * np.cos(elbow))
        error = [np.arctan2(y, x) - lead, elbow] - np.arctan2(observation[2:4], observation[:2])
        error[0] = (error[0] + np.pi) % (2 * np.pi) - np.pi  # The shoulder can turn either way.
        self.summed = 0.8 * self.summed + error
        return np.clip(0.8 * error + 0.01 * self.summed - 0.11 * observation[6:8], -1, 1)
