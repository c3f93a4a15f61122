"""Starts on "why?" while the visitor reads about a move, where that answer takes rollouts.

Nothing is kept here. The rollouts stay with the robot, which would have played the very same ones.
"""

import threading
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

from actions.answers import answer
from actions.answers.asked import Asked
from actions.dialogue.conversation import Conversation
from actions.language.requests import Request
from actions.robots import robot_for
from policies.errors import UserError
from policies.progress import Abandoned, guessing

_PAUSE_SECONDS = 0.3  # The move's picture goes first, and a script's next line comes sooner.


@dataclass
class _Guess:
    dropped: threading.Event = field(default_factory=threading.Event)
    attempt: threading.Event = field(default_factory=threading.Event)  # Ends the present one.

    def drop(self) -> None:
        self.dropped.set()
        self.attempt.set()

    def work_out(self, asked: Asked) -> None:
        """A picture interrupts it, and it then goes on from the rollouts that it had finished."""
        while not self.dropped.wait(_PAUSE_SECONDS):
            self.attempt = threading.Event()
            with suppress(Abandoned), guessing(self.attempt):
                # If the user's code fails, it fails again when the question is really asked.
                with suppress(UserError):
                    if not self.dropped.is_set():
                        answer(asked)
                return


_turns: Counter[str] = Counter()  # In progress, by scenario.
_guesses: defaultdict[str, _Guess] = defaultdict(_Guess)
_lock = threading.Lock()


@contextmanager
def attending(scenario: str) -> Iterator[None]:
    """For the length of a real turn, for which any guess is dropped."""
    with _lock:
        _turns[scenario] += 1
        _guesses[scenario].drop()
    try:
        yield
    finally:
        with _lock:
            _turns[scenario] -= 1


def anticipate(conversation: Conversation) -> threading.Thread | None:
    """The thread that works on it, if there is anything to gain."""
    settings, episode = conversation.settings, conversation.episode
    robot = robot_for(settings)
    with _lock:
        if not (episode.moves and robot.forecaster.sampler) or _turns[settings.scenario]:
            return None
        _guesses[settings.scenario].drop()
        guess = _guesses[settings.scenario] = _Guess()
    asked = Asked(robot, settings, episode, Request("why"))
    thread = threading.Thread(target=guess.work_out, args=(asked,), daemon=True)
    thread.start()
    return thread
