"""The virtual Nao as a qi service directory on loopback, and the orders that it takes."""

import math
import time
from collections.abc import Collection
from pathlib import Path

from robot_bridge.audio import read_recording
from robot_bridge.closeable import Closeable
from robot_bridge.errors import BridgeError
from robot_bridge.geometry import Pose
from robot_bridge.nao.binding import SETTLING_SECONDS, load_qi
from robot_bridge.virtual.body import Body, Report
from robot_bridge.virtual.microphone import Room, Stream

VERSIONS = ("2.1", "2.8")
ORDERS = {
    "freeze": "answer no call and send no sound",
    "thaw": "carry on after freezing",
    "touch": "have its head touched",
    "fall": "fall over, and lie there until placed",
    "fail": "give up half-way through the next turn or step",
    "place [X Y FACING]": "be carried to where it started, or there (metres and degrees)",
    "jolt": "lose the floor for an instant, as when it is nudged",
    "battery PERCENT": "have so much charge left",
    "hot": "have hot motors",
    "cool": "have cool motors",
    "pace X": "walk so many times as fast as a real Nao",
    "pose": "print where it is",
    "hear FILE": "hear a recording when it next listens",
    "interrupt FILE": "hear a recording now",
    "quit": "switch off",
}


class VirtualNao(Closeable):
    def __init__(
        self,
        port: int,
        report: Report,
        *,
        version: str = "2.8",
        speed: float = 1.0,
        drift: float = 0.0,
        without: Collection[str] = (),
    ) -> None:
        self._session = load_qi().Session()
        from robot_bridge.virtual import services

        events = services.Events()
        body = self._body = Body(report, events.raise_event, speed)
        body.drift = drift
        self._room = Room(body)
        self._stream = Stream(body, self._room, self._session)
        self._registered: list[int] = []
        modules = {
            type(module).__name__: module
            for module in (
                services.ALTextToSpeech(body),
                services.ALAudioDevice(body, self._stream),
                services.ALLeds(body),
                services.ALMemory(body, events),
                services.motion(body, answers=version != "2.1"),
                services.ALRobotPosture(body),
                services.ALAutonomousLife(body),
                services.ALBattery(body),
                services.ALBodyTemperature(body),
                services.ALSystem(body, version),
            )
        }
        try:
            if strangers := set(without) - set(modules):
                raise BridgeError(
                    f"The virtual Nao has no {min(strangers)}. It has {', '.join(modules)}."
                )
            self._listen(port)
        except BridgeError:
            self.close()
            raise
        for name, module in modules.items():
            if name not in without:
                self._registered.append(self._session.registerService(name, module))
        self.url = next(url for url in map(str, self._session.endpoints()) if "://" in url)

    def hear(self, path: Path) -> None:
        self._room.queue(str(path), read_recording(path))

    def obey(self, line: str) -> None:
        """Carry out one of the ORDERS, other than quit."""
        order, _, rest = line.strip().partition(" ")
        body = self._body
        plain = {
            "freeze": body.thawed.clear,
            "thaw": body.thawed.set,
            "touch": body.touch,
            "fall": body.fall,
            "fail": body.fail,
            "jolt": body.jolt,
            "pose": body.tell_pose,
        }
        path = Path(rest.strip().strip("'\"")).expanduser()
        if order in plain and not rest:
            plain[order]()
        elif order == "place":
            x, y, facing = _numbers(rest or "0 0 0", like="place 0 0.6 90")
            body.place(Pose(x, y, math.radians(facing)))
        elif order in ("hot", "cool") and not rest:
            body.hot = order == "hot"
        elif order == "battery":
            body.battery = round(min(100, abs(_numbers(rest, like="battery 15")[0])))
        elif order == "pace":
            body.pace = abs(_numbers(rest, like="pace 10")[0])
        elif order == "hear" and rest:
            self.hear(path)
        elif order == "interrupt" and rest:
            self._room.interrupt(str(path), read_recording(path))
        else:
            raise BridgeError(
                f"{line.strip()!r} is not an order. Type one of: {', '.join(ORDERS)}."
            )
        body.report("obeyed", order=order)

    def close(self) -> None:
        self._body.close()
        self._stream.close()
        for number in self._registered:
            self._session.unregisterService(number, _async=True).wait(1000)
        self._session.close()
        time.sleep(SETTLING_SECONDS)

    def _listen(self, port: int) -> None:
        try:
            self._session.listenStandalone(f"tcp://127.0.0.1:{port}")
        except RuntimeError as error:
            raise BridgeError(
                f"Cannot listen on port {port}, which may be in use. Choose another with --port."
            ) from error


def _numbers(text: str, like: str) -> list[float]:
    try:
        numbers = [float(word) for word in text.split()]
    except ValueError:
        numbers = []
    if len(numbers) != like.count(" ") or not math.isfinite(sum(numbers)):
        raise BridgeError(f"Write it as in: {like}.")
    return numbers
