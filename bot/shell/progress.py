"""Progress on standard error: a bar in a terminal, and a line for each task elsewhere."""

import asyncio
import sys
from collections.abc import Awaitable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from rich import progress as bars
from rich.console import Console

from policies.progress import Latest, Progress, reporting_to

SLOW_SECONDS = 1.0  # A quicker answer shows no progress.
_REFRESH_SECONDS = 0.25

Answer = TypeVar("Answer")


@contextmanager
def showing_progress() -> Iterator[Progress]:
    console = Console(stderr=True)
    display = bars.Progress(
        bars.SpinnerColumn(),
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        bars.TaskProgressColumn(),
        bars.TimeElapsedColumn(),
        console=console,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    )
    current: str | None = None

    def report(task: str, done: float | None) -> None:
        nonlocal current
        if console.is_terminal:
            if task != current:
                for finished in display.task_ids:
                    display.remove_task(finished)
                display.add_task(task, total=None)
                display.start()
            if done is not None:
                display.update(display.task_ids[0], total=1, completed=done)
        elif task != current:
            print(f"{task}...", file=sys.stderr, flush=True)
        current = task

    try:
        yield report
    finally:
        if console.is_terminal:
            display.stop()


async def with_progress(answer: Awaitable[Answer]) -> Answer:
    """Wait for an answer, and show how far it is if it is slow."""
    with reporting_to(latest := Latest()):
        task = asyncio.ensure_future(answer)
    await asyncio.wait([task], timeout=SLOW_SECONDS)
    if not task.done():
        with showing_progress() as progress:
            while not task.done():
                progress(latest.task, latest.done)
                await asyncio.wait([task], timeout=_REFRESH_SECONDS)
    return task.result()
