"""The paper's sentences, and the eight rules of docs/answers.md that keep them true."""

import re

import pytest

from actions.question import Question
from tests.actions.visitor import Visitor

# Exploring a tenth of the time among four moves, it picks each poor one with this chance.
STRAY = 0.025


def back_room_chance(moves_left):
    """Worked out by hand: it goes straight, leaves by the one bad door, or wastes a move."""
    return 1 - 3 * STRAY + 2 * STRAY * back_room_chance(moves_left - 1) if moves_left else 0


def test_the_four_plain_sentences_have_the_papers_shape():
    human, technical = (
        Visitor("navigation", start="back_right", style=s) for s in ("human", "technical")
    )
    human.until("best"), technical.until("best")
    assert human.text("why").startswith(
        "I moved straight because it has a 100% probability of reaching the table."
    )
    assert human.text("why_not", foil="right").startswith(
        "I did not move to the right because it has a 0% probability of reaching the table, "
        "while moving straight has a 100% probability."
    )
    assert technical.text("why").startswith("I moved straight because it has a Q-value of 1.")
    assert re.match(
        r"I did not move to the right because it has a Q-value of -[\d.]+, "
        r"while moving straight has a Q-value of 1\.",
        technical.text("why_not", foil="right"),
    )


def test_1_numbers_belong_to_the_state_before_the_move_and_the_moves_then_left():
    visitor = Visitor("navigation")
    visitor.order("left", "right")
    assert visitor.ask("why").chances["right"] == pytest.approx(back_room_chance(2))
    assert visitor.ask("why_not", foil="left").chances["left"] == 0  # That door leads outside.


def test_2_a_wrong_move_is_corrected_first(at_the_corner):
    reply = at_the_corner().ask("why", action="east")
    assert reply.text.startswith("I moved to the south, not to the east.")
    assert set(reply.chances) == {"south", "east"}


def test_2_so_is_why_not_about_the_move_that_it_made(at_the_corner):
    assert (
        at_the_corner()
        .text("why_not", foil="south")
        .startswith("Actually, I did move to the south.")
    )


def test_2_a_contrast_that_is_back_to_front_is_turned_round(at_the_corner):
    text = at_the_corner().text("why_not", action="east", foil="south")
    assert text.startswith("I moved to the south, not to the east.")


@pytest.mark.parametrize("question", [Question("why"), Question("why_not", foil="east")])
def test_2_so_is_a_question_before_any_move(question):
    text = Visitor(start="3,0").text(question)
    assert text.startswith("I have not moved yet.")
    assert "because" not in text


def test_2_a_correction_does_not_deny_an_earlier_move():
    visitor = Visitor(start="0,0")
    visitor.order("east", "south")
    assert visitor.text("why", action="east").startswith("Two moves ago, I moved to the east")
    assert visitor.text("why", action="west").startswith("On my last move, I moved to the south,")


@pytest.mark.parametrize("kind", ["why", "why_not"])
def test_3_a_commanded_move_says_so_and_still_gives_figures(kind):
    visitor = Visitor(start="3,0")
    visitor.order("south")  # Its own best move too, but that is not why it made it.
    reply = visitor.ask(kind, foil="east" if kind == "why_not" else None)
    assert "because you told me to" in reply.text
    assert "because it has" not in reply.text
    assert "south" in reply.chances


def test_3_an_explored_move_says_so_and_names_the_first_choice():
    visitor = Visitor(start="3,1")
    visitor.until("explored")
    reply = visitor.ask("why")
    assert "at random, to explore" in reply.text
    assert "because" not in reply.text
    assert set(reply.chances) == {visitor.last.action, "south"}


def test_3_a_tie_says_so(untrained):
    visitor = Visitor(untrained, start="5,0")
    visitor.until("tie")
    reply = visitor.ask("why")
    assert "at random: it was tied with" in reply.text
    assert "because" not in reply.text
    assert visitor.last.action in reply.chances


def test_3_a_slip_is_named_as_one():
    visitor = Visitor(start="1,1", slip=0.3)
    visitor.until("best", slipped=True)
    reply = visitor.ask("why")
    assert reply.text.startswith(f"I tried to move to the {visitor.last.action} but I slipped.")
    assert visitor.last.action in reply.chances


