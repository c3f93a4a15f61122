"""Combines the intent classifier's scores with the role classifier's into ranked readings."""

import heapq
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import softmax

from bot.nlu.sentence import Token

ROLES = (None, "action", "foil", "then")  # None: the words have another sense.
Roles = tuple[tuple[Token, str], ...]  # The tokens that name moves, each with its role.

# Ridge scores are not probabilities. These calibrate them.
_LABEL_TEMPERATURE = 0.1
_ROLE_TEMPERATURE = 0.2
_BEAM = 24
_LABELS = 8
# For intents that take moves: the roles they may have, and how usual it is to name no move.
_FRAMES = {
    "why": ({"action"}, 1.0),
    "why_not": ({"action", "foil", "then"}, 0.5),
    "what_if": ({"action", "then"}, 0.05),
    "follow_up": ({"action", "then"}, 0.01),
    "history": ({"action"}, 1.0),
    "when": ({"action"}, 0.1),
    "command": ({"action", "then"}, 0.0),
}
# Off-topic texts borrow move words in their true senses: "how do I get to the north gate?"
_IDLE_MOVE = {"out_of_scope": 0.1}
_IDLE_MOVE_ELSEWHERE = 0.02
_NO_FOIL = 0.03  # "why south rather than the other way?"
_OWN_FOIL = 0.01  # One move, both taken and not.
_SHARED_ROLE = 0.01


@dataclass(frozen=True)
class Reading:
    """One interpretation of a line: its label, and the role of each move that it names."""

    label: str
    confidence: float
    roles: Roles = ()

    @property
    def intent(self) -> str:
        return intent_of(self.label)


def intent_of(label: str) -> str:
    return label.partition("/")[0]


def readings(
    names: Sequence[str], scores: np.ndarray, candidates: Sequence[tuple[Token, np.ndarray]]
) -> list[Reading]:
    """Likeliest first. There is a score for each label's name, and each candidate's roles."""
    labels = _chances(names, scores)
    weights: dict[tuple, float] = defaultdict(float)
    first_roles: dict[tuple, Roles] = {}
    assignments = _likely_assignments(candidates)
    for label in heapq.nlargest(_LABELS, labels, key=labels.__getitem__):
        for likelihood, roles in assignments:
            fit, kept = _fit(intent_of(label), roles)
            # "straight ahead" is one move, whether one of its words names it or both do.
            key = (label, *sorted(_moves(kept), key=lambda named: named[1]))
            weights[key] += labels[label] * likelihood * fit
            first_roles.setdefault(key, kept)
    total = sum(weights.values())
    ranked = sorted(weights, key=weights.__getitem__, reverse=True)
    return [
        Reading(key[0], weights[key] / total, first_roles[key]) for key in ranked if weights[key]
    ]


def _chances(names: Sequence[str], scores: np.ndarray) -> dict[str, float]:
    """Each intent's chance, under its likeliest label.

    An intent's score is the sum of its labels', or one with many details would lose to a plain one.
    """
    by_intent: dict[str, dict[str, float]] = defaultdict(dict)
    for name, score in zip(names, scores.tolist(), strict=True):
        by_intent[intent_of(name)][name] = score
    totals = {max(own, key=own.__getitem__): sum(own.values()) for own in by_intent.values()}
    chances = softmax(np.array(list(totals.values())) / _LABEL_TEMPERATURE)
    return dict(zip(totals, chances.tolist(), strict=True))


def _likely_assignments(
    candidates: Sequence[tuple[Token, np.ndarray]],
) -> list[tuple[float, Roles]]:
    beam: list[tuple[float, Roles]] = [(1.0, ())]
    for token, scores in candidates:
        chances = softmax(scores / _ROLE_TEMPERATURE)
        grown = [
            (likelihood * chance, (*roles, (token, role)) if role else roles)
            for likelihood, roles in beam
            for role, chance in zip(ROLES, chances.tolist(), strict=True)
        ]
        beam = heapq.nlargest(_BEAM, grown, key=lambda entry: entry[0])
    return beam


def _moves(roles: Roles) -> Iterator[tuple[str, str]]:
    named = [(token.meaning.move, role) for token, role in roles if token.meaning]
    for index, (move, role) in enumerate(named):
        if role == "then" or (move, role) not in named[:index]:
            yield move, role


def _fit(intent: str, roles: Roles) -> tuple[float, Roles]:
    """How well the moves suit the intent, and those that the reading keeps."""
    if intent not in _FRAMES:
        return _IDLE_MOVE.get(intent, _IDLE_MOVE_ELSEWHERE) ** len(roles), ()
    allowed, bare = _FRAMES[intent]
    if not roles:
        return bare, ()
    moves = list(_moves(roles))
    actions, foils = ([move for move, r in moves if r == role] for role in ("action", "foil"))
    if any(role not in allowed for _, role in moves) or not (actions or foils):
        return 0.0, ()
    if intent == "why_not" and not foils:
        return _NO_FOIL, roles
    if set(actions) & set(foils):
        return _OWN_FOIL, roles
    # Two moves in one role are rare but real: "why not north or east?". The first is answered.
    return _SHARED_ROLE ** (len(actions[1:]) + len(foils[1:])), roles
