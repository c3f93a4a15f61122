from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import binomtest

from policies.assembly import load_robot
from policies.core.chance import wilson
from policies.estimators import learning, memory
from policies.estimators.introspection import introspect
from policies.learning.agent import exploring
from policies.learning.config import TrainingConfig
from policies.learning.tabular_learning import Learner, learn, watch
from policies.scenarios.loader import load_scenario
from policies.tabular.compiling import compiled
from policies.tabular.mdp import FAILURE, SUCCESS, TabularMDP, Transition
from policies.tabular.solver import Solver
from policies.worlds.grid import Grid

BANDIT = TabularMDP.of(
    ["lever", "end"],
    ["good", "bad"],
    {0: 1},
    [Transition(0, 0, 1, reward=1, ending=SUCCESS), Transition(0, 1, 1, ending=FAILURE)],
)


def greedy_moves(mdp, agent, state):
    solver = Solver(mdp, agent.choice, 100)
    prospects = solver.prospects(100)[mdp.index[state]]
    assert solver.success(prospects) == 1
    return prospects[3]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("name", "state", "shortest"),
    [("island", "0,0", 6), ("navigation", "start", 3), ("arm", "3,3,none,middle", 18)],
)
def test_shipped_agents_learn_a_shortest_way(name, state, shortest, seed):
    scenario = load_scenario(name)
    agent = learn(scenario.world.mdp, replace(scenario.training, seed=seed))
    assert greedy_moves(scenario.world.mdp, agent, state) == pytest.approx(shortest)


def test_q_learning_hugs_the_cliff_and_sarsa_keeps_away():
    mdp = Grid(["......", "......", "SHHHHG"]).mdp
    settings = TrainingConfig(epsilon=0.3, episodes=50_000)
    bold = learn(mdp, replace(settings, algorithm="q-learning"))
    assert greedy_moves(mdp, bold, "0,2") == 7
    assert np.nanmax(bold.q[mdp.index["0,2"]]) == pytest.approx(0.9**6)
    assert greedy_moves(mdp, learn(mdp, settings), "0,2") == 9


@pytest.mark.parametrize(
    ("settings", "share"),
    [
        (TrainingConfig(epsilon=0.4), 0.2),
        (TrainingConfig(selection="softmax", temperature=0.5), 1 / (1 + np.exp(2))),
    ],
)
def test_the_worse_action_is_picked_as_often_as_the_selection_says(settings, share):
    experience = learn(BANDIT, settings).experience
    assert experience.steps == settings.episodes
    assert experience.tries[0, 1] / experience.steps == pytest.approx(share, abs=0.01)
    assert experience.policy[0, 1] == pytest.approx(share)


@pytest.mark.parametrize("decay", [0, 0.6])
def test_the_step_size_follows_the_schedule(decay):
    agent = learn(BANDIT, TrainingConfig(episodes=40, epsilon=1, alpha_decay=decay))
    tries = np.arange(1.0, agent.experience.tries[0, 0] + 1)
    expected = 1 - np.prod(1 - np.minimum(0.3, tries**-decay))
    assert (agent.q[0, 0], agent.experience.p[0, 0]) == pytest.approx((expected, expected))


def test_a_seed_gives_one_agent_however_the_episodes_are_split():
    mdp, settings = load_scenario("arm").world.mdp, TrainingConfig(episodes=300, seed=4)
    learner = Learner(mdp, settings)
    for episodes in (1, 199, 100):
        learner.run(episodes)
    whole = learn(mdp, settings)
    np.testing.assert_array_equal(learner.agent().q, whole.q)
    assert learn(mdp, replace(settings, seed=5)).experience.steps != whole.experience.steps


def test_random_starts_reach_what_the_start_does_not():
    mdp = Grid(["SG.."]).mdp
    assert np.isnan(learn(mdp, TrainingConfig(episodes=200)).q[3]).all()
    assert greedy_moves(mdp, learn(mdp, TrainingConfig(random_starts=True)), "3,0") == 2


@pytest.mark.parametrize("slip", [0, 0.1])
@pytest.mark.parametrize("name", ["island", "navigation", "arm"])
def test_under_a_fixed_policy_memory_and_learning_approach_verified(name, slip):
    robot = load_robot(name, slip=slip)
    policy = exploring(robot.solution.agent.choice, 0.2)
    truth = Solver(robot.solution.mdp, policy, 1000).chances(1000)

    def errors(episodes):
        seen = watch(robot.solution.mdp, policy, 1000, episodes)
        agent = replace(robot.solution.agent, experience=seen)
        gaps = (
            np.abs(method.table(replace(robot.solution, agent=agent)) - truth)
            for method in (memory, learning)
        )
        return np.array([np.nansum(gap * seen.tries) / seen.steps for gap in gaps])

    early, late = errors(500), errors(200_000)
    assert (late < early / 3).all()
    assert (late < 0.01).all()


def test_under_a_tight_limit_memory_approaches_the_mean_over_the_moves_left():
    robot = load_robot("navigation", explore=0.5)
    seen, solver = (
        watch(robot.solution.mdp, robot.solution.behaviour, 4, 200_000),
        robot.solution.solver,
    )
    counted = seen.successes[:5] / seen.tries[:5]
    assert np.abs(counted - solver.chances_as_met(robot.solution.mdp.start, 4)[:5]).max() < 0.02
    assert np.abs(counted - solver.chances(4)[:5]).max() > 0.3


def test_running_out_of_moves_is_no_success_unless_lasting_is_the_goal():
    loop = TabularMDP.of(["here"], ["wait"], {0: 1}, [Transition(0, 0, 0)])
    for outlasting in (False, True):
        seen = watch(replace(loop, outlasting=outlasting), np.ones((1, 1)), 5, episodes=2000)
        assert (seen.steps, seen.successes[0, 0]) == (10_000, 10_000 * outlasting)
        assert seen.p[0, 0] == pytest.approx(float(outlasting), abs=1e-3)


@pytest.mark.parametrize(
    ("q", "total_reward", "percent"),
    [
        (0.621, 1, 89.7),
        (1, 1, 100),
        (-1, 1, 0),
        (0, 1, 0),
        (0.005, 1, 0),
        (7, 1, 100),
        (0.3, 3, 50),
    ],
)
def test_equation_3(q, total_reward, percent):
    assert round(100 * introspect(q, total_reward), 1) == percent


@pytest.mark.parametrize(("successes", "trials"), [(0, 10), (3, 10), (1, 1), (977, 1000)])
def test_the_wilson_interval_matches_scipys(successes, trials):
    expected = binomtest(successes, trials).proportion_ci(method="wilson")
    assert wilson(successes, trials) == pytest.approx(tuple(expected))


def test_by_default_a_grids_distant_goal_is_found(tmp_path):
    rows = ["S" + "." * 29, *["." * 30] * 28, "." * 29 + "G"]
    (tmp_path / "field.yml").write_text(f"world: {{grid: {rows}}}")
    robot = load_robot(str(tmp_path / "field.yml"))
    assert robot.outlook(robot.begin(0)).success.probability == 1


def test_a_loop_compiles_even_where_it_cannot_be_cached():
    assert compiled(eval("lambda n: n + 1"))(1) == 2  # With no file, it has no place for a cache.
