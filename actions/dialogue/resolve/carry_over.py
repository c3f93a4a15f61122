"""Whole questions that lean on the last answer: "why so low?", "and the risk in that case?"."""

import re

from msgspec.structs import replace

from actions.dialogue.conversation import Conversation
from actions.dialogue.resolve.pointers import THAT_WAY, what_is_pointed_at
from actions.dialogue.resolve.tense import is_past
from actions.facts import Subject
from actions.language.requests import SAME, Event, MovesAgo, Now, Place, Request

_SUPPOSING = {"chance", "compare", "shortfall", "risk", "plan", "duration", "options", "outcomes"}
_OF_A_DEED = re.compile(
    r"(?i)\b(?:did|do|does|done|you|u|go|going|went|mov\w+|cho[os]\w+|way|step|turn|choice)\b"
)
# "Then" points back at a supposition where it ends a question with "would".
_THEN = re.compile(r"(?i)^(?!.*\bif\b).*\b(?:would|'d)\b.*\b(?:then|in that (?:case|world))\W*$")
_THAT_HAPPENS = re.compile(r"(?i)\b(?:it|that) (?:still |ever )?(?:happen|change)")
_OF_THAT_MOVE = re.compile(r"(?i)\b(?:it|that) (?:cost|drop|hurt|lose)")
_SO = re.compile(r"(?i)(?:^|[.!,] )(?:ohh? |ah )?so\b")
_OF_ITSELF = re.compile(r"(?i)\b(?:can\W?t|cannot|don\W?t|aren\W?t) (?:you|u)\b")
_ADVICE = re.compile(r"(?i)\b(?:recommend|suggest|more reliable)")
_OF_NOW = re.compile(r"(?i)\b(?:now|here|currently|as (?:it is|things are))\b")


def about_the_supposition(request: Request, conversation: Conversation) -> Request:
    focus, subject, made = conversation.focus, conversation.subject, conversation.episode.moves
    if request.detail == "after":  # "Where would that leave you?"
        moves = request.moves or (SAME,) * bool(subject.moves and not subject.ago)
        request = replace(request, kind="chance" if moves else "plan", detail=None, moves=moves)
    if request.kind == "outcomes" and not request.moves and subject.moves and not request.at:
        request = replace(request, moves=(SAME,))  # "With what probability each?"
    if SAME in request.moves and not subject.moves and "case" in request.words:
        request = (
            replace(request, moves=()) if not focus or focus.kind not in _SUPPOSING else request
        )
    if not focus or request.follows or not request.words:
        return request
    of_a_supposition = focus.kind in _SUPPOSING and (focus.at or focus.changes or focus.moves)
    if request.detail == "drop" and not request.when and (of_a_supposition or not made):
        request = replace(request, kind="shortfall", detail=None)  # No move made it fall.
    if focus.kind == "places" and request.moves == (SAME,) and request.kind in ("why", "shortfall"):
        request = replace(request, moves=())  # "That one" is the place.
    bare = not (request.to or any(request.arguments())) and not _OF_NOW.search(request.words)
    of_the_figure = bare and (
        request.kind == "shortfall"
        or (request.kind == "why" and not _OF_A_DEED.search(request.words))
    )
    if focus.kind == "places" and subject.places and of_the_figure:  # "Why is that one so bad?"
        at = Place("there", subject.places[:1])
        return replace(request, kind="shortfall", at=at, changes=focus.changes, follows=True)
    if pointed := what_is_pointed_at(request, focus, conversation):
        return pointed
    if request.detail == "ever" and focus.manner and THAT_WAY.search(request.words):
        asked = Request("chance", event=Event("failure"), words=request.words)
        return _in_that_case(asked, focus, False)  # "Would you ever fall in that way?"
    past = focus.kind in ("why", "why_not") and subject.ago
    if past and request.kind == "shortfall" and request.moves and request.when is None:
        return replace(request, when=MovesAgo(subject.ago))  # "What makes south so much worse?"
    about_here = focus.kind in ("dangers", "exits", "where") and not conversation.episode.ending
    one_foil = request.kind == "why_not" and [*request.arguments()] == ["foil"]
    if about_here and one_foil and not is_past(request.words):
        return replace(request, when=Now())  # "Then why not go right?"
    if focus.kind not in _SUPPOSING:
        return request
    request = _pointing_back(request, focus, subject)
    supposes = focus.at or focus.changes or focus.moves or focus.manner
    if (
        of_the_figure
        and supposes
        and not _ADVICE.search(request.words)
        and not (focus.manner and _OF_ITSELF.search(request.words))
        and focus.kind in ("chance", "shortfall")
        and not (focus.event or (focus.foil and not focus.manner))
    ):
        return replace(focus, kind="shortfall", words=request.words, follows=True)
    if request.kind == "shortfall" and focus.moves and not (request.moves or request.at):
        costs = _OF_THAT_MOVE.search(request.words) and not (focus.event or focus.manner)
        request = (
            _in_that_case(replace(request, moves=focus.moves), focus, True) if costs else request
        )
    if request.kind == "optimal" and focus.moves and re.search(r"(?i)\bthat\b", request.words):
        return _in_that_case(replace(request, kind="options"), focus, True)  # "Is that the best?"
    if request.kind in _SUPPOSING and SAME in request.moves:
        return _in_that_case(request, focus, bool(subject.moves))
    if request.kind == "compare" and not request.moves + request.foil and subject.rival:
        return _in_that_case(replace(request, moves=subject.moves, foil=subject.rival), focus, True)
    weighs = request.kind in ("why", "why_not") and (request.moves or request.foil)
    if weighs and request.when is None and not focus.which and not is_past(request.words):
        talked_of = focus.kind in ("options", "plan") or {*request.moves, *request.foil} & {
            *subject.moves, *subject.rival
        }  # fmt: skip
        just_made = made and request.to and request.moves == (made[-1].action,)
        if talked_of and not (conversation.episode.ending or just_made):
            # It is about a move still to be made.
            return _in_that_case(replace(request, when=Now()), focus, True)
    return request


