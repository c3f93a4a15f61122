"""How the robot is to speak and walk. Apart from `embodiment`, so that `--help` starts fast."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class EmbodimentOptions:
    speak: bool = False
    nao: str | None = None
    walk: bool = False
    save_speech: Path | None = None
