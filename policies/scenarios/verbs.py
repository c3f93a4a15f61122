"""English verb forms for phrases, and for the bare names of actions."""

import re

from policies.core.episode import Action
from policies.scenarios.vocabulary import Verb

COMPASS = ("north", "south", "east", "west")

_PAST = dict(
    pair.split(":")
    for pair in """be:was begin:began bend:bent bet:bet bid:bid break:broke bring:brought
    build:built buy:bought catch:caught choose:chose come:came cut:cut deal:dealt dig:dug do:did
    draw:drew drink:drank drive:drove eat:ate fall:fell feed:fed fight:fought find:found flee:fled
    fly:flew get:got give:gave go:went hang:hung have:had hide:hid hit:hit hold:held hurt:hurt
    keep:kept kneel:knelt lay:laid lead:led leave:left let:let light:lit lose:lost make:made
    meet:met pay:paid put:put quit:quit read:read ride:rode ring:rang rise:rose run:ran say:said
    see:saw seek:sought sell:sold send:sent set:set shake:shook shoot:shot shut:shut sink:sank
    sit:sat sleep:slept slide:slid speak:spoke spend:spent spin:spun split:split stand:stood
    steal:stole stick:stuck strike:struck sweep:swept swim:swam swing:swung take:took tell:told
    throw:threw undo:undid wake:woke win:won withdraw:withdrew write:wrote""".split()  # noqa: SIM905
)
# Regular verbs that commonly begin an action's name. Any other name may not be a verb at all.
_REGULAR = frozenset(
    """accelerate apply ask attack back brake call carry charge check clean climb close collect
    continue crouch decrease defend deliver dock drop duck enter fetch fill fire fold follow grab
    grasp harvest head hop hover idle increase inspect jump kick land lift listen load lock look
    lower mop move open park pass pause pick place plant play pour press pull push raise reach
    recharge release repair rest return reverse roll rotate scan search skip slow speed steer step
    stay stop switch tilt toggle turn unload unlock use vacuum wait walk wash water work
    """.split()  # noqa: SIM905
)
_DIRECTIONS = frozenset(
    "left right up down straight ahead forward forwards back backward backwards sideways "  # noqa: SIM905
    "northeast northwest southeast southwest clockwise anticlockwise counterclockwise".split()
)
_SPELLED_OUT = {
    "noop": "do nothing",
    "no op": "do nothing",
    "none": "do nothing",
    "nothing": "do nothing",
    "pickup": "pick up",
    "dropoff": "drop off",
    "stay": "stay put",
}
_STRESSED_LAST = frozenset(("admit", "begin", "control", "equip", "patrol", "submit", "transfer"))


def verb(phrase: str) -> Verb:
    """The forms of a phrase that begins with a verb, such as "drop the ball"."""
    head, space, rest = phrase.partition(" ")
    word = head.casefold()
    doubled = word in _STRESSED_LAST or re.fullmatch(r"(qu|[^aeiou])*[aeiou][^aeiouwxy]", word)
    stem = word + word[-1] if doubled else word
    past = _PAST.get(word) or re.sub(r"(?<=[^aeiou])y$", "i", stem).removesuffix("e") + "ed"
    going = re.sub(r"(?<=\w[^eoy])e$", "", re.sub("ie$", "y", stem)) + "ing"
    return Verb(word + space + rest, past + space + rest, going + space + rest)


def words_of(name: str) -> str:
    """A name as it is said: "front_left" and "FrontLeft" are "front left"."""
    return " ".join(re.sub(r"(?<=[a-z])(?=[A-Z])|[_-](?=\D|$)|_", " ", name).split()) or name


def verb_for(action: Action) -> Verb:
    """Forms that make a grammatical sentence, whatever the action is called."""
    words = words_of(action).casefold()
    words = _SPELLED_OUT.get(words, words)
    if words in COMPASS:
        return Verb(f"move to the {words}", f"moved to the {words}", f"moving {words}")
    if all(word in _DIRECTIONS or word in COMPASS for word in words.split()):
        return verb(f"move {words}")
    if (head := words.split()[0]) in _PAST or head in _REGULAR:
        return verb(words)
    if re.fullmatch(r"(action )?-?\w?\d*", words):
        return verb(f"take action {re.sub('(?i)^action ', '', words_of(action))}")
    return verb(f'take the action "{words}"')
