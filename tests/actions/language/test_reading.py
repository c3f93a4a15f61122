"""From typed spans to requests. The spans are written here as they are in the training examples."""

from typing import get_args

import pytest
from ruamel.yaml import YAML

from actions.answers import ANSWERS
from actions.language.numerals import share_in
from actions.language.questions import question_of
from actions.language.reading import requests_from
from actions.language.requests import (
    ORDERS,
    Earlier,
    Event,
    Kind,
    MovesAgo,
    MovesLeft,
    NthMove,
    Rate,
)
from actions.language.times import when_in
from actions.question import Kind as PublicKind
from actions.question import Question
from tests.actions.visitor import labelled
from tests.support import ROOT


def test_the_domains_intents_reach_every_public_kind():
    intents = YAML(typ="safe").load(ROOT / "bot" / "domain" / "nlu.yml")["intents"]
    questions = {intent: question_of(labelled(intent, "")) for intent in intents}
    assert {question.kind for question in questions.values()} == set(get_args(PublicKind))
    unclear = [name for name, each in questions.items() if each.topic == "unclear"]
    assert unclear == ["several", "nlu_fallback"]


def test_every_kind_of_request_has_an_answer_or_is_the_dialogues_own():
    assert set(get_args(Kind)) - set(ANSWERS) == {*ORDERS, "style", "follow_up"}


@pytest.mark.parametrize("parse_data", [{}, {"intent": {"name": None}}, {"intent": {"name": "x"}}])
def test_an_unknown_intent_is_unclear(parse_data):
    [request] = requests_from(parse_data)
    assert question_of(request) == Question("out_of_scope", topic="unclear")


@pytest.mark.parametrize(
    ("text", "moves"),
    [
        ("go [east](action) [2](count)", "ee"),
        ("move [3](count) [east](action)", "eee"),
        ("[south](action) [twice](count) and [east](then) [three](count) times", "sseee"),
        ("go [east](action), [twice](count), then [south](then)", "ees"),
        ("[two](count) [south](action) [three](count) [east](then)", "sseee"),
        ("[east](action) [2](count) [south](then) [3](count)", "eesss"),
        ("[south](action), then [two](count) steps [east](then)", "see"),
        ("go [east](then), but only after going [south](action)", "se"),
    ],
)
def test_each_move_has_its_own_count_and_turn(text, moves):
    assert "".join(move[0] for move in labelled("command", text).moves) == moves


@pytest.mark.parametrize(
    ("words", "when"),
    [
        ("two moves ago", MovesAgo(2)),
        ("12 steps back", MovesAgo(12)),
        ("a move ago", MovesAgo(1)),
        ("that last move", MovesAgo(1)),
        ("the move before that", MovesAgo(2)),
        ("the one before it", MovesAgo(2)),
        ("the third to last move", MovesAgo(3)),
        ("your 3rd step", NthMove(3)),
        ("the second one", NthMove(2)),
        ("move one", NthMove(1)),
        ("move twenty-one", NthMove(21)),
        ("the beginning of the run", NthMove(1)),
        ("back then", Earlier()),
        ("a few moves ago", None),
        ("last game", None),
    ],
)
def test_earlier_moves_are_counted(words, when):
    assert when_in(words) == when


@pytest.mark.parametrize(
    ("words", "share"),
    [
        ("30%", 0.3),
        ("0,05", 0.05),
        ("half", 0.5),
        ("two fifths", 0.4),
        ("one time in four", 0.25),
        ("1/10", 0.1),
        ("every third", 1 / 3),
        ("twenty five percent", 0.25),
        ("0.5%", 0.005),
        ("sometimes", None),
    ],
)
def test_shares_are_read(words, share):
    assert share_in(words) == (share and pytest.approx(share))


@pytest.mark.parametrize(
    ("text", "change"),
    [
        ("with only [3](limit) moves left", MovesLeft(3)),
        ("with [five more](limit) moves", MovesLeft(5, times=1)),
        ("with [twice as many](limit) moves", MovesLeft(times=2)),
        ("with [no limit](limit)", MovesLeft()),
        ("if you [explored](explore) [half as often](amount)", Rate("explore", times=0.5)),
        ("if [half](amount) your moves were [random](random)", Rate("explore", 0.5)),
        ("if it is [wet](slip) and you [slip](slip) [10%](amount) of the time", Rate("slip", 0.1)),
    ],
)
def test_changes_are_read(text, change):
    assert labelled("chance", text).changes == (change,)


@pytest.mark.parametrize(
    ("text", "first", "last"),
    [
        ("in [5](within) moves or less", 1, 5),
        ("in [under 5](within) moves", 1, 4),
        ("in fewer than [5](within) moves", 1, 4),
        ("in no more than [5](within) moves", 1, 5),
        ("on your [next](within) move", 1, 1),
        ("in exactly [5](exactly)", 5, 5),
        ("more than [5](beyond) moves", 6, None),
        ("[at least 5](beyond) moves", 5, None),
    ],
)
def test_a_deadline_counts_its_last_move_only_where_the_words_do(text, first, last):
    assert labelled("chance", text).event == Event(first=first, last=last)


@pytest.mark.parametrize(
    "text",
    [
        "within [a jiffy](within)",
        "[last week](when)",
        "odds of the goal by move 3",
        "if you [slipped](slip) [150%](amount) of the time",
        "going [east](action) [a few](count) times",
    ],
)
def test_a_span_that_cannot_be_read_is_kept(text):
    assert labelled("chance", text).unknown


def test_a_supposition_that_supposes_nothing_known_is_kept():
    assert labelled("what_if", "what if it rains?").unknown == ("it rains",)
    assert not labelled("what_if", "what if you just carry on?").unknown
    assert not labelled("chance", "is it still 94.7% with [5](limit) moves instead of 4?").unknown
