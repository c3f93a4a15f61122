"""Gymnasium worlds that are solved from their table of transitions, and those that must not be."""

import numpy as np
import pytest

from actions.language import vocabulary_of
from policies.core.episode import Episode, Move
from policies.errors import UserError
from policies.tabular.mdp import GOES_ON, SUCCESS
from tests.policies.contract import RobotContract

LAKE = "gymnasium: FrozenLake-v1"
TABLE = "{q_table: q.csv}"


def success(robot, start=None):
    return robot.outlook(robot.begin(0, start)).success


def best_possible(mdp, moves):
    """Backward induction: the best play, for a player that knows how many moves are left."""
    value = np.zeros(len(mdp.states))
    for _ in range(moves):
        after = np.where(mdp.ending == GOES_ON, value[mdp.to], mdp.ending == SUCCESS)
        q = np.bincount(mdp.pairs(), mdp.probability * after, np.prod(mdp.shape))
        value = q.reshape(mdp.shape).max(axis=1)
    return value[0]


@pytest.fixture(scope="module")
def lake(robot_of):
    return robot_of(LAKE, agent=TABLE)


class TestLake(RobotContract):
    @pytest.fixture
    def robot(self, lake):
        return lake


@pytest.mark.parametrize(
    ("name", "moves", "bound"),
    [("FrozenLake-v1", 100, 0.744190), ("FrozenLake8x8-v1", 200, 0.913220)],
)
def test_no_agent_is_reported_above_the_best_possible_play(robot_of, name, moves, bound):
    training = "{train: {algorithm: q-learning, gamma: 0.99, episodes: 100000, random_starts: on}}"
    robot = robot_of(f"gymnasium: {name}", agent=training)
    assert robot.move_limit == moves
    assert best_possible(robot.solution.mdp, moves) == pytest.approx(bound, abs=5e-7)
    assert 0.8 * bound < success(robot).probability <= bound


def test_with_no_limit_the_best_play_succeeds_14_times_in_17(robot_of):
    chance = success(robot_of(LAKE, agent=TABLE, move_limit="none"))
    assert chance.exact
    assert chance.probability == pytest.approx(14 / 17, abs=1e-12)


def test_a_slip_on_the_ice_is_named_as_one(lake):
    moves = {lake.move(lake.begin(seed, "9"), "right") for seed in range(30)}
    assert {(move.after, move.slipped) for move in moves} == {
        ("10", False),
        ("5", True),
        ("13", True),
    }


def test_a_loaded_agent_is_watched_and_what_it_never_does_is_untried(lake):
    episode = lake.begin(0, "14")
    for estimator in ("memory", "learning"):
        seen = lake.chance(episode, "down", estimator)
        assert seen.probability == pytest.approx(success(lake, "14").probability, abs=0.07)
        assert lake.chance(episode, "up", estimator) is None


def test_the_scene_is_the_environments_own_map_with_the_robot_in_its_square(lake):
    scene = lake.scene(lake.begin(0, "9"))
    letters = {"floor": "F", "hazard": "H", "goal": "G"}
    assert ["".join(map(letters.get, row)) for row in scene.rows] == [
        "FFFF",
        "FHFH",
        "FFFH",
        "HFFG",
    ]
    assert (scene.robot, scene.state(1, 2)) == ((1, 2), "9")


def test_the_lake_is_described_without_a_word_from_the_file(lake):
    words = vocabulary_of(lake.scenario)
    features = lake.features(lake.begin(0, "6"))
    assert lake.actions == ("left", "down", "right", "up")
    assert words.features["left"][features["left"]] == "a hole is just to my left"
    assert (words.where("6"), words.where("7")) == ("on square 6", "in the hole on square 7")
    with pytest.raises(UserError, match="cannot start in '7'"):
        lake.begin(0, "7")


def test_lasting_until_the_limit_can_be_the_success(robot_of):
    agent = "{callable: zoo:first}"
    robot = robot_of(LAKE, agent=agent, success="{survive: true}", move_limit=2)
    # Always left, from square 4: the hole on square 12 takes two slips downward.
    assert success(robot, "4").probability == pytest.approx(1 - 1 / 9)


def test_named_states_end_the_episode_though_the_environment_would_go_on(robot_of):
    rules = {"success": "{states: [8]}", "failure": "{states: [0]}", "move_limit": "none"}
    robot = robot_of(LAKE, agent="{callable: zoo:first}", **rules)
    assert success(robot, "4").probability == pytest.approx(1 / 2)


def test_a_table_of_ones_own_is_used_with_its_offsets(ladder):
    robot = ladder("TabledLadder")
    assert success(robot).exact
    assert success(robot, "11").probability == pytest.approx(0.8**2)


def test_an_environment_that_cannot_be_placed_is_walked_to_where_it_is_drawn(ladder):
    episode = Episode(0, "11", (Move("11", "climb", "12", "best"),))
    assert ladder("DrawnLadder").scene(episode).text == "##@"


@pytest.mark.parametrize(
    ("kind", "options", "truth"),
    [("TabledLadder", "claims: 0.85", 0.8**3), ("TiringLadder", "", 0)],
)
def test_a_table_that_is_not_the_whole_truth_is_not_believed(ladder, kind, options, truth):
    chance = success(ladder(kind, options))
    assert not chance.exact
    assert chance.probability == pytest.approx(truth, abs=0.07)


def test_a_wrapper_or_a_changed_step_sets_the_table_aside(robot_of):
    mirrored = robot_of("gymnasium: zoo:mirrored_lake", agent=TABLE)
    assert "TransformAction" in mirrored.scenario.world.description.why_not_exact
    assert mirrored.move(mirrored.begin(0, "14"), "down").ending == "success"
    with pytest.raises(UserError, match="cannot start in '5'"):
        mirrored.begin(0, "5")
    assert not robot_of("gymnasium: zoo:WindyLake", agent=TABLE).scenario.world.known


def test_a_world_of_100_000_states_works_from_a_sheet(robot_of, folder):
    rows = ["S" + "." * 399, *["." * 400] * 248, "." * 399 + "G"]
    table = (f'"{x},{y}",0,{int(x == 399)},0.5,0\n' for y in range(250) for x in range(400))
    (folder / "large.csv").write_text("state,north,south,east,west\n" + "".join(table))
    world = f"grid: [{', '.join(rows)}]"
    robot = robot_of(world, agent="{q_table: large.csv}", success=None, move_limit=648)
    episode = robot.begin(0)
    assert len(robot.solution.mdp.states) == 100_000
    assert robot.chance(episode, "east", "verified").probability == 1
    assert robot.chance(episode, "north", "verified").probability == 0  # No move to spare.


def test_a_grid_takes_an_array_by_row_and_column_or_a_function_of_the_cell(robot_of, folder):
    q = np.zeros((2, 3, 4))
    q[:, :, 2], q[0, 0, 1] = 1, 2
    np.save(folder / "grid.npy", q)
    for agent in ("{q_table: grid.npy}", "{callable: zoo:eastward}"):
        robot = robot_of('grid: ["S#H", "..G"]', agent=agent, success=None)
        assert robot.route(robot.begin(0)).states == ("0,0", "0,1", "1,1", "2,1")
