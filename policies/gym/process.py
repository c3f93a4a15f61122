"""The worker process, in which a user's environment and agent run."""

import json
import os
import queue
import signal
import subprocess
import sys
import threading
import time
import weakref
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any

from policies.core.suppositions import Unanswerable
from policies.core.terminal import without_codes
from policies.errors import UserError
from policies.gym import supervisor
from policies.gym.worker import __main__ as entry
from policies.gym.worker.fault import Fault
from policies.gym.worker.replay import Trail
from policies.progress import Abandoned, current_guess, is_abandoned, report

Tick = Callable[[float | None], None]

_LINES_KEPT = 6
_POLL_SECONDS = 0.05
_TASKS = {"new_episodes": "Playing it out", "watch": "Watching the agent play"}
_WAITING = "Waiting for the simulator"
_SUPERVISED = os.name == "posix"
_QUIET = {
    "PYTHONDONTWRITEBYTECODE": "1",  # No __pycache__ beside the user's files.
    "PYTHONHASHSEED": "0",  # The order of a set must not change an answer.
    "PYTHONIOENCODING": "utf-8:replace",
    "PYGAME_HIDE_SUPPORT_PROMPT": "1",
    "SDL_VIDEODRIVER": "dummy",
    "SDL_AUDIODRIVER": "dummy",
    "MPLBACKEND": "Agg",
}


