"""Reads the one table in an Excel workbook, as the text of its cells."""

import warnings
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from policies.errors import UserError
from policies.files.text import MB, check_file

_MOST_UNPACKED = 200 * MB
_MOST_CELLS = 20_000_000  # The empty ones between others included.


def is_workbook(path: Path) -> bool:
    return path.suffix.casefold() in (".xlsx", ".xlsm")


def read_workbook(path: Path, most_bytes: int) -> list[list[str]]:
    """Every row from the first, so that its position gives its number. No formula is run."""
    import openpyxl  # It takes 0.2 s to import.

    check_file(path, most_bytes)
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > _MOST_UNPACKED:
                raise UserError(
                    f"{path} unpacks to over {_MOST_UNPACKED // MB} MB. Save it as CSV."
                )
        with path.open("rb") as file, warnings.catch_warnings():
            warnings.simplefilter("ignore")  # About styles and extensions, which are not needed.
            book = openpyxl.load_workbook(file, read_only=True, data_only=True)
            visible = (sheet for sheet in book.worksheets if sheet.sheet_state == "visible")
            sheets = {sheet.title: list(_rows(path, sheet)) for sheet in visible}
    except UserError:
        raise
    except Exception as error:  # zipfile, the XML parser and openpyxl each raise several kinds.
        raise UserError(f"{path} is damaged, or is no Excel workbook. Save it again.") from error
    filled = {title: rows for title, rows in sheets.items() if any(map(any, rows))}
    if len(filled) > 1:
        raise UserError(
            f"{path} has several sheets: {', '.join(filled)}. Hide the others, or save the one "
            "with the table in a file of its own."
        )
    return next(iter(filled.values()), [])


def _rows(path: Path, sheet: Any) -> Iterator[list[str]]:
    sheet.reset_dimensions()  # Some programs state a wrong size.
    cells = 0
    for row in sheet.iter_rows(values_only=True):
        if (cells := cells + len(row) + 1) > _MOST_CELLS:
            raise UserError(f"{path} has more than the limit of {_MOST_CELLS:,} cells.")
        yield ["" if value is None else str(value) for value in row]
