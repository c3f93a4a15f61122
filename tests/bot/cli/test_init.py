import re
import shutil

import pytest

from actions.language import vocabulary_of
from policies.assembly import load_robot
from policies.scenarios.loader import load_scenario
from tests.support import ROOT, robowhy


def test_the_default_file_works_as_it_is_and_is_never_overwritten(tmp_path):
    done = robowhy("init", cwd=tmp_path)
    assert "robowhy chat my-robot.yml" in done.stdout
    path = tmp_path / "my-robot.yml"
    robot = load_robot(str(path))
    assert robot.outlook(robot.begin(0)).success.probability > 0.7

    path.write_text("mine")
    again = robowhy("init", cwd=tmp_path)
    assert (again.returncode, path.read_text()) == (2, "mine")
    assert "already exists" in again.stderr


def test_paths_are_written_from_the_file_and_the_suggested_keys_are_real(tmp_path):
    (tmp_path / "scenarios").mkdir()
    shutil.copy(ROOT / "examples/frozen_lake/q.csv", tmp_path / "run #1.csv")
    assert robowhy("init", "scenarios/lake", "--agent", "run #1.csv", cwd=tmp_path).returncode == 0
    path = tmp_path / "scenarios/lake.yml"
    optional = "options|move_limit|explore|title|introduction|endings|states"
    path.write_text(re.sub(rf"(?m)^( *)# ({optional}):", r"\1\2:", path.read_text()))
    scenario = load_scenario(str(path))
    assert scenario.source.path.samefile(tmp_path / "run #1.csv")
    assert (scenario.explore, vocabulary_of(scenario).where("0")) == (0.1, "at the start")


def test_it_says_what_it_could_only_guess(tmp_path):
    shutil.copy(ROOT / "examples/vacuum/vacuum.py", tmp_path)
    done = robowhy("init", "--gymnasium", "vacuum:Vacuum", cwd=tmp_path)
    assert "Fill in `success`" in done.stdout
    assert load_scenario(str(tmp_path / "my-robot.yml")).world.actions == ("0", "1")


def test_continuous_actions_get_named_points_and_a_class_is_known_by_its_capital(tmp_path):
    shutil.copy(ROOT / "tests/policies/gym/controllers.py", tmp_path)
    robowhy(
        "init", "--gymnasium", "controllers:Slider", "--agent", "controllers:Repeater", cwd=tmp_path
    )
    robot = load_robot(str(tmp_path / "my-robot.yml"))
    assert [robot.move(robot.begin(0), name).after for name in robot.actions] == ["-1", "0", "1"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--gymnasium", "Pendulun-v1"], "Did you mean"),
        (["--agent", "agent.pt"], "Cannot tell what kind of agent"),
        (["--python", "no/python"], "no interpreter"),
    ],
)
def test_nothing_is_written_after_a_mistake(tmp_path, options, message):
    done = robowhy("init", *options, cwd=tmp_path)
    assert (done.returncode, list(tmp_path.iterdir())) == (2, [])
    assert message in done.stderr
