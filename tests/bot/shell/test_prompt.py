"""The shell in a real pseudo-terminal."""

import io
import json
import os
import subprocess

import pexpect

from policies.core.terminal import without_codes
from tests.support import ROBOWHY, ladder_scenario
from tests.virtual_nao import virtual_nao


def start(*args):
    program, *words = [*ROBOWHY, "chat", *args]
    env = {**os.environ, "TERM": "xterm", "COLUMNS": "100", "PROMPT_TOOLKIT_NO_CPR": "1"}
    shell = pexpect.spawn(
        program, words, env=env, encoding="utf-8", dimensions=(50, 100), timeout=120
    )
    shell.logfile_read = io.StringIO()
    return shell


def left_cleanly(shell):
    shell.expect(pexpect.EOF)
    shell.close()
    shown = shell.logfile_read.getvalue()
    return shell.exitstatus == 0 and not any(noise in shown for noise in ("Traceback", "Warning"))


def test_a_visit(model):
    shell = start("--start", "3,0", "--seed", "4")
    shell.expect("Moves left: 100")
    shell.expect("Loading Rasa")  # The world was drawn before it.
    shell.send("help\r")
    shell.expect("Ctrl-R searches")
    shell.send("go on\r")
    shell.expect("I am now at position 3,1")
    shell.send("why not north\x17east?\r")  # Ctrl-W rubs out a word.
    shell.expect("I did not move to the east")
    shell.send("\x1b[A\r")  # Up, for the same again.
    shell.expect("I did not move to the east")
    shell.sendeof()
    assert left_cleanly(shell)


def test_ctrl_c_leaves_even_while_rasa_loads(model):
    shell = start()
    shell.expect("Loading Rasa")
    shell.sendintr()
    assert left_cleanly(shell)


def test_a_resized_terminal_a_slow_answer_and_ctrl_c(model, tmp_path):
    shell = start(str(ladder_scenario(tmp_path, "SlowLadder")))
    shell.expect("you>")
    shell.setwinsize(50, 40)
    shell.send("what can you do?\r")
    shell.expect(r"(?s)robot>.*?try:")
    lines = without_codes(shell.after).splitlines()
    assert len(lines) > 3
    assert max(map(len, lines)) <= 40

    shell.setwinsize(50, 100)
    (tmp_path / "slow").touch()
    shell.send("what are your chances?\r")
    shell.expect("Playing it out")
    shell.sendintr()
    assert left_cleanly(shell)


def test_piped_chat_goes_on_after_an_error_and_shows_progress(model, tmp_path):
    command = [*ROBOWHY, "chat", "--json", ladder_scenario(tmp_path, "SlowLadder")]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, **pipes, text=True, bufsize=1) as chat:

        def answer(line):
            print(line, file=chat.stdin)
            return json.loads(chat.stdout.readline())

        assert answer("where are you?")["state"] == "10"
        (tmp_path / "trouble-raise").touch()
        assert "the rung is rotten" in answer("go on")["error"]
        (tmp_path / "trouble-raise").rename(tmp_path / "slow")
        print("what are your chances?", file=chat.stdin)
        assert "Playing it out...\n" in chat.stderr
        (tmp_path / "slow").unlink()
        assert json.loads(chat.stdout.readline())["chances"]
        chat.stdin.close()
        assert chat.wait() == 2


def test_a_touch_on_naos_head_drops_the_orders_that_were_typed_ahead(model):
    with virtual_nao() as nao:
        nao.tell("pace 0.1")
        shell = start("nao", "--nao", nao.url, "--walk")
        shell.send("go left\rgo left\r")
        nao.until("walks")
        nao.tell("touch")
        shell.expect("touched")
        shell.send("/back\r")
        shell.expect("standing")
        shell.sendeof()
        assert left_cleanly(shell)
        assert len(nao.happened("walks")) == 1
