"""Scores a line's labels and each word's tags with the fine-tuned encoder, in ONNX Runtime."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnxruntime

from bot.nlu.checkpoint import Checkpoint
from bot.nlu.encoder import Encoder
from bot.nlu.features import features_of
from bot.nlu.sentence import Token
from policies.folders import build_once, home


class Network:
    def __init__(self, encoder: Encoder, checkpoint: Checkpoint) -> None:
        options = onnxruntime.SessionOptions()
        # A sentence is too small to share out, and idle threads would spin.
        options.intra_op_num_threads = 1
        options.log_severity_level = 4
        self._session = onnxruntime.InferenceSession(
            _tuned_model(encoder, checkpoint), options, providers=["CPUExecutionProvider"]
        )
        self._encoder = encoder
        self._weights = checkpoint.weights

    def scores(self, tokens: Sequence[Token]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The logits of the line's labels, of each token's tags, and of its boundaries."""
        features = features_of(tokens, self._encoder)
        pieces, types = (each[None].astype(np.int64) for each in (features.pieces, features.types))
        inputs = {"input_ids": pieces, "attention_mask": pieces * 0 + 1, "token_type_ids": types}
        states = self._session.run(["last_hidden_state"], inputs)[0][0]
        line, words = np.hstack([states[0], states.mean(axis=0)]), states[features.firsts]
        return self._head("labels", line), self._head("tags", words), self._head("cuts", words)

    def _head(self, name: str, states: np.ndarray) -> np.ndarray:
        return states @ self._weights[f"{name}.weight"] + self._weights[f"{name}.bias"]


def _tuned_model(encoder: Encoder, checkpoint: Checkpoint) -> Path:
    """Stored, since making it takes half a second."""

    def make(target: Path) -> None:
        from bot.nlu.graph import Graph  # It imports onnx.

        Graph(encoder.model).save(checkpoint.weights, target)

    digest = hashlib.sha256()
    for _, array in sorted(checkpoint.weights.items()):
        digest.update(array.tobytes())
    path = home("models") / f"encoder-{digest.hexdigest()[:16]}.onnx"
    return build_once(path, make, waiting="Preparing the sentence encoder")
