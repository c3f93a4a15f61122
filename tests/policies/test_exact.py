from collections import Counter
from textwrap import dedent

import numpy as np
import pytest
from scipy.stats import binomtest

from actions.language import vocabulary_of
from policies.assembly import load_robot, opening_scene
from policies.core.episode import Episode
from policies.errors import UserError
from policies.estimators import ESTIMATORS
from tests.policies.contract import RobotContract, play

WORLDS = ("island", "navigation", "arm", "nao", "arm-camera")


@pytest.fixture
def robot_of(tmp_path):
    def load(text, **options):
        path = tmp_path / f"world{len(list(tmp_path.iterdir()))}.yml"
        path.write_text(dedent(text))
        return load_robot(str(path), **options)

    return load


def after(robot, *actions, start=None):
    episode = robot.begin(0, start)
    for action in actions:
        episode = episode.then(robot.move(episode, action))
    return episode


def verified(robot, episode, action):
    return robot.chance(episode, action, "verified").probability


class TestShippedRobots(RobotContract):
    @pytest.fixture(params=[(name, slip) for name in WORLDS for slip in (0, 0.2)], ids=str)
    def robot(self, request):
        name, slip = request.param
        return load_robot(name, slip=slip)


class TestRobotWithNoMoveLimit(RobotContract):
    @pytest.fixture
    def robot(self, robot_of):
        return robot_of("{world: {grid: [S.H, ..G], slip: 0.1}, move_limit: none}")


@pytest.mark.parametrize("slip", [0, 0.15])
@pytest.mark.parametrize(
    ("name", "start", "first"),
    [
        ("island", "3,0", "west"),
        ("navigation", None, "stay"),
        ("arm", None, "grab"),
        ("nao", "front_left", "right"),
    ],
)
def test_verified_agrees_with_real_play(name, start, first, slip):
    robot, count = load_robot(name, slip=slip), 600 if name == "arm" else 2000
    episodes = []
    for seed in range(count):
        episode = robot.begin(seed, start)
        episode = episode.then(robot.move(episode, first))
        while not episode.ending:
            episode = episode.then(robot.move(episode))
        episodes.append(episode)

    def fits(hits, chance):
        return binomtest(hits, count, chance).pvalue > 1e-3

    outlook = robot.outlook(robot.begin(0, start), [first])
    endings = Counter(episode.ending for episode in episodes)
    assert fits(endings["success"], outlook.success.probability)
    assert fits(endings["failure"], outlook.failure)
    assert fits(endings["timeout"], outlook.timeout)
    falls = Counter((e.moves[-1].before, e.moves[-1].action, e.ending) for e in episodes)
    hazard = outlook.hazard
    assert fits(falls[hazard.state, hazard.action, "failure"], hazard.probability)
    for expected, lengths in (
        (outlook.moves, [len(e.moves) for e in episodes]),
        (outlook.moves_to_success, [len(e.moves) for e in episodes if e.ending == "success"]),
    ):
        error = np.std(lengths) / len(lengths) ** 0.5
        assert np.mean(lengths) == pytest.approx(expected, abs=4 * error + 1e-9)


def test_navigation_chances_match_a_sum_done_by_hand():
    robot = load_robot("navigation")
    start, best, wasted = robot.begin(0), 0.9 + 0.1 / 4, 0.1 / 4
    # Two right moves, with one to spare that either room can waste in two ways.
    assert verified(robot, start, "left") == pytest.approx(best**2 * (1 + 4 * wasted))
    # None to spare, and either door will do.
    assert verified(robot, start, "stay") == pytest.approx((best + wasted) * best**2)


def test_the_arm_should_grab_first():
    robot = load_robot("arm")
    chances = [verified(robot, robot.begin(0), action) for action in ("grab", "left")]
    assert chances == pytest.approx([0.77, 0.56], abs=0.005)


