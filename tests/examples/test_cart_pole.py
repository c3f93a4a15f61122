"""Real Stable-Baselines3 models, in the interpreter that `.ci/sb3-python` makes."""

import pytest

from policies.assembly import load_robot
from policies.errors import UserError
from tests.examples.conftest import output_of


@pytest.fixture(scope="module")
def folder(copy_of):
    return copy_of("cart_pole")


@pytest.fixture(scope="module")
def reference(folder):
    return output_of("sb3_reference.py", folder)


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
