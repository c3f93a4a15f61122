"""A scenario's variants: its world with some keys changed, which a visitor can suppose by name."""

from collections.abc import Collection
from dataclasses import dataclass

from policies.core.episode import State
from policies.files.yaml import Node
from policies.worlds.base import World


@dataclass(frozen=True)
class Variant:
    world: World
    slip: float | None  # None if it keeps the robot's own.
    synonyms: tuple[str, ...]


def check_variant(node: Node, variant: World, world: World) -> None:
    """The agent must be able to play in it with what it has learned."""
    if variant.actions != world.actions:
        raise node.error(
            f"This variant has the actions {', '.join(variant.actions)}, but the world has "
            f"{', '.join(world.actions)}. A variant must keep the world's states and actions."
        )
    if odd := set(_states(variant)) ^ set(_states(world)):
        raise node.error(
            f"Only one of this variant and the world has the state {min(odd)!r}. A variant must "
            "keep the world's states and actions. For another world, write another scenario file."
        )
    if variant.known != world.known:
        raise node.error(
            "Only one of this variant and the world has known transitions. "
            "Put `exact: false` under `world`, so that both use rollouts."
        )


def _states(world: World) -> Collection[State]:
    """A grid's are all its cells, so that a variant may move walls."""
    return world.array_order()[0] or world.states or ()