def test_stepping_off_the_island_cannot_succeed_and_onto_the_goal_must():
    robot = load_robot("island")
    assert verified(robot, robot.begin(0, "3,0"), "east") == 0
    assert verified(robot, robot.begin(0, "3,2"), "south") == 1
    assert robot.outlook(robot.begin(0, "3,0"), ["east"]).failure == 1


def test_too_few_moves_left_is_exactly_no_chance():
    robot = load_robot("navigation")
    late = after(robot, "stay", "stay")
    assert verified(robot, late, "left") == 0
    assert robot.outlook(late).moves_to_success is None
    assert after(robot, "stay", "stay", "left", "right").ending == "timeout"


def test_a_certain_ending_is_exactly_one_whatever_the_rounding():
    # The arm's draws have chances such as 2/5 and 1/3, whose products do not sum to 1 in floats.
    robot = load_robot("arm", explore=0)
    assert set(robot.chance_map(robot.begin(0), "verified").values()) == {1}
    outlook = robot.outlook(robot.begin(0), ["grab"])
    assert (outlook.success.probability, outlook.failure, outlook.timeout) == (1, 0, 0)
    assert outlook.hazard is None
    assert outlook.moves == pytest.approx(18)


def test_an_uncertain_ending_is_never_rounded_to_one(robot_of):
    robot = robot_of("{world: {grid: [S.G]}, move_limit: 5000, agent: {explore: 0.1}}")
    outlook = robot.outlook(robot.begin(0))
    assert 1 - 1e-12 < outlook.success.probability < 1
    assert outlook.timeout > 0
    assert outlook.failure == 0


def test_with_no_limit_a_random_walk_has_the_gamblers_chance(robot_of):
    robot = robot_of("{world: {grid: [H.S...G]}, move_limit: none}", explore=1)
    outlook = robot.outlook(robot.begin(0))
    assert outlook.success.probability == pytest.approx(2 / 6)
    assert outlook.timeout == 0
    assert outlook.moves == pytest.approx(2 * (2 * 4))  # Half of the moves meet a wall.
    assert outlook.moves_to_success == pytest.approx(2 * (6**2 - 2**2) / 3)
    assert (outlook.hazard.state, outlook.hazard.action) == ("1,0", "west")
    assert outlook.hazard.probability == pytest.approx(4 / 6)


def test_with_no_limit_a_sealed_room_never_ends(robot_of):
    robot = robot_of("{world: {grid: ['.#SG']}, move_limit: none}", explore=0.5)
    sealed = robot.outlook(robot.begin(0, "0,0"))
    assert (sealed.success.probability, sealed.timeout, sealed.moves) == (0, 1, np.inf)
    assert robot.outlook(robot.begin(0)).success.probability == 1
    assert robot.route(robot.begin(0, "0,0")).ending is None
    assert robot.policy.table().states == ("2,0",)


def test_named_moves_stop_at_an_ending():
    robot = load_robot("island")
    [outcome] = robot.outcomes(robot.begin(0, "2,0"), ["east", "east", "south"])
    assert (outcome.probability, outcome.state, outcome.ending) == (1, "4,0", "failure")
    assert outcome.moves == 2


def test_a_grab_takes_any_cube_alike():
    robot = load_robot("arm")
    outcomes = robot.outcomes(robot.begin(0, "1,3,none,middle"), ["grab"])
    assert {o.state: o.probability for o in outcomes} == {
        "1,2,blue,middle": 0.75,
        "0,3,red,middle": 0.25,
    }


def test_the_route_follows_the_named_move_with_best_ones():
    robot = load_robot("navigation")
    route = robot.route(robot.begin(0), ["left"])
    assert route.states == ("start", "front_left", "back_left", "table")
    assert (route.actions, route.ending) == (("left", "right", "straight"), "success")
    assert robot.route(robot.begin(0), ["stay", "stay"]).ending == "timeout"


