"""Run by the second interpreter: barely trained models of each kind, each played twice.

One episode is played by Stable-Baselines3's `predict` and wrappers, and one by robowhy's worker.
They share this process because importing torch takes longer than all the rest.
"""

import json
import runpy
import sys
from pathlib import Path

import gymnasium
import numpy as np
from sb3_contrib import QRDQN, TQC, MaskablePPO, RecurrentPPO
from sb3_contrib.common.wrappers import ActionMasker
from stable_baselines3 import A2C, DQN, SAC, TD3, HerReplayBuffer
from stable_baselines3.common.envs import BitFlippingEnv
from stable_baselines3.common.vec_env import DummyVecEnv, VecFrameStack, VecNormalize

from policies.gym.worker import agents, sb3
from policies.gym.worker.environment import EndConditions, Environment, Run
from policies.gym.worker.fault import Fault

MOVES, NAMED = 12, 3
ON = {"n_steps": 16, "seed": 0}
OFF = {"learning_starts": 1000, "buffer_size": 100, "seed": 0}


def cart():
    return gymnasium.make("CartPole-v1")


def pendulum():
    return gymnasium.make("Pendulum-v1")


def car():
    return gymnasium.make("MountainCar-v0")


def masked_taxi():
    return ActionMasker(
        gymnasium.make("Taxi-v4"), lambda env: env.unwrapped.action_mask(env.unwrapped.s)
    )


def bits():
    return BitFlippingEnv(16, continuous=True, max_steps=MOVES)


def stacked(venv):
    return VecFrameStack(venv, 3)


HER = {"replay_buffer_class": HerReplayBuffer, **OFF}
MODELS = {
    "TD3": (TD3, OFF, pendulum),
    "TQC": (TQC, OFF, pendulum),
    "A2C": (A2C, {**ON, "use_sde": True}, pendulum),
    "QR-DQN": (QRDQN, OFF, cart),
    "HER": (SAC, HER, bits),
    "MaskablePPO": (MaskablePPO, {**ON, "batch_size": 16}, masked_taxi),
    "RecurrentPPO": (RecurrentPPO, {**ON, "batch_size": 16}, pendulum),
    "stacked RecurrentPPO": (RecurrentPPO, {**ON, "batch_size": 16}, pendulum, stacked),
    "normalized, then stacked": (A2C, ON, pendulum, VecNormalize, stacked),
    "stacked, then normalized": (A2C, ON, pendulum, stacked, VecNormalize),
    "normalized DQN": (DQN, OFF, car, VecNormalize),
}


def trained(name, algorithm, settings, make, *wrappers):
    venv = DummyVecEnv([make])
    for wrapper in wrappers:
        venv = wrapper(venv)
    policy = "MultiInputPolicy" if make is bits else "MlpPolicy"
    small = {"net_arch": [16]}
    if algorithm is RecurrentPPO:
        policy, small["lstm_hidden_size"] = "MlpLstmPolicy", 8
    model = algorithm(policy, venv, policy_kwargs=small, **settings)
    model.learn(40).save(Path(name, "model.zip"))
    if normalizer := model.get_vec_normalize_env():
        normalizer.save(Path(name, "statistics.pkl"))
        normalizer.training = False
    return model, venv


def by_the_library(model, venv):
    """Its own actions, though the first few are replaced by a named one."""
    venv.seed(5)
    observation, state, actions = venv.reset(), None, []
    space = venv.action_space
    for move in range(MOVES):
        legal = venv.env_method("action_masks") if isinstance(model, MaskablePPO) else None
        masks = {"action_masks": np.array(legal)} if legal else {}
        action, state = model.predict(observation, state, deterministic=True, **masks)
        if move >= NAMED or legal:
            actions.append(action[0].tolist())
        else:
            action = np.zeros((1, *space.shape), space.dtype)
        observation, _, done, _ = venv.step(action)
        if done[0]:
            break
    return actions


def loaded(name, make, sample=False, nearby=None):
    world = Environment(lambda _: make(), EndConditions(), None)
    nearby = [str(path) for path in Path(name).glob("*.pkl")] if nearby is None else nearby
    policy = sb3.load(world, f"{name}/model.zip", None, nearby, sample, ".")
    return world, agents.masked(policy) if world.read_mask else policy


def by_the_worker(world, policy):
    run, actions = Run(world, world.make(), 5), []
    while run.moves < NAMED and not world.read_mask:
        run.step(len(world.actions) // 2 if world.points else 0)
    while run.moves < MOVES and not run.ending:
        run = run.copy()
        # Beside another episode, which must not disturb its memory.
        prediction = policy([Run(world, world.first, 9), run, run.copy()])[1]
        action = prediction.exactly(prediction.choice.index(1))
        actions.append(list(action.value) if world.points else action)
        run.step(action)
    return actions


def alone_and_in_a_pair(world, policy):
    runs = [Run(world, world.make(), seed) for seed in range(20)]
    return [[policy([run] * count)[0].values for run in runs] for count in (1, 2)]


def refusal(*arguments, **keys):
    try:
        loaded(*arguments, **keys)
    except Fault as fault:
        return str(fault)
    return ""


def sac():
    """The example's model: its first torques, and how often it does as well as it usually does."""
    sys.argv[1:] = ["150"]
    model = runpy.run_path("train.py")["model"]
    envs = [pendulum() for _ in range(200)]
    seen, returns = np.array([env.reset(seed=1)[0] for env in envs]), np.zeros(len(envs))
    first = {"torques": model.predict(np.repeat(seen, 10, 0))[0].ravel().tolist()}
    for move in range(20):
        torques = np.full((len(envs), 1), -2.0) if move < 2 else model.predict(seen)[0]
        for index, env in enumerate(envs):
            seen[index], reward, *_ = env.step(torques[index])
            returns[index] += reward
    return {**first, "upper_quartile_after_two_clockwise": np.quantile(returns, 0.75)}


played = {}
for name, (algorithm, settings, make, *wrappers) in MODELS.items():
    theirs = by_the_library(*trained(name, algorithm, settings, make, *wrappers))
    played[name] = theirs, by_the_worker(*loaded(name, make))
trained("plain DQN", DQN, OFF, car)
trained("another run", A2C, {**ON, "seed": 1}, pendulum, VecNormalize)
others = ["normalized DQN/statistics.pkl"], ["another run/statistics.pkl"]
refusals = {
    "on-policy, statistics lost": refusal("another run", pendulum, nearby=[]),
    "off-policy, statistics lost": refusal("normalized DQN", car, nearby=[]),
    "statistics of another run": refusal("normalized, then stacked", pendulum, nearby=others[1]),
    "needs no statistics": refusal("plain DQN", car, nearby=others[0]),
    "no masks": refusal("MaskablePPO", lambda: gymnasium.make("Taxi-v4")),
    "nothing to sample": refusal("TD3", pendulum, sample=True),
    "rescaled": refusal("TD3", lambda: gymnasium.wrappers.RescaleAction(pendulum(), -1.0, 1.0)),
}
pair = alone_and_in_a_pair(*loaded("TQC", pendulum))
print(json.dumps({"played": played, "pair": pair, "refusals": refusals, "sac": sac()}))
