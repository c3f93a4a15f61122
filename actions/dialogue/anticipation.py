"""Starts on "why?" while the visitor reads about a move, where that answer takes rollouts.

Nothing is kept here. The rollouts stay with the robot, which would have played the very same ones.
"""

import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from actions.answers import answer
from actions.answers.asked import Asked
from actions.dialogue.conversation import Conversation
from actions.language.requests import Request
from actions.robots import robot_for
from policies.errors import UserError
from policies.progress import Abandoned, abandoned_when

_PAUSE_SECONDS = 0.3  # The move's picture goes first, and a script's next line comes sooner.

_turns: Counter[str] = Counter()  # In progress, by scenario.
_dropped: dict[str, threading.Event] = {}
_lock = threading.Lock()


@contextmanager
def attending(scenario: str) -> Iterator[None]:
    """For the length of a real turn, for which any guess gives way."""
    with _lock:
        _turns[scenario] += 1
        if scenario in _dropped:
            _dropped.pop(scenario).set()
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
        _dropped.get(settings.scenario, threading.Event()).set()
        dropped = _dropped[settings.scenario] = threading.Event()

    def work() -> None:
        # If the user's code fails, it fails again when the question is really asked.
        with suppress(Abandoned, UserError), abandoned_when(dropped):
            if not dropped.wait(_PAUSE_SECONDS):
                answer(Asked(robot, settings, episode, Request("why")))

    thread = threading.Thread(target=work, name="anticipation", daemon=True)
    thread.start()
    return thread
