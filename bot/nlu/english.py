"""What English speakers call common moves, whichever world they are in."""

from dataclasses import dataclass

from actions.language.inflection import inflected, third_person
from bot.nlu.words import word_list

Phrase = tuple[str, ...]


def inflections(words: Phrase) -> list[Phrase]:
    """A phrase and its forms as a verb. "catched" is among them, since visitors say it."""
    head, *rest = words
    proper = inflected(head)
    regular = [head.removesuffix("e") + ending for ending in ("ed", "ing")]
    forms = [head, third_person(head), proper.did, proper.doing, proper.done, *regular]
    return [(form, *rest) for form in dict.fromkeys(forms)]


@dataclass(frozen=True)
class Family:
    """Ways to name one move."""

    names: tuple[Phrase, ...]  # An action that is called one of these has the whole family.
    plain: tuple[Phrase, ...]  # These may name the move even in a world that lacks it.
    loose: tuple[Phrase, ...]  # These name it only in a world that has it.
    misheard: tuple[Phrase, ...]  # Real words that a slip of the ear or finger makes of it.


def _phrases(entries: str) -> tuple[Phrase, ...]:
    """Phrases between commas. One that starts with "to" is a verb, and stands for all its forms."""
    found: list[Phrase] = []
    for words in filter(None, (tuple(entry.split()) for entry in entries.split(","))):
        found += inflections(words[1:]) if words[0] == "to" else [words]
    return tuple(found)


def _family(names: str, plain: str = "", loose: str = "", misheard: str = "") -> Family:
    return Family(*map(_phrases, (names, plain, loose, misheard)))


def _compass(point: str, misheard: str) -> Family:
    endings = ("", "ward", "wards", "ern", "erly", "bound")
    return _family(point, ", ".join(point + ending for ending in endings), misheard=misheard)


FAMILIES = {
    "north": _compass("north", "norse, forth, nor, nought, norm, worth, nord, norf, nth, n, known"),
    "south": _compass("south", "mouth, sow, sought, souths, sauce, sooth, sud, sth, s, self"),
    "east": _compass("east", "eats, yeast, ease, est, eat, beast, easy, least, eased, ist, e"),
    "west": _compass("west", "waste, waist, vest, wet, wets, wes, rest, whist, w, e"),
    "up": _family("up", "up, upward, upwards", "top, upper, above, higher, to ascend", "app"),
    "down": _family(
        "down",
        "down, downward, downwards",
        "bottom, lower, below, to descend",
        "dawn, town, don, daun",
    ),
    "left": _family(
        "left",
        "left, leftward, leftwards, lefthand, leftmost",
        "lefts, port",
        "lift, loft, let, l, laughed, last",
    ),
    "right": _family(
        "right",
        "right, rightward, rightwards, righthand, rightmost",
        "rights, starboard",
        "write, rite, wright, white, ride, light, riot, rait, r",
    ),
    "straight": _family(
        "straight, forward, forwards, ahead",
        "straight, forward, forwards",
        "ahead, onward, onwards, front, fwd, direct, straightforward, middle, to advance",
        "strait, straits, street, strate, foreword, a head, strayed, str8, stray, for word",
    ),
    "stay": _family(
        "stay, wait, noop, no op, idle, nothing, do nothing",
        "to stay",
        "to wait, to stand still, to keep still, to stay still,"
        "to remain, still, to stand, to sit, to pause, to idle, to rest, to linger, stationary,"
        "to do nothing, to hold position, to hold your position, to hang around, to hang back,"
        "to hang about, to dawdle,"
        "to chill, to camp, to loiter, to tarry, to hold your ground, in place,"
        "to skip a turn, to sit tight, motionless, noop, no op",
        "wate, w8, pay, weight, weighted, stey, staid, stake, state",
    ),
    "grab": _family(
        "grab, pick, pickup, pick up, grasp, take",
        "to grab, to grasp, to pick up, pickup",
        "to pick, to take, to lift, to grip, to get, to fetch, to collect, to seize, to snatch,"
        "to catch, to scoop, to clutch, to nab, to snag, to clamp, to close, to pluck, to yoink",
        "crab, crabbed, grub, grad, gram, garb, grap, grape, peak, pic, pig",
    ),
    "drop": _family(
        "drop, dropoff, drop off, release, put down, putdown, place",
        "to drop, to let go, to put down, dropoff",
        "to release, to put, to place, to set, to let, to deposit, to dump, to lay, to unload,"
        "to open, to ditch, to deliver, to plonk, to throw down, to set down, to throw,"
        "to yeet, to part with,"
        "to discard, leave, leaving",
        "drip, crop, prop, droop, drape, drops",
    ),
    "back": _family(
        "back, backward, backwards, reverse",
        "backward, backwards, to turn around, to turn round,to go back, to step back, to turn back",
        "back, to reverse, to retreat",
    ),
    "undo": _family("undo", "undo"),
    "jump": _family("jump", "to jump, to leap", "to hop"),
    "fly": _family("fly", "to fly"),
    "swim": _family("swim", "to swim"),
    "climb": _family("climb", "to climb"),
    "teleport": _family("teleport", "to teleport"),
    "diagonal": _family("diagonal", "diagonal, diagonally"),
    **{
        one + other: _family(*[f"{one}{other}, {one} {other}"] * 2)
        for one in ("north", "south")
        for other in ("east", "west")
    },
}

# On a grid, each of a pair means the other.
GRID_TWINS = (("north", "up"), ("south", "down"), ("west", "left"), ("east", "right"))

# Words of an action's phrase that cannot tell it from another.
EMPTY_WORDS = frozenset(
    word_list(
        "a an the to of it its my your one on in at off for with and go move do take turn make "
        "action step where i am all"
    )
)
# Beside a common word for the move, these add nothing that the classifiers have not seen.
FAMILIAR_WORDS = EMPTY_WORDS | {"door", "room", "same", "object", "cube", "down", "up", "put"}
NUMBERS = word_list("zero one two three four five six seven eight nine ten eleven twelve")
