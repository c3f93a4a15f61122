"""A scenario file: a world, an agent, and the words for them."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from policies.core.episode import State
from policies.errors import UserError, unknown
from policies.files.yaml import Node, read_yaml
from policies.folders import DATA
from policies.gym.process import Worker
from policies.gym.worker.environment import NO_LIMIT
from policies.gym.world import GymWorld
from policies.learning.config import MOST_MOVES, TrainingConfig, read_training
from policies.scenarios import agent_file, phrases, rooms_file, world_file
from policies.scenarios.agent_file import AgentSource
from policies.scenarios.verbs import words_of
from policies.scenarios.vocabulary import Vocabulary
from policies.worlds import arm, grid
from policies.worlds.base import World

FORMAT = 1

_MOVE_LIMIT = 100
_SHIPPED = DATA / "scenarios"
_KEYS = (
    *("format", "extends", "title", "introduction", "move_limit"),
    *("agent", "python", "timeout", "floor_plan"),
)
_WORLD_KEYS = {"grid": grid.KEYS, "rooms": rooms_file.KEYS, "arm": (), "gymnasium": world_file.KEYS}
_KINDS = {
    "world": set(_WORLD_KEYS),
    "agent": set(agent_file.KINDS),
    "success": set(world_file.SUCCESSES),
}


@dataclass(frozen=True, eq=False)
class Scenario:
    name: str
    title: str
    introduction: str  # A sentence or two for a visitor, in the third person.
    vocabulary: Vocabulary
    floor_plan: Mapping[str, Any] | None  # As typed. The bridge to the robot checks it.
    world: World
    rollout_world: GymWorld | None  # The same world, if its transitions are not known.
    move_limit: int | None
    slip: float
    explore: float
    training: TrainingConfig | None  # None for an agent that was trained elsewhere,
    source: AgentSource | None  # which is found here.
    total_reward: float  # R^T of Eq. 3.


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
    file = _read(path, ()).fields(("world",), (*_KEYS, *phrases.KEYS, *world_file.FILE_KEYS))
    agent = agent_file.agent_fields(file.get("agent"))
    worker = world_file.read_worker(file, path)
    source = agent_file.read_source(agent, worker)
    world, slip, move_limit = _read_world(file, worker)
    vocabulary = phrases.read_vocabulary(file, world.vocabulary(), lambda: _states(world))
    if isinstance(world, GymWorld):
        vocabulary = world.with_readings(vocabulary)
    training = (
        None if source else read_training(agent.get("train"), move_limit, world.random_starts)
    )
    _check_fit(file, agent, world, training)
    title = words_of(path.stem)
    return Scenario(
        name=path.stem,
        title=file["title"].text() if "title" in file else title[0].upper() + title[1:],
        introduction=(
            file["introduction"].text()
            if "introduction" in file
            else f"The robot has learned a task: {vocabulary.goal}."
        ),
        vocabulary=vocabulary,
        floor_plan=file["floor_plan"].data() if "floor_plan" in file else None,
        world=world,
        rollout_world=world if isinstance(world, GymWorld) and not world.known else None,
        move_limit=move_limit,
        slip=slip,
        explore=agent["explore"].number(0, 1) if "explore" in agent else 0.0,
        training=training,
        source=source,
        total_reward=(
            agent["total_reward"].number(1e-9) if "total_reward" in agent else world.total_reward
        ),
    )


def _read(path: Path, extended_by: tuple[Path, ...]) -> Node:
    """The file, laid over the one that it extends."""
    document = read_yaml(path)
    if (version := document.mapping().get("format")) and version.integer(1) > FORMAT:
        raise version.error(f"This robowhy reads formats up to {FORMAT}. Upgrade it.")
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
    if not (base.is_mapping and top.is_mapping):
        return top
    under, over = base.mapping(), top.mapping()
    kinds = _KINDS.get(top.key, set())
    if over.keys() & kinds and over.keys() & kinds != under.keys() & kinds:
        return top  # The keys of one kind of world or agent mean nothing to another.
    merged = {key: _overlaid(under[key], over[key]) for key in over if key in under}
    return replace(top, value=under | over | merged)


def _read_world(file: Mapping[str, Node], worker: Worker) -> tuple[World, float, int | None]:
    """The world, its slip and its move limit."""
    node = file["world"]
    given = node.fields((), [*_WORLD_KEYS, "slip", *(k for ks in _WORLD_KEYS.values() for k in ks)])
    kinds = [kind for kind in _WORLD_KEYS if kind in given]
    if len(kinds) != 1:
        raise node.error(f"Give exactly one of these keys: {', '.join(_WORLD_KEYS)}.")
    section = node.fields(kinds, (*_WORLD_KEYS[kinds[0]], "slip"))
    slip = section["slip"].number(0, 1) if "slip" in section else 0.0
    limit = _read_move_limit(file["move_limit"]) if "move_limit" in file else None
    if "gymnasium" in section:
        environment = world_file.read_gymnasium(section, file, limit, worker)
        return environment, slip, environment.description.move_limit
    for key in file.keys() & world_file.FILE_KEYS:
        raise file[key].error(
            "This key is only for a Gymnasium world. A grid marks its goals and hazards with G "
            "and H, and rooms list theirs under `goals` and `hazards`. Remove it."
        )
    limit = _MOVE_LIMIT if limit is None else limit or None
    if "rooms" in section:
        actions = phrases.action_names(file["actions"]) if "actions" in file else ()
        return rooms_file.read_rooms(section, actions), slip, limit
    return (grid.read_grid if "grid" in section else arm.read_arm)(section), slip, limit


def _read_move_limit(node: Node) -> int:
    return NO_LIMIT if str(node.value).casefold() == "none" else node.integer(1, MOST_MOVES)


def _states(world: World) -> Collection[State] | None:
    if isinstance(world, GymWorld):
        return world.states and dict.fromkeys(world.states)
    return world.mdp.index


def _check_fit(
    file: Mapping[str, Node],
    agent: Mapping[str, Node],
    world: World,
    training: TrainingConfig | None,
) -> None:
    """Refuse an agent that cannot work in this kind of world."""
    if not isinstance(world, GymWorld):
        if "sb3" in agent:
            raise agent["sb3"].error("This needs the `gymnasium` world that it was trained in.")
    elif training and not world.description.is_discrete:
        raise file.get("agent", file["world"]).error(
            f"A table cannot be trained for {world.name}, whose observations are not whole "
            "numbers. Train an agent elsewhere, and name it under `agent` by `sb3` or `callable`."
        )
    elif training and training.random_starts and not world.known:
        raise agent["train"].error(
            f"`random_starts` needs known transitions, and {world.description.why_not_exact}. "
            "Remove it."
        )
