"""Calls to Nao, each with a deadline, over a connection that is made again when it is lost."""

import socket
import time
from collections.abc import Callable
from contextlib import suppress
from threading import Lock
from typing import Any

from robot_bridge.closeable import Closeable
from robot_bridge.errors import BridgeError
from robot_bridge.nao.address import PASSWORD_VARIABLE, Address
from robot_bridge.nao.binding import SETTLING_SECONDS, load_qi

PATIENCE = 4.0  # Seconds for a call that should return at once.
_POLL_MS = 20
_PARTING_MS = 500
_STOPS = 3
# NAOqi 2.1 drops up to a third of new connections at once, and takes the next.
_ATTEMPTS = 6


class LinkLost(BridgeError):
    """Nao cannot be reached or has stopped answering, so nothing is known of what it is doing."""


class _Dropped(LinkLost):
    """The robot accepted a connection, and closed it at once."""


class Overdue(BridgeError):
    """Nao answers, but a call has taken longer than it should."""


class Link(Closeable):
    """Gives out a `Connection` to one Nao, and reconnects when it has been lost."""

    def __init__(self, address: Address, patience: float = PATIENCE) -> None:
        self.address = address
        self._patience = patience
        self._lock = Lock()
        self._connection: Connection | None = None
        self._failure: tuple[float, str] | None = None
        self._closed = False

    def current(self) -> "Connection | None":
        connection = self._connection
        return connection if connection and connection.alive else None

    def connection(self) -> "Connection":
        """The live connection, made now if there is none."""
        asked = time.monotonic()
        with self._lock:
            if self._closed:
                raise LinkLost("The link to Nao is closed.")
            if connection := self.current():
                return connection
            # Those who queued behind a failed attempt share its result rather than wait again.
            if self._failure and self._failure[0] > asked:
                raise LinkLost(self._failure[1])
            if self._connection:
                self._connection.close()
            try:
                self._connection = self._connect()
            except LinkLost as error:
                self._failure = time.monotonic(), str(error)
                raise
            return self._connection

    def close(self) -> None:
        with self._lock:
            self._closed = True
            if self._connection:
                self._connection.close()
            if self._connection or self._failure:
                self._connection = self._failure = None
                time.sleep(SETTLING_SECONDS)

    def _connect(self) -> "Connection":
        for _ in range(_ATTEMPTS - 1):
            with suppress(_Dropped):
                return Connection(self.address, self._patience)
        return Connection(self.address, self._patience)


