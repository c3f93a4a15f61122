"""Rollouts in numbered batches, which are kept so that a later question can build on them.

Rollout number n meets the same random numbers whatever the plan, and always belongs to the same
batch. So plans can be compared in pairs, and no result depends on the number of processes.
"""

import time
from collections.abc import Callable, Iterator, Sequence
from itertools import takewhile
from threading import Lock
from typing import Any, NamedTuple

from cachetools import LRUCache

from policies.core.parts import Named
from policies.gym.remote_policy import RemotePolicy
from policies.gym.sample import Sample
from policies.gym.worker.replay import Trail
from policies.gym.worker.rollouts import Batch, Play
from policies.gym.world import GymWorld

_PLAYS_KEPT = 25_000


class Series(NamedTuple):
    """Which rollouts to play from a moment."""

    plan: Named
    stream: str = ""  # Each has random numbers of its own.
    recorded: int = 0  # Where states never recur, so many are named, besides those of the plan.
    for_route: bool = False  # Best moves only, in the world as it really is.


_Key = tuple[Trail, Series, range]


def _numbers(count: int) -> Iterator[range]:
    """The first batches are small, so that a slow environment finishes some in time.

    Later ones are larger, because a network judges a whole batch in one pass.
    """
    low = 0
    while low < count:
        size = {0: 2, 2: 8, 10: 15}.get(low) or (25 if low < 100 else 50 if low < 400 else 200)
        yield range(low, min(low + size, count))
        low += size


class Batches:
    def __init__(self, world: GymWorld, policy: RemotePolicy) -> None:
        self._world, self._policy = world, policy
        self._kept: LRUCache[_Key, Batch] = LRUCache(_PLAYS_KEPT, lambda batch: len(batch.plays))
        self._lock = Lock()

    def begin(self, trail: Trail, several: Sequence[Series]) -> bool:
        """Play the first batch of each, with the whole time allowance. Whether all ended."""
        sampling = self._world.sampling
        keys = [(trail, series, next(_numbers(sampling.count))) for series in several]
        return all(self._play(keys, lambda: sampling.seconds))

    def samples(
        self, trail: Trail, several: Sequence[Series], count: int, deadline: float
    ) -> list[Sample]:
        """`count` rollouts of each. There are fewer if time ran out, and one if it is fixed."""

        def seconds() -> float:
            return deadline - time.monotonic()

        first, *rest = _numbers(count)
        begun = self._play([(trail, series, first) for series in several], seconds)
        found = {series: [batch] for series, batch in zip(several, begun, strict=True)}
        going = [series for series, [batch] in found.items() if batch and not batch.fixed]
        keys = [(trail, series, numbers) for numbers in rest for series in going]
        for (_, series, _), batch in zip(keys, self._play(keys, seconds), strict=True):
            found[series].append(batch)
        return [self._sample(trail, series, found[series]) for series in several]

    def _sample(self, trail: Trail, series: Series, batches: list[Any]) -> Sample:
        """Nothing after a batch that ran out of time counts: the finished are the short ones."""
        whole: list[Batch] = list(takewhile(bool, batches))
        world = self._world
        return Sample(
            world.view(trail).state,
            world.actions,
            series.plan,
            [play for batch in whole for play in batch.plays],
            world.description.is_discrete,
            fixed=any(batch.fixed for batch in whole),
            privileged=any(batch.privileged for batch in whole),
        )

    def _play(self, keys: Sequence[_Key], seconds: Callable[[], float]) -> list[Batch | None]:
        with self._lock:
            found = {key: self._kept.get(key) for key in keys}
        missing = [key for key, batch in found.items() if batch is None]
        results = self._world.pool.play([self._job(*key) for key in missing], seconds)
        for key, result in zip(missing, results, strict=True):
            if result:
                plays, *flags = result
                batch = found[key] = Batch([Play(*play) for play in plays], *flags)
                with self._lock:
                    self._kept[key] = batch
        return [found[key] for key in keys]

    def _job(self, trail: Trail, series: Series, numbers: range) -> dict[str, Any]:
        behaviour = self._policy.behaviour
        if series.for_route:
            behaviour = behaviour._replace(explore=0.0, slip=0.0, best_only=True)
        return {
            "agent": self._policy.agent.key,
            "trail": trail,
            "behaviour": behaviour,
            "plan": series.plan,
            "numbers": [numbers.start, numbers.stop],
            "stream": series.stream,
            "named": max(len(series.plan), series.recorded),
            "redraw": not series.for_route,
        }
