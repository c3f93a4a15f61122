from dataclasses import replace

import numpy as np
import pytest

from policies import assembly
from policies.core.episode import Episode
from policies.errors import UserError
from policies.progress import silently
from tests.policies.contract import RobotContract, play

LAKE = "gymnasium: FrozenLake-v1"


def one_rung_up(robot):
    episodes = (play(robot, seed, most=1) for seed in range(20))
    return next(episode for episode in episodes if not episode.ending)


def near(truth):
    """Within three standard errors of 400 rollouts."""
    return pytest.approx(truth, abs=3 * (truth * (1 - truth) / 400) ** 0.5)


@pytest.fixture(scope="module")
def climber(ladder):
    return ladder(move_limit=4)


@pytest.fixture(scope="module")
def cart(robot_of):
    keys = {"success": "{survive: true}", "move_limit": 40, "rollouts": "{count: 60}"}
    return robot_of("gymnasium: CartPole-v1", agent="{callable: zoo:balance}", **keys)


class TestExploringSlippingLadder(RobotContract):
    @pytest.fixture
    def robot(self, climber):
        return assembly.assemble(climber.scenario, 0.3, 0.2, silently)


class TestCart(RobotContract):
    @pytest.fixture
    def robot(self, cart):
        return cart


def test_intervals_cover_the_exact_chance_about_95_times_in_100(robot_of):
    keys = {"agent": "{q_table: q.csv, explore: 0.1}", "move_limit": 8, "rollouts": "{count: 16}"}
    exact, sampled = robot_of(LAKE, **keys), robot_of(f"{LAKE}, exact: false", **keys)
    covered = 0
    for seed in range(200):
        episode = Episode(seed, ("9", "10", "13", "14")[seed % 4])
        action = exact.actions[seed // 4 % 4]
        low, high = sampled.chance(episode, action, "verified").interval
        covered += low <= exact.chance(episode, action, "verified").probability <= high
    assert 182 <= covered <= 198


def test_the_three_endings_and_the_hazard_are_told_apart(climber):
    outlook = climber.outlook(climber.begin(0), ["rest", "rest"])
    assert outlook.success.probability == 0
    assert (outlook.timeout, outlook.failure) == (near(0.64), near(0.36))
    assert (outlook.hazard.state, outlook.hazard.action) == ("10", "climb")
    assert outlook.hazard.probability == near(0.2)


def test_ending_on_the_last_move_is_not_running_out_of_moves(climber):
    outlook = climber.outlook(climber.begin(0), ["rest"])
    assert (outlook.success.probability, outlook.timeout) == (near(0.8**3), 0)
    assert outlook.moves_to_success == 4


def test_outcomes_and_the_route_follow_the_likeliest_results(climber):
    episode = climber.begin(0)
    held, fell = climber.outcomes(episode, ["climb"])
    assert (held.state, held.ending, held.probability) == ("11", None, near(0.8))
    assert (fell.state, fell.ending) == ("10", "failure")
    route = climber.route(episode, ["rest"])
    assert (route.states, route.ending) == (("10", "10", "11", "12", "13"), "success")


def test_one_question_plays_one_set_of_rollouts(climber, monkeypatch):
    played, play_jobs = [], climber.world.pool.play

    def counting(jobs, seconds):
        played.extend(number for job in jobs for number in range(*job["numbers"]))
        return play_jobs(jobs, seconds)

    monkeypatch.setattr(climber.world.pool, "play", counting)
    episode = climber.begin(77)
    climber.chance(episode, "climb", "verified")
    for ask in (climber.outlook, climber.outcomes, climber.route):
        ask(episode, ["climb"])
    climber.outlook(episode)
    assert played == list(range(400))


def test_another_process_gives_the_same_answers(ladder):
    one, other = (ladder(options="rng: numpy", rollouts="{count: 100}") for _ in range(2))
    one.outlook(one.begin(5))
    assert play(one, 3) == play(other, 3)
    assert one.outlook(one.begin(1)) == other.outlook(other.begin(1))


@pytest.mark.parametrize("rng", ["own", "module", "numpy", "python"])
def test_each_rollout_has_fresh_luck_wherever_the_generator_is_kept(ladder, rng):
    robot = ladder(options=f"rng: {rng}")
    assert robot.chance(one_rung_up(robot), "climb", "verified").probability == near(0.64)


@pytest.mark.parametrize("kind", ["ForgetfulLadder", "EngineLadder", "LockedLadder"])
def test_an_environment_that_copies_badly_is_replayed_from_its_seed(ladder, kind):
    robot = ladder(kind)
    # A copy that went back to the first rung would give 0.51.
    assert robot.chance(one_rung_up(robot), "climb", "verified").probability == near(0.64)


@pytest.mark.parametrize(
    ("kind", "options", "message"),
    [
        ("Ladder", "rng: system", "played differently twice"),
        ("SealedLadder", "", "every rollout would be the same"),
    ],
)
def test_luck_that_cannot_be_controlled_is_refused(ladder, kind, options, message):
    with pytest.raises(UserError, match=message):
        ladder(kind, options)


def test_a_time_out_cuts_the_number_of_rollouts_and_says_so(ladder, folder):
    robot = ladder("SlowLadder", rollouts="{count: 100000, seconds: 0.3}", move_limit=3)
    chance = robot.chance(robot.begin(0), "climb", "verified")
    assert chance.evidence < 100_000
    assert chance.interval[0] < chance.probability < chance.interval[1]
    (folder / "slow").touch()
    with pytest.raises(UserError, match=r"No rollout ended within 0\.3 seconds"):
        robot.outlook(robot.begin(0), ["rest"] * 2)


def test_success_can_be_an_info_key(ladder):
    robot = ladder("TabledLadder", success="{info: on_top}")
    assert robot.outlook(robot.begin(0)).success.probability == near(0.8**3)
    with pytest.raises(UserError, match=r"never held the key 'ontop'.*Did you mean 'on_top'"):
        ladder(success="{info: ontop}")


def test_a_slip_gives_the_other_actions_outcome(climber):
    robot = assembly.assemble(climber.scenario, 0, 1, silently)
    move = robot.move(robot.begin(0), "climb")
    assert (move.after, move.slipped, move.ending) == ("10", True, None)
    assert robot.outlook(robot.begin(0)).timeout == 1


def test_the_fickle_passenger_makes_up_their_mind_anew_in_each_rollout(robot_of):
    taxi = "gymnasium: Taxi-v4, options: {fickle_passenger: true}"
    robot = robot_of(taxi, agent="{callable: zoo:first}", move_limit=2)
    # At the red stand, with a passenger who wants the yellow one.
    kept, *changed = robot.outcomes(robot.begin(0, "2"), ["pickup", "south"])
    assert (kept.state, kept.probability, len(changed)) == ("118", near(0.7), 3)


def test_rollouts_do_not_know_the_dealers_hidden_card(robot_of):
    robot = robot_of("gymnasium: Blackjack-v1", agent="{callable: zoo:first}")
    # The dealer's 7 ends on 17, 18 or 19, or goes bust, 85% of the time.
    chance = robot.chance(robot.begin(0, "(20, 7, 0)"), "stick", "verified")
    assert chance.probability == near(0.8475)


def test_q_values_come_only_from_an_agent_that_has_them(ladder, climber):
    assert climber.q(climber.begin(0)) is None
    valued = ladder(agent="{callable: zoo:ladder_values, returns: q_values}")
    episode = valued.begin(0)
    assert valued.q(episode) == pytest.approx({"rest": 0.1, "climb": 0.81})
    assert valued.chance(episode, "rest", "introspection").probability == pytest.approx(0.5)


def test_action_probabilities_are_the_policy_and_never_a_chance(ladder):
    agent = "{callable: zoo:ladder_odds, returns: probabilities, sample: true}"
    robot = ladder(agent=agent, move_limit=3)
    episode = robot.begin(0)
    assert robot.probabilities(episode) == {"rest": 0.25, "climb": 0.75}
    assert (robot.q(episode), "introspection" in robot.estimators) == (None, False)
    assert robot.chance(episode, "climb", "verified").probability == near(0.8**3 * 0.75**2)


def test_memory_and_learning_come_from_watching(climber):
    episode = one_rung_up(climber)
    for estimator in ("memory", "learning"):
        assert climber.chance(episode, "climb", estimator).probability == near(0.64)
        assert climber.chance(episode, "rest", estimator) is None
    assert climber.policy.table().states == ("10", "11", "12")


def test_a_q_table_for_offset_states_plays_by_rollouts(ladder, folder):
    np.save(folder / "ladder.npy", [[0, 1], [0, 1], [1, 0], [0, 0]])
    robot = ladder(agent="{q_table: ladder.npy}", move_limit=5)
    assert robot.route(robot.begin(0)).actions == ("climb", "climb", "rest")


def test_an_agent_learns_by_playing_and_is_stored(ladder):
    robot = ladder(agent="{train: {algorithm: q-learning, episodes: 3000}}", move_limit=20)
    episode = robot.begin(0)
    # A climb is worth 0.8 * 0.9 * V - 0.2, and the last 0.6.
    worth = 0.72 * (0.72 * 0.6 - 0.2) - 0.2
    assert robot.q(episode)["climb"] == pytest.approx(worth, abs=0.1)
    top = replace(robot.scenario, training=replace(robot.scenario.training, episodes=1))
    assert assembly.assemble(top, 0, 0, silently).q(episode) != robot.q(episode)
    assert assembly.trained_agent(robot.scenario).experience.episodes == 3000


def test_states_that_never_recur_are_described_by_their_readings(cart):
    episode = cart.begin(0)
    doomed = cart.outcomes(episode, ["left"] * 30)
    assert [(outcome.probability, outcome.ending) for outcome in doomed] == [(1, "failure")]
    assert cart.route(episode).ending == "success"
    [best] = cart.best(episode)
    assert cart.chance(episode, best, "learning").probability == pytest.approx(1, abs=0.01)
    policy_table = cart.policy.table()
    rightward = (policy_table.features["pole angle"] == "high") & (
        policy_table.features["pole speed"] == "high"
    )
    assert rightward.any()
    assert policy_table.best[rightward, 1].all()
    assert cart.scene(episode).png.startswith(b"\x89PNG")
