"""What every Robot must do. A test class derives from RobotContract and gives a `robot` fixture."""

from concurrent.futures import ThreadPoolExecutor
from typing import get_args

import pytest

from actions.language import vocabulary_of
from policies.core.scenes import Scene
from policies.errors import UserError


def play(robot, seed, start=None, most=2000):
    """An episode of the robot's own moves."""
    episode = robot.begin(seed, start)
    while not episode.ending and len(episode.moves) < most:
        episode = episode.then(robot.move(episode))
    return episode


def check(claim, *shown):
    """pytest explains a failed `assert` only in test modules, so say what was seen."""
    assert claim, shown


class RobotContract:
    @pytest.fixture
    def episode(self, robot):
        """One move into an episode, if that does not end it."""
        played = play(robot, 3, most=1)
        return played.before(0) if played.ending else played

    def test_a_seed_gives_the_same_episode_again(self, robot):
        first = play(robot, 5, most=12)
        play(robot, 6, most=3)
        check(play(robot, 5, most=12) == first, first)

    def test_moves_join_up_and_only_the_last_ends_the_episode(self, robot):
        episode = play(robot, 1)
        states = [episode.start, *(move.after for move in episode.moves)]
        check([move.before for move in episode.moves] == states[:-1], episode)
        check(not any(move.ending for move in episode.moves[:-1]), episode)
        if robot.move_limit is not None:
            check(episode.ending and len(episode.moves) <= robot.move_limit, episode)

    def test_each_cause_is_true_of_the_moment_before(self, robot):
        episode = play(robot, 2, most=20)
        for index, move in enumerate(episode.moves):
            best = robot.best(episode.before(index))
            cause = "explored" if move.action not in best else "tie" if best[1:] else "best"
            check(move.cause == cause, move, best)

    def test_a_step_records_what_was_seen_and_decided(self, robot, episode):
        step = robot.step(episode)
        after = episode.then(step.move)
        check(step.seen.features == robot.features(episode), step)
        check(step.after.features == robot.features(after), step)
        check(step.decision.probabilities[step.decision.action] > 0, step)
        check(robot.recall(after, len(episode.moves)) == step, step)

    def test_a_commanded_move_turns_out_as_its_own_would_have(self, robot, episode):
        own = robot.move(episode)
        told = robot.move(episode, own.action)
        check((told.cause, told.after, told.ending) == ("commanded", own.after, own.ending), told)

    def test_the_policy_sums_to_one_and_favours_the_best_actions(self, robot, episode):
        policy = robot.probabilities(episode)
        check(tuple(policy) == robot.actions, policy)
        check(sum(policy.values()) == pytest.approx(1), policy)
        check(min(policy.values()) >= robot.explore / len(policy) - 1e-12, policy)
        check(all(policy[a] == max(policy.values()) for a in robot.best(episode)), policy)

    def test_it_has_introspection_only_with_q_values(self, robot, episode):
        q = robot.q(episode)
        check(("introspection" in robot.estimators) == (q is not None), robot.estimators, q)
        check(q is None or tuple(q) == robot.actions, q)

    def test_chances_are_probabilities_that_name_their_source(self, robot, episode):
        for estimator in robot.estimators:
            for action in robot.actions:
                chance = robot.chance(episode, action, estimator)
                if chance is None:
                    check(estimator != "verified", action)
                    continue
                low, high = chance.interval or (0, 1)
                check(0 <= low <= chance.probability <= high <= 1, chance)
                check(chance.estimator == estimator and type(chance.probability) is float, chance)
                check(estimator == "verified" or not chance.exact, chance)
                check(estimator != "verified" or chance.exact or chance.interval, chance)

    def test_the_three_endings_make_up_the_whole(self, robot, episode):
        for named in ((), robot.actions[:1]):
            outlook = robot.outlook(episode, named)
            whole = outlook.success.probability + outlook.failure + outlook.timeout
            check(whole == pytest.approx(1) and outlook.moves >= 1 - 1e-9, outlook)
            check((outlook.moves_to_success is None) == (not outlook.success.probability), outlook)
            check(not outlook.hazard or outlook.hazard.probability <= outlook.failure, outlook)

    def test_the_outlook_of_one_move_gives_that_moves_chance(self, robot, episode):
        action = robot.actions[-1]
        chance = robot.chance(episode, action, "verified")
        check(robot.outlook(episode, [action]).success == chance, chance)

    def test_outcomes_make_up_the_whole_and_come_likeliest_first(self, robot, episode):
        outcomes = robot.outcomes(episode, robot.actions[:2])
        chances = [outcome.probability for outcome in outcomes]
        check(sum(chances) == pytest.approx(1) and chances == sorted(chances)[::-1], outcomes)
        check(all(o.ending or o.moves == len(robot.actions[:2]) for o in outcomes), outcomes)

    def test_a_route_starts_here_with_the_named_move_or_a_best_one(self, robot, episode):
        own, named = robot.route(episode), robot.route(episode, robot.actions[-1:])
        check(own.actions[0] in robot.best(episode), own)
        check(named.actions[0] == robot.actions[-1], named)
        for route in (own, named):
            check(route.states[0] == episode.state, route)
            check(len(route.states) == len(route.actions) + 1, route)

    def test_questions_from_many_threads_change_nothing(self, robot, episode):
        before = robot.move(episode)

        def ask(action):
            return robot.outlook(episode, [action]), robot.route(episode, [action])

        with ThreadPoolExecutor(4) as threads:
            answers = list(threads.map(ask, robot.actions * 2))
        check(answers == [ask(action) for action in robot.actions] * 2, answers)
        check(robot.move(episode) == before, before)

    def test_an_ended_episode_can_be_shown_but_not_continued(self, robot):
        episode = play(robot, 1)
        check(isinstance(robot.scene(episode), get_args(Scene)))
        check(all(isinstance(value, str) for value in robot.features(episode).values()))
        check(vocabulary_of(robot.scenario).where(episode.state))
        if episode.ending:
            with pytest.raises(UserError, match="ended"):
                robot.move(episode)

    def test_unknown_names_are_refused(self, robot, episode):
        with pytest.raises(UserError, match="no action called 'yodel'"):
            robot.move(episode, "yodel")
        with pytest.raises(UserError):
            robot.begin(0, "Atlantis")

    def test_the_policy_table_has_a_row_for_each_state(self, robot):
        policy_table = robot.policy.table()
        if policy_table is not None:
            shape = len(policy_table.states), len(robot.actions)
            check(policy_table.best.shape == policy_table.effect.shape == shape, policy_table)
            check(policy_table.best.any(axis=1).all(), policy_table)
            check(
                all(len(column) == shape[0] for column in policy_table.features.values()),
                policy_table,
            )

    def test_the_map_agrees_with_the_outlook(self, robot, episode):
        chances = robot.chance_map(episode, "verified")
        if chances is not None:
            expected = robot.outlook(episode).success.probability
            check(chances[episode.state] == pytest.approx(expected), chances, expected)

    def test_every_action_has_its_words(self, robot):
        vocabulary = vocabulary_of(robot.scenario)
        check(tuple(vocabulary.actions) == robot.actions, vocabulary)
