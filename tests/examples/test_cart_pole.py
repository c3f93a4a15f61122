"""Real Stable-Baselines3 models, in the interpreter that `.ci/sb3-python` makes."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from policies.assembly import load_robot
from policies.errors import UserError
from tests.support import ROOT, missing


@pytest.fixture(scope="module")
def python():
    return os.environ.get("ROBOWHY_SB3_PYTHON") or missing("ROBOWHY_SB3_PYTHON's interpreter")


@pytest.fixture(scope="module")
def folder(tmp_path_factory, python):
    folder = tmp_path_factory.mktemp("cart_pole")
    for name in ("cart_pole.yml", "train.py"):
        shutil.copy(ROOT / "examples/cart_pole" / name, folder)
    (folder / ".venv").symlink_to(Path(python).absolute().parents[1])
    return folder


@pytest.fixture(scope="module")
def reference(folder):
    done = subprocess.run(
        [folder / ".venv/bin/python", Path(__file__).with_name("sb3_reference.py")],
        cwd=folder,
        env={**os.environ, "OMP_NUM_THREADS": "1"},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def variant(folder, name, text):
    (folder / name).write_text(f"extends: cart_pole.yml\n{text}")
    return load_robot(str(folder / name))


def test_a_ppo_plays_as_it_does_in_its_own_library(folder, reference):
    robot = variant(folder, "short.yml", "move_limit: 60")
    episode = robot.begin(3)
    assert list(robot.probabilities(episode).values()) == pytest.approx(
        reference["policy"], abs=1e-5
    )
    assert (robot.q(episode), "introspection" in robot.estimators) == (None, False)
    chance = robot.outlook(episode, ["left"] * 4).success
    assert chance.probability == pytest.approx(reference["after_four_lefts"], abs=0.15)
    assert robot.outlook(episode).success.probability > chance.probability
    assert robot.scene(episode).png.startswith(b"\x89PNG")


def test_a_dqn_gives_its_own_q_values(folder, reference):
    (folder / "dqn.yml").write_text(
        "python: .venv\nworld: {gymnasium: CartPole-v1}\nsuccess: {survive: true}\n"
        "agent: {sb3: dqn}"
    )
    robot = load_robot(str(folder / "dqn.yml"))
    assert list(robot.q(robot.begin(3)).values()) == pytest.approx(reference["q"], abs=1e-5)


def test_a_model_for_another_environment_is_refused(folder, reference):
    with pytest.raises(UserError, match=r"observations of shape \(4,\), but .* of shape \(6,\)"):
        variant(folder, "wrong.yml", "world: {gymnasium: Acrobot-v1}")