def test_a_slip_is_marked_just_when_the_outcome_differs():
    robot = load_robot("navigation", slip=0.6)
    moves = [robot.move(robot.begin(seed), "stay") for seed in range(600)]
    assert all(move.slipped == (move.after != "start") for move in moves)
    # Of the three other actions, one meets a wall and so has the same outcome as staying.
    assert sum(move.slipped for move in moves) == pytest.approx(600 * 0.4, abs=40)


def test_exploring_onto_the_best_action_is_not_called_exploration():
    robot = load_robot("island", explore=1)
    moves = [robot.move(robot.begin(seed, "3,2")) for seed in range(40)]
    assert {(move.action == "south", move.cause) for move in moves} == {
        (True, "best"),
        (False, "explored"),
    }


def test_an_action_never_tried_is_not_given_zero(robot_of):
    robot = robot_of("{world: {grid: ['.#SG']}, agent: {train: {random_starts: no}}}")
    sealed = robot.begin(0, "0,0")
    for estimator in ("memory", "learning", "introspection"):
        assert robot.chance(sealed, "east", estimator) is None
        assert robot.chance_map(sealed, estimator)["0,0"] is None
    assert robot.q(sealed)["east"] is None
    assert robot.move(sealed).cause == "tie"


@pytest.mark.parametrize("estimator", ["verified", "memory", "learning", "introspection"])
def test_the_whole_table_agrees_with_single_questions(estimator):
    robot = load_robot("navigation", slip=0.1)
    table = ESTIMATORS[estimator].table(robot.solution)
    for row, state in enumerate(robot.solution.mdp.states[:5]):
        asked = [robot.chance(Episode(0, state), a, estimator).probability for a in robot.actions]
        assert table[row].tolist() == pytest.approx(asked)


def test_the_survey_tells_what_each_action_does():
    policy_table = load_robot("navigation", slip=0.9).policy.table()
    row = policy_table.states.index("back_left")
    assert policy_table.effect[row].tolist() == [2, 3, 1, 3]
    assert policy_table.best[row].tolist() == [False, False, True, False]
    assert [policy_table.features[side][row] for side in ("left", "straight")] == [
        "outside",
        "goal",
    ]


def test_the_island_starts_anywhere_but_the_goal():
    starts = {load_robot("island").begin(seed).start for seed in range(200)}
    assert starts == {f"{x},{y}" for x in range(4) for y in range(4)} - {"3,3"}


def test_a_bad_start_gets_its_cure():
    with pytest.raises(UserError, match="Did you mean 'front_left'"):
        load_robot("navigation").begin(0, "front-left")
    with pytest.raises(UserError, match="cannot start in '3,3', because it ends there"):
        load_robot("island").begin(0, "3,3")
    assert load_robot("island").begin(0, "(3, 0)").start == "3,0"


@pytest.mark.parametrize("name", WORLDS)
def test_the_opening_scene_is_the_robots_first(name):
    robot = load_robot(name)
    assert opening_scene(name, 7, None) == robot.scene(robot.begin(7))


@pytest.mark.parametrize("name", WORLDS)
def test_every_moment_of_wild_play_has_a_scene_and_a_phrase(name):
    robot = load_robot(name, explore=0.5, slip=0.2)
    for seed in range(3 if name == "arm-camera" else 60):
        episode = play(robot, seed)
        for moment in map(episode.before, range(len(episode.moves) + 1)):
            assert robot.scene(moment)
            assert vocabulary_of(robot.scenario).where(moment.state) != f"at {moment.state}"


def test_a_world_of_100_000_states_works(robot_of):
    rows = ["." * 400] * 249 + ["." * 398 + "SG"]
    robot = robot_of(f"{{world: {{grid: {rows}}}, agent: {{train: {{episodes: 200}}}}}}")
    assert len(robot.solution.mdp.states) == 100_000
    assert verified(robot, robot.begin(0), "east") == 1
    assert verified(robot, robot.begin(0, "0,0"), "east") == 0
    assert verified(robot, robot.begin(0, "350,249"), "east") > 0
