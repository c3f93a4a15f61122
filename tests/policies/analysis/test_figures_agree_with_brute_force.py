from dataclasses import replace
from functools import cache
from random import Random

import pytest

from policies.analysis.performance import best_possible, shortest_way, success_rate
from policies.analysis.review import review, review_move
from policies.analysis.supposing import suppose
from policies.core.episode import Episode
from policies.core.suppositions import Event, Unanswerable
from tests.brute_force import BruteForce
from tests.policies.analysis import cases
from tests.policies.analysis.cases import assert_same

WORLDS = {
    **{f"grid {n}": cases.random_grid(Random(n)) for n in range(14)},
    **{f"rooms {n}": cases.random_rooms(Random(n)) for n in range(100, 106)},
    "arm": cases.ARM,
    "lake": cases.LAKE % "true",
    "cliff": cases.CLIFF,
}
ROUNDS = 12


@pytest.fixture(scope="module", params=WORLDS)
def robot(request, robot_of):
    return robot_of(WORLDS[request.param])


@cache
def supposed(robot):
    """Random cases: the supposed robot and episode, the brute-force solver and the supposition."""
    rng, found = Random(str(robot.world.states)), []
    for _ in range(ROUNDS):
        episode = cases.random_moment(robot, rng)
        supposition = cases.random_supposition(robot, rng, episode)
        truth = BruteForce.at(robot, episode).suppose(supposition)
        found.append((*suppose(robot, episode, supposition), truth, supposition))
    return found


def test_a_supposed_robot_answers_for_the_supposed_case(robot):
    rng = Random(0)
    for other, episode, truth, _ in supposed(robot):
        assert (episode.state, other.moves_left(episode)) == (truth.state, truth.left)
        assert other.probabilities(episode) == pytest.approx(truth.probabilities())
        moves = cases.random_moves(robot, rng)
        outlook = other.outlook(episode, moves)
        assert_same(outlook.success.probability, truth.success(moves))
        assert_same(outlook.failure, truth.event(Event("failure"), moves))
        action = rng.choice(robot.actions)
        assert_same(other.chance(episode, action, "verified").probability, truth.success([action]))
        there = rng.choice(truth.live)
        assert_same(
            other.chance_map(episode, "verified")[there], replace(truth, state=there).success()
        )


def test_a_supposed_robot_plays_and_is_drawn_by_the_supposed_rules(robot):
    for other, episode, truth, _ in supposed(robot):
        route = other.route(episode)
        for state, action, there in zip(
            route.states, route.actions, route.states[1:], strict=False
        ):
            assert action not in truth.avoid
            assert any(w.to == there or w.ending for w in truth.ways(state, action))
        while not episode.ending and len(episode.moves) < 12:
            move = other.move(episode)
            assert truth.probabilities(move.before)[move.action] > 0
            assert any(w.to == move.after or w.ending for w in truth.ways(move.before, move.action))
            episode = episode.then(move)
        assert other.scene(episode)


def test_events_have_their_true_chances(robot):
    rng = Random(1)
    for other, episode, truth, _ in supposed(robot) * 3:
        event, moves = cases.random_event(robot, rng), cases.random_moves(robot, rng)
        assert_same(
            other.event_chance(episode, event, moves).probability, truth.event(event, moves)
        )


def test_whereabouts_have_their_true_chances(robot):
    rng = Random(2)
    for other, episode, truth, supposition in supposed(robot):
        count, moves = rng.choice([0, 1, 3, 9]), cases.random_moves(robot, rng)
        found, expected = other.whereabouts(episode, count, moves), truth.whereabouts(count, moves)
        chances = [outcome.probability for outcome in found]
        assert chances == sorted(chances, reverse=True)
        assert {(o.state, o.ending): o.probability for o in found} == pytest.approx(expected)
        for outcome in found:
            sooner = truth.whereabouts(outcome.moves - 1, moves) if outcome.ending else {}
            assert (outcome.state, outcome.ending) not in sooner, supposition


def test_the_best_possible_chance_is_the_optimal_policys(robot):
    for other, episode, truth, _ in supposed(robot):
        found = best_possible(other, episode).probability
        if truth.left is None:
            assert found == pytest.approx(truth.best_possible(), abs=1e-7)
        else:
            assert_same(found, truth.best_possible())


def test_the_success_rate_is_the_mean_over_the_starts(robot):
    for other, _, truth, supposition in supposed(robot):
        anew = replace(truth, left=other.move_limit)
        try:
            expected = anew.success() if supposition.start else anew.success_rate()
        except ZeroDivisionError:
            with pytest.raises(Unanswerable, match="occupied"):
                success_rate(other)
        else:
            assert success_rate(other).probability == pytest.approx(expected)
            assert best_possible(other).probability >= expected - 1e-9


def test_the_shortest_way_is_a_way_and_none_is_shorter(robot):
    rng = Random(3)
    for other, episode, truth, _ in supposed(robot):
        to = frozenset(rng.sample(robot.world.states, rng.choice([0, 1, 2])))
        way = shortest_way(other, episode, to)
        assert (way and len(way.actions)) == truth.fewest_moves(to)
        if way:
            for state, action, there in zip(way.states, way.actions, way.states[1:], strict=False):
                assert there in [outcome.to for outcome in truth.unslipped(state, action)]
            assert way.states[-1] in to if to else way.ending == "success"


def test_a_review_splits_each_change_into_choice_and_luck(robot):
    rng = Random(4)
    for moves in (0, 3, 20):
        episode = cases.played(robot, rng, moves)
        reviews = review(robot, episode)
        assert [each.index for each in reviews] == list(range(len(episode.moves)))
        for each, move in zip(reviews, episode.moves, strict=True):
            truth = BruteForce.at(robot, episode.before(each.index))
            assert_same(each.before.probability, truth.success())
            assert_same(each.chosen.probability, truth.success([move.action]))
            assert each == review_move(robot, episode, each.index - len(reviews))
        first = BruteForce.at(robot, Episode(0, episode.start)).success()
        ending = episode.ending
        last = float(ending == "success") if ending else BruteForce.at(robot, episode).success()
        assert first + sum(each.choice + each.luck for each in reviews) == pytest.approx(last)
