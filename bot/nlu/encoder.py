"""MiniLM as it is published: its files, and how it cuts words into pieces."""

import hashlib
import os
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from tokenizers import Tokenizer

from bot.nlu.progress import reporting
from policies.errors import UserError

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
VARIABLE = "ROBOWHY_ENCODER"
# The 8-bit weights are a quarter of the download and take half of the time.
_FILES = ("onnx/model_quantized.onnx", "tokenizer.json")
# A checkpoint holds changes to these very weights, and would make nonsense of any others.
_SHA256 = "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1"
_MOST_PIECES_OF_A_WORD = 4  # With the limit on words, this keeps a text within the encoder's 512.


class Encoder:
    """The pretrained ONNX model's path, and its tokenizer."""

    def __init__(self, model: Path, tokenizer: Path) -> None:
        damaged = UserError(
            f"The sentence encoder in {tokenizer.parent} is damaged, or is another model. Delete "
            f"that folder to download it again, or set {VARIABLE} to a good copy of {REPOSITORY}."
        )
        if hashlib.sha256(model.read_bytes()).hexdigest() != _SHA256:
            raise damaged
        try:
            self._tokenizer = Tokenizer.from_file(str(tokenizer))
        except Exception as error:  # The library has no narrower class for a bad file.
            raise damaged from error
        self._tokenizer.no_padding()
        self.model = model
        self.vocabulary: dict[str, int] = self._tokenizer.get_vocab()

    def pieces(self, word: str) -> Sequence[int]:
        """The ids of the word's pieces. There is at least one."""
        whole = self.vocabulary.get(word)
        cut = [whole] if whole else self._tokenizer.encode(word, add_special_tokens=False).ids
        return cut[:_MOST_PIECES_OF_A_WORD] or [self.vocabulary["[UNK]"]]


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
