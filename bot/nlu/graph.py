"""Reads the weights of MiniLM's ONNX graph, and writes a copy that has the fine-tuned ones."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
import onnx
from onnx.numpy_helper import from_array, to_array

from bot.nlu.features import MARKS_OF_TYPES

_TYPES = "embeddings.token_type_embeddings.weight"
_LARGEST = 64  # A larger 8-bit weight can overflow the sums of a processor that has only AVX2.


class Graph:
    def __init__(self, model: Path) -> None:
        self._model = onnx.load(model)
        self._arrays = {each.name: to_array(each) for each in self._model.graph.initializer}
        # The exporter left the matrices unnamed, so each takes the name of the layer that uses it.
        self._matrices = {
            ".".join([*node.name.split("/")[1:-1], "weight"]): node.input[1].rpartition("_")[0]
            for node in self._model.graph.node
            if node.op_type == "MatMulInteger" and node.input[1] in self._arrays
        }

    def weights(self, changes: Mapping[str, np.ndarray]) -> dict[str, np.ndarray]:
        """As floats under BERT's usual names, after the `changes` that a checkpoint holds."""
        found = {name: a for name, a in self._arrays.items() if a.ndim == 1 and "." in name}
        for table in ("word", "position", "token_type"):
            name = f"embeddings.{table}_embeddings.weight"
            found[name] = self._unpacked(name)
        found |= changes
        for name, stored in self._matrices.items():
            change = changes.get(name, 0) * self._arrays[f"{stored}_scale"]
            found[name] = self._unpacked(stored) + change
        return {name: array.astype(np.float32) for name, array in found.items()}

    def changes(self, tuned: Mapping[str, np.ndarray]) -> dict[str, np.ndarray]:
        """With each matrix as a change in whole steps, which compresses to about 3 bits."""
        found = dict(tuned)
        for name in self._matrices.keys() & tuned.keys():
            stored = self._matrices[name]
            steps = np.rint(tuned[name] / self._arrays[f"{stored}_scale"]).clip(-_LARGEST, _LARGEST)
            found[name] = (steps - self._arrays[f"{stored}_quantized"]).clip(-127, 127).astype("i1")
        return found

    def save(self, changes: Mapping[str, np.ndarray], target: Path) -> None:
        new = dict(changes)
        for name, stored in self._matrices.items():
            new[f"{stored}_quantized"] = self._arrays[f"{stored}_quantized"] + changes[name]
        types = self._unpacked(_TYPES)[0] + MARKS_OF_TYPES @ changes["marks"]
        step = np.float32(np.abs(types).max() / 127)
        new[f"{_TYPES}_scale"] = np.array(step)
        zero = self._arrays[f"{_TYPES}_zero_point"]
        new[f"{_TYPES}_quantized"] = (np.rint(types / step) + zero).astype(np.uint8)
        tuned = onnx.ModelProto()
        tuned.CopyFrom(self._model)
        for each in tuned.graph.initializer:
            if each.name in new:
                each.CopyFrom(from_array(new[each.name], each.name))
        onnx.save(tuned, target)

    def _unpacked(self, name: str) -> np.ndarray:
        packed, zero, step = (
            self._arrays[f"{name}_{n}"] for n in ("quantized", "zero_point", "scale")
        )
        return (packed.astype(np.float32) - zero) * step
