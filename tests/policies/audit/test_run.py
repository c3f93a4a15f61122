import numpy as np
import pytest

from policies.analysis.audit import sampled as by_rollouts
from policies.analysis.audit.run import audit
from policies.assembly import load_robot
from policies.errors import UserError
from policies.estimators import ESTIMATORS

LAKE = """
world: {gymnasium: FrozenLake-v1, options: {desc: [SFF, FHF, FFG]}%s}
actions: [left, down, right, up]
success: {final_reward_above: 0}
move_limit: 30
%s
"""


@pytest.fixture
def lake(tmp_path):
    (tmp_path / "q.csv").write_text("left,down,right,up\n" + "0.1,0.4,0.3,0.2\n" * 9)

    def write(agent, *, exact):
        path = tmp_path / f"lake-{exact}.yml"
        path.write_text(
            LAKE % (("", "") if exact else (", exact: false", "rollouts: {count: 100}"))
            + f"agent: {agent}"
        )
        return str(path)

    return write


def mean_error(found, estimator, reference):
    return found.verdicts[estimator].against[reference].mean_error


def test_the_errors_are_those_of_the_chances_that_the_robot_states():
    robot, found = load_robot("navigation", slip=0.1), audit("navigation", slip=0.1)
    rooms = [robot.begin(0, room) for room in robot.policy.table().states]
    for estimator in ("memory", "learning", "introspection"):
        errors = [
            robot.chance(room, action, estimator).probability
            - robot.chance(room, action, "verified").probability
            for room in rooms
            for action in robot.actions
        ]
        assert mean_error(found, estimator, "verified") == pytest.approx(np.abs(errors).mean())
    assert found.success == pytest.approx(robot.outlook(robot.begin(0)).success.probability)
    assert found.greedy_success > found.success


def test_estimators_are_also_judged_by_the_play_that_they_saw():
    # Training has neither the four-move limit nor slip, and it chooses by softmax.
    plain, slippery = audit("navigation"), audit("navigation", slip=0.3)
    assert mean_error(plain, "memory", "observed") < 0.01 < mean_error(plain, "memory", "verified")
    assert mean_error(slippery, "memory", "observed") == mean_error(plain, "memory", "observed")


def test_the_history_ends_at_the_stored_agent():
    robot, [findings] = load_robot("navigation"), audit("navigation").agents
    history = findings.history
    assert (history.state, history.episodes[0], history.episodes[-1]) == ("start", 10, 5000)
    for estimator, curve in history.chances.items():
        np.testing.assert_array_equal(curve[-1], ESTIMATORS[estimator].table(robot.solution)[0])
    assert np.nanmax(history.chances["learning"][0]) < 0.5


def test_a_loaded_agent_is_audited_alike_by_solving_and_by_rollouts(lake, monkeypatch):
    monkeypatch.setattr(by_rollouts, "_MOST_EPISODES", 80)
    solved = audit(lake("{q_table: q.csv}", exact=True))
    sampled = audit(lake("{q_table: q.csv}", exact=False), moments=4)
    assert (solved.exact, sampled.exact) == (True, False)
    low, high = sampled.agents[0].interval
    assert low < solved.success < high
    assert mean_error(solved, "memory", "observed") < 0.01
    assert mean_error(sampled, "memory", "verified") < 0.08
    assert solved.agents[0].history.chances["memory"].shape[1] == 4


def test_agents_that_learn_by_play_are_repeated_over_seeds(tmp_path):
    (tmp_path / "path.yml").write_text(
        "world: {gymnasium: FrozenLake-v1, options: {desc: [SG], is_slippery: false}, exact: no}\n"
        "success: {final_reward_above: 0}\nrollouts: {count: 20}\n"
        "agent: {train: {episodes: 100, seed: 5}}"
    )
    found = audit(str(tmp_path / "path.yml"), agents=2)
    assert [agent.seed for agent in found.agents] == [5, 6]
    first, second = (agent.evidence.chances for agent in found.agents)
    assert not np.array_equal(first["introspection"], second["introspection"], equal_nan=True)
    assert found.verdicts["memory"].against["observed"].worst_error == 0


def test_a_loaded_agent_cannot_be_repeated_over_seeds(lake):
    with pytest.raises(UserError, match="already trained"):
        audit(lake("{q_table: q.csv}", exact=True), agents=3)
