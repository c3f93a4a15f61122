"""The researcher's files that a study is made from, and digests that show when one changes."""

import hashlib
import json
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from modulefinder import ModuleFinder
from pathlib import Path

from bot.study.design.protocol import ProtocolFile
from policies.errors import UserError
from policies.files.yaml import Node, read_yaml
from policies.scenarios.loader import shipped

_YAML = (".yml", ".yaml")
_CODE = re.compile(r"([\w./-]+?)(\.py)?:[\w./-]+")  # As in "vacuum:Vacuum".


def source_files(file: ProtocolFile) -> dict[str, Path]:
    """Photos, scenario files and all that those name, by their paths from the protocol.

    What is shipped is left out, so that an upgrade does not stop a running study.
    """
    folder, found = file.path.parent, dict[str, Path]()

    def add(path: Path, *, is_scenario: bool = False) -> None:
        name = Path(os.path.relpath(path, folder)).as_posix()
        if name in found or not path.is_file():
            return
        found[name] = path
        for named, extended in _named(read_yaml(path)) if is_scenario else ():
            add(named, is_scenario=extended)

    for section in file.protocol.scenarios:
        if section.scenario not in shipped():
            add(Path(file.scenario(section)), is_scenario=True)
        for situation in section.situations:
            for picture in situation.pictures:
                add(folder / picture)
    return found


def digests(file: ProtocolFile) -> dict[str, str]:
    return {name: _digest(path) for name, path in source_files(file).items()}


def _named(node: Node) -> Iterator[tuple[Path, bool]]:
    """The paths that a scenario's values may name, and whether each is another scenario.

    Every value is tried, so that a key which is added to scenarios later is covered too.
    """
    if not isinstance(node.value, str):
        for child in node.value.values() if isinstance(node.value, dict) else node.value:
            yield from _named(child)
        return
    key, text, folder = node.key.casefold().rpartition(".")[2], node.value.strip(), node.path.parent
    if key == "python" or (key == "extends" and text in shipped()):
        return
    if code := _CODE.fullmatch(text):
        yield from ((module, False) for module in _modules(code[1], folder))
    with suppress(OSError, ValueError, RuntimeError):  # Most values are no path at all.
        path = folder / Path(text.replace("\\", "/")).expanduser()
        if key == "sb3":  # A zip, with or without its ending, or a folder as RL Zoo saves it.
            inside = sorted(path.rglob("*")) if path.is_dir() else [Path(f"{path}.zip")]
            yield from ((each, False) for each in inside)
        if path.is_file():
            yield path, key == "extends"


def _modules(name: str, folder: Path) -> Iterator[Path]:
    """A module beside the scenario and those that it imports from there, without running any."""
    finder = ModuleFinder([str(folder)])
    with suppress(ImportError, SyntaxError):  # It is installed elsewhere, or for a newer Python.
        finder.import_hook(name)
    yield folder / f"{name.replace('.', '/')}.py"
    files = (getattr(module, "__file__", None) for module in finder.modules.values())
    yield from map(Path, filter(None, files))


def _digest(path: Path) -> str:
    if path.suffix.casefold() in _YAML:
        with suppress(UserError):  # Comments and layout do not count, where they can be told apart.
            return hashlib.sha256(json.dumps(read_yaml(path).data()).encode()).hexdigest()
    digest = hashlib.sha256()
    try:
        with path.open("rb") as file:
            while block := file.read(1 << 20):
                digest.update(block)
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}.") from error
    return digest.hexdigest()
