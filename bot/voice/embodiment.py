"""Adds speech and walking to a dialogue, as --speak, --nao, --walk and --save-speech ask."""

import signal
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

from bot.host.dialogue import Dialogue
from bot.voice.options import EmbodimentOptions
from bot.voice.speaking import Speaking
from bot.walking.dialogue import Walking
from bot.walking.floor_plan import floor_plan_of
from policies.errors import UserError
from robot_bridge.errors import BridgeError, Notify, Outage
from robot_bridge.nao.address import Address, parse_address, with_password
from robot_bridge.nao.binding import load_qi
from robot_bridge.nao.legs import Legs
from robot_bridge.nao.link import Link
from robot_bridge.nao.voice import NaoVoice
from robot_bridge.speech.local import LocalVoice, Recorder
from robot_bridge.speech.speaker import Choices, Speaker

if TYPE_CHECKING:
    from bot.host.assistant import Assistant


@dataclass(frozen=True)
class Embodiment:
    """A dialogue, and the parts that speak and walk for it."""

    dialogue: Dialogue
    speaker: Speaker
    link: Link | None
    walking: Walking | None


def check(options: EmbodimentOptions, scenario: str) -> None:
    """Refuse what cannot work, and ask for Nao's password, before anything slow starts."""
    if options.walk:
        if options.nao is None:
            raise UserError(
                "--walk needs a robot. Add --nao URL, or rehearse on `robowhy virtual-nao`."
            )
        floor_plan_of(scenario)
        load_qi()
    if options.nao is not None:
        address_of(options.nao)
    if options.save_speech is not None:
        Recorder(options.save_speech)


@cache  # So that the password is asked for once.
def address_of(url: str) -> Address:
    return with_password(parse_address(url))


@contextmanager
def embodied(
    assistant: "Assistant", options: EmbodimentOptions, notify: Notify
) -> Iterator[Embodiment]:
    """Connect the voice and the legs that the options ask for.

    Leaving the block stops the robot and finishes the speech; leaving by Ctrl-C cuts that short.
    """
    with ExitStack() as parts:
        link = None if options.nao is None else parts.enter_context(Link(address_of(options.nao)))
        outlets = list(_outlets(options, link, notify))
        speaker = parts.enter_context(Speaker(*outlets))
        dialogue: Dialogue = Speaking(assistant, speaker) if outlets else assistant
        walking = None
        if options.walk and link:
            legs = Legs(link, floor_plan_of(assistant.settings.scenario))
            dialogue = walking = parts.enter_context(Walking(assistant, speaker, legs, notify))
            parts.enter_context(_termination_as_interrupt())
        try:
            yield Embodiment(dialogue, speaker, link, walking)
        except KeyboardInterrupt:
            speaker.hush()
            raise


def _outlets(options: EmbodimentOptions, link: Link | None, notify: Notify) -> Iterator[Choices]:
    if options.save_speech is not None:
        yield [(Recorder(options.save_speech), Outage(notify, meanwhile="No speech is saved."))]
    local = LocalVoice(), Outage(notify, meanwhile="Answers are shown as text only.")
    if link:
        outage = Outage(
            notify, meanwhile="This computer speaks until Nao is back.", mended="Nao speaks again."
        )
        try:
            link.connection()  # A wrong address should show before the first question.
        except BridgeError as error:
            outage.begin(error)
        yield [(NaoVoice(link), outage), local]
    elif options.speak:
        yield [local]


@contextmanager
def _termination_as_interrupt() -> Iterator[None]:
    """Treat SIGTERM and SIGHUP as Ctrl-C. By default they would leave Nao walking."""
    numbers = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    with ExitStack() as handlers:
        if threading.current_thread() is threading.main_thread():
            for number in numbers:
                if signal.getsignal(number) == signal.SIG_DFL:
                    signal.signal(number, signal.default_int_handler)
                    handlers.callback(signal.signal, number, signal.SIG_DFL)
        yield
