import json
import re

import pytest
from typer.testing import CliRunner

from bot.cli.commands import app
from policies.errors import UserError
from tests.support import robowhy

KEYS = ["q", "policy", "verified", "memory", "learning", "introspection"]


def run(*args):
    return CliRunner().invoke(app, list(map(str, args)), catch_exceptions=False).stdout


@pytest.fixture
def scenario(tmp_path):
    def write(text):
        (tmp_path / "mine.yml").write_text(text)
        return tmp_path / "mine.yml"

    return write


def test_what_train_stores_is_what_later_commands_use(tmp_path):
    def output(*args):
        done = robowhy(*args, "--json", env={"ROBOWHY_HOME": tmp_path})
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    trained = output("train", "navigation", "--episodes", 1, "--seed", 3)
    assert (trained["episodes"], trained["seed"]) == (1, 3)
    cells = [cell for row in output("table", "navigation").values() for cell in row.values()]
    tried = [cell for cell in cells if cell["memory"] is not None]
    assert 0 < len(tried) <= trained["steps"] < len(cells)
    assert all(cell["verified"] is not None for cell in cells)
    assert all(cell["q"] is None for cell in cells if cell not in tried)


def test_the_table_obeys_the_bellman_equation():
    table = json.loads(run("table", "--explore", 0.2, "--slip", 0.3, "--json"))
    assert len(table) == 15
    assert list(table["0,0"]["east"]) == KEYS

    def value(state):
        return sum(cell["policy"] * cell["verified"] for cell in table[state].values())

    assert sorted(c["policy"] for c in table["3,2"].values()) == pytest.approx([0.05] * 3 + [0.85])
    expected = 0.7 * 1 + 0.1 * (value("3,1") + value("2,2") + 0)
    assert table["3,2"]["south"]["verified"] == pytest.approx(expected)


def test_the_table_reads_well_without_json():
    lines = run("table", "navigation").splitlines()
    assert lines[0].split() == ["state", "action", "Q", "picked", *KEYS[2:]]
    assert any(re.fullmatch(r" +straight \* +1\.000 +92\.5% +100% .*", line) for line in lines)
    assert "Chances of success with 10% exploration and a limit of 4 moves." in lines


def test_a_name_cannot_steer_the_terminal(scenario):
    path = scenario('world: {rooms: {"a\\e[2Jb": {go: end}}, goals: end}')
    assert "a [2Jb" in run("table", path)


def test_train_says_how_well_the_agent_does(scenario):
    said = run("train", scenario("world: {grid: [S.G]}"), "--episodes", 200)
    assert "200 episodes of SARSA from seed 0" in said
    assert "chance of success is 100%, with no exploration" in said


def test_train_says_what_to_try_when_the_agent_never_succeeds(scenario):
    assert "move_limit" in run("train", scenario("{world: {grid: [S..G]}, move_limit: 2}"))


def test_a_world_without_known_transitions_has_no_table(scenario):
    path = scenario(
        "world: {gymnasium: FrozenLake-v1, exact: false}\n"
        "success: {final_reward_above: 0}\nagent: {train: {episodes: 20}}"
    )
    assert json.loads(run("train", path, "--json"))["steps"] >= 20
    with pytest.raises(UserError, match="needs a world with known transitions"):
        run("table", path)


def test_more_agents_are_pooled_from_a_folder_with_packages_of_its_own(tmp_path):
    for package in ("policies", "bot", "actions"):
        (tmp_path / package).mkdir()
        (tmp_path / package / "__init__.py").write_text("raise SystemExit('not ours')")
    before = sorted(tmp_path.rglob("*"))
    done = robowhy("audit", "navigation", "--agents", 3, "--json", cwd=tmp_path)
    found = json.loads(done.stdout)
    assert [agent["seed"] for agent in found["agents"]] == [0, 1, 2]
    *each, pooled = (
        part["estimators"]["memory"]["against"]["verified"] for part in (*found["agents"], found)
    )
    assert len({gap["mse"] for gap in each}) == 3
    assert pooled["mse"] == pytest.approx(sum(gap["mse"] for gap in each) / 3)
    assert pooled["worst_error"] == max(gap["worst_error"] for gap in each)
    assert sorted(tmp_path.rglob("*")) == before


def test_the_report_shows_the_terminals_figures_and_its_plots(scenario, tmp_path, browser):
    path = scenario(
        "title: <i>Hall</i>\n"
        "world: {rooms: {hall: {$a_$: end, <b>: pit}}, goals: end, hazards: pit}"
    )
    said = run("audit", path, "--report", tmp_path / "report.html")
    page = browser.new_page()
    page.goto((tmp_path / "report.html").as_uri())
    assert page.inner_text("h1") == "Audit: <i>Hall</i>"
    assert page.locator("dt").all_inner_texts() == [
        "verified",
        "memory",
        "learning",
        "introspection",
    ]
    assert page.inner_text("strong").startswith("Trust verified")
    assert "estimators are about equally close" in page.inner_text("body")  # Both are exact here.
    rows = [" ".join(row.split()) for row in page.locator("tbody tr").all_inner_texts()]
    assert len(rows) == 11
    assert set(rows) <= {" ".join(line.split()) for line in said.splitlines()}
    assert page.locator("figcaption").all_inner_texts()[-2:] == ["$a_$", "<b>"]
    assert page.evaluate("[...document.images].filter(image => image.naturalWidth).length") == 8


@pytest.mark.parametrize(
    ("name", "message"), [("mine.yml", "name of an .html file"), ("no/such.html", "no folder")]
)
def test_a_bad_place_for_the_report_is_refused(tmp_path, name, message):
    with pytest.raises(UserError, match=message):
        run("audit", "--report", tmp_path / name)
