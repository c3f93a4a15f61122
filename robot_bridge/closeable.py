"""The base of whatever holds a thread, a device or a connection."""

from typing import Protocol, TypeVar

_Self = TypeVar("_Self")


class Closeable(Protocol):
    """A `with` block calls `close` at its end."""

    def close(self) -> None: ...

    def __enter__(self: _Self) -> _Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()
