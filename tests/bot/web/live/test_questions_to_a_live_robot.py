"""What a robot that drives itself says."""

import random
import re
import shutil

import pytest

from bot.web.catalog import ScenarioCatalog
from bot.web.maps import chance_map
from bot.web.views import view
from policies.errors import UserError
from policies.scenarios.loader import load_scenario
from tests.actions.visitor import Visitor
from tests.bot.web.live.reporting import Live, report, walk
from tests.support import ROOT

DOWN_THE_EDGE = walk("a", "3,0", "south", "3,1", "south", "3,2")
CHANCES = "chance", "what are your chances?"
NO_WORLD = "goal: delivering the parcel\nactions: [left, right]\n"


@pytest.fixture
def live(archive):
    live = Live(archive)
    live.send(*DOWN_THE_EDGE)
    return live


def test_an_earlier_moment_has_the_figures_of_a_simulated_robot_that_stands_there(live):
    simulated = Visitor(start="3,0")
    simulated.until("best")
    reply, expected = live.why(at=("a", 1)), simulated.ask("why")
    assert (reply.text, reply.chances) == (expected.text, expected.chances)
    assert reply.to_json()["live"] == {"episode": "a", "move": 1}


def test_a_follow_up_stays_with_its_question_and_a_new_question_moves_on(live):
    then = live.says(*CHANCES, at=("a", 1))
    more = live.says("source", "how sure are you?")
    assert more.text.startswith("As things stood after my first move: ")
    assert (more.episode, more.chances["overall"]) == (then.episode, then.chances["overall"])
    now = live.says("follow_up", "and [now](now)?")
    assert now.episode.state == "3,2"
    assert now.chances == Visitor(start="3,2").says(*CHANCES).chances != then.chances


@pytest.mark.parametrize(
    ("label", "text"),
    [
        ("step", "go on"),
        ("command", "go [west](action)"),
        ("reset", "start again"),
        ("stop", "stop"),
    ],
)
def test_an_order_is_declined_and_moves_nothing(live, label, text):
    reply = live.says(label, text)
    assert "I drive myself" in reply.text
    assert (reply.status, reply.question.kind, reply.episode.state) == ("declined", label, "3,2")


@pytest.mark.parametrize("text", ["stop, why did you do that?", "why did you do that? now stop"])
def test_a_stop_beside_a_question_is_never_passed_over(live, text):
    assert "nothing that you say here can stop me" in live.says("why", text).text


def test_it_never_invites_an_order(live):
    lines = [("plan", "what is your plan?"), ("affirm", "ok"), ("aside/greeting", "hello")]
    lines += [("abilities", "what can you do?"), ("where", "where are you?"), CHANCES]
    replies = [live.says(*line) for line in lines]
    live.send(report("a", 3, "3,2", "south", "3,3"))
    replies += [live.says(*line) for line in lines]
    for reply in replies:
        assert not re.search("(?i)go on|start again|shall i", f"{reply.text} {reply.suggestions}")


def test_before_the_first_report_it_claims_no_place(archive):
    live = Live(archive)
    assert live.says("where", "where are you?").text.startswith("I have not reported a move yet.")
    assert "reaching the green position" in live.says("goal", "what is your goal?").text


def test_a_move_that_the_agent_would_not_pick_has_no_cause(live):
    live.send(report("a", 3, "3,2", "north", "3,1"))
    reply = live.why()
    assert reply.text.startswith("I moved to the north, but I do not know why")
    assert reply.to_json()["move"]["cause"] == "unknown"
    assert reply.chances["north"] < reply.chances["south"]


def test_reported_q_values_are_the_ones_that_it_gives(archive):
    live = Live(archive, style="technical")
    live.send(report("a", 1, "3,2", "north", "3,1", q={"north": 0.75, "west": 0.25, "east": None}))
    assert live.why().text == (
        "I moved to the north because it has a Q-value of 0.75. By comparison, moving west has a "
        "Q-value of 0.25."
    )


def test_an_impossible_outcome_is_what_happened_and_a_flaw_of_the_model(live):
    answer = live.send(report("a", 3, "3,2", "south", "0,0"))
    assert "'south' from '3,2' cannot lead to '0,0'" in answer["flaws"][0]
    for line in (
        ("outcome", "why did you end up there?"),
        ("review/luck", "was it luck?"),
        CHANCES,
    ):
        reply = live.says(*line)
        assert "third move left me at position 0,0, which my model of the world says" in reply.text
        assert "0% probability that" not in reply.text
    assert reply.to_json()["move"]["impossible"]
    assert reply.chances == pytest.approx(Visitor(start="0,0").says(*CHANCES).chances)
    assert "flaw" not in live.why(at=("a", 2)).text


def test_a_run_that_was_stopped_early_says_so(live):
    assert live.send(report("a", 3, "3,2", "north", "3,1", ending="timeout"))["flaws"] == []
    assert "allowed 97 more moves" in live.says("ending", "why did you fail?").text


def test_a_slip_that_the_world_allows_is_no_flaw(archive):
    live = Live(archive, slip=0.1)
    assert live.send(report("a", 1, "3,0", "south", "2,0"))["flaws"] == []
    assert live.why().text.startswith("I tried to move to the south but I slipped.")


