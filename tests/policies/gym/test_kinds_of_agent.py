"""Continuous actions, memory, masks and draws, each against a value that is worked out by hand."""

import random
import shutil
from collections import Counter
from pathlib import Path

import gymnasium
import msgspec
import pytest

from actions.dialogue.conversation import Conversation
from actions.language.requests import Request
from bot.web.cards import card
from policies.core.suppositions import Unanswerable
from policies.errors import UserError
from tests.actions.visitor import Visitor
from tests.policies.contract import play
from tests.policies.gym import controllers

SLIDER, STONES, CAR = (
    f"gymnasium: {name}" for name in ("controllers:Slider", "controllers:Stones", "MountainCar-v0")
)
POINTS = "{pull: {value: -1}, rest: {value: 0}, push: {value: [0.5]}}"
SLIDING = {"actions": POINTS, "success": "{callable: controllers:arrived}"}
LEAPING = {"actions": "{wait: wait, step: step, leap: leap}", "move_limit": 6}


@pytest.fixture(scope="module", autouse=True)
def _beside_the_scenarios(folder):
    shutil.copy(Path(controllers.__file__), folder)


def visitor_of(robot, folder):
    return Visitor(folder / f"{robot.scenario.name}.yml")


@pytest.fixture(scope="module")
def slider(robot_of):
    return robot_of(SLIDER, agent="{class: controllers:Repeater}", **SLIDING)


@pytest.fixture(scope="module")
def stones(robot_of):
    agent = "{callable: controllers:leaping_values, returns: q_values}"
    return robot_of(STONES, agent=agent, **LEAPING)


def test_its_own_action_is_carried_out_unchanged_and_a_named_one_plays_the_point(slider):
    start = slider.begin(0)
    own, named = slider.move(start), slider.move(start, "push")
    assert (own.action, own.after, own.value) == ("push", "0.3", (0.3,))
    assert (named.action, named.after, named.value) == ("push", "0.5", None)
    assert slider.outlook(start, [own.action]).success.probability == 1
    assert slider.outlook(start, ["push"]).success.probability == 0


def test_memory_holds_what_happened_under_orders(slider):
    episode = slider.begin(0)
    for action in (None, "pull", None):
        episode = episode.then(slider.move(episode, action))
    assert [move.after for move in episode.moves] == ["0.3", "-0.7", "-1.7"]


def test_a_conversation_keeps_the_action_that_was_really_taken(slider, folder):
    visitor = visitor_of(slider, folder)
    visitor.ask("step")
    visitor.conversation = Conversation.from_slot(visitor.conversation.to_slot())
    reply = visitor.ask("why")
    assert reply.chances["push"] == 1
    archived = msgspec.json.decode(msgspec.json.encode([reply.to_json(), card(reply)]))
    assert archived[0]["move"]["action"] == archived[1]["rows"][0]["label"] == "push"
    named = visitor.ask("what_if", action="push", which=-1)
    assert "exactly and not just roughly as I did" in named.text
    assert named.chances["push"] == 0


def test_with_no_names_each_axis_has_its_ends_and_a_return_can_be_the_success(robot_of, folder):
    robot = robot_of(SLIDER, agent="{callable: controllers:nudge}", success="{return_above: 0.8}")
    start = robot.begin(0)
    assert [robot.move(start, action).after for action in robot.actions] == ["-1", "0", "1"]
    assert robot.best(start) == ("rest",)
    endings = [robot.route(start, moves).ending for moves in ((), ["rest"], robot.actions[2:])]
    assert endings == ["success", "failure", "success"]  # Returns of 0.9, 0.6 and 1.6.
    visitor = visitor_of(robot, folder)
    visitor.order("rest", "rest", "rest")
    assert "whole run added up to too little" in visitor.request(Request("ending")).text


def test_rollouts_that_are_played_in_step_share_no_memory(robot_of):
    keys = {"success": "{final_reward_above: -2}", "rollouts": "{count: 150}"}
    robot = robot_of(
        CAR, agent="{class: controllers:Smoothed}", explore=0.1, move_limit=140, **keys
    )
    env, rng, wins = gymnasium.make("MountainCar-v0"), random.Random(0), 0
    for _ in range(150):
        agent, (observation, _) = controllers.Smoothed(), env.reset(seed=1)
        agent.reset()
        for _ in range(140):
            action = agent.act(observation)
            observation, _, won, *_ = env.step(rng.randrange(3) if rng.random() < 0.1 else action)
            if won:
                wins += 1
                break
    assert robot.outlook(robot.begin(1)).success.probability == pytest.approx(wins / 150, abs=0.13)


