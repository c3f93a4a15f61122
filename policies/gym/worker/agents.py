"""Agents of every kind, as functions from some runs to what the agent makes of each."""

from __future__ import annotations

import importlib
import json
import math
import pickle
import zipfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from . import loading, spaces
from .environment import Environment
from .fault import Fault


class Prediction(NamedTuple):
    choice: Sequence[float]  # Its chance of picking each action, before exploration is added.
    q: Sequence[float | None] | None = None  # None in the list: never tried.


if TYPE_CHECKING:  # Python 3.7 cannot evaluate this.
    # Takes things that have an `observation` and a `state`, many at once for a network's sake.
    Policy = Callable[[Sequence[Any]], Sequence[Prediction]]
else:
    Policy = Callable


def greedy(values: Sequence[float]) -> list[float]:
    top = max(values)
    share = 1 / sum(value == top for value in values)
    return [share if value == top else 0.0 for value in values]


def from_table(rows: dict[str, list[float | None]], actions: int) -> Policy:
    """An action that was never tried ranks at 0, where learning starts."""
    known = {state: Prediction(greedy([q or 0.0 for q in row]), row) for state, row in rows.items()}
    unknown = Prediction([1 / actions] * actions, [None] * actions)
    return lambda runs: [known.get(run.state, unknown) for run in runs]


def restricted(policy: Policy, count: int, allowed: Sequence[int], at_random: bool) -> Policy:
    """The agent among the allowed actions: by its remaining choices, or else by its Q-values."""
    if not (allowed or at_random):
        return policy
    mask = [not allowed or action in allowed for action in range(count)]
    if at_random or len(allowed) == 1:
        return lambda runs: [Prediction(greedy(mask))] * len(runs)

    def narrowed(prediction: Prediction) -> Prediction:
        left = [prediction.choice[action] * mask[action] for action in range(count)]
        if any(left):
            return _from_probabilities(left, sample=True)
        q = prediction.q or [0.0] * count
        return Prediction(greedy([(q[n] or 0.0) if mask[n] else -math.inf for n in range(count)]))

    return lambda runs: [narrowed(prediction) for prediction in policy(runs)]


def from_callable(
    name: str, folder: str, returns: str, sample: bool, names: Sequence[str], actions: range
) -> Policy:
    function = loading.find(name, folder)
    count, by_name = len(actions), {name: actions[place] for place, name in enumerate(names)}

    def policy(run: Any) -> Prediction:
        answer = function(run.observation)
        if isinstance(answer, tuple) and len(answer) == 2 and answer[1] is None:
            answer = answer[0]  # As from Stable-Baselines3's `predict`.
        numbers = spaces.flat(by_name.get(answer, answer) if isinstance(answer, str) else answer)

        def fault(problem: str) -> Fault:
            return Fault(f"In state {run.state}, {name} returned {answer!r:.80}. {problem}")

        if returns == "action":
            if len(numbers) == count > 1:
                raise fault("Say what that is: `returns: q_values` or `probabilities`.")
            if len(numbers) != 1 or numbers[0] not in actions:
                raise fault(f"Expected an action's name, or {actions[0]} to {actions[-1]}.")
            return Prediction([float(action == numbers[0]) for action in actions])
        if len(numbers) != count or not all(map(_is_finite, numbers)):
            raise fault(f"Expected {count} finite numbers, one for each action.")
        if returns == "q_values":
            return Prediction(greedy(numbers), [float(q) for q in numbers])
        if min(numbers) < 0 or abs(sum(numbers) - 1) > 1e-3:
            raise fault("Probabilities must not be negative, and must add up to 1.")
        return _from_probabilities(numbers, sample)

    return lambda runs: [policy(run) for run in runs]


def from_sb3(path: str, statistics: str | None, sample: bool, world: Environment) -> Policy:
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
        return [_from_probabilities(row, sample) for row in rows]

    return policy


def _from_probabilities(row: list[float], sample: bool) -> Prediction:
    total = sum(row)
    return Prediction([share / total for share in row] if sample else greedy(row))


def _is_finite(number: Any) -> bool:
    return isinstance(number, (int, float)) and math.isfinite(number)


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
