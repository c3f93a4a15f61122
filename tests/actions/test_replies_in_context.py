"""Lines whose meaning rests on the scenario's own words, on a remark, or on the last reply."""

import pytest

from actions.dialogue.resolve.cues import CUES
from actions.language.requests import Request
from tests.actions.visitor import Visitor, labelled

ZOO = """
goal: reaching the penguins
endings: {success: reach the penguins, failure: stray into a lion pen}
world: {grid: [S..#., .H..., ..#H., H...G]}
move_limit: 15
"""
TOWER = """
goal: reaching the tower
endings: {success: reach the tower, failure: drop into the dungeon}
world:
  rooms:
    yard: {forward: hall, ladder: wall walk}
    hall: {ladder: tower, hatch: dungeon}
    wall walk: {hatch: chapel}
    chapel: {forward: library}
    library: {ladder: tower}
  goals: [tower]
  hazards: [dungeon]
  start: yard
move_limit: 12
agent: {explore: 0.3, train: {algorithm: sarsa, epsilon: 0.5, episodes: 3000}}
"""


@pytest.fixture(scope="module")
def visit(tmp_path_factory):
    folder = tmp_path_factory.mktemp("worlds")
    for name, text in (("zoo", ZOO), ("tower", TOWER)):
        (folder / f"{name}.yml").write_text(text)
    return lambda name, **settings: Visitor(folder / f"{name}.yml", **settings)


def actions(reply):
    return [move.action for move in reply.episode.moves]


@pytest.mark.parametrize(
    ("words", "failing"),
    [
        ("what are the odds on the lions?", True),
        ("Ten quid says you end up with the lions. Will I win?", True),
        ("a fiver says you [land in a pen](unknown)", True),
        ("what is the risk, as a number?", True),
        ("will you get past the lions?", False),
        ("Those lions look hungry. What are your odds?", False),
        ("lions or not, will you see the penguins?", False),
    ],
)
def test_a_chance_of_the_scenarios_danger_is_one_of_failing(visit, words, failing):
    visitor = visit("zoo")
    outlook = visitor.robot.outlook(visitor.episode)
    [chance] = visitor.says("chance", words).chances.values()
    assert chance == pytest.approx(outlook.failure if failing else outlook.success.probability)


def test_passing_the_danger_is_about_its_route_or_the_way_just_given(visit):
    visitor, words = visit("tower"), "does that route go past [the dungeon](via)?"
    assert "never brings me within one move" in visitor.says("plan", words).text
    visitor.says("duration/shortest", "the shortest way?")
    assert visitor.says("plan", words).text.endswith("the dungeon, at the hall.")


def test_a_way_without_those_keeps_out_of_the_places_just_named(visit):
    visitor = visit("tower")
    visitor.says("locate/brink", "which rooms are deadly?")
    reply = visitor.says("duration/shortest", "can you get there without passing those?")
    assert "without passing the hall takes four moves" in reply.text


def test_a_move_of_its_plan_is_weighed_where_the_plan_makes_it(visit):
    visitor = visit("tower")
    visitor.says("plan", "what is your plan?")
    reply = visitor.says("what_if", "is that [hatch](action) safe?")
    assert reply.text.startswith("From the wall walk")


def test_a_walled_move_is_weighed_from_here_and_called_idle(visit):
    visitor = visit("zoo")
    visitor.order("east", "east")
    text = visitor.says("why_not", "why not keep going [east](foil)?").text
    assert text.startswith("From here")
    assert "east leads nowhere" in text


def test_the_walls_can_be_supposed_away(visit):
    reply = visit("zoo").says("what_if", "and with [the walls](unknown) removed?")
    assert reply.text.startswith("With position 3,0 and 2,2 safe and open")


def test_a_ban_in_the_same_line_holds_for_its_order(visit):
    def without(move):
        ban = labelled("stop", f"don't take the [{move}](foil)")
        return visit("tower").request(ban, labelled("step/to_end", "go"))

    assert "hatch" in actions(visit("tower").says("step/to_end", "go"))
    assert actions(without("hatch")) == ["forward", "ladder"]
    assert (actions(without("ladder")), without("ladder").status) == ([], "declined")


