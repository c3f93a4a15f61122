"""The worst case, the critical choice, a run's odds and a change's parts, against plain sums."""

import math
from collections import Counter
from dataclasses import replace
from statistics import fmean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from actions.answers import answer
from actions.answers.rise_and_fall import Shift
from actions.dialogue.context import asked_in
from actions.language.requests import MovesAgo, Request
from tests.actions.test_routes_and_better_policies import LAKE, MUSEUM, brute, visitors
from tests.actions.visitor import Visitor
from tests.brute_force import BruteForce

SEEDED = settings(max_examples=25, deadline=None, derandomize=True)


def facts(visitor, *kind, **named):
    return answer(asked_in(visitor.robot, visitor.conversation, Request(*kind, **named)))


def afterwards(case, way):
    if way.ending or case.left == 1:
        return float(way.ending == "success")
    return replace(case, state=way.to, left=case.left - 1).success()


@SEEDED
@given(visitors())
def test_the_worst_case_leaves_the_lowest_chance(visitor):
    case, found = brute(visitor), facts(visitor, "worst_case")
    ways = [
        (way, picked * way.chance)
        for action, picked in case.probabilities().items()
        for way in case.ways(case.state, action)
        if picked
    ]
    assert found.then.probability == pytest.approx(min(afterwards(case, way) for way, _ in ways))
    chances = Counter()
    for way, chance in ways:
        chances[way.ending or way.to] += chance
    if found.ending != "timeout":
        assert found.likelihood.probability == pytest.approx(chances[found.ending or found.state])


@SEEDED
@given(visitors())
def test_no_choice_on_its_route_matters_more_than_the_critical_one(visitor):
    case, found = brute(visitor), facts(visitor, "critical")
    route, stakes = visitor.robot.route(visitor.episode), []
    for made, (state, action) in enumerate(zip(route.states, route.actions, strict=False)):
        there = replace(case, state=state, left=case.left - made)
        others = fmean(there.success([each]) for each in case.robot.actions if each != action)
        stakes.append(there.success([action]) - others)
    stake = found.own.probability - found.others.probability
    assert stake == pytest.approx(max(stakes)) if route.ending else stake >= max(stakes) - 1e-9


@SEEDED
@given(visitors(), st.integers(1, 4))
def test_the_odds_of_a_run_are_the_product_over_its_moves(visitor, moves):
    visitor.ask("step", count=moves)
    episode, factors = visitor.episode, []
    for index, move in enumerate(episode.moves):
        case = BruteForce.at(visitor.robot, episode.before(index))
        ways = case.ways(move.before, move.action)
        factors.append(sum(way.chance for way in ways if way.to == move.after))
        factors.append(1 if move.cause == "commanded" else case.probabilities()[move.action])
    assert facts(visitor, "review", "odds").exactly.probability == pytest.approx(math.prod(factors))


@pytest.mark.parametrize(
    ("scenario", "moves", "detail"),
    [
        ("navigation", ["left"], "rise"),
        ("navigation", ["stay"], "drop"),
        ("arm", ["left"], "drop"),
        (LAKE, ["up"], "drop"),
    ],
)
def test_a_change_splits_into_the_place_and_the_move_used_up(scenario, moves, detail):
    visitor = Visitor(scenario, seed=2)
    before = brute(visitor)
    visitor.order(*moves)
    _, shift = facts(visitor, "review", detail, when=MovesAgo(1)).parts
    unhurried = replace(before, state=visitor.episode.state).success()
    assert isinstance(shift, Shift)
    assert shift.by_place == pytest.approx(unhurried - before.success())
    assert shift.by_time == pytest.approx(brute(visitor).success() - unhurried)


def test_a_coin_toss_is_admitted_only_where_there_was_one(tmp_path):
    (tmp_path / "q.csv").write_text("north,south,east,west\n" + "0,1,1,0\n" * 4)
    (tmp_path / "tied.yml").write_text("world: {grid: [S., .G]}\nagent: {q_table: q.csv}\n")
    tied, learned = Visitor(tmp_path / "tied.yml", explore=0.0), Visitor(start="2,2")
    assert "is down to chance" in tied.says("history/tie", "a toss-up?").text
    learned.until("best")
    assert "was no coin toss" in learned.says("history/tie", "a toss-up?").text
    learned.ask("reset")
    learned.order("north")
    assert "you told me to move to the north" in learned.says("history/tie", "a toss-up?").text


def test_the_map_gives_every_place_its_first_choice():
    visitor = Visitor(MUSEUM)
    chosen = {state: best for best, at in facts(visitor, "policy_map").places for state in at}
    case = brute(visitor)
    assert set(chosen) == set(case.live)
    for state, best in chosen.items():
        picks = case.probabilities(state)
        assert picks[best[0]] == max(picks.values())


def test_the_tries_are_those_behind_the_memory_estimate():
    visitor = Visitor(start="1,1")
    [(_, tries, successes)] = facts(visitor, "tries", moves=("east",)).counts
    estimate = visitor.robot.chance(visitor.episode, "east", "memory")
    assert (tries, successes / tries) == (estimate.evidence, estimate.probability)


def test_a_move_is_told_by_every_door_that_it_opens():
    text = Visitor("navigation").says("abilities/use", "what is [straight](action) for?").text
    assert "from the back left room to the table" in text
    assert "Anywhere else it leaves me where I am" in text


@pytest.mark.parametrize(
    ("moves", "words"),
    [
        (["left"], "So far I have not ended up outside"),
        (["left", "left"], "I ended up outside on my second move"),
        (["stay"] * 4, "I did not end up outside, but nor did I reach the table"),
        (["left", "right", "straight"], "I did not end up outside: I reached the table"),
    ],
)
def test_it_says_whether_it_failed(moves, words):
    visitor = Visitor("navigation")
    visitor.order(*moves)
    assert words in visitor.says("review/failed", "did you fall?").text


def test_it_names_the_rooms_that_it_has_and_has_not_been_in():
    visitor = Visitor("navigation")
    visitor.order("left", "right")
    been, _, missed = visitor.says("review/places", "which rooms?").text.partition(". ")
    assert "back left" in been
    assert missed == "I have not been in the front right room or the back right room."
