"""The survey of an agent's choices in a world with known transitions."""

import numpy as np
from scipy import sparse

from policies.core.policy_table import Survey
from policies.tabular.mdp import GOES_ON, Counts, Floats, Model
from policies.tabular.solver import reachable
from policies.worlds.base import World

_CHANGES_NOTHING = 3


def reachable_rows(model: Model) -> Counts:
    """The states with a choice to which some moves can lead from a start."""
    count, actions = model.shape
    source, on = model.pairs() // actions, model.ending == GOES_ON
    graph = sparse.csr_matrix((model.probability[on], (source[on], model.to[on])), (count, count))
    return np.flatnonzero(reachable(graph, model.start > 0) & model.live)


def survey_of(world: World, model: Model, choice: Floats) -> Survey:
    rows = reachable_rows(model)
    states = tuple(model.states[row] for row in rows)
    described = [world.features(state) for state in states]
    names = dict.fromkeys(name for features in described for name in features)
    return Survey(
        states=states,
        features={
            name: np.array([features.get(name, "") for features in described]) for name in names
        },
        best=(choice == choice.max(axis=1, keepdims=True))[rows],
        effect=_effects(world.model)[rows],
    )


def _effects(model: Model) -> np.ndarray:
    pair = model.pairs()
    stays = (model.ending == GOES_ON) & (model.to == pair // len(model.actions))
    effect = np.where(stays, _CHANGES_NOTHING, model.ending)
    # A slip counts only where every outcome is one.
    weight = model.probability * np.where(model.slipped, 1e-12, 1)
    chances = np.bincount(pair * 4 + effect, weight, (len(model.first) - 1) * 4)
    return chances.reshape(*model.shape, 4).argmax(axis=2).astype(np.int8)
