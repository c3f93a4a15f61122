"""What the researcher reads about a study before and while it runs."""

from collections.abc import Iterator

from bot.study.design.frozen import HIGHEST, LOWEST, Design

_SOURCES = {"paper": "the paper's printed figures", "agent": "a trained agent's figures"}


def sources(design: Design) -> str:
    used = dict.fromkeys(stimulus.source for stimulus in design.stimuli.values())
    return " and ".join(_SOURCES[source] for source in used)


def stimuli(design: Design) -> Iterator[str]:
    yield design.title
    yield f"Conditions: {', '.join(design.conditions)}. Assignment: {design.assignment}."
    for part in design.parts:
        yield f"\n{part.title}. {part.introduction}"
        for stimulus in part.stimuli:
            yield f"\n  {stimulus.name} ({stimulus.form}; staged, with {_SOURCES[stimulus.source]})"
            yield f"    {'question':10} {stimulus.question}"
            for condition, answer in stimulus.answers.items():
                yield f"    {condition:10} {answer}"
            if test := stimulus.prediction:
                yield f"    {'predict':10} Right answer {test.where}: {' or '.join(test.correct)}."
    for scale in design.scales:
        when = "after each explanation" if scale.asked == "each" else "at the end"
        yield f"\nScale {scale.name}, {when}, from 1 ({scale.low}) to {scale.points} ({scale.high})"
        for number, item in enumerate(scale.items, 1):
            yield f"  {number}. {item}{' (reversed)' if number in scale.reversed else ''}"
    for check in design.attention:
        options = " / ".join(check.options) or f"{LOWEST} to {HIGHEST}"
        yield f"\nAttention check: {check.question} ({options}). Right answer: {check.answer}"
