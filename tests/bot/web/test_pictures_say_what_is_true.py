"""The widget's pictures, routes and captions, in a browser, for the shipped and example worlds."""

import re
from itertools import pairwise

import gymnasium
import pytest
from playwright.sync_api import expect

from tests.actions.visitor import Visitor
from tests.bot.web.browsing import least_text, press, world
from tests.support import ROOT

CELL = 80
PHONE = {"width": 390, "height": 760}
MINIGRID = """
world: {gymnasium: "minigrid:MiniGrid-DoorKey-5x5-v0"}
actions: [left, right, forward, pickup, drop, toggle, done]
move_limit: 12
success: {final_reward_above: 0}
agent: {callable: "feeler:act"}
"""
FEELER = """
def act(observation):
    kind, _, shut = observation["image"][3, 5]
    has_key = observation["image"][3, 6, 0] == 5
    if kind == 4 and shut:
        return 5 if has_key else 1
    return {5: 3, 2: 1}.get(kind, 2)
"""


def example(name, **settings):
    return Visitor(ROOT / "examples" / name / f"{name}.yml", **settings)


def spot(part):
    """Where a part of the picture is drawn, in the picture's units."""
    return tuple(map(float, re.findall(r"-?[\d.]+", part.get_attribute("transform"))[:2]))


