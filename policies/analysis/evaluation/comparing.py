"""Where two agents choose differently, and what that costs."""

import math
from collections import defaultdict
from dataclasses import replace
from itertools import compress
from statistics import median

import numpy as np

from policies.analysis.evaluation import solved
from policies.analysis.evaluation.findings import MOST_LISTED, Comparison, Difference, Evaluation
from policies.core.chance import Chance
from policies.core.episode import Action, State
from policies.gym.episodes import PlayedEpisode
from policies.robot import Robot

_LEAST_GAIN = 0.0005
Choices = dict[State, tuple[Action, ...]]


def compare(first: Evaluation, second: Evaluation) -> Comparison:
    gap = second.success.probability - first.success.probability
    exact = first.basis == second.basis == "exact"
    rates = Comparison(gap, None if exact else _newcombe(first.success, second.success), "rates")
    if set(first.robot.actions) != set(second.robot.actions):
        return rates
    if _are_paired(first, second):
        return _paired(first, second)
    if "rollouts" in (first.basis, second.basis):
        return rates
    ours, theirs = _choices(first.robot), _choices(second.robot)
    shared = [state for state in ours if state in theirs]
    differences = [
        Difference(state, ours[state], theirs[state])
        for state in shared
        if set(ours[state]) != set(theirs[state])
    ]
    if not shared:
        return rates
    found = replace(rates, method="tables", differing=len(differences), among=len(shared))
    one, other = first.robot.solution, second.robot.solution
    if one and other and solved.same_world(one, other):
        lost = solved.losses(*((one, other) if gap >= 0 else (other, one)))
        if lost is not None:
            gains, row = math.copysign(1, gap) * lost, one.mdp.index
            differences = [replace(d, gain=float(gains[row[d.state or ""]])) for d in differences]
            differences.sort(key=lambda difference: -abs(difference.gain or 0))
            differences = [each for each in differences if abs(each.gain or 0) >= _LEAST_GAIN]
            found = replace(found, method="solved")
    elif log := first.robot.log or second.robot.log:
        visits = dict(zip(log.states, np.bincount(log.state.codes).tolist(), strict=False))
        differences.sort(key=lambda difference: -visits[difference.state or ""])
    return replace(found, differences=tuple(differences[:MOST_LISTED]))


def _choices(robot: Robot) -> Choices:
    table = robot.policy.table()
    rows = zip(table.states, table.best.tolist(), strict=True) if table else ()
    return {state: tuple(compress(robot.actions, best)) for state, best in rows}


def _are_paired(first: Evaluation, second: Evaluation) -> bool:
    """Whether each seed put both in the same situation."""
    ours, theirs = first.robot.scenario.rollout_world, second.robot.scenario.rollout_world
    if not (ours and theirs):
        return False
    settings = [(w.identity, w.actions, e.robot.slip) for w, e in ((ours, first), (theirs, second))]
    pairs = zip(first.episodes, second.episodes, strict=False)
    return settings[0] == settings[1] and all(a.states[0] == b.states[0] for a, b in pairs)


def _paired(first: Evaluation, second: Evaluation) -> Comparison:
    """A pair of runs is the same until the agents first part, so its outcome is put down there."""
    pairs, actions = list(zip(first.episodes, second.episodes, strict=False)), first.robot.actions
    won = np.array([[each.ending == "success" for each in pair] for pair in pairs], int)
    gains = won[:, 1] - won[:, 0]
    groups: dict[tuple[State | None, Action, Action], list[tuple[int, int]]] = defaultdict(list)
    for (ours, theirs), gain in zip(pairs, gains.tolist(), strict=True):
        if (move := _parting(ours, theirs)) is not None:
            state = ours.states[move] if ours.states[1:] else None
            where = state, actions[ours.actions[move]], actions[theirs.actions[move]]
            groups[where].append((move + 1, gain))
    differences = [
        Difference(
            state,
            (ours,),
            (theirs,),
            gain=sum(gain for _, gain in found) / len(pairs),
            runs=len(found),
            move=median(move for move, _ in found),
        )
        for (state, ours, theirs), found in groups.items()
    ]
    differences.sort(key=lambda each: (-abs(each.gain or 0), -(each.runs or 0)))
    # Bonett and Price's interval for paired proportions, which keeps a width when none differ.
    up, down = (((gains == sign).sum() + 1) / (len(pairs) + 2) for sign in (1, -1))
    half = 1.96 * math.sqrt((up + down - (up - down) ** 2) / (len(pairs) + 2))
    return Comparison(
        float(gains.mean()),
        (max(float(up - down - half), -1.0), min(float(up - down + half), 1.0)),
        "paired",
        tuple(differences[:MOST_LISTED]),
        differing=sum(map(len, groups.values())),
        among=len(pairs),
    )


def _parting(ours: PlayedEpisode, theirs: PlayedEpisode) -> int | None:
    """The first move that they chose differently. None if none, or if luck parted them first."""
    for move, (one, other) in enumerate(zip(ours.actions, theirs.actions, strict=False)):
        if ours.states[move : move + 1] != theirs.states[move : move + 1]:
            return None
        if one != other:
            return move
    return None


def _newcombe(first: Chance, second: Chance) -> tuple[float, float]:
    """The 95% interval for the difference between two independent rates."""
    ours, theirs = first.probability, second.probability
    (our_low, our_high), (low, high) = (
        first.interval or (ours,) * 2,
        second.interval or (theirs,) * 2,
    )
    return (
        theirs - ours - math.hypot(theirs - low, our_high - ours),
        theirs - ours + math.hypot(high - theirs, ours - our_low),
    )
