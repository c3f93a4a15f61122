"""How a voice should sound."""

from dataclasses import dataclass


@dataclass(frozen=True)
class VoiceSettings:
    name: str | None = None  # None takes an English voice.
    rate: int = 100  # Percent of the usual speed.
    volume: int = 100  # Percent of the loudspeaker's own setting.
