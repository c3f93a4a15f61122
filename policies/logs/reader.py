"""Reads a log file, however its cells were typed, and names the line of a bad row."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from policies.core.episode import Action
from policies.errors import UserError
from policies.files.sheet import INVISIBLE, fold
from policies.logs.cells import read_cells
from policies.logs.column import Column
from policies.logs.log import REQUIRED, Blame, Log, gathered

MOST_ACTIONS = 100
_MOST_TIDIED = 1000  # A feature with more values is a measurement, and is shown as it was typed.
_ENDINGS = {
    **dict.fromkeys(("", "-", "none", "null", "nan", "na"), ""),
    **dict.fromkeys(("success", "succeeded"), "success"),
    **dict.fromkeys(("failure", "failed", "fail"), "failure"),
    **dict.fromkeys(("timeout", "timedout", "truncated"), "timeout"),
}
_UNTIDY = re.compile(r"[(\[.]|[\d,] ")
_NUMPY = re.compile(r"np\.\w+\(([^()]*)\)")  # NumPy 2 prints 3 as np.int64(3).
_NUMBERS = re.compile(r"[(\[]?[-\d][-+\d.,e ]*[)\]]?", re.ASCII)


def read_log(path: Path, actions: Mapping[Action, Sequence[str]] | None = None) -> Log:
    """`actions` are the scenario's own, each with its synonyms, if it lists them."""
    cells = read_cells(path)
    columns = cells.columns
    tidy = {name: columns[name].renamed(_tidy) for name in REQUIRED}
    # A program that appends to its log may write the header again.
    is_header = np.all([tidy[n].equals(_tidy(cells.header[n])) for n in REQUIRED], axis=0)
    is_empty = np.all([tidy[name].equals("") for name in REQUIRED], axis=0)
    rows = np.flatnonzero(~(is_header | is_empty))
    if not len(rows):
        raise UserError(f"{path} holds no moves.")

    def blame(row: int, problem: str) -> UserError:
        return cells.error(int(rows[row]), problem)

    kept = rows if len(rows) < len(is_empty) else slice(None)
    episode, state, action, after, ending = (tidy[n].take(kept).pruned() for n in REQUIRED)
    for name, column in zip(REQUIRED, (episode, state, action, after), strict=False):
        if "" in column.index:
            raise blame(int(column.equals("").argmax()), f"The {name} is missing. Fill it in.")
    action = _actions(action, actions or {}, blame)
    ending = ending.renamed(lambda typed: _ENDINGS.get(fold(typed), typed))
    features = {
        name: (each.renamed(_tidy) if len(each.names) <= _MOST_TIDIED else each).take(kept).pruned()
        for name, each in columns.items()
        if name not in REQUIRED
    }
    log = gathered((episode, state, action, after, ending), features, list(actions or ()), blame)
    _check_endings(path, log)
    return log


def _tidy(cell: str) -> str:
    """One spelling for numbers: `(1, 0)`, `[1 0]` and `1.0,0.0` are all `1,0`."""
    cell = cell.strip(INVISIBLE)
    if not _UNTIDY.search(cell):
        return cell
    cell = _NUMPY.sub(r"\1", cell)
    if not _NUMBERS.fullmatch(cell):
        return cell
    numbers = re.split("[, ]+", cell.strip("()[], "))
    return ",".join(re.sub(r"(?<=\d)\.0*$", "", number) for number in numbers)


def _actions(column: Column, own: Mapping[Action, Sequence[str]], blame: Blame) -> Column:
    """In any letter case. The scenario's actions may also be given by number, from 0."""
    meant = {str(number): name for number, name in enumerate(own)}
    if any(name.isdigit() for name in own):
        meant = {}
    meant |= {word.casefold(): name for name, synonyms in own.items() for word in synonyms}
    meant |= {name.casefold(): name for name in own}
    column = column.renamed(lambda typed: meant.setdefault(typed.casefold(), typed))
    if not own and len(column.names) > MOST_ACTIONS:
        raise blame(
            int((column.codes == MOST_ACTIONS).argmax()),
            f"This is one more than the limit of {MOST_ACTIONS} different actions. If they are "
            "continuous, round them to a few.",
        )
    return column


def _check_endings(path: Path, log: Log) -> None:
    cure = "Put success, failure or timeout in the `ending` of each run's last move."
    if not log.runs:
        raise UserError(f"No run in {path} has an ending. {cure}")
    # One run may have been cut off. If more were, and the rest end alike, a blank means something.
    if log.unfinished > 1 and (log.endings == log.endings[0]).all():
        raise UserError(
            f"{log.unfinished:,} runs in {path} have no ending, and all the others end in "
            f"{log.move(len(log.state) - 1).ending}, so every chance would be wrong. {cure}"
        )
