"""Every figure of a small world with known transitions, worked out the slow and obvious way.

    case = BruteForce.at(robot, episode).suppose(Supposition(slip=0.2, avoid=("east",)))
    case.success(["south"]), case.event(Event("failure", last=3)), case.best_possible()

It shares no arithmetic with robowhy. It takes the agent's tables from the robot, and plays grids,
FrozenLake and CliffWalking by rules written here. Other worlds' moves are read from their tables.
Its chances are exactly 0 or 1 only where that is certain, `best_possible` with no limit aside.
It takes a fall from the cliff as failure, and never asks a function about a place made safe.
"""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import nextafter
from typing import Any, NamedTuple

import numpy as np
from scipy.optimize import linprog

from policies.core.episode import Episode
from policies.core.scenes import GridScene
from policies.core.suppositions import Event

_STEPS = {"north": (0, -1), "south": (0, 1), "east": (1, 0), "west": (-1, 0)}
_LAKE_STEPS = [(-1, 0), (0, 1), (1, 0), (0, -1)]
_CLIFF_STEPS = _LAKE_STEPS[::-1]
_CLIFF = ["F" * 12] * 3 + ["S" + "H" * 10 + "G"]
_ENDINGS = {"goal": "success", "hazard": "failure", "sea": "failure"}


class Way(NamedTuple):
    """One outcome of a move."""

    chance: float
    to: str
    ending: str | None
    slipped: bool = False


