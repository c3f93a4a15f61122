"""Whole episodes from their start: learning a table of Q-values, and watching an agent play."""

from __future__ import annotations

import math
import random
import time
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from typing import Any

from ...learning import td
from . import generators
from .agents import Policy, greedy
from .describing import Describer
from .environment import Environment, Run
from .rollouts import Behaviour, Player, slipping

MOST_BINNED = 8  # With more readings than this, hardly two moments would share a cell.
_CELLS = 300
_WATCHED_EPISODES = 2000
_WATCHED_MOVES = 50_000
_WATCHED_SECONDS = 20
_WATCHED_AT_ONCE = 20
_SURVEYED = 2000
_SETTLING_WORK = 2_000_000


def cell(readings: Sequence[float], cuts: Sequence[Sequence[float]]) -> str:
    """Where states never recur, those that fall between the same cuts count as one."""
    return ",".join(str(bisect(cuts[index], reading)) for index, reading in enumerate(readings))


class Tally:
    """The paper's Eq. 1 and Eq. 2, for each state that is met."""

    def __init__(self, actions: int, alpha: float = 0.3, decay: float = 0.6) -> None:
        self._alpha, self._decay = alpha, decay
        self.tries: dict[str, list[int]] = defaultdict(lambda: [0] * actions)
        self.successes: dict[str, list[int]] = defaultdict(lambda: [0] * actions)
        self.p: dict[str, list[float]] = defaultdict(lambda: [0.0] * actions)
        self._followed_by: dict[Any, Counter[Any]] = defaultdict(Counter)

    def step_size(self, tries: int) -> float:
        return td.step_size(tries, self._alpha, self._decay)

    def add(self, moves: list[tuple[str, int]], succeeded: bool) -> None:
        for index, (state, action) in enumerate(moves, 1):
            over = index == len(moves)
            p_next = 0.0 if over else self.p[moves[index][0]][moves[index][1]]
            self.tries[state][action] += 1
            self.successes[state][action] += succeeded
            self._followed_by[state, action][succeeded if over else moves[index]] += 1
            p, target = self.p[state], td.p_target(p_next, over, succeeded)
            p[action] += self.step_size(self.tries[state][action]) * (target - p[action])

    def settle(self) -> None:
        """Move each P-value to where Eq. 2 would leave it if these episodes came again and again.

        One pass carries a success only a few moves back, and long episodes would all begin at 0%.
        """
        values: dict[Any, float] = {True: 1.0, False: 0.0}
        for state, action in self._followed_by:  # Eq. 1 is a near place to start from.
            values[state, action] = self.successes[state][action] / self.tries[state][action]
        links = sum(map(len, self._followed_by.values()))
        for _ in range(_SETTLING_WORK // (links + 1)):
            change = 0.0
            for pair, after in reversed(list(self._followed_by.items())):
                value = sum(values[to] * n for to, n in after.items()) / sum(after.values())
                change, values[pair] = max(change, abs(value - values[pair])), value
            if change < 1e-6:
                break
        for state, action in self._followed_by:
            self.p[state][action] = values[state, action]

    def tables(self) -> dict[str, Any]:
        return {"tries": dict(self.tries), "successes": dict(self.successes), "p": dict(self.p)}


def learn(
    world: Environment, settings: dict[str, Any], tick: Callable[..., None]
) -> dict[str, Any]:
    """SARSA or Q-learning, by the same rules as in a world with known transitions."""
    count, episodes, gamma = len(world.actions), settings["episodes"], settings["gamma"]
    tally = Tally(count, settings["alpha"], settings["alpha_decay"])
    q: dict[str, list[float]] = defaultdict(lambda: [0.0] * count)
    updates: Counter[tuple[str, int]] = Counter()
    rng, env = random.Random(settings["seed"]), world.make()
    limit = settings["move_limit"]

    def possible(run: Run) -> list[float]:
        """The Q-values there, with those of impossible moves below all others."""
        values, legal = q[run.state], run.legal
        return [v if legal[n] else -math.inf for n, v in enumerate(values)] if legal else values

    def pick(values: list[float]) -> int:
        if settings["selection"] == "softmax":
            top = max(values)
            weights = [math.exp((value - top) / settings["temperature"]) for value in values]
        elif rng.random() < settings["epsilon"]:
            return rng.choice([n for n in range(count) if values[n] != -math.inf])
        else:
            weights = greedy(values)
        return rng.choices(range(count), weights)[0]

    for episode in range(episodes):
        tick(episode / episodes)
        run = Run(world, env, rng.randrange(2**31), reseed=not episode)
        run.move_limit = limit
        state = run.state
        moves, action = [], pick(possible(run))
        while not run.ending:
            moves.append((state, action))
            run.step(slipping(action, count, settings["slip"], rng))
            after, ahead, chosen = run.state, 0.0, 0
            terminated = bool(run.ending) and not run.out_of_time
            if not terminated:
                values = possible(run)
                chosen = pick(values)
                ahead = max(values) if settings["algorithm"] == "q-learning" else values[chosen]
            updates[state, action] += 1
            error = td.q_target(run.reward, gamma, ahead, terminated) - q[state][action]
            q[state][action] += tally.step_size(updates[state, action]) * error
            state, action = after, chosen
        tally.add(moves, run.ending == "success")
    return {**tally.tables(), "q": dict(q)}


def watch(
    world: Environment,
    policy: Policy,
    behaviour: Behaviour,
    describe: Describer,
    tick: Callable[..., None],
) -> dict[str, Any]:
    """The tallies of some episodes, and a sample of the moments in them."""
    envs = [world.make() for _ in range(_WATCHED_AT_ONCE)]
    episodes: list[tuple[list[dict[str, Any]], str]] = []
    began, done = time.monotonic(), 0.0
    try:
        while done < 1:
            tick(done)
            episodes += _watch_wave(world, policy, behaviour, describe, envs, len(episodes), tick)
            done = max(
                len(episodes) / _WATCHED_EPISODES,
                sum(len(moments) for moments, _ in episodes) / _WATCHED_MOVES,
                (time.monotonic() - began) / _WATCHED_SECONDS,
            )
    finally:  # Also if the call is cancelled: each may hold a simulator.
        for env in envs:
            if hasattr(env, "close"):
                env.close()
    moments = [moment for moments, _ in episodes for moment in moments]
    cuts = None if world.is_discrete else _cuts([moment["readings"] for moment in moments])
    tally = Tally(len(world.actions))
    for played, ending in episodes if world.is_discrete or cuts else ():
        tally.add(
            [(cell(m["readings"], cuts) if cuts else m["state"], m["action"]) for m in played],
            ending == "success",
        )
    tally.settle()
    return {**tally.tables(), "cuts": cuts, "moments": _sample(moments, world.is_discrete)}


def _watch_wave(
    world: Environment,
    policy: Policy,
    behaviour: Behaviour,
    describe: Describer,
    envs: list[Any],
    first: int,
    tick: Callable[..., None],
) -> list[tuple[list[dict[str, Any]], str]]:
    players = [
        Player(Run(world, env, seed, reseed=not first), f"watch {seed}", behaviour)
        for seed, env in enumerate(envs, first)
    ]
    generators.reseed(world.shared_rngs, f"watch {first}")
    seen: dict[Player, list[dict[str, Any]]] = {player: [] for player in players}
    while players:
        predictions = policy([player.run for player in players])
        for place, player in enumerate(players):
            tick(None)
            run, action = player.run, player.pick(predictions[place])
            moment = {"state": run.state, "readings": run.readings, "described": describe(run)}
            slipped = player.move(action)
            stayed = world.is_discrete and run.state == moment["state"]
            effect = {"success": 1, "failure": 2}.get(str(run.ending), 3 if stayed else 0)
            moment.update(choice=predictions[place].choice, action=int(action), effect=effect)  # type: ignore[call-overload]
            if slipped or run.out_of_time:
                moment["effect"] = None  # type: ignore[assignment]
            seen[player].append(moment)
        players = [player for player in players if not player.run.ending]
    return [(moments, str(player.run.ending)) for player, moments in seen.items()]


def _cuts(readings: list[list[float]]) -> list[list[float]] | None:
    """For each reading, the values that part what was seen into bins that are equally full."""
    width = len(readings[0])
    if not 0 < width <= MOST_BINNED:
        return None
    bins = max(3, min(16, int(_CELLS ** (1 / width))))
    columns = [sorted(row[index] for row in readings) for index in range(width)]
    return [[column[len(column) * n // bins] for n in range(1, bins)] for column in columns]


def _sample(moments: list[dict[str, Any]], is_discrete: bool) -> list[dict[str, Any]]:
    """Distinct moments, each with the commonest effect of every action that was tried in it."""
    if not is_discrete:
        moments = random.Random(0).sample(moments, min(len(moments), _SURVEYED))
    effects: dict[str, Counter[tuple[int, int]]] = defaultdict(Counter)
    for moment in moments:
        if moment["effect"] is not None:
            effects[moment["state"]][moment["action"], moment["effect"]] += 1
    distinct = {moment["state"]: moment for moment in moments}
    for state, moment in distinct.items():
        commonest = dict(pair for pair, _ in reversed(effects[state].most_common()))
        moment["effects"] = [commonest.get(action, 0) for action in range(len(moment["choice"]))]
    return list(distinct.values())
