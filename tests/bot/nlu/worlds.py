"""Vocabularies that the model was never trained on."""

from actions.language import Vocabulary
from actions.language.inflection import inflected, verb_for
from bot.nlu.lexicon import Lexicon

TAXI = ("south", "north", "east", "west", "pickup", "dropoff")
CART_POLE = ("push left", "push right")
LANDER = ("noop", "fire_left", "fire_main", "fire_right")
NUMBERED = ("0", "1", "2")
FROZEN_LAKE = ("left", "down", "right", "up")
BLACKJACK = ("stick", "hit")
VACUUM = ("sweep", "scrub")


def lexicon(actions, goal="cleaning the floor", **synonyms):
    verbs = {action: verb_for(action) for action in actions}
    return Lexicon(Vocabulary(goal, verbs, synonyms, inflected("succeed"), inflected("fail")))
