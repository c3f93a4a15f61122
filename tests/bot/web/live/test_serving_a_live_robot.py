"""One real server of the arm, its client, and its page in Chromium."""

import ast
import base64
import io
import json
import os
import subprocess
import sys
import wave
from pathlib import Path

import gymnasium
import numpy as np
import pytest
import requests
from PIL import Image
from playwright.sync_api import expect

from actions.settings import Settings
from bot.cli.reports.agents import value_table
from bot.web.guards import Access
from bot.web.live.options import check
from policies.assembly import load_robot
from policies.errors import UserError
from robot_bridge import robowhy_client
from robot_bridge.robowhy_client import Client
from tests.bot.web.browsing import answers, button, say, settled, world
from tests.bot.web.live.reporting import report, walk
from tests.serving import Server
from tests.support import ROOT, missing, program, until

TOKEN = "only-the-robot"
START = "3,3,none,middle"
ONE_CUBE = (START, "grab", "2,3,red,middle", "right", "2,3,red,right", "drop", "2,3,none,middle")


@pytest.fixture(scope="module")
def speech(tmp_path_factory):
    return tmp_path_factory.mktemp("speech")


@pytest.fixture(scope="module")
def server(model, tmp_path_factory, speech):
    program("espeak-ng")
    store = tmp_path_factory.mktemp("live") / "kept.db"
    options = "--report-token", TOKEN, "--store", store, "--save-speech", speech
    with Server("arm", "--live", *options) as running:
        yield running.ready()


def post(server, body, token=TOKEN):
    headers = {"Authorization": f"Bearer {token}"}
    return requests.post(f"{server.url}/live/moves", json=body, headers=headers, timeout=60)


def runs(server):
    return {run["episode"]: run for run in requests.get(f"{server.url}/live/runs").json()["runs"]}


def frame(server, episode, move):
    query = {"episode": episode, "move": move}
    drawn = requests.get(f"{server.url}/live/view", query).json()["view"]["picture"]
    return pixels(drawn.partition('href="')[2].partition('"')[0])


def pixels(address):
    return np.array(Image.open(io.BytesIO(base64.b64decode(address.partition(",")[2]))))


def test_the_arm_sorts_its_cubes_in_mujoco_and_says_why(server, visit, tmp_path, speech):
    python = os.environ.get("ROBOWHY_SB3_PYTHON") or missing("ROBOWHY_SB3_PYTHON's interpreter")
    table = value_table(load_robot("arm", explore=0))
    (tmp_path / "agent.json").write_text(json.dumps(table))
    client = requests.get(f"{server.url}/live/robowhy_client.py").text
    (tmp_path / "robowhy_client.py").write_text(client)
    page = visit()
    env = {"MUJOCO_GL": "egl", "ROBOWHY_REPORT_TOKEN": TOKEN, "PYTHONPATH": str(tmp_path)}
    options = "agent.json", "--url", server.url, "--pause", "0", "--seed", "1"
    command = [python, "-B", ROOT / "examples/mujoco_arm/sort.py", *options]
    done = subprocess.run(command, cwd=tmp_path, env=os.environ | env, capture_output=True)
    assert done.returncode == 0, done.stderr
    assert b"robowhy" not in done.stderr  # The physics did nothing that the model rules out.

    expect(page.locator(".status")).to_have_text("Success")
    expect(page.locator(".caption")).to_contain_text("Move 18: I dropped an object. My best move.")
    red, green, blue = pixels(world(page).locator("image").get_attribute("href")).T.astype(int)
    middle = len(red) // 2
    assert np.nonzero((red > 150) & (blue < 80) & (green < 70))[0].min() > middle
    assert np.nonzero((blue > 150) & (red < 70))[0].max() < middle

    say(page, "why did you do that?")
    assert (
        answers(page)
        .last.inner_text()
        .startswith("I dropped an object because it has a 100% probability of completing the task")
    )
    written = until(lambda: [file for file in speech.glob("*.wav") if file.stat().st_size])
    with wave.open(str(written[0])) as spoken:
        assert spoken.getnframes() > spoken.getframerate()


def test_the_page_follows_and_a_question_is_about_what_was_seen(server, visit):
    moves, page = walk("<b>seen</b>", *ONE_CUBE), visit()
    post(server, [report("fall", 1, "2,3,red,middle", "drop", "misplaced"), moves[0]])
    caption = page.locator(".caption")
    expect(caption).to_contain_text("Move 1: I grabbed an object")
    expect(button(page, "Step")).to_have_count(0)

    page.get_by_label("Your message").fill("why did you do that?")
    post(server, moves[1:])
    page.wait_for_timeout(600)
    page.keyboard.press("Enter")
    settled(page)
    expect(answers(page).last).to_contain_text("I grabbed an object because")
    expect(page.locator(".moment").last).to_have_text("<b>seen</b>, after move 1")
    expect(caption).to_contain_text("Move 3: I dropped an object")

    page.get_by_label("Run", exact=True).select_option(label="fall (failed)")
    expect(page.locator(".status")).to_have_text("Failed")
    say(page, "why did you fail?")
    expect(answers(page).last).to_contain_text("I do not know why I made that move")
    page.get_by_label("Move", exact=True).fill("0")
    expect(caption).to_contain_text("No move yet")
    button(page, "Live").click()
    expect(caption).to_contain_text("Move 3")


