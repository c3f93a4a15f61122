"""Speech recognition that expects the words of one scenario."""

import re
from itertools import pairwise

from actions.language import Vocabulary
from policies.folders import home
from policies.progress import Progress, silently
from robot_bridge.audio import Samples
from robot_bridge.hearing.models import prepare
from robot_bridge.hearing.utterances import speech_in
from robot_bridge.hearing.whisper import Recogniser

_MOST_NAMES = 16  # Whisper reads the whole prompt again for each question.
_STOPS = ("stop", "halt", "freeze")


def load_recogniser(model: str, progress: Progress = silently) -> Recogniser:
    folder = prepare(model, home("speech"), progress)
    progress("Loading the speech model", None)
    return Recogniser(folder)


class Ears:
    def __init__(self, recogniser: Recogniser, vocabulary: Vocabulary) -> None:
        self._recogniser = recogniser
        self.prompt = _prompt(vocabulary)

    def words_in(self, sound: Samples) -> str:
        """Empty for silence and noise."""
        return self._recogniser.transcribe(speech_in(sound), self.prompt)

    def words_over_noise(self, sound: Samples) -> str:
        """For sound that may be the robot's own. With a prompt, Whisper would hear its "Stop"."""
        return self._recogniser.transcribe(speech_in(sound))


def interrupts(heard: str, own: str) -> bool:
    """Whether `heard` has a "stop" that is no echo of the robot's `own` words."""
    words, echo = (["", *re.findall(r"\w+", text.casefold()), ""] for text in (heard, own))
    echoed = {pair for pair in pairwise(echo) if all(pair)}
    return any(
        word in _STOPS and (before, word) not in echoed and (word, after) not in echoed
        for before, word, after in zip(words, words[1:], words[2:], strict=False)
    )


def _prompt(vocabulary: Vocabulary) -> str:
    """Whisper's prompt. It only opens questions: whole ones would be heard in any speech."""
    synonyms = [name for names in vocabulary.synonyms.values() for name in names]
    names = [name.replace("_", " ") for name in (*vocabulary.actions, *synonyms)]
    return (
        f"Robot, your goal is {vocabulary.goal}. Your moves: {', '.join(names[:_MOST_NAMES])}. "
        "Why did you choose that? Why didn't you? What made you? Would it be risky? "
        "What if you move? How sure are you? Q-values. Go on. Stop."
    )
