"""What fine-tuning has learned, and its file."""

import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from bot.nlu.examples import Example
from policies.errors import UserError

_VERSION = 4
_WEIGHTS = "weights/"


@dataclass(frozen=True)
class Checkpoint:
    labels: Sequence[str]
    tags: Sequence[str]
    # The heads, the marks' embeddings, and the encoder's biases and layer norms. For each of the
    # encoder's matrices it holds only the change, in that matrix's own 8-bit steps.
    weights: Mapping[str, np.ndarray]
    learned: np.ndarray  # The digest of each example that it has been trained on.

    def has_learned(self, examples: Sequence[Example]) -> np.ndarray:
        return np.isin([example.digest for example in examples], self.learned)

    def save(self, path: Path) -> None:
        weights = {_WEIGHTS + name: array for name, array in self.weights.items()}
        about = {"labels": np.array(self.labels), "tags": np.array(self.tags)}
        with path.open("wb") as file:
            np.savez_compressed(file, version=_VERSION, learned=self.learned, **about, **weights)

    @classmethod
    def load(cls, path: Path) -> "Checkpoint":
        try:
            with np.load(path, allow_pickle=False) as stored:
                if stored["version"] != _VERSION:
                    raise UserError(f"The language model's {path.name} is of another version.")
                names = [name for name in stored if name.startswith(_WEIGHTS)]
                weights = {name.removeprefix(_WEIGHTS): stored[name] for name in names}
                labels, tags = stored["labels"].tolist(), stored["tags"].tolist()
                return cls(labels, tags, weights, stored["learned"])
        except (OSError, ValueError, KeyError, EOFError, BadZipFile, zlib.error) as error:
            raise UserError(f"The language model's {path.name} is missing or damaged.") from error
