"""Mixed explanations, the listener, and earlier moves."""

from actions.question import Preferences
from tests.actions.visitor import Visitor


def test_a_why_adds_the_strongest_other_move_not_the_weakest():
    visitor = Visitor("arm")
    visitor.until("best")
    assert visitor.text("why") == (
        "I grabbed an object because it has a 77.1% probability of completing the task "
        "successfully. By comparison, dropping an object has a 68.1% probability."
    )


def test_an_expert_gets_a_standalone_answer_with_the_q_value(at_the_corner):
    visitor = at_the_corner(audience="expert")
    q = visitor.robot.q(visitor.episode.before(0))["south"]
    reply = visitor.ask("why")
    assert reply.text.endswith(f"of reaching the green position (Q-value {round(q, 3):g}).")
    assert list(reply.chances) == ["south"]


def test_a_fatal_foil_gets_the_figures_what_it_saw_and_the_consequence(at_the_corner):
    text = at_the_corner().text("why_not", foil="east")
    assert "0% probability" in text
    assert text.endswith("The sea was to my east, so I would have walked off the island.")


def test_where_chances_separate_the_moves_the_goal_is_reason_enough():
    visitor = Visitor(start="1,1")
    visitor.until("best")
    reply = visitor.ask("why_not", foil="north")
    assert reply.facts["reason"] is None
    assert reply.text.endswith("I would have ended up at position 1,0.")


def test_where_they_do_not_the_state_gives_the_reason(at_the_corner):
    assert "because the green position was to my south" in at_the_corner().text(
        "why_not", foil="west"
    )


def test_the_kind_of_reason_can_be_forced(at_the_corner):
    goal, state, mixed = (at_the_corner(reasons=kind) for kind in ("goal", "state", "mixed"))
    assert "sea" not in goal.text("why_not", foil="east")
    assert state.text("why") == "I moved to the south because the green position was to my south."
    assert state.text("why_not", foil="east").startswith(
        "I did not move to the east because the sea was to my east."
    )
    assert "%" in mixed.text("why")
    assert "the green position was to my south" in mixed.text("why")


def test_the_state_is_no_reason_for_a_move_that_it_was_told_to_make():
    visitor = Visitor(start="3,0", reasons="state")
    visitor.order("south")
    assert "was to my south" not in visitor.text("why")


def test_an_earlier_move_is_explained_from_where_it_was_made():
    visitor = Visitor(start="3,0")
    visitor.order("west", "south", "south")
    for which in (-3, 1):
        reply = visitor.ask("why_not", foil="east", which=which)
        assert reply.text.startswith("Three moves ago, I moved to the west")
        assert reply.chances["east"] == 0
    assert "only three moves" in visitor.text("why", which=-4)


def test_a_foil_may_be_a_sequence():
    visitor = Visitor(start="2,0")
    visitor.until("best")
    reply = visitor.ask("why_not", foil="east", then=("east",))
    assert reply.chances["east then east"] == 0
    assert "walked off the island" in reply.text


def test_a_change_of_style_answers_the_last_question_again_and_lasts(at_the_corner):
    visitor = at_the_corner()
    visitor.ask("why_not", foil="east")
    text = visitor.text("style", preferences=Preferences(style="technical"))
    assert text.startswith("From now on I will answer in Q-values: I did not move to the east")
    assert "%" not in visitor.text("why")
    visitor.ask("style", preferences=Preferences(estimator="memory"))
    assert "I estimate" in visitor.text("why")


def test_plain_words_end_an_experts_q_values(at_the_corner):
    visitor = at_the_corner(audience="expert")
    visitor.ask("style", preferences=Preferences(style="human"))
    assert "Q-value" not in visitor.text("why")


def test_more_does_not_find_a_reason_where_the_answer_had_none():
    visitor = Visitor(start="1,1")
    visitor.until("best")
    other = {"south": "east", "east": "south"}[visitor.last.action]
    assert "no real reason" in visitor.text("why_not", foil=other)
    assert "mattered" not in visitor.text("more")


def test_the_other_side_is_the_mirror_of_its_move():
    visitor = Visitor("arm")
    visitor.order("grab", "left")
    assert visitor.ask("why_not", concern="other_side").figures[1].actions == ("right",)
