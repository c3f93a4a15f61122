"""Rankings of places, tallies of moves, doors and detours, against figures worked out apart."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from policies.core.suppositions import Event
from tests.actions.visitor import Visitor
from tests.brute_force import BruteForce
from tests.support import ROOT

CELLS = [f"{x},{y}" for x in range(4) for y in range(4) if (x, y) != (3, 3)]


def brute(visitor, episode=None):
    return BruteForce.at(visitor.robot, episode or visitor.episode)


def success_without(case, place):
    """Plays every way forward, and drops those that come to the place."""
    alive, won = {case.state: 1.0}, 0.0
    for _ in range(case.left):
        before, alive = alive, {}
        for state, weight in before.items():
            for action, share in case.probabilities(state).items():
                for way in case.ways(state, action):
                    won += weight * share * way.chance * (way.ending == "success")
                    if not way.ending and way.to != place:
                        alive[way.to] = alive.get(way.to, 0) + weight * share * way.chance
    return won


@settings(max_examples=8)
@given(st.lists(st.sampled_from(CELLS), min_size=2, max_size=2, unique=True))
def test_keeping_out_of_a_place(cells):
    start, place = cells
    visitor = Visitor("island", start=start, slip=0.1)
    chances = visitor.says("chance", f"odds you skip [{place}](avoid)?").chances
    case = brute(visitor)
    assert chances["event"] == pytest.approx(1 - case.event(Event(enters=frozenset([place]))))
    assert chances["success"] == pytest.approx(success_without(case, place))


@pytest.mark.parametrize("tag", ["within", "beyond", "exactly"])
def test_being_alive_after_some_moves_is_not_failing_within_them(tag):
    visitor = Visitor("island", start="0,0")
    reply = visitor.says("chance", f"[alive](survives) after [3]({tag}) moves?")
    assert reply.chances["event"] == pytest.approx(
        1 - brute(visitor).event(Event("failure", last=3))
    )


def test_only_a_chance_takes_an_event_that_does_not_happen():
    reply = Visitor("island").says("compare", "[west](action) to skip [1,1](avoid)?")
    assert reply.status == "declined"


@settings(max_examples=8)
@given(st.lists(st.sampled_from(CELLS), min_size=2, max_size=5, unique=True))
def test_listed_places_are_ranked_best_first(cells):
    visitor = Visitor("island", start="2,2")
    reply = visitor.says("places/ranking", " or ".join(f"[{cell}](among)" for cell in cells))
    truth = {cell: replace(brute(visitor), state=cell).success() for cell in cells}
    told = [truth[cell] for cell in sorted(cells, key=lambda c: reply.text.index(f"position {c}"))]
    assert told == pytest.approx(sorted(told, reverse=True))
    assert all(pytest.approx(chance) in reply.chances.values() for chance in told)


def test_a_ranking_takes_a_count_and_leaves_out_what_is_excepted():
    visitor = Visitor("island", start="2,2")
    text = visitor.says("places/worst", "the [two](count) worst but for [0,0](except)").text
    assert ("0,0" in text, "3,0" in text, "0,3" in text) == (False, True, True)


def test_the_orders_are_summed_apart_from_its_own_moves():
    visitor = Visitor("island", start="1,1")
    visitor.order("west")
    visitor.ask("step")
    visitor.order("north")
    episode = visitor.episode
    cases = [(brute(visitor, episode.before(n)), episode.moves[n].action) for n in (0, 2)]
    cost = -sum(case.success([action]) - case.success() for case, action in cases)
    assert visitor.says("review/orders", "did I help?").text == (
        "You chose my first and third moves. "
        f"Together those choices lowered my chance by {100 * cost:.1f} points; left to myself "
        f"before them, I had {round(100 * cases[0][0].success(), 1):g}%."
    )


def test_the_course_gives_the_chance_after_each_move():
    visitor = Visitor("island", start="1,1")
    visitor.order("west", "south", "east")
    truth = [brute(visitor, visitor.episode.before(n)).success() for n in range(4)]
    chances = visitor.says("review/course", "move by move?").chances
    assert list(chances.values()) == pytest.approx(truth)


def test_a_run_with_a_loop():
    visitor = Visitor("island", start="2,2")
    visitor.order("west", "east", "east", "south")
    assert visitor.says("review/repeats", "circles?").text == "I have been at position 2,2 twice."
    assert visitor.says("review/shortest", "fewer?").text == (
        "I took four moves, but the shortest way from where I started takes two moves. "
        "Of my four moves, you chose 4."
    )
    visits = visitor.says("history", "how often at [2,2](at)?")
    assert "twice, last after my second move" in visits.text
    assert "east twice" in visitor.says("history", "how many times [east](action)?").text
    assert "my first move, when I moved to the west" in visitor.says("review/mistakes", "?").text


def test_its_own_choice_is_told_beside_the_order():
    visitor = Visitor("island", start="3,2")
    visitor.order("west")
    assert visitor.says("history/own", "would you have?").text == (
        "On my last move my own first choice was moving south. But you told me to move to the west."
    )


def test_each_door_is_told_with_where_it_leads():
    visitor = Visitor(ROOT / "examples/house/house.yml")
    reply = visitor.says("abilities/here", "which doors has [the kitchen](at)?")
    assert reply.text == (
        "From the kitchen, going forward or going upstairs leaves me where I am; going back "
        "leaves me in the hall; going downstairs means that I tumble into the cellar."
    )


def test_the_quicker_move_is_judged_by_moves_and_not_by_chance():
    visitor = Visitor("island", start="3,1", explore=0)
    reply = visitor.says("compare/speed", "[west](action) or [south](foil)?")
    assert "moving south takes 2 moves" in reply.text
    assert reply.text.endswith("moving west takes 4. So moving south is quicker.")


def test_a_detour_is_explained_by_the_narrows_of_the_shortest_way():
    visitor = Visitor(ROOT / "examples/cliff_walking/cliff_walking.yml")
    reply = visitor.says("duration/why", "why not hug the cliff?")
    edge = min(replace(brute(visitor), state=str(n)).success() for n in range(24, 36))
    assert "the shortest way takes 13 moves" in reply.text
    assert reply.chances["shortest"] == pytest.approx(edge)
    assert reply.chances["own"] > edge
