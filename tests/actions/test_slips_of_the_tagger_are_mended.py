"""Where the words settle it, a missing or mistaken tag gives the reply of the right one."""

import pytest

from actions.language.reading import requests_from
from tests.actions.visitor import Visitor, labelled
from tests.dialogues import DIALOGUES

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
        (
            "chance",
            "halve your [random moves](explore)?",
            "[random](explore) [half as](amount) often",
        ),
        ("chance", "odds you never set foot on [2,0](via)?", "[2,0](avoid)"),
        ("chance", "can you make it with 9 left?", "[nine](limit) moves left"),
        ("chance", "Only 17 moves! Will you make it?", "will you make it?"),
        ("chance", "if you went to [3,0](at)?", "if you went to [3,0](to)?"),
        ("chance", "into [a pond](via) from [3,0](via)?", "[fall in](fails) from [3,0](via)?"),
        ("why", "not the last [one](when), [the one before it](when)", "[two moves ago](when)"),
        ("chance", "ten moves instead of [17](limit)?", "[ten](limit) moves left"),
        ("chance", "what did [move 2](when) leave you with?", "after [move 2](when)?"),
        ("step", "show me three moves", "[three](count) more"),
        ("exploring", "why [explore](explore)?", "why?"),
        ("chance", "odds of needing precisely [nine more](beyond)?", "[nine](exactly)"),
        ("chance", "[2,0](wall) shut, odds from [0,1](wall)?", "[2,0](wall), from [0,1](at)"),
        ("plan", "which way if [2,0](at) is a wall?", "[2,0](wall)"),
        ("plan", "what would you choose at [3,0](to)?", "at [3,0](at)"),
        ("chance", "will you stop by [2,0](avoid)?", "[2,0](via)"),
        (
            "chance",
            "if [half](limit) your moves were [random](explore)",
            "[.5](amount) [x](explore)",
        ),
        ("chance", "[random moves](explore) only?", "[at random](random)"),
        ("chance", "if you [move at](random) [random](explore)?", "[at random](random)"),
        ("chance", "odds without any randomness?", "[greedy](no_explore)"),
        ("chance", "given [nine](limit) and not [17](limit)?", "[nine](limit) moves left"),
        ("chance", "from [two](count) [squares](at) below 0,0?", "from [0,2](at)?"),
        ("chance", "if you don't go [south](foil), ever?", "[never](never) [south](foil)"),
        (
            "chance",
            "[east](action) [east](then) [for good](always)",
            "[all](always) [east](action)",
        ),
        ("chance", "will you pass through [3,1](via) from [3,0](via)?", "[3,1](via) [3,0](at)"),
        ("chance", "odds of failing at [4,0](via)?", "[fail](fails) at [4,0](via)"),
        ("chance", "[nine](exactly) moves at the latest?", "[nine](within)"),
        ("chance", "if [2,0 were a wall](unknown)?", "[2,0](wall)"),
        ("chance", "odds for [the goal](at)?", "odds?"),
        ("chance", "[cut the](limit) limit from 20 to [9](limit)?", "[nine](limit) moves left"),
        ("chance/options", "rank all [4](count) moves", "rank them"),
        ("risk", "might you [sink](fails) right this move?", "[sink](fails) [next](within)"),
        ("chance", "from [the square to the left](at) of the goal?", "from [3,3](at)?"),
        ("step", "until [you](until) are at [2,0](until)", "until [2,0](until)"),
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


@pytest.mark.parametrize(
    ("first", "slipped", "right"),
    [
        ("[six](within)", "and with [nine](limit)?", "[nine](within)"),
        ("from [2,0](at)", "and one square to [the right](at) of that?", "from [3,0](at)"),
    ],
)
def test_a_follow_up_changes_what_the_last_question_had(orchard, first, slipped, right):
    visitor = Visitor(orchard)
    visitor.says("chance", first)
    assert visitor.says("follow_up", slipped).text == visitor.says("chance", right).text


def test_a_hazard_is_not_ranked_as_a_place_to_start_from(orchard):
    visitor = Visitor(orchard)
    reply = visitor.says("places/best", "which pond are you most likely to end up in?")
    assert reply.text == visitor.says("risk/likeliest", "which one gets you?").text


