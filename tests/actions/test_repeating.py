""" "Pardon?" gives the last answer or offer again, and changes nothing."""

from actions.dialogue.turn import welcome
from actions.question import Question
from tests.actions.visitor import Visitor


def test_it_repeats_its_last_answer_even_after_a_reload(at_the_corner):
    visitor = at_the_corner()
    first = visitor.ask("why")
    _, visitor.conversation = welcome(visitor.turn, visitor.conversation)
    again = visitor.ask("more", topic="repeat")
    assert (again.text, again.chances) == (first.text, first.chances)
    assert visitor.text("more").startswith("When I was at position 3,0")


def test_an_offer_stands_while_it_is_repeated():
    visitor = Visitor(start="1,1")
    visitor.ask("command", action="east", may_move=False)
    assert visitor.ask("more", topic="repeat").suggestions == ("Yes", "No")
    visitor.ask("yes")
    assert visitor.episode.state == "2,1"


def test_choosing_a_repeat_gives_the_answer_before_the_offer():
    visitor = Visitor()
    first = visitor.text("goal")
    visitor.ask("more", topic="repeat", alternatives=(Question("confidence"),))
    assert visitor.text("yes", topic="choice", choice=1) == first
