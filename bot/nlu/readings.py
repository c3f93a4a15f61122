"""Combines the scores of a line's labels and of its words' tags into ranked readings."""

import heapq
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from actions.language.numerals import is_numeral
from bot.nlu.lexicon import Match
from bot.nlu.sentence import Token
from bot.nlu.spans import ROLE_COLUMNS, spans_of
from bot.nlu.tags import ROLES, TAGS, Span

Roles = tuple[tuple[Token, str], ...]  # The tokens that name moves, each with its role.

ORDERS = frozenset({"step", "command", "reset"})  # The intents that move the robot.

_OTHER = TAGS.index("other")
_SURE = 0.85
_BOTH_ENDS = ({"places/best", "places/worst"}, {"chance/options", "chance/worst_option"})
_BEAM = 24
_LABELS = 8
# For intents that take moves: the roles they may have, and how usual it is to name no move.
_ANY, _ACTION = set(ROLES), {"action"}
_FRAMES = {
    **dict.fromkeys(("chance", "what_if", "follow_up", "risk", "duration", "plan"), (_ANY, 1.0)),
    "shortfall": (_ANY, 1.0),
    "confidence": (_ACTION, 1.0),
    **dict.fromkeys(("why", "history"), (_ACTION, 1.0)),
    **dict.fromkeys(("review", "would_change", "stop", "abilities"), ({"action", "foil"}, 1.0)),
    "why_not": (_ANY, 0.5),
    "compare": (_ANY, 0.1),
    "when": (_ACTION, 0.1),
    "command": ({"action", "then"}, 0.0),
}
# Off-topic texts borrow move words in their true senses: "how do I get to the north gate?"
_IDLE_MOVE = {"out_of_scope": 0.3}
_IDLE_MOVE_ELSEWHERE = 0.05
_DOUBT = 8  # Beside other moves, one that the world lacks is likelier an idiom: "straight after".
_NO_OTHER_SENSE = 0.3  # Unlike "right", "east" is seldom said for nothing.
COMPASS = ("north", "south", "east", "west")
_OPENERS = ("right", "wait", "stop", "stay", "back")  # "Right, go on."
_A_DISTANCE = re.compile(r"\w+ (?:square|cell|step|space|tile)s?(?: (?:to|towards?)(?: the)?)?")
_NO_FOIL = 0.03
_SHARED_ROLE = 0.1
_OWN_FOIL = 0.01  # One move, both taken and not.


@dataclass(frozen=True)
class Reading:
    """One interpretation of a request: its label, the role of each move, and its other spans."""

    label: str
    confidence: float
    roles: Roles = ()
    spans: tuple[Span, ...] = ()

    @property
    def intent(self) -> str:
        return intent_of(self.label)


@dataclass(frozen=True)
class Clause:
    """The part of a line that holds one request."""

    start: int
    end: int
    readings: list[Reading]  # Likeliest first. There are none if it has no known word.


def intent_of(label: str) -> str:
    return label.partition("/")[0]


def readings(
    names: Sequence[str], labels: np.ndarray, tokens: Sequence[Token], tags: np.ndarray
) -> list[Reading]:
    """Likeliest first, given the chance of each named label, and of each token's tags."""
    tags = tags.copy()
    for row, token in enumerate(tokens):
        by_name = token.in_move or token.move in token.text.split()
        if token.meaning and not token.meaning.lacking and by_name:
            # Where "back" is a move of the world's, it is that move and not "the other way".
            tags[row, ROLE_COLUMNS[:2]] += tags[row, _OTHER] / 2
            tags[row, _OTHER] = 0
        if role := _plain_role(tokens, row, tags[row]):
            tags[row] = np.eye(len(TAGS))[TAGS.index(role)] * _SURE + tags[row] * (1 - _SURE)
    spans = tuple(spans_of(tokens, tags))
    if listed := _bare_list(tokens, [span for span in spans if span.tag == "count"]):
        return [listed]
    free = [
        (token, chances)
        for index, (token, chances) in enumerate(zip(tokens, tags, strict=True))
        if token.meaning and not _restates(tokens, index)
        if not any(span.start <= token.start < span.end for span in spans)
    ]
    stand_in = any(span.tag in ("same", "other", *ROLES) for span in spans)
    intents = _chances(names, labels)
    weights: dict[tuple, float] = defaultdict(float)
    first_roles: dict[tuple, Roles] = {}
    assignments = _likely_assignments(free)
    for label in heapq.nlargest(_LABELS, intents, key=intents.__getitem__):
        for likelihood, roles in assignments:
            fit, kept = _fit(intent_of(label), roles, stand_in)
            kept = _led_by_an_action(kept) if intent_of(label) == "command" else kept
            key = (label, *sorted(_moves(kept), key=lambda named: named[1]))
            weights[key] += intents[label] * likelihood * fit
            first_roles.setdefault(key, kept)
    total = sum(weights.values())
    ranked = sorted(filter(weights.get, weights), key=weights.__getitem__, reverse=True)
    return [Reading(key[0], weights[key] / total, first_roles[key], spans) for key in ranked]


