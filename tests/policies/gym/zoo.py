"""Environments and agents as people write them, for better and worse."""

import ctypes
import itertools
import os
import random
import signal
import subprocess
import threading
import time
from pathlib import Path

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.envs.toy_text import FrozenLakeEnv
from gymnasium.utils import EzPickle

MODULE_DICE = np.random.default_rng()
LAKES, ICE = itertools.count(), str.maketrans("01", "FH")


class Ladder(gymnasium.Env):
    """Rungs 10 to 13. Action -1 rests. Action 0 climbs, and holds with a chance of 0.8."""

    def __init__(self, rng="gymnasium"):
        self.action_space = spaces.Discrete(2, start=-1)
        self.observation_space = spaces.Discrete(4, start=10)
        self.rng, self.own = rng, np.random.RandomState() if rng == "own" else None

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.rung = 10
        return self.rung, {}

    def roll(self):
        sources = {
            "gymnasium": self.np_random,
            "own": self.own,
            "module": MODULE_DICE,
            "numpy": np.random,
            "python": random,
            "system": random.SystemRandom(),
        }
        return sources[self.rng].random()

    def step(self, action):
        assert action in (-1, 0)
        if action == 0 and self.roll() > 0.8:
            return self.rung, -1, True, False, {"on_top": False}
        self.rung += action + 1
        top = self.rung == 13
        return self.rung, int(top), top, False, {"on_top": top}


class TabledLadder(Ladder):
    def __init__(self, claims=0.8):
        super().__init__()
        self.P = {
            rung: {
                -1: [(1, rung, 0, False)],
                0: [(claims, rung + 1, int(rung == 12), rung == 12), (1 - claims, rung, -1, True)],
            }
            for rung in (10, 11, 12)
        }


class DrawnLadder(TabledLadder):
    """No attribute holds its state as it is observed, so it cannot be put into one."""

    metadata = {"render_modes": ["ansi"]}  # noqa: RUF012
    rung = property(lambda self: self.up + 10, lambda self, rung: setattr(self, "up", rung - 10))

    def render(self):
        return "#" * self.up + "\x1b[41m.\x1b[0m\x07"


class ForgetfulLadder(Ladder, EzPickle):
    """A copy is a new ladder, as it is of a Box2D environment."""

    def __init__(self):
        Ladder.__init__(self)
        EzPickle.__init__(self)
        self.rung = 10


class Engine:
    rung = 10

    def __deepcopy__(self, memo):
        return Engine()


class EngineLadder(Ladder):
    """Only a part of it starts afresh when copied."""

    rung = property(lambda self: self.engine.rung, lambda self, n: setattr(self.engine, "rung", n))

    def __init__(self):
        super().__init__()
        self.engine = Engine()


class LockedLadder(Ladder):
    def __init__(self):
        super().__init__()
        self.lock = threading.Lock()


class SealedLadder(LockedLadder):
    """Its generator is out of reach, as one in a C library is."""

    def reset(self, *, seed=None, options=None):
        self.roll = random.Random(seed).random
        return super().reset(seed=seed)


class TiringLadder(TabledLadder):
    def reset(self, *, seed=None, options=None):
        self.tries = 0
        return super().reset(seed=seed)

    def step(self, action):
        self.tries += 1
        rung, reward, ended, _, info = super().step(action)
        return rung, reward, ended, self.tries == 2, info


class NoisyLadder(Ladder):
    def step(self, action):
        print('{"result": null}', end="")
        os.write(1, b"\x1erobowhy {}\n\xff")
        return super().step(action)


class FragileLadder(Ladder):
    """A file beside the scenario makes it break."""

    def step(self, action):
        for trouble in Path().glob("trouble-*"):
            print("about to break", flush=True)
            if trouble.name == "trouble-crash":
                os.kill(os.getpid(), signal.SIGKILL)
            time.sleep(600 if trouble.name == "trouble-hang" else 0)
            raise ValueError("the rung is rotten")
        return super().step(action)


class SlowLadder(FragileLadder):
    def step(self, action):
        time.sleep(0.1 if Path("slow").exists() else 0)
        return super().step(action)


class SpawningLadder(Ladder):
    """Starts two simulators, one in a session of its own. A file `stuck` hangs it in C code."""

    def reset(self, **arguments):
        if not Path("pids").exists():
            started = [
                subprocess.Popen(["sleep", "600"], start_new_session=own) for own in (False, True)
            ]
            Path("pids").write_text(" ".join(map(str, [os.getpid(), *(s.pid for s in started)])))
        return super().reset(**arguments)

    def step(self, action):
        if Path("stuck").exists():
            Path("stuck").unlink()
            ctypes.PyDLL(None).sleep(600)  # It holds the GIL.
        return super().step(action)


class OldLadder(Ladder):
    def step(self, action):
        return 10, 0, False, {}


class WindyLake(FrozenLakeEnv):
    def step(self, action):
        return super().step(0 if self.np_random.random() < 1e-6 else action)


def restless_lake():
    """Every one that is made differs from the last, in a corner that no play can reach."""
    return FrozenLakeEnv(desc=["SFH" + format(next(LAKES), "08b").translate(ICE), "FGHHHHHHHHH"])


def mirrored_lake():
    lake = gymnasium.make("FrozenLake-v1", is_slippery=False)
    return gymnasium.wrappers.TransformAction(lake, lambda action: 3 - action, lake.action_space)


def climb(observation):
    return np.int64(0)


def rest(observation):
    return "rest"


def ladder_values(observation):
    return np.array([0.1, 0.81], np.float32)


def ladder_odds(observation):
    return [0.25, 0.75]


def dither(observation):
    return random.choice((-1, 0))


def first(observation):
    return 0


def balance(observation):
    return int(observation[2] + observation[3] > 0)


def eastward(cell):
    return "south" if cell == "0,0" else "east"
