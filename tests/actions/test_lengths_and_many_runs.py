"""Figures of many runs and of their lengths, against a brute-force solver."""

import math
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from policies.core.suppositions import Event
from tests.actions.visitor import Visitor
from tests.brute_force import BruteForce
from tests.dialogues import DIALOGUES
from tests.support import ROOT

CELLS = st.sampled_from([f"{x},{y}" for x in range(4) for y in range(4) if (x, y) != (3, 3)])
RATES = st.sampled_from([0.0, 0.1, 0.3])


def brute(visitor):
    return BruteForce.at(visitor.robot, visitor.episode)


def by_move(case, ending):
    return [case.event(Event(ending, first=n, last=n)) for n in range(1, case.left + 1)]


@settings(max_examples=10)
@given(CELLS, RATES, st.sampled_from([30, 50, 75]))
def test_the_moves_needed_are_the_fewest_that_give_the_chance(start, slip, aim):
    visitor = Visitor("island", start=start, slip=slip)
    reply = visitor.says("duration/needed", f"how many for [{aim}%](amount)?")
    case, moves = brute(visitor), reply.facts["moves"]
    if moves is None:
        assert reply.chances["event"] == pytest.approx(replace(case, left=None).success())
        assert reply.chances["event"] < aim / 100
    else:
        assert reply.chances["event"] == pytest.approx(replace(case, left=moves).success())
        fewer = replace(case, left=moves - 1).success() if moves > 1 else 0
        assert fewer < aim / 100 <= reply.chances["event"]


def test_the_moves_needed_may_be_more_than_its_limit():
    visitor = Visitor("arm")
    moves = visitor.says("duration/needed", "and for [80%](amount)?").facts["moves"]
    case = brute(visitor)
    assert moves > case.left
    assert replace(case, left=moves - 1).success() < 0.8 <= replace(case, left=moves).success()


def test_a_follow_up_changes_the_chance_aimed_at():
    visitor = Visitor("arm")
    visitor.says("duration/needed", "how many for [80%](amount)?")
    assert visitor.says("follow_up", "and [50%](amount)?").chances["aim"] == 0.5


def test_an_aim_that_cannot_be_read_is_declined():
    assert Visitor().says("duration/needed", "how many for good odds?").status == "declined"


@pytest.mark.parametrize("scenario", ["navigation", DIALOGUES / "museum.yml"])
def test_the_spread_and_the_length_of_failures(scenario):
    visitor = Visitor(scenario, slip=0.2)
    wins, losses = (by_move(brute(visitor), ending) for ending in ("success", "failure"))
    mean = sum(n * p for n, p in enumerate(wins, 1)) / sum(wins)
    variance = sum((n - mean) ** 2 * p for n, p in enumerate(wins, 1)) / sum(wins)
    median = next(n for n in range(1, len(wins) + 1) if sum(wins[:n]) >= sum(wins) / 2)
    facts = visitor.says("duration/spread", "the median?").facts
    assert (facts["quantiles"][1], facts["mean"], facts["deviation"]) == pytest.approx(
        (median, mean, math.sqrt(variance))
    )
    failing = visitor.says("duration/failing", "and when you lose?").facts["moves"]
    assert failing == pytest.approx(sum(n * p for n, p in enumerate(losses, 1)) / sum(losses))


@pytest.mark.parametrize(
    "words", ["out of 1,000 runs, how many fail?", "if you played a thousand times?", "per 1000?"]
)
def test_many_runs_are_split_by_their_endings(words):
    visitor = Visitor("navigation")
    case = brute(visitor)
    text = visitor.says("record/runs", words).text
    for does, ending in [("reach the table", "success"), ("end up outside", "failure")]:
        assert f"to {does} in about {1000 * case.event(Event(ending)):.0f}" in text


def test_many_runs_begin_afresh_unless_they_are_from_here():
    visitor = Visitor("island", start="3,2")
    case = brute(visitor)
    here = visitor.says("record/runs", "of 50 tries from here?").chances["overall"]
    assert here == pytest.approx(case.success())
    new = visitor.says("record/runs", "of 50 tries?").chances["overall"]
    assert new == pytest.approx(case.success_rate())


def test_a_streak_of_successes_or_of_failures():
    visitor = Visitor("arm")
    rate = brute(visitor).success_rate()
    won = visitor.says("record/runs", "three wins in a row?").chances["event"]
    lost = visitor.says("record/runs", "do you [fail](fails) twice in a row?").chances["event"]
    assert (won, lost) == pytest.approx((rate**3, (1 - rate) ** 2))


def test_many_runs_with_a_deadline_are_declined():
    reply = Visitor().says("record/runs", "of 100 runs, how many win in [3](within) moves?")
    assert reply.status == "declined"


def test_at_least_one_failure_is_the_opposite_of_a_streak():
    visitor = Visitor("arm")
    reply = visitor.says("record/runs", "at least one [failure](fails) in ten runs?")
    assert reply.chances["event"] == pytest.approx(1 - brute(visitor).success_rate() ** 10)


def test_slips_in_a_row_are_no_streak_of_runs():
    reply = Visitor(slip=0.5).says("record/runs", "odds of [slipping](slip) three times in a row?")
    assert reply.chances["event"] == 0.125


def test_a_long_streak_is_no_surer_than_the_rollouts_behind_it():
    visitor = Visitor(ROOT / "examples" / "vacuum" / "vacuum.yml")
    facts = visitor.says("record/runs", "ten wins in a row?").facts
    low, high = facts["success"]["interval"]
    assert facts["chance"]["interval"] == pytest.approx((low**10, high**10))
