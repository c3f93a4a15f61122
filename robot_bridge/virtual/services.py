"""The NAOqi services that robowhy uses, with their documented signatures and limits.

Importing this needs qi. Method names are NAOqi's.
"""

import math
from collections.abc import Callable
from functools import wraps
from typing import Any

from robot_bridge.audio import RATE
from robot_bridge.geometry import Pose
from robot_bridge.nao.binding import load_qi
from robot_bridge.virtual.body import Body
from robot_bridge.virtual.microphone import Stream

qi = load_qi()


def _call(returns: Any, *parameters: Any) -> Callable[[Callable[..., Any]], Any]:
    """Publish a method, which hangs for as long as the robot is frozen."""

    def publish(method: Callable[..., Any]) -> Any:
        @wraps(method)
        def when_thawed(self: "Module", *args: Any) -> Any:
            self._body.thawed.wait()
            return method(self, *args)

        return qi.bind(returns, list(parameters))(when_thawed)

    return publish


@qi.multiThreaded()  # Or stopAll would queue behind say, and stopMove behind moveTo.
class Module:
    def __init__(self, body: Body) -> None:
        self._body = body

    @_call(qi.Bool)
    def ping(self) -> bool:
        return True


class ALTextToSpeech(Module):
    @_call(qi.Void, qi.String)
    def say(self, text: str) -> None:
        self._body.say(text)

    @_call(qi.Void)
    def stopAll(self) -> None:
        self._body.hush()

    @_call(qi.String)
    def getLanguage(self) -> str:
        return self._body.language

    @_call(qi.List(qi.String))
    def getAvailableLanguages(self) -> list[str]:
        return ["English", "French"]

    @_call(qi.Void, qi.String)
    def setLanguage(self, language: str) -> None:
        self._body.language = language

    @_call(qi.List(qi.String))
    def getAvailableVoices(self) -> list[str]:
        return ["naoenu", "naofrf"]

    @_call(qi.String)
    def getVoice(self) -> str:
        return self._body.voice

    @_call(qi.Void, qi.String)
    def setVoice(self, voice: str) -> None:
        self._body.voice = voice


class ALBattery(Module):
    @_call(qi.Int32)
    def getBatteryCharge(self) -> int:
        return self._body.battery


class ALBodyTemperature(Module):
    @_call(qi.Dynamic)
    def getTemperatureDiagnosis(self) -> list[Any] | None:
        return [1, ["LLeg", "RLeg"]] if self._body.hot else None


class ALSystem(Module):
    def __init__(self, body: Body, version: str) -> None:
        super().__init__(body)
        self._version = version

    @_call(qi.String)
    def systemVersion(self) -> str:
        return self._version


class ALLeds(Module):
    @_call(qi.Void, qi.String, qi.Int32, qi.Float)
    def fadeRGB(self, name: str, colour: int, seconds: float) -> None:
        if name != "FaceLeds":
            raise ValueError(f"The virtual Nao has only FaceLeds, not {name}")
        if colour != self._body.eyes:
            self._body.eyes = colour
            self._body.report("eyes", colour=f"#{colour:06x}")


class ALAutonomousLife(Module):
    @_call(qi.String)
    def getState(self) -> str:
        return self._body.life

    @_call(qi.Void, qi.String)
    def setState(self, state: str) -> None:
        if state not in ("solitary", "interactive", "safeguard", "disabled"):
            raise ValueError(f"There is no state called {state}")
        self._body.life = state
        if state == "disabled":
            self._body.rest()


class ALRobotPosture(Module):
    @_call(qi.String)
    def getPostureFamily(self) -> str:
        return self._body.posture

    @_call(qi.Bool, qi.String, qi.Float)
    def goToPosture(self, name: str, speed: float) -> bool:
        if name not in ("Stand", "StandInit", "StandZero") or not 0 < speed <= 1:
            return False
        self._body.posture, self._body.awake = "Standing", True
        return True


def motion(body: Body, *, answers: bool) -> Module:
    """ALMotion. Three of its methods answer with a bool on NAOqi 2.8, and with nothing on 2.1."""
    outcome = qi.Bool if answers else qi.Void

    class ALMotion(Module):
        @_call(outcome)
        def wakeUp(self) -> bool | None:
            body.awake = True
            if body.posture == "Crouching":
                body.posture = "Standing"
            return answers or None

        @_call(qi.Void)
        def rest(self) -> None:
            body.rest()
            body.report("rests")

        @_call(qi.Void, qi.String, qi.Float)
        def setStiffnesses(self, joint: str, stiffness: float) -> None:
            if joint != "HeadYaw" or not 0 <= stiffness <= 1:
                raise ValueError("The virtual Nao stiffens only HeadYaw, from 0 to 1")

        @_call(qi.Void, qi.String, qi.Float, qi.Float)
        def setAngles(self, joint: str, angle: float, speed: float) -> None:
            if joint != "HeadYaw" or abs(angle) > 2.0857 or not 0 < speed <= 1:
                raise ValueError("The virtual Nao turns only HeadYaw, by up to 2.0857")
            body.report("looks", degrees=round(math.degrees(angle)))

        @_call(qi.Void)
        def moveInit(self) -> None:
            body.stop()

        @_call(outcome, qi.Float, qi.Float, qi.Float)
        def moveTo(self, x: float, y: float, theta: float) -> bool | None:
            if not round(abs(theta), 5) <= 3.1415:
                raise ValueError("theta must lie between -3.1415 and 3.1415")
            arrived = body.walk(Pose(x, y, theta))
            return arrived if answers else None

        @_call(outcome)
        def stopMove(self) -> bool | None:
            body.stop()
            return answers or None

        @_call(qi.List(qi.Float), qi.Bool)
        def getRobotPosition(self, use_sensors: bool) -> list[float]:
            return [*body.odometry.point, body.odometry.heading]

    return ALMotion(body)


class Subscriber:
    def __init__(self) -> None:
        self.signal = qi.Signal("(m)")


class Events:
    def __init__(self) -> None:
        self._subscribers: dict[str, Subscriber] = {}

    def subscriber(self, name: str) -> Subscriber:
        return self._subscribers.setdefault(name, Subscriber())

    def raise_event(self, name: str, value: Any) -> None:
        self.subscriber(name).signal(value)


class ALMemory(Module):
    def __init__(self, body: Body, events: Events) -> None:
        super().__init__(body)
        self._events = events

    @_call(qi.Object, qi.String)
    def subscriber(self, name: str) -> Subscriber:
        return self._events.subscriber(name)

    @_call(qi.Void, qi.String, qi.Dynamic)
    def raiseEvent(self, name: str, value: Any) -> None:
        self._events.raise_event(name, value)


class ALAudioDevice(Module):
    def __init__(self, body: Body, stream: Stream) -> None:
        super().__init__(body)
        self._stream = stream
        self._preferred: set[str] = set()

    @_call(qi.Void, qi.String, qi.Int32, qi.Int32, qi.Int32)
    def setClientPreferences(self, name: str, rate: int, channel: int, deinterleaved: int) -> None:
        if rate != RATE or channel not in (1, 2, 3, 4):
            raise ValueError("The virtual Nao sends one channel, 1 to 4, at 16000 Hz")
        self._preferred.add(name)

    @_call(qi.Void, qi.String)
    def subscribe(self, name: str) -> None:
        if name not in self._preferred:  # A real Nao would send four channels at 48 kHz.
            raise ValueError("Call setClientPreferences first")
        self._stream.add(name)

    @_call(qi.Void, qi.String)
    def unsubscribe(self, name: str) -> None:
        self._stream.remove(name)
