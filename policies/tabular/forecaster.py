"""Exact answers about one state: where named moves lead, and how the episode ends after them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from copy import copy
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from policies.core.chance import Chance, Hazard, Outcome, Outlook, Route
from policies.core.episode import Ending, Episode
from policies.core.parts import Named
from policies.core.suppositions import Event, Unanswerable
from policies.tabular import events
from policies.tabular.mdp import FAILURE, FLOOR, Floats, TabularMDP
from policies.tabular.solver import LASTS, LOSES, MOVES, MOVES_IF_WON, WINS, Solver, share

_REMEMBERED = 4096
_LONGEST_ROUTE = 2000


class _Spread(NamedTuple):
    """Where the named moves leave the robot."""

    going: dict[int, float]  # By state.
    ended: dict[tuple[int, Ending, int], float]  # By state, ending and the moves made.
    failed: dict[tuple[int, int], float]  # By state and action.
    moves_left: int | None


class ExactForecaster:
    """The methods that end in `_at` take a state's row and the moves left instead of an episode."""

    sampler = None

    def __init__(self, mdp: TabularMDP, policy: Floats, move_limit: int | None) -> None:
        self._mdp, self._policy, self._move_limit = mdp, policy, move_limit
        self.solver = Solver(mdp, policy, move_limit)
        fails = mdp.probability * (mdp.ending == FAILURE)
        self._risk = policy * np.bincount(mdp.pairs(), fails, policy.size).reshape(policy.shape)
        # A turn asks the same things several times over, and so do visitors.
        self.chance_at = lru_cache(_REMEMBERED)(self._chance)
        self.outlook_at = lru_cache(_REMEMBERED)(self._outlook)
        self.route_at = lru_cache(_REMEMBERED // 8)(self._route)
        self._event_chance_at = lru_cache(_REMEMBERED // 8)(
            partial(events.event_chance, mdp, policy)
        )

    def with_limit(self, move_limit: int | None) -> "ExactForecaster":
        """For another limit, no higher than the solver's. It shares all that is worked out."""
        other = copy(self)
        other._move_limit = move_limit
        return other

    def chance(self, episode: Episode, named: Named) -> Chance:
        return self.chance_at(*self._situation(episode), named)

    def outlook(self, episode: Episode, named: Named) -> Outlook:
        return self.outlook_at(*self._situation(episode), named)

    def outcomes(self, episode: Episode, named: Named) -> tuple[Outcome, ...]:
        return self.outcomes_at(*self._situation(episode), named)

    def route(self, episode: Episode, named: Named) -> Route:
        return self.route_at(*self._situation(episode), named)

    def chances(self, situations: Sequence[tuple[Episode, Named]]) -> list[Chance]:
        mdp, states = self._mdp, {episode.state for episode, _ in situations}
        if not all(state in mdp.index and mdp.live[mdp.index[state]] for state in states):
            raise Unanswerable("occupied")  # A supposition has changed a place on its way.
        if self._move_limit is None:
            return [self.chance(*situation) for situation in situations]
        waiting: dict[int, list[tuple[int, _Spread, int]]] = defaultdict(list)
        for index, (episode, named) in enumerate(situations):
            spread = self._spread(*self._situation(episode), named)
            waiting[max(0, spread.moves_left or 0)].append((index, spread, len(named)))
        found = {
            index: self._exact(self._totals(spread, made, prospects))
            for left, prospects in self.solver.sweep(waiting)
            for index, spread, made in waiting[left]
        }
        return [found[index] for index in range(len(situations))]

    def from_starts(self) -> Chance:
        return Chance(self.solver.from_start_within(self._move_limit), "verified", exact=True)

    def event_chance(self, episode: Episode, named: Named, event: Event) -> Chance:
        chance = self._event_chance_at(*self._situation(episode), named, event)
        return Chance(chance, "verified", exact=True)

    def whereabouts(self, episode: Episode, named: Named, moves: int) -> tuple[Outcome, ...]:
        state, left = self._situation(episode)
        return events.whereabouts(self._mdp, self._policy, self.solver, state, left, named, moves)

    def successes(self, episode: Episode) -> Iterable[float]:
        return events.successes(self._mdp, self.solver, *self._situation(episode))

    def _situation(self, episode: Episode) -> tuple[int, int | None]:
        return self._mdp.row(episode.state), episode.moves_left(self._move_limit)

    def outcomes_at(self, state: int, left: int | None, named: Named) -> tuple[Outcome, ...]:
        spread, names = self._spread(state, left, named), self._mdp.states
        ways: dict[tuple[int, Ending | None, int], float] = {
            (there, None, len(named)): chance for there, chance in spread.going.items()
        }
        ways.update(spread.ended.items())
        found = [
            Outcome(share(chance, len(ways) - 1), names[there], ending, moves)
            for (there, ending, moves), chance in ways.items()
        ]
        return tuple(sorted(found, key=lambda outcome: -outcome.probability))

    def _chance(self, state: int, left: int | None, named: Named) -> Chance:
        return self._exact(self._totals(self._spread(state, left, named), len(named)))

    def _exact(self, totals: Floats) -> Chance:
        return Chance(float(self.solver.success(totals)), "verified", exact=True)

    def _outlook(self, state: int, left: int | None, named: Named) -> Outlook:
        spread = self._spread(state, left, named)
        wins, loses, lasts, moves, moves_if_won = self._totals(spread, len(named))
        if self._mdp.outlasting:
            wins, lasts, moves_if_won = wins + lasts, 0.0, moves_if_won + lasts * (left or 0)
        return Outlook(
            success=self.chance_at(state, left, named),
            failure=share(loses, wins + lasts),
            timeout=share(lasts, wins + loses),
            moves=float(moves),
            moves_to_success=float(moves_if_won / wins) if wins else None,
            hazard=self._hazard(spread, share(loses, wins + lasts)) if loses else None,
        )

    def _spread(self, state: int, left: int | None, named: Named) -> _Spread:
        mdp = self._mdp
        going = {state: 1.0}
        ended: dict[tuple[int, Ending, int], float] = defaultdict(float)
        failed: dict[tuple[int, int], float] = defaultdict(float)
        for made, action in enumerate(named, start=1):
            before, going = going, defaultdict(float)
            for here, chance in before.items():
                for outcome in mdp.outcomes(here, action):
                    there = int(mdp.to[outcome])
                    weight = max(FLOOR, chance * float(mdp.probability[outcome]))
                    ending = mdp.ending_of(outcome, last=made == left)
                    if ending is None:
                        going[there] += weight
                    else:
                        ended[there, ending, made] += weight
                    if ending == "failure":
                        failed[here, action] += weight
        return _Spread(going, ended, failed, None if left is None else left - len(named))

    def _totals(self, spread: _Spread, made: int, prospects: Floats | None = None) -> Floats:
        """One row of prospects, which counts the named moves too."""
        totals = np.zeros(5)
        if spread.going:
            if prospects is None:
                prospects = self.solver.prospects(spread.moves_left)
            for there, chance in spread.going.items():
                totals += chance * prospects[there]
            totals[MOVES] += made * sum(spread.going.values())
            totals[MOVES_IF_WON] += made * totals[WINS]
        for (_, ending, moves), chance in spread.ended.items():
            totals[{"success": WINS, "failure": LOSES, "timeout": LASTS}[ending]] += chance
            totals[MOVES] += chance * moves
            totals[MOVES_IF_WON] += chance * moves * (ending == "success")
        return totals

    def _hazard(self, spread: _Spread, failure: float) -> Hazard | None:
        visits = self.solver.visits(spread.going, spread.moves_left)
        met = visits > 0
        for state, _ in spread.failed:
            met[state] = True
        rows = np.flatnonzero(met)
        risks = visits[rows, None] * self._risk[rows]
        for (state, action), chance in spread.failed.items():
            risks[np.searchsorted(rows, state), action] += chance
        if not risks.any():
            return None
        row, action = divmod(int(risks.argmax()), risks.shape[1])
        others = np.count_nonzero(risks) - 1 + (failure < 1)
        chance = share(min(risks[row, action], failure), others)
        return Hazard(self._mdp.states[rows[row]], self._mdp.actions[action], chance)

    def _route(self, state: int, left: int | None, named: Named) -> Route:
        mdp = self._mdp
        states, actions, chosen_in = [state], list[int](), set[int]()
        ending = None
        while ending is None and len(actions) < max(len(named), _LONGEST_ROUTE):
            here = states[-1]
            if len(actions) < len(named):
                options = [named[len(actions)]]
            elif here in chosen_in:
                break  # It would go round the same loop again.
            else:
                chosen_in.add(here)
                options = self._best(here)
            action, outcome = self._likeliest(here, options, chosen_in)
            actions.append(action)
            states.append(int(mdp.to[outcome]))
            ending = mdp.ending_of(outcome, last=len(actions) == left)
        return Route(
            tuple(mdp.states[state] for state in states),
            tuple(mdp.actions[action] for action in actions),
            ending,
        )

    def _best(self, state: int) -> list[int]:
        policy = self._policy[state].tolist()
        top = max(policy)
        return [action for action, picked in enumerate(policy) if picked == top]

    def _likeliest(self, state: int, options: list[int], been: set[int]) -> tuple[int, int]:
        """An action and its likeliest outcome. Among equals, one that gets somewhere new."""
        mdp = self._mdp

        def appeal(outcome: int) -> tuple[bool, bool]:
            return int(mdp.to[outcome]) not in been, not mdp.slipped[outcome]

        def likeliest(action: int) -> int:
            return max(
                mdp.outcomes(state, action),
                key=lambda outcome: (round(float(mdp.probability[outcome]), 9), appeal(outcome)),
            )

        return max(((a, likeliest(a)) for a in options), key=lambda move: appeal(move[1]))