def _restates(tokens: Sequence[Token], index: int) -> bool:
    """Whether it is a second word for the move just named: "up one square to the north"."""
    before = next((n for n in reversed(range(index)) if tokens[n].meaning), None)
    if before is None or tokens[before].move != tokens[index].move:
        return False
    between = " ".join(token.text for token in tokens[before + 1 : index])
    counted = any(is_numeral(token.text) for token in tokens[index + 1 : index + 2])
    other_word = tokens[before].text != tokens[index].text
    return other_word and not counted and bool(_A_DISTANCE.fullmatch(between))


def _led_by_an_action(roles: Roles) -> Roles:
    """A list whose moves are all tagged as later ones is the same list, and no rival to it."""
    if not roles or any(role == "action" for _, role in roles):
        return roles
    return ((roles[0][0], "action"), *roles[1:])


def _plain_role(tokens: Sequence[Token], index: int, chances: np.ndarray) -> str | None:
    """For a move of the world's that ends a phrase: "forward, then back", "if you went back"."""
    meaning, after = tokens[index].meaning, [token.text for token in tokens[index + 1 : index + 2]]
    own = meaning and not meaning.lacking and meaning.match is not Match.MISHEARD
    if own and index and tokens[index - 1].meaning and tokens[index - 1].text == tokens[index].text:
        return "then"  # "Go down down."
    before = {token.text for token in tokens[max(index - 2, 0) : index]}
    asked = before & {"you", "you'd", "we", "we'd"} and after != ["to"]
    if own and asked and tokens[index].in_move and chances[ROLE_COLUMNS].sum() < 0.5:
        return "action"  # "Why did you go back lol?"
    if not (own and index > 1 and after in ([], [","], ["."], ["?"], ["then"], ["and"])):
        return None
    if tokens[index - 1].text == "then" and after != ["?"]:
        return "then"
    untagged = chances[ROLE_COLUMNS].sum() < 0.5
    first = not any(token.meaning for token in tokens[:index])
    went = "went" in (tokens[index - 1].text, tokens[index].text.split()[0])
    return "action" if untagged and first and went else None


def _bare_list(tokens: Sequence[Token], counts: Sequence[Span]) -> Reading | None:
    """Nothing but three or more of the world's moves, or two with counts, can only be an order."""
    moves = [t for t in tokens if t.meaning and not t.meaning.lacking]
    sure = all(
        t.meaning and (t.meaning.match is not Match.MISHEARD or len(t.text) == 1) for t in moves
    )
    others = [t for t in tokens if t not in moves and t.text not in (",", ";", ".", "then")]
    bare = all(
        token.text in ("times", "x") or any(c.start <= token.start < c.end for c in counts)
        for token in others
    )
    counts = counts if others else ()
    if len(moves) + len(counts) < 3 or not (sure and bare) or len({t.move for t in moves}) < 2:
        return None
    roles = tuple((token, "then" if n else "action") for n, token in enumerate(moves))
    return Reading("command", 1.0, roles, tuple(counts))


