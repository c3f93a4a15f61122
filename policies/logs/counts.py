"""What the records show of some moves: the paper's Eq. 1, and what came of them."""

import numpy as np
from numpy.typing import NDArray

from policies.core.chance import Chance, Hazard, Outcome, Outlook
from policies.core.episode import Action, State
from policies.core.suppositions import Event
from policies.logs.log import ENDINGS, Log, Rows
from policies.tabular.mdp import Counts

_Z = 1.959963984540054  # For a 95% interval.
SUCCESS = Event("success")


def chance(log: Log, rows: Rows, event: Event = SUCCESS) -> Chance | None:
    """The share of those moves that the event followed. None if there are no moves.

    A run may make the same move several times, and Eq. 1 counts each of those tries.
    """
    if not len(rows):
        return None
    happened = _follows(log, rows, event)
    begins = np.flatnonzero(np.diff(log.run[rows], prepend=-1))
    tries, times = np.diff(begins, append=len(rows)), np.add.reduceat(happened, begins, dtype=int)
    share = float(happened.mean())
    # The tries of one run share its luck. Kish's effective sample size allows for that, and the
    # cluster-robust variance also for runs that repeat a move more often when they go badly.
    independent = len(rows) ** 2 / (tries.astype(float) ** 2).sum()
    if variance := ((times - share * tries) ** 2).sum() / len(rows) ** 2:
        independent = min(independent, share * (1 - share) / variance)
    interval = _wilson(share, float(independent))
    return Chance(share, "memory", evidence=len(rows), interval=interval, runs=len(begins))


def _follows(log: Log, rows: Rows, event: Event) -> NDArray[np.bool_]:
    runs = log.run[rows]
    at = last = log.first[runs + 1] - 1
    fits = np.ones(len(rows), bool)
    if event.ending:
        fits = log.endings[runs] == ENDINGS.index(event.ending)
    if event.enters:
        inside = np.array([state in event.enters for state in log.states])
        before, after = inside[log.state.codes], inside[log.after]
        if event.ending:
            fits &= after[last] | (before[last] & (event.ending == "failure"))
        else:
            entries = np.flatnonzero(np.append(after & (log.after != log.state.codes), True))
            at = entries[np.searchsorted(entries, rows)]
    move = at - rows + 1
    return fits & (at <= last) & (move >= event.first) & (move <= (event.last or np.inf))


def outlook(log: Log, rows: Rows) -> Outlook | None:
    """How the runs went on from those moves."""
    if (success := chance(log, rows)) is None:
        return None
    runs = log.run[rows]
    moves, endings = log.first[runs + 1] - rows, log.endings[runs]
    won, failed, timed_out = (endings == code for code in range(len(ENDINGS)))
    hazard = None
    if failed.any():
        fatal = log.first[runs[failed] + 1] - 1
        _, examples, times = np.unique(_pairs(log)[fatal], return_index=True, return_counts=True)
        row = fatal[examples[times.argmax()]]
        hazard = Hazard(log.state[row], log.action[row], int(times.max()) / len(rows))
    failure, timeout = float(failed.mean()), float(timed_out.mean())
    to_success = float(moves[won].mean()) if won.any() else None
    return Outlook(success, failure, timeout, float(moves.mean()), to_success, hazard)


def outcomes(log: Log, rows: Rows) -> tuple[Outcome, ...]:
    """Where those moves led at once, the commonest first."""
    runs = log.run[rows]
    ending = np.where(rows + 1 == log.first[runs + 1], log.endings[runs] + 1, 0)
    kinds = log.after[rows].astype(np.int64) * (len(ENDINGS) + 1) + ending
    _, examples, times = np.unique(kinds, return_index=True, return_counts=True)
    order = np.argsort(-times, kind="stable")
    moves = map(log.move, rows[examples[order]])
    return tuple(
        Outcome(count / len(rows), move.after, move.ending, 1)
        for move, count in zip(moves, times[order].tolist(), strict=True)
    )


def tallies(log: Log) -> tuple[Counts, Counts]:
    """T_t and T_s of Eq. 1, with a row for each state and a column for each action."""
    shape = len(log.states), len(log.actions)
    pairs = _pairs(log)
    won = pairs[log.succeeded[log.run]]
    tries, successes = (np.bincount(each, minlength=shape[0] * shape[1]) for each in (pairs, won))
    return tries.reshape(shape), successes.reshape(shape)


def every_chance(log: Log) -> dict[State, dict[Action, Chance]]:
    """For each state, the chance after each action that was tried there."""
    pairs, found = _pairs(log), dict[State, dict[Action, Chance]]()
    order = np.argsort(pairs, kind="stable")
    for rows in np.split(order, np.flatnonzero(np.diff(pairs[order])) + 1):
        if counted := chance(log, rows):
            found.setdefault(log.state[rows[0]], {})[log.action[rows[0]]] = counted
    return found


def state_chances(log: Log) -> dict[State, float | None]:
    """For each state in which a move was made, the share of its visits that success followed."""
    visits = np.bincount(log.state.codes)
    won = np.bincount(log.state.codes, log.succeeded[log.run])
    return {log.states[row]: float(won[row] / visits[row]) for row in np.flatnonzero(visits)}


def _pairs(log: Log) -> Counts:
    return log.state.codes.astype(np.int64) * len(log.actions) + log.action.codes


def _wilson(share: float, trials: float) -> tuple[float, float]:
    """SciPy's takes only whole numbers of trials."""
    weight = _Z**2 / trials
    centre = (share + weight / 2) / (1 + weight)
    half = (weight * share * (1 - share) + weight**2 / 4) ** 0.5 / (1 + weight)
    return max(min(centre - half, share), 0.0), min(max(centre + half, share), 1.0)
