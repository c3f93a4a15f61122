"""The warning about an agent that does far worse than it could, or a log that tells little."""

from collections.abc import Iterator
from typing import cast

import numpy as np

from actions.wording.grammar import counted
from actions.wording.numbers import percent
from policies.analysis.diagnosis import ALMOST_NEVER, Cure, Diagnosis
from policies.analysis.shortfall import Shortfall, shortfall
from policies.core.chance import Chance
from policies.core.terminal import printable
from policies.gym.stock import stock_of
from policies.gym.world import GymWorld
from policies.logs.log import Log
from policies.robot import Robot
from policies.scenarios import schema
from policies.scenarios.loader import load_scenario, shipped

_CURES = {
    "settings": "Remove the settings under `train`, and robowhy will search for better ones.",
    "stored": "Run `robowhy train` on the scenario, with no --episodes, to train it further.",
    "rewards": (
        "More training and planning did not close the gap. The agent seeks reward, which need not "
        "mean success: it may prefer running out of moves to a likely failure, or a failure to a "
        "costly way. Try a higher `move_limit`, less `slip`, or a `step_reward` nearer to 0."
    ),
    "hard": "No agent can do much better. Check the world, its `slip` and the `move_limit`.",
}
_OTHER_WORLD = "that the world and its options are those of its training"
_SUSPECTS: dict[type, str] = {
    schema.TrainedAgent: "that `train` has enough `episodes` to find any success",
    schema.TableAgent: (
        f"the table's `columns`, `keys` and any `bins`, that higher values are better, "
        f"and {_OTHER_WORLD}"
    ),
    schema.Sb3Agent: f"its `vec_normalize` file and its wrappers, and {_OTHER_WORLD}",
}
_FEWEST_TO_JUDGE = 100  # Moves in a log.


def warning(robot: Robot) -> str | None:
    """For the one who set the scenario up. The shipped agents are known to be good."""
    name = robot.scenario.name
    if name in shipped() and load_scenario(name) is robot.scenario:
        return None
    if robot.log:
        return " ".join(_of_a_log(robot.log)) or None
    match found := shortfall(robot):
        case Shortfall():
            return _of_a_shortfall(robot, found)
        case Diagnosis():
            return printable(" ".join(_of_a_diagnosis(robot, found)))
    return None


def _of_a_shortfall(robot: Robot, found: Shortfall) -> str:
    if found.cause == "no_way":
        return "No agent can succeed here: no way leads from the start to success. Check the world."
    if found.cause == "move_limit":
        return (
            f"No agent can succeed here: that takes at least {found.moves:,} moves, and "
            f"`move_limit` is {robot.move_limit:,}. Raise it in the scenario file."
        )
    return f"{_rates(found.rate, found.best)} {_CURES[found.cause]}"


def _of_a_diagnosis(robot: Robot, found: Diagnosis) -> Iterator[str]:
    file, world = cast(schema.ScenarioFile, robot.scenario.words), robot.scenario.rollout_world
    if found.episodes:
        wins = round(found.rate * len(found.episodes)) or "none"
        yield f"With no exploration, the agent succeeded in {wins} of {len(found.episodes)} runs."
    else:
        yield _rates(found.rate, found.best)
    if world and (fault := _fault_of_the_rule(file, world, found)):
        yield fault
    elif found.cures:
        yield f"The table may be misread. {' '.join(map(_cure, found.cures))}"
        yield "Other orders may do as well, so give the one that your training code used."
    else:
        late = sum(not each.terminated and each.ending != "success" for each in found.episodes)
        if late and late == len(found.episodes):
            yield f"Each used all of its {robot.move_limit:,} moves, so check `move_limit`."
        usual = f"that it numbers its actions as {', '.join(robot.actions[:8])}, and {_OTHER_WORLD}"
        yield f"Check {_SUSPECTS.get(type(file.agent), usual)}."
        if world:
            yield "Check too that `success` says what it was trained to do."


def _fault_of_the_rule(file: schema.ScenarioFile, world: GymWorld, found: Diagnosis) -> str | None:
    """What shows that the rule of success could not be met, however well the agent did."""
    episodes, usual = found.episodes, stock_of(world.description).success
    cure = f"The usual rule for {world.name} is `success: {{{usual}}}`." if usual else ""
    match file.success:
        case schema.FinalRewardAbove(final_reward_above=least):
            ended = [each.final_reward for each in episodes if each.terminated]
            form, _, usual_least = (usual or "").partition(": ")
            # An agent that the usual rule would fail too is itself at fault.
            fails_anyway = form == "final_reward_above" and max(ended or [0]) <= float(usual_least)
            if ended and not (found.cures or fails_anyway):
                return (
                    f"The environment ended {len(ended)} of them, each with a last reward of at "
                    f"most {max(ended):g}, which `final_reward_above: {least:g}` counts as a "
                    f"failure. {cure or 'If the task was done, lower that. Else check the agent.'}"
                )
        case schema.InfoIsTrue(info=key) if not any(key in each.info for each in episodes):
            keys = ", ".join(dict.fromkeys(name for each in episodes for name in each.info))
            return (
                f"No run ended with {key!r} in its `info`, which held {keys or 'nothing'}. Check "
                f"the rule of `success`. {cure}"
            ).strip()
        case schema.ReturnAbove(return_above=least) if not found.cures:
            highest = max(each.total_reward for each in episodes)
            return (
                f"Its highest return was {highest:.4g}, and `return_above` asks for more than "
                f"{least:g}. If that is a good return, lower the number. If not, check "
                f"{_SUSPECTS.get(type(file.agent), _OTHER_WORLD)}."
            )
    return None


def _cure(cure: Cure) -> str:
    keys = {"keys": cure.keys, "columns": cure.columns}
    lines = " and ".join(f"`{key}: [{', '.join(names)}]`" for key, names in keys.items() if names)
    return f"With {lines} beside `q_table`, it succeeds in {cure.rate:.0%} of runs."


def _of_a_log(log: Log) -> Iterator[str]:
    if log.unfinished:
        yield (
            f"The figures leave out {counted(log.unfinished, 'run')} with no ending. Mark any that "
            "was stopped for going badly as `timeout`, or the chances will be too high."
        )
    if len(log.state) < _FEWEST_TO_JUDGE:
        return
    if log.succeeded.mean() <= ALMOST_NEVER:
        yield (
            f"Only {log.succeeded.sum():,} of the log's {log.runs:,} runs end in success. Check "
            "its `ending` column."
        )
    if (np.bincount(log.state.codes) == 1).sum() > len(log.state) / 2:
        yield (
            "Most moves in the log are from a state that occurs only once, so their chances rest "
            "on one run. If the states are measurements, round them."
        )


def _rates(rate: float, best: float | None) -> str:
    own, most = (percent(Chance(p or 0, "verified", exact=True)) for p in (rate, best))
    told = f"With no exploration, the agent's chance of success is {own}"
    return f"{told}." if best is None else f"{told}, and the best possible is {most}."
