"""Reads YAML as a tree of nodes that know their line and keep each value as the text typed.

An ordinary loader turns an action called `no` into False and a state called `007` into 7. Here
only a schema gives a value its type: see `policies.files.sections`.
"""

import re
import warnings
from collections.abc import Collection
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML, events, nodes
from ruamel.yaml.error import MarkedYAMLError, ReusedAnchorWarning, YAMLError

from policies.errors import UserError, unknown
from policies.files.text import MB, read_text

MOST_BYTES = 16 * MB
NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?", re.ASCII)

_MOST_VALUES = 2_000_000  # Aliases included, since a few lines of them can stand for billions.
_DEEPEST = 40

warnings.simplefilter("ignore", ReusedAnchorWarning)  # YAML allows an anchor to be used again.


@dataclass(frozen=True)
class Node:
    """A value and where it was typed."""

    value: "str | tuple[Node, ...] | dict[str, Node]"
    path: Path
    line: int
    key: str = ""  # "agent.q_table"
    quoted: bool = False
    glued: bool = False  # Only a comma lies between it and the number before, as in `[3,0]`.

    def error(self, problem: str | Exception) -> UserError:
        place = f"{self.path}, line {self.line}" + (f", {self.key}" if self.key else "")
        return UserError(f"{place}: {problem}")

    def expected(self, wanted: str) -> UserError:
        if isinstance(self.value, str):
            found = repr(self.value[:60]) if self.value.strip() else "nothing"
        else:
            found = "a list" if isinstance(self.value, tuple) else "keys with values"
        return self.error(f"Expected {wanted}, but found {found}.")

    @property
    def is_empty(self) -> bool:
        return self.value == "" or (self.value in ("~", "null") and not self.quoted)

    def text(self) -> str:
        if not isinstance(self.value, str) or not self.value.strip():
            raise self.expected("some text")
        return self.value.strip()

    def choice(self, what: str, known: Collection[str]) -> str:
        """One of `known`, typed in any letter case."""
        typed = self.text()
        for name in [typed] if typed in known else known:
            if name.casefold() == typed.casefold():
                return name
        raise self.error(unknown(what, typed, known))

    def items(self) -> "tuple[Node, ...]":
        """The entries of a list. A lone value counts as a list of one."""
        if isinstance(self.value, dict):
            raise self.expected("a list, such as [a, b]")
        if isinstance(self.value, tuple):
            return self.value
        return () if self.is_empty else (self,)

    def mapping(self) -> "dict[str, Node]":
        if isinstance(self.value, dict):
            return self.value
        if self.is_empty:
            return {}
        raise self.expected("keys with values, such as `key: value`")

    def data(self) -> Any:
        """Plain Python values, for passing on. Only true, false, null and numbers change type."""
        if isinstance(self.value, tuple):
            return [item.data() for item in self.value]
        if isinstance(self.value, dict):
            return {key: node.data() for key, node in self.value.items()}
        if self.quoted:
            return self.value
        if re.fullmatch(r"[-+]?(0|[1-9]\d{0,99})", self.value, re.ASCII):
            return int(self.value)
        if NUMBER.fullmatch(self.value) and not self.value.isdigit():
            return float(self.value)
        flags = {"true": True, "false": False}
        return None if self.is_empty else flags.get(self.value.casefold(), self.value)


def read_yaml(path: Path, most_bytes: int = MOST_BYTES) -> Node:
    """The file's one document. No tag is obeyed, so reading it runs no code."""
    text = read_text(path, most_bytes).replace("\u00a0", " ")  # As text copied from a page has.
    try:
        try:
            documents = _compose(path, text, pure=False)
        except YAMLError:  # The quick parser refuses `{callable: agent:act}`, which is valid.
            documents = _compose(path, text, pure=True)
    except YAMLError as error:
        raise _not_yaml(path, text, error) from error
    documents = [document for document in documents if not document.is_empty]
    if not documents:
        raise UserError(f"{path} is empty.")
    if len(documents) > 1:
        raise documents[1].error("A second document begins here. Remove the `---` above it.")
    return documents[0]


