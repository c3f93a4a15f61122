"""The numbers for a move at one moment, and how two of them compare."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from actions.facts import Consequence, Figure, Verdict
from actions.settings import Settings
from policies.core.chance import Chance, Gap, Outcome
from policies.core.episode import Action, Episode
from policies.robot import Robot

_ABOUT_EQUAL = 0.01  # Chances within one point...
_LEAST_RATIO = 0.8  # ...unless they are so small that one point is much.
_EQUAL_Q = 0.0005  # Half the last digit that is said.


@dataclass(frozen=True)
class Moment:
    """A point at which the robot had, or has, a choice. It fixes one estimator for all figures."""

    robot: Robot
    settings: Settings
    episode: Episode
    ago: int = 0  # 1 if this was just before the last move, and 0 if it is now.
    made: Action | None = None  # The move that was then made.

    @property
    def technical(self) -> bool:
        return self.settings.style == "technical" and self.robot.q(self.episode) is not None

    @property
    def lacks_q(self) -> bool:
        return self.settings.style == "technical" and not self.technical

    @property
    def by_move(self) -> bool:
        """Q-values and the paper's estimators belong to a move, not to a state."""
        settings = self.settings
        return self.technical or settings.audience == "expert" or settings.estimator != "verified"

    def verified(self) -> "Moment":
        """The same moment in verified chances, the only figures that a sequence of moves has."""
        return replace(self, settings=replace(self.settings, estimator="verified", style="human"))

    def comparing(self, *plans: Sequence[Action]) -> "Moment":
        """The same moment, with only as many rollouts as it takes to set the first plan apart.

        By default that is its best move, and the rivals are all the other moves.
        """
        robot, sampler = self.robot, self.robot.forecaster.sampler
        if not sampler or self.settings.estimator != "verified" or self.episode.ending:
            return self
        ours, *rivals = [plan for plan in plans if plan] or [robot.best(self.episode)[:1]]
        rivals = rivals or [[action] for action in self._options(ours[0])]
        forecaster = sampler.comparing(self.episode, list(map(robot.columns, [ours, *rivals])))
        return replace(self, robot=replace(robot, forecaster=forecaster))

    def figure(self, actions: Sequence[Action], *, taken: bool = False) -> Figure:
        if len(actions) != 1:
            return Figure(tuple(actions), self.robot.outlook(self.episode, actions).success)
        chance = self.robot.chance(self.episode, actions[0], self.settings.estimator)
        wanted = self.settings.style == "technical" or self.settings.audience == "expert"
        q = self.robot.q(self.episode) if wanted else None
        if self.technical and q and q[actions[0]] is None:
            chance = None  # One comparison has one measure: no chance stands in for a Q-value.
        return Figure(tuple(actions), chance, q[actions[0]] if q else None, taken)

    def routed(self, figure: Figure) -> Figure:
        return replace(figure, route=self.robot.route(self.episode, figure.actions))

    def ranked(self, taken: Action | None = None) -> list[Figure]:
        """Every move's figure, the highest first and the untried last."""
        figures = [self.figure([action], taken=action == taken) for action in self._options(taken)]
        return sorted(figures, key=self._height, reverse=True)

    def _options(self, taken: Action | None) -> list[Action]:
        """Where actions are continuous, its own stands in for the named point nearest to it."""
        own = {action: action for action in (*self.robot.best(self.episode), taken)}
        return [own.get(action) or action for action in self.robot.possible(self.episode)]

    def _height(self, figure: Figure) -> float:
        if self.technical:
            return -math.inf if figure.q is None else figure.q
        return figure.chance.probability if figure.chance else -math.inf

    def verdict(self, taken: Figure, rival: Figure) -> Verdict:
        ours, theirs = self._height(taken), self._height(rival)
        if -math.inf in (ours, theirs):
            return "unknown"
        if self.technical:
            equal = abs(ours - theirs) < _EQUAL_Q
        elif gap := self.gap(taken, rival):
            if gap.is_clear and not _within_a_point(ours, theirs):
                return "better" if gap.low > 0 else "worse"
            equal = True
        else:
            equal = bool(taken.chance and rival.chance and about_equal(taken.chance, rival.chance))
        return "equal" if equal else "better" if ours > theirs else "worse"

    def gap(self, taken: Figure, rival: Figure) -> Gap | None:
        """None unless the figures that are compared are chances from rollouts."""
        robot, sampler = self.robot, self.robot.forecaster.sampler
        if not sampler or self.technical or self.settings.estimator != "verified":
            return None
        return sampler.gap(self.episode, robot.columns(taken.actions), robot.columns(rival.actions))

    def is_blind(self, figure: Figure) -> bool:
        """Whether an estimate gives hope where too few moves are left."""
        chance = figure.chance
        if self.technical or not chance or chance.estimator == "verified" or not chance.probability:
            return False
        outlook = self.robot.outlook(self.episode, figure.actions)
        return outlook.success.probability == 0 and outlook.timeout > 0

    def consequence(self, actions: Sequence[Action]) -> Consequence:
        likeliest, *others = _by_ending(self.robot.outcomes(self.episode, actions))
        # A possible failure is worth more of a sentence than a likelier, harmless outcome.
        others.sort(key=lambda outcome: outcome.ending != "failure")
        rivals = [each for each in others[1:] if each.probability >= likeliest.probability / 2]
        return Consequence(
            origin=self.episode.state,
            outcomes=(likeliest, *others[:1], *rivals[:2]),
            named=len(actions),
            exact=self.robot.outlook(self.episode, actions).success.exact,
            placed=self.robot.solution is not None,
        )


def _by_ending(outcomes: Sequence[Outcome]) -> list[Outcome]:
    """Likeliest first, with all that end alike as one: to a listener, a fall is a fall."""
    merged: dict[object, Outcome] = {}
    for outcome in outcomes:
        key = outcome.ending or (outcome.state,)
        first = merged.get(key)
        if first:
            total = first.probability + outcome.probability
            outcome = replace(first, probability=total, moves=max(first.moves, outcome.moves))
        merged[key] = outcome
    return sorted(merged.values(), key=lambda outcome: -outcome.probability)


def about_equal(first: Chance, second: Chance) -> bool:
    """Whether two chances are too close to tell moves apart, given what they rest on."""
    pair = first.probability, second.probability
    margin = math.hypot(_margin(first), _margin(second))
    return abs(pair[0] - pair[1]) <= margin or _within_a_point(*pair)


def _within_a_point(first: float, second: float) -> bool:
    low, high = sorted((first, second))
    return high - low <= _ABOUT_EQUAL and low >= _LEAST_RATIO * high


def _margin(chance: Chance) -> float:
    """Half the interval of a verified or logged chance. The others are taken at their word."""
    if not (chance.estimator == "verified" or chance.runs) or chance.interval is None:
        return 0.0
    return (chance.interval[1] - chance.interval[0]) / 2


def index_of(episode: Episode, which: int | None) -> int | None:
    """Where in the episode a visitor's "two moves ago" or "first move" lies, if it does."""
    which = which or -1
    index = which - 1 if which > 0 else len(episode.moves) + which
    return index if 0 <= index < len(episode.moves) else None
