"""Plain tables for a terminal or a pipe."""

from collections.abc import Iterator, Sequence

from rich.cells import cell_len

from policies.core.terminal import printable


def columns(rows: Sequence[Sequence[str]], names: int = 1) -> Iterator[str]:
    """A line for each row. The first `names` columns are set to the left, figures to the right."""
    safe = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*safe, strict=True)]
    for row in safe:
        gaps = (" " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True))
        cells = (
            cell + gap if place < names else gap + cell
            for place, (cell, gap) in enumerate(zip(row, gaps, strict=True))
        )
        yield "  ".join(cells).rstrip()
