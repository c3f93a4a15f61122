"""`chat`, `parse` and `paper`, run as a user runs them."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import ROOT, robowhy


@pytest.mark.parametrize(
    ("args", "cure"),
    [
        (["chat", "iland"], "Did you mean 'island'?"),
        (["parse", "navigaton"], "Did you mean 'navigation'?"),
        (["chat", "navigation", "--start", "front left"], "Did you mean 'front_left'?"),
        (["chat", "--estimator", "memroy"], "Did you mean 'memory'?"),
        (["chat", "--json", "--style", "tecnical"], "Did you mean 'technical'?"),
    ],
)
def test_an_unknown_name_gets_did_you_mean(args, cure):
    result = robowhy(*args)
    assert (result.returncode, result.stdout) == (2, "")
    assert cure in result.stderr
    assert "Traceback" not in result.stderr


def test_chat_prints_one_json_line_for_each_input_and_no_logs(model):
    lines = "\ufeffgo on\r\n\nwhy not east?\nwhat if you went west?"
    result = robowhy("chat", "--json", "--start", "3,0", "--seed", "4", stdin=lines)
    replies = [json.loads(line) for line in result.stdout.splitlines()]
    assert [reply["question"]["kind"] for reply in replies] == [
        "step", "out_of_scope", "why_not", "what_if",
    ]  # fmt: skip
    assert {reply["state"] for reply in replies} == {"3,1"}
    assert all(line.endswith("...") for line in result.stderr.splitlines())  # Only progress.


def test_paper_stages_eight_situations_beside_the_printed_answers():
    staged = json.loads(robowhy("paper", "--json").stdout)
    assert len(staged) == 8
    agreeing = next(each for each in staged if each["name"] == "navigation-straight")
    assert agreeing["human"] == agreeing["printed"]["human"] + "."
    report = robowhy("paper").stdout
    assert report.count("(staged)") == 8
    assert "Q-value of -0.411" in report


def test_the_wheel_works_in_a_folder_with_its_own_actions_and_data(model, tmp_path):
    uv, site, folder = Path(sys.executable).with_name("uv"), tmp_path / "site", tmp_path / "theirs"
    subprocess.run([uv, "build", "--quiet", "--wheel", "-o", tmp_path, ROOT], check=True)
    (wheel,) = tmp_path.glob("*.whl")
    install = [uv, "pip", "install", "--quiet", "--no-deps", "-p", sys.executable]
    subprocess.run([*install, "--target", site, wheel], check=True)
    for name in ("actions", "data", "bot"):
        (folder / name).mkdir(parents=True)
        (folder / name / "__init__.py").write_text("raise SystemExit('theirs was imported')")
    theirs = set(folder.rglob("*"))
    # A mark of the wheel's own data, and one that does not retrain the language model.
    scenario = site / "data" / "scenarios" / "navigation.yml"
    scenario.write_text(scenario.read_text().replace("move_limit: 4", "move_limit: 9"))

    result = robowhy(
        "chat", "navigation", stdin="how long will it take?\n", cwd=folder, env={"PYTHONPATH": site}
    )
    assert "I have 9 moves left" in " ".join(result.stdout.split())
    assert set(folder.rglob("*")) == theirs
