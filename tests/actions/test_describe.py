import pytest

from tests.actions.visitor import Visitor


def test_it_tells_its_goal_its_place_and_its_moves():
    visitor = Visitor(start="3,0")
    assert visitor.text("goal") == (
        "My goal is reaching the green position. "
        "I fail if I walk off the island, and a run lasts at most 100 moves."
    )
    assert visitor.text("where").startswith("I am at position 3,0.")
    assert "the sea is to my north and east" in visitor.text("where").lower()
    assert (
        Visitor("arm")
        .text("abilities")
        .startswith("I can grab an object, drop an object, or move to the left or to the right.")
    )


def test_history_answers_yes_no_and_when():
    visitor = Visitor(start="1,1")
    assert visitor.text("history").startswith("I have not moved yet.")
    visitor.order("west", "south")
    assert visitor.text("history") == (
        "On my last move I was at position 0,1, and I moved to the south. "
        "That was move 2 since I started at position 1,1; just before it, I moved to the west."
    )
    assert visitor.text("history", action="south").startswith("Yes,")
    assert visitor.text("history", action="west").startswith(
        "Not on my last move, but two moves ago"
    )
    assert visitor.text("history", action="east").startswith("No,")
    assert visitor.text("history", action="south", which=1).startswith("No, two moves ago")


def test_why_did_you_fall_is_answered_only_if_it_fell():
    visitor = Visitor(start="1,1")
    visitor.order("west")
    assert visitor.text("history", topic="ending").startswith(
        "I have neither failed nor finished yet."
    )
    visitor.order("west")
    assert visitor.text("history", topic="ending") == (
        "I walked off the island because I moved to the west when I was at position 0,1. "
        "You told me to make that move."
    )


def test_running_out_of_moves_is_accounted_for():
    visitor = Visitor("navigation")
    visitor.order("stay", "stay", "stay", "stay")
    assert visitor.text("history", topic="ending") == (
        "I ran out of moves: I had only 4. Of those, you chose 4."
    )


def test_when_is_a_summary_not_a_list():
    assert (
        Visitor("arm")
        .text("when", action="grab")
        .startswith(
            "Grabbing an object is my first choice exactly when my hand is empty and I am over the "
            "middle table."
        )
    )
    assert "in none of the situations" in Visitor().text("when", action="north")


def test_a_move_that_did_nothing_was_only_tried():
    visitor = Visitor("arm")
    for text in (visitor.order("drop").text, visitor.text("why"), visitor.text("history")):
        assert "I tried to drop an object" in text
    assert Visitor("navigation").order("stay").text.startswith("I stayed in the same room.")


@pytest.mark.parametrize(
    ("scenario", "start", "opening"),
    [
        (
            "island",
            "3,2",
            "The green position is one step to my south, at position 3,3. I will most likely",
        ),
        ("island", "0,3", "I am in the same row as the green position, and the green position is"),
        ("navigation", "back_left", "The door ahead leads to the table."),
        (
            "navigation",
            None,
            "My goal is reaching the table, which takes one move from the back left room",
        ),
        ("arm", None, "Red cubes go on the table to my right"),
    ],
)
def test_it_says_where_the_goal_is(scenario, start, opening):
    assert Visitor(scenario, start=start).text("goal", topic="whereabouts").startswith(opening)
