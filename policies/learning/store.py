"""Trained agents on disk: plain arrays with a format version, and never a pickle."""

import hashlib
import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path

import msgspec
import numpy as np
from numpy.typing import NDArray

from policies.errors import UserError
from policies.folders import build_once, home
from policies.learning.agent import Agent, Experience
from policies.learning.config import TrainingConfig
from policies.progress import Progress, silently
from policies.tabular.mdp import TabularMDP

FORMAT = 1
_METHOD = 2  # Raise it when the same settings come to learn other values, so that agents retrain.

Arrays = Mapping[str, NDArray]


def agent_path(name: str, *inputs: bytes) -> Path:
    """Where an agent is kept. Its inputs are in the name, so a change to them trains anew."""
    digest = hashlib.sha256(b"%d" % _METHOD)
    for part in inputs:
        digest.update(hashlib.sha256(part).digest())
    plain_name = re.sub(r"[^A-Za-z0-9_-]+", "_", name)[:40]
    return home("agents") / f"{plain_name}-{digest.hexdigest()[:16]}.npz"


def stored(
    path: Path, make: Callable[[], Arrays], *, afresh: bool = False, progress: Progress = silently
) -> Arrays:
    """The arrays at `path`. If there are none, one process makes them while the others wait."""

    def save(partial: Path) -> None:
        np.savez_compressed(partial, format=FORMAT, **make())

    waiting = "Waiting for another process to train the agent"
    return _read(build_once(path, save, waiting=waiting, afresh=afresh, progress=progress))


def damaged(path: Path) -> UserError:
    return UserError(
        f"The stored agent {path} is damaged. "
        "Delete it, or run `robowhy train` on its scenario, to train it again."
    )


def _read(path: Path) -> Arrays:
    try:
        with path.open("rb") as file, np.load(file, allow_pickle=False) as archive:
            arrays = dict(archive)
        version = int(arrays.pop("format"))
    except Exception as error:  # NumPy, zipfile and zlib each raise several kinds.
        raise damaged(path) from error
    if version > FORMAT:
        raise UserError(
            f"The stored agent {path} has format {version}, and this robowhy reads up to {FORMAT}. "
            "Upgrade robowhy, or run `robowhy train` on its scenario to replace it."
        )
    return arrays


def table_path(name: str, mdp: TabularMDP, training: TrainingConfig) -> Path:
    arrays = (mdp.start, mdp.first, mdp.to, mdp.probability, mdp.reward, mdp.ending)
    settings = msgspec.json.encode([training, mdp.shape, mdp.outlasting])
    return agent_path(name, settings, *(array.tobytes() for array in arrays))


def stored_agent(
    name: str,
    mdp: TabularMDP,
    training: TrainingConfig,
    *,
    retrain: TrainingConfig | None = None,
    tune: Callable[[TrainingConfig, str], Agent] | None = None,
    progress: Progress = silently,
) -> Agent:
    """The agent of the scenario with this model and training, which is trained if need be.

    With `retrain` it is trained afresh with those settings, and is the scenario's from then on.
    `tune` trains in place of plain learning. It is given the settings and the name of the task.
    """

    def train() -> Arrays:
        task = f"Training the {name} agent"
        progress(task, None)
        from policies.learning.tabular_learning import learn  # Importing numba takes a while.

        asked = retrain or training
        agent = tune(asked, task) if tune else learn(mdp, asked, progress, task)
        seen = {key: np.asarray(value) for key, value in vars(agent.experience).items()}
        if agent.tuned and (used := agent.training):
            seen |= {"algorithm": np.array(used.algorithm), "gamma": np.array(used.gamma)}
        return {"choice": agent.choice, "q": np.asarray(agent.q), **seen}

    path = table_path(name, mdp, training)
    arrays = stored(path, train, afresh=retrain is not None, progress=progress)
    try:
        choice, q, tries, successes, p, policy = (
            arrays[key].reshape(mdp.shape)
            for key in ("choice", "q", "tries", "successes", "p", "policy")
        )
        episodes, move_limit, seed = (int(arrays[k]) for k in ("episodes", "move_limit", "seed"))
        chosen = {key: arrays[key].item() for key in ("algorithm", "gamma") if key in arrays}
    except (KeyError, TypeError, ValueError) as error:
        raise damaged(path) from error
    generalises = mdp.view is not None
    seen = Experience(tries, successes, p, episodes, policy, move_limit, seed, generalises)
    used = replace(training, episodes=episodes, seed=seed, **chosen)
    return Agent(choice, q, seen, used, tuned=bool(chosen))
