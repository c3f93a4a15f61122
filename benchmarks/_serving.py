"""What the benchmarks of the server share."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.serving import Server


@contextmanager
def serving(*options: object) -> Iterator[Server]:
    """A server with no rate limit, on an SQLite file that is thrown away."""
    with (
        TemporaryDirectory() as folder,
        Server("--store", Path(folder, "kept.db"), "--rate-limit", 0, *options) as server,
    ):
        yield server.ready()


def verdict(met: bool, target: str) -> None:
    print(f"Target {'met' if met else 'MISSED'}: {target}.")
    sys.exit(0 if met else 1)