def test_places_are_not_ranked_by_chance_when_distance_was_asked(orchard):
    reply = Visitor(orchard).says("places/ranking", "which spot is farthest from the goal?")
    assert (reply.status, reply.chances) == ("declined", {})


def test_many_runs_are_new_runs_even_after_an_ending(orchard):
    visitor = Visitor(orchard)
    visitor.says("step/to_end", "finish")
    reply = visitor.says(
        "chance", "if you did [this](same) a hundred times, how many would you win?"
    )
    assert reply.chances == visitor.says("record", "how often do you win?").chances
    assert "Of 100 runs, I would expect to reach the goal in about 92" in reply.text


def test_a_count_of_other_things_is_no_count_of_moves():
    reply = Visitor("island").says("step", "sort [two](count) more cubes")
    assert (reply.status, reply.moved) == ("declined", False)
    assert "two more cubes" in reply.text


def test_before_you_move_is_no_order():
    line = labelled("chance", "will you make it?"), labelled("step", "Before you move,")
    reply = Visitor().request(*line)
    assert (reply.status, reply.moved) == ("answered", False)


def test_a_place_after_a_reset_is_where_to_start():
    line = labelled("reset", "Reset"), labelled("follow_up", "start at [3,0](at).")
    reply = Visitor("island", start="1,2").request(*line)
    assert (reply.status, reply.episode.state) == ("answered", "3,0")


def test_the_move_that_it_would_be_made_to_choose_needs_no_tag():
    visitor = Visitor("navigation")
    reply = visitor.says("would_change", "what would make you stay?")
    assert reply.text == visitor.says("would_change", "what would make you [stay](action)?").text


@pytest.mark.parametrize(
    ("label", "slipped", "right"),
    [
        ("command", "flip it, [the reverse](other)", "[west](action)"),
        ("what_if", "and [south](action) after that, what odds?", "[east](action) [south](then)"),
        ("follow_up", "and [south](action) once that's done?", "[east](action) [south](then)"),
    ],
)
def test_what_follows_a_supposed_move_is_supposed_too(label, slipped, right):
    visitor = Visitor("island", start="1,1")
    visitor.says("what_if", "what if you went [east](action)?")
    assert visitor.says(label, slipped).text == visitor.says("what_if", right).text


@pytest.mark.parametrize(
    ("order", "remark"),
    [
        (("reset", "Reset,"), ("reset", "let's do another cycle")),
        (("step", "make [two](count) moves"), ("step/to_end", "let's see where you end up")),
    ],
)
def test_an_order_that_is_said_twice_is_obeyed_once(order, remark):
    reply = Visitor(start="0,0").request(labelled(*order), labelled(*remark))
    assert reply.episode == Visitor(start="0,0").says(*order).episode


def test_a_scrap_of_a_condition_stands_for_all_of_it(orchard):
    reply = Visitor(orchard).says("plan", "if [the](unknown) lamps were off, which way?")
    assert reply.status == "declined"
    assert '"the lamps were off"' in reply.text


@pytest.mark.parametrize(
    ("label", "slipped", "right"),
    [
        ("chance", "bilge [next](within), how likely?", "[fail](fails) [next](within)"),
        ("step/to_end", "go on till you're on deck", "until [deck](until)"),
    ],
)
def test_a_room_with_no_tag_keeps_its_part(label, slipped, right):
    mended, whole = (Visitor(DIALOGUES / "ship.yml").says(label, t) for t in (slipped, right))
    assert (mended.status, mended.text) == ("answered", whole.text)


def test_a_thing_with_no_tag_is_named_and_gets_no_figure(orchard):
    reply = Visitor(orchard).says("chance", "odds from [3,0](at) with a heavy basket?")
    assert (reply.status, reply.chances) == ("declined", {})
    assert '"with a heavy basket"' in reply.text


@pytest.mark.parametrize(("confidence", "status"), [(0.5, "declined"), (0.9, "answered")])
def test_a_changed_world_is_not_supposed_on_a_guess(confidence, status):
    entity = {"entity": "slip", "value": "seasick", "start": 11, "end": 18}
    parsed = {"intent": {"name": "chance"}, "words": "if you got seasick?"}
    line = requests_from(parsed | {"entities": [entity | {"confidence_entity": confidence}]})
    assert Visitor().request(*line).status == status