class Worker:
    """Starts on the first call, and again on the first call after a crash or a hang."""

    def __init__(self, python: str, scenario: Path, timeout: float) -> None:
        self._python, self._scenario, self._timeout = python, scenario, timeout
        self._child: _Child | None = None
        self._setup: list[tuple[str, dict[str, Any]]] = []
        self._set_up = 0  # How many of those calls the present process has had.
        self._lock = threading.Lock()
        self._guess: threading.Event | None = None  # Ends work that any other call may interrupt.

    def copy(self) -> "Worker":
        """Another process, with the same environment and agents."""
        other = Worker(self._python, self._scenario, self._timeout)
        other._setup = self._setup
        return other

    def call(self, name: str, tick: Tick | None = None, /, **arguments: Any) -> Any:
        """Call a method of the worker's Service. One call runs at a time.

        With no `tick`, a slow call reports to the current context, and ends if that is abandoned.
        """
        with self._turn():
            try:
                if self._child is None:
                    self._child = _Child(self._python, self._scenario.parent, self._timeout)
                    self._set_up = 0
                for step, given in self._setup[self._set_up :]:
                    if fault := self._child.ask(step, given, _unwatched).get("fault"):
                        raise Fault(without_codes(fault))
                    self._set_up += 1
                reply = self._child.ask(name, arguments, tick)
            except BaseException as error:  # After Ctrl-C too, or its reply would answer the next.
                self.close()
                if isinstance(error, Fault):
                    raise self.error(str(error)) from error
                raise
            if "cancelled" in reply:
                raise Abandoned
            if "impossible" in reply:
                raise Unanswerable("not_possible")
            if "fault" in reply:
                raise self.error(without_codes(reply["fault"]))
            if name in ("open", "load_agent"):
                self._setup.append((name, arguments))
                self._set_up += 1
            return reply["result"]

    def error(self, problem: str) -> UserError:
        return UserError(f"{self._scenario}: {problem}")

    @contextmanager
    def _turn(self) -> Iterator[None]:
        guess = current_guess()
        if self._guess and self._guess is not guess:
            self._guess.set()
        self._guess = guess
        while not self._lock.acquire(timeout=_POLL_SECONDS):
            report(_WAITING, None)
        try:
            if is_abandoned():
                raise Abandoned
            yield
        finally:
            self._lock.release()

    def close(self) -> None:
        """End the process. It also ends with the interpreter, or when nothing refers to it."""
        child, self._child = self._child, None
        if child:
            child.stop()

    def __enter__(self) -> "Worker":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class _Child:
    def __init__(self, python: str, folder: Path, timeout: float) -> None:
        self._python, self._timeout = python, timeout
        command, lifeline = [python, entry.__file__], os.pipe()
        if _SUPERVISED:
            command = [sys.executable, "-I", "-S", supervisor.__file__, str(lifeline[0]), *command]
        try:
            self._process = subprocess.Popen(
                command,
                pass_fds=lifeline[:1] if _SUPERVISED else (),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                cwd=folder,
                env={"OMP_NUM_THREADS": "1", **os.environ, **_QUIET},
                start_new_session=True,  # Ctrl-C at the prompt is not for it.
            )
        except OSError as error:
            os.close(lifeline[1])
            raise Fault(self._unrunnable(error.strerror)) from error
        finally:
            os.close(lifeline[0])
        self._last_actions: tuple[Any, ...] = ()
        self._replies: queue.Queue[bytes | None] = queue.Queue()
        self._printed: deque[bytes] = deque(maxlen=_LINES_KEPT)
        pipes = self._process.stdout, self._process.stderr
        self._readers = [
            threading.Thread(target=_sort, args=(pipes[0], self._replies), daemon=True),
            threading.Thread(target=_drain, args=(pipes[1], self._printed), daemon=True),
        ]
        for reader in self._readers:
            reader.start()
        self.stop = weakref.finalize(self, _stop, self._process, lifeline[1])

    def ask(self, name: str, arguments: dict[str, Any], tick: Tick | None) -> dict[str, Any]:
        if "trail" in arguments:
            arguments = {**arguments, "trail": self._news(arguments["trail"])}
        self._send(json.dumps({"call": name, "arguments": arguments}).encode() + b"\n")
        heard_at, done, may_cancel = time.monotonic(), None, tick is None
        while True:
            try:
                line = self._replies.get(timeout=_POLL_SECONDS)
            except queue.Empty:
                if time.monotonic() - heard_at > self._timeout:
                    raise Fault(self._silence()) from None
            else:
                if line is None:
                    raise Fault(self._crash())
                reply = json.loads(line)
                if "done" not in reply:
                    return reply
                heard_at, done = time.monotonic(), reply["done"]
            if tick and done is not None:
                tick(done)
            elif may_cancel and is_abandoned():
                self._send(entry.CANCEL)  # Killing it would make the next visitor wait for a start.
                may_cancel = False
            elif may_cancel:
                report(_TASKS.get(name, _WAITING), done)

    def _news(self, trail: Trail) -> list[Any]:
        """The trail, less the moves that it shares with the last one sent, and their number."""
        last, actions = self._last_actions, trail.actions
        kept = min(len(last), len(actions))
        if last is not actions and not _starts_with(*sorted((last, actions), key=len)):
            kept = 0
        self._last_actions = actions
        return [*trail._replace(actions=actions[kept:]), kept]

    def _send(self, line: bytes) -> None:
        assert self._process.stdin
        with suppress(OSError, ValueError):  # If it has died, the end of its replies says so.
            self._process.stdin.write(line)
            self._process.stdin.flush()

    def _silence(self) -> str:
        return (
            f"The environment or the agent gave no sign of life for {self._timeout:g} seconds, and "
            "was stopped. If it is only slow, raise `timeout` in the scenario file."
            f"{self._last_words()}"
        )

    def _crash(self) -> str:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(2)
        self._readers[1].join(2)
        code = self._process.returncode or 0
        if code == supervisor.CANNOT_RUN and self._printed:
            return self._unrunnable(self._printed[-1].decode(errors="replace").strip())
        number = -code if code < 0 else code - 128
        how = signal.strsignal(number) if number in signal.valid_signals() else f"exit code {code}"
        return (
            f"{self._python} stopped without an answer ({how}). Check that it is Python 3.7 or "
            f"later, and that the environment and the agent run in it.{self._last_words()}"
        )

    def _unrunnable(self, cause: str | None) -> str:
        return f"Cannot run {self._python}: {cause}. `python` must name an interpreter."

    def _last_words(self) -> str:
        printed = without_codes(b"".join(list(self._printed)).decode(errors="replace")).strip()
        return f" It last printed:\n{printed}" if printed else ""


def _starts_with(start: tuple[Any, ...], actions: tuple[Any, ...]) -> bool:
    return actions[: len(start)] == start


def _sort(pipe: IO[bytes], replies: "queue.Queue[bytes | None]") -> None:
    with pipe:
        for line in pipe:
            if line.startswith(entry.MARK) and line.endswith(b"\n"):
                replies.put(line.removeprefix(entry.MARK))
    replies.put(None)


def _drain(pipe: IO[bytes], printed: deque[bytes]) -> None:
    with pipe:
        printed.extend(iter(lambda: pipe.readline(300), b""))


def _unwatched(done: float | None) -> None:
    """The tick of a call that must not be cancelled."""


def _stop(process: "subprocess.Popen[bytes]", lifeline: int) -> None:
    os.close(lifeline)
    process.terminate()  # A fork of this process may hold the lifeline too.
    process.wait()
    with suppress(OSError):
        assert process.stdin
        process.stdin.close()
