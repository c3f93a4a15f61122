"""Orders for several moves, and orders that are offered before they are obeyed."""

from actions.question import Question
from tests.actions.visitor import Visitor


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


def test_it_names_the_wall_that_stopped_it():
    assert Visitor("navigation").order("straight").text == (
        "I tried to move straight, but there is a wall ahead. I am still in the first room."
    )


def test_an_unsure_order_with_a_side_is_offered_both_ways_at_once():
    order = Question("command", "drop", side="right")
    reply = Visitor("arm").ask("out_of_scope", topic="unclear", alternatives=(order,))
    assert reply.text.startswith("Shall I move to the right and then drop an object, or drop")
