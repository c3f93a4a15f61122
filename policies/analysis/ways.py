"""The likeliest way to succeed, for a world so slippery that the likeliest route goes nowhere."""

import heapq
from collections.abc import Sequence

from policies.core.chance import Route
from policies.core.episode import Action, Episode, State
from policies.robot import Robot

_MOST_SEARCHED = 300  # States. The search is part of a turn.


def likeliest_success(robot: Robot, episode: Episode, named: Sequence[Action] = ()) -> Route | None:
    """The named moves and then best moves, with the outcomes that most likely end in success.

    None if transitions are not known, or if no such way is found within the moves left.
    """
    if robot.solution is None:
        return None
    left = robot.moves_left(episode)
    # Dijkstra's algorithm. Chances are negated, so that the likeliest way is first in the heap.
    ways: list[tuple[float, bool, tuple[State, ...], tuple[Action, ...]]]
    ways = [(-1.0, False, (episode.state,), ())]
    searched: set[tuple[State, int]] = set()
    while ways and len(searched) < _MOST_SEARCHED:
        chance, succeeded, states, actions = heapq.heappop(ways)
        if succeeded:
            return Route(states, actions, "success")
        stage = states[-1], min(len(actions), len(named))
        if stage in searched or len(actions) == left:
            continue
        searched.add(stage)
        here = Episode(episode.seed, states[-1])
        action = named[len(actions)] if len(actions) < len(named) else robot.best(here)[0]
        for outcome in robot.outcomes(here, [action]):
            if outcome.ending in (None, "success"):
                way = (*states, outcome.state), (*actions, action)
                heapq.heappush(ways, (chance * outcome.probability, bool(outcome.ending), *way))
    return None
