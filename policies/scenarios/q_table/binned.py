"""A Q-table for continuous readings: it has an axis of bins for each, and then the actions."""

from dataclasses import dataclass, replace
from itertools import product
from math import prod

import numpy as np

from policies.errors import UserError, unknown
from policies.gym.world import GymWorld
from policies.scenarios import schema
from policies.scenarios.agent_file import TableSource
from policies.scenarios.loader import Scenario
from policies.scenarios.q_table.for_scenario import actions_layout, in_world_order, keyed
from policies.scenarios.q_table.formats import Contents, open_table
from policies.scenarios.q_table.reader import arranged, unwrapped
from policies.tabular.mdp import Floats
from policies.worlds.base import MOST_STATES

_UNBOUNDED = 1e30  # Older environments give the largest float32 for no bound.


@dataclass(frozen=True)
class BinnedTable:
    cuts: list[list[float]]  # For each reading. One at a cut is in the bin above it.
    q: Floats


def binned_table_of(scenario: Scenario, world: GymWorld, source: TableSource) -> BinnedTable:
    section, path = source.section, source.path
    names = tuple(reading.name for reading in world.readings)
    given, data = _given(section, names), unwrapped(open_table(path))
    base = replace(actions_layout(scenario, section), axes=names)
    axes = base.axes_named(section.keys) or tuple(range(len(names)))
    array = _as_array(data, len(names))
    if array is not None:
        array = array.transpose(*np.argsort(axes), len(names))
    shape = tuple(
        _count(section, name, bins, None if array is None else array.shape[n], source)
        for n, (name, bins) in enumerate(zip(names, given, strict=True))
    )
    if array is None:
        if prod(shape) > MOST_STATES:
            raise UserError(f"{path} has over {MOST_STATES:,} cells. Save it as an array.")
        cells = [",".join(map(str, cell)) for cell in product(*map(range, shape))]
        layout = keyed(replace(base, states=cells, order=cells, shape=shape), section)
        array = arranged(path, data, layout).reshape(*shape, -1)
    else:
        keyed(replace(base, order=[""], shape=(1,) * len(names)), section)  # It checks `keys`.
        if array.shape[-1] != len(world.actions) or not np.isfinite(array).all():
            raise UserError(
                f"{path} must hold a finite value for each of the {len(world.actions)} actions of "
                f"{world.name}, along its last axis. Its shape is {array.shape}."
            )
    bounds = world.worker.call("bounds")
    cuts = [_cuts(section, *each) for each in zip(names, given, shape, bounds, strict=True)]
    return BinnedTable(cuts, in_world_order(np.asarray(array, float), base, world))


def _given(section: schema.TableAgent, names: tuple[str, ...]) -> list[schema.Bins]:
    bins, error = section.bins or {}, section.at("bins").error
    if isinstance(bins, dict):
        for strange in bins.keys() - names:
            raise error(unknown("reading", strange, names))
        return [bins.get(name, schema.EqualBins()) for name in names]
    if len(bins) != len(names):
        raise error(f"Give one entry for each reading: {', '.join(names)}.")
    return list(bins)


def _as_array(data: Contents, readings: int) -> np.ndarray | None:
    """None unless its shape says how many bins each reading has."""
    try:
        array = np.array(data, float) if isinstance(data, list) else data
    except (ValueError, TypeError):
        return None
    fits = isinstance(array, np.ndarray) and array.ndim == readings + 1 and array.size
    return np.asarray(array) if fits else None


def _count(
    section: schema.TableAgent, name: str, bins: schema.Bins, found: int | None, source: TableSource
) -> int:
    said = len(bins) + 1 if isinstance(bins, tuple) else bins.count
    if not isinstance(bins, tuple) and bins.linspace:
        if bins.count:
            raise bins.at("count").error("`linspace` gives the number of bins. Remove this.")
        # A table often has no bin above the last cut, since that is the highest reading.
        said = found if found == bins.linspace else bins.linspace + 1
    if said and found and said != found:
        raise section.at("bins").error(
            f"This gives {name!r} {said} bins, but the table has {found}. "
            f"Between {found} bins there are {found - 1} cuts."
        )
    if not (count := said or found):
        raise section.at("bins", "q_table").error(
            f"The readings are continuous, and {source.path.name} is no array with an axis for "
            "each and one for the actions. Say how many bins each has, as in "
            f"`bins: {{{name}: {{count: 20}}}}`."
        )
    return count


def _cuts(
    section: schema.TableAgent, name: str, bins: schema.Bins, count: int, bounds: list[float]
) -> list[float]:
    error = section.at("bins", "q_table").error
    if isinstance(bins, tuple):
        if list(bins) != sorted(set(bins)):
            raise error(f"Give the cuts of {name!r} from the lowest to the highest.")
        return list(bins)
    low = bounds[0] if bins.low is None else bins.low
    high = bounds[1] if bins.high is None else bins.high
    if count > 1 and not -_UNBOUNDED < low < high < _UNBOUNDED:
        raise error(
            f"The reading {name!r} has no finite range to divide into {count} bins. Give the one "
            f"that was used in training, as in `bins: {{{name}: {{low: -3, high: 3}}}}`."
        )
    if bins.linspace:
        return np.linspace(low, high, bins.linspace)[: count - 1].tolist()
    return [low + (high - low) * n / count for n in range(1, count)]
