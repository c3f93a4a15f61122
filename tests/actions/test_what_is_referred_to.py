"""Words that point to an earlier figure, a move or a place get that one, or a refusal."""

import pytest

from tests.actions.visitor import Visitor
from tests.support import ROOT

TAXI = ROOT / "examples" / "taxi" / "taxi.yml"
HOUSE = ROOT / "examples" / "house" / "house.yml"


def test_why_a_figure_is_low_keeps_its_supposition():
    visitor = Visitor("island", start="3,2")
    visitor.order("north")
    for label, text in (("shortfall", "why so low?"), ("why", "that is lower. Why?")):
        supposed = visitor.says("what_if", "and from [0,0](at)?")
        reply = visitor.says(label, text)
        assert "position 0,0" in reply.text
        assert set(supposed.chances.values()) <= set(reply.chances.values())


def test_a_slip_is_found_wherever_it_was_in_the_run():
    visitor = Visitor(TAXI)
    visitor.until("best", slipped=True)
    visitor.order("pickup")
    assert "my first move" in visitor.says("review/effect", "did the slip cost you much?").text
    assert visitor.says("history", "when was [the second slip](when)?").status == "declined"


def test_the_second_time_counts_only_the_move_that_is_named():
    visitor = Visitor("island", start="1,1")
    visitor.order("west", "south", "east", "west", "north")
    reply = visitor.says("why", "why go [west](action) [the second time](when)?")
    assert reply.text.startswith("Two moves ago, I moved to the west")


@pytest.mark.parametrize("colour", ["red", "green", "yellow", "blue"])
def test_a_stand_is_where_the_taxi_goes_and_not_where_its_passenger_waits(colour):
    reply = Visitor(TAXI).says("step", f"drive to [the {colour} stand](until)")
    assert f"I am now at the {colour} stand" in reply.text


def test_to_go_for_the_passenger_is_not_to_deliver_her():
    visitor = Visitor(TAXI)
    visitor.says("step", "go and get [the passenger](until)")
    assert (visitor.last.action, visitor.episode.ending) == ("pickup", None)


@pytest.mark.parametrize(
    ("label", "text"),
    [
        ("shortfall", "why is that so low?"),
        ("where/after", "where would that leave you?"),
        ("chance", "and the odds [in that case](same)?"),
        ("compare", "how does [that](same) compare?"),
        ("why", "why is [west](action) so poor?"),
    ],
)
def test_a_supposed_move_stays_the_subject(label, text):
    visitor = Visitor("island", start="2,2")
    visitor.order("north")
    supposed = visitor.says("what_if", "what if you go [west](action) from [0,1](at)?")
    reply = visitor.says(label, text)
    assert "position 0,1" in reply.text
    assert supposed.chances["west"] in reply.chances.values()


def test_why_that_one_is_bad_is_about_the_worst_place():
    visitor = Visitor("island", start="2,2")
    visitor.order("north")
    worst = visitor.says("places/worst", "worst square?")
    reply = visitor.says("why", "why is that one so bad?")
    assert reply.text.startswith("From position 0,0")
    assert reply.chances["overall"] == pytest.approx(worst.chances["place"])


def test_my_order_is_the_move_that_the_visitor_chose():
    visitor = Visitor("island", start="1,1", explore=0)
    visitor.order("north")
    visitor.ask("step")
    assert "my first move" in visitor.says("review/effect", "what did my move cost?").text


@pytest.mark.parametrize(
    ("label", "bare", "tagged"),
    [
        ("chance", "kitchen, odds?", "[kitchen](at), odds?"),
        ("chance", "will you go through the bedroom?", "through [the bedroom](via)?"),
        ("what_if", "if you go into the kitchen?", "if you go [forward](action)?"),
        ("places/best", "kitchen or hall?", "[kitchen](among) or [hall](among)?"),
    ],
)
def test_a_place_with_no_tag_is_not_dropped(label, bare, tagged):
    assert Visitor(HOUSE).says(label, bare).text == Visitor(HOUSE).says(label, tagged).text


def test_a_move_can_be_named_by_where_it_leads():
    visitor = Visitor(HOUSE)
    visitor.order("upstairs", "forward")
    named = visitor.says("why_not", "why not [forward](foil) [at the start](when)?")
    visitor.ask("where")
    assert visitor.says("why_not", "why not [the kitchen](to)?").text == named.text


def test_it_is_steered_to_a_place_off_its_route_but_does_not_wander_there():
    visitor = Visitor("island", start="2,2")
    assert visitor.says("step", "carry on until [0,0](until)").status == "declined"
    visitor.says("step", "go to [0,0](until)")
    assert (visitor.episode.state, len(visitor.episode.moves)) == ("0,0", 4)
    assert {move.cause for move in visitor.episode.moves} == {"commanded"}


def test_moving_at_random_is_the_subject_of_a_question_about_exploring():
    reply = Visitor("island").says("exploring", "how often do you move [at random](random)?")
    assert reply.text.startswith("I pick 10% of my moves at random")


def test_a_share_of_random_moves_is_one_supposition():
    visitor = Visitor("island")
    plain = visitor.says("what_if", "with [half](amount) [random](explore)?")
    wordy = visitor.says("what_if", "[half](amount) [picked at](random) [random](explore)?")
    assert wordy.chances == plain.chances != {}


def test_not_failing_is_no_further_condition():
    visitor = Visitor("island")
    reply = visitor.says("chance", "your chance [without falling](unknown)?")
    assert reply.chances == visitor.says("chance", "your chance?").chances != {}


def test_two_moves_can_be_weighed_before_any_is_made():
    reply = Visitor("island", start="3,1").says(
        "why_not", "why is [north](action) lower than [south](foil)?"
    )
    assert "north" in reply.text
    assert "south" in reply.text


@pytest.mark.parametrize(
    ("label", "text", "words"),
    [
        ("where", "what's next to the front left room?", "leaves me in the back left room"),
        ("check", "is [the table](thing) in this room?", "one move from the back left room"),
        ("places/worst", "which part of the route is riskiest?", "highest for a move from"),
        ("risk", "what's the worst that can happen on your next move?", "0% probability"),
        ("plan/places", "how many more rooms until [the table](at)?", "passes two places"),
        (
            "plan",
            "do you pass [the front left room](via) or [the back left room](via) "
            "to [the table](via)?",
            "route does not pass",
        ),
    ],
)
def test_a_place_is_used_as_its_sentence_means_it(label, text, words):
    assert words in Visitor("navigation").says(label, text).text


def test_one_step_only_is_one_step():
    reply = Visitor(start="0,0").says("step/to_end", "Go to the goal, one step only for now.")
    assert len(reply.episode.moves) == 1


def test_first_may_mean_the_first_of_the_moves_just_made():
    visitor = Visitor(start="0,0")
    visitor.order("east", "west", "south")
    text = visitor.says("why", "Why did you go [west](action) [first](when)?").text
    assert text.startswith("Two moves ago, I moved to the west")
