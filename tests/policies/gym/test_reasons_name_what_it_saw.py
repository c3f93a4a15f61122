"""State-based reasons and summaries in worlds that are played by rollouts."""

import re
from pathlib import Path
from threading import Event

import pytest

from actions.dialogue.anticipation import anticipate, attending
from actions.language.requests import Request
from policies.errors import UserError
from policies.progress import guessing
from tests.actions.visitor import Visitor
from tests.support import ROOT

PUZZLES = Path(__file__).with_name("puzzles.py")


@pytest.fixture(scope="module")
def rover(folder):
    """It has charged once, since its battery was at 45."""
    paths = {}

    def rover(kind="Rover", agent="drive", more="", **settings):
        path = paths.setdefault((kind, agent, more), folder / f"rover{len(paths)}.yml")
        path.write_text(
            f'world: {{gymnasium: "{PUZZLES}:{kind}"}}\nactions: [charge, drive]\n'
            f'agent: {{callable: "{PUZZLES}:{agent}"}}\nsuccess: {{final_reward_above: 0}}\n'
            f"move_limit: 40\nrollouts: {{count: 50, processes: 1}}\n{more}"
        )
        visitor = Visitor(path, **settings)
        visitor.ask("step")
        return visitor

    return rover


DESCRIBED = f'describe: "{PUZZLES}:describe"\n'


def test_the_key_of_a_dict_names_the_reading_that_decided(rover):
    visitor = rover()
    reply = visitor.ask("why")
    assert reply.text.startswith("I charged because the battery level was below 50.")
    # The fifth drive takes 45 below 0.
    assert "had I kept that up for five moves" in reply.text
    assert (reply.chances["kept_up"], reply.chances["charge"]) == (0, 1)
    assert reply.illustration.figures[-1].actions == ("drive",) * 5
    assert "Driving once is fine, but for five moves" in visitor.request(Request("simpler")).text
    assert "with this changed, I mostly chose to drive" in visitor.text("more")
    assert "first value of the wind is" in visitor.text("where")


def test_the_source_of_a_figure_is_that_of_the_figure_that_was_said(rover):
    visitor = rover()
    said = re.search(r"instead of (over \d+%)", visitor.text("why"))[1]
    assert visitor.text("confidence").startswith(f"My figure of {said} for charging")


def test_it_names_the_change_that_would_make_it_choose_otherwise(rover):
    reply = rover().request(Request("would_change", moves=("charge",)))
    assert reply.text.startswith(
        "Charging can become my first choice if the battery level is below"
    )


def test_only_goal_driven_reasons_can_be_asked_for(rover):
    assert "battery" not in rover(reasons="goal").text("why")


def test_numbers_without_names_are_never_given_as_reasons(rover):
    visitor = rover("flat_rover")
    assert visitor.text("why").startswith("I charged because it is my first choice there.")
    assert "reading" not in visitor.text("where").casefold()


def test_describe_gives_features_which_the_file_words(rover):
    worded = DESCRIBED + "features: {flat: {yes: my battery is low}}"
    assert (
        rover("flat_rover", more=worded)
        .text("why")
        .startswith("I charged because my battery was low.")
    )
    visitor = rover("flat_rover", more=DESCRIBED)
    assert visitor.text("why").startswith('I charged because "flat" was true.')
    assert re.search("the weather is (fair|foul)", visitor.text("where"))


def test_describe_must_not_give_measurements(rover):
    with pytest.raises(UserError, match=r"feature 'battery' the value .*45.*into a few bands"):
        rover("flat_rover", more=f'describe: "{PUZZLES}:measure"')


def test_describe_also_serves_a_world_with_known_transitions(robot_of):
    describe = f'"{PUZZLES}:describe_lake"'
    robot = robot_of("gymnasium: FrozenLake-v1", agent="{q_table: q.csv}", describe=describe)
    assert robot.features(robot.begin(0, "9"))["row"] == "lower"


def test_the_answer_to_why_is_worked_out_while_the_visitor_reads(rover, monkeypatch):
    visitor = rover(seed=8)
    with attending(visitor.conversation.settings.scenario):
        assert anticipate(visitor.conversation) is None
    anticipate(visitor.conversation).join()
    monkeypatch.setattr(visitor.robot.world.worker, "call", None)
    assert "kept that up" in visitor.text("why")


def test_a_guess_gives_way_to_a_real_turn(rover, monkeypatch):
    visitor, calls = rover(seed=9), []
    monkeypatch.setattr(visitor.robot.world.worker, "call", lambda name, **_: calls.append(name))
    guess = anticipate(visitor.conversation)
    with attending(visitor.conversation.settings.scenario):
        guess.join()
    assert not calls


def test_a_guess_gives_way_to_a_picture(rover):
    visitor, interrupted = rover(seed=10), Event()
    with guessing(interrupted):
        visitor.robot.outlook(visitor.episode)
    assert not interrupted.is_set()
    visitor.robot.scene(visitor.episode)
    assert interrupted.is_set()


def test_a_summary_says_how_much_it_covers_and_counts_its_exceptions():
    visitor = Visitor(ROOT / "examples/taxi/taxi.yml")
    table = visitor.robot.policy.table()
    south, bearing = table.best[:, 0], table.features["north_south"]
    fits = (bearing == "passenger south") | (bearing == "destination south")
    assert visitor.text("when", action="south").endswith(
        "when the passenger is to my south, or when the destination is to my south: that covers "
        f"{sum(south & fits)} of the {sum(south)}, but also {sum(fits & ~south)} in which I choose "
        "otherwise."
    )


def test_a_controller_claims_no_aim_and_no_haste():
    visitor = Visitor(ROOT / "examples/cliff_walking/cliff_walking.yml")
    answers = []
    while not visitor.ask("step").episode.ending:
        answers += [visitor.text("why_not", foil=foil) for foil in visitor.robot.actions]
    assert any("happens to take fewer moves" in answer for answer in answers)
    assert not [a for a in answers if re.search("because it has|my way takes", a)]
