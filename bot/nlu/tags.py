"""The tags that the network gives to words. docs/understanding.md says what each one means."""

from dataclasses import dataclass, field

from bot.nlu.words import word_list

ROLES = ("action", "foil", "then")  # Of a word that names a move.
PLACES = word_list("at via hazard wall floor among until to avoid except")
TAGS = (
    "",  # The word is part of no span.
    *ROLES,
    *PLACES,
    *word_list("same other count within exactly beyond limit amount when now fails timeout thing"),
    *word_list("no_explore explore random no_slip slip always never survives unknown"),
)
# Whether a word begins another request, and whether that one is to come first.
BOUNDARIES = ("", "|", "^")


@dataclass(frozen=True)
class Span:
    tag: str
    start: int  # In characters.
    end: int
    confidence: float = field(default=1.0, compare=False)