def test_an_agent_picks_and_explores_only_among_possible_moves(stones, robot_of):
    start = stones.begin(0)
    assert [move.action for move in play(stones, 0).moves] == ["step", "leap"]
    agent = "{callable: controllers:leaping_values, returns: q_values, explore: 1}"
    wandering = robot_of(STONES, agent=agent, **LEAPING | {"move_limit": 2})
    assert wandering.probabilities(start) == {"wait": 0.5, "step": 0.5, "leap": 0}
    assert wandering.outlook(start).success.probability == pytest.approx(1 / 2 * 1 / 3, abs=0.07)


def test_a_table_is_learned_among_possible_moves(robot_of):
    robot = robot_of(STONES, agent="{train: {episodes: 300}}", **LEAPING)
    assert [move.action for move in play(robot, 0).moves] == ["step", "leap"]


def test_a_move_that_is_not_possible_gets_no_figure(stones):
    start = stones.begin(0)
    assert stones.outlook(start, ["step", "leap"]).success.probability == 1
    for moves in (["leap"], ["wait", "leap"]):
        with pytest.raises(Unanswerable, match="not_possible"):
            stones.outlook(start, moves)


def test_a_visitor_is_told_that_a_move_is_not_possible(stones, folder):
    visitor = visitor_of(stones, folder)
    refused = visitor.order("leap")
    assert "not possible" in refused.text
    assert (refused.status, refused.episode.moves) == ("declined", ())
    visitor.ask("step")
    reply = visitor.ask("why_not", foil="leap")
    assert reply.text == "I did not leap because that move was not possible there."
    assert (reply.status, reply.chances) == ("answered", {})
    assert [figure.name for figure in visitor.ask("why").figures] == ["step", "wait"]
    always = visitor.request(Request("chance", moves=("leap",), manner="always"))
    assert always.text.startswith("If I always leapt where I could")


def test_a_draw_is_told_from_exploration(ladder, folder):
    agent = "{callable: zoo:ladder_odds, returns: probabilities, sample: true, explore: %s}"
    robot = ladder(agent=agent % 0.5)
    causes = Counter(robot.move(robot.begin(seed)).cause for seed in range(400))
    assert causes["drawn"] / 400 == pytest.approx(0.5 * 0.25, abs=0.05)
    assert causes["explored"] / 400 == pytest.approx(0.5 * 0.5, abs=0.06)
    visitor = visitor_of(robot, folder)
    visitor.until("drawn")
    text = visitor.text("why")
    assert "I draw each move by its probability" in text
    assert "explor" not in text


def test_a_dropped_id_is_played_by_its_successor(robot_of):
    keys = {"agent": "{callable: zoo:first}", "success": "{states: [47]}", "move_limit": 5}
    robot = robot_of("gymnasium: CliffWalking-v0", **keys)
    assert robot.move(robot.begin(0)).after == "24"


@pytest.mark.parametrize(
    ("world", "keys", "message"),
    [
        (CAR, {"agent": "{callable: controllers:smoothed}"}, r"has memory.*agent: \{class:"),
        (SLIDER, {"agent": "{class: controllers:Locked}"}, "cannot be copied"),
        (SLIDER, {"agent": "{callable: controllers:Repeater}"}, "Name it by `class`"),
        (SLIDER, {"agent": "{callable: zoo:ladder_odds}"}, "Expected .* array of size 1"),
        (SLIDER, {"actions": "[pull, push]"}, r"continuous. .*`pull: \{value: \[-1.0\]\}`"),
        (SLIDER, {"actions": "{a: {value: 1}, b: walk}"}, "actions.b: This action has no `value`"),
        (SLIDER, {"actions": "{a: {value: 1}, b: {value: 2}}"}, "'b' holds 2, .* from -1 to 1"),
        (SLIDER, {"actions": "{a: {value: 1}, b: {value: [0,5]}}"}, "has 2 numbers"),
        (STONES, {"actions": POINTS}, "take no `value`"),
        (STONES, {"agent": "{callable: controllers:leap}"}, "mask rules out"),
        ("grid: SG", {"agent": "{class: a:B}", "success": None}, "needs a `gymnasium` world"),
    ],
)
def test_a_faulty_file_is_refused_with_the_cause(robot_of, world, keys, message):
    with pytest.raises(UserError, match=message):
        robot_of(world, **keys)
