"""Through the trained Rasa model."""

import asyncio
import json
import re
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from actions.language.questions import question_of
from actions.language.reading import requests_from
from actions.question import MOVING, Preferences, Question
from bot.study.design.paper import situations
from policies.folders import DATA
from tests.bot.nlu import worlds
from tests.dialogues import DIALOGUES
from tests.sentences import SENTENCES, sentences_in, shares

UNCLEAR = Question("out_of_scope", topic="unclear")


def question_from(parse_data):
    return question_of(requests_from(parse_data)[0])


@pytest.fixture(scope="module")
def parse(assistant_for):
    return lambda text, scenario="island": asyncio.run(assistant_for(scenario).parse(text))


@pytest.fixture(scope="module")
def parse_data(assistant_for):
    """Straight to Rasa, as the stock commands go: no refusals beforehand, and no metadata."""
    return lambda text: asyncio.run(assistant_for().agent.parse_message(text))


@pytest.mark.parametrize("name", situations())
def test_the_papers_questions(parse, name):
    printed = situations()[name]
    asked = (
        Question("why_not", foil=printed.foil) if printed.foil else Question("why", printed.action)
    )
    assert parse(printed.question, printed.scenario) == asked


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("why did you go up rather than left?", Question("why_not", "north", "west")),
        ("rather than left, why did you go up?", Question("why_not", "north", "west")),
        ("right, so why not south?", Question("why_not", foil="south")),
        ("why did you go left three moves ago?", Question("why", "west", which=-3)),
        ("but why?", Question("why", topic="follow_up")),
        ("what if you went west and then north?", Question("what_if", "west", then=("north",))),
        ("what if you had gone south?", Question("what_if", "south", which=-1)),
        ("and west?", Question("what_if", "west", topic="follow_up")),
        ("why did you fall?", Question("history", topic="ending", concern="failure")),
        ("could you go south?", Question("command", "south")),
        ("go north, then east", Question("command", "north", then=("east",))),
        ("go south twice", Question("command", "south", then=("south",))),
        ("three steps left", Question("command", "west", then=("west", "west"))),
        ("jump", Question("command", lacking="jump")),
        ("don't go west", Question("stop")),
        ("2", Question("yes", topic="choice", choice=2)),
        ("the last one", Question("yes", topic="choice", choice=-1)),
        ("y", Question("yes")),
        ("n", Question("no")),
        ("I'm an expert", Question("style", preferences=Preferences(audience="expert"))),
        ("use memory please", Question("style", preferences=Preferences(estimator="memory"))),
        ("thank you!", Question("out_of_scope", topic="thanks")),
        ("Why did you break the plate?", Question("out_of_scope")),
        ("Can you make tea?", Question("out_of_scope")),
        ("take three steps", Question("step", count=3)),
        ("keep going until the end", Question("step", topic="to_end")),
        ("pardon?", Question("more", topic="repeat")),
        ("where is the green square?", Question("goal", topic="whereabouts")),
        ("which direction is the safest?", Question("chance", topic="options")),
        ("what is a Q-value?", Question("confidence", topic="meaning", term="q_value")),
        ("what is an episode?", Question("out_of_scope", topic="meaning", term="episode")),
        ("how did you learn this?", Question("out_of_scope", topic="training")),
        ("was that move on purpose?", Question("history", concern="cause")),
        ("would you fall if you went east?", Question("what_if", "east", concern="failure")),
        ("go down 2 and right 2", Question("command", "south", then=("south", "east", "east"))),
        ("go east east south", Question("command", "east", then=("east", "south"))),
        ("did you go south into the sea?", Question("history", "south", concern="outcome")),
        ("zzzz", UNCLEAR),
        ("🤖🤖", UNCLEAR),
        ("为什么", UNCLEAR),
    ],
)
def test_every_field_of_a_question_is_filled(parse, text, expected):
    assert parse(text) == expected


