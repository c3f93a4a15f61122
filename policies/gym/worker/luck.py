"""Finds out whether `reset` draws anything that the first observation does not show."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from . import generators, spaces
from .environment import Environment
from .replay import Replayer, Trail

_RESETS = 100
_ENOUGH_TWINS = 10  # Resets that look like an earlier one.
_MOST_VALUES, _DEEPEST = 20_000, 8
_MOST_READINGS = 40  # With more, a line through so few resets would fit anything.
_SHOWN = 0.4  # The share of a value's variance that the readings must explain.
_SETTINGS = {"env", "spec", "metadata", "observation_space", "action_space", "P"}


def attributes(env: Any) -> dict[str, Any]:
    """The numbers and words that the environment and its wrappers hold, by the path to each."""
    seen: set[int] = set()

    def walk(value: Any, path: str, depth: int) -> Iterator[tuple[str, Any]]:
        if hasattr(value, "tolist") and getattr(value, "size", 0) <= _MOST_VALUES:
            yield from ((f"{path}.{n}", part) for n, part in enumerate(spaces.flat(value)))
        elif isinstance(value, (int, float, str)):
            yield path, value
        elif depth < _DEEPEST and id(value) not in seen and not callable(value):
            if hasattr(value, "__dict__"):
                seen.add(id(value))
            for name, part in _parts(value):
                yield from walk(part, f"{path}.{name}", depth + 1)

    inside_out = generators.layers(env)[::-1]
    found = (pair for n, layer in enumerate(inside_out) for pair in walk(layer, str(n), 0))
    return dict(islice(found, _MOST_VALUES))


class HiddenDraws(NamedTuple):
    paths: Sequence[str] = ()  # Of all that `reset` draws. Empty unless one of them does not show.
    recur: bool = False  # Whether two episodes were seen to begin alike.


def hidden_draws(world: Environment, replayer: Replayer, tick: Callable[..., None]) -> HiddenDraws:
    env, starts, held, readings = world.make(), [], [], []
    is_narrow = 0 < spaces.width(world.space) <= _MOST_READINGS
    for seed in (0, *range(_RESETS)):
        tick(None)
        run = replayer.replay(Trail(seed, None, ()), env)
        starts.append(spaces.digest(run.observation))
        held.append(attributes(env))
        readings.append(spaces.flat(run.observation, world.space) if is_narrow else [])
    replayer.release(run)
    # What differs between two resets from one seed is a clock or a counter.
    paths = [path for path in set().union(*held) if held[0].get(path) == held[1].get(path)]
    columns = {path: [each.get(path) for each in held[1:]] for path in sorted(paths)}
    drawn = {path: column for path, column in columns.items() if len(set(column)) > 1}

    starts, first = starts[1:], {start: n for n, start in enumerate(starts[1:])}
    twins = [(n, first[start]) for n, start in enumerate(starts) if first[start] != n]
    if any(column[a] != column[b] for column in drawn.values() for a, b in twins):
        return HiddenDraws(list(drawn), recur=True)
    if len(twins) >= _ENOUGH_TWINS:
        return HiddenDraws()
    basis = _orthonormal([[1.0] * _RESETS, *zip(*readings[1:])])  # noqa: B905
    is_shown = all(_is_shown(column, basis) for column in drawn.values())
    return HiddenDraws(() if is_shown else list(drawn), recur=bool(twins))


def _parts(value: Any) -> Iterator[tuple[Any, Any]]:
    if isinstance(value, dict):
        yield from value.items()
    elif isinstance(value, (list, tuple)):
        yield from enumerate(value)
    elif isinstance(value, (set, frozenset)):
        yield from enumerate(sorted(map(repr, value)))
    elif type(value).__name__ != "module":
        for name, part in getattr(value, "__dict__", {}).items():
            if name not in _SETTINGS and "seed" not in name:
                yield name, part


def _is_shown(column: Sequence[Any], basis: list[list[float]]) -> bool:
    """By the adjusted R² of a linear fit to the readings."""
    if not all(isinstance(value, (int, float)) and math.isfinite(value) for value in column):
        commonest = max(column, key=column.count)
        column = [value == commonest for value in column]
    total, left = (_squares(_residual(column, part)) for part in (basis[:1], basis))
    return left / (len(column) - len(basis)) <= (1 - _SHOWN) * total / (len(column) - 1)


def _orthonormal(columns: Sequence[Sequence[float]]) -> list[list[float]]:
    basis: list[list[float]] = []
    for column in columns:
        left = _residual(column, basis)
        if _squares(left) > 1e-10 * _squares(column):
            length = math.sqrt(_squares(left))
            basis.append([value / length for value in left])
    return basis


def _residual(column: Sequence[float], basis: list[list[float]]) -> Sequence[float]:
    for unit in basis:
        along = sum(value * unit[n] for n, value in enumerate(column))
        column = [value - along * unit[n] for n, value in enumerate(column)]
    return column


def _squares(column: Sequence[float]) -> float:
    return sum(value * value for value in column)
