"""Builds the world of a scenario file that names a log."""

from policies.logs.reader import read_log
from policies.scenarios import schema
from policies.scenarios.words import given_synonyms
from policies.worlds.logged import LoggedWorld

_NEED_A_WORLD = ("agent", "variants", "move_limit", "success", "failure", "rollouts")


def build_logs(section: schema.Logs, file: schema.ScenarioFile, _: object) -> LoggedWorld:
    if file.given & set(_NEED_A_WORLD) or section.slip:
        node = section.at("slip") if section.slip else file.at(*_NEED_A_WORLD)
        raise node.error("A log alone says what the robot did and how each run ended. Remove this.")
    synonyms = given_synonyms(file)
    actions = {name: synonyms.get(name, ()) for name in file.actions or ()}
    return LoggedWorld(read_log(section.logs, actions))
