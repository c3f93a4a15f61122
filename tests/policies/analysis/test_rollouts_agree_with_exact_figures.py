from random import Random

import pytest
from scipy.stats import binomtest

from policies.analysis.counterfactual import nearest_choosing
from policies.analysis.performance import best_possible, shortest_way, slip_rate, success_rate
from policies.analysis.review import review, review_move
from policies.analysis.supposing import suppose
from policies.core.suppositions import Event, Supposition, Unanswerable
from tests.brute_force import BruteForce
from tests.policies.analysis import cases

FIRM = """
world: {gymnasium: FrozenLake-v1, options: {is_slippery: false}, slip: 0.3, exact: false}
agent: {q_table: q.csv}
move_limit: 12
success: {final_reward_above: 0}
"""
LADDER = """
world: {gymnasium: "zoo:%s"}
agent: {callable: "zoo:climb"}
actions: [rest, climb]
success: {final_reward_above: 0}
"""
CART = """
world: {gymnasium: CartPole-v1}
agent: {callable: "zoo:balance"}
move_limit: 30
rollouts: {count: 40}
success: {survive: true}
variants: {sutton: {options: {sutton_barto_reward: true}}}
"""
SUPPOSITIONS = [
    Supposition(),
    Supposition(start="14"),
    Supposition(start="10", moves_left=4, explore=0.5),
    Supposition(moves_left=60, explore=0),
    Supposition(start="13", keep="down"),
    Supposition(start="9", avoid=("down", "up"), explore=0.4),
    Supposition(start="14", at_random=True, avoid=("left",)),
    Supposition(variant="dry ice", start="13", explore=0.5),
    Supposition(variant="dry ice", at_random=True),
    Supposition(variant="gusty"),
]


@pytest.fixture(scope="module")
def lakes(robot_of):
    return robot_of(cases.LAKE % "false"), robot_of(cases.LAKE % "true")


def after(robot, *actions, seed=0):
    episode = robot.begin(seed)
    for action in actions:
        episode = episode.then(robot.move(episode, action))
    return episode


def assert_fits(chance, truth):
    """Hundreds of figures are tested, so each may lie a little outside its 95% interval."""
    low, high = chance.interval
    assert not chance.exact
    assert low <= chance.probability <= high
    assert (
        binomtest(round(chance.probability * chance.evidence), chance.evidence, truth).pvalue > 1e-4
    )


@pytest.mark.parametrize("supposition", SUPPOSITIONS, ids=range(len(SUPPOSITIONS)))
def test_supposed_rollouts_fit_the_true_chances(lakes, supposition):
    (robot, exact), rng = lakes, Random(str(supposition))
    now = after(robot, "up", "up", "up")
    other, episode = suppose(robot, now, supposition)
    truth = BruteForce.at(exact, now).suppose(supposition)
    assert other.moves_left(episode) == truth.left
    assert other.probabilities(episode) == pytest.approx(truth.probabilities())
    for moves in ([], ["right"]):
        assert_fits(other.outlook(episode, moves).success, truth.success(moves))
        for event in (cases.random_event(robot, rng) for _ in range(10)):
            assert_fits(other.event_chance(episode, event, moves), truth.event(event, moves))
        expected = truth.whereabouts(3, moves)
        for outcome in other.whereabouts(episode, 3, moves):
            assert outcome.probability == pytest.approx(
                expected[outcome.state, outcome.ending], abs=0.1
            )
    assert_fits(success_rate(other), success_rate(suppose(exact, now, supposition)[0]).probability)


def test_a_supposed_slip_leaves_the_past_as_it_was(robot_of):
    robot = robot_of(FIRM)
    now = next(
        episode
        for episode in (after(robot, "left", seed=seed) for seed in range(50))
        if episode.state == "4"
    )
    other, episode = suppose(robot, now, Supposition(slip=0))
    way = ["down", "right", "down", "right", "right"]
    assert other.outlook(episode, way).success.probability == 1
    assert robot.outlook(now, way).success.probability < 0.5
    assert (slip_rate(robot), slip_rate(other)) == (0.3, 0)


