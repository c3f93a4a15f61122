"""The two trained classifiers that turn a text into readings, and their files."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from safetensors import SafetensorError  # type: ignore[attr-defined]
from safetensors.numpy import load_file, save_file

from bot.nlu.encoder import REPOSITORY, VARIABLE, Encoder
from bot.nlu.features import views_of
from bot.nlu.kernel import KernelClassifier
from bot.nlu.lexicon import Lexicon
from bot.nlu.readings import Reading, readings
from bot.nlu.sentence import Token, tokens_of
from bot.nlu.spelling import Speller
from policies.errors import UserError

_VERSION = 1
_PROBE = ("why", "did", "you", "not", "move", "east", "?")


@dataclass(frozen=True)
class Reader:
    encoder: Encoder
    labels: Sequence[str]
    common: Mapping[str, int]  # The training set's frequent words, with their counts.
    label_kernel: KernelClassifier
    role_kernel: KernelClassifier

    @cached_property
    def speller(self) -> Speller:
        return Speller(self.common, self.encoder.vocabulary)

    def read(self, text: str, lexicon: Lexicon) -> list[Reading]:
        """The readings of a text, likeliest first. There are none if it has no known word."""
        tokens = tokens_of(text, lexicon, self.speller)
        if not any(map(self._intelligible, tokens)):
            return []
        views = views_of(tokens, self.encoder)
        labels = self.label_kernel.scores(views.sentence)
        candidates = [
            (tokens[index], self.role_kernel.scores(features))
            for index, features in views.candidates.items()
        ]
        return readings(self.labels, labels, candidates)

    def _intelligible(self, token: Token) -> bool:
        word = token.text
        return bool(token.meaning) or (
            word.isascii() and word[0].isalnum() and self.speller.knows(word)
        )

    def save(self, folder: Path) -> None:
        about = {
            "version": _VERSION,
            "labels": self.labels,
            "common": self.common,
            "grams": {"label": self.label_kernel.grams, "role": self.role_kernel.grams},
        }
        (folder / "model.json").write_text(json.dumps(about), encoding="utf-8")
        parts = {
            "encoder": {"probe": _probe(self.encoder)},
            "label": self.label_kernel.arrays,
            "role": self.role_kernel.arrays,
        }
        for part, arrays in parts.items():
            save_file(dict(arrays), folder / f"{part}.safetensors")

    @classmethod
    def load(cls, folder: Path, encoder: Encoder) -> "Reader":
        def arrays(part: str) -> dict[str, np.ndarray]:
            return load_file(folder / f"{part}.safetensors")

        try:
            about = json.loads((folder / "model.json").read_text(encoding="utf-8"))
            if about["version"] != _VERSION:
                raise UserError("The language model is of another version. Train it again.")
            then = arrays("encoder")["probe"]
            kernels = [KernelClassifier(about["grams"][n], arrays(n)) for n in ("label", "role")]
            reader = cls(encoder, about["labels"], about["common"], *kernels)
        except (OSError, ValueError, KeyError, TypeError, SafetensorError) as error:
            raise UserError("The language model is damaged. Train it again.") from error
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
