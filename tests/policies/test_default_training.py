"""With no settings, an agent comes near the best possible rate, or the user is told why not."""

import json

import numpy as np
import pytest

from bot.host.shortfall import warning
from policies.analysis.audit.run import audit
from policies.assembly import load_robot, trained_agent
from policies.learning.planning import planned_q
from policies.learning.store import stored_agent
from policies.learning.tabular_learning import learn
from policies.progress import silently
from policies.scenarios.loader import load_scenario
from policies.worlds.grid import Grid
from tests.policies.grids import field, scenario_text
from tests.support import robowhy

# Under the plain defaults, the risk of slipping into a hazard outweighs the distant goal.
DISTANT = [
    "".join("H" if x % 11 == 3 and y % 7 == 2 else mark for x, mark in enumerate(row))
    for y, row in enumerate(field(25))
]


@pytest.fixture
def written(tmp_path, monkeypatch):
    monkeypatch.setenv("ROBOWHY_HOME", str(tmp_path))

    def write(text):
        (tmp_path / "grid.yml").write_text(text)
        return str(tmp_path / "grid.yml")

    return write


def rate(robot):
    return robot.solution.solver.from_start()


def test_a_distant_goal_is_learned_by_trial_and_error_and_audited_as_it_was_learned(written):
    path = written(scenario_text(DISTANT, slip=0.05))
    robot = load_robot(path)
    assert (rate(robot) > 0.99, warning(robot)) == (True, None)
    assert (robot.training.algorithm, robot.training.gamma) == ("sarsa", 0.99)
    assert audit(path).training == robot.training


def test_a_hundred_by_hundred_grid_is_planned_for(written):
    robot = load_robot(written(scenario_text(field(100, 0.02), 400, slip=0.05)))
    assert (rate(robot) > 0.99, robot.training.algorithm) == (True, "value-iteration")
    assert robot.solution.agent.experience.successes.any()


def test_planned_values_are_the_discounted_rewards():
    mdp = Grid(["S..G"]).mdp
    q = planned_q(mdp, 0.5, silently, "")[mdp.row("0,0")]
    assert dict(zip(mdp.actions, q, strict=True)) == {
        "east": 0.25, "north": 0.125, "south": 0.125, "west": 0.125,
    }  # fmt: skip


def test_an_agent_that_the_plain_defaults_make_good_is_the_same_as_ever(written):
    scenario = load_scenario(written(scenario_text(field(6, 0.1), slip=0.1)))
    plain = learn(scenario.world.mdp.with_slip(0.1), scenario.training)
    np.testing.assert_array_equal(trained_agent(scenario).q, plain.q)


def test_a_setting_is_obeyed_even_if_it_is_the_default_and_a_poor_result_is_told(written):
    robot = load_robot(
        written("agent: {train: {gamma: 0.9}}\n" + scenario_text(DISTANT, slip=0.05))
    )
    assert rate(robot) < 0.01
    assert "Remove the settings" in warning(robot)


def test_a_poor_stored_agent_stays_until_the_user_trains_it_again(written):
    path = written(scenario_text(DISTANT, slip=0.05))
    scenario = load_scenario(path)
    stored_agent("grid", scenario.world.mdp.with_slip(0.05), scenario.training)
    assert rate(load_robot(path)) < 0.01
    assert "Run `robowhy train`" in warning(load_robot(path))
    assert json.loads(robowhy("train", path, "--json").stdout)["success_rate"] > 0.99


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (scenario_text(field(6), 9), "at least 10 moves, and `move_limit` is 9"),
        (scenario_text(["S#G"]), "no way leads"),
        (scenario_text(["HS......G"], step_reward=-0.9), "The agent seeks reward"),
    ],
    ids=["too far", "walled off", "dying is cheaper"],
)
def test_where_training_cannot_help_the_cause_is_named(written, text, cause):
    assert cause in warning(load_robot(written(text)))
