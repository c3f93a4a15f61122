"""Unsure between two questions, the robot answers both if one is surely meant, and else asks."""

from msgspec.structs import replace

from actions.language.reading import requests_from
from actions.language.requests import Request
from tests.actions.visitor import Visitor, labelled
from tests.dialogues import DIALOGUES


def unsure(visitor, first, second, confidence=0.25):
    first, second = ({"intent": {"name": n, "confidence": confidence}} for n in (first, second))
    return visitor.request(*requests_from({**first, "words": "well?", "alternatives": [second]}))


def alone(*kinds):
    return " ".join(Visitor("island").request(Request(kind)).text for kind in kinds)


def test_two_likely_questions_are_both_answered():
    visitor = Visitor("island")
    reply = unsure(visitor, "goal", "plan", confidence=0.45)
    assert (reply.status, reply.text) == ("answered", alone("goal", "plan"))
    assert (visitor.conversation.focus.kind, visitor.conversation.offered) == ("goal", ())


def test_both_is_a_reply_to_an_offer_of_two_questions():
    visitor = Visitor("island")
    assert unsure(visitor, "record", "exploring").status == "asked_back"
    assert visitor.says("more", "Oh, both please").text == alone("record", "exploring")


def test_both_never_moves_the_robot():
    visitor = Visitor("island")
    visitor.request(replace(labelled("plan", "go?"), alternatives=(Request("step"),)))
    visitor.says("more", "both")
    assert not visitor.episode.moves


def test_to_suppose_its_own_failure_asks_what_failing_is():
    visitor = Visitor(DIALOGUES / "museum.yml")
    reply = visitor.says("what_if", "what happens if [u set off the alarm](unknown)?")
    assert reply.text == visitor.says("goal/failure", "how do you lose?").text


def test_the_moves_needed_for_a_given_chance_are_not_the_average():
    reply = Visitor("island").says("duration", "how many moves to be 90% sure?")
    assert "four moves for a chance of at least 90%" in reply.text


def test_a_word_of_one_reading_picks_it():
    visitor = Visitor("island")
    unsure(visitor, "shortfall", "compare")
    assert visitor.says("out_of_scope", "Compare, please.").text == alone("compare")
