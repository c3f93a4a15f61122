"""Reads a Gymnasium world, and what counts as success in it, from a scenario file."""

import json
import os
import shutil
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from policies.core.episode import Action
from policies.errors import unknown
from policies.files.yaml import Node
from policies.gym import familiar
from policies.gym.description import Description
from policies.gym.process import Worker
from policies.gym.readings import Reading, plain_reading
from policies.gym.worker.environment import NO_LIMIT
from policies.gym.world import GymWorld, Sampling
from policies.scenarios import phrases

KEYS = ("options", "exact", "readings")
FILE_KEYS = ("success", "failure", "rollouts")
SUCCESSES = ("final_reward_above", "states", "info", "survive")
TIMEOUT = 60.0

_MOST_ROLLOUTS = 100_000


def read_worker(file: Mapping[str, Node], scenario: Path) -> Worker:
    """The process for the file's own code. It starts only when it is first needed."""
    python = sys.executable
    if node := file.get("python"):
        python = find_python(node.text(), node.path.parent) or ""
        if not python:
            raise node.error(
                f"There is no interpreter at {node.text()!r}. Give the path of your environment's "
                "python, such as .venv/bin/python, from the folder of this file."
            )
    timeout = file["timeout"].number(0.1, 86_400) if "timeout" in file else TIMEOUT
    return Worker(python, scenario, timeout)


def find_python(typed: str, folder: Path) -> str | None:
    """Links are not followed: a virtual environment's python is one, and must stay one."""
    path = folder / os.path.expanduser(os.path.expandvars(typed))  # noqa: PTH111
    for candidate in (path, path / "bin" / "python", path / "Scripts" / "python.exe"):
        if os.path.isfile(candidate):  # noqa: PTH113
            return str(candidate.absolute())
    found = shutil.which(typed) if Path(typed).name == typed else None
    return found and str(Path(found).absolute())


def read_gymnasium(
    section: Mapping[str, Node], file: Mapping[str, Node], move_limit: int | None, worker: Worker
) -> GymWorld:
    """`move_limit` is None to keep the environment's own."""
    node, options = section["gymnasium"], section.get("options")
    rules = _read_success(file.get("success")) | _read_failure(file.get("failure"))
    arguments: dict[str, Any] = {
        "name": node.text(),
        "options": _read_options(options),
        "move_limit": move_limit,
        "rules": rules,
    }
    exact = section["exact"].flag() if "exact" in section else True
    found = worker.call("open", folder=str(node.path.parent), exact=exact, **arguments)
    description = Description(**found)
    rule = familiar.words_for(description).success_rule or "final_reward_above: 0"
    if "success" not in file:
        raise node.error(
            f"The file does not say what counts as success. Add a line such as "
            f"`success: {{{rule}}}`. The forms are {', '.join(SUCCESSES)}."
        )
    if description.stock and "final_reward_above" in rules and "survive" in rule:
        raise file["success"].error(
            f"{node.text()} terminates only when the agent fails. Write `success: {{{rule}}}`."
        )
    if description.why_not_exact and move_limit == NO_LIMIT:
        raise file["move_limit"].error(
            f"Rollouts need a limit, and this world needs rollouts: {description.why_not_exact}."
        )
    if rules.get("survive") and description.move_limit is None:
        raise file["success"].error("There is no time limit to last until. Add `move_limit`.")
    world = GymWorld(
        worker,
        description,
        _read_actions(file.get("actions"), node.text(), description),
        outlasting=bool(rules.get("survive")),
        readings=_read_readings(section.get("readings"), description),
        sampling=_read_sampling(file.get("rollouts")),
        name=node.text(),
        identity=json.dumps(arguments, sort_keys=True).encode(),
    )
    for ending in ("success", "failure"):
        if f"{ending}_states" in rules:
            _check_states(file[ending].fields((), (*SUCCESSES, "reward_below"))["states"], world)
    return world


def _read_options(node: Node | None) -> dict[str, Any]:
    """These are values, not names. As text, `is_slippery: no` would be true."""

    def is_flag(value: Node) -> bool:
        return not value.quoted and str(value.value).casefold() in ("yes", "no", "on", "off")

    given = node.mapping() if node else {}
    return {key: value.flag() if is_flag(value) else value.data() for key, value in given.items()}