def leaves_out_a_move(tokens: Sequence[Token], reading: Reading) -> bool:
    """Whether an order has no place for a word that begins one of its steps and names a move."""
    used = {token.move for token, _ in reading.roles}
    for before, token in zip([None, *tokens], tokens, strict=False):
        if not token.meaning or token.meaning.lacking or token.move in used:
            continue
        named = token.meaning.match in (Match.PLAIN, Match.OWN) and token.text not in _OPENERS
        begins = before.text == "then" if before else named
        if begins and not any(span.start <= token.start < span.end for span in reading.spans):
            return True
    return False


def distinct(roles: Roles) -> Iterator[tuple[Token, str]]:
    """Without second words for the same move: "straight ahead" is one, "down down" are two."""
    for index, (token, role) in enumerate(roles):
        earlier = [t for t, r in roles[:index] if (t.move, r) == (token.move, role)]
        if role == "then" and index:
            last = roles[index - 1][0]
            again = last.move == token.move and last.text != token.text
            earlier = [last] if again and token.start - last.end <= 1 else []
        if not earlier:
            yield token, role


def _moves(roles: Roles) -> list[tuple[str | None, str]]:
    return [(token.move, role) for token, role in distinct(roles)]


def _chances(names: Sequence[str], labels: np.ndarray) -> dict[str, float]:
    """Each intent's chance, under its likeliest label.

    A supposition and a question for its chance get one answer, so those two count as one intent.
    """
    by_intent: dict[str, dict[str, float]] = defaultdict(dict)
    for name, chance in zip(names, labels.tolist(), strict=True):
        by_intent["chance" if name == "what_if" else intent_of(name)][name] = chance
    chances = {}
    for intent, own in by_intent.items():
        first, *others = sorted(own, key=own.__getitem__, reverse=True)
        total = sum(own.values())
        if others and own[first] < _SURE * total and {first, others[0]} in _BOTH_ENDS:
            first = f"{intent}/ranking"  # It is unclear which end is wanted, so both are told.
        elif others and intent == "review":  # Its details are questions of their own.
            chances[others[0]] = own[others[0]]
            total -= own[others[0]]
        chances[first] = total
    return chances


def _likely_assignments(
    candidates: Sequence[tuple[Token, np.ndarray]],
) -> list[tuple[float, Roles]]:
    beam: list[tuple[float, Roles]] = [(1.0, ())]
    for token, tags in candidates:
        lacking = token.meaning and token.meaning.lacking and len(candidates) > 1
        chances = (tags[ROLE_COLUMNS] ** (_DOUBT if lacking else 1)).tolist()
        idle = max(0.0, 1 - sum(chances)) * (_NO_OTHER_SENSE if _only_a_move(token) else 1)
        options = [("", idle), *zip(ROLES, chances, strict=True)]
        grown = [
            (likelihood * chance, (*roles, (token, role)) if role else roles)
            for likelihood, roles in beam
            for role, chance in options
        ]
        beam = heapq.nlargest(_BEAM, grown, key=lambda entry: entry[0])
        beam = [entry for entry in beam if entry[0] > beam[0][0] * 1e-4]
    return beam


def _only_a_move(token: Token) -> bool:
    meaning = token.meaning
    if not meaning or meaning.lacking:
        return False
    plain = meaning.match is Match.PLAIN and (" " in token.text or token.text in COMPASS)
    return plain or token.in_move or meaning.match is Match.OWN


def _fit(intent: str, roles: Roles, stand_in: bool) -> tuple[float, Roles]:
    """How well the moves suit the intent, and those that the reading keeps.

    `stand_in` says that other words stand for a move, as "the other way" does.
    """
    if intent not in _FRAMES:
        return _IDLE_MOVE.get(intent, _IDLE_MOVE_ELSEWHERE) ** len(roles), ()
    allowed, bare = _FRAMES[intent]
    if not roles:
        return 1.0 if stand_in else bare, ()
    moves = _moves(roles)
    actions, foils = ({move for move, r in moves if r == role} for role in ("action", "foil"))
    if any(role not in allowed for _, role in moves):
        return 0.0, ()
    if intent == "why_not" and not foils and not stand_in:
        return _NO_FOIL, roles
    if actions & foils:
        return _OWN_FOIL, roles
    # Two moves in one role are rare but real: "what if north or east?".
    return _SHARED_ROLE ** (len(actions) > 1), roles