def _pointing_back(request: Request, focus: Request, subject: Subject) -> Request:
    """With the part of the last question that a small word stands for."""
    kind, words = request.kind, request.words
    elsewhere = (focus.at or focus.changes) and not _OF_NOW.search(words)
    of_its_choice = focus.kind in ("plan", "options") and not any(request.arguments())
    if kind == "why" and elsewhere and of_its_choice and not is_past(words):
        return replace(request, at=focus.at, changes=focus.changes)  # "Why that one?"
    rival = request.foil and not request.moves and subject.moves != request.foil
    if kind == "compare" and rival and focus.moves and not focus.manner:  # "Versus west?"
        return _in_that_case(replace(request, moves=subject.moves), focus, True)
    then = elsewhere and _THEN.search(words) and not (focus.which or SAME in request.moves)
    if kind in _SUPPOSING | {"shortest"} and then:
        request = _in_that_case(request, focus, True)
    weighed = request.moves and request.moves[0] in (*subject.moves, *subject.rival)
    if kind in _SUPPOSING and focus.at and elsewhere and weighed and _SO.search(words):
        request = _in_that_case(request, focus, True)  # "So going right could slip you upward?"
    if kind == "chance" and _THAT_HAPPENS.search(words):
        return replace(request, event=request.event or focus.event)
    return request


def _in_that_case(request: Request, focus: Request, has_moves: bool) -> Request:
    """The request, within whatever the last one supposed and it does not itself replace."""
    if not has_moves or focus.manner:
        own = tuple(move for move in request.moves if move != SAME)
        kept = focus.manner and not own
        request = replace(request, moves=focus.moves if kept else own)
        request = replace(request, manner=focus.manner, foil=focus.foil) if kept else request
    return replace(
        request,
        at=request.at or focus.at,
        when=request.when or focus.when,
        changes=request.changes or focus.changes,
    )
