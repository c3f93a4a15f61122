"""Loads a scenario file: a world, an agent, and the words for them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, cast

from msgspec import structs

from policies.errors import UserError, unknown
from policies.files.sections import convert, given_keys
from policies.files.yaml import Node, read_yaml
from policies.folders import DATA
from policies.gym.process import Worker
from policies.gym.world import GymWorld
from policies.learning.config import TrainingConfig
from policies.scenarios import schema
from policies.scenarios.agent_file import AgentSource, build_source, build_worker
from policies.scenarios.gym_builder import build_gymnasium
from policies.scenarios.log_builder import build_logs
from policies.scenarios.variants import Variant, check_variant
from policies.scenarios.words import check_action_names, check_words
from policies.scenarios.world_builders import build_arm, build_grid, build_rooms
from policies.worlds.base import World, words_of

_SHIPPED = DATA / "scenarios"
# For each kind of `world` section, what builds it from that section, the file and its worker.
_BUILDERS: dict[type, Callable[[Any, schema.ScenarioFile, Worker], World]] = {
    schema.Grid: build_grid,
    schema.Rooms: build_rooms,
    schema.Arm: build_arm,
    schema.Gymnasium: build_gymnasium,
    schema.Logs: build_logs,
}


@dataclass(frozen=True, eq=False)
class Scenario:
    name: str
    title: str
    words: schema.Words  # As the file gives them. `actions.language` adds the defaults.
    floor_plan: Mapping[str, Any] | None  # As typed. The bridge to the robot checks it.
    world: World
    rollout_world: GymWorld | None  # The same world, if its transitions are not known.
    move_limit: int | None
    slip: float
    explore: float
    training: TrainingConfig | None  # None for an agent that was trained elsewhere,
    source: AgentSource | None  # which is found here.
    total_reward: float  # R^T of Eq. 3.
    variant_worlds: Mapping[str, Variant]
    tunes: bool = False  # Whether the file leaves the settings of training to us.
    is_controller: bool = False  # Whether the agent is code that gives an action and nothing more.

    @property
    def variants(self) -> Mapping[str, tuple[str, ...]]:
        """The synonyms of each variant's name."""
        return {name: variant.synonyms for name, variant in self.variant_worlds.items()}


@cache
def shipped() -> tuple[str, ...]:
    """The default first, then the others in the paper's order."""
    order = ["island", "navigation", "arm", "nao"]
    names = sorted(path.stem for path in _SHIPPED.glob("*.yml"))
    return (*order, *(name for name in names if name not in order))


def load_scenario(name_or_path: str) -> Scenario:
    return _load(_find(name_or_path, Path()))


def _find(name_or_path: str, folder: Path) -> Path:
    if name_or_path in shipped():
        return _SHIPPED / f"{name_or_path}.yml"
    path = folder / Path(name_or_path).expanduser()
    if path.is_file() or path.suffix or len(Path(name_or_path).parts) > 1:
        return path.absolute()
    raise UserError(f"{unknown('scenario', name_or_path, shipped())} Or give a file's path.")


@lru_cache(maxsize=32)
def _load(path: Path) -> Scenario:
    file: schema.ScenarioFile = convert(_read(path, ()), schema.ScenarioFile)
    check_action_names(file)
    worker = build_worker(file, path)
    source = build_source(file, worker)
    if not isinstance(file.world, schema.Gymnasium):
        _refuse_gymnasium_keys(file)
    world = _BUILDERS[type(file.world)](file.world, file, worker)
    check_words(file, world)
    move_limit, title = world.move_limit(file.move_limit), words_of(path.stem)
    return Scenario(
        name=path.stem,
        title=file.title or title[0].upper() + title[1:],
        words=file,
        floor_plan=file.floor_plan,
        world=world,
        rollout_world=None if world.known or world.log else cast(GymWorld, world),
        move_limit=move_limit,
        slip=file.world.slip,
        explore=file.agent.explore,
        training=_training(file, world, move_limit),
        source=source,
        total_reward=file.agent.total_reward or world.total_reward,
        tunes=_leaves_training_open(file),
        is_controller=isinstance(file.agent, schema.CallableAgent | schema.ClassAgent)
        and file.agent.returns == "action",
        variant_worlds={
            name: _variant(node, file, path, world) for name, node in file.variants.items()
        },
    )