def test_just_now_is_the_last_move():
    visitor = Visitor(start="0,2")
    visitor.order("east")
    reply = visitor.says("why_not", "why not [south](foil) just [now](now)?")
    assert reply.text == visitor.says("why_not", "why not [south](foil)?").text


def test_go_for_it_makes_the_move_just_supposed():
    visitor = Visitor(start="2,2")
    visitor.says("what_if", "what if you went [west](action)?")
    assert visitor.says("step/to_end", "ok, go for it").episode.state == "1,2"


@pytest.mark.parametrize(
    ("scenario", "label", "slipped", "right"),
    [
        ("ship", "chance", "in [the deck](at), odds of [the bridge](at)?", "in [the deck](at)?"),
        (
            "ship",
            "places/best",
            "[the two](among) rooms, [deck or galley](among)?",
            "[deck or galley](among)",
        ),
        ("quarry", "places/worst", "worst, without [counting the shafts](except)?", "worst?"),
        (
            "quarry",
            "chance",
            "[fall](fails) in the shaft of [2,0](at)?",
            "[fall](fails) at [2,0](via)?",
        ),
        ("quarry", "chance", "is [2,0](unknown) the one?", "is [2,0](hazard) the one?"),
        (
            "quarry",
            "chance",
            "if [3,2](wall) were closed, like floor?",
            "if [3,2](floor) were safe?",
        ),
        ("quarry", "chance", "from [the up-left corner](at)?", "from [0,0](at)?"),
    ],
)
def test_a_place_with_a_near_tag_is_read_by_what_it_is(scenario, label, slipped, right):
    mended, whole = (
        Visitor(DIALOGUES / f"{scenario}.yml").says(label, t) for t in (slipped, right)
    )
    assert (mended.status, mended.text) == ("answered", whole.text)


def test_a_lone_figure_in_a_follow_up_replaces_the_last_one():
    visitor = Visitor()
    visitor.says("what_if", "if you [slipped](slip) [10%](amount) of the time?")
    assert visitor.says("follow_up", "crank it up to 25").chances["slip"] == 0.25


def test_an_end_in_the_middle_of_an_order_is_declined():
    words = "go [south](action) as far as [0,2](until), then [east](then)"
    reply = Visitor(start="0,0").says("command", words)
    assert (reply.status, reply.moved) == ("declined", False)


def test_why_at_an_untagged_room_is_about_the_move_made_there():
    visitor = Visitor(DIALOGUES / "ship.yml")
    visitor.order("onward", "ladder", "onward")
    reply = visitor.says("why_not", "that time at galley, why no [across](foil)?")
    assert reply.facts["move"]["before"] == "galley"


@pytest.mark.parametrize(
    ("slipped", "right"),
    [
        ("if youd kicked off with [west](action)?", "[west](action) on [move 1](when)?"),
        ("on [move 1](when) you could have gone [west](foil)", "[west](action) on [move 1](when)?"),
        ("[east](foil) [banned](never) for [always](always)?", "[never](never) [east](foil)?"),
        ("with [all the moves](limit) you like?", "with [no limit](limit)?"),
        ("if [the one at 3,2](floor) got filled?", "if [3,2](floor) got filled?"),
        ("[fall](fails) in [the shaft of 3,2](via)?", "[fall](fails) at [3,2](via)?"),
    ],
)
def test_an_idiom_asks_what_its_plain_form_does(slipped, right):
    def reply(words):
        visitor = Visitor(DIALOGUES / "quarry.yml", start="1,2")
        visitor.order("east", "north")
        return visitor.says("what_if", words)

    assert (reply(slipped).status, reply(slipped).text) == ("answered", reply(right).text)


@pytest.mark.parametrize("words", ["rerun with [25](limit)", "now put 25 in the place of 10"])
def test_after_a_rate_a_bare_figure_is_a_rate(words):
    visitor = Visitor()
    visitor.says("what_if", "if you [slipped](slip) [10%](amount) of the time?")
    assert visitor.says("follow_up", words).chances["slip"] == 0.25
