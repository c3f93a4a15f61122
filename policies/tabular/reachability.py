"""The survey of an agent's choices in a world with known transitions."""

import numpy as np
from scipy import sparse

from policies.core.policy_table import PolicyTable
from policies.tabular.mdp import GOES_ON, Counts, Floats, TabularMDP
from policies.tabular.solver import reachable
from policies.worlds.base import World

_CHANGES_NOTHING = 3


def reachable_rows(mdp: TabularMDP) -> Counts:
    """The states with a choice to which some moves can lead from a start."""
    count, actions = mdp.shape
    source, on = mdp.pairs() // actions, mdp.ending == GOES_ON
    graph = sparse.csr_matrix((mdp.probability[on], (source[on], mdp.to[on])), (count, count))
    return np.flatnonzero(reachable(graph, mdp.start > 0) & mdp.live)


def policy_table_of(world: World, mdp: TabularMDP, choice: Floats) -> PolicyTable:
    rows = reachable_rows(mdp)
    states = tuple(mdp.states[row] for row in rows)
    described = [world.features(state) for state in states]
    names = dict.fromkeys(name for features in described for name in features)
    return PolicyTable(
        states=states,
        features={
            name: np.array([features.get(name, "") for features in described]) for name in names
        },
        best=(choice == choice.max(axis=1, keepdims=True))[rows],
        effect=_effects(world.mdp)[rows],
    )


def _effects(mdp: TabularMDP) -> np.ndarray:
    pair = mdp.pairs()
    stays = (mdp.ending == GOES_ON) & (mdp.to == pair // len(mdp.actions))
    effect = np.where(stays, _CHANGES_NOTHING, mdp.ending)
    # A slip counts only where every outcome is one.
    weight = mdp.probability * np.where(mdp.slipped, 1e-12, 1)
    chances = np.bincount(pair * 4 + effect, weight, (len(mdp.first) - 1) * 4)
    return chances.reshape(*mdp.shape, 4).argmax(axis=2).astype(np.int8)