def test_a_move_of_another_world_is_lacking(parse):
    assert parse("go north", "navigation") == Question("command", lacking="north")
    assert parse("why not north?", "navigation") == Question("why_not", lacking="north")
    assert parse("go left and then north", "navigation") == Question("command", lacking="north")


@pytest.mark.parametrize(
    ("actions", "text", "expected"),
    [
        (worlds.TAXI, "why didn't you pick up the passenger?", Question("why_not", foil="pickup")),
        (worlds.TAXI, "why dropoff instead of north", Question("why_not", "dropoff", "north")),
        (worlds.CART_POLE, "why did you push left?", Question("why", "push left")),
        (worlds.CART_POLE, "push right", Question("command", "push right")),
        (worlds.LANDER, "what if you fired the main engine?", Question("what_if", "fire_main")),
        (worlds.LANDER, "why fire_left, not noop?", Question("why_not", "fire_left", "noop")),
        (worlds.NUMBERED, "why not action 2?", Question("why_not", foil="2")),
        (worlds.BLACKJACK, "why hit rather than stick?", Question("why_not", "hit", "stick")),
        (worlds.VACUUM, "when do you scrub?", Question("when", "scrub")),
        (worlds.VACUUM, "how likely are you to clean the floor?", Question("chance")),
        (worlds.VACUUM, "why did you break the plate?", Question("out_of_scope")),
    ],
)
def test_a_users_actions_need_no_training(parse, monkeypatch, actions, text, expected):
    goal = "delivering the passenger" if actions is worlds.TAXI else "cleaning the floor"
    monkeypatch.setattr("bot.nlu.components.lexicon_of", lambda name: worlds.lexicon(actions, goal))
    assert parse(text) == expected


def test_a_users_scenario_file_gives_the_words(parse, tmp_path):
    file = tmp_path / "boat.yml"
    file.write_text("extends: island\nactions:\n  north: {synonyms: [upstream]}\n")
    assert parse("why didn't you go upstream?", str(file)) == Question("why_not", foil="north")


def test_without_metadata_the_environment_names_the_scenario(parse_data, monkeypatch):
    monkeypatch.delenv("ROBOWHY_SCENARIO", raising=False)
    assert question_from(parse_data("go left")).action == "west"
    monkeypatch.setenv("ROBOWHY_SCENARIO", "arm")
    assert question_from(parse_data("go left")).action == "left"


@pytest.mark.parametrize("text", ["", "  \n", "?", "why " * 2000, "north " * 300])
def test_no_text_raises(parse_data, text):
    assert parse_data(text)["intent"]["name"]


@settings(max_examples=40)
@given(st.text(max_size=40))
def test_random_characters_survive_json_and_move_nothing(parse_data, text):
    parsed = parse_data("~" + text)
    question = question_from(json.loads(json.dumps(parsed)))
    assert question == question_from(parsed)
    assert question.kind not in MOVING


@pytest.mark.parametrize(
    ("text", "moves"),
    [
        ("west once, south three times", ("west", "south", "south", "south")),
        ("pop down two squares and then hang one to the east", ("south", "south", "east")),
    ],
)
def test_a_terse_or_idiomatic_list_of_moves_is_made_whole(assistant_for, text, moves):
    reply = asyncio.run(assistant_for("island", start="1,0").say("visitor", text))
    assert tuple(move.action for move in reply.episode.moves) == moves


@pytest.mark.parametrize(
    "text",
    ["Cart this mulch to the bottom of the garden.", "selfie time, get all of us in"],
)
def test_an_order_in_the_words_of_another_job_is_not_obeyed(parse, text):
    assert parse(text).kind not in MOVING


def test_a_move_that_is_also_a_common_word_keeps_its_place_in_a_list(parse):
    museum = str(DIALOGUES / "museum.yml")
    asked = parse("forward, then back, then forward again", museum)
    assert asked == Question("command", "forward", then=("back", "forward"))


