"""Follow-ups, offers, and orders that cannot be obeyed."""

import pytest

from actions.question import Question
from tests.actions.visitor import Visitor

AND_NORTH = Question("what_if", action="north", topic="follow_up")
UNSURE = Question("what_if", action="west", alternatives=(Question("command", action="west"),))


@pytest.mark.parametrize(
    ("before", "kind", "action", "foil"),
    [
        (Question("why_not", foil="east"), "why_not", None, "north"),
        (Question("why"), "why_not", None, "north"),
        (Question("what_if", action="west"), "what_if", "north", None),
        (Question("when", action="east"), "when", "north", None),
        (Question("goal"), "what_if", "north", None),
    ],
)
def test_a_bare_move_asks_the_last_question_again(at_the_corner, before, kind, action, foil):
    visitor = at_the_corner()
    visitor.ask(before)
    visitor.ask("out_of_scope", topic="thanks")
    understood = visitor.ask(AND_NORTH).question
    assert (understood.kind, understood.action, understood.foil) == (kind, action, foil)


def test_a_bare_why_is_about_the_last_answer(at_the_corner):
    visitor = at_the_corner()
    assert visitor.text("why", topic="follow_up").startswith("I moved to the south because")
    visitor.ask("what_if", action="west")
    assert visitor.text("why", topic="follow_up").startswith("After moving west,")


def test_when_unsure_it_offers_both_readings_and_takes_the_choice():
    visitor = Visitor(start="1,1")
    assert visitor.text(UNSURE) == (
        "Shall I tell you what would happen if I moved to the west, or move to the west? "
        'Say "the first" or "the second".'
    )
    assert visitor.text("yes").startswith("Shall I")  # "Yes" picks neither.
    assert visitor.episode.state == "1,1"
    visitor.ask("yes", topic="choice", choice=2)
    assert visitor.episode.state == "0,1"


@pytest.mark.parametrize("between", [Question("no"), Question("goal"), Question("stop")])
def test_an_offer_lapses(between):
    visitor = Visitor(start="1,1")
    visitor.ask(UNSURE)
    visitor.ask(between)
    visitor.ask("yes", topic="choice", choice=2)
    assert visitor.episode.moves == ()


def test_a_move_that_the_world_lacks_lists_the_real_ones():
    visitor = Visitor("navigation")
    text = visitor.text("command", lacking="north")
    assert text.startswith('"north" is not one of my moves. I can move to the left')
    assert visitor.episode.moves == ()


def test_nothing_moves_after_the_end_until_it_starts_again():
    visitor = Visitor(start="0,0")
    visitor.order("north", "south")
    ended = visitor.episode
    assert len(ended.moves) == 1
    for reply in (visitor.ask("step"), visitor.order("south")):
        assert 'Say "start again"' in reply.text
        assert reply.episode == ended
    assert visitor.ask("reset").episode.state == "0,0"


def test_a_walked_move_counts_only_once_the_robot_has_arrived():
    visitor = Visitor("nao", walk=True)
    assert visitor.order("left").proposal.after == "front_left"
    assert visitor.episode.moves == ()
    failed = visitor.report("you touched my head")
    assert "you touched my head" in failed.text
    assert 'in the first room, as I stood before, then say "move to the left"' in failed.text
    assert visitor.episode.moves == ()
    visitor.order("left")
    assert visitor.report().episode.state == "front_left"
    assert visitor.report().episode.state == "front_left"  # A second report moves nothing.


def test_a_spoken_order_to_walk_is_confirmed_first():
    visitor = Visitor("nao", walk=True, spoken=True)
    assert visitor.order("left").proposal is None
    assert visitor.ask("yes").proposal.action == "left"


def test_a_named_cell_picks_the_move_made_there():
    visitor = Visitor(start="1,1")
    visitor.order("south", "east")
    assert visitor.text("why", action="south", place="1,1").startswith("Two moves ago, I moved to")
    assert visitor.ask("chance", place="1,1").chances == Visitor(start="1,1").ask("chance").chances
    assert visitor.text("chance", place="3,0").startswith("From position 3,0, I would have")


def test_dropping_on_a_named_side_is_not_taken_for_dropping_here():
    visitor = Visitor("arm")
    visitor.order("grab")
    offer = visitor.text("command", action="drop", side="right")
    assert offer.startswith("Shall I move to the right and then drop an object, or drop an object?")
    visitor.ask("yes", topic="choice", choice=1)
    assert [move.action for move in visitor.episode.moves] == ["grab", "right", "drop"]
