"""Walking from room to room, and stopping."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from robot_bridge.errors import BridgeError
from robot_bridge.floor_plan import FloorPlan
from robot_bridge.geometry import Pose
from robot_bridge.nao.health import POSTURE_SECONDS, switch_life_off
from robot_bridge.nao.link import Connection, Link, LinkLost, Overdue
from robot_bridge.nao.margins import Margins
from robot_bridge.nao.sensors import Sensors

_MOTION = "ALMotion"
_LARGEST_TURN = 3.1415  # moveTo refuses more, even pi.
# A step is overdue at these speeds, which are about half of Nao's own.
_METRES_A_SECOND = 0.04
_RADIANS_A_SECOND = 0.2
_SPARE_SECONDS = 6.0
_EVENT_DELAY = 0.3  # The event that says why a walk ended can arrive after the walk's own result.
_SHORTEST_LIFT = 0.4  # Seconds. Feet that leave the floor for less were only jolted.

_LYING = ("LyingBack", "LyingBelly", "LyingLeft", "LyingRight", "Back", "Belly", "Left", "Right")

TOUCHED = "you touched my head"
FELL = "I fell over"
LYING = "I am lying down"
NOT_CARRIED = "I have not felt anyone carry me back"


class WalkFailed(BridgeError):
    """Nao did not arrive. `reason` is a clause in its own voice: "you touched my head"."""

    def __init__(self, reason: str, fault: BridgeError | None = None) -> None:
        super().__init__(reason)
        self.reason = reason
        self.fault = fault  # For the operator, when there is something to mend.


class Halt:
    """Ends one walk, from any thread, even before it has begun. The first reason stands."""

    def __init__(self) -> None:
        self.reason: str | None = None

    def __call__(self, reason: str) -> None:
        self.reason = self.reason or reason


class Legs:
    """Keeps Nao within the plan, as far as its odometry can tell. One walk at a time.

    The first walk is taken to begin where Nao stands. After that it walks only from where odometry
    puts it, or from where it has been placed: a felt lift or `confirm_placed` shows that, and
    nothing else does. A fall or a lost link makes it forget its odometry.
    """

    def __init__(
        self,
        link: Link,
        plan: FloorPlan,
        sensors: Sensors | None = None,
        margins: Margins | None = None,
        slack: float = 1.0,
    ) -> None:
        """`slack` multiplies the time that a step may take."""
        self._link, self.plan, self._slack = link, plan, slack
        self._sensors, self._margins = sensors or Sensors(), margins or Margins()
        self._watched: Connection | None = None
        self._halt = Halt()
        self._moving = False  # Stays true if the robot never confirmed that it had stopped.
        self._origin: Pose | None = None  # Where the odometry's origin lies on the plan.
        self._unfinished: tuple[str, str] | None = None
        self._lifted_at: float | None = None
        # The room that Nao has been asked to stand in. A lift is taken to end there, so one from
        # before a request cannot answer it. None, until the first walk, stands for any room.
        self.wanted_in: str | None = None
        self._placed = True  # Whether it has been stood in `_placed_in`, and not walked since.
        self._placed_in: str | None = None
        self._sensors.on("touched", lambda: self._halt(TOUCHED))
        self._sensors.on("fell", self._fell)
        self._sensors.on("lifted", self._lifted)
        self._sensors.on("set down", self._set_down)
        self._sensors.on("blocked", self._blocked)

    def can_enter(self, room: str) -> bool:
        return room in self.plan.rooms

    def confirm_placed(self) -> None:
        """Take it that Nao stands in the middle of `wanted_in`, facing as the plan says."""
        self._origin = self._unfinished = self._lifted_at = None
        if self.wanted_in:  # Until one has been asked for, being put down shows no room.
            self._placed, self._placed_in = True, self.wanted_in

    def forget_place(self) -> None:
        """Walk no more until Nao has been placed."""
        self._origin, self._placed = None, False

    def check(self, room: str) -> None:
        """Raise WalkFailed unless Nao could set off from `room`. Nothing is moved."""
        with self._connected(Halt()) as connection:
            self._route(connection, room, room)

    def walk(
        self, before: str, after: str, halt: Halt, ready: Callable[[float], bool] | None = None
    ) -> None:
        """Go to the spot of `after`, or raise WalkFailed with the robot stopped.

        It sets off once `ready`, which waits for so many seconds as `Event.wait` does, is true.
        """
        self._halt, self.wanted_in = halt, before
        with self._connected(halt) as connection:
            while ready and not ready(0.02) and not halt.reason:
                pass
            self._route(connection, before, after)  # It may have fallen or been lifted meanwhile.
            self._rise(connection)
            self._cross(connection, before, after)
        self.wanted_in = after

    @contextmanager
    def _connected(self, halt: Halt) -> Iterator[Connection]:
        try:
            connection = self._link.connection()
            try:
                self._watch(connection)
                yield connection
            finally:
                self._stop(connection)
        except LinkLost as error:
            self._origin = None
            raise WalkFailed("I lost my connection", error) from error
        except Overdue as error:
            raise WalkFailed("the walk took too long", error) from error
        except WalkFailed:
            raise
        except BridgeError as error:
            raise WalkFailed(halt.reason or "my legs would not move", error) from error

    def _watch(self, connection: Connection) -> None:
        if connection is self._watched:
            return
        self._origin = None
        self._stop(connection)
        self._sensors.watch(connection)
        # Whoever gives the connection up, a robot that thaws later must find this waiting.
        connection.on_parting(
            lambda: connection.start(_MOTION, "stopMove") if self._moving else None
        )
        self._watched = connection

    def _route(self, connection: Connection, before: str, after: str) -> tuple[Pose, list[str]]:
        """Where Nao is on the plan, and the rooms to pass through from the one it is really in."""
        if not self.can_enter(before):
            raise WalkFailed("this place is not on my floor plan")
        if _posture(connection) in _LYING:  # Getting up by itself, it could end anywhere.
            raise WalkFailed(LYING)
        if self._lifted_at is not None:
            raise WalkFailed("my feet are off the ground")
        rooms = [before] if before == after else [before, after]
        if self._placed and self._placed_in in (None, before):
            return self.plan.rooms[before].spot, rooms
        if origin := self._origin:
            pose = origin.then(_odometry(connection))
            if self.plan.rooms[before].holds(pose.point):
                return pose, rooms
            if self._unfinished and self._unfinished[0] == before:
                beyond = self._unfinished[1]
                if self.plan.rooms[beyond].holds(pose.point):
                    return pose, [after] if beyond == after else [beyond, *rooms]
        raise WalkFailed(NOT_CARRIED)

    def _rise(self, connection: Connection) -> None:
        run = partial(self._run, connection, seconds=POSTURE_SECONDS)
        switch_life_off(connection, until=lambda: self._halt.reason)
        posture = _posture(connection)
        if run(_MOTION, "wakeUp") is False:  # NAOqi 2.1 returns nothing.
            raise WalkFailed("my motors would not start")
        if posture != "Standing":
            run("ALRobotPosture", "goToPosture", "StandInit", 0.5)
        run(_MOTION, "moveInit")

    def _cross(self, connection: Connection, before: str, after: str) -> None:
        pose, rooms = self._route(connection, before, after)
        goal = _odometry(connection)
        self._origin, self._placed = pose.then(goal.to(Pose())), False
        self._unfinished = before, after
        for step in self.plan.steps(pose, rooms):
            count = max(1, math.ceil(round(step.length / self._margins.leg, 2)))
            for _ in range(count):
                goal = goal.then(Pose(step.x / count, step.y / count, step.heading))
                self._reach(connection, goal)
        self._unfinished = None

    def _reach(self, connection: Connection, goal: Pose) -> None:
        step = _odometry(connection).to(goal)  # This makes up for what the last step missed.
        turn = max(-_LARGEST_TURN, min(_LARGEST_TURN, step.heading))
        seconds = _SPARE_SECONDS + step.length / _METRES_A_SECOND + abs(turn) / _RADIANS_A_SECOND
        self._moving = True
        call = _MOTION, "moveTo", step.x, step.y, turn
        finished = self._run(connection, *call, seconds=seconds * self._slack, stop="stopMove")
        # NAOqi 2.1 returns nothing whether it arrived or not, so only the odometry can tell.
        miss = _odometry(connection).to(goal)
        degrees, margins = abs(math.degrees(miss.heading)), self._margins
        if finished is False or miss.length > margins.metres or degrees > margins.degrees:
            time.sleep(_EVENT_DELAY)
            if self._halt.reason or finished is False:
                raise WalkFailed(self._halt.reason or "I could not finish the walk")
            raise WalkFailed(
                "I could not finish the walk",
                BridgeError(
                    f"Nao ended a leg {miss.length:.2f} m and {degrees:.0f} degrees off. If it "
                    "drifts, shorten --walk-leg, or widen --walk-margin and --turn-margin."
                ),
            )

    def _run(self, connection: Connection, *call: Any, **limits: Any) -> Any:
        result = connection.run(*call, until=lambda: self._halt.reason, **limits)
        if self._halt.reason:
            raise WalkFailed(self._halt.reason)
        return result

    def _stop(self, connection: Connection) -> None:
        if self._moving and connection.alive:
            # It returns once both feet are down.
            connection.call(_MOTION, "stopMove")
            self._moving = False

    def _fell(self) -> None:
        self.forget_place()
        self._halt(FELL)

    def _lifted(self) -> None:
        self._lifted_at = time.monotonic()
        if self._moving:
            self._halt("my feet left the ground")

    def _set_down(self) -> None:
        lifted_at, self._lifted_at = self._lifted_at, None
        if lifted_at is not None and time.monotonic() - lifted_at >= _SHORTEST_LIFT:
            self.confirm_placed()

    def _blocked(self) -> None:
        if self._moving:
            self._halt("I could not finish the walk")


def _odometry(connection: Connection) -> Pose:
    return Pose(*connection.call(_MOTION, "getRobotPosition", True))


def _posture(connection: Connection) -> str:
    if not connection.offers("ALRobotPosture"):
        return "Standing"
    return str(connection.call("ALRobotPosture", "getPostureFamily"))
