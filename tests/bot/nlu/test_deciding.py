"""From scores to readings, and from readings to the one that is acted on."""

import numpy as np
import pytest

from bot.nlu.caution import FALLBACK, Thresholds, decide
from bot.nlu.kernel import Design, Features, fit_kernel
from bot.nlu.lexicon import Match, Meaning
from bot.nlu.readings import Reading, readings
from bot.nlu.references import is_bare_why, which_move
from bot.nlu.sentence import Token

LIMITS = Thresholds(likely=0.2, moving=0.7, rival=0.6)


def move(name, text=""):
    start = text.find(name)
    return Token(name, start, start + len(name), Meaning(name, Match.PLAIN))


def test_the_kernel_learns_from_vectors_and_from_words():
    points = np.random.default_rng(0).normal(size=(400, 2)).astype(np.float32)

    def example(point, word):
        # No straight line parts the first two classes, and only the word tells the third.
        truth = 2 if word == "odd" else int(point[0] * point[1] > 0)
        return Features(point, frozenset({word})), truth

    examples = [example(point, "odd" if n % 4 == 0 else "plain") for n, point in enumerate(points)]
    classifier = fit_kernel(examples, 3, Design(2, 1.0), lambda done: None)
    for corner in ([1, 1], [1, -1], [-1, -1], [-1, 1]):
        for word in ("plain", "odd"):
            features, truth = example(np.array(corner, np.float32), word)
            assert classifier.scores(features).argmax() == truth


def test_of_two_likely_foils_the_less_likely_becomes_the_action():
    south, east = move("south"), move("east")
    roles = [(south, np.array([0, 0.4, 0.6, 0])), (east, np.array([0, 0, 1, 0]))]
    found = readings(["why", "why_not"], np.array([0.0, 1.0]), roles)
    assert found[0].roles == ((south, "action"), (east, "foil"))
    assert sum(reading.confidence for reading in found) == pytest.approx(1)


def test_a_command_that_names_no_move_is_no_reading():
    found = readings(["command", "step"], np.array([0.9, 0.1]), [])
    assert [reading.label for reading in found] == ["step"]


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
    assert [reading.intent for reading in decide("some words", found, LIMITS)] == expected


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
    assert [each.intent for each in decide(text, [Reading(label, 1.0, roles)], LIMITS)] == [
        expected
    ]


@pytest.mark.parametrize(
    ("text", "expected"), [("e", [FALLBACK, "command"]), ("go e", ["command"])]
)
def test_a_stray_key_is_asked_about(text, expected):
    east = Token("e", len(text) - 1, len(text), Meaning("east", Match.MISHEARD))
    found = [Reading("command", 1.0, ((east, "action"),))]
    assert [each.intent for each in decide(text, found, LIMITS)] == expected


@pytest.mark.parametrize(
    ("text", "intent", "expected"),
    [
        ("why did you go left two moves ago?", "why", -2),
        ("what did you do 12 steps back", "history", -12),
        ("why not east on your first move", "why_not", 1),
        ("explain your 3rd step", "why", 3),
        ("and the move before that?", "why", -2),
        ("the second to last move, why", "why", -2),
        ("why that last move", "why", -1),
        ("what if you had gone east", "what_if", -1),
        ("what would have happened going east", "what_if", -1),
        ("what if you had to go east", "what_if", None),
        ("what if your first move were east, would you have time", "plan", None),
        ("wait a second, why east", "why", None),
        ("why east with two moves left", "why", None),
    ],
)
def test_earlier_moves_are_counted(text, intent, expected):
    assert which_move(text, intent) == expected


def test_a_why_is_bare_only_if_it_names_nothing():
    assert all(map(is_bare_why, ["Why?", "but why", "how come?", "why is that"]))
    assert not any(map(is_bare_why, ["why east", "why did you do that"]))
