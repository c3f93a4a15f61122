"""A scenario's Q-table, read in the order of its world's states and actions."""

import numpy as np

from policies.core.episode import State
from policies.core.scenes import GridScene
from policies.errors import UserError
from policies.gym import familiar
from policies.gym.world import GymWorld
from policies.scenarios.agent_file import TableSource
from policies.scenarios.loader import Scenario
from policies.scenarios.q_table.layout import Layout
from policies.scenarios.q_table.reader import read_q_table
from policies.tabular.mdp import Floats
from policies.worlds.base import World


def q_table_of(scenario: Scenario, source: TableSource) -> Floats:
    world, synonyms = scenario.world, scenario.vocabulary.synonyms
    if not isinstance(world, GymWorld):
        mdp, (order, shape) = world.mdp, _cells(world)
        layout = Layout(
            scenario.name, mdp.states, world.actions, order, shape, 0, synonyms, mdp.live
        )
        return read_q_table(source.path, layout)
    if not world.states:
        raise UserError(
            f"{source.path}: A Q-table needs states that can be listed, and those of {world.name} "
            "cannot. Look the values up in a `callable` that `returns: q_values`."
        )
    own_names = zip(world.actions, familiar.default_actions(world.description), strict=True)
    also = {action: (*synonyms[action], own) for action, own in own_names if own.isalpha()}
    synonyms = {**synonyms, **also}
    shape, first = world.description.shape, world.description.actions[0]
    # Most combinations of several readings never occur, and tables leave them out.
    needed = world.mdp.live if world.known else np.full(len(world.states), len(shape) == 1)
    layout = Layout(
        world.name, world.states, world.actions, world.states, shape, first, synonyms, needed
    )
    return read_q_table(source.path, layout)


def _cells(world: World) -> tuple[list[State], tuple[int, ...]]:
    """A grid's cells in reading order, and its shape. Other worlds have no order to rely on."""
    scene = world.scene(world.begin(0))
    if not isinstance(scene, GridScene):
        return [], ()
    height, width = len(scene.rows), len(scene.rows[0])
    return [f"{x},{y}" for y in range(height) for x in range(width)], (height, width)