def _not_yaml(path: Path, text: str, error: YAMLError) -> UserError:
    if not isinstance(error, MarkedYAMLError):
        return UserError(f"{path} is not valid YAML: {str(error).splitlines()[0]}.")
    unclosed = error.context_mark and re.search("flow|quoted|simple key", error.context or "")
    line = (error.context_mark if unclosed else error.problem_mark).line
    if "\t" in [*text.split("\n"), ""][line]:
        cure = "Use spaces, not tabs."
    elif unclosed:
        cure = "Check that each bracket and quote is closed, and that a space follows each colon."
    elif "undefined alias" in error.problem:
        cure = "Put text that begins with * in quotes."
    else:
        cure = "Check the indentation, and put text that holds a colon in quotes."
    return UserError(f"{path}, line {line + 1}: This is not valid YAML ({error.problem}). {cure}")


def _compose(path: Path, text: str, *, pure: bool) -> list[Node]:
    depth = 0  # The library's composer is recursive, and deep nesting would crash the process.
    for event in YAML(typ="base", pure=pure).parse(text):
        depth += isinstance(event, events.CollectionStartEvent)
        depth -= isinstance(event, events.CollectionEndEvent)
        if depth > _DEEPEST + 1:
            where = Node("", path, event.start_mark.line + 1)
            raise where.error(f"This is nested more than {_DEEPEST} deep.")
    tree = _Tree(path, text)
    return [tree.node(parsed, "") for parsed in YAML(typ="base", pure=pure).compose_all(text)]


class _Tree:
    """Turns the library's nodes into ours."""

    def __init__(self, path: Path, text: str) -> None:
        self._path, self._text = path, text
        self._made: dict[Any, tuple[Node, int] | None] = {}  # With its size. None while unfinished.
        self._values = 0
        self._number_ends: set[int] = set()

    def node(self, parsed: Any, key: str) -> Node:
        node, before = Node("", self._path, parsed.start_mark.line + 1, key), self._values
        if parsed not in self._made:
            self._made[parsed] = None
            self._made[parsed] = self._filled(node, parsed), self._values + 1 - before
        if (made := self._made[parsed]) is None:
            raise node.error("This holds an alias of itself. Remove the alias.")
        self._values = before + made[1]
        if self._values > _MOST_VALUES:
            raise node.error(f"The file holds more than the limit of {_MOST_VALUES:,} values.")
        return made[0]

    def _filled(self, node: Node, parsed: Any) -> Node:
        if isinstance(parsed, nodes.SequenceNode):
            return replace(node, value=tuple(self.node(item, node.key) for item in parsed.value))
        if isinstance(parsed, nodes.MappingNode):
            return replace(node, value=_entries(self._pairs(parsed, node.key)))
        start, end = parsed.start_mark.index, parsed.end_mark.index
        quoted = bool(parsed.style) or "!!str" in self._text[start:end]
        if is_number := not quoted and bool(NUMBER.fullmatch(parsed.value)):
            self._number_ends.add(end)
        glued = is_number and start - 1 in self._number_ends
        return Node(parsed.value, node.path, node.line, node.key, quoted, glued)

    def _pairs(self, parsed: Any, key: str) -> list[tuple[Node, Node]]:
        """Inside braces YAML cuts at the comma, both in `{3,0: home}` and in `{start: 3,0}`."""
        pairs: list[tuple[Node, Node]] = []
        for parsed_name, parsed_value in parsed.value:
            name = self.node(parsed_name, key)
            if name.glued and pairs and pairs[-1][1].value == "":
                name = joined(pairs.pop()[0], name)
            value = self.node(parsed_value, f"{key}.{name.text()}" if key else name.text())
            if name.glued and pairs and value.value == "":
                pairs[-1] = pairs[-1][0], joined(pairs[-1][1], name)
            else:
                pairs.append((name, replace(value, line=name.line)))
        return pairs


def joined(first: Node, second: Node) -> Node:
    """The value that YAML cut in two at a comma."""
    return replace(first, value=f"{first.value},{second.value}")


def _entries(pairs: list[tuple[Node, Node]]) -> dict[str, Node]:
    merged: dict[str, Node] = {}
    entries: dict[str, Node] = {}
    for name, value in pairs:
        if name.value == "<<":
            for source in reversed(value.value if isinstance(value.value, tuple) else (value,)):
                merged |= source.mapping()
        elif (first := entries.setdefault(name.text(), value)) is not value:
            raise name.error(f"{name.text()!r} is also given on line {first.line}. Remove one.")
    return merged | entries