def _variant(node: Node, file: schema.ScenarioFile, path: Path, world: World) -> Variant:
    keys = given_keys(node, (*type(file.world).__struct_fields__, "synonyms"))
    synonyms = convert(keys.pop("synonyms"), schema.Names) if "synonyms" in keys else ()
    if not keys:
        raise node.error("This variant changes nothing. Give it a key of `world`, such as `slip`.")
    own = given_keys(file.at("world"), type(file.world).__struct_fields__)
    laid = _overlaid(replace(node, value=own), replace(node, value=keys))
    section, variant = convert(laid, type(file.world)), world
    if keys.keys() != {"slip"}:
        with build_worker(file, path) as worker:  # It starts again when the variant is supposed.
            if isinstance(section, schema.Rooms):  # Other doors must not reorder the actions.
                file = structs.replace(file, actions=world.actions)
            variant = _BUILDERS[type(section)](section, file, worker)
        check_variant(node, variant, world)
    return Variant(variant, section.slip if "slip" in keys else None, synonyms)


def _read(path: Path, extended_by: tuple[Path, ...]) -> Node:
    """The file, laid over the one that it extends."""
    document = read_yaml(path)
    if (version := document.mapping().get("format")) and (
        convert(version, schema.Version) > schema.FORMAT
    ):
        raise version.error(f"This robowhy reads formats up to {schema.FORMAT}. Upgrade it.")
    parent = document.mapping().get("extends")
    if parent is None or parent.is_empty:
        return document
    try:
        base = _find(parent.text(), path.parent).resolve()
    except UserError as error:
        raise parent.error(error) from error
    if base in extended_by:
        raise parent.error("These files extend each other in a circle. Remove one `extends`.")
    return _overlaid(_read(base, (*extended_by, base)), document)


def _overlaid(base: Node, top: Node) -> Node:
    if not (isinstance(base.value, dict) and isinstance(top.value, dict)):
        return top
    under, over = base.mapping(), top.mapping()
    kinds = set(schema.KINDS.get(top.key, ()))
    if over.keys() & kinds and over.keys() & kinds != under.keys() & kinds:
        return top  # The keys of one kind of world or agent mean nothing to another.
    merged = {key: _overlaid(under[key], over[key]) for key in over if key in under}
    return replace(top, value=under | over | merged)


def _refuse_gymnasium_keys(file: schema.ScenarioFile) -> None:
    if file.describe:
        raise file.at("describe").error(
            "This key is only for a Gymnasium world. Other worlds have features of their own."
        )
    if file.success or file.failure or file.rollouts:
        raise file.at("success", "failure", "rollouts").error(
            "This key is only for a Gymnasium world. A grid marks its goals and hazards with G "
            "and H, and rooms list theirs under `goals` and `hazards`. Remove it."
        )
    if isinstance(file.agent, schema.Sb3Agent):
        raise file.agent.at("sb3").error("This needs the `gymnasium` world that it was trained in.")
    if isinstance(file.agent, schema.ClassAgent):
        raise file.agent.at("class").error(
            "An agent with memory needs a `gymnasium` world. Here, name a function by `callable`."
        )


def _leaves_training_open(file: schema.ScenarioFile) -> bool:
    """A seed says nothing of how to learn."""
    return isinstance(file.agent, schema.TrainedAgent) and file.agent.train.given <= {"seed"}


def _training(
    file: schema.ScenarioFile, world: World, move_limit: int | None
) -> TrainingConfig | None:
    """Unless the file says otherwise, episodes in training are as long as those in play."""
    if world.log or not isinstance(file.agent, schema.TrainedAgent):
        return None
    given = {
        key: value for key, value in structs.asdict(file.agent.train).items() if value is not None
    }
    limit = move_limit or TrainingConfig.move_limit
    return replace(TrainingConfig(move_limit=limit, random_starts=world.random_starts), **given)
