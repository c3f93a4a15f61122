"""A follow-up that gives only a value gets the reply of the whole question that it stands for."""

import pytest

from tests.actions.visitor import Visitor

SLIP = "chance", "if you [slipped](slip) [{}](amount) of the time?"
LIMIT = "chance", "with [{}](limit) moves left?"
GROUND = "chance", "if {} changed?"
WINDOW = "chance", "in {} moves?"


@pytest.mark.parametrize(
    ("question", "first", "follow_up", "second"),
    [
        (SLIP, "10%", ("follow_up", "try [30](count)"), "30%"),
        (SLIP, "10%", ("chance", "now 30%"), "30%"),
        (SLIP, "10%", ("follow_up", "make it [half](count)"), "50%"),
        (SLIP, "10%", ("follow_up", "double that"), "20%"),
        (SLIP, "10%", ("follow_up", "crank it to [60](count)"), "60%"),
        (WINDOW, "[7](within)", ("follow_up", "one [extra](limit) move?"), "[8](within)"),
        (WINDOW, "[1](within)", ("follow_up", "and over the next six"), "[6](within)"),
        (WINDOW, "[8](exactly)", ("follow_up", "and [8](count) or less?"), "[8](within)"),
        (LIMIT, "6", ("follow_up", "and how about ten?"), "10"),
        (WINDOW, "[7](within)", ("follow_up", "and in exactly that many?"), "[7](exactly)"),
        (GROUND, "[2,2](hazard)", ("follow_up", "and if it was just a wall?"), "[2,2](wall)"),
        (GROUND, "[2,2](wall)", ("follow_up", "and if it is [a pit](unknown)?"), "[2,2](hazard)"),
        (GROUND, "[2,2](hazard)", ("what_if", "if it's [1,2](to) instead?"), "[1,2](hazard)"),
    ],
)
def test_the_value_takes_the_part_of_the_last_one(question, first, follow_up, second):
    label, frame = question
    visitor = Visitor("island", start="1,0")
    before = visitor.says(label, frame.format(first))
    reply = visitor.says(*follow_up)
    assert reply.text == Visitor("island", start="1,0").says(label, frame.format(second)).text
    assert (reply.status, reply.text != before.text) == ("answered", True)
