"""The trained reader that turns a text into readings, and its files."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from pathlib import Path

import numpy as np
from safetensors import SafetensorError  # type: ignore[attr-defined]
from safetensors.numpy import load_file, save_file
from scipy.special import softmax
from threadpoolctl import threadpool_limits

from bot.nlu.encoder import REPOSITORY, VARIABLE, Encoder
from bot.nlu.features import SHARED_ROWS, features_of, standardised
from bot.nlu.lexicon import Lexicon
from bot.nlu.neighbours import Neighbours
from bot.nlu.network import NETWORKS, distances, forward
from bot.nlu.objects import is_about_another_thing, is_an_escort, is_in_other_words, leads_elsewhere
from bot.nlu.plain_lines import after_an_order, plain_reading
from bot.nlu.readings import Reading, leaves_out_a_move, readings
from bot.nlu.sentence import Token, tokens_of
from bot.nlu.spelling import Speller
from bot.nlu.tags import BOUNDARIES, TAGS
from policies.errors import UserError

_VERSION = 3
_PROBE = ("why", "did", "you", "not", "move", "east", "?")
_OF_NETWORK, _OF_NEIGHBOURS = 0.75, 5.5  # These weights calibrate the chances of held-out examples.
_OF_ANOTHER_THING = 0.5  # Such an order is at best offered.
_ORDERS = ("step", "command", "reset")
_PLAIN, _MOST_SENTENCES = 0.9, 3  # A surer order is not read again, nor are earlier sentences.
_OWN_VECTOR = 3  # Times that a word must occur in the examples.
_OF_ORDER = frozenset({"before", "first", "after", "once", "when", "beforehand", "having"})
_GOING = re.compile(
    r"(?i)\b(?:go|move|step|carry|continu|proceed|walk|take|make|finish|run|play|do|try|show|keep"
    r"|next|off|drive|sort|head|get|on\b)"
)
_A_BAN = re.compile(
    r"(?:\S+ )*?(?:do not|don't) (?:go|move|use|take|head|step|shift) (?:[\w_]+ ){0,8}[.!,] "
    r"(?!.*(?:\bnot\b|n't|\bnever\b|\bor\b|\?))(?=\w+ \w)"
)
_JOINER = re.compile(
    r"(?:(?:and|n|then|but|also|plus|next|now|afterwards?|after (?:that|this)|[,.;:]) )*"
)


def word_rows(common: Mapping[str, int]) -> dict[str, int]:
    frequent = sorted(word for word, count in common.items() if count >= _OWN_VECTOR)
    return {word: row for row, word in enumerate(frequent, start=SHARED_ROWS)}


@dataclass(frozen=True)
class Clause:
    """The part of a line that holds one request."""

    start: int
    end: int
    readings: list[Reading]  # Likeliest first. There are none if it has no known word.


@dataclass(frozen=True)
class Reader:
    encoder: Encoder
    labels: Sequence[str]
    common: Mapping[str, int]  # The training set's frequent words, with their counts.
    weights: Mapping[str, np.ndarray]
    neighbours: Neighbours

    @cached_property
    def speller(self) -> Speller:
        return Speller(self.common, self.encoder.vocabulary)

    @cached_property
    def _rows(self) -> dict[str, int]:
        return word_rows(self.common)

    @cached_property
    def _networks(self) -> list[dict[str, np.ndarray]]:
        stacked = {name: array for name, array in self.weights.items() if array.ndim > 1}
        return [{name: array[n] for name, array in stacked.items()} for n in range(NETWORKS)]

    @cached_property
    def _words_of_orders(self) -> frozenset[str]:
        orders = [n for n, name in enumerate(self.labels) if name.startswith(("step", "command"))]
        return self.neighbours.grams_of(orders)

    def read(self, text: str, lexicon: Lexicon) -> list[Clause]:
        """The line's requests, in the order in which they are meant."""
        tokens = tokens_of(text, lexicon, self.speller)
        words = [token for token in tokens if token.meaning or token.text[0].isalpha()]
        if not any(map(self._intelligible, words or tokens)):
            return [Clause(0, len(text), [])]
        if plain := plain_reading(tokens, text):
            return [Clause(0, len(text), [plain])]
        labels, tags, boundaries = self._scores(tokens)
        cuts = self._cuts(labels, boundaries) or after_an_order(tokens, text)
        cuts = cuts or self._after_a_ban(tokens, lexicon)
        if not cuts:
            found = self._readings(tokens, labels, tags, lexicon)
            return [Clause(0, len(text), self._among_remarks(found, tokens, lexicon))]
        clauses: list[Clause] = []
        for first, stop in pairwise([0, *cuts, len(tokens)]):
            part = _without_joiner(tokens[first:stop])
            plain = plain_reading(part, text)
            found = [plain] if plain else self._readings(part, *self._scores(part)[:2], lexicon)
            # If the line was cut in the wrong place, a scrap of it must not move the robot.
            doubt = (
                max(boundaries[cut, 0] for cut in (first, stop) if cut in cuts)
                if len(cuts) > 1
                else 0
            )
            found = [
                replace(each, confidence=each.confidence * float(1 - doubt))
                if each.intent in ("step", "reset")
                else each
                for each in found
            ]
            earlier = first > 0 and boundaries[first, 1:].argmax() == BOUNDARIES.index("^") - 1
            earlier = earlier and not _OF_ORDER.isdisjoint(token.text for token in tokens)
            clauses.insert(len(clauses) - earlier, Clause(part[0].start, part[-1].end, found))
        return _beside_another_job(_after_a_question(clauses, text), text)

    def _scores(self, tokens: Sequence[Token]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The chances of each label, and of each token's tags and boundaries."""
        features, summary = features_of(tokens, self.encoder, self._rows)
        inputs = (
            standardised(features.packed, self.weights)[None],
            features.marks[None].astype(np.float32),
            features.words[None],
            distances(len(tokens) + 2),
        )
        scores = [forward(network, *inputs) for network in self._networks]
        labels, words = (np.mean(each, axis=0) for each in zip(*scores, strict=True))
        tags, boundaries = np.hsplit(words[0, 1:-1], [len(TAGS)])
        second = self.neighbours.scores(summary, len(self.labels))
        joint = _OF_NETWORK * labels[0] + _OF_NEIGHBOURS * second
        return softmax(joint), softmax(tags, axis=1), softmax(boundaries, axis=1)

    def _cuts(self, labels: np.ndarray, boundaries: np.ndarray) -> list[int]:
        """The tokens at which another request begins. The line's label and the tags both vote."""
        begins = 1 - boundaries[:, 0]
        begins[0] = 0
        several = labels[np.array(self.labels) == "several"].sum()
        if several + begins.max() < 0.8 or begins.max() < 0.05:
            return []
        cuts = np.flatnonzero(begins >= min(0.5, begins.max())).tolist()
        return [cut for cut in cuts if cut - 1 not in cuts]

    def _readings(
        self, tokens: list[Token], labels: np.ndarray, tags: np.ndarray, lexicon: Lexicon
    ) -> list[Reading]:
        found = readings(self.labels, labels * (np.array(self.labels) != "several"), tokens, tags)
        return [
            _doubted(each)
            if each.intent in ("step", "command")
            and (
                is_about_another_thing(tokens, each, lexicon)
                or is_an_escort(tokens)
                or leads_elsewhere(tokens, each, lexicon)
                or is_in_other_words(tokens, each, lexicon, self._words_of_orders)
                or leaves_out_a_move(tokens, each)
            )
            else each
            for each in found
        ]

    def _after_a_ban(self, tokens: list[Token], lexicon: Lexicon) -> list[int]:
        """The cut in "Do not go east. Take the safe move.", if what follows is surely an order."""
        ban = _A_BAN.match("".join(f"{token.text.replace(' ', '_')} " for token in tokens))
        if not ban:
            return []
        rest = tokens[len(ban[0].split()) :]
        alone = self._readings(rest, *self._scores(rest)[:2], lexicon)[:1]
        sure = any(
            each.intent in ("step", "command") and each.confidence >= _PLAIN for each in alone
        )
        return [len(tokens) - len(rest)] if sure else []

    def _among_remarks(
        self, found: list[Reading], tokens: list[Token], lexicon: Lexicon
    ) -> list[Reading]:
        """An order is as sure as its own sentence: "Cutting it fine. Finish the lot."."""
        ends = [n + 1 for n, token in enumerate(tokens[:-1]) if token.text in (".", "!")]
        if not (ends and found and found[0].intent in _ORDERS and found[0].confidence < _PLAIN):
            return found
        best = found[0]
        for first, stop in list(pairwise([0, *ends, len(tokens)]))[-_MOST_SENTENCES:]:
            part = tokens[first:stop]
            for alone in self._readings(part, *self._scores(part)[:2], lexicon)[:1]:
                same = replace(alone, confidence=best.confidence) == best and len(part) > 1
                best = alone if same and alone.confidence > best.confidence else best
        return [best, *found[1:]]

    def _intelligible(self, token: Token) -> bool:
        word = token.text
        if token.meaning and not token.meaning.lacking:
            return True
        if word.isalpha() and len(word) < 4:  # The encoder lists most runs of so few letters.
            return word in self.common
        return word.isascii() and word[0].isalnum() and self.speller.knows(word)

    def save(self, folder: Path) -> None:
        about = {"version": _VERSION, "labels": self.labels, "common": self.common}
        about["grams"] = self.neighbours.grams
        (folder / "model.json").write_text(json.dumps(about), encoding="utf-8")
        save_file({**self.weights, "probe": _probe(self.encoder)}, folder / "network.safetensors")
        save_file(dict(self.neighbours.arrays), folder / "neighbours.safetensors")

    @classmethod
    def load(cls, folder: Path, encoder: Encoder) -> "Reader":
        try:
            about = json.loads((folder / "model.json").read_text(encoding="utf-8"))
            if about["version"] != _VERSION:
                raise UserError("The language model is of another version. Train it again.")
            weights = load_file(folder / "network.safetensors")
            then = weights.pop("probe")
            neighbours = Neighbours(about["grams"], load_file(folder / "neighbours.safetensors"))
            reader = cls(encoder, about["labels"], about["common"], weights, neighbours)
        except (OSError, ValueError, KeyError, TypeError, SafetensorError) as error:
            raise UserError("The language model is damaged. Train it again.") from error
        # The matrices of a parse are too small to share out, and idle threads would spin.
        threadpool_limits(1, "blas")
        now = _probe(encoder)
        # Processors round 8-bit sums differently, so the two need only be close.
        if now.shape != then.shape or now @ then < 0.95:
            raise UserError(
                "The language model was trained with another sentence encoder. "
                f"Unset {VARIABLE}, or set it to a copy of {REPOSITORY}."
            )
        return reader


def _probe(encoder: Encoder) -> np.ndarray:
    vector = encoder.vectors(encoder.pieces(_PROBE)[0])[-1].mean(axis=0)
    return vector / np.linalg.norm(vector)


def _after_a_question(clauses: list[Clause], text: str) -> list[Clause]:
    """What follows a question may belong to it: "which is better? give both ends"."""
    return [
        replace(clause, readings=list(map(_doubted, clause.readings)))
        if "?" in text[: clause.start]
        and any(each.intent == "step" for each in clause.readings[:1])
        and not _GOING.search(text, clause.start, clause.end)
        else clause
        for clause in clauses
    ]


def _beside_another_job(clauses: list[Clause], text: str) -> list[Clause]:
    """In "move left and find a book", the move is part of an errand, and is at best offered."""
    errand = any(
        text[one.end : other.start].strip(" ,") in ("and", "and then")
        and "out_of_scope" in (each.label for each in one.readings[:1] + other.readings[:1])
        for one, other in pairwise(clauses)
    )
    if not errand:
        return clauses
    return [replace(clause, readings=list(map(_doubted, clause.readings))) for clause in clauses]


def _doubted(reading: Reading) -> Reading:
    """An order to move is then at best offered. Any other reading is as it was."""
    if reading.intent not in ("step", "command"):
        return reading
    return replace(reading, confidence=reading.confidence * _OF_ANOTHER_THING)


def _without_joiner(tokens: list[Token]) -> list[Token]:
    """ "and north" alone is a follow-up, but after another request its "and" only joins them."""
    joiner = _JOINER.match("".join(f"{token.text} " for token in tokens))
    return tokens[len(joiner[0].split()) if joiner else 0 :] or tokens
