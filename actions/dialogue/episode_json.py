"""JSON for a record with an `episode`, which spares a turn from rebuilding every move made so far.

A turn reads its episode three times. The JSON is the same as msgspec's own.
"""

from dataclasses import replace
from threading import Lock
from typing import Any, TypeVar

import msgspec
from cachetools import LRUCache

from policies.core.episode import Episode

Record = TypeVar("Record")

_KEPT_BYTES = 8 * 2**20
_BLANK = msgspec.Raw(msgspec.json.encode(Episode(0, "")))

_read: LRUCache[bytes, tuple[Episode, bytes]] = LRUCache(_KEPT_BYTES, lambda pair: len(pair[1]))
_written: LRUCache[int, tuple[Episode, bytes]] = LRUCache(_KEPT_BYTES, lambda pair: len(pair[1]))
_lock = Lock()


def encode(record: Any) -> str:
    with _lock:
        known = _written.get(id(record.episode))
    raw = known[1] if known else _keep(record.episode, _encoded(record.episode))
    return _encoded(replace(record, episode=msgspec.Raw(raw))).decode()


def decode(text: str, kind: type[Record]) -> Record:
    fields = msgspec.json.decode(text, type=dict[str, msgspec.Raw])
    raw = bytes(fields.get("episode", b"null"))
    with _lock:
        known = _read.get(raw)
    episode = known[0] if known else msgspec.json.decode(raw, type=Episode)
    if not known:
        _keep(episode, raw)
    record: Any = msgspec.json.decode(_encoded({**fields, "episode": _BLANK}), type=kind)
    return replace(record, episode=episode)


def _encoded(value: Any) -> bytes:
    return msgspec.json.encode(value, enc_hook=str)  # An action may be `Exact`.


def _keep(episode: Episode, raw: bytes) -> bytes:
    if len(raw) <= _KEPT_BYTES:
        with _lock:
            _read[raw] = _written[id(episode)] = episode, raw
    return raw