@pytest.mark.parametrize("scenario", ["island", "navigation", "arm"])
def test_any_sequence_of_the_worlds_states_can_be_explained_and_drawn(archive, scenario):
    live, rng = Live(archive, scenario), random.Random(scenario)
    mdp, catalog = load_scenario(scenario).world.mdp, ScenarioCatalog(scenario, print)
    lines = [("why", "why?"), ("review", "how did it go?"), ("ending", "why did it end?"), CHANCES]
    standing = [state for state, is_live in zip(mdp.states, mdp.live, strict=True) if is_live]
    ends = [mdp.states[row] for row in set(mdp.to[mdp.ending > 0])]
    for run, last in enumerate([*ends[:4], *rng.sample(standing, 3)]):
        steps = [part for _ in range(3) for part in (rng.choice(standing), rng.choice(mdp.actions))]
        ending = rng.choice([None, "success", "failure", "timeout"])
        live.send(*walk(run, *steps, last, ending=ending))
        for line in lines:
            reply = live.says(*line)
            assert reply.episode.state == last
            assert view(reply, None, catalog)["picture"].startswith("<svg")


def test_with_no_world_it_learns_its_figures_as_runs_end(archive, tmp_path):
    scenario = tmp_path / "courier.yml"
    scenario.write_text(NO_WORLD)
    live, catalog = Live(archive, scenario), ScenarioCatalog(str(scenario), print)
    live.send(report("now", 1, "hall", "left", "lift", features={"door": "open"}))
    first = live.why(at=("now", 1))
    assert "untried" in first.text
    assert first.chances == {}
    assert "open" in view(first, None, catalog)["before"]["picture"]
    assert chance_map(first)["states"] == []

    for run, ending in enumerate(["success", "failure", "success", "success"]):
        live.send(*walk(run, "hall", "left", "lift", "right", "office", ending=ending))
    later = live.why(at=("now", 1))
    assert "In four recorded runs in which I" in later.text
    assert later.chances["left"] == 3 / 4
    assert Live(archive, scenario).why(at=("now", 1)).text == later.text


def test_a_live_robot_whose_log_is_its_own_store_counts_each_run_once(archive, tmp_path):
    (tmp_path / "courier.yml").write_text(NO_WORLD)
    won, lost = (walk(end, "hall", "left", "lift", ending=end) for end in ("success", "failure"))
    Live(archive, tmp_path / "courier.yml").send(*won)
    (again := tmp_path / "later" / "courier.yml").parent.mkdir()
    again.write_text(NO_WORLD + "world: {logs: ../kept.db}")
    live = Live(archive, again)
    live.send(*lost)
    assert live.why().chances["left"] == 1 / 2


def test_a_file_that_merely_lacks_its_world_is_told_so(tmp_path):
    (path := tmp_path / "forgot.yml").write_text(NO_WORLD + "move_limit: 5")
    with pytest.raises(UserError, match="'world' is missing"):
        load_scenario(str(path))


def test_rollouts_start_from_the_reported_state(archive, tmp_path):
    shutil.copy(ROOT / "examples/vacuum/vacuum.py", tmp_path)
    (scenario := tmp_path / "vacuum.yml").write_text(
        "world: {gymnasium: 'vacuum:Vacuum'}\nmove_limit: 3\nsuccess: {info: clean}\n"
        "actions: [sweep, scrub]\nagent: {callable: 'sweeper:act'}"
    )
    (tmp_path / "sweeper.py").write_text("def act(observation):\n    return 0")
    live = Live(archive, scenario)
    live.send(report("a", 1, [1, 6], 0, [1, 5]))  # No reset begins with one dirty patch.
    # Each sweep cleans it half of the time, and two moves are left.
    assert live.says(*CHANCES).chances["overall"] == pytest.approx(0.75, abs=0.07)
    assert live.why().chances["sweep"] == pytest.approx(0.875, abs=0.07)
    with pytest.raises(UserError, match="no state called '4,5'"):
        live.send(report("a", 2, [1, 5], 0, [4, 5]))


def test_a_continuous_state_is_placed_too_and_a_hidden_one_is_refused(archive, tmp_path):
    (tmp_path / "pusher.py").write_text("def act(o):\n    return int(o[2] + o[3] > 0)")
    words = "move_limit: 30\nsuccess: {survive: true}\nagent: {callable: 'pusher:act'}\n"
    (pole := tmp_path / "pole.yml").write_text(words + "world: {gymnasium: CartPole-v1}")
    live = Live(archive, pole)
    live.send(*walk("a", [0.0, 0, 0, 0], 1, [0.0, 0, 0.01, 0], 1, [0.0, 0, 0.2, 3.0]))
    assert live.says(*CHANCES, at=("a", 1)).chances["overall"] == 1
    assert live.says(*CHANCES).chances["overall"] == 0  # It passes 0.209 radians on the next move.

    (cards := tmp_path / "cards.yml").write_text(
        "world: {gymnasium: Blackjack-v1}\nsuccess: {final_reward_above: 0}\n"
        "agent: {train: {episodes: 100}}"
    )
    with pytest.raises(UserError, match="cannot be put into a state that a live robot reports"):
        Live(archive, cards)
