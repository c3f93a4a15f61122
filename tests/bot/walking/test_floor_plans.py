import pytest

from bot.walking.floor_plan import floor_plan_of
from policies.errors import UserError


def lab(tmp_path, rooms, base="nao"):
    (tmp_path / "lab.yml").write_text(f"extends: {base}\nfloor_plan:\n  {rooms}\n")
    return str(tmp_path / "lab.yml")


def test_a_users_file_changes_only_the_walls_that_it_names(tmp_path):
    rooms = floor_plan_of(lab(tmp_path, "table: {x: [0.9, 2.1]}")).rooms
    assert rooms["table"].spot.point == pytest.approx((1.5, 0))
    assert rooms["back_left"].spot.point == pytest.approx((0.6, 0.6))


@pytest.mark.parametrize(
    ("rooms", "base", "complaint"),
    [
        ("table: {x: [1.0, 1.5]}", "nao", "from back_left to table"),
        ("tabel: {x: [2, 3], y: [0, 1], facing: 0}", "nao", "Did you mean 'table'"),
        ("start: {x: [2, 3], y: [0, 1], facing: 0}", "navigation", "front_left is missing"),
    ],
)
def test_a_plan_that_does_not_fit_the_world_is_refused(tmp_path, rooms, base, complaint):
    with pytest.raises(UserError, match=rf"lab\.yml, floor_plan: .*{complaint}"):
        floor_plan_of(lab(tmp_path, rooms, base))
