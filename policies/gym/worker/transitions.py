"""An environment's table `P` of transitions, where that table is the whole truth."""

from __future__ import annotations

import math
import random
from array import array
from collections import Counter, defaultdict
from collections.abc import Callable
from typing import Any

from . import generators, spaces
from .environment import Environment, Run, core

ENDINGS = {None: 0, "success": 1, "failure": 2}
_ONLY_WATCHING = {"TimeLimit", "OrderEnforcing", "PassiveEnvChecker", "RecordEpisodeStatistics"}
_TOY_TEXT = "gymnasium.envs.toy_text"
_MOVES_CHECKED = 20_000
_STARTS_COUNTED = 1000


def why_not_exact(world: Environment, tick: Callable[..., None]) -> str | None:
    """Why chances cannot be solved from `P`, or None if they can. Sets `world.position`."""
    *wrappers, env = generators.layers(world.first)
    if not spaces.is_discrete(world.space) or not isinstance(getattr(env, "P", 0), (dict, list)):
        return "it has no table P of transitions"
    if world.points or world.read_mask:
        return f"its table P knows nothing of {'continuous' if world.points else 'masked'} actions"
    inherited = any(kind.__module__.startswith(_TOY_TEXT) for kind in type(env).__mro__)
    stock = type(env).step.__module__.startswith(_TOY_TEXT)
    if stock:
        world.constants += ("P",)
        if _shows_its_state(world):
            world.position = ("s",)
    for wrapper in wrappers:
        if not only_watches(wrapper):
            return f"its table P knows nothing of the wrapper {type(wrapper).__name__}"
    if getattr(env, "fickle_passenger", False):
        return "its table P leaves out the fickle passenger"
    if inherited and not stock:
        return "it overrides the `step` that its table P describes"
    if not _agrees_with_play(world, _MOVES_CHECKED // (10 if stock else 1), tick):
        return "its table P does not agree with how it plays"
    if world.rules.info:
        return "its table P holds no `info`"
    if world.rules.return_above is not None or world.rules.succeeded:
        return "its rule of success cannot be read from its table P"
    return None


def only_watches(wrapper: Any) -> bool:
    kind = type(wrapper)
    return kind.__name__ in _ONLY_WATCHING and kind.__module__.startswith("gymnasium.")


def starts(world: Environment) -> dict[int, float]:
    env = core(world.first)
    if type(env).reset.__module__.startswith(_TOY_TEXT):
        return {s: p for s, p in enumerate(spaces.flat(env.initial_state_distrib)) if p}
    runs = (Run(world, world.first, 0, reseed=not count) for count in range(_STARTS_COUNTED))
    seen = Counter(int(run.observation) for run in runs)
    return {state: count / _STARTS_COUNTED for state, count in seen.items()}


def table(world: Environment, start: dict[int, float], tick: Callable[..., None]) -> array[float]:
    """Seven numbers for each transition that an episode can meet, as the host's Transition has."""
    env, ending_of = core(world.first), world.rules.ending
    first = int(getattr(world.space, "start", 0))
    intended = _intended_outcome(env)
    rows = array("d")
    waiting, met = list(start), set(start)
    while waiting:
        tick(None)
        state = waiting.pop()
        for column, action in enumerate(world.actions):
            outcomes = env.P[state][action]
            for place, (chance, after, reward, terminated) in enumerate(outcomes):
                after = int(after)
                ending = ENDINGS[ending_of(str(after), reward, terminated, {})]
                slipped = len(outcomes) == 3 and intended not in (None, place)
                rows.extend((state - first, column, after - first, chance, reward, ending, slipped))
                if chance and not ending and after not in met:
                    met.add(after)
                    waiting.append(after)
    return rows


def ends_in(world: Environment, state: int) -> bool:
    """Whether a move of the table that leads to this state can terminate the episode."""
    table = core(world.first).P
    return any(
        outcome[1] == state and outcome[3]
        for source in range(len(table))
        for action in range(len(table[source]))
        for outcome in table[source][action]
    )


def table_slip(world: Environment) -> float | None:
    """How often a move slips in one of Gymnasium's own tables. None for any other environment."""
    env = core(world.first)
    intended = _intended_outcome(env)
    if intended is None:
        return None
    moves = (outcomes for row in env.P.values() for outcomes in row.values())
    return max((1 - float(ways[intended][0]) for ways in moves if len(ways) == 3), default=0.0)


def _shows_its_state(world: Environment) -> bool:
    """Whether the wrappers hand on a toy-text environment's state unchanged."""
    run, picker = Run(world, world.first, 0), random.Random(0)
    while run.observation == core(run.env).s:
        if run.ending or run.moves == 50:
            return True
        run.step(picker.randrange(len(world.actions)))
    return False


def _intended_outcome(env: Any) -> int | None:
    """Which of a slippery move's three outcomes is the one meant. `P` itself does not say."""
    places = {"FrozenLakeEnv": 1, "CliffWalkingEnv": 1, "TaxiEnv": 0}
    return places.get(type(env).__name__) if type(env).__module__.startswith(_TOY_TEXT) else None


def _agrees_with_play(world: Environment, moves: int, tick: Callable[..., None]) -> bool:
    env, picker = core(world.first), random.Random(0)
    run = Run(world, world.first, 0)
    holders = list(vars(env))
    seen: dict[tuple[int, int], Counter[Any]] = defaultdict(Counter)
    for move in range(moves):
        tick(None)
        if run.ending or run.moves == 200:
            if run.out_of_time and run.moves != world.move_limit:
                return False  # It truncates by a rule of its own.
            run = Run(world, world.first, move, reseed=False)
        state, action = int(run.observation), picker.randrange(len(world.actions))
        run.step(action)
        after = int(run.observation)
        seen[state, world.actions[action]][after, round(run.reward, 6), run.terminated] += 1
        holders = [name for name in holders if _holds(getattr(env, name, None), after)]
    try:
        agrees = _fits(seen, env.P)
    except (LookupError, TypeError, ValueError):  # Some other thing that is called P.
        return False
    if agrees:
        world.position = tuple(holders)
    return agrees


def _holds(value: Any, state: int) -> bool:
    return hasattr(value, "__index__") and not getattr(value, "ndim", 0) and value == state


def _fits(seen: dict[tuple[int, int], Counter[Any]], table: Any) -> bool:
    """Whether every outcome seen is in the table, about as often as the table says."""
    chi_square, freedom = 0.0, 0
    for (state, action), counts in seen.items():
        chances: dict[Any, float] = defaultdict(float)
        for chance, after, reward, terminated in table[state][action]:
            if chance:
                chances[int(after), round(float(reward), 6), bool(terminated)] += float(chance)
        if counts.keys() - chances.keys() or abs(sum(chances.values()) - 1) > 1e-6:
            return False
        tries = sum(counts.values())
        if tries * min(chances.values()) >= 5:
            chi_square += sum(
                (counts[o] - tries * p) ** 2 / (tries * p) for o, p in chances.items()
            )
            freedom += len(chances) - 1
    # Far enough out that a true table is all but never doubted.
    return chi_square <= freedom + 5 * math.sqrt(2 * freedom) + 15