def cell(point):
    return int(point[0] // CELL), int(point[1] // CELL)


def robot(page):
    return spot(world(page).locator("[data-part=robot]"))


def line(page, leg):
    shafts = world(page).locator(f"[data-leg={leg}] [data-part=shaft]").all()
    pairs = re.findall(r"(-?[\d.]+) (-?[\d.]+)", " ".join(s.get_attribute("d") for s in shafts))
    return [(float(x), float(y)) for x, y in pairs]


def cells_along(page, leg):
    return list(dict.fromkeys(map(cell, line(page, leg))))


def names(page):
    """Each name in the picture, and the cell that it lies in."""
    found = (
        world(page)
        .locator("[data-part=name]")
        .evaluate_all(
            "all => all.map(t => [t.textContent, t.x.baseVal[0].value, t.y.baseVal[0].value])"
        )
    )
    return {name: cell((x, y)) for name, x, y in found}


def tiles(page):
    found = (
        world(page)
        .locator("[data-chance]")
        .evaluate_all(
            "all => all.map(t => [t.dataset.chance, t.getBBox().x + 9, t.getBBox().y + 9])"
        )
    )
    return {cell((x, y)): float(chance) for chance, x, y in found}


def test_the_route_of_a_grab_never_takes_a_red_cube_to_the_blue_table(show):
    visitor = Visitor("arm", explore=0)
    while ",red," not in visitor.ask("step").episode.state:
        visitor.ask("reset")
    page = show(visitor, "why")
    expect(page.locator(".card .taken .happened")).to_have_text("Happened: grab")
    assert "Forecast: left" not in page.locator(".card .taken .route").inner_text()
    expect(page.locator(".card .asked .route")).to_contain_text("Forecast: ")
    expect(page.locator(".caption")).to_contain_text("I grabbed an object")
    assert "red,middle" not in page.locator(".stage").inner_text()
    expect(page.locator(".legend")).to_contain_text("seen from behind")
    assert names(page)["its left"] < names(page)["its right"]


def test_after_a_slip_what_happened_leads_to_the_robot(show):
    visitor = example("warehouse", start="3,2", slip=0.5, explore=0)
    visitor.until("best", slipped=True)
    while visitor.episode.ending:
        visitor.ask("reset")
        visitor.until("best", slipped=True)
    page = show(visitor, "why")
    here = tuple(map(int, visitor.episode.state.split(",")))
    assert cells_along(page, "happened") == [(3, 2), here] == [(3, 2), cell(robot(page))]
    expect(page.locator(".card .taken .happened")).to_contain_text("(slipped)")
    expect(page.locator(".legend")).to_contain_text("what happened")


def test_the_route_of_an_earlier_move_goes_on_as_the_robot_really_did(show):
    visitor = Visitor(start="1,1", explore=0)
    visitor.order("south", "west", "north")
    page = show(visitor, "why", which=1)
    assert cells_along(page, "happened") == [(1, 1), (1, 2), (0, 2), (0, 1)]
    expect(page.locator(".card .taken .happened")).to_have_text("Happened: south → west → north")


def test_a_forecast_is_drawn_and_named_apart_from_what_happened(show):
    visitor = Visitor(start="3,0", explore=0)
    visitor.order("south")
    page = show(visitor, "why_not", foil="north")
    assert cells_along(page, "happened") == [(3, 0), (3, 1)]
    assert cells_along(page, "forecast") == [(3, 1), (3, 2), (3, 3)]
    shafts = world(page).locator("[data-leg] [data-part=shaft]").all()
    assert len({shaft.get_attribute("stroke-dasharray") for shaft in shafts}) == 3
    expect(page.locator(".key")).to_have_text(
        ["what happened", "forecast", "forecast for the alternative"]
    )


def test_a_route_that_doubles_back_runs_beside_itself(show):
    visitor = Visitor(start="3,2", explore=0)
    visitor.order("south")
    points = line(show(visitor, "why_not", foil="north"), "alternative")
    upright = [(x, to_y > y) for (x, y), (to_x, to_y) in pairwise(points) if x == to_x]
    [up], [down] = ({x for x, southward in upright if southward == way} for way in (False, True))
    assert abs(up - down) > 9  # The width of a line with its outline.


@pytest.mark.parametrize(
    ("visitor", "action", "side"),
    [
        (lambda: example("warehouse", start="1,0", slip=0), "south", (0, 1)),
        (lambda: Visitor("navigation"), "straight", (1, 0)),
        (lambda: example("cliff_walking"), "left", (-1, 0)),
    ],
)
def test_a_bump_is_marked_on_the_wall_that_was_hit(show, visitor, action, side):
    page = show(visitor(), "command", action=action)
    star, here = spot(world(page).locator("[data-part=bump]")), robot(page)
    assert tuple((a > b) - (a < b) for a, b in zip(star, here, strict=True)) == side
    expect(page.locator(".legend")).to_have_text("bump")


def test_moving_straight_is_drawn_straight(show):
    visitor = Visitor("navigation", start="back_left")
    page = show(visitor, "command", action="straight")
    assert robot(page)[1] == spot(world(page).locator("[data-part=before]"))[1]


def test_the_lake_is_numbered_and_its_chances_lie_on_their_squares(show):
    visitor = example("frozen_lake")
    page = show(visitor, "plan")
    assert names(page) == {str(n): (n % 4, n // 4) for n in range(16)}
    assert cell(spot(world(page).locator("g:has(> [data-part=present])"))) == (3, 3)
    expect(page.locator(".introduction")).to_contain_text("The ground is slippery: 67% of moves")
    # Every outcome has a third, so the likeliest ways are the two shortest that its moves allow.
    squares = [x + 4 * y for x, y in cells_along(page, "forecast")]
    assert squares in ([0, 4, 8, 9, 13, 14, 15], [0, 4, 8, 9, 10, 14, 15])
    expect(page.locator(".legend")).to_have_text("forecast, with luck")
    expect(page.locator(".route")).to_contain_text("Forecast, with luck: ")
    press(page, "Chances")
    expect(world(page).locator("[data-chance]")).to_have_count(11)
    robot = visitor.robot
    assert tiles(page) == {
        (n % 4, n // 4): pytest.approx(robot.outlook(robot.begin(0, str(n))).success.probability)
        for n in set(range(16)) - {5, 7, 11, 12, 15}
    }


def test_a_robot_that_fell_through_the_ice_is_seen_in_its_hole(show):
    visitor = example("frozen_lake", start="6")
    while visitor.order("left").episode.state != "5":
        visitor.ask("reset")
    page = show(visitor, "where")
    assert cell(robot(page)) == (1, 1)
    expect(world(page).locator("[data-part=robot]")).to_be_visible()
    expect(page.locator(".caption")).to_contain_text("in the hole on square 5")


def test_a_walker_that_fell_is_drawn_over_the_cliff_and_not_at_the_start(show):
    visitor = example("cliff_walking", start="27")
    page = show(visitor, "command", action="down")
    assert cell(robot(page)) == names(page)["39"] == (3, 3)
    expect(page.locator(".caption")).to_contain_text("over the cliff, on square 39")
    assert "slippery" not in page.locator(".introduction").inner_text()
    press(page, "Chances")
    expect(world(page).locator("[data-chance]")).to_have_count(37)


def test_the_taxi_says_that_it_picked_up_and_maps_the_trip_in_hand(show):
    visitor = example("taxi", start="2")  # At red with the passenger, who is bound for yellow.
    page = show(visitor, "command", action="pickup")
    assert "I picked up the passenger" in page.locator(".caption").inner_text()
    assert "tried" not in page.locator(".app").inner_text()
    assert world(page).locator("[data-held=passenger]").count() == 1
    assert cell(spot(world(page).locator("[data-thing=destination]"))) == (0, 4)
    assert world(page).locator("[data-part=fence]").count() == 6
    press(page, "Chances")
    expect(page.locator(".caption")).to_contain_text("aboard and the destination is the yellow")
    chances = tiles(page)
    assert len(chances) == 25
    assert chances[0, 0] == pytest.approx(
        visitor.robot.outlook(visitor.episode).success.probability
    )
    assert visitor.order("pickup").text.startswith("I tried to pick up the passenger")


def test_minigrid_is_drawn_from_its_own_grid_and_claims_no_map(show, tmp_path):
    (tmp_path / "feeler.py").write_text(FEELER)
    (tmp_path / "door.yml").write_text(MINIGRID)
    visitor = Visitor(tmp_path / "door.yml")
    env = gymnasium.make("minigrid:MiniGrid-DoorKey-5x5-v0").unwrapped
    env.reset(seed=visitor.episode.seed)
    page = show(visitor, "plan")
    assert cell(robot(page)) == tuple(env.agent_pos)
    for drawn, kind in (("key", "key"), ("locked door", "door")):
        at = cell(spot(world(page).locator(f"[data-thing='{drawn}']")))
        assert env.grid.get(*at).type == kind
    expect(page.locator(".introduction")).to_contain_text(env.mission)
    walked = [tuple(env.agent_pos)]
    for action in visitor.robot.route(visitor.episode).actions:
        env.step(visitor.robot.actions.index(action))
        walked.append(tuple(env.agent_pos))
    assert cells_along(page, "forecast") == list(dict.fromkeys(walked))
    assert len(set(walked)) > 2
    press(page, "Chances")
    expect(page.locator(".canvas")).to_have_text("This world has no map of chances.")


@pytest.mark.parametrize("name", ["island", "navigation", "arm", "cliff_walking", "taxi", "vacuum"])
def test_on_a_phone_a_picture_is_whole_and_its_text_at_least_11_pixels(show, name):
    visitor = Visitor(name) if name in ("island", "navigation", "arm") else example(name)
    page = show(visitor, "step", viewport=PHONE)
    assert least_text(page) >= 11
    overflow = "c => [c.scrollWidth - c.clientWidth, c.scrollHeight - c.clientHeight]"
    assert page.locator(".canvas").evaluate(overflow) == [0, 0]
    if name != "vacuum":
        press(page, "Chances")
        expect(world(page).locator("[data-chance]").first).to_be_visible()
        assert least_text(page) >= 11


def test_a_grid_too_large_for_a_phone_scrolls_to_the_robot(show, tmp_path):
    rows = "".join(f"    {'.' * 15}{'G' if y == 0 else '.'}\n" for y in range(16))
    path = tmp_path / "field.yml"
    path.write_text(f"world:\n  grid: |\n{rows}agent: {{train: {{episodes: 10}}}}")
    page = show(Visitor(path, start="14,15"), "where", viewport=PHONE)
    assert least_text(page) >= 11
    expect(world(page).locator("[data-part=robot]")).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize("size", [(390, 664), (760, 640)])
def test_a_small_widget_shows_the_task_the_legend_the_cause_and_the_bar_asked_about(show, size):
    visitor = Visitor("navigation", explore=0.5)
    visitor.until("explored")
    foil = "left" if visitor.last.action != "left" else "right"
    viewport = dict(zip(("width", "height"), size, strict=True))
    page = show(visitor, "why_not", foil=foil, viewport=viewport)
    expect(page.locator(".caption")).to_contain_text("Picked at random")
    for part in (".introduction", ".key.alternative", ".caption", ".card .asked .track"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    press(page, "Settings")
    settings, canvas = (page.locator(part).bounding_box() for part in (".settings", ".canvas"))
    assert settings["y"] + settings["height"] <= canvas["y"]
    assert least_text(page) >= 11
