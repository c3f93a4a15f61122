"""The random generators that an environment draws from, wherever it keeps them.

A copy of an environment has copies of its generators, so every copy would meet the same future.
Seeding `np_random` alone is not enough: people also use `self.rng`, `np.random` and `random`.
"""

from __future__ import annotations

import pickle
import random
import sys
import types
import zlib
from collections.abc import Iterable, Iterator
from typing import Any

_DEEPEST = 16
_LARGEST_CONTAINER = 64  # Larger ones are tables of data.
_PLAIN = (int, float, str, bytes, type(None), type, types.ModuleType, types.FunctionType)


def _kinds() -> tuple[type, ...]:
    numpy = sys.modules.get("numpy.random")
    names = [name for name in ("Generator", "RandomState") if hasattr(numpy, name)]
    return (random.Random, *(getattr(numpy, name) for name in names))


def owned(env: Any, constants: Iterable[Any]) -> dict[str, Any]:
    """The generators among the environment's attributes, by the path that leads to each."""
    kinds, seen, found = _kinds(), set(map(id, constants)), {}

    def visit(value: Any, path: str, depth: int) -> None:
        if isinstance(value, _PLAIN) or id(value) in seen or depth > _DEEPEST:
            return
        seen.add(id(value))
        if isinstance(value, kinds):
            found[path] = value
            return
        for name, part in _parts(value):
            visit(part, f"{path}.{name}", depth + 1)

    for depth, layer in enumerate(layers(env)):
        seen.add(id(getattr(layer, "env", None)))  # Each layer gets its own turn.
        seen.discard(id(layer))
        visit(layer, str(depth), 0)
    return {path: rng for path, rng in found.items() if not isinstance(rng, random.SystemRandom)}


def shared(env: Any) -> dict[str, Any]:
    """The generators of `random` and `np.random`, and any atop the environment's own modules."""
    kinds = _kinds()
    found = {"random": random.random.__self__}  # type: ignore[attr-defined]
    if "numpy.random" in sys.modules:
        found["numpy"] = sys.modules["numpy.random"].mtrand._rand
    for layer in layers(env):
        module = sys.modules.get(type(layer).__module__)
        for holder in (module or type(layer), type(layer)):
            for name, value in vars(holder).items():
                if isinstance(value, kinds) and not isinstance(value, random.SystemRandom):
                    found[f"{type(layer).__name__}.{name}"] = value
    return found


def reseed(rngs: dict[str, Any], seed: str) -> None:
    """Seed each in place, since the environment may hold it under several names."""
    for path, rng in rngs.items():
        number = zlib.crc32(f"{seed} {path}".encode())
        if isinstance(rng, random.Random) or not hasattr(rng, "bit_generator"):
            rng.seed(number)
        else:
            rng.bit_generator.state = type(rng.bit_generator)(number).state


def rng_state(rngs: dict[str, Any]) -> bytes:
    """A fingerprint of the generators. If a rollout leaves it unchanged, it used no randomness."""
    return pickle.dumps(list(rngs.values()))


def layers(env: Any) -> list[Any]:
    """The wrappers from the outside in, and last the environment itself."""
    found = [env]
    while hasattr(getattr(found[-1], "__dict__", {}).get("env"), "step"):
        found.append(found[-1].env)
    return found


def _parts(value: Any) -> Iterator[tuple[Any, Any]]:
    if isinstance(value, (dict, list, tuple)):
        if len(value) <= _LARGEST_CONTAINER:
            yield from value.items() if isinstance(value, dict) else enumerate(value)
    elif hasattr(value, "__dict__"):
        if vars(value).get("_np_random", True) is None:
            getattr(value, "np_random", None)  # Gymnasium would make it later, with no seed.
        yield from list(vars(value).items())
