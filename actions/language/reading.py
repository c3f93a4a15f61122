"""From Rasa's parse of a message to the question that it asks."""

from collections.abc import Mapping
from typing import Any, get_args

from actions.question import Kind, Preferences, Question, Topic

# Every other intent has the name of its kind.
_KINDS: Mapping[str, tuple[Kind, Topic | None]] = {
    "follow_up": ("what_if", "follow_up"),
    "why_ended": ("history", "ending"),
    "affirm": ("yes", None),
    "deny": ("no", None),
    "choose": ("yes", "choice"),
    "greet": ("out_of_scope", "greeting"),
    "thanks": ("out_of_scope", "thanks"),
    "goodbye": ("out_of_scope", "goodbye"),
    **{kind: (kind, None) for kind in get_args(Kind)},
}
_PREFERENCES = {
    "technical": Preferences(style="technical"),
    "human": Preferences(style="human"),
    "expert": Preferences(audience="expert"),
    "lay": Preferences(audience="lay"),
    "memory": Preferences(estimator="memory"),
    "learning": Preferences(estimator="learning"),
    "introspection": Preferences(estimator="introspection"),
    "verified": Preferences(estimator="verified"),
    "goal": Preferences(reasons="goal"),
    "state": Preferences(reasons="state"),
    "mixed": Preferences(reasons="mixed"),
}
_DETAILS: Mapping[str, Topic] = {"bare": "follow_up", **{name: name for name in get_args(Topic)}}
_CHOICES = {"1": 1, "2": 2, "3": 3, "last": -1}


def question_from(parse_data: Mapping[str, Any]) -> Question:
    """Needs only `intent` and `entities`, which is all that Rasa gives for `/why` or in a story."""
    intent = (parse_data.get("intent") or {}).get("name") or ""
    kind, topic = _KINDS.get(intent, ("out_of_scope", "unclear"))
    detail = parse_data.get("detail") or ""
    lacking = parse_data.get("lacking")

    def moves(role: str) -> tuple[str, ...]:
        return tuple(
            entity["value"]
            for entity in parse_data.get("entities") or ()
            if entity["entity"] == "move" and (entity.get("role") or "action") == role
        )

    # Half of an order or a supposition is not what was asked for.
    whole = not lacking or kind == "why_not"
    return Question(
        kind,
        action=next(iter(moves("action")), None) if whole else None,
        foil=next(iter(moves("foil")), None) if kind == "why_not" else None,
        then=() if lacking else moves("then"),
        which=parse_data.get("which"),
        lacking=lacking,
        place=parse_data.get("place"),
        side=parse_data.get("side") if kind in ("command", "what_if") else None,
        count=parse_data.get("count"),
        topic=_DETAILS.get(detail, topic),
        concern=parse_data.get("concern"),
        term=parse_data.get("term"),
        choice=_CHOICES.get(detail) if topic == "choice" else None,
        preferences=_PREFERENCES.get(detail, Preferences()) if kind == "style" else None,
        alternatives=tuple(map(question_from, parse_data.get("alternatives") or ())),
    )
