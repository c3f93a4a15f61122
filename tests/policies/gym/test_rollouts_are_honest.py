"""Hidden luck, fixed outcomes, and progress that does not show."""

from pathlib import Path

import pytest

from policies.analysis.performance import success_rate
from tests.actions.visitor import Visitor

PUZZLES = Path(__file__).with_name("puzzles.py")
ADMISSION = "may know things that I cannot see"


@pytest.fixture(scope="module")
def scenario(folder):
    def scenario(kind, options="", actions="[left, right]"):
        path = folder / f"{kind} {options.replace(':', '')}.yml"
        path.write_text(
            f'world: {{gymnasium: "{PUZZLES}:{kind}", options: {{{options}}}}}\n'
            f'agent: {{callable: "{PUZZLES}:second"}}\nactions: {actions}\n'
            "success: {final_reward_above: 0}\nmove_limit: 10\n"
        )
        return path

    return scenario


def test_a_hidden_prize_is_drawn_again_for_each_rollout(scenario):
    endings, chances = set(), []
    for seed in range(6):
        visitor = Visitor(scenario("Doors"), seed)
        reply = visitor.ask("chance")
        assert ADMISSION not in reply.text
        chances.append(reply.chances["overall"])
        endings.add(visitor.ask("step", count=2).episode.ending)
    assert endings == {"success", "failure"}
    assert chances == pytest.approx([0.75] * 6, abs=0.08)
    assert sum(chances) / 6 == pytest.approx(0.75, abs=0.025)


def test_what_it_has_seen_since_is_not_drawn_again(scenario):
    found = {}
    for seed in range(6):
        visitor = Visitor(scenario("Doors", "sign: true"), seed)
        visitor.ask("step")
        chance = visitor.robot.outlook(visitor.episode).success
        found[visitor.episode.state] = chance.probability, chance.fixed
    assert found == {"3": (1, True), "5": (0, True)}


@pytest.mark.parametrize("shows_wind", [True, False])
def test_hidden_luck_that_cannot_be_drawn_again_is_admitted(scenario, shows_wind):
    visitor = Visitor(scenario("Throw", f"shows_wind: {shows_wind}"))
    assert (ADMISSION in visitor.text("chance")) != shows_wind
    visitor.ask("step")
    assert (ADMISSION in visitor.text("why")) != shows_wind


def test_an_outcome_with_no_luck_in_it_is_called_fixed(scenario):
    visitor = Visitor(scenario("Lock", actions="[wait, turn]"))
    reply = visitor.ask("chance")
    assert reply.text.endswith("Nothing random is left, so the outcome is fixed.")
    assert "a 100% probability" in reply.text
    assert "I played it through" in visitor.text("confidence")
    assert success_rate(visitor.robot).fixed
    assert visitor.robot.route(visitor.episode).actions == ("turn",) * 3


def test_unseen_progress_is_not_called_standing_still(scenario):
    visitor = Visitor(scenario("Lock", actions="[wait, turn]"))
    assert visitor.text("step") == "I chose to turn. Nothing that I can see has changed."


def test_the_length_that_matters_is_exact_where_the_outcome_is_fixed(scenario):
    visitor = Visitor(scenario("Lock", actions="[wait, turn]"))
    visitor.ask("step")
    # Three of its ten moves must be turns.
    assert visitor.text("why_not", foil="wait").endswith(
        "Waiting for one move would not have mattered, but had I kept that up for eight moves, "
        "my chance of completing the task would be 0%, not 100%."
    )
