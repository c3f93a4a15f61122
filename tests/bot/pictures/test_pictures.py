import io
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from hypothesis import given, strategies
from PIL import Image

from bot.pictures import Marks, Trail, picture
from bot.pictures.marks import ink_on, shade, whole_percent
from policies.core.scenes import ArmScene, GridScene, ImageScene, PlainScene, Room, RoomsScene

MARKUP = '"><script>alert(1)</script>&'
ISLAND = GridScene((("floor", "floor"), ("hazard", "goal")), "sea", (0, 0))


def parts(scene, marks=None, **wanted):
    ((name, value),) = wanted.items()
    root = ElementTree.fromstring(picture(scene, label="A world", marks=marks))
    return [
        part
        for part in root.iter()
        if value in ("*", part.get(f"data-{name}")) and f"data-{name}" in part.attrib
    ]


def house(*rooms, doors=()):
    return RoomsScene(rooms, doors, (), (0.5, 0.5), 0)


@pytest.mark.parametrize(
    "scene",
    [PlainScene(MARKUP, ((MARKUP, MARKUP),), MARKUP), house(Room(MARKUP, 0, 0, 1, 1, "floor"))],
)
def test_names_and_labels_stay_text(scene):
    root = ElementTree.fromstring(picture(scene, label=MARKUP))
    assert root.get("aria-label") == MARKUP
    assert MARKUP in "".join(root.itertext())
    assert not [part for part in root.iter() if part.tag.endswith("script")]


def test_the_robot_travels_from_its_ghost_and_rests_where_it_is_now():
    now, marks = replace(ISLAND, robot=(1, 0)), Marks(before=ISLAND)
    [ghost], [robot] = parts(now, marks, part="before"), parts(now, marks, part="robot")
    assert ghost.get("transform") == "translate(40 40)"
    assert robot.get("transform") == "translate(120 40)"
    assert robot[0].get("values") == "40 40;120 40"


def test_the_two_routes_differ_in_more_than_colour():
    trails = [
        Trail((ISLAND, replace(ISLAND, robot=(0, 1))), None, asked, int(not asked))
        for asked in (False, True)
    ]
    routes = parts(ISLAND, Marks(trails=trails), route="*")
    dashed = {r.get("data-route"): any(p.get("stroke-dasharray") for p in r.iter()) for r in routes}
    assert dashed == {"taken": False, "asked": True}


def test_a_map_marks_an_untried_state_and_does_not_say_zero():
    tiles = parts(ISLAND, Marks(chances={"0,0": None, "1,0": 0.874}), chance="*")
    assert [list(tile.itertext()) for tile in tiles] == [["0,0", "?"], ["1,0", "87%"]]


def test_a_map_never_rounds_to_a_certainty():
    chances = (0, 0.001, 0.999, 1)
    assert list(map(whole_percent, chances)) == ["0%", "<1%", ">99%", "100%"]


@given(strategies.floats(0, 1))
def test_a_chance_can_be_read_on_its_shade(chance):
    def luminance(colour):  # As WCAG 2 defines it.
        channels = [value / 255 for value in Image.new("RGB", (1, 1), colour).getpixel((0, 0))]
        linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]

    dark, light = sorted(map(luminance, (shade(chance), ink_on(chance))))
    assert (light + 0.05) / (dark + 0.05) >= 4.5


@pytest.mark.parametrize("count", [3, 10])
def test_every_cube_has_a_place_of_its_own(count):
    scene = ArmScene((("red",), ("red",) * (count - 1) + ("blue",) * count, ()), 0, None)
    assert len({cube.get("transform") for cube in parts(scene, object="*")}) == 2 * count


def test_a_huge_grid_is_drawn_only_around_the_robot():
    drawn = picture(GridScene((("floor",) * 1000,) * 1000, "wall", (500, 999)), label="A field")
    assert (">500<" in drawn, ">999<" in drawn, ">0<" in drawn) == (True, True, False)
    assert len(drawn) < 100_000


def test_rooms_that_do_not_touch_are_joined_by_a_passage():
    def has_passage(x):
        rooms = Room("a", 0, 0, 1, 1, "floor"), Room("b", x, 0, 1, 1, "floor")
        return "stroke-dasharray" in picture(house(*rooms, doors=(("a", "b"),)), label="A house")

    assert (has_passage(1), has_passage(2)) == (False, True)


def test_features_stand_in_for_a_state_code():
    drawn = picture(PlainScene("3,6", (("charge", "6"),)), label="A cleaner")
    assert (">charge<" in drawn, "3,6" in drawn) == (True, False)


def test_a_rendering_keeps_its_own_shape():
    png = io.BytesIO()
    Image.new("RGB", (60, 40)).save(png, "PNG")
    root = ElementTree.fromstring(picture(ImageScene(png.getvalue()), label="A cart"))
    image = root.find("{*}image")
    assert (image.get("width"), image.get("height")) == ("60", "40")
