"""Where the words settle it, a missing or mistaken tag gives the reply of the right one."""

import pytest

from tests.actions.visitor import Visitor

ORCHARD = """
title: The orchard
endings: {failure: fall into a pond}
world: {grid: ["S...H", ".#...", "..H#.", "H...G"]}
move_limit: 20
agent: {explore: 0.15}
"""


@pytest.fixture(scope="module")
def orchard(tmp_path_factory):
    path = tmp_path_factory.mktemp("world") / "orchard.yml"
    path.write_text(ORCHARD)
    return path


@pytest.mark.parametrize(
    ("label", "slipped", "right"),
    [
        ("chance", "only nine moves left, odds?", "[nine](limit) moves left"),
        ("chance", "goal in nine, odds?", "[nine](within)"),
        ("chance", "[no time limit](timeout), odds?", "[no](limit) limit"),
        ("chance", "exploration [halved](amount)?", "[exploring](explore) [half as](amount) often"),
        ("chance", "cut your time [by two](limit)?", "[two fewer](limit) moves"),
        ("chance", "a new pond on [3,1](floor)?", "[3,1](hazard)"),
        ("chance", "if [there was a pond on 3,1](unknown)?", "[3,1](hazard)"),
        ("chance", "if there [were no ponds](unknown)?", "[the ponds](floor)"),
        ("chance", "odds of [winding up](timeout) wet?", "[wet](fails)"),
        ("chance", "from [the top left corner of the orchard](at)?", "from [0,0](at)?"),
        ("chance", "from [the cell left of](at) the goal?", "from [3,3](at)?"),
        ("chance", "what was it [before](when) you'd moved?", "[at the start](when)"),
        ("chance", "[just before you](when) went [east](action) it was?", "[move 2](when)"),
        ("chance", "[way back at the first move](when)?", "[move 1](when)"),
        ("chance", "[before the last two moves](when)?", "[two moves ago](when)"),
        ("places/worst", "worst in [the whole orchard](among)?", "worst?"),
        ("places/best", "best other than [3,3](among)?", "[3,3](except)"),
        ("command", "[east](action) 2, [south](then) 1", "[2](count) [east](action) [south](then)"),
        ("command", "[east](action) but first [west](then)", "[west](action) [east](then)"),
        ("step", "I see, [0,0](until). Go on.", "go on"),
        ("exploring", "why [explore](explore)?", "why?"),
    ],
)
def test_the_reply_is_that_of_the_right_tags(orchard, label, slipped, right):
    def reply(text):
        visitor = Visitor(orchard)
        visitor.order("north", "east", "north")
        return visitor.says(label, text)

    mended = reply(slipped)
    assert (mended.status, mended.text) == ("answered", reply(right).text)


@pytest.mark.parametrize(
    "text",
    [
        "if I moved the goal to [the top right](at)?",
        "how likely are you to go [west](action) at some point?",
    ],
)
def test_what_is_beyond_it_gets_no_figure(orchard, text):
    reply = Visitor(orchard).says("chance", text)
    assert (reply.status, reply.chances) == ("declined", {})


def test_what_it_sees_is_never_denied():
    visitor = Visitor("navigation")
    visitor.order("right", "left")
    for thing in ("a wall on the left", "the table in front of you"):
        assert not visitor.says("check", f"is there [{thing}](thing)?").text.startswith("No")


def test_the_other_end_of_a_ranking_follows_its_subject():
    visitor = Visitor("island")
    visitor.says("places/best", "safest square?")
    assert "position 0,0" in visitor.says("review/worst", "and the worst?").text


def test_a_new_run_can_begin_where_the_visitor_says():
    visitor = Visitor("island", start="2,2")
    assert visitor.says("reset", "start again at [0,1](at)").episode.state == "0,1"
    assert visitor.says("reset", "start again on [the goal](at)").status == "declined"
