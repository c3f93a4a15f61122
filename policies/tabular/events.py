"""Exact chances of events, and the robot's whereabouts, by carrying its chances forward in time."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from policies.core.chance import Outcome
from policies.core.episode import Ending
from policies.core.parts import Named
from policies.core.suppositions import Event
from policies.tabular.backups import carry_forward
from policies.tabular.mdp import FAILURE, FLOOR, GOES_ON, SUCCESS, Counts, Floats, TabularMDP
from policies.tabular.solver import LASTS, LOSES, MOVES, WINS, Solver, check_affordable, share

_SPENT = 1e-12  # The chance of still going, below which no later move is looked at.


class Walk:
    """The chance of being in each state, as the named moves and then the policy's are made."""

    def __init__(self, mdp: TabularMDP, solver: Solver, state: int, named: Named) -> None:
        self._mdp, self._solver, self._named = mdp, solver, named
        self.made, self.where = 0, np.zeros(len(mdp.states))
        self.where[state] = 1

    def named_move(self) -> tuple[Counts, Floats]:
        """Make the next named move. Returns its possible transitions, and the chance of each."""
        mdp, rows = self._mdp, np.flatnonzero(self.where)
        pairs = rows * len(mdp.actions) + self._named[self.made]
        counts = mdp.first[pairs + 1] - mdp.first[pairs]
        taken = np.repeat(mdp.first[pairs] - np.cumsum(counts) + counts, counts)
        taken += np.arange(len(taken))
        chances = np.maximum(np.repeat(self.where[rows], counts) * mdp.probability[taken], FLOOR)
        on = mdp.ending[taken] == GOES_ON
        self.where = np.bincount(mdp.to[taken[on]], chances[on], len(self.where)).astype(float)
        self.made += 1
        return taken, chances

    def own_moves(self, until: int) -> tuple[Floats, Counts]:
        """Play on to that move. Returns the visits to each state, and the first move from each."""
        moves = max(0, until - self.made)
        self.where, visits, earliest = carry_forward(self._solver.chain, self.where, moves)
        earliest += self.made + 1
        self.made += moves
        return visits, earliest

    def until(self, move: int) -> Floats:
        """Go on to that move. Returns the chances of success and of failure on the way."""
        ended = np.zeros(3)
        while self.made < min(move, len(self._named)):
            taken, chances = self.named_move()
            ended += np.bincount(self._mdp.ending[taken], chances, 3)
        visits, _ = self.own_moves(move)
        chain = self._solver.chain
        return ended[[SUCCESS, FAILURE]] + (visits @ chain.success, visits @ chain.failure)


def event_chance(
    mdp: TabularMDP, policy: Floats, state: int, left: int | None, named: Named, event: Event
) -> float:
    """It is the chance of success in a world where the event is the goal, and other ends fail."""
    bounds = [bound for bound in (left, event.last) if bound is not None]
    last = min(bounds, default=None)
    if last is not None and last < max(event.first, 1):
        return 0.0
    if left is None:
        check_affordable(mdp, event.first if last is None else last)
    places = np.zeros(len(mdp.states), bool)
    places[[mdp.index[place] for place in event.enters if place in mdp.index]] = True
    ending = np.where(_happens(mdp, event, places), SUCCESS, FAILURE * (mdp.ending != GOES_ON))
    watched = replace(mdp, ending=ending.astype(np.int8))
    solver = Solver(watched, policy, None)
    walk = Walk(watched, solver, state, named)
    too_soon = walk.until(event.first - 1).sum()
    happens, other = walk.until(len(named) if last is None else last)
    if last is None:
        later = walk.where @ solver.prospects(None)[:, :MOVES]
        return share(happens + later[WINS], too_soon + other + later[LOSES] + later[LASTS])
    at_the_limit = event.ending == _at_the_limit(mdp) or not (event.ending or event.enters)
    counts = (places if event.enters else np.ones_like(places)) & (last == left and at_the_limit)
    return share(happens + walk.where[counts].sum(), too_soon + other + walk.where[~counts].sum())


def _happens(mdp: TabularMDP, event: Event, places: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Whether each transition is the event, the move limit aside."""
    codes = {"success": [SUCCESS], "failure": [FAILURE], "timeout": [], None: [SUCCESS, FAILURE]}
    ends_so = np.isin(mdp.ending, codes[event.ending])
    if not event.enters:
        return ends_so
    source, entered = mdp.pairs() // len(mdp.actions), mdp.entered()
    if event.ending:
        return ends_so & (places[entered] | (places[source] & (mdp.ending == FAILURE)))
    lands = places[mdp.to] & (mdp.to != source) & (mdp.ending == GOES_ON)
    return lands | (places[entered] & (entered != source))


def whereabouts(
    mdp: TabularMDP,
    policy: Floats,
    solver: Solver,
    state: int,
    left: int | None,
    named: Named,
    moves: int,
) -> tuple[Outcome, ...]:
    if left is None:
        check_affordable(mdp, moves)
    moves = moves if left is None else min(moves, left)
    walk, entered = Walk(mdp, solver, state, named), mdp.entered()
    ways: dict[tuple[int, Ending | None], tuple[float, int]] = {}

    def add(there: int, ending: Ending | None, chance: float, made: int) -> None:
        before, soonest = ways.get((there, ending), (0.0, made))
        ways[there, ending] = before + chance, min(soonest, made)

    def add_endings(taken: Counts, chances: Floats, made: Counts) -> None:
        for index in np.flatnonzero((mdp.ending[taken] != GOES_ON) & (chances > 0)):
            ending = mdp.ending_of(taken[index], last=False)
            add(int(entered[taken[index]]), ending, chances[index], int(made[index]))

    while walk.made < min(moves, len(named)):
        taken, chances = walk.named_move()
        add_endings(taken, chances, np.full(len(taken), walk.made))
    visits, earliest = walk.own_moves(moves)
    ends = np.flatnonzero(mdp.ending != GOES_ON)
    rows, actions = np.divmod(np.searchsorted(mdp.first, ends, "right") - 1, len(mdp.actions))
    add_endings(ends, visits[rows] * policy[rows, actions] * mdp.probability[ends], earliest[rows])
    rows = np.flatnonzero(walk.where)
    for there, chance in zip(rows.tolist(), walk.where[rows].tolist(), strict=True):
        add(there, _at_the_limit(mdp) if moves == left else None, chance, moves)
    found = [
        Outcome(share(chance, len(ways) - 1), mdp.states[there], ending, made)
        for (there, ending), (chance, made) in ways.items()
    ]
    return tuple(sorted(found, key=lambda outcome: -outcome.probability))


def successes(mdp: TabularMDP, solver: Solver, state: int, left: int | None) -> Iterator[float]:
    """Each is worked out only when it is asked for."""
    where = np.zeros(len(mdp.states))
    where[state], made = 1, 0
    while made != left and where.sum() > _SPENT:
        if left is None:
            check_affordable(mdp, made)
        yield float(where @ solver.chain.success)
        where, made = solver.onward(where), made + 1


def _at_the_limit(mdp: TabularMDP) -> Ending:
    return "success" if mdp.outlasting else "timeout"
