"""A robot that has only a log replays its runs, counts them, and declines the rest."""

from dataclasses import replace

import pytest

from actions.dialogue.turn import welcome
from actions.language.requests import Rate, Request
from bot.host.shortfall import warning
from policies.errors import UserError
from tests.actions.visitor import Visitor


@pytest.fixture(scope="module")
def scenario(tmp_path_factory):
    """From the hall, left wins 12 of 31 runs and right loses 9. Up is never tried."""
    folder, rows = tmp_path_factory.mktemp("logs"), ["episode,state,action,next_state,ending,door"]
    for run in range(31):
        ending = "exit,success" if run < 12 else "stairs,failure"
        rows += [f"{run},hall,left,kitchen,,open", f"{run},kitchen,right,{ending},shut"]
    rows += [f"{run},hall,right,stairs,failure,open" for run in range(31, 40)]
    (folder / "runs.csv").write_text("\n".join(rows))
    (folder / "s.yml").write_text(
        "world: {logs: runs.csv}\nactions: [left, right, up]\nplace: in the {state}"
    )
    return folder / "s.yml"


def test_a_chance_comes_with_its_count_its_interval_and_a_caveat(scenario):
    reply = Visitor(scenario).says("what_if", "what if you went [left](action)?")
    assert reply.text == (
        "In 31 recorded runs in which I moved left here, I succeeded 12 times (39%, in the long "
        "run very likely 23% to 57%). These are records, not experiments."
    )
    assert reply.chances["left"] == 12 / 31


def test_going_on_replays_the_run_that_the_seed_numbers(scenario):
    visitor = Visitor(scenario, seed=11)
    for ending in ("success", "failure"):
        visitor.request(Request("step", detail="to_end"))
        assert [move.action for move in visitor.episode.moves] == ["left", "right"]
        assert visitor.episode.ending == ending
        visitor.ask("reset")


def test_why_gives_both_counts_and_no_motive(scenario):
    visitor = Visitor(scenario)
    visitor.ask("step")
    reply = visitor.ask("why")
    assert reply.text.startswith("My records do not say why I moved left.")
    assert "because" not in reply.text
    assert reply.chances == {"left": 12 / 31, "right": 0}
    assert "moving up is untried there" in visitor.text("why_not", foil="up")


def test_a_review_splits_the_change_by_the_records(scenario):
    visitor = Visitor(scenario)
    visitor.ask("step")
    reply = visitor.request(Request("review", detail="progress"))
    assert reply.chances == {"before": 12 / 40, "after": 12 / 31}
    assert reply.text.endswith("These are records, not experiments.")


@pytest.mark.parametrize(
    "asked",
    [
        Request("command", moves=("right",)),
        Request("chance", moves=("left", "right")),
        Request("chance", changes=(Rate("slip", 0.5),)),
        Request("chance", moves=("left",), manner="always"),
        Request("optimal"),
        Request("shortest"),
    ],
)
def test_what_needs_a_simulator_is_declined_with_that_reason(scenario, asked):
    visitor = Visitor(scenario)
    reply = visitor.request(asked)
    assert (reply.status, visitor.episode.moves) == ("declined", ())
    assert "needs a simulator" in reply.text


def test_settings_that_would_change_the_runs_are_refused(scenario):
    with pytest.raises(UserError, match="Recorded runs cannot be played anew"):
        Visitor(scenario, explore=0.1)
    other = scenario.with_name("trained.yml")
    other.write_text("world: {logs: runs.csv}\nagent: {train: {episodes: 5}}")
    with pytest.raises(UserError, match="line 2, agent: A log alone says"):
        Visitor(other)


def test_a_log_that_can_tell_little_draws_a_warning(scenario, tmp_path):
    assert warning(Visitor(scenario).robot) is None
    rows = [f"{run},{run}.25,go,end,{'failure' if run else ''}" for run in range(120)]
    (tmp_path / "runs.csv").write_text("\n".join(["episode,state,action,next_state,ending", *rows]))
    (tmp_path / "s.yml").write_text("world: {logs: runs.csv}")
    told = warning(Visitor(tmp_path / "s.yml").robot)
    for cause in ("one run with no ending", "0 of the log's 119 runs", "occurs only once"):
        assert cause in told


def test_the_next_scenario_does_not_inherit_the_estimator_of_a_log(scenario):
    visitor = Visitor(scenario)
    reply, _ = welcome(replace(visitor.turn, scenario="island"), visitor.conversation)
    assert (visitor.conversation.settings.estimator, reply.settings.estimator) == (
        "memory",
        "verified",
    )


@pytest.mark.parametrize("detail", ["worst", "mistakes"])
def test_too_few_records_do_not_show_that_no_move_was_a_mistake(scenario, detail):
    visitor = Visitor(scenario)
    visitor.ask("step")
    assert visitor.request(Request("review", detail=detail)).text.startswith("I cannot call any")


def test_a_feature_that_was_not_logged_there_is_not_denied(scenario):
    visitor = Visitor(scenario)
    assert visitor.says("check", "is [the door open](thing)?").text.startswith("Yes")
    visitor.request(Request("step", detail="to_end"))
    assert visitor.says("check", "is [the door open](thing)?").status == "declined"


def test_it_does_not_invite_a_move_that_it_would_refuse(scenario):
    assert "Name a move" not in Visitor(scenario).text("abilities")
    assert "Name a move" in Visitor().text("abilities")
