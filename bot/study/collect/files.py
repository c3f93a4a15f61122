"""Where a study is kept, and how it is opened, created and written out."""

import secrets
import sys
from collections.abc import Callable
from pathlib import Path

from bot.study.collect.database import is_database
from bot.study.collect.store import Study
from bot.study.design.protocol import protocol_path, read_protocol
from policies.errors import UserError
from policies.folders import home, replacing
from policies.progress import Progress

DEFAULT = "paper"
GENERATOR = "robowhy study analyze"  # Named at the head of each report.


def database_of(study: str) -> Path:
    """A database's own path, or the usual place for the study of a protocol's name or file."""
    path = Path(study).expanduser()
    is_name = not path.suffix and len(path.parts) == 1 and not path.is_file()
    if is_name or path.suffix.casefold() in (".yml", ".yaml"):
        return home("studies") / f"{path.stem}.sqlite"
    return path


def open_or_create(
    protocol: str | None,
    database: Path | None,
    seed: int | None,
    progress: Progress,
    warn: Callable[[str], None],
) -> Study:
    """The study as it was frozen. Until someone takes part, a changed protocol or seed is taken."""
    if protocol and is_database(Path(protocol)):
        raise UserError(f"{protocol} is a database, not a protocol. Put --database before it.")
    source = protocol_path(protocol or DEFAULT)
    path = database.expanduser() if database else home("studies") / f"{source.stem}.sqlite"
    study = Study.open(path) if path.is_file() and path.stat().st_size else None
    file = read_protocol(source) if protocol or not study else None
    if study:
        changed = file is not None and file.protocol.canonical() != study.protocol
        if not changed and seed in (None, study.seed):
            return study
        if study.participants():
            how = "from a different protocol" if changed else f"with seed {study.seed}"
            raise UserError(
                f"This study has participants, and was created {how}. To go on with it as it "
                f"was, give only --database {path}. To start another, give --database a new file."
            )
        seed = study.seed if seed is None else seed
        if not changed:
            return Study.create(path, study.design, study.protocol, seed)
        warn(f"The protocol has changed. Nobody has taken part yet, so {path} is made afresh.")

    from bot.study.design.stimuli import freeze  # Only a new study needs the robots.

    assert file is not None
    design = freeze(file, progress, warn)
    drawn = secrets.randbelow(2**31) if seed is None else seed
    return Study.create(path, design, file.protocol.canonical(), drawn)


def write_csv(text: str, out: Path | None) -> None:
    if out is None:
        sys.stdout.buffer.write(text.encode())
        sys.stdout.flush()
        return
    if out.exists():
        raise UserError(f"{out} exists already. Remove it, or choose another name.")
    with replacing(out) as partial:
        # Excel needs the byte order mark to read UTF-8, and scripts trip over it.
        partial.write_bytes(text.encode("ascii" if text.isascii() else "utf-8-sig"))


def write_report(out: Path, render: Callable[[], str]) -> None:
    """Replace an earlier report, and no other file."""
    with replacing(out) as partial:
        if out.exists():
            with out.open("rb") as existing:
                if GENERATOR.encode() not in existing.read(500):
                    raise UserError(f"{out} exists, and is no report. Give --report another name.")
        partial.touch()  # A folder that cannot be written shows before the plots are drawn.
        partial.write_text(render(), encoding="utf-8")
