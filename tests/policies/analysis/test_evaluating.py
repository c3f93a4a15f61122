"""An evaluation agrees with figures that are worked out by hand, or by another of its methods."""

import json

import pytest
from typer.testing import CliRunner

from bot.cli.commands import app
from policies.analysis.evaluation.comparing import compare
from policies.analysis.evaluation.run import evaluate
from policies.assembly import load_robot
from tests.support import ROOT

ROOMS = """
world:
  rooms: {hall: {left: ledge, right: stairs}, ledge: {left: exit, right: pit},
          stairs: {left: exit, right: stairs}}
  goals: exit
  hazards: pit
  slip: 0.1
move_limit: 3
"""
LAKE = "world: {gymnasium: FrozenLake-v1, exact: %s}\nsuccess: {final_reward_above: 0}\n"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("evaluating")
    for name, hall in (("bold", "1,0"), ("careful", "0,1")):
        (folder / f"{name}.csv").write_text(f"room,left,right\nhall,{hall}\nledge,1,0\nstairs,1,0")
        (folder / f"{name}.yml").write_text(f"{ROOMS}agent: {{q_table: {name}.csv}}")
    table = f"agent: {{q_table: {ROOT}/examples/frozen_lake/q.csv, explore: %s}}"
    for exact in ("yes", "no"):
        for explore in (0, 0.2):
            (folder / f"{exact}{explore}.yml").write_text(LAKE % exact + table % explore)
    rows = ["1,a,go,b,", "1,b,go,c,success", "2,a,go,b,", "2,b,jump,<pit>,failure"]
    rows += ["3,a,go,b,", "3,b,jump,<pit>,failure", "4,a,jump,a,timeout"]
    (folder / "runs.csv").write_text("\n".join(["episode,state,action,next_state,ending", *rows]))
    (folder / "logged.yml").write_text("world: {logs: runs.csv}")
    return folder


def evaluated(folder, name):
    return evaluate(load_robot(str(folder / f"{name}.yml")))


def test_the_ways_to_fail_are_exact_where_transitions_are_known(folder):
    found = evaluated(folder, "bold")
    ways = [(way.ending, way.state, way.action, way.chance.probability) for way in found.ways]
    assert ways == [
        ("failure", "ledge", "left", pytest.approx(0.9 * 0.1)),
        ("timeout", "stairs", None, pytest.approx(0.1**3)),
    ]
    assert found.ways[0].cause == "slipped"
    assert found.success.probability == pytest.approx(1 - 0.09 - 0.001)
    assert found.best.probability == pytest.approx(1 - 0.1 * 0.1 - 0.9 * 0.1**2)
    assert [episode.ending for episode in found.examples] == ["success", "failure"]


@pytest.mark.parametrize("sign", [1, -1])
def test_the_gap_between_two_agents_is_put_where_they_differ(folder, sign):
    comparison = compare(*[evaluated(folder, name) for name in ("bold", "careful")][::sign])
    [difference] = comparison.differences
    assert (difference.state, comparison.differing, comparison.among) == ("hall", 1, 3)
    # The stairs give 0.99 and the ledge 0.9, and the choice moves 0.8 of the runs between them.
    assert difference.gain == pytest.approx(sign * 0.8 * 0.09) == comparison.gap


def test_rollouts_agree_with_the_exact_evaluation(folder):
    exact, played = (
        [evaluated(folder, f"{kind}{explore}") for explore in (0, 0.2)] for kind in ("yes", "no")
    )
    for truth, found in zip(exact, played, strict=True):
        for ending, chance in found.endings.items():
            assert chance.interval[0] <= truth.endings[ending].probability <= chance.interval[1]
    assert played[0].ways[0].state == exact[0].ways[0].state
    paired = compare(*played)
    assert paired.method == "paired"
    assert paired.interval[0] < compare(*exact).gap < paired.interval[1] < 0


def test_the_command_counts_a_log_and_writes_its_report(folder):
    report = folder / "report.html"
    arguments = ["evaluate", str(folder / "logged.yml"), "--report", str(report)]
    found = json.loads(CliRunner().invoke(app, [*arguments, "--json"]).stdout)
    assert (found["basis"], found["success_rate"], found["best_possible"]) == (
        "records",
        0.25,
        None,
    )
    assert [(way["state"], way["action"], way["share"]) for way in found["ways_to_fail"]] == [
        ("b", "jump", 0.5),
        ("a", None, 0.25),
    ]
    page = report.read_text()
    assert "A failure after 2 moves" in page and "&lt;pit&gt;" in page and "<pit>" not in page
    assert (
        "50.0%  I fail by jumping when I am in state b."
        in CliRunner().invoke(app, arguments).stdout
    )
