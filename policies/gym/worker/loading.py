"""Finding the code that a scenario file names."""

from __future__ import annotations

import difflib
import importlib
import inspect
import re
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from . import spaces
from .environment import EndConditions
from .fault import Fault

# Ids that Gymnasium has dropped, each with the one that has the same states, actions and rewards.
_SUCCESSORS = {
    "Taxi-v3": "Taxi-v4",
    "CliffWalking-v0": "CliffWalking-v1",
    "FrozenLake-v0": "FrozenLake-v1",
    "FrozenLake8x8-v0": "FrozenLake8x8-v1",
    "Pendulum-v0": "Pendulum-v1",
    "LunarLander-v2": "LunarLander-v3",
    "LunarLanderContinuous-v2": "LunarLanderContinuous-v3",
}
_FACTS = ("observation", "reward", "terminated", "truncated", "info", "total_reward")


def allow_imports(folder: str) -> None:
    """Only a scenario that names code of its own has its folder searched for modules."""
    if folder not in sys.path:
        sys.path.insert(0, folder)


def find(name: str, folder: str) -> Any:
    """What `module:attribute` or `path/file.py:attribute` stands for."""
    source, _, attributes = name.rpartition(":")
    allow_imports(folder)
    if source.endswith(".py"):
        path = Path(folder, source)
        if not path.is_file():
            raise Fault(f"There is no file {path}. Paths are relative to the scenario file.")
        allow_imports(str(path.parent))
        source = path.stem
    found = importlib.import_module(source)
    for attribute in attributes.split("."):
        if not hasattr(found, attribute):
            near = difflib.get_close_matches(attribute, dir(found), 1)
            origin = getattr(found, "__file__", source)
            hint = f" Did you mean {near[0]!r}?" if near else ""
            raise Fault(f"{origin} has nothing called {attribute!r}.{hint}")
        found = getattr(found, attribute)
    if not callable(found):
        raise Fault(f"{name} is a {type(found).__name__}. Name a function or a class.")
    return found


def end_conditions(rules: dict[str, Any], folder: str) -> EndConditions:
    given: dict[str, Any] = {
        key: frozenset(rule) if isinstance(rule, list) else rule for key, rule in rules.items()
    }
    if "callable" in given:
        given["succeeded"] = _success_test(given.pop("callable"), folder)
    return EndConditions(**given)


def _success_test(name: str, folder: str) -> Callable[[Any], bool]:
    """The user's test of a run after each move. Its parameters' names say what it is given."""
    function = find(name, folder)
    parameters = inspect.signature(function).parameters.values()
    asked = [p.name for p in parameters if p.name in _FACTS or p.default is p.empty]
    if asked and asked[0] not in _FACTS:
        asked[0] = "observation"  # People call it `obs` or `state`.
    if not asked or not set(asked) <= set(_FACTS):
        raise Fault(f"{name} must take some of these parameters: {', '.join(_FACTS)}.")

    def succeeded(run: Any) -> bool:
        answer = function(getattr(run, asked[0]), **{key: getattr(run, key) for key in asked[1:]})
        if spaces.flat(answer) not in ([True], [False]):
            raise Fault(f"{name} returned {answer!r:.80}. Expected True or False.")
        return bool(answer)

    return succeeded


def is_registered_id(name: str) -> bool:
    """Gymnasium's own `module:Name-v0` imports the module, and then looks the id up."""
    return ":" not in name or not re.fullmatch(r"[\w.]+", name.rpartition(":")[2])


def make(name: str, options: dict[str, Any], folder: str, render_mode: str | None) -> Any:
    """A new environment, or None if it cannot be asked for that render mode."""
    options = {key: value for key, value in options.items() if key != "render_mode"}
    drawing = {"render_mode": render_mode} if render_mode else {}
    if not is_registered_id(name):
        factory = find(name, folder)
        if drawing and not _takes_render_mode(factory):
            env = factory(**options)
            getattr(env, "unwrapped", env).render_mode = render_mode
            return env
        return factory(**options, **drawing)
    if ":" in name:
        allow_imports(folder)
    gymnasium = importlib.import_module("gymnasium")
    if name not in gymnasium.registry and _SUCCESSORS.get(name) in gymnasium.registry:
        name = _SUCCESSORS[name]
    try:
        return gymnasium.make(name, disable_env_checker=True, **options, **drawing)
    except gymnasium.error.Error as error:
        raise Fault(f"Gymnasium {gymnasium.__version__} cannot make {name}: {error}") from error
    except (TypeError, KeyError, ValueError) as error:
        if not options:
            raise
        cause = str(error).partition(" was raised from the environment creator")[0]
        raise Fault(
            f"{name} refused its options ({type(error).__name__}: {cause}). Check `world.options`."
        ) from error


def wrapped(env: Any, wrappers: Sequence[tuple[str, dict[str, Any]]], folder: str) -> Any:
    """Under wrappers as RL Zoo names them, `module.Class`, each with its arguments."""
    for name, arguments in wrappers:
        env = find(":".join(name.rsplit(".", 1)), folder)(env, **arguments)
    return env


def _takes_render_mode(factory: Any) -> bool:
    parameters = inspect.signature(factory).parameters
    return "render_mode" in parameters or any(p.kind is p.VAR_KEYWORD for p in parameters.values())
