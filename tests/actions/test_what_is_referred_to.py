"""Words that point to an earlier figure, a move or a place get that one, or a refusal."""

from tests.actions.visitor import Visitor
from tests.support import ROOT

TAXI = ROOT / "examples" / "taxi" / "taxi.yml"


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


def test_where_something_else_is_does_not_place_the_robot():
    visitor = Visitor(TAXI)
    for colour in ("red", "green", "yellow", "blue"):
        reply = visitor.says("step", f"drive to [the {colour} stand](until)")
        assert (reply.status, visitor.episode.moves) == ("declined", ())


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
