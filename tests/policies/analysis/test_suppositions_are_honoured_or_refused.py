from random import Random

import pytest

from policies.analysis import supposing
from policies.analysis.geography import geography
from policies.analysis.performance import best_possible, shortest_way, slip_rate
from policies.analysis.review import review, review_move
from policies.analysis.supposing import suppose
from policies.assembly import load_robot
from policies.core.suppositions import Event, Supposition, Unanswerable
from policies.errors import UserError
from policies.tabular import solver
from tests.policies.analysis import cases

YARD = "{world: {grid: [S.#., .H.G]}, move_limit: 9, agent: {explore: 0.1}}"
TAXI = """
world: {gymnasium: Taxi-v4, options: {is_rainy: true}}
agent: {train: {episodes: 1}}
move_limit: 15
success: {final_reward_above: 0}
variants: {dry: {options: {is_rainy: false}}}
"""
WALKER = """
world: {gymnasium: CliffWalking-v1}
agent: {callable: "walker:act", explore: 0.2}
move_limit: 20
success: {states: [47]}
"""


@pytest.fixture(scope="module")
def yard(robot_of):
    return robot_of(YARD)


@pytest.mark.parametrize(
    ("supposition", "cause"),
    [
        (Supposition(start="1,1"), "terminal_place"),
        (Supposition(start="3,1"), "terminal_place"),
        (Supposition(start="2,0"), "cannot_place"),
        (Supposition(start="9,9"), "cannot_place"),
        (Supposition(becomes=(("0,0", "wall"),)), "occupied"),
        (Supposition(start="1,0", becomes=(("1,0", "hazard"),)), "occupied"),
        (Supposition(becomes=(("4,0", "floor"),)), "cannot_change"),
        (Supposition(variant="rain"), "cannot_change"),
        (Supposition(slip=1.5), "cannot_change"),
        (Supposition(moves_left=0), "no_moves"),
        (Supposition(avoid=("north", "south", "east", "west")), "no_moves"),
        (Supposition(moves_left=10**9), "too_large"),
        (Supposition(moves_left=3, unlimited=True), "contradictory"),
        (Supposition(keep="east", explore=0.2), "contradictory"),
        (Supposition(keep="east", avoid=("east",)), "contradictory"),
        (Supposition(becomes=(("1,0", "wall"), ("1,0", "hazard"))), "contradictory"),
    ],
)
def test_what_cannot_be_honoured_is_refused(yard, supposition, cause):
    with pytest.raises(Unanswerable) as refusal:
        suppose(yard, yard.begin(0), supposition)
    assert refusal.value.cause == cause


@pytest.mark.parametrize(
    ("name", "change"),
    [("arm", ("3,3,none,left", "wall")), ("navigation", ("out", "floor"))],
)
def test_a_change_that_the_world_gives_no_meaning_is_refused(name, change):
    robot = load_robot(name)
    with pytest.raises(Unanswerable, match="cannot_change"):
        suppose(robot, robot.begin(0), Supposition(becomes=(change,)))


def test_lasting_needs_a_limit_and_has_no_shortest_way(robot_of):
    robot = robot_of((cases.LAKE % "true").replace("final_reward_above: 0", "survive: true"))
    episode = robot.begin(0)
    assert best_possible(robot).probability == 1  # Up, along the top row.
    lasts = robot.event_chance(episode, Event("success", first=30))
    assert lasts.probability == pytest.approx(robot.outlook(episode).success.probability)
    with pytest.raises(Unanswerable, match="needs_limit"):
        suppose(robot, episode, Supposition(unlimited=True))
    with pytest.raises(Unanswerable, match="no_goal"):
        shortest_way(robot, episode)


def test_an_ended_episode_has_a_future_only_with_more_moves_or_another_start(yard):
    episode = yard.begin(0)
    while not episode.ending:
        episode = episode.then(yard.move(episode, "north"))
    with pytest.raises(Unanswerable, match="ended"):
        yard.event_chance(episode, Event("success"))
    with pytest.raises(Unanswerable, match="no_moves"):
        suppose(yard, episode, Supposition(start="2,1"))
    other, moment = suppose(yard, episode, Supposition(moves_left=2))
    assert other.event_chance(moment, Event("failure"), ["east", "south"]).probability == 1


def test_a_run_cannot_be_reviewed_under_a_limit_that_it_passed(yard):
    episode = yard.begin(0)
    for action in ("east", "south"):
        episode = episode.then(yard.move(episode, action))
    with pytest.raises(Unanswerable, match="no_moves"):
        review(*suppose(yard, episode, Supposition(moves_left=1)))


def test_only_a_start_keeps_the_solver_and_what_was_learned(yard):
    now = yard.begin(0).then(yard.move(yard.begin(0), "north"))
    other, episode = suppose(yard, now, Supposition(start="2,1"))
    there = yard.begin(0, "2,1")
    assert other is suppose(yard, now, Supposition(start="2,1"))[0]
    assert other.solution.solver is yard.solution.solver
    assert (other.moves_left(episode), other.q(episode)) == (8, yard.q(there))
    for estimator in ("memory", "learning", "introspection"):
        assert other.chance(episode, "east", estimator) == yard.chance(there, "east", estimator)
    other, episode = suppose(other, episode, Supposition(explore=0))
    assert (episode.state, other.moves_left(episode)) == ("2,1", 8)
    assert (other.estimators, other.q(episode)) == (("verified",), None)
    assert other.chance_map(episode, "memory") is None