def test_a_visitor_can_neither_move_it_nor_switch_it(server):
    post(server, walk("still", *ONE_CUBE))
    for reply in (server.say("v", "go left"), server.say("v", press={"do": "step"})):
        assert "I drive myself" in reply["text"]
        assert reply["live"] == {"episode": "still", "move": 3}
    assert server.post(sender="v", metadata={"press": {"scenario": "island"}}).status_code == 400
    unseen = {"live": {"episode": "still", "move": 4}}
    assert server.post(sender="v", message="why?", metadata=unseen).status_code == 404


GOOD = report("refused", 1, START, "left", "3,3,none,left")


@pytest.mark.parametrize(
    ("body", "token", "status", "cause"),
    [
        (GOOD, "", 401, "--report-token"),
        (GOOD | {"move": 2}, TOKEN, 409, "gap"),
        (GOOD | {"action": "jump"}, TOKEN, 422, "no action called 'jump'"),
        (GOOD | {"endng": "success"}, TOKEN, 400, "unknown field `endng`"),
        (GOOD | {"image": "aGVsbG8="}, TOKEN, 400, "PNG or JPEG"),
        (GOOD | {"image": "A" * 400_000}, TOKEN, 413, "262,144 bytes"),
        ([GOOD] * 501, TOKEN, 413, "500 moves"),
        ([], TOKEN, 400, "empty"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_bad_report_gets_a_status_and_its_cause(server, body, token, status, cause):
    answer = post(server, body, token)
    assert (answer.status_code, cause in answer.json()["error"]) == (status, True)
    assert "refused" not in runs(server)


@pytest.mark.parametrize(
    ("token", "access", "cause"),
    [
        (None, Access("0.0.0.0", no_token=True), "secret for the robot alone"),
        (None, Access(allow_hosts=("lab.example.org",)), "secret for the robot alone"),
        ("same", Access("0.0.0.0", "same"), "must differ"),
    ],
)
def test_a_shared_server_needs_a_token_that_no_page_holds(token, access, cause):
    with pytest.raises(UserError, match=cause):
        check(Settings(live=True), token, access, walks=False, operator_token=None)


def test_the_client_carries_on_past_what_cannot_be_reported(server, caplog):
    noise = np.random.default_rng(0).integers(0, 256, (401, 401, 3), np.uint8)
    with Client(server.url, TOKEN) as robot:
        robot.begin("bad action")
        robot.report(*ONE_CUBE[:3], image=b"no image")
        robot.report(ONE_CUBE[2], "jump", ONE_CUBE[4])
        robot.report(*ONE_CUBE[4:], ending="timeout")
        robot.report(object(), "grab", START, ending="failure")
        robot.report(noise, "grab", START, ending="failure")
        robot.report(*ONE_CUBE[:3], ending="timeout", image=bytes(3_000_000))
        robot.begin("good")
        robot.report(*ONE_CUBE[:3], q=np.array([1, np.nan, 0, 0]), image=noise)
        answer = robot.ask("why?")
    assert (runs(server)["bad action"]["moves"], robot.lost) == (1, 4)
    assert "no action called 'jump'" in caplog.text
    assert answer.facts["live"] == {"episode": "good", "move": 1}
    assert (frame(server, "good", 1) == noise[::2, :400:2]).all()  # It was halved to fit.


class Arm(gymnasium.Env):
    """Plays ONE_CUBE."""

    observation_space, action_space = gymnasium.spaces.Text(20), gymnasium.spaces.Discrete(4)

    def reset(self, **options):
        self.states = list(ONE_CUBE[2::2])
        return START, {}

    def step(self, action):
        return self.states.pop(0), 0.0, False, not self.states, {}


def test_a_wrapped_environment_reports_each_episode_as_a_run(server):
    robot, known = Client(server.url, TOKEN), set(runs(server))
    env = robot.wrap(Arm())
    assert isinstance(env, gymnasium.Env)
    for actions in ([0, 3, 1], [0]):
        assert env.reset(seed=1) == (START, {})
        for action in actions:
            env.step(np.int64(action))
    env.close()
    new = [(run["moves"], run["ending"]) for name, run in runs(server).items() if name not in known]
    assert new == [(1, None), (3, "timeout")]


def test_the_client_is_python_3_7_with_no_packages(server):
    source = Path(robowhy_client.__file__).read_text()
    ast.parse(source, feature_version=(3, 7))
    use = f"r = Client({server.url!r}, {TOKEN!r}); r.begin('bare'); r.report(*{ONE_CUBE[:3]})"
    subprocess.run([sys.executable, "-I", "-S", "-c", f"{source}\n{use}"], check=True)
    assert runs(server)["bare"]["moves"] == 1  # It was sent as Python exited.


def test_a_kill_loses_no_acknowledged_move_and_the_client_catches_up(server):
    assert post(server, walk("acknowledged", *ONE_CUBE)).json()["stored"] == 3
    server.kill()
    robot = Client(server.url, TOKEN)
    for run in range(120):
        robot.begin(f"meanwhile {run}")
        for move in range(0, 6, 2):
            robot.report(*ONE_CUBE[move : move + 3])
    assert not robot.flush(0.1)
    server.restart()
    assert robot.flush(120)
    assert robot.lost == 0
    assert robot.ask("what did you do?", "acknowledged").facts["live"]["move"] == 3
    assert robot.ask("what did you do?", "meanwhile 0").facts["live"]["move"] == 3
    assert [run["moves"] for run in runs(server).values()] == [3] * 100
