"""A scenario's Q-table, read in the order of its world's states and actions."""

import numpy as np

from policies.errors import UserError
from policies.scenarios.agent_file import TableSource
from policies.scenarios.loader import Scenario
from policies.scenarios.q_table.layout import Layout
from policies.scenarios.q_table.reader import read_q_table
from policies.scenarios.words import synonyms_of
from policies.tabular.mdp import Floats


def q_table_of(scenario: Scenario, source: TableSource) -> Floats:
    world, name = scenario.world, scenario.world.name or scenario.name
    if not world.states:
        raise UserError(
            f"{source.path}: A Q-table needs states that can be listed, and those of {name} "
            "cannot. Look the values up in a `callable` that `returns: q_values`."
        )
    synonyms = synonyms_of(scenario.words, world)
    for action, own in zip(world.actions, world.own_actions, strict=False):
        synonyms[action] += (own,) if own.isalpha() else ()
    order, shape = world.array_order()
    # Most combinations of several readings never occur, and tables leave them out.
    needed = world.mdp.live if world.known else np.full(len(world.states), len(shape) == 1)
    layout = Layout(
        name, world.states, world.actions, order, shape, world.first_action, synonyms, needed
    )
    return read_q_table(source.path, layout)
