"""The slips that belong to a world's own transitions, such as FrozenLake's."""

import numpy as np

from policies.tabular.mdp import TabularMDP, Transition


def slip_share(mdp: TabularMDP) -> float:
    """How often a move slips, where it shows most: at a wall, a slip may end as the move would."""
    if not mdp.slipped.any():
        return 0.0
    return min(1.0, float(np.bincount(mdp.pairs(), mdp.probability * mdp.slipped).max()))


def with_slip_in_all(mdp: TabularMDP, slip: float) -> TabularMDP:
    """The world in which moves slip that often. One with slips of its own keeps their pattern."""
    if not (own := slip_share(mdp)):
        return mdp.with_slip(slip)
    table = mdp.table()
    scaled = mdp.probability * slip / own
    chances = np.where(mdp.slipped, scaled, scaled + 1 - slip / own)
    table[:, Transition._fields.index("probability")] = np.where(chances > 1e-12, chances, 0)
    return mdp.with_table(table)
