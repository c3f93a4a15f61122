import pytest

from tests.actions.visitor import Visitor
from tests.support import ROOT


def test_what_if_tells_the_consequence_and_the_chance():
    reply = Visitor(start="3,0").ask("what_if", action="east")
    assert reply.text.startswith("If I moved to the east now, I would walk off the island.")
    assert reply.chances["east"] == 0


def test_what_if_follows_a_sequence():
    reply = Visitor(start="2,2").ask("what_if", action="east", then=("south",))
    assert "I would reach the green position" in reply.text
    assert reply.chances["east then south"] == 1


def test_what_if_is_hedged_where_the_robot_can_slip():
    reply = Visitor(start="3,2", slip=0.3).ask("what_if", action="south")
    assert "I would probably reach the green position, but might walk off the island" in reply.text


def test_after_the_end_what_if_is_about_the_last_move():
    visitor = Visitor(start="3,2")
    visitor.order("east")
    assert visitor.text("what_if", action="south").startswith(
        "If I had moved to the south on my last move, I would have reached the green position."
    )


def test_chance_and_risk_in_the_last_room_are_those_worked_out_by_hand():
    visitor = Visitor("navigation", start="back_left")
    chosen = 1 + 0.05 + 0.05**2 + 0.05**3  # Two of four moves waste a turn; four turns are left.
    assert visitor.ask("chance").chances == {"overall": pytest.approx(0.925 * chosen)}
    risk = visitor.ask("risk")
    assert risk.chances == pytest.approx({"failure": 0.025 * chosen, "hazard": 0.025 * chosen})
    assert "while exploring: moving to the left when I am in the back left room" in risk.text


def test_running_out_of_moves_is_a_risk_of_its_own():
    visitor = Visitor("navigation")
    visitor.order("stay", "stay")
    assert visitor.text("risk").startswith("My main risk is running out of moves")
    assert visitor.text("chance") == "From here I have a 0% probability of reaching the table."
    assert visitor.text("duration").startswith("I can no longer reach the table")


def test_without_exploration_plan_and_duration_are_certain():
    visitor = Visitor(start="3,0", explore=0)
    assert visitor.text("plan") == (
        "I will most likely move to the south three times. "
        "If that goes as expected, I reach the green position after three moves."
    )
    assert (
        visitor.text("duration") == "I expect it to take three more moves. I have 100 moves left."
    )
    assert visitor.text("risk").startswith("Nothing can go wrong")


def test_confidence_gives_the_source_the_evidence_and_the_other_estimators(at_the_corner):
    visitor = at_the_corner(estimator="memory")
    stated = visitor.ask("why").chances["south"]
    reply = visitor.ask("confidence")
    tries = visitor.robot.chance(visitor.episode.before(0), "south", "memory").evidence
    assert f"from memory: how often I went on to succeed, in {tries:,} tries" in reply.text
    assert reply.chances["south"] == stated
    assert set(reply.chances) == {"south", "verified", "learning", "introspection"}


def test_more_gives_every_figure_then_the_source_then_stops(at_the_corner):
    visitor = at_the_corner()
    visitor.ask("why_not", foil="east")
    assert set(visitor.ask("more").chances) >= {"north", "south", "east", "west"}
    assert "is exact" in visitor.text("more")
    assert visitor.text("more").startswith("That is all I know")


def test_a_negated_or_unnamed_what_if_is_about_the_best_move_left():
    visitor = Visitor(start="3,0")
    assert visitor.text("what_if").startswith("From here I have an 89.9%")
    negated = visitor.text("what_if", action="south", topic="negated")
    assert negated.startswith("If I moved to the west now")


def test_an_estimate_that_ignores_the_moves_left_says_so():
    visitor = Visitor("navigation", estimator="memory")
    assert "ignores" not in visitor.text("chance")
    visitor.order("stay", "stay")
    for text in (visitor.text("chance"), visitor.text("what_if", action="left")):
        assert "ignores how few moves I have left" in text


def test_falls_at_different_places_are_one_outcome():
    text = Visitor(start="0,0", slip=0.6).text("what_if", action="north", then=("west",))
    assert text.count("walk off the island") == 1


def test_it_gives_the_chance_of_every_move():
    visitor = Visitor(start="3,2")
    reply = visitor.ask("chance", topic="options")
    assert reply.chances == {
        action: visitor.robot.chance(visitor.episode, action, "verified").probability
        for action in visitor.robot.actions
    }
    assert "is 100% for moving south" in reply.text


def test_asked_about_falling_it_gives_the_chance_of_that():
    visitor = Visitor(start="1,1", estimator="memory")
    reply = visitor.ask("what_if", action="west", concern="failure")
    outlook = visitor.robot.outlook(visitor.episode, ["west"])
    assert reply.chances == {"west": outlook.success.probability, "failure": outlook.failure}
    assert f"{100 * outlook.failure:.1f}% that I walk off the island" in reply.text
    assert "is exact" in visitor.text("confidence")


def test_a_risk_is_not_credited_to_an_estimator_that_has_none():
    visitor = Visitor(start="1,1", estimator="memory")
    visitor.ask("risk")
    reply = visitor.ask("confidence")
    assert reply.text.startswith("That has the same source as my chance of success")
    assert reply.figures[0].chance.exact


def test_equally_likely_outcomes_are_all_named():
    visitor = Visitor(ROOT / "examples/frozen_lake/frozen_lake.yml")
    told = visitor.says("what_if", "what if you went [down](action)?").text
    assert all(part in told for part in ("square 1", "square 4", "stay as I am"))
