"""Looks after Nao for the length of a session."""

from contextlib import suppress
from threading import Event, Thread

from robot_bridge.closeable import Closeable
from robot_bridge.errors import BridgeError, Notify, Outage
from robot_bridge.nao import health
from robot_bridge.nao.link import Connection, Link, LinkLost
from robot_bridge.nao.sensors import Sensors

_EVERY_SECONDS = 2.0


class Monitor(Closeable):
    """Keeps Nao connected, its sensors watched and Autonomous Life off, and rests it at the end.

    It also warns of a low battery and of hot motors, once each time that they begin.
    """

    def __init__(self, link: Link, sensors: Sensors, notify: Notify) -> None:
        self._link, self._sensors, self._notify = link, sensors, notify
        self._closed = Event()
        self._checks = {
            check: Outage(notify)
            for check in (self._watch, self._quieten, health.check_battery, health.check_motors)
        }
        self._warnings: dict[object, str] = {}
        self._check()  # Now, so that nothing is said while Nao's own chatbot runs.
        self._thread = Thread(target=self._run, name="monitor", daemon=True)
        self._thread.start()

    @property
    def warnings(self) -> list[str]:
        """What is wrong at present."""
        if not self._link.current():
            return [f"Nao at {self._link.address} is not connected."]
        return list(self._warnings.values())

    def close(self) -> None:
        self._closed.set()
        self._thread.join()
        if connection := self._link.current():
            try:
                if connection.offers("ALMotion"):
                    seconds = health.POSTURE_SECONDS
                    connection.run("ALMotion", "rest", seconds=seconds, until=lambda: False)
            except BridgeError as error:
                self._notify(f"{error} Nao was not rested: switch it off before it overheats.")

    def _run(self) -> None:
        while not self._closed.wait(_EVERY_SECONDS):
            self._check()

    def _check(self) -> None:
        with suppress(LinkLost):  # The voice and the microphone report that.
            connection = self._link.connection()
            for check, outage in self._checks.items():
                try:
                    check(connection)
                except LinkLost:
                    raise
                except BridgeError as error:
                    self._warnings[check] = str(error)
                    outage.begin(error)
                else:
                    self._warnings.pop(check, None)
                    outage.end()

    def _watch(self, connection: Connection) -> None:
        if connection.offers("ALMemory"):
            self._sensors.watch(connection)

    def _quieten(self, connection: Connection) -> None:
        health.switch_life_off(connection, until=self._closed.is_set)
