"""A line that points back at earlier answers gets the reply of the question spelt out."""

import pytest

from tests.actions.visitor import Visitor

FROM_A = "chance", "odds from [3,1](at)?"
FROM_B = "chance", "odds from [1,2](at)?"
NORTH = "what_if", "if you went [north](action)?"
EAST = "what_if", "if you went [east](action)?"


@pytest.mark.parametrize(
    ("lines", "spelt_out"),
    [
        ([FROM_A, ("plan", "what would you do there?")], ("plan", "at [3,1](at)?")),
        ([FROM_A, FROM_B, ("plan", "the former, what's your move there?")], ("plan", "[3,1](at)")),
        ([FROM_B, ("follow_up", "[the square just](at) right of that?")], ("chance", "[2,2](at)")),
        (
            [FROM_A, FROM_B, ("shortfall", "what's the gap between them?")],
            ("places/ranking", "[3,1](among) or [1,2](among)?"),
        ),
        (
            [NORTH, EAST, ("review/best", "which of those wins?")],
            ("compare", "[north](action) or [east](foil)?"),
        ),
        (
            [NORTH, ("compare", "versus [east](foil)?")],
            ("compare", "[north](action) or [east](foil)?"),
        ),
        (
            [("plan", "your move at [3,1](at)?"), ("why", "why that one?")],
            ("why", "why at [3,1](at)?"),
        ),
        (
            [("chance", "if [2,2](wall) were shut?"), ("plan", "which way would you go then?")],
            ("plan", "with [2,2](wall) shut?"),
        ),
        (
            [("chance", "via [0,1](via)?"), ("chance", "[greedy](no_explore), would it happen?")],
            ("chance", "[greedy](no_explore), via [0,1](via)?"),
        ),
        (
            [("exploring", "why explore?"), ("what_if", "suppose we cut that to [5%](amount)?")],
            ("what_if", "[5%](amount) [random](explore)?"),
        ),
        (
            [("places/best", "safest square?"), ("follow_up", "and [the contrary](other)?")],
            ("places/worst", "worst square?"),
        ),
        (
            [("chance/options", "best move?"), ("follow_up", "and the dumbest?")],
            ("chance/worst_option", "worst move?"),
        ),
        (
            [("chance/options", "rank them"), ("follow_up", "do [the same](same) for [3,1](at)")],
            ("chance/options", "rank them at [3,1](at)"),
        ),
        (
            [
                ("chance", "[40%](amount) [random](explore) from [3,1](at)?"),
                ("follow_up", "and with your usual [exploring](explore)?"),
            ],
            FROM_A,
        ),
    ],
)
def test_the_reply_is_that_of_the_whole_question(lines, spelt_out):
    visitor = Visitor("island", start="1,1")
    *_, reply = [visitor.says(*line) for line in lines]
    whole = Visitor("island", start="1,1").says(*spelt_out)
    assert (reply.status, reply.text) == ("answered", whole.text)


def test_a_follow_up_whose_point_was_missed_does_not_get_the_last_answer_again():
    visitor = Visitor("island", start="1,1")
    visitor.says("chance", "[at random](random) from [3,1](at)?")
    reply = visitor.says("follow_up", "and if you play properly from [there](at)?")
    assert reply.status == "declined"


def test_the_last_two_are_not_compared_once_the_robot_has_moved():
    visitor = Visitor("island", start="1,1")
    visitor.says("what_if", "if you went [west](action)?")
    visitor.order("south")
    visitor.says(*EAST)
    assert "west" not in visitor.says("compare", "which of those is better?").chances
