"""The paper's eight situations, staged with our agents, beside the answers that it printed."""

import textwrap
from dataclasses import dataclass

import msgspec

from actions.staged import plain_sentence, stage
from policies.assembly import load_robot
from policies.core.episode import Action, Episode, State
from policies.files.yaml import read_yaml
from policies.folders import DATA
from policies.progress import Progress
from policies.robot import Robot

_PREAMBLE = """\
Staged: each move is forced, and is explained in the paper's plain sentence even where it is not the
agent's best. The worlds are reconstructions and our chances are verified, so the figures differ
from those printed in Cruz, Young, Dazeley and Vamplew, IROS 2022 (arXiv 2207.03214)."""


@dataclass(frozen=True)
class Situation:
    scenario: str
    start: State
    action: Action
    question: str
    technical: str  # The answers as printed, without a full stop.
    human: str
    foil: Action | None = None
    end: State | None = None  # Where the move can lead to several states, the one pictured.

    def staged(self, robot: Robot) -> Episode:
        return stage(robot, self.start, [self.action], end=self.end)


@dataclass(frozen=True)
class Comparison:
    name: str
    printed: Situation
    technical: str
    human: str
    staged: bool = True


def situations() -> dict[str, Situation]:
    entries = read_yaml(DATA / "paper.yml").mapping()["situations"].mapping()
    typed = {
        name: {key: value.text() for key, value in node.mapping().items()}
        for name, node in entries.items()
    }
    return msgspec.convert(typed, dict[str, Situation])


def compare(progress: Progress) -> list[Comparison]:
    comparisons = []
    for name, printed in situations().items():
        robot = load_robot(printed.scenario, progress=progress)
        episode = printed.staged(robot)
        technical = plain_sentence(robot, episode, printed.foil, "technical")
        human = plain_sentence(robot, episode, printed.foil, "human")
        comparisons.append(Comparison(name, printed, technical, human))
    return comparisons


def report(comparisons: list[Comparison]) -> str:
    blocks = [_PREAMBLE]
    for ours in comparisons:
        printed = ours.printed
        rows = {
            "question": printed.question,
            "technical, ours": ours.technical,
            "technical, paper": printed.technical + ".",
            "human, ours": ours.human,
            "human, paper": printed.human + ".",
        }
        lines = [f"{printed.scenario}: {printed.action} from {printed.start} (staged)"]
        lines += [
            textwrap.fill(text, 100, initial_indent=f"  {label:18}", subsequent_indent=" " * 20)
            for label, text in rows.items()
        ]
        blocks.append("\n".join(lines))
    return "\n\n".join(blocks)
