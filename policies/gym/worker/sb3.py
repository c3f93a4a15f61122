"""Models of Stable-Baselines3."""

from __future__ import annotations

import importlib
import json
import math
import pickle
import zipfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from . import loading, spaces
from .agents import Policy, Prediction, greedy, of_probabilities
from .environment import Environment
from .fault import Fault


def load(
    world: Environment, path: str, statistics: str | None, sample: bool, folder: str, names: Any
) -> Policy:
    loading.allow_imports(folder)  # For a network class of the user's own.
    has_q = _is_dqn(path)
    if has_q and sample:
        raise Fault("A DQN has no action probabilities to `sample`. Use `explore` instead.")
    sb3, torch, numpy = map(importlib.import_module, ("stable_baselines3", "torch", "numpy"))
    # Schedules are pickled functions, which often fail to load in another Python. Play needs none.
    unused = dict.fromkeys(("learning_rate", "clip_range"), 0.0)
    unused.update(dict.fromkeys(("lr_schedule", "exploration_schedule"), lambda _: 0.0))  # type: ignore[arg-type]
    model = (sb3.DQN if has_q else sb3.PPO).load(
        path, device="cpu", custom_objects={**unused, "buffer_size": 1}
    )
    model.policy.set_training_mode(False)
    _check_spaces(path, model, world)
    normalize = _normalizer(statistics, world) if statistics else None

    def policy(runs: Sequence[Any]) -> list[Prediction]:
        batch: Any = [run.observation for run in runs]
        if isinstance(batch[0], dict):
            batch = {key: numpy.array([seen[key] for seen in batch]) for key in batch[0]}
        else:
            batch = numpy.array(batch)
        tensor, _ = model.policy.obs_to_tensor(normalize(batch) if normalize else batch)
        with torch.no_grad():
            if has_q:
                rows = model.q_net(tensor).tolist()
            else:
                rows = model.policy.get_distribution(tensor).distribution.probs.tolist()
        if not math.isfinite(sum(map(sum, rows))):
            raise Fault(f"The network in {path} gives NaN. Did its training diverge?")
        if has_q:
            return [Prediction(greedy(row), row) for row in rows]
        return [of_probabilities(row, sample) for row in rows]

    return policy


def _is_dqn(path: str) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            saved = json.loads(archive.read("data"))
        module = saved["policy_class"].get("__module__", "")
    except (zipfile.BadZipFile, KeyError, TypeError, ValueError) as error:
        raise Fault(f"{path} is not a model that Stable-Baselines3's `save` wrote.") from error
    family = module.split(".")[:2]
    if family[0] == "sb3_contrib" or family[-1] in ("sac", "td3"):
        raise Fault(f"{path} is neither a DQN nor a PPO. Load it in a `callable` of your own.")
    return "target_update_interval" in saved


def _check_spaces(path: str, model: Any, world: Environment) -> None:
    saw, sees = model.observation_space, world.space
    # An image's channels are moved to the front for the network, so only the sizes must agree.
    if sorted(saw.shape or ()) != sorted(sees.shape or ()) or (
        spaces.is_discrete(sees) and getattr(saw, "n", None) != sees.n
    ):
        raise Fault(
            f"{path} was trained on observations {_brief(saw)}, but this environment gives "
            f"{_brief(sees)}. Name a function that makes it with the wrappers used in training."
        )
    if getattr(model.action_space, "n", None) != len(world.actions):
        raise Fault(
            f"{path} was trained with the actions {model.action_space}, but this environment "
            f"has {len(world.actions)} discrete ones. Is it the right model?"
        )


def _brief(space: Any) -> str:
    return f"of shape {space.shape}" if space.shape else str(space)


def _normalizer(path: str, world: Environment) -> Callable[[Any], Any]:
    try:
        saved = pickle.loads(Path(path).read_bytes())
        normalize = type(saved).normalize_obs.__get__(saved)
    except (pickle.UnpicklingError, EOFError, AttributeError) as error:
        raise Fault(f"{path} is not a file that VecNormalize's `save` wrote.") from error
    if saved.observation_space.shape != world.space.shape:
        raise Fault(
            f"{path} holds statistics for observations {_brief(saved.observation_space)}, "
            f"but this environment gives {_brief(world.space)}. Is it the right file?"
        )
    return normalize
