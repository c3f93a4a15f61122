"""An exact evaluation, where the world's transitions are known."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

import numpy as np
from scipy import sparse

from policies.analysis.evaluation.findings import MOST_LISTED, Evaluation, WayToFail
from policies.analysis.performance import best_possible
from policies.core.chance import Chance
from policies.core.episode import Ending
from policies.core.suppositions import Unanswerable
from policies.learning.agent import Solution
from policies.progress import report
from policies.robot import Robot
from policies.tabular.mdp import FAILURE, GOES_ON, Floats
from policies.tabular.solver import LASTS, LOSES, MOVES_IF_WON, WINS, check_affordable, share

_LONGEST_WALK = 10_000  # With no limit, a run that is still going by then is taken to be stuck.
_MOST_BACKUPS = 500_000_000  # Transitions times moves, for splitting a gap: about half a minute.


def evaluate(robot: Robot, solution: Solution) -> Evaluation:
    mdp, limit = solution.mdp, solution.move_limit
    prospects, starts = solution.solver.prospects(limit), np.flatnonzero(mdp.start)
    totals = mdp.start[starts] @ prospects[starts]
    wins, loses, lasts, moves = totals[[WINS, LOSES, LASTS, MOVES_IF_WON]].tolist()
    if mdp.outlasting:
        wins, lasts, moves = wins + lasts, 0.0, moves + lasts * (limit or 0)
    endings: dict[Ending, Chance] = {
        "success": _exact(solution.solver.from_start_within(limit)),
        "failure": _exact(share(loses, wins + lasts)),
        "timeout": _exact(share(lasts, wins + loses)),
    }
    best = None
    with suppress(Unanswerable):
        check_affordable(mdp, limit or 1)
        best = best_possible(robot)
    ways = _ways(solution, stuck=lasts > 0)
    return Evaluation(robot, "exact", endings, moves / wins if wins else None, ways, best)


def same_world(first: Solution, second: Solution) -> bool:
    ours, theirs = first.mdp, second.mdp
    return (
        (ours.states, ours.actions, ours.outlasting, first.move_limit)
        == (theirs.states, theirs.actions, theirs.outlasting, second.move_limit)
    ) and all(
        np.array_equal(getattr(ours, name), getattr(theirs, name))
        for name in ("start", "first", "to", "probability", "ending")
    )


def losses(weaker: Solution, stronger: Solution) -> Floats | None:
    """For each state, what the weaker agent loses by its choices there. None if too costly.

    This is the performance difference lemma: follow the weaker agent, and price each of its
    choices by the stronger one's chances. The prices add up to the gap between their rates.
    """
    limit, lost = weaker.move_limit, np.zeros(len(weaker.mdp.states))
    if len(weaker.mdp.to) * (limit or 1) > _MOST_BACKUPS:
        return None
    other_choices, chances = stronger.behaviour - weaker.behaviour, stronger.solver.chances(limit)
    for made, where in enumerate(_whereabouts(weaker)):
        if made == limit:
            break
        if made == _LONGEST_WALK and limit is None:  # Staying for ever forfeits the whole chance.
            return lost + where * (stronger.behaviour * chances).sum(axis=1)
        if limit:
            chances = stronger.solver.chances(limit - made)
        lost += where * (other_choices * chances).sum(axis=1)
    return lost


def _whereabouts(solution: Solution) -> Iterator[Floats]:
    """The chance of being in each state with the run still going, after 0, 1, 2... moves."""
    mdp, pairs = solution.mdp, solution.mdp.pairs()
    weights = solution.behaviour.ravel()[pairs] * mdp.probability * (mdp.ending == GOES_ON)
    count, moves = len(mdp.states), solution.move_limit or _LONGEST_WALK
    onward = sparse.csr_matrix((weights, (mdp.to, pairs // len(mdp.actions))), (count, count))
    where = mdp.start
    for made in range(moves + 1):
        report("Following the agent", made / moves)
        yield where
        if where.sum() < 1e-15:
            return
        where = onward @ where


def _ways(solution: Solution, *, stuck: bool) -> tuple[WayToFail, ...]:
    mdp = solution.mdp
    visits, last = np.zeros(len(mdp.states)), np.zeros(len(mdp.states))
    for where in _whereabouts(solution):
        visits, last = visits + last, where
    fatal = np.bincount(mdp.pairs(), mdp.probability * (mdp.ending == FAILURE), len(mdp.first) - 1)
    risks = (visits[:, None] * solution.behaviour).ravel() * fatal
    ways = [
        _failure(solution, *divmod(int(pair), len(mdp.actions)), risks[pair])
        for pair in np.argsort(-risks, kind="stable")[:MOST_LISTED]
    ]
    if stuck:
        ends = np.argsort(-last, kind="stable")[:MOST_LISTED]
        ways += [WayToFail("timeout", _exact(last[row]), mdp.states[row]) for row in ends]
    ways.sort(key=lambda way: -way.chance.probability)
    return tuple(way for way in ways[:MOST_LISTED] if way.chance.probability > 1e-12)


def _failure(solution: Solution, state: int, action: int, risk: float) -> WayToFail:
    mdp = solution.mdp
    way = WayToFail("failure", _exact(risk), mdp.states[state], mdp.actions[action])
    if not solution.agent.choice[state, action]:
        return replace(way, cause="explored")
    fatal = [each for each in mdp.outcomes(state, action) if mdp.ending[each] == FAILURE]
    return replace(way, cause="slipped") if mdp.slipped[fatal].all() else way


def _exact(probability: float) -> Chance:
    return Chance(min(float(probability), 1.0), "verified", exact=True)