def _read_success(node: Node | None) -> dict[str, Any]:
    if node is None:
        return {}
    given = node.fields((), SUCCESSES)
    if len(given) != 1:
        raise node.error(f"Give exactly one of these keys: {', '.join(SUCCESSES)}.")
    [(form, value)] = given.items()
    if form == "states":
        return {"success_states": _either_reading(value)}
    if form == "survive" and not value.flag():
        raise value.error("This can only be true. Otherwise choose another form of success.")
    return {form: {"info": value.text, "survive": value.flag}.get(form, value.number)()}


def _read_failure(node: Node | None) -> dict[str, Any]:
    given = node.fields((), ("states", "reward_below")) if node else {}
    read = {"states": _either_reading, "reward_below": Node.number}
    return {f"failure_{form}": read[form](value) for form, value in given.items()}  # type: ignore[operator]


def _either_reading(node: Node) -> list[str]:
    """`[3,0]` is one state or two. Only one reading can match, whichever the environment is."""
    return _states(node, joined=False) + _states(node, joined=True)


def _states(node: Node, *, joined: bool) -> list[str]:
    states: list[str] = []
    for item in node.items():
        state = ",".join(part.text() for part in item.items()).replace(" ", "")
        states.append(f"{states.pop()},{state}" if joined and item.glued else state)
    if not states:
        raise node.error("Name at least one state.")
    return states


def _check_states(node: Node, world: GymWorld) -> None:
    digits = world.description.digits
    if not digits:
        raise node.error(
            "This environment's observations are not whole numbers, so its states have no names. "
            "Use a rule on its reward or its `info` instead."
        )
    for state in _states(node, joined=len(digits) > 1):
        parts = state.split(",")
        if len(parts) != len(digits):
            example = ",".join(str(first) for first, _ in digits)
            raise node.error(f'{state!r} is no state here. Write each like "{example}".')
        for part, (first, count) in zip(parts, digits, strict=True):
            whole = part.removeprefix("-").isdecimal() and str(int(part)) == part
            if not whole or not first <= int(part) < first + count:
                raise node.error(
                    f"There is no state {state!r}. Expected a whole number from {first} to "
                    f"{first + count - 1}, but found {part!r}."
                )


def _read_actions(node: Node | None, name: str, description: Description) -> tuple[Action, ...]:
    own = familiar.default_actions(description)
    names = phrases.action_names(node) if node else own
    if node is None or (node.is_mapping and set(names) <= set(own)):
        return own
    if len(names) != len(own):
        strange = [action for action in names if action not in own]
        if node.is_mapping and len(strange) < len(names):
            raise node.error(unknown("action", strange[0], own))
        raise node.error(
            f"This names {len(names)} actions, but {name} has {len(own)}. "
            f"Name each, in the environment's order: {', '.join(own[:12])}."
        )
    folded = tuple(action.casefold() for action in names)
    if description.stock and folded != own and set(folded) == set(own):
        raise node.error(
            f"{name} numbers its actions in the order {', '.join(own)}. List them so. "
            "A Q-table with its columns in another order needs a header that names them."
        )
    return names


def _read_readings(node: Node | None, description: Description) -> list[Reading]:
    if node is None:
        return []
    if node.is_mapping:
        cuts = {name: [n.number() for n in at.items()] for name, at in node.mapping().items()}
    else:
        cuts = {item.text(): [] for item in node.items()}
    if len(cuts) != description.readings:
        raise node.error(
            f"This names {len(cuts)} different readings, but an observation holds "
            f"{description.readings or 'too many to name'}. Name each once, in order."
        )
    for name, values in cuts.items():
        if len(values) > 2 or values != sorted(set(values)):
            raise node.error(f"Give {name!r} one or two cuts, the lower first.")
    return [plain_reading(description, n, *named) for n, named in enumerate(cuts.items())]


def _read_sampling(node: Node | None) -> Sampling:
    given = node.fields((), ("count", "seconds")) if node else {}
    return Sampling(
        given["count"].integer(1, _MOST_ROLLOUTS) if "count" in given else Sampling.count,
        given["seconds"].number(0.01, 3600) if "seconds" in given else Sampling.seconds,
    )
