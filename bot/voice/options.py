"""How the robot is to speak, listen and walk. Apart from `embodiment`, so `--help` starts fast."""

from dataclasses import dataclass, field
from pathlib import Path

from robot_bridge.hearing.models import DEFAULT_MODEL
from robot_bridge.nao.margins import Margins
from robot_bridge.speech.settings import VoiceSettings


@dataclass(frozen=True)
class EmbodimentOptions:
    speak: bool = False
    nao: str | None = None
    walk: bool = False
    save_speech: Path | None = None
    voice: VoiceSettings = field(default_factory=VoiceSettings)
    margins: Margins = field(default_factory=Margins)

    @property
    def local_voice(self) -> VoiceSettings:
        """With a Nao, the voice that is named is one of the robot's."""
        name = None if self.nao else self.voice.name
        return VoiceSettings(name, self.voice.rate, self.voice.volume)


@dataclass(frozen=True)
class ListeningOptions:
    speech_model: str = DEFAULT_MODEL
    microphone: str | None = None  # One of this computer's, to use even if there is a Nao.
    push_to_talk: bool = False
