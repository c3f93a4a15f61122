"""Sentence embeddings from MiniLM, one vector for each piece of a word."""

import hashlib
import os
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np
import onnxruntime
from tokenizers import Tokenizer

from bot.nlu.progress import reporting
from policies.errors import UserError
from policies.folders import build_once, home

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
VARIABLE = "ROBOWHY_ENCODER"
# The 8-bit weights are a quarter of the download and take half of the time.
_FILES = ("onnx/model_quantized.onnx", "tokenizer.json")
_INNER_LAYERS = [f"/encoder/layer.{n}/output/LayerNorm/Add_1_output_0" for n in range(1, 5)]
_MOST_PIECES_OF_A_WORD = 4  # With the limit on words, this keeps a text within the encoder's 512.


class Encoder:
    """MiniLM and its tokenizer, run by ONNX Runtime."""

    def __init__(self, model: Path, tokenizer: Path) -> None:
        options = onnxruntime.SessionOptions()
        # A sentence is too small to share out, and idle threads would spin.
        options.intra_op_num_threads = 1
        options.log_severity_level = 4
        try:
            self._session = onnxruntime.InferenceSession(
                _with_inner_outputs(model), options, providers=["CPUExecutionProvider"]
            )
            self._tokenizer = Tokenizer.from_file(str(tokenizer))
        except UserError:
            raise
        except Exception as error:  # No library here has a narrower class for a bad file.
            raise UserError(
                f"The sentence encoder in {tokenizer.parent} is damaged. Delete that folder and "
                f"{home('models') / 'encoder-*'} to download it again, or set {VARIABLE} to a "
                f"good copy of {REPOSITORY}."
            ) from error
        self._tokenizer.no_padding()
        self.vocabulary: dict[str, int] = self._tokenizer.get_vocab()

    def pieces(self, tokens: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
        """The ids of the word pieces, and each one's index in `tokens` (-1 for [CLS] and [SEP])."""
        numbers, owners = [self.vocabulary["[CLS]"]], [-1]
        for index, token in enumerate(tokens):
            whole = self.vocabulary.get(token)
            cut = [whole] if whole else self._tokenizer.encode(token, add_special_tokens=False).ids
            kept = cut[:_MOST_PIECES_OF_A_WORD] or [self.vocabulary["[UNK]"]]
            numbers += kept
            owners += [index] * len(kept)
        return np.array([*numbers, self.vocabulary["[SEP]"]]), np.array([*owners, -1])

    def vectors(self, pieces: np.ndarray) -> np.ndarray:
        """The hidden states, of shape (layer, piece, dimension), from the second layer on."""
        return self.vectors_of_each(pieces[None])[0]

    def vectors_of_each(self, lines: np.ndarray) -> np.ndarray:
        """For several lines of one length, in under half the time.

        The scale of the 8-bit sums depends on the whole batch. That is harmless noise in training,
        but a visitor's line is always read alone.
        """
        numbers = lines.astype(np.int64)
        inputs = {
            "input_ids": numbers,
            "attention_mask": np.ones_like(numbers),
            "token_type_ids": np.zeros_like(numbers),
        }
        return np.stack(self._session.run([*_INNER_LAYERS, "last_hidden_state"], inputs), axis=1)


def _with_inner_outputs(model: Path) -> Path:
    """A copy of the graph that also outputs its inner layers. Stored, since editing takes 0.3 s."""

    def edit(target: Path) -> None:
        import onnx

        edited = onnx.load(model)
        edited.graph.output.extend(map(onnx.helper.make_empty_tensor_value_info, _INNER_LAYERS))
        onnx.save(edited, target)

    status = model.stat()
    source = repr((model.resolve(), status.st_size, status.st_mtime_ns, _INNER_LAYERS))
    name = f"encoder-{hashlib.sha256(source.encode()).hexdigest()[:16]}.onnx"
    return build_once(home("models") / name, edit, waiting="Preparing the sentence encoder")


def load_encoder() -> Encoder:
    """Load the encoder from the folder in ROBOWHY_ENCODER, the hub's cache or else the hub."""
    return _load(os.environ.get(VARIABLE, ""))


@lru_cache(maxsize=1)
def _load(folder: str) -> Encoder:
    return Encoder(*(_in_folder(folder, name) if folder else _from_hub(name) for name in _FILES))


def _in_folder(folder: str, name: str) -> Path:
    path = Path(folder).expanduser() / name
    if not path.is_file():
        raise UserError(
            f"{VARIABLE} names {folder}, which has no {name}. Copy {' and '.join(_FILES)} there "
            f"from https://huggingface.co/{REPOSITORY}, or unset {VARIABLE} to download them."
        )
    return path


def _from_hub(name: str) -> Path:
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    cached = try_to_load_from_cache(REPOSITORY, name, revision=REVISION)
    if isinstance(cached, str):
        return Path(cached)
    reporting.get()("Downloading the sentence encoder (23 MB)", None)
    try:
        return Path(hf_hub_download(REPOSITORY, name, revision=REVISION))
    except Exception as error:  # The hub's, its HTTP client's and the disk's errors share no base.
        raise UserError(
            f"Cannot download {name} of {REPOSITORY} from the Hugging Face hub "
            f"({type(error).__name__}). Check the connection and try again, or set {VARIABLE} to "
            f"a folder that holds {' and '.join(_FILES)} from that model."
        ) from error
