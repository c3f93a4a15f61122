"""The virtual Nao's simulated state: its pose, its speech and its faults. It knows no qi."""

import math
import re
import time
from collections.abc import Callable
from threading import Event, Lock
from typing import Any

from robot_bridge.geometry import Pose

Report = Callable[..., None]
"""Called with the name of something that happened, and its details as keywords."""

# Roughly a Nao's default gait and pace of speech.
_METRES_A_SECOND = 0.1
_RADIANS_A_SECOND = 0.5
_CHARACTERS_A_SECOND = 14
_TICK = 0.01
_CARRYING_SECONDS = 1.0
# For each metre walked. One Nao V5 drifted 4 cm sideways and 7 degrees in a walk of 0.2 m.
_DRIFT = Pose(y=0.04 / 0.2, heading=math.radians(7) / 0.2)
_TAG = re.compile(r"\\(rspd|vol)=(\d+)\\")


class Body:
    def __init__(self, report: Report, raise_event: Callable[[str, Any], None], speed: float):
        self.report, self._raise_event = report, raise_event
        self._speech_speed = self.pace = speed  # As multiples of a real Nao's.
        self.pose = Pose()  # Where it really is, measured from where it started.
        self.odometry = Pose()  # Where it thinks it is: this knows nothing of being carried.
        self.posture = "Crouching"
        self.awake = False
        self.life = "solitary"
        self.drift = 0.0  # As a multiple of the measured drift.
        self.battery = 100
        self.hot = False
        self.language, self.voice = "English", "naoenu"
        self.eyes: int | None = None
        self.thawed = Event()
        self.thawed.set()
        self._mouth, self._legs = Lock(), Lock()
        self._hushes = self._stops = 0  # Each call ends the speech or walks that began before it.
        self._failing = False

    @property
    def busy(self) -> bool:
        return self._mouth.locked() or self._legs.locked()

    def say(self, text: str) -> None:
        hushes = self._hushes
        with self._mouth:
            if hushes != self._hushes:
                return
            tags = {tag: int(value) for tag, value in _TAG.findall(text)}
            text = _TAG.sub("", text)
            self.report("says", text=text, **tags)
            speed = self._speech_speed * tags.get("rspd", 100) / 100
            end = time.monotonic() + len(text) / _CHARACTERS_A_SECOND / speed
            while time.monotonic() < end:
                if hushes != self._hushes:
                    self.report("hushed")
                    return
                time.sleep(_TICK)
            self.thawed.wait()

    def hush(self) -> None:
        self._hushes += 1

    def walk(self, step: Pose) -> bool:
        """Whether it got there. As on a real Nao, nothing happens unless it stands, motors on."""
        self._stops += 1  # A new walk replaces the one under way.
        stops = self._stops
        with self._legs:
            if not self.awake or self.posture != "Standing":
                return False
            self.report("walks", **_described(step))
            start, counted = self.pose, self.odometry
            seconds = step.length / _METRES_A_SECOND + abs(step.heading) / _RADIANS_A_SECOND
            astray = self.drift * step.length
            step = Pose(step.x, step.y + _DRIFT.y * astray, step.heading + _DRIFT.heading * astray)
            done = 0.0
            while done < 1 and stops == self._stops:
                if self._failing and done >= 0.5:
                    self._failing = False
                    self._raise_event("ALMotion/MoveFailed", ["Internal stop", 1, []])
                    break
                time.sleep(_TICK)
                self.thawed.wait()
                most = 0.5 if self._failing else 1.0
                done = min(most, done + _TICK * self.pace / max(seconds, _TICK))
                part = Pose(step.x * done, step.y * done, step.heading * done)
                self.pose, self.odometry = start.then(part), counted.then(part)
            self.report("stands" if done == 1 else "stops", **_described(self.pose))
            return done == 1

    def stop(self) -> None:
        self._stops += 1
        with self._legs:
            pass

    def close(self) -> None:
        """Let every call under way return."""
        self.thawed.set()
        self.hush()
        self.stop()

    def touch(self) -> None:
        self._raise_event("FrontTactilTouched", 1.0)
        self._raise_event("FrontTactilTouched", 0.0)

    def fall(self) -> None:
        self.posture, self.awake = "LyingBack", False
        self._raise_event("robotHasFallen", True)
        self._stops += 1

    def fail(self) -> None:
        self._failing = True

    def place(self, pose: Pose) -> None:
        self._raise_event("footContactChanged", False)
        self.thawed.set()
        self.stop()
        time.sleep(_CARRYING_SECONDS)
        self.pose, self.posture = pose, "Standing"
        self._raise_event("footContactChanged", True)
        time.sleep(0.2)  # For the event to arrive before whatever the visitor does next.
        self.tell_pose()

    def jolt(self) -> None:
        self._raise_event("footContactChanged", False)
        time.sleep(0.05)
        self._raise_event("footContactChanged", True)
        time.sleep(0.2)

    def rest(self) -> None:
        self.stop()
        self.awake = False
        if self.posture == "Standing":
            self.posture = "Crouching"

    def tell_pose(self) -> None:
        self.report("pose", **_described(self.pose))


def _described(pose: Pose) -> dict[str, float]:
    return {"x": pose.x, "y": pose.y, "facing": math.degrees(pose.heading)}
