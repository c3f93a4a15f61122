"""State-based reasons where states cannot be listed: ask the agent with a feature changed."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from statistics import mean

from policies.analysis.reasons import Condition, Reason
from policies.core.episode import Action, Episode
from policies.core.parts import Probe, Probed
from policies.robot import Robot

_MOST_SIDE_EFFECTS = 1  # Other features that may change with it, as "fast" does with "falling".


def probed_reason(
    robot: Robot,
    probe: Probe,
    episode: Episode,
    conditions: Iterable[Condition],
    action: Action | None,
    foil: Action | None,
) -> Reason | None:
    """What makes `foil` fail at once or, failing that, what makes `action` the first choice.

    `conditions` are those that hold now and can be put into words. One counts if changing it
    changes the result at least half the time. The best also predicts the choice in usual play:
    nearly any move depends on both legs being in the air, but that tells little.
    """
    features, conditions = robot.features(episode), list(conditions)
    fails = foil is not None and robot.outcomes(episode, [foil])[0].ending == "failure"
    altered = probe.altered(episode, robot.actions.index(foil) if foil and fails else None)
    without = {condition: _nearest(altered, features, condition) for condition in conditions}
    without = {condition: moments for condition, moments in without.items() if moments}
    for condition, moments in without.items():
        if fails and 2 * sum(moment.fails is False for moment in moments) >= len(moments):
            return Reason(condition, "outcome", None)
    if action is None:
        return None

    column = robot.actions.index(action)
    found: list[tuple[float, Reason]] = []
    for condition, moments in without.items():
        others = Counter(moment.best[0] for moment in moments if column not in moment.best)
        share = others.total() / len(moments)
        if share >= 0.5:
            usual = [column in m.best for m in probe.usual() if _holds(condition, m.features)]
            instead = robot.actions[others.most_common(1)[0][0]]
            found.append((share * mean([*usual, True]), Reason(condition, "choice", None, instead)))
    return max(found, key=lambda pair: pair[0])[1] if found else None


def telling_change(
    robot: Robot, probe: Probe, episode: Episode, action: Action | None
) -> tuple[Action, dict[str, str]] | None:
    """The smallest change of features that most often makes it choose the action, or another."""
    features, present = robot.features(episode), robot.columns(robot.best(episode))
    found = Counter(
        (robot.actions[column], changes)
        for moment in probe.altered(episode, None)
        if {*moment.best}.isdisjoint(map(int, present))
        and (changes := tuple(p for p in moment.features.items() if p not in features.items()))
        for column in moment.best
        if action in (None, robot.actions[column])
    )
    if not found:
        return None
    chosen, changes = min(found, key=lambda pair: (len(pair[1]), -found[pair]))
    return chosen, dict(changes)


def _nearest(
    altered: Sequence[Probed], features: Mapping[str, str], condition: Condition
) -> list[Probed]:
    """The altered moments that lack the condition, and differ least in other ways."""
    lacking = [moment for moment in altered if not _holds(condition, moment.features)]
    differences = [
        sum(m.features.get(name) != features.get(name) for name in {*features, *m.features})
        for m in lacking
    ]
    fewest = min([*differences, 1 + _MOST_SIDE_EFFECTS])
    return [moment for moment, n in zip(lacking, differences, strict=True) if n == fewest]


def _holds(condition: Condition, features: Mapping[str, str]) -> bool:
    return any(features.get(name) == value for name, value in condition)
