"""Putting an environment into the state that a live robot observed.

That works where attributes of the environment hold the observation, and nothing else bears on what
happens next. Both are found out by experiment.
"""

from __future__ import annotations

import copy
import math
import random
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from . import generators, spaces
from .environment import Environment, Run, core
from .fault import Fault

_EPISODES = 30
_MOVES = 40  # Of each episode, before and after the moment that is tested.
_MOST_NAMED = 8  # Readings. A larger observation's name does not hold its numbers.
_HIDES = "what happens next in it depends on more than the observation"

if TYPE_CHECKING:  # For the whole observation, or else for each of its readings.
    Holders = Sequence[Sequence[str]]


def put(run: Run, holders: Holders, readings: Sequence[float]) -> None:
    env = core(run.env)
    parts = [readings] if len(holders) == 1 else [[reading] for reading in readings]
    for position, names in enumerate(holders):
        for name in names:
            setattr(env, name, _shaped_like(getattr(env, name), iter(parts[position])))
    model = run.observation
    if isinstance(model, dict):  # Its readings come in the order of its space.
        model = {key: model[key] for key in run.world.space.spaces}
    run.observation = _shaped_like(model, iter(readings))
    run.history = [copy.deepcopy(run.observation)]


def holders_of(world: Environment) -> Holders:
    """A Fault says why the environment cannot be put into an observed state."""
    if world.remembers or world.rules.return_above is not None:
        raise Fault("its agent or its `success` depends on the run so far, not only on the state")
    if not (world.digits or 0 < world.readings <= _MOST_NAMED):
        raise Fault(f"its observations are not {_MOST_NAMED} numbers or fewer")
    if getattr(core(world.first), "fickle_passenger", False):  # Random play seldom shows it.
        raise Fault(_HIDES)
    one, other = world.make(), world.make()
    holders = _find(world, one)
    for seed in range(_EPISODES):
        run = Run(world, one, seed)
        list(_played(run, seed, seed * _MOVES // _EPISODES))
        if run.ending:  # Go back to the moment before the end.
            run, moves = Run(world, one, seed), run.moves - 1
            list(_played(run, seed, moves))
        twin = Run(world, other, seed + _EPISODES)
        put(twin, holders, run.readings)
        ours, theirs = _future(run, seed), _future(twin, seed)
        if len(ours) != len(theirs) or not all(map(_alike, ours, theirs)):
            raise Fault(_HIDES)
    return holders


def _find(world: Environment, env: Any) -> Holders:
    whole: set[str] | None = None
    each: list[set[str]] = []
    for seed in range(_EPISODES):
        for run in _played(Run(world, env, seed), seed, _MOVES):
            held = {name: _numbers(value) for name, value in vars(core(env)).items()}
            if whole is None:
                whole, each = set(held), [set(held) for _ in run.readings]
            whole = {name for name in whole if _alike(held.get(name, ()), run.readings)}
            each = [
                {name for name in names if _alike(held.get(name, ()), [run.readings[position]])}
                for position, names in enumerate(each)
            ]
    if not (whole or (each and all(each))):
        raise Fault("none of its attributes holds the observation")
    return [sorted(whole)] if whole else [sorted(names) for names in each]


def _played(run: Run, seed: int, moves: int) -> Iterator[Run]:
    picker = random.Random(seed)
    for _ in range(moves):
        run.step(picker.randrange(len(run.world.actions)))
        yield run
        if run.ending:
            return


def _future(run: Run, seed: int) -> list[list[float]]:
    """What some random moves lead to, by the same luck, whatever the moves made so far."""
    run.move_limit = None
    run.reseed(f"placing {seed}")
    generators.reseed(run.world.shared_rngs, f"placing {seed}")
    # Rounding makes a continuous state drift, so only a few of its moves are compared.
    moves = _MOVES if run.world.digits else 5
    now = run.readings
    return [now, *([*run.readings, run.ending == "success"] for _ in _played(run, seed, moves))]


def _numbers(value: Any) -> list[Any]:
    is_small = getattr(value, "size", 1) in range(spaces.MOST_READINGS + 1)
    found = spaces.flat(value) if is_small and not isinstance(value, dict) else []
    return found if all(isinstance(number, (int, float)) for number in found) else []


def _alike(first: Sequence[float], second: Sequence[float]) -> bool:
    return len(first) == len(second) and all(
        math.isclose(number, second[position], rel_tol=1e-4, abs_tol=1e-5)
        for position, number in enumerate(first)
    )


def _shaped_like(model: Any, readings: Iterator[float]) -> Any:
    if isinstance(model, dict):
        return {key: _shaped_like(part, readings) for key, part in model.items()}
    if isinstance(model, (list, tuple)):
        parts = [_shaped_like(part, readings) for part in model]
        return getattr(model, "_make", type(model))(parts)
    if getattr(model, "ndim", 0):
        array = model.copy()
        array.flat[:] = [next(readings) for _ in range(model.size)]
        return array
    reading = next(readings)
    return type(model)(reading) if reading == int(reading) else float(reading)
