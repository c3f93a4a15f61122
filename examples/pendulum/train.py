"""Trains a small SAC, in about a minute. An argument gives another number of steps."""

import sys
from pathlib import Path

from stable_baselines3 import SAC

steps = int(sys.argv[1]) if sys.argv[1:] else 8_000
model = SAC(
    "MlpPolicy", "Pendulum-v1", learning_rate=0.002, policy_kwargs={"net_arch": [64, 64]}, seed=0
)
model.learn(steps)
model.save(Path(__file__).with_name("sac.zip"))
