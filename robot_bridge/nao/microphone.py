"""Nao's front microphone, which calls us with each buffer."""

from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any
from uuid import uuid4

from robot_bridge.audio import RATE, from_pcm
from robot_bridge.errors import BridgeError
from robot_bridge.hearing.microphone import QUIET_SECONDS, Chunk, Microphone
from robot_bridge.nao.binding import load_qi
from robot_bridge.nao.link import Connection, Link

_SERVICE = "ALAudioDevice"
_FRONT = 3
_INTERLEAVED = 0


class NaoMicrophone(Microphone):
    def __init__(self, link: Link) -> None:
        self._link = link
        self._chunks: SimpleQueue[Chunk] = SimpleQueue()
        self._published: Connection | None = None
        self._subscribed: Connection | None = None
        self._name = ""

    def read(self) -> Chunk:
        connection = self._link.connection()
        if connection is not self._subscribed:
            self._subscribe(connection)
        try:
            return self._chunks.get(timeout=QUIET_SECONDS)
        except Empty:
            self._subscribed = None
            # If the whole robot is gone, this raises the better message.
            connection.call(_SERVICE, "unsubscribe", self._name)
            raise BridgeError(
                "Nao answers, but no sound arrives from its microphone. It has to call this "
                "computer back: let it through the firewall, and use no VPN or NAT between them."
            ) from None

    def close(self) -> None:
        connection, self._subscribed = self._subscribed, None
        if connection and connection.alive:
            with suppress(BridgeError):
                connection.call(_SERVICE, "unsubscribe", self._name)

    def _subscribe(self, connection: Connection) -> None:
        if connection is not self._published:
            # The robot may still hold the name that a lost connection used.
            name = self._name = f"Robowhy{uuid4().hex[:8]}"
            self._chunks = SimpleQueue()
            connection.publish(name, _receiver(self._chunks))
            connection.on_parting(lambda: self._part(connection, name))
            self._published = connection
        connection.call(_SERVICE, "setClientPreferences", self._name, RATE, _FRONT, _INTERLEAVED)
        connection.call(_SERVICE, "subscribe", self._name)
        self._subscribed = connection

    def _part(self, connection: Connection, name: str) -> Any:
        if self._subscribed is connection:
            return connection.start(_SERVICE, "unsubscribe", name)
        return None


def _receiver(chunks: SimpleQueue[Chunk]) -> object:
    qi = load_qi()

    class Receiver:
        # Without the signature, a buffer from a Python peer arrives as text.
        @qi.bind(qi.Void, [qi.Int32, qi.Int32, qi.Dynamic, qi.Buffer])
        def processRemote(self, channels: int, samples: int, stamp: Any, buffer: bytes) -> None:
            chunks.put(Chunk.just_heard(from_pcm(bytes(buffer))))

    return Receiver()
