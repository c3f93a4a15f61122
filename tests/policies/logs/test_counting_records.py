"""Figures from a log are Eq. 1, and their intervals allow for repeats within a run."""

from random import Random

import pytest
from scipy.stats import binomtest

from policies.core.chance import wilson
from policies.core.suppositions import Event
from policies.logs import counts
from policies.logs.log import Log, LoggedMove


def walks(rng, runs):
    """Along a corridor, with a pit at 0, the goal at 5, and eight moves."""
    for run in range(runs):
        at = 2
        for move in range(1, 9):
            action = rng.choice(["left", "right", "right"])
            to = at + rng.choice([1, 1, 0]) * (1 if action == "right" else -1)
            ending = {0: "failure", 5: "success"}.get(to) or ("timeout" if move == 8 else None)
            yield LoggedMove(str(run), str(at), action, str(to), ending)
            if ending:
                break
            at = to


def happens(event, rest):
    """By reading the rest of one run, move by move."""
    for number, move in enumerate(rest, 1):
        if event.ending:
            there = move.next_state in event.enters or not event.enters
            there |= event.ending == "failure" and move.state in event.enters
            if move.ending:
                return move.ending == event.ending and there and event.covers(number)
        elif move.next_state in event.enters and move.next_state != move.state:
            return event.covers(number)
    return False


@pytest.mark.parametrize(
    "event",
    [
        Event("success"),
        Event("timeout"),
        Event("success", last=5),
        Event("failure", frozenset({"1"}), first=3),
        Event(enters=frozenset({"4"})),
        Event(enters=frozenset({"2"}), last=3),
    ],
)
def test_a_share_is_what_reading_each_run_gives(event):
    moves = list(walks(Random(0), 200))
    log = Log.of(moves, ("left", "right"))
    tries = [
        [later for later in moves[n:][:8] if later.episode == move.episode]
        for n, move in enumerate(moves)
        if (move.state, move.action) == ("2", "left")
    ]
    found = counts.chance(log, log.rows("2", 0), event)
    assert 0 < found.probability < 1
    assert found.probability == pytest.approx(sum(happens(event, t) for t in tries) / len(tries))
    assert (found.evidence, found.runs) == (len(tries), len({t[0].episode for t in tries}))


def test_repeating_a_move_within_runs_adds_no_evidence():
    moves = [
        LoggedMove(str(run), "a", "wait", "a", ending if last else None)
        for run, ending in enumerate(["success"] * 12 + ["failure"] * 19)
        for last in [False] * 9 + [True]
    ]
    log = Log.of(moves)
    found = counts.chance(log, log.rows("a"))
    assert (found.evidence, found.runs) == (310, 31)
    assert found.interval == pytest.approx(binomtest(12, 31).proportion_ci(method="wilson"))


def test_intervals_cover_the_long_run_share_where_plain_ones_do_not():
    """Half the runs succeed after 1 to 5 tries, and half fail after 1 to 15: 3 tries in 11."""
    rng, ours, plain = Random(1), 0, 0
    for _ in range(400):
        moves = []
        for run in range(30):
            ending, most = rng.choice([("success", 5), ("failure", 15)])
            endings = [None] * rng.randrange(most) + [ending]
            moves += [LoggedMove(str(run), "a", "wait", "a", each) for each in endings]
        log = Log.of(moves)
        found = counts.chance(log, log.rows("a"))
        low, high = wilson(round(found.probability * found.evidence), found.evidence)
        ours += found.interval[0] <= 3 / 11 <= found.interval[1]
        plain += low <= 3 / 11 <= high
    assert ours >= 0.94 * 400 > 0.7 * 400 > plain
