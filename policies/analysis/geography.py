"""Where things are in a robot's world, for reading descriptions of places."""

from collections.abc import Sequence
from functools import cached_property, lru_cache

import numpy as np

from policies.core.episode import Action, State
from policies.robot import Robot
from policies.tabular.mdp import FAILURE, GOES_ON, SUCCESS, TabularMDP
from policies.worlds.base import World


class Geography:
    """Each part is worked out when it is first read. Cells are (x, y), with y growing southward.

    Without known transitions, it knows no starts, goals, hazards or neighbours.
    """

    def __init__(self, world: World) -> None:
        self._world = world
        self.size, self.cell, self.at = world.size, world.cell, world.at

    @property
    def states(self) -> Sequence[State]:
        return self._world.states or ()

    @cached_property
    def starts(self) -> tuple[State, ...]:
        mdp = self._mdp
        return tuple(mdp.states[row] for row in np.flatnonzero(mdp.start * mdp.live)) if mdp else ()

    @cached_property
    def goals(self) -> tuple[State, ...]:
        return self._ending(SUCCESS)

    @cached_property
    def hazards(self) -> tuple[State, ...]:
        return self._ending(FAILURE)

    @cached_property
    def walls(self) -> tuple[State, ...]:
        return tuple(self._world.walls)

    @cached_property
    def reachable(self) -> tuple[State, ...]:
        """The states with a choice to which some moves can lead from a start."""
        from policies.tabular.reachability import reachable_rows  # It imports numba.

        return tuple(mdp.states[row] for row in reachable_rows(mdp)) if (mdp := self._mdp) else ()

    @cached_property
    def brink(self) -> tuple[State, ...]:
        """The reachable states from which a move that does not slip can end in failure."""
        if not (mdp := self._mdp):
            return ()
        rows = mdp.pairs()[self._fatal] // len(mdp.actions)
        found = {mdp.states[row] for row in np.unique(rows)}
        return tuple(state for state in self.reachable if state in found)

    @cached_property
    def blocks_moves(self) -> bool:
        """Whether some move that does not slip leaves the robot where it is."""
        if not (mdp := self._mdp):
            return False
        stays = self._entered == mdp.pairs() // len(mdp.actions)
        return bool((stays & ~mdp.slipped & (mdp.ending == GOES_ON)).any())

    def fatal_moves(self, state: State) -> tuple[Action, ...]:
        """Those that fail at once if they do not slip."""
        if not (mdp := self._mdp):
            return ()
        row, fatal = mdp.row(state), self._fatal
        return tuple(
            action
            for column, action in enumerate(mdp.actions)
            if any(fatal[outcome] for outcome in mdp.outcomes(row, column))
        )

    def has(self, state: State) -> bool:
        return state in (self._mdp.index if self._mdp else self._listed)

    def is_live(self, state: State) -> bool:
        """Whether the robot can have a choice there. Without transitions, whether it is a state."""
        if not (mdp := self._mdp):
            return state in self._listed
        return state in mdp.index and bool(mdp.live[mdp.index[state]])

    def neighbours(self, state: State) -> tuple[State, ...]:
        """The other states that one move joins to this one, in either direction, without a slip."""
        if not (mdp := self._mdp) or state not in mdp.index:
            return ()
        row, actions, entered = mdp.index[state], len(mdp.actions), self._entered
        out = np.arange(mdp.first[row * actions], mdp.first[(row + 1) * actions])
        into = np.flatnonzero((entered == row) & ~mdp.slipped)
        sources = (np.searchsorted(mdp.first, into, "right") - 1) // actions
        rows = np.union1d(entered[out[~mdp.slipped[out]]], sources)
        return tuple(mdp.states[other] for other in rows if other != row)

    def leads_to(self, state: State, action: Action) -> State | None:
        """Where the move most likely leads if it does not slip. None if it cannot be made."""
        if not (mdp := self._mdp) or state not in mdp.index:
            return None
        outcomes = mdp.outcomes(mdp.index[state], mdp.actions.index(action))
        meant = [outcome for outcome in outcomes if not mdp.slipped[outcome]]
        if not meant:
            return None
        return mdp.states[self._entered[max(meant, key=lambda o: mdp.probability[o])]]

    @cached_property
    def _mdp(self) -> TabularMDP | None:
        return self._world.mdp if self._world.known else None

    @cached_property
    def _fatal(self) -> np.ndarray:
        return (self._world.mdp.ending == FAILURE) & ~self._world.mdp.slipped

    @cached_property
    def _entered(self) -> np.ndarray:
        return self._world.mdp.entered()

    @cached_property
    def _listed(self) -> frozenset[State]:
        return frozenset(self.states)

    def _ending(self, ending: int) -> tuple[State, ...]:
        """The states whose every entry ends the episode so, save those off the grid."""
        if not (mdp := self._mdp):
            return ()
        ends = mdp.ending != GOES_ON
        entered, endings = self._entered[ends], mdp.ending[ends]
        rows = np.setdiff1d(entered[endings == ending], entered[endings != ending])
        found = [mdp.states[row] for row in rows[~mdp.live[rows]]]
        return tuple(state for state in found if not self.size or self.cell(state))


def geography(robot: Robot) -> Geography:
    return _geography(robot.world)


_geography = lru_cache(maxsize=4)(Geography)