class Connection:
    """One qi session. Proxies and subscriptions die with it, so they are kept here."""

    def __init__(self, address: Address, patience: float) -> None:
        self._address, self._patience = address, patience
        self._session = load_qi().Session()
        self._services: dict[str, Any] = {}
        self._partings: list[Callable[[], Any]] = []
        self._lock = Lock()
        self._closed = self._listening = False
        if address.password is not None:
            self._session.setClientAuthenticatorFactory(_Login(address.user, address.password))
        connecting = self._session.connect(str(address), _async=True)
        connecting.wait(round(patience * 1000))
        if not (connecting.isFinished() and connecting.hasValue()):
            cause = connecting.error() if connecting.isFinished() else "no answer"
            self.close()
            # Over tcps:// it means a wrong password, which is not to be tried again and again.
            dropped = "disconnected" in cause.lower() and address.password is None
            raise (_Dropped if dropped else LinkLost)(_unreachable(address, cause))

    @property
    def alive(self) -> bool:
        return not self._closed and self._session.isConnected()

    def offers(self, service: str) -> bool:
        try:
            self._service(service)
        except LinkLost:
            raise
        except BridgeError:
            return False
        return True

    def call(self, service: str, method: str, *args: Any) -> Any:
        """Make a call that returns at once, unless the robot is frozen."""
        return self._result(self.start(service, method, *args), f"{service}.{method}")

    def run(
        self,
        service: str,
        method: str,
        *args: Any,
        seconds: float,
        until: Callable[[], object],
        stop: str | None = None,
    ) -> Any:
        """Make a call that takes up to `seconds`. Stop waiting, with None, once `until()` holds.

        NAOqi does not act on a cancelled future, so `stop` names the method that ends the call.
        """
        # A frozen robot would carry the call out when it thaws, long after we had given it up.
        self._result(self._ping(service), service)
        if until():
            return None
        future = self.start(service, method, *args)
        began = pinged = time.monotonic()
        ping = self._ping(service)
        while not _finishes(future, _POLL_MS):
            now = time.monotonic()
            if until():
                self._end(future, service, stop)
                return None
            if not ping.isFinished():
                if now > pinged + self._patience:
                    raise self._frozen()
            elif now > began + seconds:
                self._end(future, service, stop)
                raise Overdue(f"Nao did not finish {service}.{method} in {seconds:.0f} seconds.")
            elif now > pinged + self._patience / 8:
                ping, pinged = self._ping(service), now
        return self._result(future, f"{service}.{method}")

    def start(self, service: str, method: str, *args: Any) -> Any:
        """Send a call and return its future."""
        proxy = self._service(service)
        try:
            return getattr(proxy, method)(*args, _async=True)
        except (AttributeError, RuntimeError) as error:
            raise self._failed(f"{service}.{method}", str(error)) from error

    def on_event(self, event: str, callback: Callable[[Any], None]) -> None:
        subscriber = self.call("ALMemory", "subscriber", event)
        number = self._result(subscriber.signal.connect(callback, _async=True), event)
        # This also keeps the subscriber, whose events would stop if it were collected.
        self.on_parting(lambda: subscriber.signal.disconnect(number, _async=True))

    def publish(self, name: str, service: object) -> None:
        """Offer a service of ours for the robot to call."""
        if not self._listening:
            # Left to itself qi listens on loopback, which a real robot cannot call back.
            here = f"tcp://{self._facing_address()}:0"
            self._result(self._session.listen(here, _async=True), "listen")
            self._listening = True
        number = self._result(self._session.registerService(name, service, _async=True), name)
        self.on_parting(lambda: self._session.unregisterService(number, _async=True))

    def on_parting(self, start: Callable[[], Any]) -> None:
        """Have `start` send a last call before closing. The latest added goes first."""
        self._partings.append(start)

    def close(self) -> None:
        with self._lock:
            if self._closed:
                return
            self._closed = True
        # With callbacks still live, qi aborts the process at exit.
        answering = self._session.isConnected()
        while self._partings:
            with suppress(RuntimeError, BridgeError):
                future = self._partings.pop()()
                if future is not None and answering:
                    answering = _finishes(future, _PARTING_MS)
        self._session.close(_async=True).wait(round(self._patience * 1000))
        self._services.clear()

    def _end(self, future: Any, service: str, stop: str | None) -> None:
        # The robot runs calls in parallel, so an order to stop can overtake its call.
        for _ in range(_STOPS if stop else 0):
            self.call(service, str(stop))
            if _finishes(future, _PARTING_MS):
                return

    def _service(self, name: str) -> Any:
        proxy = self._services.get(name)
        if proxy is None:
            if self._closed:
                raise self._lost()
            proxy = self._result(self._session.service(name, _async=True), name)
            self._services[name] = proxy
        return proxy

    def _ping(self, service: str) -> Any:
        """`isConnected` stays true while the robot is frozen; only an answer shows otherwise."""
        if hasattr(self._service(service), "ping"):
            return self.start(service, "ping")
        return self._session.services(_async=True)

    def _result(self, future: Any, what: str) -> Any:
        if not _finishes(future, round(self._patience * 1000)):
            raise self._frozen()
        try:
            return future.value()
        except RuntimeError as error:
            raise self._failed(what, str(error)) from error

    def _failed(self, what: str, cause: str) -> BridgeError:
        # Pending calls fail a moment before the session knows that it is disconnected.
        if self.alive:
            probe = self._session.services(_async=True)
            if _finishes(probe, round(self._patience * 1000)) and probe.hasValue():
                if "Cannot find service" in cause:
                    return BridgeError(f"The robot at {self._address} has no {what} service.")
                return BridgeError(f"Nao refused {what}: {' '.join(cause.split()).rstrip('.')}.")
        return self._lost()

    def _frozen(self) -> LinkLost:
        self.close()
        return LinkLost(
            f"Nao at {self._address} has not answered for {self._patience:g} seconds. "
            "Check the network, or restart the robot."
        )

    def _lost(self) -> LinkLost:
        self.close()
        return LinkLost(
            f"Lost the link to Nao at {self._address}. Check its power and the network."
        )

    def _facing_address(self) -> str:
        try:
            with socket.socket(type=socket.SOCK_DGRAM) as probe:
                probe.connect((self._address.host, self._address.port))  # Sends nothing.
                return str(probe.getsockname()[0])
        except OSError as error:
            raise BridgeError(f"No IPv4 route leads to {self._address.host}: {error}.") from error


class _Login:
    """qi's client authenticator, and the factory of it."""

    def __init__(self, user: str, password: str) -> None:
        self._data = {"user": user, "token": password}

    def newAuthenticator(self) -> "_Login":
        return self

    def initialAuthData(self) -> dict[str, str]:
        return self._data


def _finishes(future: Any, milliseconds: int) -> bool:
    future.wait(milliseconds)
    return bool(future.isFinished())


def _unreachable(address: Address, cause: str) -> str:
    cure = "Check that it is on and on this network; its chest button makes it say its address."
    if "auth" in cause.lower() or "disconnected" in cause.lower():
        cure = (
            f"Check the password, which is asked for or taken from {PASSWORD_VARIABLE}."
            if address.scheme == "tcps"
            else f"If it needs a login, as NAOqi 2.9 does, use tcps://{address.host}:9503."
        )
    return f"Cannot reach Nao at {address} ({cause.rpartition(': ')[2].rstrip('.')}). {cure}"
