"""Rules 9 and 10: each part of a line is used or refused, and an answer names its scope."""

import pytest
from msgspec.structs import replace

from actions.answers import ANSWERS
from actions.language.requests import Event, NthMove, Place, Rate, Request
from tests.actions.visitor import Visitor, labelled
from tests.support import ROOT

PARTS = {
    "at": {"at": Place("0,0")},
    "changes": {"changes": (Rate("explore", 0.5),)},
    "event": {"event": Event(last=2)},
    "manner": {"manner": "never", "foil": ("south",)},
    "when": {"when": NthMove(1)},
    "among": {"among": Place("the bottom row")},
}
# These are about the last answer or the run as a whole, and take a part only as a pointer to it.
POINTED_AT = {"source", "stop", "ending"}


@pytest.fixture
def island():
    return Visitor("island", start="1,2")


@pytest.mark.parametrize("part", PARTS)
@pytest.mark.parametrize("kind", sorted(set(ANSWERS) - POINTED_AT - {"define"}))
def test_a_part_changes_the_answer_or_is_refused(kind, part):
    def reply(**parts):
        visitor = Visitor("island", start="1,1")
        visitor.order("west", "south", "east")
        thing = "the sea" if kind in ("locate", "check") else None
        detail = "effect" if kind == "review" else None
        return visitor.request(replace(Request(kind, detail, thing=thing), **parts))

    plain, other = reply(), reply(**PARTS[part])
    assert other.status != "answered" or other.text != plain.text


def test_three_moves_cannot_be_made_in_two(island):
    reply = island.says("chance", "within [2](within) moves?")
    assert (reply.chances, reply.status) == ({"event": 0}, "answered")
    assert "within two moves" in reply.text


def test_a_foreign_condition_is_named_and_gets_no_figure(island):
    reply = island.says("chance", "what if [it rains](unknown) and you go [east](action)?")
    assert (reply.status, reply.chances) == ("declined", {})
    assert '"it rains"' in reply.text


def test_the_scope_comes_first(island):
    reply = island.says("chance", "from [0,2](at) [without exploring](no_explore)?")
    assert reply.text.startswith("From position 0,2, with no random moves, I would have a 100%")


def test_a_supposed_hazard_is_not_called_the_sea(island):
    island.says("chance", "if [2,2](hazard) were a hole?")
    assert "island" not in island.text("more")


def test_a_variant_is_known_by_its_name():
    lake = Visitor(ROOT / "examples/frozen_lake/frozen_lake.yml")
    reply = lake.says("chance", "and [on dry ice](unknown)?")
    assert reply.text.startswith("With dry ice and no new learning")


def test_requests_are_taken_in_their_order(island):
    west, chance = labelled("command", "go [west](action)"), labelled("chance", "odds?")
    reply = island.request(west, chance)
    assert (reply.episode.state, reply.question.kind) == ("0,2", "command")
    assert reply.chances == island.says("chance", "odds?").chances
    assert island.request(Request("reset"), west).episode.state == "0,2"


def test_a_line_that_is_answered_in_part_is_declined(island):
    reply = island.request(labelled("where", "where?"), labelled("out_of_scope", "tea?"))
    assert reply.status == "declined"
    assert reply.text.startswith("I am at position 1,2.")


def test_nothing_follows_a_refused_order(island):
    doubtful = labelled("command", "go [west](action) [if it is safe](unknown)")
    reply = island.request(doubtful, labelled("command", "go [south](action)"))
    assert not reply.episode.moves
    assert "left the rest" in reply.text


def test_two_figures_of_one_name_are_both_listed(island):
    reply = island.request(labelled("chance", "odds?"), labelled("chance", "from [0,0](at)?"))
    assert list(reply.chances) == ["overall", "overall 2"]


@pytest.mark.parametrize(
    ("intent", "text", "state"),
    [
        ("command", "go [west](action) [all the way](always)", "0,2"),
        ("command", "go [north](action) until [the top row](until)", "1,0"),
        ("step", "go on [0](count) steps", "1,2"),
        ("step", "go on until [0,0](until)", "1,2"),
    ],
)
def test_an_order_stops_where_it_should(island, intent, text, state):
    assert island.says(intent, text).episode.state == state


def test_an_order_beyond_the_limit_says_so(tmp_path):
    (tmp_path / "s.yml").write_text("world: {grid: 'S . G'}\nmove_limit: 500\n")
    reply = Visitor(tmp_path / "s.yml").says("command", "[north](action) [150](count) times")
    assert len(reply.episode.moves) == 100
    assert "as many moves as one order allows" in reply.text


def test_do_that_is_the_move_just_supposed(island):
    island.says("what_if", "what if you go [west](action)?")
    assert island.says("command", "do [that](same)").episode.state == "0,2"


def test_a_move_supposed_elsewhere_is_only_offered(island):
    island.says("what_if", "what if you go [west](action) from [3,0](at)?")
    reply = island.says("command", "do [that](same)")
    assert (reply.status, reply.episode.moves) == ("asked_back", ())


def test_a_heard_order_is_confirmed_before_a_real_robot_walks():
    visitor = Visitor("nao", walk=True, spoken=True)
    assert visitor.ask("step").proposal is None
    assert visitor.ask("yes").proposal


def test_the_review_names_the_move_and_why_is_then_about_it(island):
    island.order("north", "north", "west", "south")
    reply = island.says("review/worst", "which was the mistake?")
    assert "third move, when I moved to the west" in reply.text
    assert island.text("why").startswith("Two moves ago, I moved to the west")


def test_a_simpler_answer_gives_the_same_chance_as_a_count(island):
    before = island.says("what_if", "what if [south](action)?")
    after = island.says("more/simpler", "simpler please")
    assert "19 times in 20" in after.text
    assert after.chances == before.chances


@pytest.mark.parametrize(
    ("moves", "first"),
    [(["left", "left"], "Why did you fail?"), (["stay"] * 4, "Why did you run out of moves?")],
)
def test_after_an_ending_the_first_suggestion_explains_it(moves, first):
    assert Visitor("navigation").order(*moves).suggestions[0] == first