def test_the_scene_and_features_show_the_changed_world(yard):
    changes = ("1,0", "hazard"), ("2,0", "floor"), ("0,1", "wall")
    other, episode = suppose(yard, yard.begin(0), Supposition(becomes=changes))
    assert other.scene(episode).rows == (
        ("floor", "hazard", "floor", "floor"),
        ("wall", "hazard", "floor", "goal"),
    )
    assert other.features(episode).items() >= {"east": "hazard", "south": "wall"}.items()
    assert yard.features(episode)["east"] == "floor"
    rooms = load_robot("navigation")
    other, episode = suppose(rooms, rooms.begin(0), Supposition(becomes=(("front_left", "wall"),)))
    assert [r.name for r in other.scene(episode).rooms if r.ground == "wall"] == ["front_left"]
    assert other.features(episode)["left"] == "wall"


def test_a_function_is_asked_what_it_does_in_a_place_made_safe(robot_of):
    robot = robot_of(WALKER + "failure: {reward_below: -50}")
    supposition = Supposition(start="40", becomes=(("40", "floor"),))
    other, episode = suppose(robot, robot.begin(0), supposition)
    assert other.best(episode) == ("up",)


def test_a_cliff_that_only_sends_the_walker_back_is_still_entered(robot_of):
    robot = robot_of(WALKER)
    fall = Event(enters=frozenset(["37"]), last=1)
    assert robot.event_chance(robot.begin(0), fall).probability == pytest.approx(0.2 / 4)
    assert geography(robot).hazards == ()


def test_a_supposed_slip_replaces_the_worlds_own(robot_of):
    taxi = robot_of(TAXI, slip=0.1)
    episode = taxi.begin(0)
    firm, _ = suppose(taxi, episode, Supposition(slip=0))
    dry, _ = suppose(taxi, episode, Supposition(slip=0, variant="dry"))
    assert firm.chance_map(episode, "verified") == pytest.approx(
        dry.chance_map(episode, "verified")
    )
    assert slip_rate(firm) == 0
    assert slip_rate(suppose(taxi, episode, Supposition(slip=0.5))[0]) == 0.5


def test_the_slip_rate_joins_the_set_slip_and_the_worlds_own(robot_of):
    lake = cases.LAKE % "true"
    assert slip_rate(robot_of(lake)) == pytest.approx(2 / 3)
    # Two of the three other actions can slip back into the way that was meant.
    assert slip_rate(robot_of(lake, slip=0.3)) == pytest.approx(1 - (0.7 + 0.3 * 2 / 3) / 3)
    assert (slip_rate(load_robot("arm")), slip_rate(load_robot("arm", slip=0.2))) == (0, 0.2)
    ladder = "{world: {gymnasium: 'zoo:TabledLadder'}, success: {final_reward_above: 0}}"
    assert slip_rate(robot_of(ladder)) is None


def test_a_review_is_the_same_when_few_tables_are_kept(robot_of, monkeypatch):
    monkeypatch.setattr(solver, "_KEPT_BYTES", 1)
    robot = robot_of("{world: {grid: [S....., .....G], slip: 0.5}, move_limit: 21}")
    episode = cases.played(robot, Random(0), 21)
    assert len(episode.moves) > 8
    for each in review(robot, episode):
        assert each.before == robot.outlook(episode.before(each.index)).success
        assert each == review_move(robot, episode, each.index)


def test_supposed_robots_are_kept_only_up_to_a_size(yard):
    first, _ = suppose(yard, yard.begin(0), Supposition(explore=0.001))
    for share in range(2, 100):
        suppose(yard, yard.begin(0), Supposition(explore=share / 1000))
    assert first not in supposing._robots.values()


def test_a_variant_has_synonyms_and_keeps_the_keys_that_it_leaves_out(robot_of):
    robot = robot_of(
        "world: {rooms: {top: {go: pit}, pit: {go: end}, up: {go: end}}, goals: end, hazards: pit}"
        "\nvariants: {mended: {hazards: [], synonyms: [safe, repaired]}}"
    )
    assert robot.scenario.variants == {"mended": ("safe", "repaired")}
    other, episode = suppose(robot, robot.begin(0), Supposition(variant="mended"))
    assert robot.outlook(episode).success.probability == 0
    assert other.outlook(episode).success.probability == 1


@pytest.mark.parametrize(
    ("variant", "message"),
    [
        ("{options: {map_name: 8x8}}", "Only one of this variant and the world has the state '16'"),
        ("{exact: false}", "Only one of this variant and the world has known transitions"),
        ("{synonyms: [wet]}", "This variant changes nothing"),
        ("{slop: 0.1}", "Did you mean 'slip'"),
        ("{slip: 2}", "from 0 to 1"),
    ],
)
def test_a_faulty_variant_is_refused_when_the_file_is_read(robot_of, variant, message):
    text = (cases.LAKE % "true").split("variants")[0] + f"variants: {{odd: {variant}}}"
    with pytest.raises(UserError, match=f"line 6.*variants.odd.*{message}"):
        robot_of(text)
