"""The audit of a robot whose truth comes from rollouts, over some moments of its own play."""

from random import Random

import numpy as np

from policies.analysis.audit.findings import Findings
from policies.analysis.audit.measures import Evidence
from policies.core.chance import Chance, EstimatorName, wilson
from policies.core.episode import Episode
from policies.progress import Progress
from policies.robot import Robot

# It plays the most episodes, unless the fewest have already taken this many moves.
_FEWEST_EPISODES, _MOST_EPISODES, _ENOUGH_MOVES = 20, 200, 5000


def examine(
    robot: Robot, observed: Robot | None, moments: int, seed: int | None, progress: Progress
) -> Findings:
    """`observed` is the robot as the estimators saw it play, where that can be had."""
    episodes = _play(robot, progress)
    sample = _sample(episodes, moments)
    askers: dict[str, tuple[Robot, EstimatorName]] = {n: (robot, n) for n in robot.estimators}
    if observed:
        askers["observed"] = observed, "verified"
    answers: dict[str, list[list[Chance | None]]] = {name: [] for name in askers}
    for number, moment in enumerate(sample):
        progress("Playing rollouts", number / len(sample))
        for name, (asked, estimator) in askers.items():
            found = {a: asked.chance(moment, a, estimator) for a in robot.possible(moment)}
            answers[name].append([found.get(action) for action in robot.actions])
    chances = {
        name: np.array([[c.probability if c else np.nan for c in row] for row in rows])
        for name, rows in answers.items()
    }
    noise = {
        name: np.array(
            [[np.ptp(c.interval) / 2 if c and c.interval else 0 for c in r] for r in rows]
        )
        for name, rows in answers.items()
        if askers[name][1] == "verified"
    }
    wins = sum(episode.ending == "success" for episode in episodes)
    interval = wilson(wins, len(episodes))
    return Findings(Evidence(chances, noise), wins / len(episodes), seed, interval=interval)


def _play(robot: Robot, progress: Progress) -> list[Episode]:
    episodes: list[Episode] = []
    moves, done = 0, 0.0
    while done < 1:
        progress("Playing episodes", done)
        episode = robot.begin(len(episodes))
        while not episode.ending:
            episode = episode.then(robot.move(episode))
        episodes.append(episode)
        moves += len(episode.moves)
        enough = min(len(episodes) / _FEWEST_EPISODES, moves / _ENOUGH_MOVES)
        done = max(len(episodes) / _MOST_EPISODES, enough)
    return episodes


def _sample(episodes: list[Episode], count: int) -> list[Episode]:
    """The first time that it met each of `count` states, which are drawn at random."""
    first: dict[str, tuple[Episode, int]] = {}
    for episode in episodes:
        for index, move in enumerate(episode.moves):
            first.setdefault(move.before, (episode, index))
    drawn = Random(0).sample(list(first.values()), min(count, len(first)))
    return [episode.before(index) for episode, index in drawn]
