"""The calls that the host makes. Arguments and results are what JSON can hold."""

from __future__ import annotations

import hashlib
import inspect
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from . import (
    agents,
    binned,
    controls,
    episodes,
    generators,
    loading,
    minigrid,
    policy_checks,
    sb3,
    spaces,
    tabular_learning,
    transitions,
    user_agents,
)
from .agents import Policy
from .describing import Describer
from .drawing import Painter, packed
from .environment import Environment, Run, core
from .fault import Fault
from .hidden import Hidden
from .probing import Prober
from .replay import Replayer, Trail
from .rollouts import Behaviour, Rollouts

MOST_STATES = 1_000_000
DEFAULT_MOVE_LIMIT = 1000  # A rollout must end, even where the environment sets no limit.
_BATCH = 1024
_DRAWS_FOR_A_FIGURE = 1001  # Odd, so that two named points seldom tie.
_LOADERS: dict[str, Callable[..., Policy]] = {
    "table": lambda world, rows: agents.from_table(rows, len(world.actions)),
    "binned": binned.load,
    "callable": user_agents.from_callable,
    "class": user_agents.from_class,
    "sb3": sb3.load,
}


class Service:
    world: Environment

    def __init__(self, tick: Callable[..., None]) -> None:
        self._tick = tick
        self._agents: dict[str, Policy] = {}
        self._probers: dict[str, Prober] = {}
        self._actions: tuple[controls.Played, ...] = ()  # Those of the last trail.

    def answer(self, call: str, arguments: dict[str, Any]) -> Any:
        """A trail comes without the first moves that it shares with the last."""
        if "trail" in arguments:
            seed, start, further, *rest, kept = arguments["trail"]
            self._actions = self._actions[:kept] + controls.decoded(further)
            arguments["trail"] = Trail(seed, start, self._actions, *rest)
        return getattr(self, call)(**arguments)

    def open(
        self,
        name: str,
        options: dict[str, Any],
        folder: str,
        rules: dict[str, Any],
        move_limit: int | None,
        exact: bool,
        points: dict[str, list[float]] | None = None,
        action_masks: bool | None = None,
        has_memory: bool = False,
        describe: str | None = None,
        wrappers: Sequence[Any] = (),
    ) -> dict[str, Any]:
        """Make the environment that a scenario file names, and describe it."""
        world = Environment(
            lambda render_mode: loading.wrapped(
                loading.make(name, options, folder, render_mode), wrappers, folder
            ),
            loading.end_conditions(rules, folder),
            move_limit,
            points,
            action_masks,
        )
        self.world, self._replayer = world, Replayer(world)
        why_not_exact = transitions.why_not_exact(world, self._tick)
        if spaces.is_discrete(world.space) and world.space.n > MOST_STATES:
            why_not_exact = f"it has more than {MOST_STATES:,} states"
        why_not_exact = why_not_exact or ("its agent has memory" if has_memory else None)
        why_not_exact = why_not_exact or (
            None if exact else "the scenario file says `exact: false`"
        )
        if why_not_exact:
            world.move_limit = world.move_limit or DEFAULT_MOVE_LIMIT
        self._replayer.check()
        self._painter = Painter(world, self._replayer)
        self._hidden = Hidden(world, self._replayer, self._tick)
        function = loading.find(describe, folder) if describe else None
        self._describe = Describer(core(world.first), describe, function)
        self._describe(self._replayer.at(Trail(0, None, ())))  # A fault shows at once.
        *outer, env = generators.layers(world.first)
        return {
            "kinds": [kind.__name__ for kind in type(env).__mro__ if _is_stock(kind)],
            "stock": _is_stock(type(env)) and all(map(transitions.only_watches, outer)),
            "reshaped": world.space != getattr(env, "observation_space", None),
            "actions": list(world.actions),
            "meanings": list(map(str, points or getattr(env, "get_action_meanings", list)())),
            "points": world.points and world.points.values,
            "digits": world.digits,
            "readings": world.readings,
            "names": spaces.names(world.space) if world.readings else [],
            "middles": spaces.middles(world.space) if world.readings else [],
            "is_discrete": world.is_discrete,
            "move_limit": world.move_limit or None,
            "why_not_exact": why_not_exact,
            "map": _map(env),
            "is_minigrid": minigrid.is_minigrid(env),
            "has_lava": minigrid.is_minigrid(env) and minigrid.has_lava(env),
            "source": _source(world.first),
        }

    def transitions(self) -> dict[str, Any]:
        starts = transitions.starts(self.world)
        table = transitions.table(self.world, starts, self._tick)
        return {"starts": list(starts.items()), "table": packed(table.tobytes())}

    def load_agent(self, key: str, kind: str, **settings: Any) -> bool:
        """Keep an agent under `key`, and say whether it has Q-values."""
        if not hasattr(self, "world"):  # The world is one of the host's own.
            self._agents[key] = user_agents.from_callable(None, **settings)
            return False
        self.world.remembers = False  # An agent that needs past observations says so.
        policy = _LOADERS[kind](self.world, **settings)
        self._agents[key] = policy = agents.masked(policy) if self.world.read_mask else policy
        policy_checks.check(self.world, self._replayer, policy, self._tick)
        return policy([self._replayer.at(Trail(0, None, ()))])[0].q is not None

    def tabulate(self, agent: str, states: list[str]) -> dict[str, Any]:
        """What the agent makes of each state of a world with known transitions."""
        policy = self._agents[agent]
        seen = int if hasattr(self, "world") else str
        moments = [SimpleNamespace(observation=seen(state), state=state) for state in states]
        predictions: list[agents.Prediction] = []
        for low in range(0, len(moments), _BATCH):
            self._tick(low / len(moments))
            predictions += policy(moments[low : low + _BATCH])
        policy_checks.check_steady(policy, moments[:: 1 + len(moments) // 300], self._tick)
        return {"choice": [one.choice for one in predictions], "q": [one.q for one in predictions]}

    def check_start(self, state: str) -> None:
        rules = self.world.rules
        if state in rules.success_states | rules.failure_states or (
            "s" in self.world.position and transitions.ends_in(self.world, int(state))
        ):
            raise Fault(f"An episode cannot start in {state!r}: it ends there. Choose another.")

    def why_not_placed(self) -> str | None:
        """Why it cannot be put into any state that was observed elsewhere, or None if it can."""
        try:
            _ = self._replayer.holders
        except Fault as fault:
            return str(fault)
        return None

    def look(self, trail: Trail) -> dict[str, Any]:
        return self._view(self._replayer.at(trail))

    def _view(self, run: Run) -> dict[str, Any]:
        seen = {name: getattr(run, name) for name in ("state", "readings", "ending")}
        return {**seen, "described": self._describe(run)}

    def describe_states(self, states: list[str]) -> list[dict[str, str]]:
        """For a world with known transitions, whose observations are the states' numbers."""
        return [self._describe.of(int(state)) for state in states]

    def draws_at_reset(self) -> bool:
        return self._replayer.draws_at_reset()

    def usual_moments(self, agent: str, seconds: float) -> list[dict[str, Any]]:
        return self._prober(agent, seconds).usual

    def altered_moments(
        self, agent: str, seconds: float, trail: Trail, foil: int | None
    ) -> list[dict[str, Any]]:
        return self._prober(agent, seconds).altered(trail, foil)

    def table_slip(self) -> float | None:
        return transitions.table_slip(self.world)

    def predict(self, agent: str, trail: Trail, behaviour: list[Any]) -> agents.Prediction:
        run = self._replayer.at(trail)
        run.draw_count = _DRAWS_FOR_A_FIGURE
        return self._policy(agent, behaviour)([run])[0]

    def rollouts(self, agent: str, trail: Trail, behaviour: list[Any], **settings: Any) -> Any:
        rollouts = Rollouts(self.world, self._replayer, self._policy(agent, behaviour), self._tick)
        settings["plan"] = controls.decoded(settings["plan"])
        settings["numbers"] = range(*settings["numbers"])
        settings["hidden"] = self._hidden if settings.pop("redraw") else None
        return rollouts.play(trail, behaviour=Behaviour(*behaviour), **settings)

    def new_episodes(self, agent: str, behaviour: list[Any], **settings: Any) -> list[str]:
        rollouts = Rollouts(self.world, self._replayer, self._policy(agent, behaviour), self._tick)
        return rollouts.new_episodes(behaviour=Behaviour(*behaviour), **settings)

    def episodes(self, agent: str, behaviour: list[Any], seeds: list[int], seconds: float) -> Any:
        policy, given = self._policy(agent, behaviour), Behaviour(*behaviour)
        return episodes.play(self._replayer, policy, given, seeds, seconds, self._view, self._tick)

    def bounds(self) -> list[list[float]]:
        return binned.bounds(self.world.space)

    def watch(self, agent: str, behaviour: list[Any]) -> dict[str, Any]:
        policy, given = self._policy(agent, behaviour), Behaviour(*behaviour)
        return tabular_learning.watch(self.world, policy, given, self._describe, self._tick)

    def learn(self, settings: dict[str, Any]) -> dict[str, Any]:
        return tabular_learning.learn(self.world, settings, self._tick)

    def draw(self, trail: Trail) -> dict[str, Any]:
        return self._painter.draw(trail)

    def minigrid_layout(self, trail: Trail) -> dict[str, Any]:
        return minigrid.layout(core(self._replayer.at(trail).env))

    def draw_state(self, state: str, last_action: int | None) -> dict[str, Any]:
        return self._painter.draw_state(state, last_action)

    def _prober(self, agent: str, seconds: float) -> Prober:
        if agent not in self._probers:
            parts = self.world, self._replayer, self._agents[agent], self._describe
            self._probers[agent] = Prober(*parts, self._tick, seconds)
        return self._probers[agent]

    def _policy(self, agent: str, behaviour: list[Any]) -> Policy:
        given, count = Behaviour(*behaviour), len(self.world.actions)
        return agents.restricted(self._agents[agent], count, given.allowed, given.at_random)


def _is_stock(kind: type) -> bool:
    return kind.__module__.startswith(("gymnasium.envs.", "minigrid.minigrid_env"))


def _map(env: Any) -> list[str] | None:
    """The letters of a toy-text environment's map."""
    rows = getattr(env, "desc", None)
    if getattr(getattr(rows, "dtype", None), "kind", None) != "S":
        return None
    return [row.tobytes().decode() for row in rows]  # type: ignore[union-attr]


def _source(env: Any) -> str:
    """Changes when the code of the environment or a wrapper does, so that agents retrain."""
    digest = hashlib.sha256()
    for layer in generators.layers(env):
        with suppress(OSError, TypeError):
            digest.update(Path(inspect.getfile(type(layer))).read_bytes())
    return digest.hexdigest()
