"""Gives the dialogue a voice and legs, for any door. Importing this is cheap."""

import re
import signal
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from bot.host.dialogue import Dialogue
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
    from bot.walking.dialogue import Walking

_STOP = re.compile(
    r"(?:(?:please|no|oh|ok|okay|hey|nao|robot|wait) )*"
    r"(?:(?:stop|halt|freeze) )+"
    r"(?:(?:it|that|right|there|now|walking|moving|please|nao|robot|stop) )*"
)


@dataclass(frozen=True)
class EmbodimentOptions:
    speak: bool = False
    nao: str | None = None
    walk: bool = False
    save_speech: Path | None = None


@dataclass(frozen=True)
class Embodiment:
    dialogue: Dialogue
    speaker: Speaker
    link: Link | None
    walking: "Walking | None"


def is_stop(text: str) -> bool:
    """Whether `text` is plainly an order to stop, which must not wait its turn."""
    return len(text) < 80 and bool(
        _STOP.fullmatch("".join(f"{word} " for word in re.findall(r"\w+", text.casefold())))
    )


def check(options: EmbodimentOptions, scenario: str) -> None:
    """Refuse what cannot work, and ask for Nao's password, before anything slow starts."""
    if options.walk:
        from bot.walking.floor_plan import floor_plan_of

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
) -> Iterator[Dialogue]:
    """A dialogue that speaks and walks as the options say.

    Leaving the block stops the robot and finishes the speech; leaving by Ctrl-C cuts that short.
    """
    if options == EmbodimentOptions():
        yield assistant
    else:
        with assembled(assistant, options, notify) as embodiment:
            yield embodiment.dialogue


@contextmanager
def assembled(
    assistant: "Assistant", options: EmbodimentOptions, notify: Notify
) -> Iterator[Embodiment]:
    from bot.voice.speaking import Speaking
    from bot.walking.dialogue import Walking
    from bot.walking.floor_plan import floor_plan_of

    with ExitStack() as parts:
        link = None
        if options.nao is not None:
            link = Link(address_of(options.nao))
            parts.callback(link.close)
        speaker = Speaker(*_outlets(options, link, notify))
        parts.callback(speaker.close)
        walking = None
        if options.walk and link:
            legs = Legs(link, floor_plan_of(assistant.settings.scenario))
            walking = Walking(assistant, speaker, legs, notify)
            parts.callback(walking.close)
            parts.enter_context(_termination_as_interrupt())
        try:
            yield Embodiment(walking or Speaking(assistant, speaker), speaker, link, walking)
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
    """A closed terminal or a `kill` would otherwise end us at once, and leave Nao walking."""
    numbers = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    with ExitStack() as handlers:
        if threading.current_thread() is threading.main_thread():
            for number in numbers:
                if signal.getsignal(number) == signal.SIG_DFL:
                    signal.signal(number, signal.default_int_handler)
                    handlers.callback(signal.signal, number, signal.SIG_DFL)
        yield
