"""Which states can be reached, and what each action does at once."""

import numpy as np
from scipy import sparse

from policies.core.policy_table import CHANGES_NOTHING
from policies.tabular.mdp import GOES_ON, Counts, TabularMDP
from policies.tabular.solver import reachable


def reachable_rows(mdp: TabularMDP) -> Counts:
    """The states with a choice to which some moves can lead from a start."""
    count, actions = mdp.shape
    source, on = mdp.pairs() // actions, mdp.ending == GOES_ON
    graph = sparse.csr_matrix((mdp.probability[on], (source[on], mdp.to[on])), (count, count))
    return np.flatnonzero(reachable(graph, mdp.start > 0) & mdp.live)


def effects(mdp: TabularMDP) -> np.ndarray:
    """The likeliest immediate effect of each action in each state, as a PolicyTable holds it."""
    pair = mdp.pairs()
    stays = (mdp.ending == GOES_ON) & (mdp.to == pair // len(mdp.actions))
    effect = np.where(stays, CHANGES_NOTHING, mdp.ending)
    # A slip counts only where every outcome is one.
    weight = mdp.probability * np.where(mdp.slipped, 1e-12, 1)
    chances = np.bincount(pair * 4 + effect, weight, (len(mdp.first) - 1) * 4)
    return chances.reshape(*mdp.shape, 4).argmax(axis=2).astype(np.int8)
