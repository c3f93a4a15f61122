"""Agents that are the user's own code: a function, or a class whose instances have memory."""

from __future__ import annotations

import copy
import math
from collections.abc import Sequence
from typing import Any

from . import loading, memory, spaces
from .agents import Policy, Prediction, greedy, of_controls, of_probabilities
from .environment import Environment
from .fault import Fault


class AnswerReader:
    """Makes a prediction of what the user's code returned, or says what is wrong with that."""

    def __init__(
        self, world: Environment | None, name: str, returns: str, sample: bool, names: Sequence[str]
    ) -> None:
        """With no `world`, it is one of the host's own, whose actions are numbered from 0."""
        self.name, self._returns, self._sample, self._names = name, returns, sample, names
        self._actions = world.actions if world else range(len(names))
        self._points = world.points if world else None

    def read(self, answer: Any, run: Any) -> Prediction:
        if isinstance(answer, tuple) and len(answer) == 2 and answer[1] is None:
            answer = answer[0]  # As from Stable-Baselines3's `predict`.
        try:
            if self._returns != "action":
                return self._scores(spaces.flat(answer))
            if isinstance(answer, str) and answer in self._names:
                return Prediction([float(name == answer) for name in self._names])
            return self._action(spaces.flat(answer))
        except Fault as problem:
            said = f"In state {run.state}, {self.name} returned {answer!r:.80}. {problem}"
            raise Fault(said) from None

    def _action(self, numbers: list[Any]) -> Prediction:
        actions, points = self._actions, self._points
        if points:
            if len(numbers) != len(points.low) or not all(map(_is_finite, numbers)):
                raise Fault(
                    f"Expected an action's name, or a finite array of size {len(points.low)}."
                )
            return of_controls([[numbers]], points)[0]
        if len(numbers) == len(actions) > 1:
            raise Fault("Say what that is: `returns: q_values` or `probabilities`.")
        if len(numbers) != 1 or numbers[0] not in actions:
            raise Fault(f"Expected an action's name, or {actions[0]} to {actions[-1]}.")
        return Prediction([float(action == numbers[0]) for action in actions])

    def _scores(self, numbers: list[Any]) -> Prediction:
        if len(numbers) != len(self._actions) or not all(map(_is_finite, numbers)):
            raise Fault(f"Expected {len(self._actions)} finite numbers, one for each action.")
        if self._returns == "q_values":
            return Prediction(greedy(numbers), [float(q) for q in numbers])
        if min(numbers) < 0 or abs(sum(numbers) - 1) > 1e-3:
            raise Fault("Probabilities must not be negative, and must add up to 1.")
        return of_probabilities(numbers, self._sample)


def from_callable(world: Environment | None, folder: str, **settings: Any) -> Policy:
    reader = AnswerReader(world, **settings)
    function = loading.find(reader.name, folder)
    if isinstance(function, type):
        raise Fault(f"{reader.name} is a class. Name it by `class`, in place of `callable`.")
    return lambda runs: [reader.read(function(run.observation), run) for run in runs]


def from_class(world: Environment, folder: str, **settings: Any) -> Policy:
    """It is made once, since that may load weights, and is copied for each episode and rollout."""
    reader, world.remembers = AnswerReader(world, **settings), True
    original = loading.find(reader.name, folder)
    required = [name for name in ("reset", "act") if not hasattr(original, name)]
    if required:
        raise Fault(
            f"{reader.name} has no `{required[0]}`. An agent's class needs the methods `reset()` "
            "and `act(observation)`. Name a plain function by `callable`."
        )
    original = original()
    try:
        copy.deepcopy(original)
    except Exception as error:
        raise Fault(
            f"An instance of {reader.name} cannot be copied ({error}), and each rollout needs its "
            "own. Keep whatever is not its memory, such as a network or a file, at module level."
        ) from error

    def act(agent: Any, observation: Any) -> tuple[Any, Any]:
        if agent is None:
            agent = copy.deepcopy(original)
            agent.reset()
        return agent, agent.act(copy.deepcopy(observation))  # The history must stay as it is.

    def policy(runs: Sequence[Any]) -> list[Prediction]:
        answers = memory.answers(runs, lambda agents, seen: list(map(act, agents, seen)))
        return [reader.read(answers[index], run) for index, run in enumerate(runs)]

    return policy


def _is_finite(number: Any) -> bool:
    return isinstance(number, (int, float)) and math.isfinite(number)
