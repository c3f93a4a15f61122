"""Nao's voice, which needs only ALTextToSpeech."""

from threading import Event

from robot_bridge.errors import BridgeError
from robot_bridge.nao.link import Connection, Link
from robot_bridge.speech.pronounce import without_markup
from robot_bridge.speech.settings import VoiceSettings

_SERVICE = "ALTextToSpeech"
# Under half the pace of ordinary speech. A frozen robot is noticed sooner, by its silence to pings.
_SECONDS_A_CHARACTER = 0.2
_SPARE_SECONDS = 8
_LOADING_SECONDS = 20  # For another language or voice.


class NaoVoice:
    def __init__(self, link: Link, settings: VoiceSettings | None = None) -> None:
        self._link, self._settings = link, settings or VoiceSettings()
        self._prepared: Connection | None = None

    def prepare(self) -> Connection:
        """Connect, and choose English and the named voice."""
        connection = self._link.connection()
        if connection is not self._prepared:
            if connection.call(_SERVICE, "getLanguage") != "English":
                _choose(connection, "Language", "English")
            if self._settings.name:
                _choose(connection, "Voice", self._settings.name)
            self._prepared = connection
        return connection

    def say(self, text: str, hush: Event) -> None:
        # Tags, unlike setParameter and setVolume, leave the robot's own settings as they were.
        rate, volume = self._settings.rate, self._settings.volume
        tags = [f"\\{tag}={n}\\" for tag, n in (("rspd", rate), ("vol", volume)) if n != 100]
        self.prepare().run(
            _SERVICE,
            "say",
            "".join(tags) + without_markup(text),
            seconds=_SPARE_SECONDS + _SECONDS_A_CHARACTER * len(text) * 100 / rate,
            until=hush.is_set,
            stop="stopAll",
        )


def _choose(connection: Connection, what: str, name: str) -> None:
    installed = connection.call(_SERVICE, f"getAvailable{what}s")
    if name not in installed:
        raise BridgeError(
            f"Nao has no {what.lower()} called {name!r}. It has: {', '.join(installed)}."
        )
    connection.run(_SERVICE, f"set{what}", name, seconds=_LOADING_SECONDS, until=lambda: False)
