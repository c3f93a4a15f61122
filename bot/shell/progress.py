"""Progress on standard error: a bar in a terminal, and a line for each task elsewhere."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from rich import progress as bars
from rich.console import Console

from policies.progress import Progress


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
