import shutil
from itertools import count

import pytest

from policies.assembly import load_robot
from tests.support import ROOT


@pytest.fixture(scope="session")
def robot_of(tmp_path_factory):
    """The robot of a scenario file with this text, beside FrozenLake's table and the zoo."""
    folder, numbers = tmp_path_factory.mktemp("scenarios"), count()
    for path in ("examples/frozen_lake/q.csv", "examples/cliff_walking/walker.py"):
        shutil.copy(ROOT / path, folder)
    shutil.copy(ROOT / "tests/policies/gym/zoo.py", folder)

    def robot_of(text, **settings):
        path = folder / f"world{next(numbers)}.yml"
        path.write_text(text)
        return load_robot(str(path), **settings)

    return robot_of
