"""This computer's voice: pyttsx3 makes a WAV file, and the system's player plays it."""

import re
import shutil
import subprocess
import sys
import time
import wave
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from threading import Event

from robot_bridge.errors import BridgeError
from robot_bridge.speech import synthesiser
from robot_bridge.speech.settings import VoiceSettings

_PLAYERS = (("aplay", "-q"), ("paplay",), ("pw-play",), ("afplay",))
_WINDOWS_PLAYER = "import sys, winsound; winsound.PlaySound(sys.argv[1], winsound.SND_FILENAME)"
_SYNTHESIS_SECONDS = 30
_SPARE_SECONDS = 10


class LocalVoice:
    def __init__(self, settings: VoiceSettings | None = None) -> None:
        self._settings = settings

    def say(self, text: str, hush: Event) -> None:
        with synthesised(text, self._settings) as path:
            play(path, hush)


class Recorder:
    """Keeps each utterance as 0001.wav, 0002.wav and so on, after any that the folder holds."""

    def __init__(self, folder: Path, settings: VoiceSettings | None = None) -> None:
        self._folder, self._settings = folder, settings
        try:
            folder.mkdir(parents=True, exist_ok=True)
            TemporaryFile(dir=folder).close()
        except OSError as error:
            raise self._unwritable(error) from error
        names = (path.stem for path in folder.glob("*.wav"))
        self._count = max((int(name) for name in names if re.fullmatch(r"\d+", name)), default=0)

    def say(self, text: str, hush: Event) -> None:
        with synthesised(text, self._settings) as path:
            while True:
                self._count += 1
                try:
                    with (self._folder / f"{self._count:04}.wav").open("xb") as file:
                        file.write(path.read_bytes())
                    return
                except FileExistsError:  # Another run shares the folder.
                    continue
                except OSError as error:
                    raise self._unwritable(error) from error

    def _unwritable(self, error: OSError) -> BridgeError:
        cause = "it is a file" if isinstance(error, FileExistsError) else error.strerror
        return BridgeError(
            f"Cannot save speech in {self._folder}: {cause}. Name a folder that you can write."
        )


@contextmanager
def synthesised(text: str, settings: VoiceSettings | None = None) -> Iterator[Path]:
    """A WAV file of `text`, for the length of the block."""
    settings = settings or VoiceSettings()
    how = [str(settings.rate), str(settings.volume), *filter(None, [settings.name])]
    with TemporaryDirectory(prefix="robowhy-") as scratch:
        path = Path(scratch, "speech.wav")
        try:
            done = subprocess.run(
                [sys.executable, synthesiser.__file__, path, *how],
                input=text.encode(),
                capture_output=True,
                timeout=_SYNTHESIS_SECONDS,
                start_new_session=True,  # Ctrl-C is ours to act on.
            )
        except subprocess.TimeoutExpired:
            raise _voiceless(f"no answer in {_SYNTHESIS_SECONDS} seconds") from None
        if done.returncode == synthesiser.NO_SUCH_VOICE:
            raise BridgeError(_last_line(done.stderr))
        if done.returncode or not path.is_file():
            raise _voiceless(_last_line(done.stderr) or "it wrote nothing")
        if not _duration(path):
            raise _voiceless("it wrote only silence")
        yield path


def play(path: Path, hush: Event) -> None:
    """Play a WAV file to its end, or until `hush` is set."""
    players = [player for player in _PLAYERS if shutil.which(player[0])]
    if sys.platform == "win32":
        players = [(sys.executable, "-I", "-c", _WINDOWS_PLAYER)]
    if not players:
        raise BridgeError(
            "This computer has no program that plays sound. "
            "Install one: sudo apt install alsa-utils."
        )
    deadline = time.monotonic() + _duration(path) + _SPARE_SECONDS
    for player in players:
        complaint = _run([*player, str(path)], deadline, hush)
        if complaint is None:
            return
    raise BridgeError(
        f"This computer cannot play sound ({complaint}). "
        "Connect a loudspeaker, or keep the speech with --save-speech DIR."
    )


def _run(command: list[str], deadline: float, hush: Event) -> str | None:
    """What went wrong, if anything did."""
    with subprocess.Popen(
        command,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        start_new_session=True,
    ) as process:
        while not hush.is_set() and time.monotonic() < deadline:
            try:
                _, errors = process.communicate(timeout=0.05)
            except subprocess.TimeoutExpired:
                continue
            return (_last_line(errors) or f"{command[0]} failed") if process.returncode else None
        process.kill()
    return None if hush.is_set() else f"{command[0]} did not finish"


def _duration(path: Path) -> float:
    try:
        with wave.open(str(path)) as file:
            return file.getnframes() / file.getframerate()
    except (wave.Error, EOFError):  # On macOS, pyttsx3 writes AIFF whatever the name.
        from robot_bridge.audio import RATE, read_recording, write_wav

        samples = read_recording(path)
        write_wav(path, samples)
        return len(samples) / RATE


def _last_line(output: bytes) -> str:
    return output.decode(errors="replace").strip().rpartition("\n")[2]


def _voiceless(cause: str) -> BridgeError:
    return BridgeError(
        f"This computer has no voice (pyttsx3: {cause}). "
        "On Linux, install one: sudo apt install espeak-ng."
    )
