"""Reads a report in the names of a robot's world, and holds it against that world's rules."""

import re
import time
from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import cast

import numpy as np

from policies.core.episode import Action, Ending, Move, State
from policies.errors import unknown
from policies.files.live_store import FORMAT, Entry
from policies.live.reports import Observed, Report, Unfit
from policies.robot import Robot
from policies.tabular.mdp import GOES_ON, TabularMDP

_NUMBER = r"-?\d+(?:\.\d+)?(?:e[-+]?\d\d?)?"


class Rules:
    def __init__(self, robot: Robot) -> None:
        self._world, self._limit = robot.world, robot.move_limit
        self._mdp = robot.solution.mdp if robot.solution else None
        self._states: Collection[State] | None = self._mdp.index if self._mdp else None
        self._readings = 0  # How many numbers make up a state, where states cannot be listed.
        if world := robot.scenario.rollout_world:
            self._states = dict.fromkeys(world.states) if world.states else None
            self._readings = 0 if world.states else world.description.readings
        # Equal moves are then one object, which keeps a long history small.
        self._judged = lru_cache(2**16)(self._judge)

    def entry(self, report: Report) -> Entry:
        """Its ending is the world's, if the report gives none."""
        names = self._state(report.before), self._action(report.action), self._state(report.to)
        move = self._judged(*names, report.ending, report.move == self._limit)
        features = {name: _value(v) for name, v in (report.features or {}).items() if v is not None}
        return Entry(
            FORMAT,
            str(report.episode),
            report.move,
            *names,
            move.ending,
            features,
            self._q(report.q),
            report.image is not None,
            round(time.time(), 3),
        )

    def move(self, entry: Entry) -> Move:
        """The move, with its cause still unknown. Unfit, if it belongs to another world."""
        names = entry.state, entry.action, entry.next_state
        return self._judged(*names, entry.ending, entry.move == self._limit)

    def _state(self, given: Observed) -> State:
        """Numbers are named as a Gymnasium world names them."""
        if not isinstance(given, list):
            name = str(given)
        elif all(isinstance(reading, int) for reading in given):
            name = ",".join(map(str, given))
        else:
            name = ", ".join(f"{reading:.3g}" for reading in given)
        if self._states is not None and name not in self._states:
            as_cell = name.strip("() ").replace(", ", ",")  # The paper writes cells as (3, 0).
            return as_cell if as_cell in self._states else name
        return name

    def _action(self, given: str | int) -> Action:
        """By its name, or by the number that the environment takes."""
        actions, first = self._world.actions, self._world.first_action
        if str(given) in actions:
            return str(given)
        if isinstance(given, int) and 0 <= given - first < len(actions):
            return actions[given - first]
        raise Unfit(str(unknown("action", str(given), actions)))

    def _q(
        self, given: dict[str, float | None] | Sequence[float | None] | None
    ) -> dict[Action, float | None] | None:
        actions = self._world.actions
        if given is None:
            return None
        if isinstance(given, dict):
            return {self._action(name): value for name, value in given.items()}
        if len(given) != len(actions):
            raise Unfit(
                f"`q` has {len(given):,} values, but there are {len(actions):,} actions. Give one "
                "for each, in the scenario's order, or give them by name."
            )
        return dict(zip(actions, given, strict=True))

    def _judge(
        self, before: State, action: Action, after: State, ending: Ending | None, last: bool
    ) -> Move:
        column = self._world.actions.index(self._action(action))
        for state in (before, after):
            if self._states is not None and state not in self._states:
                raise Unfit(str(unknown("state", state, self._states)))
            if self._readings and not re.fullmatch(", ?".join([_NUMBER] * self._readings), state):
                raise Unfit(
                    f"{state!r} is no state of this world. Give the observation, as a list of "
                    f"{self._readings} numbers."
                )
        at_the_limit: Ending = "success" if self._world.outlasting else "timeout"
        if last and ending == "timeout":
            ending = at_the_limit
        unless_said = at_the_limit if last else None
        if (mdp := self._mdp) is None:
            return Move(before, action, after, "unknown", ending=ending or unless_said)

        row, to = mdp.index[before], mdp.index[after]
        if not mdp.live[row]:
            raise Unfit(f"No move can be made from {before!r}: in this world, a run ends there.")
        likeliest_last = sorted(mdp.outcomes(row, column), key=mdp.probability.__getitem__)
        ways = {mdp.ending_of(way, last=last): way for way in likeliest_last if mdp.to[way] == to}
        if ways and ending is None and None not in ways:
            ending = list(ways)[-1]
        # A robot may give up before the move limit, whatever the world.
        way = ways.get(ending, ways.get(None) if ending == "timeout" else None)
        if way is not None:
            return Move(before, action, after, "unknown", bool(mdp.slipped[way]), ending)
        ending = ending or (unless_said if mdp.live[to] else _ending_in(mdp, to))
        return Move(before, action, after, "unknown", ending=ending, impossible=True)


def _ending_in(mdp: TabularMDP, terminal: int) -> Ending:
    """How the world ends the episodes that reach a terminal state."""
    ways = np.flatnonzero((mdp.to == terminal) & (mdp.ending != GOES_ON))
    if len(set(mdp.ending[ways])) != 1:
        raise Unfit(
            f"In this world, no run goes on from {mdp.states[terminal]!r}. Give the move's "
            "`ending`."
        )
    return cast(Ending, mdp.ending_of(ways[0], last=False))


def _value(feature: object) -> str:
    return str(feature).lower() if isinstance(feature, bool) else str(feature)
