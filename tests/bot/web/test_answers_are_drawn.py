"""Places, suppositions, events and reviews, in the widget's cards and pictures."""

import re
from xml.etree import ElementTree

import msgspec
import pytest
from playwright.sync_api import expect

from actions.language.requests import Event, MovesAgo, NthMove, Place, Request
from bot.web.archive import Exchange
from bot.web.cards import card
from bot.web.catalog import ScenarioCatalog
from bot.web.views import view
from tests.actions.visitor import Visitor, labelled
from tests.bot.web.browsing import least_text, world
from tests.bot.web.test_pictures_say_what_is_true import PHONE, cell, cells_along, example, robot


class Shown:
    """A reply's card, and the view that any server makes from the stored turn."""

    def __init__(self, reply):
        turn = Exchange("", 1, "", "", "", False, None, reply.to_json(), card(reply))
        turn = msgspec.json.decode(msgspec.json.encode(turn), type=Exchange)
        self.reply, self.card = reply, turn.card
        self.view = view(reply, turn, ScenarioCatalog(reply.settings.scenario, print))
        self.picture = ElementTree.fromstring(self.view["picture"])

    def parts(self, name, value):
        return self.picture.findall(f".//*[@data-{name}='{value}']")

    def cells(self, name, value):
        """Where the frames, or the routes, of that name begin."""
        starts = (
            re.findall(r"[\d.]+", shape.get("d") or f"{shape.get('x')} {shape.get('y')}")[:2]
            for part in self.parts(name, value)
            for shape in [part.find(".//*[@data-part='shaft']") if name == "leg" else part[-1]]
        )
        return [cell(tuple(map(float, start))) for start in starts]


@pytest.fixture
def island():
    return Visitor(start="1,1", explore=0.1)


def test_a_supposed_world_is_drawn_apart_from_the_real_one(show, island):
    page = show(island, "chance", PHONE, says="from [0,2](at) if [2,0](hazard) were a hole?")
    assert cell(robot(page)) == (1, 1)
    assert cells_along(page, "forecast")[0] == (0, 2)
    expect(world(page).locator("[data-supposed]")).to_have_count(2)
    note = page.locator(".key.supposed")
    expect(note).to_contain_text("Supposed: from position 0,2, with position 2,0 as a hazard")
    expect(note).to_be_in_viewport(ratio=0.99)
    assert note.inner_text() in world(page).get_attribute("aria-label")
    expect(page.locator(".card .label")).to_have_text("carrying on supposed")
    assert least_text(page) >= 11


def test_a_review_marks_the_move_that_lost_the_run(show):
    visitor = Visitor(start="1,1", explore=0)
    visitor.order("south", "west", "west")
    page = show(visitor, "review/worst", says="which was the worst move?")
    expect(page.get_by_label("The chance, move by move").locator("li")).to_have_text(
        [
            "Start: 100%",
            "Move 1, south: 100% to 100%",
            "Move 2, west: 100% to 100%",
            "Move 3, west: 100% to 0% (singled out)",
        ]
    )
    dot, plot = (page.locator(part).bounding_box() for part in (".plot .marked", ".plot"))
    for start, size in (("x", "width"), ("y", "height")):
        assert dot[start] + dot[size] / 2 == pytest.approx(plot[start] + plot[size], abs=2)
    expect(page.locator(".key.marked")).to_contain_text("position 0,2, where I made my third")


def test_a_changed_world_has_the_unchanged_chance_beside_it_and_goes_with_the_next_answer(island):
    real = island.ask("chance").chances["overall"]
    shown = Shown(island.says("chance", "if [2,2](hazard) were a hole?"))
    assert shown.cells("supposed", "hazard") == [(2, 2)]
    assert [(row["note"], row["chance"]) for row in shown.card["rows"]] == [
        ("supposed", shown.reply.chances["overall"]),
        (None, real),
    ]
    after = Shown(island.ask("step"))
    assert (after.parts("supposed", "hazard"), after.view["notes"]) == ([], {})


def test_an_event_has_its_own_heading_and_its_place_is_marked(island):
    late = Shown(island.says("chance", "within [2](within) moves?")).card
    assert late["heading"].endswith("within two moves")
    assert [row["chance"] for row in late["rows"]] == [0]
    passing = Shown(island.request(Request("chance", event=Event(place=Place("3,0")))))
    assert passing.card["heading"] == "Chance that I get to position 3,0 on my way"
    assert passing.cells("part", "place") == [(3, 0)]


def test_a_risk_is_not_shown_as_the_chance_of_success(island):
    shown = Shown(island.ask("risk"))
    assert shown.card["heading"] == "Chance that I walk off the island"
    assert shown.card["rows"][0]["chance"] == shown.reply.chances["failure"]


@pytest.mark.parametrize("event", [None, Event(last=4)])
def test_a_comparison_draws_both_routes(island, event):
    shown = Shown(island.request(Request("compare", moves=("north",), foil=("east",), event=event)))
    assert shown.cells("leg", "forecast") == shown.cells("leg", "alternative") == [(1, 1)]


@pytest.mark.parametrize(("when", "start"), [(NthMove(1), (1, 1)), (MovesAgo(1), (0, 1))])
def test_a_route_for_an_earlier_move_starts_where_that_move_did(island, when, start):
    island.order("west", "south")
    shown = Shown(island.request(Request("chance", moves=("north",), when=when)))
    assert shown.cells("leg", "alternative") == shown.cells("leg", "happened") == [start]


def test_nothing_from_before_a_move_is_drawn_after_it(island):
    requests = labelled("chance", "from [0,2](at)?"), Request("step")
    assert Shown(island.request(*requests)).card is None


def test_a_supposed_room_is_framed():
    shown = Shown(Visitor("navigation").request(Request("plan", at=Place("back left"))))
    assert len(shown.parts("supposed", "start")) == len(shown.parts("leg", "forecast")) == 1


def test_a_state_that_is_no_place_is_pictured_instead_of_the_real_one():
    shown = Shown(
        Visitor("arm").request(Request("chance", at=Place("there", ("3,2,blue,middle",))))
    )
    assert shown.parts("held", "blue")
    assert shown.view["notes"]["supposed"].startswith("Supposed and pictured: ")


def test_the_state_in_which_the_arm_would_choose_otherwise_is_pictured():
    shown = Shown(Visitor("arm").request(Request("would_change", moves=("drop",))))
    assert shown.picture.find(".//*[@data-held]") is not None
    assert shown.view["notes"]["supposed"].startswith("Pictured as if I were ")


def test_a_supposed_hole_is_drawn_in_the_lake():
    shown = Shown(example("frozen_lake").says("chance", "if [square 9](hazard) were a hole?"))
    assert shown.cells("supposed", "hazard") == [(1, 2)]


def test_a_card_of_the_first_release_still_has_its_routes(island):
    island.order("west", "south")
    reply = island.ask("why", which=1)
    old = {key: card(reply)[key] for key in ("heading", "rows", "source")}
    turn = Exchange("", 1, "", "", "", False, None, reply.to_json(), old)
    assert view(reply, turn, ScenarioCatalog("island", print)) == Shown(reply).view


def test_a_route_on_dry_ice_needs_no_luck():
    shown = Shown(example("frozen_lake").says("chance", "and [on dry ice](unknown)?"))
    assert not shown.card["rows"][0]["route"]["lucky"]
    assert "dry ice" in shown.view["notes"]["supposed"]


def test_a_world_with_readings_shows_no_state_code():
    visitor = example("vacuum")
    words = " ".join(Shown(visitor.ask("step")).picture.itertext())
    assert "charge" in words
    assert visitor.episode.state not in words
