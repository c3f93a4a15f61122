"""Has Nao present a study's situations, to one participant at a time."""

import math
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Literal

from bot.shell.stdin import follow_typing
from bot.study.design.frozen import Condition, Design, Stimulus
from bot.voice.embodiment import Hardware, check, connected
from bot.voice.keyboard import BACK
from bot.voice.options import EmbodimentOptions
from policies.errors import UserError
from robot_bridge.closeable import Closeable
from robot_bridge.errors import Notify
from robot_bridge.nao.binding import load_qi
from robot_bridge.nao.legs import Halt, WalkFailed
from robot_bridge.speech.speaker import Speech

# Read on the page; spoken by Nao beside the page's pictures; or walked by Nao and then spoken.
Presentation = Literal["page", "spoken", "walked"]


@dataclass
class Showing:
    """How far one participant has been shown one situation."""

    stimulus: Stimulus
    condition: Condition
    walks: bool
    walked: bool = False
    presented: Presentation | None = None  # Until then, it cannot be rated.
    playing: bool = False
    problem: str | None = None
    halt: Halt = field(default_factory=Halt)

    @property
    def ratable(self) -> bool:
        return self.presented is not None and not self.playing


class Presenter(Closeable):
    def __init__(self, hardware: Hardware, floor: str | None, notify: Notify) -> None:
        """`floor` is the scenario whose floor plan Nao stands on, if it walks."""
        self._hardware, self._floor, self._notify = hardware, floor, notify
        self._showings: dict[tuple[int, str], Showing] = {}
        self._current: Showing | None = None
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="presenter")
        hardware.sensors.on("touched", self.stop)
        if hardware.legs:
            hardware.legs.forget_place()  # A situation may begin in any room.

    def showing(self, participant: int, stimulus: Stimulus, condition: Condition) -> Showing:
        move = stimulus.walk
        legs = self._hardware.legs
        walks = bool(legs and move and move.scenario == self._floor and legs.can_enter(move.after))
        new = Showing(stimulus, condition, walks)
        return self._showings.setdefault((participant, stimulus.name), new)

    def prepare(self, showing: Showing) -> None:
        """Say where Nao is to stand, so that a lift from now on is taken to end there."""
        legs, move = self._hardware.legs, showing.stimulus.walk
        waits = showing.walks and not showing.walked and not self._busy
        if legs and move and waits and legs.wanted_in != move.before:
            legs.wanted_in = move.before
            facing = round(math.degrees(legs.plan.rooms[move.before].facing))
            self._notify(
                f"Lift Nao to the middle of {move.before}, facing {facing} degrees. "
                f"If it does not feel the lift, type {BACK}."
            )

    def press(self, button: str | None, showing: Showing) -> None:
        """One of the page's buttons. "read" takes the place of what Nao has failed to present."""
        if button == "play" and showing.presented != "page":
            self._start(showing)
        elif button == "stop":
            self.stop()
        elif button == "read" and showing.problem and not showing.presented:
            showing.presented, showing.problem = "page", None

    def _start(self, showing: Showing) -> None:
        if self._busy:
            if not showing.playing:
                showing.problem = "The robot is busy with another participant."
            return
        self._current, showing.halt, showing.problem, showing.playing = showing, Halt(), None, True
        self._thread.submit(self._play, showing)

    def stop(self) -> None:
        if self._current:
            self._current.halt("it was stopped")
        self._hardware.speaker.interrupt()

    def typed(self, line: str | None) -> None:
        """The researcher's keyboard: /back says that Nao is in place; all else stops it."""
        legs = self._hardware.legs
        if legs and line and line.casefold() == BACK and not self._busy:
            legs.confirm_placed()
            self._notify(f"Nao is taken to stand in {legs.wanted_in or 'no room yet'}.")
        else:
            self.stop()

    def close(self) -> None:
        self.stop()
        self._thread.shutdown()

    @property
    def _busy(self) -> bool:
        return self._current is not None and self._current.playing

    def _play(self, showing: Showing) -> None:
        stimulus, legs = showing.stimulus, self._hardware.legs
        try:
            if legs and stimulus.walk and showing.walks and not showing.walked:
                legs.check(stimulus.walk.before)
                self._say("Please stand clear. I am about to move.", showing)
                legs.walk(stimulus.walk.before, stimulus.walk.after, showing.halt)
                showing.walked = True
            self._say(f"I {stimulus.did}. The question is: {stimulus.question}", showing)
            self._say(stimulus.answers[showing.condition], showing)
            showing.presented = "walked" if showing.walked else "spoken"
        except WalkFailed as failure:
            showing.problem = f"The robot could not finish: “{failure.reason}”."
            self._notify(str(failure.fault or showing.problem))
        finally:
            showing.playing = False

    def _say(self, text: str, showing: Showing) -> None:
        speech = Speech(text)
        if not showing.halt.reason:
            self._hardware.speaker.say(speech).wait()
        if showing.halt.reason or speech.said_by is None:
            raise WalkFailed(showing.halt.reason or "I could not speak")


@contextmanager
def presenting(
    design: Design, options: EmbodimentOptions, notify: Notify
) -> Iterator[Presenter | None]:
    """A presenter, if the options name a Nao."""
    floors = [each.walk.scenario for each in design.stimuli.values() if each.walk]
    if options.walk and not floors:
        raise UserError(
            "--walk needs a situation in a scenario that has a floor plan, such as nao, and this "
            "study has none. A study that version 0.1.0 froze kept no moves: begin a new one."
        )
    floor = floors[0] if options.walk else ""
    check(options, floor)
    if options.nao is None:
        yield None
        return
    load_qi()
    # Another voice in the middle of a study would confound it.
    with (
        connected(options, floor, notify, stand_in=False) as hardware,
        Presenter(hardware, floor, notify) as presenter,
    ):
        follow_typing(presenter.typed, blank=True)
        yield presenter