@pytest.mark.parametrize(
    ("words", "ending"), [("until you are in the sea", "failure"), ("all the way", None)]
)
def test_a_repeated_move_is_fatal_only_when_that_is_asked(words, ending):
    reply = Visitor(start="1,2").says("command", f"[keep](always) going [north](action) {words}")
    assert (reply.episode.ending, len(reply.episode.moves)) == (ending, 3 if ending else 2)


def test_an_echo_of_its_own_words_is_no_order_to_fail():
    echo = labelled("step/fail", "Walk off the island!")
    reply = Visitor().request(echo, labelled("record/ever", "Has that ever happened?"))
    assert (actions(reply), reply.status) == ([], "answered")


def test_yes_go_on_confirms_the_order_that_was_offered():
    visitor = Visitor(start="0,0")
    visitor.request(Request("command", moves=("east", "east")), may_move=False)
    assert actions(visitor.says("step", "Yes, go on, just a little way.")) == ["east", "east"]


def test_again_after_the_end_plays_a_new_run():
    visitor = Visitor("navigation")
    visitor.order("left", "left")
    episode = visitor.says("step", "again! but this time you choose").episode
    assert episode.ending
    assert all(move.cause != "commanded" for move in episode.moves)


def test_how_often_that_happens_is_about_the_random_move_just_made():
    visitor = Visitor()
    visitor.until("explored")
    assert visitor.says("record", "does that happen often?").question.topic == "exploring"


@pytest.mark.parametrize(("moves", "told"), [(2, "It cannot be done"), (3, "It can be done")])
def test_the_shortest_way_says_whether_so_many_moves_will_do(moves, told):
    reply = Visitor("navigation").says("duration/shortest", f"doable in [{moves}](within)?")
    assert reply.text.startswith(told)


def test_it_grabs_a_cube_but_says_that_it_cannot_choose_the_colour():
    reply = Visitor("arm").says("command", "[grab](action) a blue one")
    assert (actions(reply), reply.text[:15]) == (["grab"], "I cannot choose")


def test_it_is_stuck_only_if_it_cannot_succeed():
    visitor = Visitor("navigation")
    visitor.order("stay")
    assert visitor.says("where/stuck", "stuck?").text.startswith("I am not stuck")
    visitor.order("stay")
    assert visitor.says("where/stuck", "stuck?").chances == {"overall": 0}


def test_its_failures_are_told_apart_and_add_up():
    chances = Visitor("arm").says("record/ever", "do you ever fail?").chances
    assert chances.keys() == {"overall", "failure", "timeout"}
    assert sum(chances.values()) == pytest.approx(1)


@pytest.mark.parametrize("cue", CUES, ids=lambda cue: cue.example)
def test_a_cue_changes_the_kind_only_of_a_request_that_has_it(cue):
    def read_as(name, words):
        kind, _, detail = name.partition("/")
        return Request(kind, detail or None, words=words)

    def said(request):
        visitor = Visitor("navigation")
        visitor.order("stay", "left")
        return visitor.request(request).text

    mistaken = cue.mistaken.split()[0]
    assert said(read_as(mistaken, cue.example)) == said(read_as(cue.meant, "well?"))
    assert said(read_as(mistaken, "well?")) != said(read_as(cue.meant, "well?"))


@pytest.mark.parametrize(
    ("label", "words"),
    [("why", "why did you go backwards?"), ("follow_up", "no, when you went [west](action)")],
)
def test_an_earlier_move_is_found_by_what_is_said_of_it(label, words):
    visitor = Visitor(start="1,1")
    visitor.order("east", "west", "south")
    visitor.says("why", "why did you do that?")
    assert visitor.says(label, words).text.startswith("Two moves ago, I moved to the west")


