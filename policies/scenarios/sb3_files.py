"""The files of a Stable-Baselines3 model, alone or in a folder as RL Zoo saves it.

Nothing is unpickled here, and no tag in RL Zoo's YAML is obeyed.
"""

import json
import zipfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML, YAMLError, nodes
from ruamel.yaml.constructor import SafeConstructor

from policies.errors import UserError
from policies.files.text import MB, check_file, read_text
from policies.scenarios import schema

_MOST_MODEL_BYTES = 2000 * MB
_STATISTICS = ("vecnormalize.pkl", "vec_normalize.pkl")  # In RL Zoo's folders, and on its hub.
_ONLY_WATCHING = ("VecMonitor", "VecCheckNan")


@dataclass(frozen=True)
class SavedModel:
    path: Path
    has_memory: bool
    vec_normalize: Path | None
    nearby: list[Path] | None  # Files of statistics that may be its own. None if that is settled.
    # How RL Zoo made its environment: the arguments, and each wrapper with its own.
    options: dict[str, Any] = field(default_factory=dict)
    wrappers: list[tuple[str, dict[str, Any]]] = field(default_factory=list)


def saved_model(agent: schema.Sb3Agent) -> SavedModel:
    named, is_settled = agent.vec_normalize, "vec_normalize" in agent.given
    try:
        if named and agent.at("vec_normalize").text().casefold() in ("none", "false", "no"):
            named = None
        elif named:
            check_file(named, _MOST_MODEL_BYTES)
    except UserError as error:
        raise agent.at("vec_normalize").error(error) from error
    try:
        path = _zip(agent.sb3)
        has_memory = "_last_lstm_states" in _attributes(path)
        if (folder := _zoo_folder(path)) is None:
            return SavedModel(path, has_memory, named, None if is_settled else _nearby(path))
        config, arguments = _settings(folder / "config.yml"), _settings(folder / "args.yml")
        for wrapper, _ in _wrappers(config, "vec_env_wrapper"):
            if not wrapper.endswith(_ONLY_WATCHING):
                raise UserError(
                    f"It was trained under {wrapper}, which robowhy cannot apply. Load the model "
                    "in a `class` of your own."
                )
        if config.get("normalize") and not is_settled:
            named = _zoo_statistics(folder)
        options = arguments.get("env_kwargs") or config.get("env_kwargs") or {}
        return SavedModel(path, has_memory, named, None, options, _wrappers(config, "env_wrapper"))
    except UserError as error:
        raise agent.at("sb3").error(error) from error


def _zip(path: Path) -> Path:
    # Stable-Baselines3 adds `.zip` when it saves, so people leave it out.
    if not path.is_file() and Path(f"{path}.zip").is_file():
        path = Path(f"{path}.zip")
    elif path.is_dir():
        models = sorted(zip for zip in path.glob("*.zip") if not zip.name.startswith("."))
        final = [model for model in models if (model.with_suffix("") / "config.yml").is_file()]
        if not models:
            raise UserError(f"The folder {path} holds no .zip. Name the folder of one run.")
        if len(final or models) > 1:
            names = ", ".join(model.name for model in (final or models)[:5])
            raise UserError(f"The folder {path} holds several models. Name one: {names}.")
        [path] = final or models
    check_file(path, _MOST_MODEL_BYTES)
    return path


def _attributes(path: Path) -> dict[str, Any]:
    try:
        with zipfile.ZipFile(path) as archive:
            archive.getinfo("policy.pth")
            return dict(json.loads(archive.read("data")))
    except (zipfile.BadZipFile, KeyError, TypeError, ValueError) as error:
        raise UserError(f"{path} is not a model that Stable-Baselines3's `save` wrote.") from error


def _zoo_folder(model: Path) -> Path | None:
    """Where RL Zoo keeps the settings of the run. Checkpoints share those of the final model."""
    folders = [model.with_suffix(""), model.parent]
    if model.stem == "best_model" or model.stem.startswith("rl_model_"):
        folders += sorted(path.parent for path in model.parent.glob("*/config.yml"))
    names = "config.yml", "args.yml"
    return next((one for one in folders if all((one / name).is_file() for name in names)), None)


def _zoo_statistics(folder: Path) -> Path:
    for name in _STATISTICS:
        if (folder / name).is_file():
            return folder / name
    raise UserError(
        f"It was trained with VecNormalize, but there is no {folder / _STATISTICS[0]}. Put it "
        "back, or name it by `vec_normalize`."
    )


def _nearby(model: Path) -> list[Path]:
    """A pickle begins with the name of its class."""

    def holds_statistics(path: Path) -> bool:
        with path.open("rb") as file:
            return b"stable_baselines3.common.vec_env.vec_normalize" in file.read(100)

    files = [*model.parent.glob("*.pkl"), *model.with_suffix("").glob("*.pkl")]
    return sorted(path for path in files if path.is_file() and holds_statistics(path))


class _PlainData(SafeConstructor):
    """Reads Python's tags as plain data."""

    def python(self, tag: str, node: nodes.Node) -> Any:
        if not isinstance(node, nodes.SequenceNode):
            return tag.removeprefix("name:")
        items = self.construct_sequence(node, deep=True)
        return dict(*items) if tag.endswith("OrderedDict") else items


_PlainData.add_multi_constructor("tag:yaml.org,2002:python/", _PlainData.python)


def _settings(path: Path) -> dict[str, Any]:
    yaml = YAML(typ="safe", pure=True)
    yaml.Constructor = _PlainData
    try:
        return dict(yaml.load(read_text(path, MB)))
    except (YAMLError, TypeError, ValueError) as error:
        raise UserError(f"{path} is not as RL Zoo wrote it. Restore it from the run.") from error


def _wrappers(config: dict[str, Any], key: str) -> list[tuple[str, dict[str, Any]]]:
    """RL Zoo takes one or a list, each a dotted name or a mapping from one to its arguments."""
    given = config.get(key) or []
    return [
        (str(name), arguments or {})
        for wrapper in (given if isinstance(given, list) else [given])
        for name, arguments in (wrapper if isinstance(wrapper, dict) else {wrapper: {}}).items()
    ]
