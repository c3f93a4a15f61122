"""Mends typos and text-speak, which the encoder would cut into meaningless pieces."""

import re
from collections.abc import Collection, Mapping

from rapidfuzz import process
from rapidfuzz.distance import OSA

_SHORT_FORMS = {
    "u": "you", "ya": "you", "yu": "you", "ur": "your", "wy": "why",
    "wat": "what", "wot": "what", "wut": "what", "pls": "please", "plz": "please",
    "thx": "thanks", "ty": "thanks", "rn": "right now", "abt": "about", "bout": "about",
    "wud": "would", "cud": "could", "shud": "should", "coz": "because", "cuz": "because",
    "didnt": "didn't", "dont": "don't", "doesnt": "doesn't", "isnt": "isn't", "wasnt": "wasn't",
    "wouldnt": "wouldn't", "couldnt": "couldn't", "shouldnt": "shouldn't", "havent": "haven't",
    "hadnt": "hadn't", "arent": "aren't", "werent": "weren't", "cant": "can't", "wont": "won't",
    "whats": "what's", "wats": "what's", "wheres": "where's", "hows": "how's", "thats": "that's",
    "whyd": "why'd", "youre": "you're", "youd": "you'd", "youve": "you've", "youll": "you'll",
    "im": "i'm", "ive": "i've", "lets": "let's", "wouldve": "would've", "shouldve": "should've",
    "couldve": "could've", "shoulda": "should have", "coulda": "could have",
    "woulda": "would have", "hasnt": "hasn't", "dint": "didn't",
    "stp": "stop", "hw": "how", "thru": "through", "mhm": "yes", "helo": "hello",
}  # fmt: skip
_FREQUENT = 20  # Occurrences in the training set.
_ENDINGS = ("s", "ed", "ing", "er", "est", "ly", "n't")


class Speller:
    def __init__(self, common: Mapping[str, int], english: Collection[str]) -> None:
        """`common` counts the words that typos are mended to. `english` words are no typos."""
        self._common = common
        self._targets = sorted(common)
        self._english = english

    def knows(self, word: str) -> bool:
        """The encoder lists only frequent forms, so "restarting" is known by its stem."""
        stems = [word.removesuffix(ending) for ending in _ENDINGS if word.endswith(ending)]
        forms = [word, word.partition("'")[0], *(stem for stem in stems if len(stem) > 3)]
        forms += [stem + "e" for stem in stems if len(stem) > 2 and not word.endswith("s")]
        return word in self._common or any(form in self._english for form in forms)

    def is_frequent(self, word: str) -> bool:
        return self._common.get(word, 0) >= _FREQUENT

    def mend(self, word: str, moves: Collection[str]) -> str:
        """What was probably meant, which may be two words. `moves` are this world's move words."""
        if word in _SHORT_FORMS:
            return _SHORT_FORMS[word]
        if len(word) < 3 or self.knows(word) or not word[0].isalpha():
            return word
        drawled = re.sub(r"(.)\1{2,}", r"\1", word)  # "whyyyy"
        if len(set(word)) > 1 and (drawled in self._common or drawled in moves):
            return drawled
        return self._nearest(word, moves) or self._parted(word, moves) or word

    def _nearest(self, word: str, moves: Collection[str]) -> str | None:
        slips = 2 if len(word) > 8 else 1
        near = process.extract(
            word, [*moves, *self._targets], scorer=OSA.distance, score_cutoff=slips, limit=None
        )

        def likelihood(match: tuple[str, int, int]) -> tuple[int, bool, bool, bool, int, str]:
            meant, distance, _ = match
            swapped = sorted(meant) == sorted(word)
            count = self._count(meant, moves)
            skipped = len(meant) > len(word) and count >= _FREQUENT
            return -distance, swapped, meant[0] == word[0], skipped, count, meant

        # A slip seldom hits the first letter, so "botch" is no "watch". A move is worth the risk.
        near = [m for m in near if m[0][0] in word[:2] or (m[0] in moves and len(m[0]) < 6)]
        return max(near, key=likelihood)[0] if near else None

    def _count(self, word: str, moves: Collection[str]) -> int:
        # A world's own words are common in it, though training may never have seen them.
        return self._common.get(word, 0) + _FREQUENT * (word in moves)

    def _parted(self, word: str, moves: Collection[str]) -> str | None:
        """Two common words that were run together: "whynot"."""
        for cut in range(2, len(word) - 1):
            if all(self._count(half, moves) >= _FREQUENT for half in (word[:cut], word[cut:])):
                return f"{word[:cut]} {word[cut:]}"
        return None