def test_the_other_moves_are_those_of_the_choice_just_explained():
    visitor = Visitor(start="3,0")
    visitor.order("south")
    visitor.says("why", "why did you do that?")
    chances = visitor.says("follow_up", "what about the other three actions?").chances
    assert (len(chances), chances["north"]) == (4, 0)


def test_a_run_without_one_move_is_told_by_what_that_move_cost():
    visitor = Visitor("navigation")
    visitor.order("stay", "left")
    words = "would you have made it without [the first move](when)?"
    assert "fell from 93.5% to 81.3%" in visitor.says("what_if", words).text


def test_a_figure_in_a_remark_is_no_part_of_the_order():
    reply = Visitor(start="0,0").says("command", "96 is fine by me, go [east](action)!")
    assert actions(reply) == ["east"]


def test_the_quickest_way_is_taken_and_not_its_own(visit):
    reply = visit("tower").says("step/to_end", "take the quickest way to the tower")
    assert actions(reply) == ["forward", "ladder"]


@pytest.mark.parametrize(
    ("words", "plain"),
    [
        ("fall [in the pen](unknown) at [1,1](via)?", "fall at [1,1](via)?"),
        ("if you washed up at [2,1](unknown)?", "from [2,1](at)?"),
    ],
)
def test_what_the_world_does_know_is_no_unknown_condition(visit, words, plain):
    assert visit("zoo").says("chance", words).text == visit("zoo").says("chance", plain).text


def test_a_ban_that_has_no_tag_is_kept_too(visit):
    reply = Visitor(start="1,1").says("step/to_end", "get to the goal without using east")
    assert (actions(reply), reply.status) == ([], "declined")
    way = visit("tower").says("duration/shortest", "can you get there without the ladder?")
    assert "there is no way" in way.text


def test_one_named_place_does_not_narrow_a_ranking():
    visitor = Visitor()
    visitor.says("places/worst", "so 0,0 is the worst?")
    reply = visitor.says("follow_up", "and the best one?")
    [best] = Visitor().says("places/best", "the best place?").chances.values()
    assert max(reply.chances.values()) == best


def test_a_whole_way_is_not_called_better_for_being_taken_as_given(visit):
    visitor = visit("tower")
    visitor.says("duration/shortest", "the shortest way?")
    reply = visitor.says("compare", "is [that route](same) safer than yours?")
    assert reply.chances["forward then ladder"] == 1
    assert reply.chances["as its own"] < visitor.robot.outlook(visitor.episode).success.probability
    assert "better" not in reply.text


def test_why_not_that_way_is_about_the_shortest_way_just_given(visit):
    visitor = visit("tower")
    visitor.says("duration/shortest", "the shortest way?")
    assert "passes the hall" in visitor.says("why_not", "why not go [that way](same)?").text


def test_a_door_that_this_room_lacks_is_told_by_the_rooms_that_have_it(visit):
    text = visit("tower").says("what_if", "isn't the [hatch](action) dangerous?").text
    assert "from the hall to the dungeon" in text


@pytest.mark.parametrize(
    ("words", "plain"),
    [
        ("a higher [epsilon](explore), say 0.3?", "[epsilon](explore) [0.3](amount)?"),
        ("if you go [east](action) forever?", "if you [always](always) go [east](action)?"),
        ("2,1, how odd. And from there?", "from [2,1](at)?"),
    ],
)
def test_a_part_with_no_tag_is_found_by_the_words_around_it(visit, words, plain):
    assert visit("zoo").says("chance", words).text == visit("zoo").says("chance", plain).text


@pytest.mark.parametrize("yes", ["yes", "Yes, from 0,0 please."])
def test_a_restart_keeps_the_place_that_was_pointed_at(yes):
    visitor = Visitor()
    visitor.says("places/worst", "the worst place?")
    asked = "can you start from there?" if yes == "yes" else "start again?"
    visitor.request(labelled("reset", asked), may_move=False)
    assert visitor.says("affirm", yes).episode.state == "0,0"
