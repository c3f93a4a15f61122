"""Orders and questions that name the table for a cube."""

import pytest

from actions.language.requests import Request
from tests.actions.visitor import Visitor, labelled

RED, BLUE = "2,3,red,middle", "3,2,blue,middle"


@pytest.mark.parametrize(
    ("start", "words", "moves"),
    [
        (RED, "put it on the [right](action) table", ["right", "drop"]),
        (RED, "now [drop](action) it on the red table", ["right", "drop"]),
        (RED, "put it on the [left](action) table", ["left", "drop"]),
        (
            "3,2,blue,right",
            "take it to the [left](action) table and drop it",
            ["left"] * 2 + ["drop"],
        ),
        (RED, "take it to the [left](action) table", ["left"]),
        (BLUE, "put it on the [right](action) table", []),
    ],
)
def test_it_goes_to_the_table_first_and_asks_if_right_may_mean_correct(start, words, moves):
    reply = Visitor("arm", start=start).says("command", words)
    assert [move.action for move in reply.episode.moves] == moves
    assert reply.status == ("answered" if moves else "asked_back")


def test_a_question_about_a_table_supposes_the_way_there_and_moves_nothing():
    reply = Visitor("arm", start=BLUE).says("what_if", "if you [drop](action) it on the red table?")
    assert (reply.chances["right then drop"], reply.episode.moves) == (0, ())


def test_a_cube_that_it_does_not_hold_is_answered_by_the_rule():
    reply = Visitor("arm").says("what_if", "what if you put a red one on the [left](action) table?")
    assert "I have failed" in reply.text


def test_a_supposition_that_may_be_an_order_stays_an_offer():
    words = "what if you put it on the [left](action) table?"
    unsure = Request("aside", "unclear", words=words, alternatives=(labelled("command", words),))
    assert Visitor("arm", start=RED).request(unsure).episode.moves == ()


@pytest.mark.parametrize(
    ("start", "words", "moves"),
    [
        ("0,1,none,middle", "[grab](action) one and [drop](then) it on the left", 3),
        (BLUE, "take it there and [drop](action) it", 2),
        (BLUE, "Good. Put it on [left](action) table, then.", 2),
    ],
)
def test_it_does_not_drop_a_cube_before_it_is_there(start, words, moves):
    episode = Visitor("arm", start=start, explore=0).says("command", words).episode
    assert [move.action for move in episode.moves][moves - 2 :] == ["left", "drop"]


def test_the_colour_of_the_next_cube_is_an_outcome_of_grabbing():
    reply = Visitor("arm", start="1,3,none,middle").says("plan", "which colour is the next one?")
    assert sorted(reply.chances.values()) == [0.25, 0.75]


def test_a_move_that_was_only_tried_is_the_one_that_changed_nothing():
    visitor = Visitor("arm", start="0,2,none,middle")
    visitor.order("drop", "grab", "left", "drop")
    assert visitor.says("why", "why did you try to [drop](action) nothing?").facts["ago"] == 4