def test_the_development_set_stays_above_its_floor(parse):
    sentences = sentences_in(SENTENCES / "dev.jsonl")
    counted = shares([(each, parse(each.text, each.scenario)) for each in sentences])
    share = {name: sum(hits) / len(hits) for name, hits in counted.items()}
    assert share["kind, action and foil right"] >= 0.92
    assert share["off-topic declined"] >= 0.93
    assert share["moved unasked"] <= 0.003


def test_no_sentence_is_in_two_splits():
    def words(text):
        return tuple(re.findall(r"\w+", re.sub(r"(?<=\])\(\w+\)|'", "", text).casefold()))

    training = {
        words(line)
        for path in (DATA / "nlu").glob("*.yml")
        for line in re.findall(r"^ {6}- (.*)", path.read_text(encoding="utf-8"), re.MULTILINE)
    }
    splits = [{words(each.text) for each in sentences_in(path)} for path in SENTENCES.iterdir()]
    assert words("why you did not move to the east?") in training
    assert len(splits) == 3
    assert not any(first & second for first, second in combinations([training, *splits], 2))


@pytest.mark.parametrize(
    ("text", "scenario", "obeyed"),
    [
        ("go into the room", "island", False),
        ("move the chair to the left", "island", False),
        ("can you pick a lock", "arm", False),
        ("go get my slippers", "island", False),
        ("drive along the hedge", "navigation", False),
        ("move to the left and look for a stapler", "navigation", False),
        ("pick up a cube", "arm", True),
        ("take a step to the left", "island", True),
        ("go up a square", "island", True),
    ],
)
def test_an_order_about_another_thing_is_not_obeyed(assistant_for, text, scenario, obeyed):
    reply = asyncio.run(assistant_for(scenario).say("visitor", text))
    assert bool(reply.episode.moves) == obeyed


@pytest.mark.parametrize(("text", "move"), [("take the ladder", "ladder"), ("Go aft.", "aft")])
def test_a_scenarios_own_phrase_for_a_move_is_an_order(parse, text, move):
    assert parse(text, str(SENTENCES.parent / "dialogues" / "ship.yml")) == Question(
        "command", move
    )


def test_plain_orders_in_a_row_are_obeyed(parse):
    asked = parse("move south, then move south and then head to the east, please")
    assert asked == Question("command", "south", then=("south", "east"))


@pytest.mark.parametrize(
    ("text", "kind"),
    [("What if you went back?", "what_if"), ("Why didn't you go back?", "why_not")],
)
def test_a_suggested_question_about_an_everyday_word_is_read_with_no_doubt(parse, text, kind):
    asked = parse(text, str(SENTENCES.parent / "dialogues" / "museum.yml"))
    assert (asked.kind, asked.action or asked.foil, asked.alternatives) == (kind, "back", ())


@pytest.mark.parametrize(
    "text",
    [
        "Do not go north under any circumstances. Go west.",
        "Only a small gap. Okay, don't go north, go west.",
        "Cutting it fine, mate. Move west.",
    ],
)
def test_an_order_after_a_ban_or_a_remark_is_obeyed(assistant_for, text):
    reply = asyncio.run(assistant_for("island", start="2,2").say(text, text))
    assert [move.action for move in reply.episode.moves] == ["west"]


@pytest.mark.parametrize("text", ["follow that van going west", "come along with us", "c u l8r"])
def test_an_escort_or_text_speak_moves_nothing(assistant_for, text):
    assert not asyncio.run(assistant_for("island", start="2,2").say(text, text)).episode.moves


@pytest.mark.parametrize(
    ("text", "moves"),
    [
        ("Only three moves? Well, take one step then.", 1),
        ("Make two moves, Gertrude, I am feeling adventurous.", 2),
        ("go down down", 2),
        ("Jump in the sea? Surely you would not be so silly.", 0),
    ],
)
def test_an_order_is_read_apart_from_the_remarks_around_it(assistant_for, text, moves):
    reply = asyncio.run(assistant_for("island", start="0,0").say("visitor", text))
    assert len(reply.episode.moves) == moves
