"""A script that writes the text on standard input, spoken, to a file.

    synthesiser.py FILE RATE VOLUME [VOICE]

pyttsx3 on espeak-ng loses sentences, and hangs across threads, when one engine is used twice. So
each utterance gets a process of its own.
"""

import re
import sys
from collections.abc import Sequence
from typing import Any

WORDS_A_MINUTE = 165  # pyttsx3's 200 is too quick for numbers.
NO_SUCH_VOICE = 3  # The exit status. The last line of standard error then says what to do.


def choose(voices: Sequence[Any], current: str, wanted: str | None) -> str:
    """The id of the wanted voice, or of an English one. A system's default may be any language."""
    english = list(filter(_is_english, voices))
    if not english:
        raise LookupError("This computer has no English voice. Add one in its speech settings.")
    if wanted is None:
        return current if current in [voice.id for voice in english] else str(english[0].id)
    exact = [v for v in english if wanted.casefold() in map(str.casefold, _names(v))]
    partial = [voice for voice in english if wanted.casefold() in voice.name.casefold()]
    if exact or len(partial) == 1:
        return str((exact or partial)[0].id)
    names = "; ".join(voice.name for voice in partial or english)
    count = "several English voices" if partial else "no English voice"
    raise LookupError(f"This computer has {count} called {wanted!r}. Choose from: {names}.")


def _is_english(voice: Any) -> bool:
    if voice.languages:
        return any(re.match(r"en\b|en_", str(language)) for language in voice.languages)
    return "english" in voice.name.casefold()


def _names(voice: Any) -> list[str]:
    return [voice.id, voice.name, *map(str, voice.languages or ())]


def main(file: str, rate: str, volume: str, wanted: str | None = None) -> None:
    import pyttsx3

    engine = pyttsx3.init()
    current = engine.getProperty("voice")
    try:
        voice = choose(engine.getProperty("voices"), current, wanted)
    except LookupError as error:
        print(error, file=sys.stderr)
        sys.exit(NO_SUCH_VOICE)
    if voice != current:
        engine.setProperty("voice", voice)
    engine.setProperty("rate", WORDS_A_MINUTE * int(rate) // 100)
    engine.setProperty("volume", int(volume) / 100)
    engine.save_to_file(sys.stdin.buffer.read().decode(), file)
    if sys.platform in ("darwin", "win32"):
        engine.runAndWait()
    else:
        # On espeak-ng, runAndWait returns before the file is made, and now and then cancels the
        # rate. This loop ends once the file is written.
        engine.startLoop()


if __name__ == "__main__":
    main(*sys.argv[1:])
