"""Shortest ways through a world, by moves that do not slip."""

from collections.abc import Collection, Sequence

import numpy as np
from numpy.typing import NDArray

from policies.core.chance import Route
from policies.core.episode import State
from policies.tabular.mdp import GOES_ON, SUCCESS, Counts, Floats, TabularMDP


def distances(mdp: TabularMDP, state: State) -> Floats:
    """The fewest moves from the state to each other one, or infinity."""
    return _search(mdp, mdp.row(state), ~mdp.slipped)[0]


def fewest_moves(
    mdp: TabularMDP,
    state: State,
    to: Collection[State],
    allowed: Sequence[int],
    *,
    without: Collection[State] = (),
    ending: int = SUCCESS,
) -> Route | None:
    """The shortest way into one of the states or, with none given, to that ending."""
    source, action = np.divmod(mdp.pairs(), len(mdp.actions))
    entered = mdp.entered()

    def enters(places: Collection[State]) -> NDArray[np.bool_]:
        return np.isin(entered, [mdp.index[place] for place in places if place in mdp.index])

    usable = ~mdp.slipped & np.isin(action, allowed) & ~enters(without)
    moves, previous = _search(mdp, mdp.row(state), usable)
    arrives = enters(to) if to else mdp.ending == ending
    last = np.flatnonzero(usable & arrives & np.isfinite(moves[source]))
    if not len(last):
        return None
    way = [int(last[moves[source[last]].argmin()])]
    while (before := previous[here := source[way[-1]]]) >= 0:
        options = range(*mdp.first[np.array([before, before + 1]) * len(mdp.actions)])
        leads = (o for o in options if usable[o] and mdp.to[o] == here and not mdp.ending[o])
        way.append(max(leads, key=lambda outcome: mdp.probability[outcome]))
    way.reverse()
    rows = [*mdp.to[way[:-1]], entered[way[-1]]]
    return Route(
        (state, *(mdp.states[row] for row in rows)),
        tuple(mdp.actions[action[outcome]] for outcome in way),
        mdp.ending_of(way[-1], last=False),
    )


def _search(mdp: TabularMDP, row: int, usable: NDArray[np.bool_]) -> tuple[Floats, Counts]:
    """For each state, the fewest moves to it and the state before it on that way."""
    from scipy.sparse import csgraph, csr_matrix  # Importing them takes a while.

    on, (count, actions) = usable & (mdp.ending == GOES_ON), mdp.shape
    edges = mdp.pairs()[on] // actions, mdp.to[on]
    graph = csr_matrix((mdp.probability[on], edges), (count, count))
    return csgraph.dijkstra(graph, indices=row, unweighted=True, return_predecessors=True)
