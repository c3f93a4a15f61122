"""A review of an episode: how each move's choice, and then its luck, changed the chance."""

from collections.abc import Sequence
from dataclasses import dataclass

from policies.core.chance import Chance
from policies.core.episode import Episode
from policies.core.parts import Named
from policies.core.suppositions import Unanswerable
from policies.robot import Robot


@dataclass(frozen=True)
class MoveReview:
    index: int  # In the episode's moves, from 0.
    before: Chance
    chosen: Chance  # Given the action, but not yet its outcome.
    after: Chance  # The next move's `before`, or 0 or 1 if the episode ended.

    @property
    def choice(self) -> float:
        return self.chosen.probability - self.before.probability

    @property
    def luck(self) -> float:
        return self.after.probability - self.chosen.probability


def review(robot: Robot, episode: Episode) -> tuple[MoveReview, ...]:
    return _reviews(robot, episode, range(len(episode.moves)))


def review_move(robot: Robot, episode: Episode, index: int) -> MoveReview:
    """A negative index counts from the last move."""
    [found] = _reviews(robot, episode, [range(len(episode.moves))[index]])
    return found


def _reviews(robot: Robot, episode: Episode, indices: Sequence[int]) -> tuple[MoveReview, ...]:
    """The chances are asked for together, which lets them share one solve or one time allowance."""
    if (robot.moves_left(episode) or 0) < 0:  # A supposed limit that it has already passed.
        raise Unanswerable("no_moves")
    actions = robot.columns([move.action for move in episode.moves])
    moments: dict[tuple[int, Named], None] = {}
    for index in indices:
        moments |= dict.fromkeys([(index, ()), (index, (actions[index],)), (index + 1, ())])
    end: tuple[int, Named] = len(actions), ()
    asked = [moment for moment in moments if not (episode.ending and moment == end)]
    found = robot.forecaster.chances([(episode.before(index), named) for index, named in asked])
    chances = dict(zip(asked, found, strict=True))
    chances.setdefault(end, Chance(float(episode.ending == "success"), "verified", exact=True))
    return tuple(
        MoveReview(i, chances[i, ()], chances[i, (actions[i],)], chances[i + 1, ()])
        for i in indices
    )
