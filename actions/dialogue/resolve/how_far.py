"""How far an order to make its own moves goes: a piece of its task, a place, or the whole way."""

import re

from msgspec.structs import replace

from actions.answers.asked import Declined
from actions.dialogue.conversation import Conversation
from actions.facts import Refusal
from actions.language import vocabulary_of
from actions.language.matching import content_words
from actions.language.numerals import count_in
from actions.language.requests import ORDERS, SAME, Event, Place, Request
from actions.places import mentions_the_danger, names_the_goal, places_mentioned
from policies.robot import Robot

_UNTIL = re.compile(r"(?i)\b(?:until|till?|as far as)\b[^.,]*$")
_TOWARDS = re.compile(rf"{_UNTIL.pattern}|\b(?:to|into|see|visit|try) (?:the )?$")
_UNTIL_IT_LEAVES = re.compile(
    r"(?i)\b(?:until|till?) (?:you|u)\S*(?: actually| finally| really)? (?:(?:get |are )?"
    r"(?:off|out of|away from)|leave|move(?: off)?)(?: (?:this|that|your) \w+| here| it)?"
    r"(?: (?:square|cell|tile) \d+)?\W*$"
)
_FALLING = re.compile(r"(?i)\b(?:you|u) (?:fall|fail|die|lose)\b")
_INTO_IT = re.compile(r"(?i)\b(?:in|into|fall|fail|die|lose)\b")
_STARTING_AT = re.compile(r"(?i)\b(?:from|(?:start|spawn|begin)\w* (?:at|on|in))(?: the)? $")
_START_THERE = re.compile(r"(?i)\b(?:start|spawn|begin)(?: me| again| over)?(?: from)? there\b")
_NOT_THERE = re.compile(r"(?i)n't|\b(?:not|never|away|avoid\w*|next to|closer? to|near\w*)\b")
_GO_THERE = re.compile(r"(?i)\b(?:go|head|walk|take (?:me|us)) (?:in |over )?there\b")
_ON_TO = re.compile(
    r"(?i)\b(?:(?:carry|go|press) on|continue|proceed|go|get|walk|head|way|yourself) to "
    r"(?:the|that|your) ([\w ]+)\W*$"
)
_THAT_WAY = re.compile(
    r"(?i)\b(?:this|that|the (?:short\w*|other|safer)) (?:path|route|way|road|one)\b"
)
_GO_FOR_IT = re.compile(r"(?i)\b(?:go for|hop (?:on|in)|ride|use|try) it\b(?:,? then)?\W*$")
_TAKING_UP = {**dict.fromkeys(("shortest", "safer", "itinerary"), _THAT_WAY), "chance": _GO_FOR_IT}
_JUST_ONE = re.compile(
    r"(?i)(?<!not )\b(?:(?:just|only) (?:one|a single) (?:step|move)|one (?:step|move) only)\b"
)
_AGAIN = re.compile(r"(?i)(?:\w+[,!.] |and |do (?:it|that) )?(?:again|once more)(?: please)?\W*")
_ONE_STEP = re.compile(r"(?i)\b(?:step|move|first|bit|little|closer|nearer|start)\b")


def told_its_plan(conversation: Conversation) -> bool:
    """Whether "do that" means the route that it has just given."""
    focus = conversation.focus
    plain = focus and focus.kind in ("plan", "whereabouts") and not any(focus.arguments())
    return bool(plain and not conversation.episode.ending)


def with_its_end(order: Request, robot: Robot, conversation: Conversation) -> Request:
    episode = conversation.episode
    if (order.kind, order.moves) == ("command", (SAME,)) and told_its_plan(conversation):
        count = 1 if _ONE_STEP.search(order.words) else len(robot.route(episode).actions)
        return replace(order, kind="step", moves=(), count=count)
    focus = conversation.focus
    just_moved = focus and focus.kind in ("step", "command") and not episode.ending
    if focus and just_moved and order.kind in ORDERS and _AGAIN.fullmatch(order.words):
        return Request(focus.kind, moves=conversation.subject.moves, words=order.words)
    if order.kind == "reset" and not order.at:
        return _from_the_place_named(order, robot, conversation)
    until = _UNTIL.search(order.words) if order.kind == "command" and order.moves else None
    fatal = until and (mentions_the_danger(robot, until[0]) or _FALLING.search(until[0]))
    if until and fatal and _INTO_IT.search(until[0]) and not _NOT_THERE.search(until[0]):
        return replace(
            order, manner="always", detail="heedless", until=None, event=None, unknown=()
        )
    if order.kind == "command" and order.moves and not order.until:
        named = places_mentioned(robot, order.words)
        ends = [words for words, start, _ in named if _UNTIL.search(order.words[:start])]
        return replace(order, until=Place(ends[0])) if ends else order
    if order.kind != "step" or order.detail == "fail":
        return order
    if _JUST_ONE.search(order.words) and not (order.until or order.event):
        return replace(order, count=1, detail=None if order.detail == "to_end" else order.detail)
    if order.event and order.event == Event(place=order.event.place) and not order.until:
        order = replace(order, until=order.event.place, event=None)  # "Pop into the shop."
    if _UNTIL_IT_LEAVES.search(order.words):
        return replace(order, detail="away", until=None, at=None, unknown=())
    if _takes_up_the_moves_in_view(order, conversation):
        return replace(order, kind="command", detail=None, moves=conversation.subject.moves)
    if robot.world.pieces_left(episode.start):
        order = _counting_pieces(order, robot, episode.start)
    elif order.detail == "piece":
        raise Declined(Refusal("order_unknown", order.words))
    if order.until or order.detail == "piece":
        return order
    return _to_the_place_named(order, robot, episode.state)


def _from_the_place_named(order: Request, robot: Robot, conversation: Conversation) -> Request:
    for words, start, _ in places_mentioned(robot, order.words):
        if _STARTING_AT.search(order.words[:start]):
            return replace(order, at=Place(words))
    there = conversation.subject.places and _START_THERE.search(order.words)
    return replace(order, at=Place("there")) if there else order


def _takes_up_the_moves_in_view(order: Request, conversation: Conversation) -> bool:
    focus, subject = conversation.focus, conversation.subject
    cue = _TAKING_UP.get(focus.kind) if focus else None
    in_view = subject.moves and subject.is_at_hand and not any(order.arguments())
    return bool(cue and in_view and cue.search(order.words))


def _to_the_place_named(order: Request, robot: Robot, here: str) -> Request:
    """For a place that the network gave no tag: "let's see the hall", "carry on to the exit"."""
    sentence = re.split(r"[.!?] ", order.words)[-1]
    places = list(places_mentioned(robot, order.words))
    for words, start, state in places:
        before = re.split(r"[.!?] ", order.words[:start])[-1]
        heads = _TOWARDS.search(before) and not (order.count or _NOT_THERE.search(before))
        if state != here and (heads or (_GO_THERE.search(sentence) and not places[1:])):
            return replace(order, until=Place(words), detail=None)
    onward = None if order.count or _ONE_STEP.search(sentence) else _ON_TO.search(sentence)
    return replace(order, detail="to_end") if onward and names_the_goal(robot, onward[1]) else order


def _counting_pieces(order: Request, robot: Robot, start: str) -> Request:
    """In "sort two cubes", the count is of the things that its places are described by."""
    things = content_words(vocabulary_of(robot.scenario).where(start))
    if len(order.unknown) == 1 and content_words(order.unknown[0].split()[-1]) & things:
        count = count_in(order.unknown[0])
        return replace(order, detail="piece", count=count, unknown=()) if count else order
    return order
