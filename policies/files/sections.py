"""Converts YAML nodes to the types of a schema, with errors that name the line.

msgspec checks each value against its type and range. This module adds the ways people type: keys
and choices in any letter case, `yes` and `off`, `0,25` and `20,000`, one value for a list, and an
empty key for one left out. Beside the usual types, a schema may use:

- `Path`, which is relative to the file that names it;
- a union, of which the member with the value's shape (text, list or mapping) is taken;
- a union of sections, of which the one whose first key is given is taken;
- `Annotated[T, read]`, for a value that the function `read` makes from its node.
"""

import math
import os
import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

import msgspec
from msgspec.structs import FieldInfo, fields

from policies.errors import unknown
from policies.files.yaml import NUMBER, Node

FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}([,_ ]\d{3})+", re.ASCII)


class Section(msgspec.Struct, dict=True):
    """A mapping with fixed keys. One that was read from a file knows where each key was typed."""

    @property
    def given(self) -> set[str]:
        """The keys that were typed."""
        return set(self.__dict__.get("nodes", ())) - {""}

    def at(self, *keys: str) -> Node:
        """The node of the first of these keys that is given, or else of the whole section."""
        nodes = self.__dict__["nodes"]
        return next(nodes[key] for key in (*keys, "") if key in nodes)


def convert(node: Node, kind: Any) -> Any:
    """The node's value as the type `kind`."""
    plain, note = get_args(kind) if get_origin(kind) is Annotated else (kind, msgspec.Meta())
    origin, arguments = get_origin(plain), get_args(plain)
    if callable(note):
        return note(node)
    if origin in (Union, UnionType):
        return _union(node, arguments)
    if origin is tuple:
        return tuple(convert(item, arguments[0]) for item in node.items())
    if origin is dict:
        return {key: convert(item, arguments[1]) for key, item in node.mapping().items()}
    if origin is Literal:
        return node.choice(note.title or node.key.rpartition(".")[2], arguments)
    if plain in (int, float):
        return _number(node, plain, note)
    if plain is bool:
        if (flag := FLAGS.get(str(node.value).casefold())) is None:
            raise node.expected("true or false")
        return flag
    if plain is Path:
        return node.path.parent / os.path.expanduser(node.text().replace("\\", "/"))  # noqa: PTH111
    return node.text() if plain is str else _section(node, plain)


def given_keys(node: Node, known: Sequence[str], required: Collection[str] = ()) -> dict[str, Node]:
    """The node's entries, under the schema's spelling of their keys. Empty ones are left out."""
    if not (isinstance(node.value, dict) or node.is_empty):
        raise node.expected(f"`key: value`, with keys such as {', '.join(known[:5])}")
    given: dict[str, Node] = {}
    for typed, entry in node.mapping().items():
        key = re.sub("[- ]", "_", typed.casefold())
        if key not in known:
            raise replace(entry, key=node.key).error(unknown("key", typed, known))
        if key in given:
            raise entry.error(f"{key!r} is given twice. Remove one.")
        if key in required or not entry.is_empty:
            given[key] = entry
    if missing := [key for key in required if key not in given]:
        raise node.error(f"The key {missing[0]!r} is missing. Add it.")
    return given


def kinds_of(union: Sequence[Any]) -> dict[str, type[Section]]:
    """The sections of a union, each under its first key."""
    return {next(iter(_keys(kind))): kind for kind in union if _is_section(kind)}


def _keys(kind: type[Section]) -> dict[str, FieldInfo]:
    """A key that Python reserves, such as `class`, is a field with an underscore at its end."""
    return {field.name.removesuffix("_"): field for field in fields(kind)}


def _section(node: Node, kind: type[Section]) -> Section:
    keys = _keys(kind)
    required = [key for key, field in keys.items() if field.required]
    given = given_keys(node, list(dict.fromkeys((*required, *keys))), required)
    section = kind(**{keys[key].name: convert(given[key], keys[key].type) for key in given})
    section.__dict__["nodes"] = {"": node, **given}
    return section


def _union(node: Node, members: Sequence[Any]) -> Any:
    if NoneType in members and node.is_empty:
        return None
    if len(kinds := kinds_of(members)) > 1:
        return _section_of_a_kind(node, kinds)
    fitting = (kind for kind in members if kind is not NoneType and _fits(node, kind))
    return convert(node, next(fitting, members[0]))


def _section_of_a_kind(node: Node, kinds: dict[str, type[Section]]) -> Section:
    keys = {name: tuple(_keys(kind)) for name, kind in kinds.items()}
    given = given_keys(node, list(dict.fromkeys(sum(keys.values(), tuple(kinds)))))
    default = [name for name, kind in kinds.items() if not fields(kind)[0].required]
    named = [name for name in kinds if name in given] or default
    if len(named) != 1:
        several = f"Give only one of {' and '.join(named)}."
        raise node.error(
            several if default else f"Give exactly one of these keys: {', '.join(kinds)}."
        )
    for key, entry in given.items():
        if key not in keys[named[0]]:
            owners = " or ".join(name for name in kinds if key in keys[name])
            raise entry.error(f"This key is only for use with {owners}. Remove it.")
    return _section(replace(node, value=given), kinds[named[0]])


def _is_section(kind: Any) -> bool:
    return isinstance(kind, msgspec.StructMeta)


def _fits(node: Node, kind: Any) -> bool:
    shape = dict if _is_section(kind) else get_origin(kind)
    return isinstance(node.value, shape if shape in (dict, tuple) else str)


def _number(node: Node, kind: type, limits: msgspec.Meta) -> Any:
    typed = node.value.strip().replace("\u2212", "-") if isinstance(node.value, str) else ""
    if kind is int and re.fullmatch(r"[-+]?[1-9]\d{0,2}\.\d{3}", typed):  # 5.000 is 5000 in Spain.
        raise node.expected("a whole number with no point")
    if kind is int and _THOUSANDS.fullmatch(typed):
        typed = re.sub("[,_ ]", "", typed)
    elif _THOUSANDS.fullmatch(typed) and typed.count(",") == 1:
        meanings = " or ".join(typed.replace(",", mark) for mark in ("", "."))
        raise node.error(f"{typed} could mean {meanings}. Write one of those.")
    elif kind is float:
        typed = typed.replace(",", ".")
    if NUMBER.fullmatch(typed) and math.isfinite(float(typed)):
        with suppress(msgspec.ValidationError):
            return msgspec.convert(float(typed), Annotated[kind, limits], strict=False)
    wanted = "a whole number" if kind is int else "a number"
    if limits.le is not None:
        raise node.expected(f"{wanted} from {limits.ge:,.12g} to {limits.le:,.12g}")
    raise node.expected(wanted if limits.ge is None else f"{wanted} of at least {limits.ge:,.12g}")
