"""Sentences that name the part of a line which cannot be honoured."""

from actions.facts import Refusal
from actions.wording.grammar import sentences
from actions.wording.phrases import Phrases, wording

_LONGEST_QUOTE = 60
_CANNOT = "I cannot work that out"
_INSTEAD = "I can suppose another place, other moves, slips, random moves or another move limit"
_STILL = "so I have not moved"
_SENTENCES = {
    # Words that mean nothing here.
    "unknown": (f'{_CANNOT}, because nothing that I know covers "{{words}}"', _INSTEAD),
    "unknown_place": ('I cannot tell which place you mean by "{words}"', "{hint}"),
    "unknown_thing": (
        'I know nothing about "{words}"',
        "ask me where I am, and I will tell you what I can see",
    ),
    "no_such_move": ('I have noticed nothing in this run that "{words}" could mean',),
    # Arguments that the answer does not take.
    "moves": (f"{_CANNOT} for a move that you name", "ask me what would happen if I made it"),
    "foil": (f"{_CANNOT} with a move left out", "ask me what would happen if I never made it"),
    "manner": (
        f"{_CANNOT} for that way of moving",
        "I can suppose that I always or never make one move, or move at random",
    ),
    "when": (f"{_CANNOT} for an earlier moment", "ask me about now, or about my chance then"),
    "at": (f"{_CANNOT} for another place", "ask me about here, or about my chance from there"),
    "changes": (f"{_CANNOT} for a changed world", "ask me what my chance would be in it"),
    "event": (f"{_CANNOT} for that event or deadline", "ask me how likely it is"),
    "among": (f"{_CANNOT} for a part of my world", "ask me which place there is best or worst"),
    "until": (
        f"{_CANNOT} for moves that go on until something happens",
        "tell me how many moves to suppose",
    ),
    "count": (
        f"{_CANNOT} for that number of moves",
        "name the move to repeat, or ask for my chance within so many moves",
    ),
    "thing": (f"{_CANNOT} for a particular thing", "ask me where it is"),
    "aim": (f"{_CANNOT} for a chance to aim at", "ask me how many moves that chance needs"),
    "runs": (f"{_CANNOT} for many runs", "ask me for my chance in one"),
    # Suppositions that have no true figure.
    "needs_transitions": (
        f"{_CANNOT}: it needs the rules of my world, and I can only play it out",
    ),
    "needs_simulator": (
        f"{_CANNOT}: it needs a simulator, and I have only the records of my runs",
    ),
    "unrecorded": ("I have no record of that in any finished run, so I have no figure for it",),
    "not_logged": ("my records do not say: they hold only my moves, and how each run ended",),
    "unobserved": ("my records do not say how that stands here",),
    "only_replays": (
        "I cannot make a move of your choice: that needs a simulator, and I have only records",
        'say "go on" to see what I did in this recorded run',
    ),
    "terminal_place": ("I cannot go on from that place: a run is over once I get there",),
    "occupied": ("I cannot suppose that of the place where I stand",),
    "cannot_place": ("I cannot be put in that place, so I have no figure for it",),
    "cannot_change": ("I cannot work out what my world would do after that change",),
    "no_moves": ("I would have no move to make, so I cannot give a figure",),
    "not_possible": ("that move is not always possible by then, so I have no figure for it",),
    "needs_limit": (f"{_CANNOT} without a limit on my moves",),
    "too_large": (f"{_CANNOT} in a reasonable time",),
    "too_far_ahead": ("I cannot look more than 10,000 moves ahead",),
    "contradictory": ("I cannot suppose both of those at once",),
    "ended": (f"{_CANNOT}, because this run is over", "{again}"),
    "no_goal": ("I have no place to get to: I succeed by lasting until my moves run out",),
    "not_made": ("I did not {words} then, so I cannot say what that did",),
    "no_way_there": ('I know of no way to get to "{words}" from there',),
    "there_already": ('it takes no move to get to "{words}" from there',),
    "goal_moved": (
        f"{_CANNOT} for a goal in another place",
        "I have only learned the way to this one",
    ),
    "no_one_route": (
        "I have no one route to set another against: my way depends on how each move turns out",
        "ask me for the shortest way, or for a safer one",
    ),
    "no_way_round": (f'I know of no way there that keeps out of "{{words}}", {_STILL}',),
    "no_way_without": (f"I know of no way there without that move, {_STILL}",),
    "no_way_to_fail": (f"I know of no way to fail from here, {_STILL}",),
    "no_way_back": ("I have no move that takes me back from there",),
    "no_plainer": ("I have no plainer words for it than these",),
    "no_tries": ("I have no count of how often I have tried a move here",),
    "too_many_places": (
        "I have too many situations to list my choice in each",
        "ask me when I make one move, or what I would do in one place",
    ),
    "no_reward": ("I have no record of my rewards in this run",),
    "one_move": ("I can only explain one move at a time", "ask me about the one before"),
    # Orders.
    "order_unknown": (f'I cannot act on "{{words}}", {_STILL}', "tell me just the move"),
    "order_at": (
        f"I cannot be put in another place, {_STILL}",
        "ask me what I would do from there",
    ),
    "order_terms": (
        f"I cannot take an order on those terms, {_STILL}",
        "tell me just the moves, or ask me what would happen",
    ),
    "off_route": (
        f'my own route is unlikely to take me to "{{words}}", {_STILL}',
        "tell me the moves, or ask me for the shortest way there",
    ),
    "drives_itself": (
        "I am sorry, but I drive myself, so I cannot take orders",
        "you can ask me why I made a move, or what would happen if I made another",
    ),
    "cannot_stop": (
        "I am sorry, but I drive myself, and nothing that you say here can stop me",
        "if I must stop, tell the person who runs me",
    ),
    "not_begun": ("I have not reported a move yet", "wait for me to move, and then ask again"),
    "one_walk": ("I walk one move at a time, so ask me again for the next",),
    "rest": ("I have left the rest of what you asked, so please say it again",),
}


@wording.register
def _(facts: Refusal, say: Phrases) -> str:
    words = " ".join(facts.words.replace('"', "'").replace("%", " percent").split()).strip("?.,! ")
    if facts.about == "not_made":
        words = say.words.actions[facts.words].do
    elif len(words) > _LONGEST_QUOTE:
        words = words[:_LONGEST_QUOTE].rpartition(" ")[0] + " ..."
    hint = "ask me where I am, to hear how I name places"
    parts = {"words": words, "hint": hint, "again": say.again}
    return sentences(*(text.format(**parts) for text in _SENTENCES[facts.about]))
