"""Reads from a scenario file where a trained agent is to be found."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from policies.errors import UserError
from policies.files.text import MB, check_file
from policies.files.yaml import Node
from policies.gym.process import Worker

KINDS = {
    "train": (),
    "q_table": (),
    "callable": ("returns", "sample"),
    "sb3": ("vec_normalize", "sample"),
}
_COMMON = ("explore", "total_reward")
_MOST_MODEL_BYTES = 2000 * MB


@dataclass(frozen=True)
class TableSource:
    path: Path


@dataclass(frozen=True)
class CodeSource:
    """An agent that only the worker can run."""

    worker: Worker
    settings: Mapping[str, object]  # The arguments of its `load_agent`.


AgentSource = TableSource | CodeSource


def agent_fields(node: Node | None) -> dict[str, Node]:
    """The `agent` section, which names at most one kind of agent and only that kind's keys."""
    if node is None:
        return {}
    own_keys = dict.fromkeys(key for keys in KINDS.values() for key in keys)
    given = node.fields((), (*KINDS, *own_keys, *_COMMON))
    kinds = [kind for kind in KINDS if kind in given]
    if len(kinds) > 1:
        raise node.error(f"Give only one of {' and '.join(kinds)}.")
    for key in own_keys:
        if key in given and not (kinds and key in KINDS[kinds[0]]):
            owners = " or ".join(kind for kind, keys in KINDS.items() if key in keys)
            raise given[key].error(f"This key is only for an agent given by {owners}. Remove it.")
    # Left empty, a kind that needs a name must not fall back to training another agent.
    for key, value in node.mapping().items():
        if key in KINDS and key != "train":
            value.text()
    return given


def read_source(agent: Mapping[str, Node], worker: Worker) -> AgentSource | None:
    """None for an agent that is trained here."""
    sample = "sample" in agent and agent["sample"].flag()
    if "q_table" in agent:
        return TableSource(_file(agent["q_table"]))
    if "sb3" in agent:
        statistics = str(_file(agent["vec_normalize"])) if "vec_normalize" in agent else None
        path = str(_file(agent["sb3"], ".zip"))
        settings = {"kind": "sb3", "path": path, "statistics": statistics, "sample": sample}
        return CodeSource(worker, {**settings, "folder": str(agent["sb3"].path.parent)})
    if "callable" not in agent:
        return None
    node, returns = agent["callable"], "action"
    if ":" not in node.text():
        raise node.error("Write this as module:function, such as my_agent:act.")
    if "returns" in agent:
        returns = agent["returns"].choice("kind of result", ("action", "q_values", "probabilities"))
    if sample and returns != "probabilities":
        raise agent["sample"].error("Only probabilities can be sampled. Use `explore` instead.")
    settings = {"kind": "callable", "name": node.text(), "returns": returns, "sample": sample}
    return CodeSource(worker, {**settings, "folder": str(node.path.parent)})


def _file(node: Node, suffix: str = "") -> Path:
    """Stable-Baselines3 adds `.zip` when it saves, so people leave it out."""
    typed = node.text().replace("\\", "/")
    path = node.path.parent / os.path.expanduser(typed)  # noqa: PTH111
    if suffix and not os.path.isfile(path) and os.path.isfile(f"{path}{suffix}"):  # noqa: PTH113
        path = Path(f"{path}{suffix}")
    try:
        check_file(path, _MOST_MODEL_BYTES)
    except UserError as error:
        raise node.error(error) from error
    return path