def test_an_episode_that_ran_out_of_moves_can_be_given_more(robot_of):
    robot = robot_of(LADDER % "Ladder" + "move_limit: 2")
    ended = next(
        e for seed in range(9) if (e := cases.played(robot, Random(seed), 2)).state == "12"
    )
    assert ended.ending == "timeout"
    other, episode = suppose(robot, ended, Supposition(moves_left=1))
    assert_fits(other.outlook(episode).success, 0.8)
    assert other.move(episode, "rest").ending == "timeout"


def test_a_review_by_rollouts_fits_the_true_chances(lakes):
    robot, exact = lakes
    episode = after(robot, "down", "left")
    for found, truth in zip(review(robot, episode), review(exact, episode), strict=True):
        assert_fits(found.before, truth.before.probability)
        assert_fits(found.chosen, truth.chosen.probability)
        assert found.before == robot.outlook(episode.before(found.index)).success
    assert review_move(robot, episode, 1) == found


def test_a_review_that_cannot_keep_to_the_time_allowance_is_refused(robot_of):
    robot = robot_of(LADDER % "Ladder" + "rollouts: {count: 100000, seconds: 0.01}")
    with pytest.raises(Unanswerable, match="too_large"):
        review(robot, after(robot, "rest", "rest"))


def test_only_a_start_keeps_what_was_learned(lakes):
    robot, exact = lakes
    other, episode = suppose(robot, robot.begin(0), Supposition(start="9"))
    assert other.estimators == robot.estimators
    assert other.q(episode) == exact.q(exact.begin(0, "9"))
    other, episode = suppose(other, episode, Supposition(explore=0))
    assert (other.estimators, other.q(episode), episode.state) == (("verified",), None, "9")


def test_a_world_whose_states_never_recur_answers_what_it_can(robot_of):
    robot = robot_of(CART)
    now = after(robot, "left", "right")
    assert success_rate(robot).probability == 1
    other, episode = suppose(robot, now, Supposition(keep="left"))
    falls = len(other.route(episode).actions)
    assert other.event_chance(episode, Event("failure", first=falls, last=falls)).probability == 1
    [there] = other.whereabouts(episode, 2)
    assert there.state == after(robot, "left", "right", "left", "left").state
    other, episode = suppose(robot, now, Supposition(keep="left", moves_left=falls - 1))
    assert other.outlook(episode).success.probability == 1
    other, episode = suppose(robot, robot.begin(0), Supposition(variant="sutton"))
    assert other.outlook(episode).success.probability == 1
    with pytest.raises(Unanswerable, match="cannot_place"):
        suppose(robot, now, Supposition(variant="sutton"))
    with pytest.raises(Unanswerable, match="needs_transitions"):
        robot.event_chance(now, Event(enters=frozenset([now.state])))


@pytest.mark.parametrize(
    ("supposition", "cause"),
    [
        (Supposition(becomes=(("1", "wall"),)), "needs_transitions"),
        (Supposition(slip=0), "needs_transitions"),
        (Supposition(unlimited=True), "needs_limit"),
        (Supposition(start="5"), "terminal_place"),
        (Supposition(start="99"), "cannot_place"),
    ],
)
def test_rollouts_refuse_what_they_cannot_honour(lakes, supposition, cause):
    with pytest.raises(Unanswerable, match=cause):
        suppose(lakes[0], lakes[0].begin(0), supposition)


def test_rollouts_know_no_best_policy_but_do_know_their_own(lakes):
    robot, exact = lakes
    episode = robot.begin(0)
    for figure in (best_possible, shortest_way):
        with pytest.raises(Unanswerable, match="needs_transitions"):
            figure(robot, episode)
    assert exact.best(exact.begin(0, nearest_choosing(robot, episode, "down"))) == ("down",)


def test_an_environment_with_its_own_clock_cannot_be_given_other_moves(robot_of):
    robot = robot_of(LADDER % "TiringLadder")
    other, episode = suppose(robot, robot.begin(0), Supposition(moves_left=5))
    with pytest.raises(Unanswerable, match="cannot_change"):
        other.outlook(episode)
