"""Who sees which situation, when, and with which kind of answer."""

from dataclasses import dataclass
from random import Random

from bot.study.design.frozen import Condition, Design


@dataclass(frozen=True)
class Trial:
    situation: str
    condition: Condition


def assign(design: Design, seed: int, number: int) -> tuple[Trial, ...]:
    """The trials of the `number`th participant, from 1. Scenarios keep their order."""
    random = Random(f"{seed}/participant/{number}")
    order = [
        stimulus.name
        for part in design.parts
        for stimulus in random.sample(part.stimuli, len(part.stimuli))
    ]
    conditions = design.conditions
    match design.assignment:
        case "independent":
            drawn = [random.choice(conditions) for _ in order]
        case "balanced":
            rounds, spare = divmod(len(order), len(conditions))
            drawn = [*conditions * rounds, *random.sample(conditions, spare)]
            random.shuffle(drawn)
        case "between":
            # Shuffled blocks keep the groups equal in size whenever recruiting stops.
            block, place = divmod(number - 1, len(conditions))
            shuffled = Random(f"{seed}/block/{block}").sample(conditions, len(conditions))
            drawn = [shuffled[place]] * len(order)
    return tuple(map(Trial, order, drawn))
