"""From text to tokens: words, spelling, and the phrases that may name a move."""

import numpy as np
import pytest

from actions.language import vocabulary_of
from bot.nlu.inputs import ANY_ROOMS
from bot.nlu.lexicon import Lexicon
from bot.nlu.sentence import tokens_of
from bot.nlu.spans import spans_of
from bot.nlu.spelling import Speller
from bot.nlu.tags import TAGS
from policies.scenarios.loader import load_scenario
from tests.bot.nlu import worlds

SPELLER = Speller(
    {"why": 900, "not": 500, "did": 500, "you": 900, "instead": 40, "watch": 5},
    {"why", "not", "did", "you", "go", "instead", "watch", "restart", "floor", "went"},
)


def tokens(text, world="island"):
    known = Lexicon(vocabulary_of(load_scenario(world))) if isinstance(world, str) else world
    return tokens_of(text, known, SPELLER)


def said(text, world="island"):
    return " ".join(token.text for token in tokens(text, world))


def moves(text, world="island"):
    found = [token.meaning for token in tokens(text, world) if token.meaning]
    return [f"no {each.move}" if each.lacking else each.move for each in found]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("WHY didn\u2019t u go NÖRTH??", "why didn't you go north ?"),
        ("whynot wset isntead", "why not west instead"),
        ("whyyyy 🤖", "why"),
        ("y not", "why not"),
        ("y", "y"),
        ("restarting botch", "restarting botch"),
        ("why not east, sorry, I mean west", "why not west"),
        ("why not east, sorry to ask", "why not east , sorry to ask"),
    ],
)
def test_slips_are_mended_and_real_words_kept(typed, meant):
    assert said(typed) == meant


@pytest.mark.parametrize(
    ("world", "text", "expected"),
    [
        ("island", "up down left right", ["north", "south", "west", "east"]),
        ("island", "eats or westward", ["east", "west"]),
        ("island", "jumped north-east", ["no jump", "no northeast"]),
        ("navigation", "left, west, forwards, waited", ["left", "no west", "straight", "stay"]),
        ("navigation", "you took it", []),
        ("arm", "you took it and let go", ["grab", "drop"]),
    ],
)
def test_a_word_means_what_it_does_in_this_world(world, text, expected):
    assert moves(text, world) == expected


@pytest.mark.parametrize(
    ("actions", "text", "expected"),
    [
        (worlds.TAXI, "picked up, dropped off, went up", ["pickup", "dropoff", "north"]),
        (worlds.FROZEN_LAKE, "north, east", ["up", "right"]),
        (worlds.CART_POLE, "pushing left or right", ["push left", "push right"]),
        (worlds.LANDER, "fired main, fire_left, do nothing", ["fire_main", "fire_left", "noop"]),
        (worlds.NUMBERED, "action two or 1, 2 moves ago", ["2", "1"]),
        (worlds.NUMBERED, "2.", []),
        (worlds.VACUUM, "swept, scrubbing, scurb", ["sweep", "scrub", "scrub"]),
    ],
)
def test_a_users_actions_are_found_in_their_inflections(actions, text, expected):
    assert moves(text, worlds.lexicon(actions)) == expected


def test_a_scenarios_synonym_beats_general_english():
    assert moves("grab", worlds.lexicon(("hoist", "pick"), hoist=("grab",))) == ["hoist"]


def test_a_users_words_are_made_generic_and_keep_their_place():
    text, vacuum = "if you Scrubbed, would you clean the floor", worlds.lexicon(worlds.VACUUM)
    assert said(text, vacuum) == "if you shifted , would you reach the goal"
    (move,) = (token for token in tokens(text, vacuum) if token.meaning)
    assert text[move.start : move.end] == "Scrubbed"


def test_a_long_text_keeps_both_its_ends():
    assert moves("north " + "you did " * 400 + "south") == ["north", "south"]


@pytest.mark.parametrize(
    ("text", "tagged", "kept"),
    [
        ("what if you stayed in the same room", "the", False),
        ("why not stay in the same room", "the same room", False),
        ("what if you stayed in the first room", "the first room", True),
        ("why not stay in the same room as the table", "the same room as the table", True),
    ],
)
def test_the_words_that_fill_out_a_move_name_no_place(text, tagged, kept):
    found, start = tokens(text, "navigation"), text.index(tagged)
    at = [TAGS.index("at") * (start <= token.start < start + len(tagged)) for token in found]
    spans = spans_of(found, np.eye(len(TAGS))[at])
    assert [text[span.start : span.end] for span in spans] == [tagged] * kept


def test_a_scenarios_nouns_for_its_goal_and_its_danger_are_made_generic(tmp_path):
    file = tmp_path / "zoo.yml"
    file.write_text(
        "goal: reaching the barn\nendings: {failure: stray into a lion pen}\nworld: {grid: S.HG}\n"
    )
    text = said("lions , the lion pen , a pen or the barn", str(file))
    assert text == "hazards , the hazard , a pen or the goal"


def test_a_verb_that_only_one_move_has_names_that_move():
    assert moves("climb it", str(ANY_ROOMS)) == ["ladder"]
    assert moves("take it", str(ANY_ROOMS)) == []
