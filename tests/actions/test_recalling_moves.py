"""What it says of its past moves: slips, causes, and claims that it did not check."""

from tests.actions.visitor import Visitor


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