def test_4_equal_chances_are_called_so_and_what_decided_is_given(at_the_corner):
    reply = at_the_corner(explore=0).ask("why_not", foil="west")
    assert reply.chances == {"south": 1, "west": 1}
    assert "the same probability" in reply.text
    assert "fewer moves, 3 on average against 5" in reply.text


@pytest.mark.parametrize("reasons", [None, "state", "mixed"])
def test_4_no_reason_is_invented_for_mirrored_doors(reasons):
    visitor = Visitor("navigation", reasons=reasons)
    visitor.until("best")
    other = {"left": "right", "right": "left"}[visitor.last.action]
    text = visitor.text("why_not", foil=other)
    assert "the same probability of reaching the table, 94.1%" in text
    assert "no real reason" in text
    assert "because" not in text


def test_4_a_higher_chance_of_the_other_move_is_admitted(tmp_path):
    # Q-learning takes the short way, along a ledge where a random move is fatal.
    path = tmp_path / "ledge.yml"
    path.write_text(
        """
        world:
          rooms:
            porch: {left: ledge, right: hall}
            ledge: {straight: home, left: pit, right: pit}
            hall: {straight: stairs}
            stairs: {straight: home}
          goals: [home]
          hazards: [pit]
        agent: {train: {algorithm: q-learning, epsilon: 0.5}, explore: 0.3}
        """
    )
    visitor = Visitor(path)
    visitor.until("best")
    for reply in (visitor.ask("why_not", foil="right"), visitor.ask("why")):
        assert reply.chances == pytest.approx({"left": 0.8, "right": 1})
        assert "I admit" in reply.text
        assert "because it has" not in reply.text


@pytest.mark.parametrize("settings", [{"estimator": "memory"}, {"style": "technical"}])
def test_5_a_move_that_was_never_tried_is_untried_not_zero(untrained, settings):
    visitor = Visitor(untrained, start="5,0", **settings)
    reply = visitor.ask("what_if", action="west")
    assert "untried" in reply.text
    assert "%" not in reply.text
    assert reply.chances == {}


def test_6_the_papers_estimators_speak_as_estimates():
    visitor = Visitor("navigation", start="back_left", estimator="memory")
    visitor.until("best")
    assert "because I estimate that it has a 100% probability" in visitor.text("why")


def test_6_a_near_certainty_is_not_rounded_to_one(at_the_corner):
    reply = at_the_corner(explore=0.0001).ask("why")
    assert 0.9995 < reply.chances["south"] < 1
    assert "more than a 99.9% probability" in reply.text
    assert "100%" not in reply.text


@pytest.mark.parametrize("estimator", ["verified", "memory", "learning", "introspection"])
def test_7_one_comparison_uses_one_estimator(at_the_corner, estimator):
    visitor = at_the_corner(estimator=estimator)
    single = visitor.ask("why_not", foil="west")
    assert [figure.chance.estimator for figure in single.figures] == [estimator] * 2
    # Only `verified` has a figure for a sequence, so it speaks for both sides.
    sequence = visitor.ask("why_not", foil="west", then=("south",))
    assert [figure.chance.estimator for figure in sequence.figures] == ["verified"] * 2


def test_8_a_supposition_moves_nothing_and_an_order_does():
    visitor = Visitor(start="1,1")
    visitor.ask("what_if", action="west")
    assert visitor.episode.state == "1,1"
    visitor.order("west")
    assert visitor.episode.state == "0,1"


def test_8_an_order_that_reaches_the_answering_action_is_only_offered():
    visitor = Visitor(start="1,1")
    assert visitor.text("command", action="west", may_move=False).startswith(
        "Shall I move to the west?"
    )
    assert visitor.episode.moves == ()


@pytest.fixture
def untrained(tmp_path):
    """One episode of one move, which leaves the far end of the corridor unseen."""
    path = tmp_path / "corridor.yml"
    path.write_text(
        'world: {grid: "S........G", edge: wall}\n'
        "agent: {train: {episodes: 1, move_limit: 1}, explore: 0}\n"
    )
    return path
