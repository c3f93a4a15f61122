"""A conversation with a robot that drives itself. A line is about the moment it was said."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from msgspec import structs

from actions.dialogue.conversation import Conversation
from actions.dialogue.respond import Permissions, Response, respond
from actions.facts import Facts, Figure, Refusal, Several, Status, Subject
from actions.language.requests import ORDERS, Now, Request
from actions.wording.grammar import counted, lowered, ordinal, sentences
from actions.wording.phrases import Phrases, wording
from policies.core.episode import Episode
from policies.live.following import NOT_BEGUN
from policies.robot import Robot

_ABOUT_THE_LAST_ANSWER = {"more", "source", "repeat", "simpler", "style", "yes", "no", "follow_up"}
# These are true of the robot wherever it is.
_TIMELESS = {"goal", "abilities", "define", "training", "aside", "style", "repeat", "yes", "no"}
_OVER_ALL_RUNS = {"habit", "record", "optimal", "places"}
_OVER_THE_RUN = {"review", "ending", "history"}


@dataclass(frozen=True)
class Flaw(Facts):
    """Moves whose outcome the world rules out."""

    episode: Episode
    indices: tuple[int, ...]


@dataclass(frozen=True)
class GaveUp(Facts):
    """The robot reported a timeout before the world's move limit."""

    moves_left: int


@dataclass(frozen=True)
class Back(Facts):
    """A follow-up's answer, which is about the same moment as the answer before it."""

    facts: Facts
    moves: int  # Those made by then.
    same_run: bool

    @property
    def figures(self) -> tuple[Figure, ...]:
        return self.facts.figures

    @property
    def subject(self) -> Subject:
        return self.facts.subject

    @property
    def status(self) -> Status:
        return self.facts.status

    @property
    def parts(self) -> tuple[Facts, ...]:
        return self.facts.parts


def respond_live(
    robot: Robot, conversation: Conversation, now: Episode, line: Sequence[Request]
) -> Response:
    """`now` is the run as it stood when the line was said."""
    line, then = [_without_order_readings(request) for request in line], conversation.episode
    if now.seed == NOT_BEGUN and any(r.kind not in {*_TIMELESS, *ORDERS, "stop"} for r in line):
        return Response(line[0], Refusal("not_begun"), conversation)
    stays = then != now and _goes_on_from_the_last_answer(line, conversation)
    if then != now and not stays:
        conversation = moved_on(conversation, now)
    response = respond(robot, conversation, line, Permissions())
    facts, kind = response.facts, response.request.kind
    if facts.status != "answered" or kind == "repeat":
        return response
    if flawed := _flawed(response):
        facts = Several((facts, Flaw(conversation.episode, flawed)))
    left = robot.moves_left(conversation.episode)
    if kind in ("ending", "review") and conversation.episode.ending == "timeout" and left:
        facts = Several((facts, GaveUp(left)))
    if stays and (kind not in _TIMELESS or facts.figures):
        facts = Back(facts, len(then.moves), then.seed == now.seed)
    return replace(response, facts=facts)


def moved_on(conversation: Conversation, now: Episode) -> Conversation:
    """As after "go on": "that" is the last move again, and "and now?" asks the last question."""
    focus = conversation.focus
    query = focus if focus and focus.kind not in ORDERS else conversation.last_query
    focus = Request("step" if now.moves else "reset")
    return Conversation(conversation.settings, now, focus, last_query=query, said=conversation.said)


def _without_order_readings(request: Request) -> Request:
    """It must not offer a move that it will not make."""
    questions = tuple(each for each in request.alternatives if each.kind not in ORDERS)
    return structs.replace(request, alternatives=questions)


def _goes_on_from_the_last_answer(line: Sequence[Request], conversation: Conversation) -> bool:
    if conversation.offered and any(r.kind == o.kind for r in line for o in conversation.offered):
        return True  # A reading is picked by its words.
    has_one = conversation.offered or (conversation.focus and conversation.focus.kind not in ORDERS)
    return bool(has_one and conversation.episode.seed != NOT_BEGUN) and all(
        request.kind in _ABOUT_THE_LAST_ANSWER
        and request.when != Now()
        and request.detail != "bare"
        for request in line
        if request.kind != "aside"
    )


def _flawed(response: Response) -> tuple[int, ...]:
    """The impossible moves that the answer is about. One about now rests on the last move."""
    after, kind = response.conversation, response.request.kind
    moves = after.episode.moves
    if kind in _TIMELESS | _OVER_ALL_RUNS:
        return ()
    about = len(moves) - (after.subject.ago or 1)
    whole = kind in _OVER_THE_RUN
    return tuple(n for n, move in enumerate(moves) if move.impossible and (whole or n == about))


@wording.register
def _flaw(facts: Flaw, say: Phrases) -> str:
    index = facts.indices[-1]
    move, others = facts.episode.moves[index], len(facts.indices) - 1
    came = f"left me {say.words.where(move.after)}"
    if move.ending in ("success", "failure"):
        came += f" and ended the run in {move.ending}"
    also = f", as is what came of {counted(others, 'earlier move')}" if others else ""
    return sentences(
        f"my {ordinal(index + 1)} move {came}, which my model of the world says is impossible"
        + also,
        "so the model has a flaw, and my figures may be wrong",
    )


@wording.register
def _gave_up(facts: GaveUp, say: Phrases) -> str:
    return sentences(
        f"my model of the world allowed {counted(facts.moves_left, 'more move')}, so I do not know "
        "why the run was stopped, and my figures count that as bad luck"
    )


@wording.register
def _back(facts: Back, say: Phrases) -> str:
    when = f"after my {ordinal(facts.moves)} move" if facts.moves else "at the start"
    run = "" if facts.same_run else " in the run that you asked about"
    return f"As things stood {when}{run}: {lowered(wording(facts.facts, say))}"
