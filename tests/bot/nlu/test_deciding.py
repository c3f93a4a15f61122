"""From scores to readings, and from readings to the one that is acted on."""

import numpy as np
import pytest

from bot.nlu.caution import FALLBACK, Thresholds, decide
from bot.nlu.keywords import is_bare_why, is_past_supposition
from bot.nlu.lexicon import Match, Meaning
from bot.nlu.neighbours import Neighbours
from bot.nlu.readings import Clause, Reading, readings
from bot.nlu.sentence import Token
from bot.nlu.spans import spans_of
from bot.nlu.tags import TAGS, Span

LIMITS = Thresholds(likely=0.2, moving=0.7, answering=0.5, rival=0.6)


def move(name, text=""):
    start = text.find(name)
    return Token(name, start, start + len(name), Meaning(name, Match.PLAIN))


def tags(*rows):
    """For each token, the chances of some tags. The rest goes to no tag."""
    return np.array([[1 - sum(row.values()), *(row.get(t, 0) for t in TAGS[1:])] for row in rows])


def decided(text, found):
    return [each.intent for each in decide(text, Clause(0, len(text), found), LIMITS)]


def test_the_neighbours_go_by_shared_words_and_not_by_which_move_is_named():
    lines = ["why go north", "why turn north", "go south now", "turn south now"] * 2
    neighbours = Neighbours.of([line.split() for line in lines], [0, 0, 1, 1] * 2)
    assert neighbours.scores(["why", "go", "south"], 3).round().tolist() == [1, 0, 0]
    assert neighbours.scores(["turn", "north", "now"], 3).round().tolist() == [0, 1, 0]


def test_a_foil_makes_a_why_into_a_why_not():
    south, east = move("south"), move("east")
    chances = tags({"action": 0.9}, {"foil": 0.99})
    found = readings(["why", "why_not"], np.array([0.7, 0.3]), [south, east], chances)
    assert (found[0].label, found[0].roles) == ("why_not", ((south, "action"), (east, "foil")))
    assert sum(reading.confidence for reading in found) == pytest.approx(1)


@pytest.mark.parametrize(
    ("words", "moves"),
    [("up one square north", 1), ("up two cells to the north", 1), ("up one square , north", 2)],
)
def test_a_second_word_for_the_same_direction_is_no_second_move(words, moves):
    north = Meaning("north", Match.PLAIN)
    tokens = [
        Token(word, 10 * n, 10 * n + len(word), north if word in ("up", "north") else None)
        for n, word in enumerate(words.split())
    ]
    chances = tags({"action": 0.99}, *[{}] * (len(tokens) - 2), {"then": 0.99})
    assert len(readings(["command"], np.ones(1), tokens, chances)[0].roles) == moves


def test_a_command_that_names_no_move_is_no_reading():
    found = readings(["command", "step"], np.array([0.9, 0.1]), [Token("go", 0, 2)], tags({}))
    assert [reading.label for reading in found] == ["step"]


def test_an_intent_does_not_lose_by_having_details():
    names, labels = ["step", "step/to_end", "plan"], np.array([0.25, 0.35, 0.4])
    best, second = readings(names, labels, [Token("go", 0, 2)], tags({}))
    assert (best.label, second.label) == ("step/to_end", "plan")


def test_a_cell_has_one_tag_however_its_numbers_are_scored():
    cell = [Token(text, n, n + 1) for n, text in enumerate("2,1")]
    chances = tags(
        {"hazard": 0.9, "via": 0.09}, {"via": 0.1, "hazard": 0.1}, {"via": 0.6, "hazard": 0.3}
    )
    assert list(spans_of(cell, chances)) == [Span("hazard", 0, 3)]


def test_moves_from_a_cell_are_no_ratio():
    tokens = [Token(text, n, n + 1) for n, text in enumerate(["4", "moves", "from", "2", ",", "1"])]
    chances = tags({"within": 0.99}, {}, {}, *[{"at": 0.99}] * 3)
    assert list(spans_of(tokens, chances)) == [Span("within", 0, 1), Span("at", 3, 6)]


def test_an_order_after_a_supposition_is_only_offered():
    text = "imagine you start again and go on"
    clause = Clause(text.index("go on"), len(text), [Reading("step", 1.0)])
    assert [each.intent for each in decide(text, clause, LIMITS)] == [FALLBACK, "step"]


@pytest.mark.parametrize(
    ("confidences", "expected"),
    [
        ({"why": 0.9, "plan": 0.1}, ["why"]),
        ({"chance": 0.5, "risk": 0.4}, ["chance", "risk"]),
        ({"chance": 0.5, "thanks": 0.4}, ["chance"]),
        ({"history": 0.5, "why_ended": 0.4}, ["history"]),
        ({"step": 0.9, "plan": 0.1}, ["step"]),
        ({"step": 0.6, "plan": 0.3}, ["plan", "step"]),
        ({"step": 0.6, "out_of_scope": 0.4}, [FALLBACK, "step"]),
        ({"step": 0.5, "reset": 0.45}, [FALLBACK, "step", "reset"]),
        ({"why": 0.15, "plan": 0.1}, [FALLBACK]),
        ({}, [FALLBACK]),
    ],
)
def test_doubt_is_offered_and_never_moves(confidences, expected):
    found = [Reading(label, confidence) for label, confidence in confidences.items()]
    assert decided("some words", found) == expected


@pytest.mark.parametrize(
    ("text", "label", "expected"),
    [
        ("don't you dare go east", "command", "stop"),
        ("I would prefer you not to go east", "command", "stop"),
        ("don't go west, go east", "command", "command"),
        ("go east and not west", "command", "command"),
        ("please do not start again", "reset", "stop"),
        ("quit moving", "step", "stop"),
        ("don't stop moving", "step", "step"),
        ("don't stop, go on", "step", "step"),
    ],
)
def test_a_negated_order_is_a_stop_however_sure_the_classifier(text, label, expected):
    roles = ((move("east", text), "action"),) if label == "command" else ()
    assert decided(text, [Reading(label, 1.0, roles)]) == [expected]


@pytest.mark.parametrize(
    ("text", "expected"), [("e", [FALLBACK, "command"]), ("go e", ["command"])]
)
def test_a_stray_key_is_asked_about(text, expected):
    east = Token("e", len(text) - 1, len(text), Meaning("east", Match.MISHEARD))
    found = [Reading("command", 1.0, ((east, "action"),))]
    assert decided(text, found) == expected


def test_only_a_past_tense_puts_a_supposition_in_the_past():
    past = ["what if you had gone east", "what would have happened going east"]
    assert all(map(is_past_supposition, past))
    assert not any(map(is_past_supposition, ["what if you had to go east", "if you had 5 moves"]))


def test_a_why_is_bare_only_if_it_names_nothing():
    assert all(map(is_bare_why, ["Why?", "but why", "how come?", "why is that"]))
    assert not any(map(is_bare_why, ["why east", "why did you do that"]))
