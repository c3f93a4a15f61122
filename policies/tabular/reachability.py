"""Which states can be reached, and what each action does at once."""

import numpy as np
from scipy import sparse

from policies.core.policy_table import CHANGES_NOTHING
from policies.tabular.mdp import GOES_ON, Counts, TabularMDP


def reachable_rows(mdp: TabularMDP) -> Counts:
    """The states with a choice to which some moves can lead from a start."""
    from scipy.sparse.csgraph import breadth_first_order  # Importing it takes a while.

    # One more state leads to every start. A move that ends the episode leads back to it.
    (count, actions), starts = mdp.shape, np.flatnonzero(mdp.start).astype(np.int32)
    to = np.append(np.where(mdp.ending == GOES_ON, mdp.to, np.int32(count)), starts)
    first = np.append(mdp.first[::actions], len(to)).astype(np.int32)
    graph = sparse.csr_matrix((np.ones(len(to)), to, first), (count + 1, count + 1))
    rows = np.sort(breadth_first_order(graph, count, return_predecessors=False)[1:])
    return rows[mdp.live[rows]].astype(np.int64)


def effects(mdp: TabularMDP) -> np.ndarray:
    """The likeliest immediate effect of each action in each state, as a PolicyTable holds it."""
    pair = mdp.pairs()
    stays = (mdp.ending == GOES_ON) & (mdp.to == pair // len(mdp.actions))
    effect = np.where(stays, CHANGES_NOTHING, mdp.ending)
    # A slip counts only where every outcome is one.
    weight = mdp.probability * np.where(mdp.slipped, 1e-12, 1)
    chances = np.bincount(pair * 4 + effect, weight, (len(mdp.first) - 1) * 4)
    return chances.reshape(*mdp.shape, 4).argmax(axis=2).astype(np.int8)
