"""Where a study is kept, and how it is opened, created and written out."""

import secrets
import sys
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from bot.study.collect.database import is_database
from bot.study.collect.store import Study
from bot.study.design.frozen import Design
from bot.study.design.protocol import SHIPPED, ProtocolFile, protocol_path, read_protocol
from bot.study.design.sources import digests, source_files
from policies.errors import UserError
from policies.folders import home, replacing
from policies.progress import Progress

DEFAULT = "paper"
GENERATOR = "robowhy study analyze"  # Named in each report and plot.


def database_of(study: str) -> Path:
    """A database's own path, or the usual place for the study of a protocol's name or file."""
    path = Path(study).expanduser()
    is_name = not path.suffix and len(path.parts) == 1 and not path.is_file()
    if is_name or path.suffix.casefold() in (".yml", ".yaml"):
        return home("studies") / f"{path.stem}.sqlite"
    return path


def stored_study(named: str) -> Path | None:
    """The database that this is the path or the name of, unless it names a protocol."""
    path = Path(named).expanduser()
    if named in SHIPPED or (path.is_file() and not is_database(path)):
        return None
    by_name = home("studies") / f"{named}.sqlite"
    return next((each for each in (path, by_name) if is_database(each)), None)


def protocol_file(named: str | None) -> ProtocolFile:
    studies = (path.stem for path in sorted(home("studies").glob("*.sqlite")))
    return read_protocol(protocol_path(named or DEFAULT, studies))


def open_or_create(
    protocol: str | None,
    database: Path | None,
    seed: int | None,
    progress: Progress,
    warn: Callable[[str], None],
) -> Study:
    """The study as it was frozen. Until someone takes part, it follows its protocol and seed."""
    if protocol and (stored := stored_study(protocol)):
        if database:
            raise UserError(f"{protocol} is a study already. Leave out --database.")
        protocol, database = None, stored
    file = protocol_file(protocol) if protocol else None
    name = file.path.stem if file else DEFAULT
    path = database.expanduser() if database else home("studies") / f"{name}.sqlite"
    study = Study.open(path) if path.is_file() and path.stat().st_size else None
    if study and study.participants():
        _check_unchanged(study, file, seed, warn)
        return study
    if seed is None:
        seed = study.seed if study else secrets.randbelow(2**31)
    if study and not file:
        design, canonical = study.design, study.protocol
    else:
        from bot.study.design.stimuli import freeze  # Only staging needs the robots.

        file = file or protocol_file(DEFAULT)
        design, canonical = freeze(file, progress, warn), file.protocol.canonical()
    if study and (design, canonical, seed) == (study.design, study.protocol, study.seed):
        return study
    if study and design != study.design:
        warn(f"The study has changed. Nobody has taken part yet, so {path} is made afresh.")
    return Study.create(path, design, canonical, seed)


def _check_unchanged(
    study: Study, file: ProtocolFile | None, seed: int | None, warn: Callable[[str], None]
) -> None:
    """Refuse to go on with a running study under a name that now means another."""
    how, then = None, study.design.sources
    if seed not in (None, study.seed):
        how = f"with seed {study.seed}"
    if file and not file.protocol.matches(study.protocol):
        how = "from a different protocol"
    elif file and then is not None:
        now = digests(file)
        if changed := [name for name in then | now if then.get(name) != now.get(name)]:
            how = f"before a change to {', '.join(changed)}"
    elif file:  # With no digests there are only dates, which a mere copy changes too.
        files = source_files(file).items()
        if newer := [name for name, path in files if path.stat().st_mtime > study.created]:
            warn(
                f"This study was frozen before the last save of {', '.join(newer)}. Participants "
                f"get the frozen stimuli, which `robowhy study show {study.path}` prints."
            )
    if how:
        raise UserError(
            f"This study has participants, and was created {how}. To go on with it as it "
            f"was, give only --database {study.path}. To start another, give --database a new file."
        )


def design_of(named: str | None, progress: Progress, warn: Callable[[str], None]) -> Design:
    """A study's frozen design, or what a protocol would give now."""
    if named and (stored := stored_study(named)):
        return Study.open(stored).design

    from bot.study.design.stimuli import freeze

    file = protocol_file(named)
    design = freeze(file, progress, warn)
    path = home("studies") / f"{file.path.stem}.sqlite"
    study = Study.open(path) if is_database(path) else None
    if study and study.participants() and replace(study.design, sources=design.sources) != design:
        warn(
            "The study of this name has participants, and its pictures or words differ from "
            f"these. They get what was frozen, which `robowhy study show {path}` prints."
        )
    return design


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


def write_result(out: Path, option: str, render: Callable[[], bytes]) -> None:
    """Replace an earlier report or plot, and no other file."""
    with replacing(out) as partial:
        if out.exists():
            content = out.read_bytes()  # A PDF names its creator near its end.
            if GENERATOR.encode() not in content[:1000] + content[-10_000:]:
                raise UserError(
                    f"{out} exists, and is no report or plot of ours. Give {option} another name."
                )
        partial.touch()  # A folder that cannot be written shows before the plots are drawn.
        partial.write_bytes(render())
