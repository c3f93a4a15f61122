import shutil
from itertools import count
from pathlib import Path

import pytest

from policies.assembly import load_robot
from tests.support import ROOT


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("her project")
    shutil.copy(Path(__file__).with_name("zoo.py"), folder)
    shutil.copy(ROOT / "examples/frozen_lake/q.csv", folder)
    return folder


@pytest.fixture(scope="module")
def robot_of(folder):
    """The robot of a scenario file that has these keys."""
    numbers = count()

    def robot_of(world, *, explore=None, slip=None, **keys):
        path = folder / f"robot{next(numbers)}.yml"
        keys = {"world": f"{{{world}}}", "success": "{final_reward_above: 0}", **keys}
        path.write_text("".join(f"{key}: {value}\n" for key, value in keys.items() if value))
        return load_robot(str(path), explore=explore, slip=slip)

    return robot_of


@pytest.fixture(scope="module")
def ladder(robot_of):
    """A robot on one of the zoo's ladders. Unless told otherwise, it climbs."""

    def ladder(kind="Ladder", options="", **keys):
        keys = {"agent": "{callable: zoo:climb}", "actions": "[rest, climb]", **keys}
        return robot_of(f"gymnasium: zoo:{kind}, options: {{{options}}}", **keys)

    return ladder
