"""Adds speech and walking to a dialogue, as --speak, --nao, --walk and --save-speech ask."""

import signal
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

from bot.host.dialogue import Dialogue
from bot.voice.keyboard import AtKeyboard
from bot.voice.options import EmbodimentOptions, ListeningOptions
from bot.voice.speaking import Speaking
from bot.walking.dialogue import TOLD, Walking
from bot.walking.floor_plan import floor_plan_of
from policies.errors import UserError
from robot_bridge.errors import BridgeError, Notify, Outage
from robot_bridge.hearing.microphone import LocalMicrophone
from robot_bridge.nao.address import Address, parse_address, with_password
from robot_bridge.nao.binding import load_qi
from robot_bridge.nao.head import Head
from robot_bridge.nao.legs import TOUCHED, Legs
from robot_bridge.nao.link import Link
from robot_bridge.nao.monitor import Monitor
from robot_bridge.nao.sensors import Sensors
from robot_bridge.nao.voice import NaoVoice
from robot_bridge.speech.local import LocalVoice, Recorder, synthesised
from robot_bridge.speech.speaker import Choices, Speaker

if TYPE_CHECKING:
    from bot.host.assistant import Assistant


@dataclass(frozen=True)
class Hardware:
    """The voice and, if there is one, the Nao."""

    speaker: Speaker
    link: Link | None
    sensors: Sensors
    monitor: Monitor | None
    legs: Legs | None


@dataclass(frozen=True)
class Embodiment(Hardware):
    """A dialogue, and the parts that speak and walk for it."""

    dialogue: Dialogue
    walking: Walking | None

    def stop(self, reason: str = TOLD) -> None:
        """Cut its speech short, and halt it. Any thread may call this."""
        if self.walking:
            self.walking.halt(reason)
        else:
            self.speaker.interrupt()

    def at_keyboard(self) -> Dialogue:
        return AtKeyboard(self.walking) if self.walking else self.dialogue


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
    if options.local_voice.name:
        with synthesised("A test.", options.local_voice):
            pass


def require_microphone(options: EmbodimentOptions, listening: ListeningOptions) -> None:
    if options.nao is not None and listening.microphone is None:
        load_qi()
        return
    with LocalMicrophone(listening.microphone) as microphone:
        microphone.read()


@cache  # So that the password is asked for once.
def address_of(url: str) -> Address:
    return with_password(parse_address(url))


@contextmanager
def embodied(
    assistant: "Assistant", options: EmbodimentOptions, notify: Notify, *, crowd: bool = False
) -> Iterator[Embodiment]:
    """Connect the voice and the legs that the options ask for. A server speaks to a `crowd`."""
    scenario = assistant.settings.scenario
    with connected(options, scenario, notify, crowd=crowd) as hardware, ExitStack() as parts:
        dialogue: Dialogue = assistant
        walking = None
        if hardware.legs:
            walking = Walking(assistant, hardware.speaker, hardware.legs, notify)
            dialogue = parts.enter_context(walking)
            hardware.sensors.on("fell", walking.fell)
        elif options.speak or options.nao or options.save_speech:
            dialogue = Speaking(assistant, hardware.speaker)
        embodiment = Embodiment(**vars(hardware), dialogue=dialogue, walking=walking)
        hardware.sensors.on("touched", lambda: embodiment.stop(TOUCHED))
        yield embodiment


@contextmanager
def connected(
    options: EmbodimentOptions,
    scenario: str,
    notify: Notify,
    *,
    crowd: bool = False,
    stand_in: bool = True,
) -> Iterator[Hardware]:
    """Leaving the block finishes the speech, unless by Ctrl-C, and then rests the robot.

    With `stand_in`, this computer speaks whenever Nao cannot.
    """
    with ExitStack() as parts:
        sensors = Sensors()
        link = monitor = legs = recorder = None
        if options.nao is not None:
            parts.enter_context(_termination_as_interrupt())
            link = parts.enter_context(Link(address_of(options.nao)))
            if options.walk:
                legs = Legs(link, floor_plan_of(scenario), sensors, options.margins)
        voices = _voices(options, link, notify, stand_in)
        if link and _has_qi():
            monitor = parts.enter_context(Monitor(link, sensors, notify))
        if options.save_speech is not None:
            files = Recorder(options.save_speech, options.local_voice)
            recorder = Speaker([(files, Outage(notify, meanwhile="No speech is saved."))])
        looking = Head(link).looking if link else None
        speaker = Speaker(voices, crowd=crowd, recorder=recorder, looking=looking)
        parts.enter_context(speaker)
        try:
            yield Hardware(speaker, link, sensors, monitor, legs)
        except KeyboardInterrupt:
            speaker.hush()
            raise


def _voices(
    options: EmbodimentOptions, link: Link | None, notify: Notify, stand_in: bool
) -> Choices:
    local = (
        LocalVoice(options.local_voice),
        Outage(notify, meanwhile="Answers are shown as text only."),
    )
    if link is None:
        return [local] if options.speak else []
    nao = NaoVoice(link, options.voice)
    meanwhile = "This computer speaks until Nao is back." if stand_in else ""
    outage = Outage(notify, meanwhile=meanwhile, mended="Nao speaks again.")
    try:
        nao.prepare()  # A wrong address or voice should show before the first question.
    except BridgeError as error:
        outage.begin(error)
    return [(nao, outage), local] if stand_in else [(nao, outage)]


def _has_qi() -> bool:
    try:
        load_qi()
    except BridgeError:
        return False
    return True


@contextmanager
def _termination_as_interrupt() -> Iterator[None]:
    """Treat SIGTERM and SIGHUP as Ctrl-C. By default they would leave Nao walking, or stiff."""
    numbers = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    with ExitStack() as handlers:
        if threading.current_thread() is threading.main_thread():
            for number in numbers:
                if signal.getsignal(number) == signal.SIG_DFL:
                    signal.signal(number, signal.default_int_handler)
                    handlers.callback(signal.signal, number, signal.SIG_DFL)
        yield
