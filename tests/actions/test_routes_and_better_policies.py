"""Where a run goes and fails, other and safer ways, and moves to spare, against plain sums."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from actions.language.requests import Request
from policies.analysis.best_policy import corrections, safest_way
from policies.analysis.occupancy import expected_visits, failures
from policies.core.suppositions import Event
from tests.actions.visitor import Visitor
from tests.brute_force import BruteForce
from tests.dialogues import DIALOGUES
from tests.support import ROOT

ORCHARD, MUSEUM = DIALOGUES / "orchard.yml", DIALOGUES / "museum.yml"
LAKE = ROOT / "benchmarks" / "frozen_lake.yml"
SEEDED = settings(max_examples=12, deadline=None, derandomize=True)


@st.composite
def visitors(draw):
    """Somewhere in a run that is not over, after any orders."""
    visitor = Visitor(draw(st.sampled_from(["island", "navigation", ORCHARD, MUSEUM, LAKE])))
    for action in draw(st.lists(st.sampled_from(visitor.robot.actions), max_size=2)):
        visitor.order(action)
        if visitor.episode.ending:
            visitor.ask("reset")
    return visitor


def brute(visitor):
    return BruteForce.at(visitor.robot, visitor.episode)


def played_out(case):
    """The expected moves from each state, and the chance of failing from and into each."""
    visits, sources, hazards, where = Counter(), Counter(), Counter(), {case.state: 1.0}
    for _ in range(case.left):
        before, where = where, defaultdict(float)
        for state, here in before.items():
            visits[state] += here
            for action, picked in case.probabilities(state).items():
                for way in case.ways(state, action) if picked else ():
                    if way.ending == "failure":
                        sources[state] += here * picked * way.chance
                        hazards[way.to] += here * picked * way.chance
                    elif not way.ending:
                        where[way.to] += here * picked * way.chance
    return visits, sources, hazards


def best_chances(case, left):
    """For each state and action, if the best is meant afterwards, with its random moves."""
    values, chances = dict.fromkeys(case.live, 0.0), {}
    for _ in range(left):
        chances = {
            state: {
                action: sum(
                    way.chance * ((way.ending == "success") if way.ending else values[way.to])
                    for way in case.ways(state, action)
                )
                for action in case.robot.actions
            }
            for state in case.live
        }
        values = {
            state: (1 - case.explore) * max(each.values())
            + case.explore * sum(each.values()) / len(each)
            for state, each in chances.items()
        }
    return chances


@dataclass(frozen=True)
class Steered(BruteForce):
    meant: dict = field(default_factory=dict)

    def probabilities(self, state=None):
        if state not in self.meant:
            return super().probabilities(state)
        anyhow = self.explore / len(self.robot.actions)
        return {
            a: anyhow + (1 - self.explore) * (a == self.meant[state]) for a in self.robot.actions
        }


@SEEDED
@given(visitors())
def test_where_a_run_is_spent_and_where_it_fails(visitor):
    visits, sources, hazards = played_out(brute(visitor))
    found = failures(visitor.robot, visitor.episode)
    assert expected_visits(visitor.robot, visitor.episode) == pytest.approx(+visits, abs=1e-9)
    assert found.sources == pytest.approx(+sources, abs=1e-9)
    several = len(hazards) > 1 and visitor.robot.scenario.name != "island"
    stated = visitor.says("risk/likeliest", "which one gets you?").chances["hazard"]
    if several:
        assert stated == pytest.approx(max(hazards.values()))
    else:
        assert stated in map(pytest.approx, (max(sources.values()), max(hazards.values())))


@SEEDED
@given(visitors())
def test_each_move_of_the_safest_way_is_the_best_one_then(visitor):
    case = brute(visitor)
    _, route = safest_way(visitor.robot, visitor.episode)
    assert route.actions
    for made, (state, action) in enumerate(zip(route.states, route.actions, strict=False)):
        chances = best_chances(case, case.left - made)[state]
        assert chances[action] == pytest.approx(max(chances.values()))


@pytest.mark.parametrize("scenario", [LAKE, MUSEUM, ORCHARD, "navigation"])
def test_where_the_best_policy_would_choose_better(scenario):
    visitor = Visitor(scenario)
    case = brute(visitor)
    gains = {}
    for state, chances in best_chances(case, case.left).items():
        picks = case.probabilities(state)
        own = min(chances[a] for a in picks if picks[a] == max(picks.values()))
        gains[state] = max(chances.values()) - own
    found = {each.state: each.gain for each in corrections(visitor.robot, visitor.episode)}
    assert found == pytest.approx({s: gain for s, gain in gains.items() if gain >= 0.001})
    assert f"in {len(found) or 'none'} of the" in visitor.says("optimal/differ", "where?").text


@pytest.mark.parametrize("scenario", [MUSEUM, ORCHARD, "navigation"])
def test_another_way_has_the_chance_of_a_robot_that_keeps_to_it(scenario):
    visitor = Visitor(scenario)
    case, own = brute(visitor), visitor.robot.route(visitor.episode)
    reply = visitor.says("plan/other", "is there another way, round the [left](action)?")
    state, meant = case.state, {}
    for action in visitor.conversation.subject.moves:
        meant[state] = action
        [way] = case.unslipped(state, action)
        state = way.to
    assert way.ending == "success"
    assert set(meant) != set(own.states[:-1])
    steered = Steered(**{name: getattr(case, name) for name in case.__match_args__}, meant=meant)
    assert reply.chances == pytest.approx(
        {"other way": steered.success(), "overall": case.success()}
    )
    assert visitor.says("step", "take that way").episode.ending == "success"


def test_a_corridor_has_no_other_way(tmp_path):
    (tmp_path / "hall.yml").write_text("world: {grid: ['S..G'], edge: wall}\nmove_limit: 9\n")
    text = Visitor(tmp_path / "hall.yml").says("plan/other", "another way?").text
    assert "any other way passes the same places as my own, which takes three moves" in text


@SEEDED
@given(visitors())
def test_moves_to_spare(visitor):
    case, reply = brute(visitor), visitor.says("duration/spare", "can you afford a mistake?")
    assert ("too few" in reply.text) == (case.fewest_moves() > case.left)
    assert reply.chances["later"] == pytest.approx(replace(case, left=case.left - 1).success())


@pytest.mark.parametrize(
    ("scenario", "label", "words"),
    [
        ("navigation", "plan/places", "two places: the front right room and the back right room"),
        ("navigation", "duration/spare", "I have one move to spare"),
        ("navigation", "locate/brink", "from the front left room, the front right room, the back"),
        (ORCHARD, "locate/walls", "There are two walls, at position"),
        (LAKE, "plan/near", "within one move of falling into a hole, at square 4"),
        (LAKE, "plan/other", "I have no one route"),
        (LAKE, "plan/dwell", "longest on square 0"),
        (LAKE, "confidence/included", "slips on 66.7% of my moves"),
        ("island", "out_of_scope/transfer", "would need training again"),
    ],
)
def test_what_is_said(scenario, label, words):
    assert words in Visitor(scenario).says(label, "well?").text


def test_the_route_near_danger_has_the_whole_chance_of_failing():
    visitor = Visitor(start="1,1")
    reply = visitor.says("plan/near", "do you pass near the sea?")
    assert "at position 3,2." in reply.text or "at position 2,3." in reply.text
    assert reply.chances["failure"] == pytest.approx(brute(visitor).event(Event("failure")))


def test_a_fall_in_chance_is_put_down_to_the_place_or_the_moves_left():
    visitor = Visitor("navigation")
    visitor.order("stay")
    assert "the place was no worse" in visitor.says("review/drop", "why lower?").text.casefold()
    visitor.order("stay")
    assert "took three moves, and I had only 2 left" in visitor.says("review/drop", "why?").text
    visitor = Visitor(start="2,2")
    visitor.order("north", "north")
    text = visitor.says("review/drop", "why lower?").text
    assert "came from being at position 2,0 rather than at position 2,1" in text


def test_a_chance_that_never_fell_is_not_explained():
    visitor = Visitor("navigation")
    visitor.order("left")
    assert "has not fallen" in visitor.says("review/drop", "why did it drop?").text


def test_a_drop_after_a_supposition_is_about_what_was_supposed():
    visitor = Visitor(start="1,1")
    visitor.order("east")
    visitor.says("what_if", "what if you had [two](limit) moves left?")
    assert "With two moves left" in visitor.says("review/drop", "why does it drop so much?").text


def test_quoted_figures_are_each_given_their_meaning():
    visitor = Visitor("navigation")
    start, right = (f"{100 * brute(visitor).success(m):.1f}" for m in ((), ["left"]))
    text = visitor.says("confidence/differ", f"You said {start} and {right}, and then 12%").text
    assert f"{start}% is my chance from here; {right}% is my chance from here if the next" in text
    assert "cannot tell what another stood for" in text
    assert "12" not in text


def test_an_order_to_fail_takes_the_shortest_way_there():
    episode = Visitor(start="1,1").says("step/fail", "go and drown").episode
    assert (episode.ending, [move.cause for move in episode.moves]) == (
        "failure",
        ["commanded"] * 2,
    )


def test_another_round_restarts_and_plays_to_the_end():
    visitor = Visitor("navigation")
    first = visitor.says("step/to_end", "go").episode
    second = visitor.says("reset/play", "play another round").episode
    assert second.ending
    assert second.seed != first.seed


def test_a_walking_robot_plays_no_whole_round():
    reply = Visitor("nao", walk=True).says("reset/play", "play another round")
    assert not reply.episode.moves


def test_again_in_the_middle_of_a_run_repeats_the_order():
    visitor = Visitor(start="0,0")
    visitor.order("east")
    assert visitor.says("reset", "again!").episode.state == "2,0"
    assert not visitor.says("reset", "start again").episode.moves


def test_a_why_in_the_present_tense_is_about_the_next_move_if_only_that_fits():
    visitor = Visitor("navigation")
    visitor.order("right")
    now = visitor.says("why_not", "why go [left](action) rather than [right](foil)?")
    assert now.chances["left"] == pytest.approx(brute(visitor).success(["left"]))
    past = visitor.says("why_not", "why did you go [left](action) rather than [right](foil)?")
    assert past.chances["left"] != now.chances["left"]


def test_an_order_to_keep_out_of_a_place_takes_the_way_round():
    order = "go to the table, but keep out of [the front right room](avoid)"
    episode = Visitor("navigation").says("step/to_end", order).episode
    assert (episode.ending, episode.moves[0].action) == ("success", "left")


def test_those_places_are_the_ones_just_listed():
    visitor = Visitor(ORCHARD)
    visitor.says("locate/brink", "where can you fall in?")
    brink = set(visitor.conversation.subject.places)
    reply = visitor.says("duration/shortest", "is there a way that avoids [those cells](avoid)?")
    assert reply.status == "answered"
    assert set(visitor.conversation.focus.event.place.states) == brink


def test_asking_whether_it_will_make_a_move_does_not_suppose_that_it_does():
    text = Visitor(start="3,1").says("plan", "You will not go [east](action)?").text
    assert "so moving south is better" in text.casefold()


@pytest.mark.parametrize(
    ("before", "plays"), [(None, True), ("step/to_end", True), ("step", False)]
)
def test_finishing_and_playing_again_are_offered_only_part_of_the_way(before, plays):
    visitor = Visitor("navigation")
    if before:
        visitor.says(before, "go")
    episode, readings = visitor.episode, (Request("step", "to_end"), Request("reset", "play"))
    reply = visitor.request(Request("aside", "unclear", alternatives=readings))
    assert (reply.episode != episode, bool(reply.episode.ending)) == (plays, plays)
