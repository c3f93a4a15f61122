from actions.staged import stage
from bot.shell.drawing import draw
from policies.assembly import load_robot
from policies.core.scenes import GridScene
from policies.core.terminal import printable
from tests.support import ROOT


def drawn(scenario, start, *actions, end=None):
    robot = load_robot(scenario)
    episode = stage(robot, start, actions, end=end)
    return draw(robot.scene(episode), robot.scene(episode.before(-1))).plain.splitlines()


def test_the_island_shows_the_robot_its_last_move_and_the_goal():
    assert [line.split() for line in drawn("island", "3,0", "south")[2:6]] == [
        ["0", "~", "·", "·", "·", "↓", "~"],
        ["1", "~", "·", "·", "·", "R", "~"],
        ["2", "~", "·", "·", "·", "·", "~"],
        ["3", "~", "·", "·", "·", "G", "~"],
    ]


def test_a_robot_that_fell_is_in_the_sea():
    assert drawn("island", "0,1", "west")[3].split()[:3] == ["1", "R", "←"]


def test_the_robot_is_drawn_in_its_room_facing_the_way_it_went():
    lines = drawn("navigation", "start", "left")
    named = next(row for row, line in enumerate(lines) if "front left" in line)
    assert "R↑" in lines[named + 1][:14]


def test_the_arm_shows_what_it_holds_and_what_is_left():
    _, hand, cubes, *_ = drawn("arm", None, "grab", end="2,3,red,middle")
    assert (hand.strip(), sorted(cubes.strip())) == ("[R]", list("BBBRR"))


def test_a_large_grid_is_shown_around_the_robot():
    lines = draw(GridScene((("floor",) * 300,) * 300, "wall", (150, 299))).plain.splitlines()
    assert len(lines) < 15
    assert "150" in lines[0]
    assert "R" in lines[-2]


def test_text_cannot_command_the_terminal():
    assert printable("a\x1b[2Jb\x07") == "a [2Jb "


def test_the_lake_numbers_its_squares_as_the_answers_do():
    lines = drawn(str(ROOT / "examples/frozen_lake/frozen_lake.yml"), "13", "right", end="14")
    assert [line.split()[1:-1] for line in lines[3:5]] == [
        ["8", "9", "10", "X"],
        ["X", "→", "R", "G"],
    ]