@dataclass(frozen=True)
class BruteForce:
    """A robot at one moment. `actions` arguments are named moves, to be made first."""

    robot: Any  # The real one, never a supposed one.
    state: str
    left: int | None
    world: Any
    explore: float
    slip: float  # How often a move gets another action's outcome.
    own_slip: float  # How often a move on a Gymnasium map goes to one side.
    grounds: dict = field(default_factory=dict)
    avoid: tuple = ()
    at_random: bool = False

    @classmethod
    def at(cls, robot, episode):
        settings = robot.world, robot.explore, robot.slip, robot.world.own_slip or 0
        return cls(robot, episode.state, robot.moves_left(episode), *settings)

    def suppose(self, supposition):
        case, s = self, supposition
        if s.variant:
            variant = self.robot.scenario.variant_worlds[s.variant]
            slip = self.slip if variant.slip is None else variant.slip
            case = replace(case, world=variant.world, slip=slip, own_slip=variant.world.own_slip)
        if s.slip is not None:
            case = (
                replace(case, slip=0, own_slip=s.slip)
                if case.own_slip
                else replace(case, slip=s.slip)
            )
        others = [action for action in self.robot.actions if s.keep and action != s.keep]
        return replace(
            case,
            state=s.start or self.state,
            left=None if s.unlimited else self.left if s.moves_left is None else s.moves_left,
            explore=self.explore if s.explore is None else s.explore,
            grounds=self.grounds | dict(s.becomes),
            avoid=(*self.avoid, *s.avoid, *others),
            at_random=self.at_random or s.at_random,
        )

    # Figures

    def success(self, actions=()):
        return self.event(Event("success"), actions)

    def event(self, event, actions=()):
        """With no limit, nothing runs out of moves, though an episode may never end."""
        hit = miss = 0.0
        where, made = {self.state: 1.0}, 0
        stop = self.left or max(len(actions), event.first, event.last or 0)
        while where and made < stop:
            made += 1
            before, where = where, defaultdict(float)
            for state, way in self._moves(before, made, actions):
                happens = _happens(event, state, way)
                if happens and event.first <= made <= (event.last or made):
                    hit += way.chance
                elif happens or way.ending:
                    miss += way.chance
                else:
                    where[way.to] += way.chance
        for state, chance in where.items():
            later = (0, 1) if event.last else self._for_ever(event)[state]
            hit, miss = hit + chance * later[0], miss + chance * later[1]
        return _share(hit, miss)

    def whereabouts(self, moves, actions=()):
        """The chance of each pair of a state and an ending, which is None if it goes on."""
        found, where = defaultdict(float), {self.state: 1.0}
        for made in range(1, moves + 1):
            before, where = where, defaultdict(float)
            for _, way in self._moves(before, made, actions):
                if way.ending:
                    found[way.to, way.ending] += way.chance
                else:
                    where[way.to] += way.chance
        return {**found, **{(state, None): chance for state, chance in where.items()}}

    def probabilities(self, state=None):
        """The chance that it picks each action."""
        choice, q = self._learned(state or self.state)
        weights = {action: choice[action] for action in self._allowed}
        if self.at_random:
            weights = dict.fromkeys(self._allowed, 1.0)
        elif not any(weights.values()):
            top = max(q[action] for action in self._allowed)
            weights = {action: float(q[action] == top) for action in self._allowed}
        total, anyhow = sum(weights.values()), self.explore / len(weights)
        picks = {a: (1 - self.explore) * weight / total + anyhow for a, weight in weights.items()}
        return {action: picks.get(action, 0.0) for action in self.robot.actions}

    def best_possible(self):
        if self.left is None:
            return self._best_for_ever()
        lasts = float(self.world.outlasting)
        wins, losses = dict.fromkeys(self.live, lasts), dict.fromkeys(self.live, 1 - lasts)
        for _ in range(self.left):
            wins = {s: max(self._worth(s, wins, "success")) for s in self.live}
            losses = {s: min(self._worth(s, losses, "failure")) for s in self.live}
        return _share(wins[self.state], losses[self.state])

    def fewest_moves(self, to=frozenset()):
        """To success or into those states, with no slip. None if there is no way."""
        seen, edge, moves = {self.state}, {self.state}, 0
        if self.state in to:
            return 0
        while edge:
            moves += 1
            ways = [w for s in edge for a in self._allowed for w in self.unslipped(s, a)]
            if any(way.to in to if to else way.ending == "success" for way in ways):
                return moves
            edge = {way.to for way in ways if not way.ending} - seen
            seen |= edge
        return None

    def success_rate(self):
        """Of an episode that has `left` moves, from those of the world's starts that are floor."""
        mdp = self.world.mdp
        starts = {s: p for s, p in zip(mdp.states, mdp.start, strict=True) if p}
        starts = {s: p for s, p in starts.items() if self.grounds.get(s, "floor") == "floor"}
        wins = sum(p * replace(self, state=s).success() for s, p in starts.items())
        return wins / sum(starts.values())

    # The world's rules

    def ways(self, state, action):
        """Every outcome of a move, slips included."""
        if (state, action) not in self._known:
            others = len(self.robot.actions) - 1
            self._known[state, action] = [
                way._replace(chance=way.chance * share, slipped=way.slipped or made != action)
                for made in self.robot.actions
                for share in [1 - self.slip if made == action else self.slip / others]
                for way in self._own_ways(state, made)
                if way.chance * share
            ]
        return self._known[state, action]

    def unslipped(self, state, action):
        return [way for way in self._own_ways(state, action) if not way.slipped]

    @cached_property
    def live(self):
        """The states with a choice to which some moves can lead from here."""
        found = [self.state]
        for state in found:
            ways = (way for action in self.robot.actions for way in self.ways(state, action))
            found += dict.fromkeys(w.to for w in ways if not w.ending and w.to not in found)
        return found

    def _own_ways(self, state, action):
        ways = []
        for way, ground in self._drawn_ways(state, action):
            ground = self.grounds.get(way.to, ground)
            ending = _ENDINGS.get(ground) if ground else way.ending
            ways.append(way._replace(to=state if ground == "wall" else way.to, ending=ending))
        return ways

    def _drawn_ways(self, state, action):
        """Each outcome before walls and endings are applied, with the ground that it meets."""
        column = self.robot.actions.index(action)
        if scene := self._grid:
            (x, y), (dx, dy) = map(int, state.split(",")), _STEPS[action]
            inside = 0 <= y + dy < len(scene.rows) and 0 <= x + dx < len(scene.rows[0])
            ground = scene.rows[y + dy][x + dx] if inside else scene.edge
            yield Way(1, f"{x + dx},{y + dy}", None), ground
        elif self.world.kinds[-1] in ("FrozenLakeEnv", "CliffWalkingEnv"):
            lake = self.world.description.map
            rows, steps = (lake, _LAKE_STEPS) if lake else (_CLIFF, _CLIFF_STEPS)
            for turn in (-1, 0, 1):
                (y, x), (dx, dy) = divmod(int(state), len(rows[0])), steps[(column + turn) % 4]
                x, y = min(max(x + dx, 0), len(rows[0]) - 1), min(max(y + dy, 0), len(rows) - 1)
                chance = self.own_slip / 2 if turn else 1 - self.own_slip
                way = Way(chance, str(y * len(rows[0]) + x), None, turn != 0)
                ground = {"H": "hazard", "G": "goal"}.get(rows[y][x], "floor")
                yield way, ground if way.to != state else "floor"
        else:
            mdp = self.world.mdp
            for n in mdp.outcomes(mdp.index[state], column):
                ending = (None, "success", "failure")[mdp.ending[n]]
                yield Way(mdp.probability[n], mdp.states[mdp.to[n]], ending, mdp.slipped[n]), None

    # The rest

    @cached_property
    def _known(self):
        return {}

    @cached_property
    def _grid(self):
        if not self.world.has_coordinates:
            return None
        scene = self.world.scene(Episode(0, "0,0"))
        return scene if isinstance(scene, GridScene) else None

    @cached_property
    def _allowed(self):
        return [action for action in self.robot.actions if action not in self.avoid]

    def _learned(self, state):
        """Its choice weights and Q-values, which are all alike in a state that it never had."""
        actions, solution = self.robot.actions, self.robot.solution
        row = solution.mdp.index.get(state)
        choice = [1.0] * len(actions) if row is None else solution.agent.choice[row]
        no_q = row is None or solution.agent.q is None
        q = [0.0] * len(actions) if no_q else np.nan_to_num(solution.agent.q[row])
        return dict(zip(actions, choice, strict=True)), dict(zip(actions, q, strict=True))

    def _moves(self, where, number, actions):
        """Each way that the move of that number can go, with its whole chance."""
        out_of_moves = "success" if self.world.outlasting else "timeout"
        for state, here in where.items():
            if ("picks", state) not in self._known:
                self._known["picks", state] = self.probabilities(state)
            picks = (
                {actions[number - 1]: 1} if number <= len(actions) else self._known["picks", state]
            )
            for action, picked in picks.items():
                for chance, to, ending, slipped in self.ways(state, action) if picked else ():
                    ending = ending or (out_of_moves if number == self.left else None)
                    yield state, Way(here * picked * chance, to, ending, slipped)

    def _for_ever(self, event):
        """For each state, the chances that the event happens and that it never does."""
        if event not in self._known:
            row = {state: n for n, state in enumerate(self.live)}
            step = np.zeros((len(row) + 2, len(row) + 2))
            step[-2, -2] = step[-1, -1] = 1
            for state, way in self._moves(dict.fromkeys(row, 1.0), 1, ()):
                there = -2 if _happens(event, state, way) else -1 if way.ending else row[way.to]
                step[row[state], there] += way.chance
            for _ in range(60):
                step = step @ step
                step /= step.sum(axis=1, keepdims=True)
            hits, misses = step[:, -2], step.sum(axis=1, where=np.arange(len(step)) != len(row))
            self._known[event] = {state: (hits[n], misses[n]) for state, n in row.items()}
        return self._known[event]

    def _worth(self, state, values, counted):
        return [
            sum(w.chance * (w.ending == counted if w.ending else values[w.to]) for w in ways)
            for action in self._allowed
            for ways in [self.ways(state, action)]
        ]

    def _best_for_ever(self):
        """The least values that no action can better, as a linear program."""
        row = {state: n for n, state in enumerate(self.live)}
        gains, limits = [], []
        for state in row:
            for action in self._allowed:
                gains.append(-1.0 * (np.arange(len(row)) == row[state]))
                limits.append(
                    -sum(w.chance for w in self.ways(state, action) if w.ending == "success")
                )
                for way in self.ways(state, action):
                    if not way.ending:
                        gains[-1][row[way.to]] += way.chance
        tolerances = {"primal_feasibility_tolerance": 1e-10, "dual_feasibility_tolerance": 1e-10}
        return linprog(np.ones(len(row)), gains, limits, bounds=(0, 1), options=tolerances).x[0]


def _happens(event, state, way):
    if event.enters and not event.ending:
        return way.to in event.enters and way.to != state
    there = way.to in event.enters or (way.ending == "failure" and state in event.enters)
    return bool(way.ending) and event.ending in (None, way.ending) and (there or not event.enters)


def _share(hit, miss):
    return float(min(hit, nextafter(1, 0)) if miss else hit > 0)
