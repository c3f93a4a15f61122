"""New episodes of an agent that the worker holds, for judging it as a whole."""

import time
from collections.abc import Iterator
from dataclasses import dataclass

from policies.core.episode import Ending, State
from policies.gym.worker.rollouts import Behaviour
from policies.gym.world import GymWorld, View
from policies.progress import report

_FIRST_WAVE, _WAVE = 2, 10  # Each holds a whole simulator, and a slow one should finish some.


@dataclass(frozen=True)
class PlayedEpisode:
    seed: int
    states: list[State]  # The start and, where states recur, the one after each move.
    actions: list[int]
    last: View
    terminated: bool
    final_reward: float
    total_reward: float
    info: list[str]  # The keys of the last `info`.

    @property
    def ending(self) -> Ending:
        assert self.last.ending
        return self.last.ending


def played(
    world: GymWorld, agent: str, behaviour: Behaviour, count: int, seconds: float
) -> Iterator[PlayedEpisode]:
    """Those of the seeds from 0, so two agents meet the same luck. Fewer only if time runs out."""
    deadline, done = time.monotonic() + seconds, 0

    def tick(_: float | None) -> None:
        report("Playing new episodes", done / count)

    while done < count:
        seeds = list(range(done, min(count, done + (_WAVE if done else _FIRST_WAVE))))
        left = deadline - time.monotonic()
        wave = world.worker.call(
            "episodes", tick, agent=agent, behaviour=behaviour, seeds=seeds, seconds=left
        )
        if not wave:
            return
        yield from (PlayedEpisode(**each | {"last": View(**each["last"])}) for each in wave)
        done += len(wave)
