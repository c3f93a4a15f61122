import ast
import sys
import venv

import pytest

from policies.errors import UserError
from tests.support import ROOT

BARE = """
import importlib.util, random, types
assert not importlib.util.find_spec("numpy") and not importlib.util.find_spec("rapidfuzz")

class Coin:
    action_space = observation_space = types.SimpleNamespace(n=2)
    def reset(self, seed=None):
        return 0, {}
    def step(self, action):
        return 1, random.random() < (0.1, 0.9)[action], True, False, {}
"""


def test_the_worker_keeps_to_python_3_7_and_the_standard_library():
    for path in [*(ROOT / "policies/gym/worker").glob("*.py"), ROOT / "policies/learning/td.py"]:
        for node in ast.walk(ast.parse(path.read_text(), feature_version=(3, 7))):
            if isinstance(node, ast.Import):
                assert {name.name.split(".")[0] for name in node.names} <= sys.stdlib_module_names
            elif isinstance(node, ast.ImportFrom) and not node.level:
                assert node.module.split(".")[0] in sys.stdlib_module_names


def test_the_worker_evaluates_no_type_that_python_3_7_cannot():
    generic = {"Callable", "Sequence", "Iterator", "list", "dict", "tuple", "set", "frozenset"}
    for path in [*(ROOT / "policies/gym/worker").glob("*.py"), ROOT / "policies/learning/td.py"]:
        tree = ast.parse(path.read_text())
        for node in ast.walk(tree):
            if isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING":
                node.body = []
            node.annotation = node.returns = None
        subscripted = [node.value for node in ast.walk(tree) if isinstance(node, ast.Subscript)]
        assert not generic.intersection(map(ast.unparse, subscripted)), path


def test_it_runs_in_an_interpreter_with_nothing_installed(robot_of, folder, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    venv.create(folder / "bare", symlinks=True)
    (folder / "generators.py").write_text(BARE)  # The worker has a module of that name too.
    robot = robot_of("gymnasium: generators:Coin", python="bare", agent="{train: {episodes: 200}}")
    episode = robot.begin(0)
    assert robot.best(episode) == ("1",)
    assert robot.chance(episode, "1", "verified").probability == pytest.approx(0.9, abs=0.05)
    assert not (folder / "__pycache__").exists()
    with pytest.raises(UserError, match=r"No module named 'gymnasium'.*Install it for .*bare"):
        robot_of("gymnasium: FrozenLake-v1", python="bare/bin/python")


def test_prints_do_not_disturb_the_answers(ladder, folder, capfd):
    script = folder / "chatty"
    script.write_text(f'#!/bin/sh\nprintf "Welcome"\nexec "{sys.executable}" "$@"\n')
    script.chmod(0o755)
    robot = ladder("NoisyLadder", python="chatty")
    assert robot.outlook(robot.begin(0)).success.probability == pytest.approx(0.51, abs=0.08)
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("trouble", "message"),
    [
        ("raise", r"ValueError: the rung is rotten \(in .*zoo\.py, line \d+\)"),
        ("crash", r"(?s)stopped without an answer \(Killed.*about to break"),
        ("hang", r"(?s)no sign of life for 1 seconds.*`timeout`.*about to break"),
    ],
)
def test_a_fault_is_a_clear_error_and_the_next_question_works(
    ladder, folder, monkeypatch, trouble, message
):
    robot = ladder("FragileLadder")
    episode = robot.begin(0)
    (folder / f"trouble-{trouble}").touch()
    if trouble == "hang":  # Only now: starting up may take longer than this.
        monkeypatch.setattr(robot.scenario.world.worker._child, "_timeout", 1)
    with pytest.raises(UserError, match=message):
        robot.outlook(episode)
    (folder / f"trouble-{trouble}").unlink()
    assert robot.outlook(episode).success.probability == pytest.approx(0.51, abs=0.08)


def test_a_program_that_is_no_interpreter_is_refused(ladder):
    with pytest.raises(UserError, match=r"Cannot run .*q\.csv: Permission denied"):
        ladder(python="q.csv")
    with pytest.raises(UserError, match=r"stopped without an answer \(exit code 1\)"):
        ladder(python="false")
