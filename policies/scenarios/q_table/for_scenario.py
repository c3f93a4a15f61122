"""A scenario's Q-table, read in the order of its world's states and actions."""

from dataclasses import replace

import numpy as np

from policies.errors import UserError, unknown
from policies.scenarios import schema
from policies.scenarios.agent_file import TableSource
from policies.scenarios.loader import Scenario
from policies.scenarios.q_table.layout import CELL, Layout
from policies.scenarios.q_table.reader import read_q_table
from policies.scenarios.words import synonyms_of
from policies.tabular.mdp import Floats
from policies.worlds.base import World


def q_table_of(scenario: Scenario, source: TableSource) -> Floats:
    world, section = scenario.world, source.section
    if not world.states:
        raise UserError(
            f"{source.path}: A Q-table needs states that can be listed, and those of "
            f"{world.name} cannot. Look the values up in a `callable` that `returns: q_values`."
        )
    if section.bins:
        raise section.at("bins").error("This world's states are discrete already. Remove this.")
    order, shape = world.array_order()
    # Most combinations of several readings never occur, and tables leave them out.
    needed = world.mdp.live if world.known else np.full(len(world.states), len(shape) == 1)
    layout = replace(
        actions_layout(scenario, section), states=world.states, order=order, needed=needed
    )
    layout = keyed(_with_axes(layout, world, shape), section)
    return in_world_order(read_q_table(source.path, layout), layout, world)


def actions_layout(scenario: Scenario, section: schema.TableAgent) -> Layout:
    """With no states yet, and with the actions in the order of the file's columns."""
    world = scenario.world
    synonyms = synonyms_of(scenario.words, world)
    for action, own in zip(world.actions, world.own_actions, strict=False):
        synonyms[action] += (own,) if own.isalpha() else ()
    name = world.name or scenario.name
    layout = Layout(name, (), world.actions, (), (), world.first_action, synonyms)
    if not section.columns:
        return layout
    error, places = section.at("columns").error, layout.columns(section.columns)
    if places is None or len(section.columns) != len(world.actions):
        for strange in (name for name in section.columns if layout.column(name) is None):
            raise error(unknown("action", strange, world.actions))
        raise error(f"Name each action once, in the table's order: {', '.join(world.actions)}.")
    actions = [world.actions[action] for action in sorted(places, key=places.__getitem__)]
    return replace(layout, actions=actions, columns_given=True)


def keyed(layout: Layout, section: schema.TableAgent) -> Layout:
    if not section.keys:
        return layout
    if (axes := layout.axes_named(section.keys)) is None:
        parts = ", ".join(layout.axes)
        raise section.at("keys").error(
            f"Name each part of a state once, in the table's order: {parts}."
            if parts
            else "This world's states do not have several parts. Remove this."
        )
    return layout.keyed(axes)


def in_world_order(table: Floats, layout: Layout, world: World) -> Floats:
    return table[..., [layout.actions.index(action) for action in world.actions]]


def _with_axes(layout: Layout, world: World, shape: tuple[int, ...]) -> Layout:
    if world.size and world.size[0] * world.size[1] == len(layout.order):
        return replace(layout, shape=world.size[::-1], axes=CELL)
    axes = tuple(world.numbers(layout.order[0])) if len(shape) > 1 else ()
    return replace(layout, shape=shape, axes=axes)
