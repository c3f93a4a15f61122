"""What people say who have been given no instructions."""

from dataclasses import replace
from typing import get_args

import pytest

from actions.question import Question, Term
from actions.turn import welcome
from policies.assembly import trained_agent
from policies.scenarios.loader import load_scenario
from tests.actions.visitor import Visitor, sentence_count


def test_it_makes_as_many_moves_as_asked_and_stops_at_the_end():
    visitor = Visitor("arm", explore=0)
    visitor.ask("step", count=3)
    assert len(visitor.episode.moves) == 3
    assert visitor.text("step", topic="to_end").startswith(
        "I made 15 moves; on the last, I dropped an object, and I sorted all the cubes."
    )
    assert visitor.text("duration").startswith("I sorted all the cubes after 18 moves,")


def test_an_episode_that_never_ends_is_not_played_for_ever(tmp_path):
    file = tmp_path / "walled.yml"
    file.write_text('world: {grid: "S.#G"}\nmove_limit: none\nagent: {train: {episodes: 5}}\n')
    visitor = Visitor(file)
    visitor.ask("step", topic="to_end")
    assert (len(visitor.episode.moves), visitor.episode.ending) == (100, None)


def test_a_real_robot_is_given_one_move_at_a_time():
    visitor = Visitor("nao", walk=True)
    assert visitor.ask("step", topic="to_end").proposal
    visitor.report()
    assert len(visitor.episode.moves) == 1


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


def test_do_it_after_a_supposition_is_offered_not_obeyed():
    visitor = Visitor(start="1,1")
    visitor.ask("what_if", action="west")
    assert visitor.text("yes").startswith("Shall I move to the west?")
    assert not visitor.episode.moves
    visitor.ask("yes")
    assert visitor.episode.state == "0,1"


def test_a_move_that_it_lacks_is_not_offered():
    unsure = Question("out_of_scope", alternatives=(Question("command", lacking="jump"),))
    assert Visitor().ask(unsure).text.startswith('"jump" is not one of my moves.')


@pytest.mark.parametrize(
    ("scenario", "start", "opening"),
    [
        ("island", "3,2", "The green position is one step to my south. I will most likely"),
        ("island", "0,3", "I am in the same row as the green position, and the green position is"),
        ("navigation", "back_left", "The door ahead leads to the table."),
        ("navigation", None, "My goal is reaching the table. I will most likely"),
        ("arm", None, "Red cubes go on the table to my right"),
    ],
)
def test_it_says_where_the_goal_is(scenario, start, opening):
    assert Visitor(scenario, start=start).text("goal", topic="whereabouts").startswith(opening)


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


def test_a_slip_or_a_fall_that_did_not_happen_is_corrected(at_the_corner):
    visitor = at_the_corner()
    assert visitor.text("why", concern="slip").startswith(
        "I moved to the south, and I noticed no slip. I did so because"
    )
    visitor.order("south", "south")
    assert visitor.text("history", topic="ending", concern="failure").startswith("I did not fail:")


def test_it_says_whether_a_move_was_meant():
    visitor = Visitor(start="1,1", explore=0.5, slip=0.3)
    visitor.until("explored")
    assert visitor.text("history", concern="cause").endswith("at random, to explore.")
    visitor.ask("reset")
    visitor.until("best", slipped=True)
    answer = visitor.text("history", concern="slip")
    assert answer.endswith("but slipped. That move was my first choice.")


def test_it_counts_the_moves_that_were_not_its_own():
    visitor = Visitor(start="1,1", explore=0)
    visitor.order("west", "north")
    visitor.ask("step")
    assert visitor.text("history", concern="cause").endswith("three moves; of those, you chose 2.")


def test_it_says_no_yes_to_more_than_it_checked():
    visitor = Visitor(start="1,1")
    visitor.order("south")
    assert visitor.text("history", action="south", concern="outcome") == (
        "On my last move I was at position 1,1, and I moved to the south. "
        "I was then at position 1,2."
    )
    assert visitor.text("history", concern="failure").startswith("I have neither failed")


def test_it_names_the_wall_that_stopped_it():
    assert Visitor("navigation").order("straight").text == (
        "I tried to move straight, but there is a wall ahead. I am still in the first room."
    )


def test_the_other_side_is_the_mirror_of_its_move():
    visitor = Visitor("arm")
    visitor.order("grab", "left")
    assert visitor.ask("why_not", concern="other_side").figures[1].actions == ("right",)


def test_an_unsure_order_with_a_side_is_offered_both_ways_at_once():
    order = Question("command", "drop", side="right")
    reply = Visitor("arm").ask("out_of_scope", topic="unclear", alternatives=(order,))
    assert reply.text.startswith("Shall I move to the right and then drop an object, or drop")


@pytest.mark.parametrize("term", get_args(Term))
def test_every_term_has_a_short_meaning(term):
    reply = Visitor().ask("out_of_scope", topic="meaning", term=term)
    assert reply.facts["term"] == term
    assert sentence_count(reply.text) == 2


def test_rooms_have_no_coordinates():
    answer = Visitor("navigation").text("out_of_scope", topic="meaning", term="coordinates")
    assert answer.startswith("A state is")


def test_it_tells_the_training_that_it_really_had(tmp_path):
    file = tmp_path / "strip.yml"
    file.write_text("world: {grid: S..G}\nagent: {train: {algorithm: q-learning, episodes: 50}}\n")
    scenario = load_scenario(str(file))
    trained_agent(scenario, retrain=replace(scenario.training, episodes=70))
    answer = Visitor(file).text("out_of_scope", topic="training")
    assert "over 70 practice runs" in answer
    assert "Q-learning" in answer


def test_a_loaded_agent_claims_no_training(tmp_path):
    (tmp_path / "q.json").write_text("[[0, 0, 1, 0], [0, 0, 0, 0]]")
    file = tmp_path / "loaded.yml"
    file.write_text("world: {grid: SG}\nagent: {q_table: q.json}\n")
    assert "made elsewhere" in Visitor(file).text("out_of_scope", topic="training")
