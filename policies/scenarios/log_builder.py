"""Builds the world of a scenario file that names a log, or no world at all."""

from collections.abc import Sequence

from policies.errors import unknown
from policies.logs import from_store
from policies.logs.log import Log
from policies.logs.reader import read_log
from policies.scenarios import schema
from policies.scenarios.words import given_synonyms
from policies.worlds.logged import LoggedWorld

_NEED_A_WORLD = ("agent", "variants", "move_limit", "success", "failure", "rollouts")


def build_logs(section: schema.Logs, file: schema.ScenarioFile, _: object) -> LoggedWorld:
    if "world" not in file.given and (file.given & set(_NEED_A_WORLD) or not file.actions):
        raise file.at().error(
            "The key 'world' is missing. Add it. Only a live robot can do without, if the file "
            "lists its `actions` and has no `agent`, `success` or `move_limit`."
        )
    if file.given & set(_NEED_A_WORLD) or section.slip:
        node = section.at("slip") if section.slip else file.at(*_NEED_A_WORLD)
        raise node.error("A log alone says what the robot did and how each run ended. Remove this.")
    synonyms = given_synonyms(file)
    actions = {name: synonyms.get(name, ()) for name in file.actions or ()}
    if "world" not in file.given:
        return LoggedWorld(Log.of((), list(actions)))

    def choose(robots: Sequence[str]) -> str:
        own = section.at().path.stem
        name = section.robot or (robots[0] if len(robots) == 1 and own not in robots else own)
        if name in robots or (actions and not robots):  # It may be about to get its first.
            return name
        if not robots:
            raise section.at("logs").error("No robot has reported a move to this store yet.")
        problem = unknown("robot in this store", name, robots)
        raise section.at("robot", "logs").error(f"{problem} Give its name as `robot`.")

    if (typed := section.at("logs").text()).startswith(("redis://", "rediss://")):
        return LoggedWorld(from_store.read_redis(typed, choose, list(actions)), reads_store=True)
    if from_store.is_sqlite(section.logs):
        log = from_store.read_sqlite(section.logs, choose, list(actions))
        return LoggedWorld(log, reads_store=True)
    if section.robot:
        raise section.at("robot").error("This is only for a live server's store. Remove it.")
    return LoggedWorld(read_log(section.logs, actions))
