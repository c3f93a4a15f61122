"""Changes to the manner of its answers."""

from dataclasses import replace

from actions.dialogue.context import asked_in
from actions.dialogue.conversation import Conversation
from actions.facts import Adjusted, Facts, Remark
from actions.language.requests import Request
from actions.question import Preferences
from policies.robot import Robot

_HAS_FIGURES = {"why", "why_not", "chance", "compare", "options"}


def adjust(
    robot: Robot, conversation: Conversation, wanted: Preferences | None, *, again: bool
) -> tuple[Facts, Conversation]:
    """With `again`, the last answer is given once more in the new manner."""
    settings = conversation.settings
    if wanted is None or wanted == Preferences():
        wanted = Preferences(style="human" if settings.style == "technical" else "technical")
    lacks_q = "introspection" not in robot.estimators
    if wanted.estimator not in (None, *robot.estimators) or (
        wanted.style == "technical" and lacks_q
    ):
        return Remark("no_q", conversation.episode), conversation
    # Whoever asks for plain words, or says that they are a beginner, wants no Q-value at all.
    plain = wanted.style == "human" or wanted.audience == "lay"
    settings = replace(
        settings,
        style=wanted.style or ("human" if plain or wanted.estimator else settings.style),
        audience=wanted.audience or ("lay" if plain else settings.audience),
        estimator=wanted.estimator or settings.estimator,
        reasons=wanted.reasons or settings.reasons,
    )
    conversation = replace(conversation, settings=settings, depth=0)
    focus, last = conversation.focus, asked_in(robot, conversation, Request("style")).earlier_facts
    facts = last() if again and last and focus and focus.kind in _HAS_FIGURES else None
    return Adjusted(wanted, facts if facts and facts.figures else None), conversation
