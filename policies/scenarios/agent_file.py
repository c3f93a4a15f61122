"""Where a scenario's agent comes from, and the interpreter that runs the user's own code."""

import os
import shutil
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from msgspec import structs

from policies.errors import UserError
from policies.files.text import MB, check_file
from policies.files.yaml import Node
from policies.gym.process import Worker
from policies.scenarios import schema
from policies.scenarios.sb3_files import saved_model

_MOST_MODEL_BYTES = 2000 * MB
_EXAMPLES = {"callable": "my_agent:act", "class": "my_agent:Agent"}


@dataclass(frozen=True)
class TableSource:
    path: Path
    section: schema.TableAgent  # It says how to read the file.

    def with_keys(self, keys: tuple[str, ...]) -> "TableSource":
        section = structs.replace(self.section, keys=keys)
        section.__dict__.update(self.section.__dict__)
        return TableSource(self.path, section)


@dataclass(frozen=True)
class CodeSource:
    """An agent that only the worker can run."""

    worker: Worker
    settings: Mapping[str, object]  # The arguments of its `load_agent`.


AgentSource = TableSource | CodeSource


def build_source(file: schema.ScenarioFile, worker: Worker) -> AgentSource | None:
    """None for an agent that is trained here."""
    # Left empty, a kind that needs a name must not fall back to training another agent.
    if file.at("agent") is not file.at():
        for key, node in file.at("agent").mapping().items():
            if key in schema.KINDS["agent"] and key != "train":
                node.text()
    settings: dict[str, object]
    match agent := file.agent:
        case schema.TrainedAgent():
            return None
        case schema.TableAgent():
            return TableSource(_checked(agent.q_table, agent.at("q_table")), agent)
        case schema.Sb3Agent():
            node, model = agent.at("sb3"), saved_model(agent)
            settings = {
                "kind": "sb3",
                "path": str(model.path),
                "vec_normalize": model.vec_normalize and str(model.vec_normalize),
                "nearby": model.nearby and list(map(str, model.nearby)),
            }
        case schema.CallableAgent() | schema.ClassAgent():
            kind = "class" if "class" in agent.given else "callable"
            node = agent.at(kind)
            check_code_name(node, _EXAMPLES[kind])
            if agent.sample and agent.returns != "probabilities":
                problem = "Only probabilities can be sampled. Use `explore` instead."
                raise agent.at("sample").error(problem)
            settings = {"kind": kind, "name": node.text(), "returns": agent.returns}
    return CodeSource(worker, {**settings, "sample": agent.sample, "folder": str(node.path.parent)})


def check_code_name(node: Node, example: str) -> None:
    if ":" not in node.text():
        raise node.error(f"Write this as module:name, such as {example}.")


def build_worker(file: schema.ScenarioFile, scenario: Path) -> Worker:
    """The process for the file's own code. It starts only when it is first needed."""
    node = file.at("python")
    python = find_python(file.python, node.path.parent) if file.python else sys.executable
    if not python:
        raise node.error(
            f"There is no interpreter at {file.python!r}. Give the path of your environment's "
            "python, such as .venv/bin/python, from the folder of this file."
        )
    return Worker(python, scenario, file.timeout)


def find_python(typed: str, folder: Path) -> str | None:
    """Links are not followed: a virtual environment's python is one, and must stay one."""
    path = folder / os.path.expanduser(os.path.expandvars(typed))  # noqa: PTH111
    for candidate in (path, path / "bin" / "python", path / "Scripts" / "python.exe"):
        if os.path.isfile(candidate):  # noqa: PTH113
            return str(candidate.absolute())
    found = shutil.which(typed) if Path(typed).name == typed else None
    return found and str(Path(found).absolute())


def _checked(path: Path, node: Node) -> Path:
    try:
        check_file(path, _MOST_MODEL_BYTES)
    except UserError as error:
        raise node.error(error) from error
    return path
