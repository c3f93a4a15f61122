"""The trained reader that turns a text into readings, and its files."""

import json
import re
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import numpy as np
from safetensors import SafetensorError  # type: ignore[attr-defined]
from safetensors.numpy import load_file, save_file
from scipy.special import softmax
from threadpoolctl import threadpool_limits

from bot.nlu.checkpoint import Checkpoint
from bot.nlu.doubts import by_its_words, by_their_line
from bot.nlu.encoder import Encoder
from bot.nlu.lexicon import Lexicon
from bot.nlu.neighbours import Neighbours
from bot.nlu.network import Network
from bot.nlu.plain_lines import after_an_order, plain_reading
from bot.nlu.readings import ORDERS, Clause, Reading, readings
from bot.nlu.remarks import is_in_a_remark, parts_of
from bot.nlu.sentence import Token, tokens_of
from bot.nlu.spelling import Speller
from bot.nlu.tags import BOUNDARIES
from policies.errors import UserError

_CHECKPOINT, _WORDS, _NEIGHBOURS = "checkpoint.npz", "words.json", "neighbours.safetensors"
_OF_NETWORK, _OF_NEIGHBOURS = 0.65, 5.0  # These weights calibrate the chances of held-out examples.
_OF_TAGS = 0.65
_OFF_TOPIC = 1.4  # Added to that label's score, since no examples can cover all that is off topic.
_OF_ITS_WORLD = frozenset({"moves", "hazard", "hazards"})  # With these or a room, it is taken off.
_PLAIN = 0.9  # A surer order is not read again.
_OF_ORDER = frozenset({"before", "first", "after", "once", "when", "beforehand", "having"})
_A_BAN = re.compile(
    r"(?:\S+ )*?(?:do not|don't) (?:go|move|use|take|head|step|shift) (?:[\w_]+ ){0,8}[.!,] "
    r"(?!.*(?:\bnot\b|n't|\bnever\b|\bor\b|\?))(?=\w)"
)
_BEFORE_A_BAN = re.compile(r"[^?]+ , (?=but (?:do not|don't) (?:(?:go|move|use|take) )?\w+ \W*$)")
_JOINER = re.compile(
    r"(?:(?:and|n|then|but|also|plus|next|now|afterwards?|after (?:that|this)|[,.;:]) )*"
)
# ONNX Runtime frees the interpreter, so the network runs while the neighbours are found.
_BESIDE = ThreadPoolExecutor(thread_name_prefix="network")


class Reader:
    def __init__(
        self,
        encoder: Encoder,
        checkpoint: Checkpoint,
        neighbours: Neighbours,
        common: Mapping[str, int],  # The examples' frequent words, with their counts.
        words_of_orders: frozenset[str],
    ) -> None:
        self.checkpoint, self.common, self.words_of_orders = checkpoint, common, words_of_orders
        self.labels, self.neighbours = checkpoint.labels, neighbours
        self.speller = Speller(common, encoder.vocabulary)
        self._network = Network(encoder, checkpoint)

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
        cuts = cuts or self._beside_a_ban(tokens, lexicon)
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
        return by_their_line(clauses, text)

    def _scores(self, tokens: Sequence[Token]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The chances of each label, and of each token's tags and boundaries."""
        running = _BESIDE.submit(self._network.scores, tokens)
        words = " ".join(token.text for token in tokens).split()
        second_opinion = self.neighbours.scores(words, len(self.labels))
        labels, tags, boundaries = running.result()
        joint = _OF_NETWORK * labels + _OF_NEIGHBOURS * second_opinion
        of_its_world = any(token.in_place or token.text in _OF_ITS_WORLD for token in tokens)
        joint[np.array(self.labels) == "out_of_scope"] += _OFF_TOPIC * (-1 if of_its_world else 1)
        return softmax(joint), softmax(_OF_TAGS * tags, axis=1), softmax(boundaries, axis=1)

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
        return [by_its_words(each, tokens, lexicon, self.words_of_orders) for each in found]

    def _beside_a_ban(self, tokens: list[Token], lexicon: Lexicon) -> list[int]:
        """The cut in "Do not go east. Take the safe move.", if the rest is surely an order."""
        said = "".join(f"{token.text.replace(' ', '_')} " for token in tokens)
        before = _A_BAN.match(said)
        if not (found := before or _BEFORE_A_BAN.match(said)):
            return []
        cut = len(found[0].split())
        rest = tokens[cut:] if before else tokens[: cut - 1]
        alone = self._readings(rest, *self._scores(rest)[:2], lexicon)[:1]
        sure = any(
            each.intent in ("step", "command") and each.confidence >= _PLAIN for each in alone
        )
        return [cut] if sure else []

    def _among_remarks(
        self, found: list[Reading], tokens: list[Token], lexicon: Lexicon
    ) -> list[Reading]:
        """An order is as sure as its own words: "Cutting it fine. Finish the lot, Arnold."."""
        if not (found and found[0].intent in ORDERS):
            return found
        best = found[0]
        for part, others in parts_of(tokens):
            kept = tuple(span for span in best.spans if not is_in_a_remark(span, others))
            if best.confidence >= _PLAIN and kept == best.spans:
                continue
            for alone in self._readings(part, *self._scores(part)[:2], lexicon)[:1]:
                same = replace(best, confidence=alone.confidence, spans=kept) == alone
                surer = alone.confidence > min(best.confidence, _PLAIN)
                best = alone if same and surer and len(part) > 1 else best
        return [best, *found[1:]]

    def _intelligible(self, token: Token) -> bool:
        word = token.text
        if token.meaning and not token.meaning.lacking:
            return True
        if word.isalpha() and len(word) < 4:  # The encoder lists most runs of so few letters.
            return word in self.common
        return word.isascii() and word[0].isalnum() and self.speller.knows(word)

    def save(self, folder: Path) -> None:
        self.checkpoint.save(folder / _CHECKPOINT)
        words = {"common": self.common, "of_orders": sorted(self.words_of_orders)}
        words["grams"] = self.neighbours.grams
        (folder / _WORDS).write_text(json.dumps(words), encoding="utf-8")
        save_file(dict(self.neighbours.arrays), folder / _NEIGHBOURS)

    @classmethod
    def load(cls, folder: Path, encoder: Encoder) -> "Reader":
        checkpoint = Checkpoint.load(folder / _CHECKPOINT)
        try:
            words = json.loads((folder / _WORDS).read_text(encoding="utf-8"))
            neighbours = Neighbours(words["grams"], load_file(folder / _NEIGHBOURS))
            common, of_orders = words["common"], frozenset(words["of_orders"])
        except (OSError, ValueError, KeyError, TypeError, SafetensorError) as error:
            raise UserError("The language model is damaged. Train it again.") from error
        # The matrices of a parse are too small to share out, and idle threads would spin.
        threadpool_limits(1, "blas")
        return cls(encoder, checkpoint, neighbours, common, of_orders)


def _without_joiner(tokens: list[Token]) -> list[Token]:
    """ "and north" alone is a follow-up, but after another request its "and" only joins them."""
    joiner = _JOINER.match("".join(f"{token.text} " for token in tokens))
    return tokens[len(joiner[0].split()) if joiner else 0 :] or tokens
