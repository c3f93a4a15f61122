"""Through the trained Rasa model, its rules and the custom actions."""

import asyncio
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from actions.question import Question
from bot.study.design.paper import situations
from policies.errors import UserError


def talk(assistant, *lines, sender="visitor"):
    async def conversation():
        return [await assistant.say(sender, line) for line in lines]

    return asyncio.run(conversation())


@pytest.mark.parametrize("name", situations())
def test_the_papers_question_word_for_word(assistant_for, name):
    printed = situations()[name]
    assistant = assistant_for(printed.scenario, start=printed.start, seed=0)
    asyncio.run(assistant.press("visitor", Question("command", action=printed.action)))
    (reply,) = talk(assistant, printed.question)
    if printed.foil:
        assert reply.question == Question("why_not", foil=printed.foil)
    else:
        assert reply.question == Question("why", action=printed.action)
    assert {printed.action, printed.foil} - {None} <= set(reply.chances)


def test_the_main_job(assistant_for):
    assistant = assistant_for(start="3,0", seed=4)
    _, reply = talk(assistant, "go on", "why you did not move to the east?")
    line = reply.to_json()
    assert line["text"].startswith("I did not move to the east because it has a 0% probability")
    assert line["state"] == "3,1"
    assert (
        line["move"].items()
        >= {"from": "3,0", "action": "south", "to": "3,1", "cause": "best"}.items()
    )
    assert line["chances"] == {"east": 0, "south": pytest.approx(0.947, abs=0.001)}


@pytest.mark.parametrize(
    ("text", "helps"),
    [
        ("", "go on"),
        ("  \t ", "go on"),
        ("zzzz qwrtp", "go on"),
        ("🤖🎉", "go on"),
        ("\udcff\x00", "go on"),
        ("/step", "plain words"),
        (' /reset{"conversation": "x"}', "plain words"),
        ("go north", "I can move to the left"),
        ("go on " * 334, "2,000 characters"),
    ],
)
def test_bad_input_gets_help_and_changes_nothing(assistant_for, text, helps):
    assistant = assistant_for("navigation")
    before = asyncio.run(assistant.look("visitor"))
    (reply,) = talk(assistant, text)
    assert helps in reply.text
    assert (reply.episode, reply.settings) == (before.episode, before.settings)


@settings(max_examples=40)
@given(st.text(max_size=80))
def test_any_text_gets_an_answer(assistant_for, text):
    (reply,) = talk(assistant_for(), text)
    assert reply.text


def test_every_suggestion_is_understood_as_meant(assistant_for):
    meant = {
        "Why did you fail": "history", "Why did you succeed": "history", "Why did you": "why",
        "Why didn't": "why_not", "What if you never": "chance", "What if": "what_if",
        "Go on": "step", "Start again": "reset", "Tell me more": "more", "How sure": "confidence",
        "What is your plan": "plan", "What are your chances": "chance", "What could": "risk",
        "How long": "duration", "What is the shortest": "duration", "How often": "chance",
        "Which place": "risk", "Could you do": "confidence", "What would make": "when",
        "Which move": "history", "Was it luck": "history", "Did that hurt": "history",
    }  # fmt: skip
    script = ["Where are you?", "Go on", "Why?", "What is your plan?", "Go on", "Go on", "Go on"]
    for scenario in ("island", "navigation", "arm"):
        assistant = assistant_for(scenario, seed=2)
        for suggestion in {s for reply in talk(assistant, *script) for s in reply.suggestions}:
            question = asyncio.run(assistant.parse(suggestion))
            kind = next(kind for start, kind in meant.items() if suggestion.startswith(start))
            assert (question.kind, question.alternatives) == (kind, ()), suggestion


def test_a_follow_up_and_a_change_of_manner_in_words(assistant_for):
    lines = ["go on", "why not east?", "and west?", "use Q-values", "use the memory estimator"]
    *_, follow_up, technical, memory = talk(assistant_for(start="3,0", seed=4), *lines)
    assert (follow_up.question.kind, follow_up.question.foil) == ("why_not", "west")
    assert "Q-value of" in technical.text
    assert "I estimate" in memory.text


def test_visitors_have_robots_of_their_own_and_overlapping_messages_take_turns(assistant_for):
    assistant = assistant_for(start="0,0")

    async def crowd():
        orders = [("a", "go east"), ("b", "go south")] * 3
        await asyncio.gather(*(assistant.say(sender, text) for sender, text in orders))
        return [(await assistant.look(sender)).episode.state for sender in "ab"]

    assert asyncio.run(crowd()) == ["3,0", "0,3"]


def test_after_a_switch_words_mean_what_they_do_in_the_new_world(assistant_for):
    assistant = assistant_for("island", start="1,1")
    assert talk(assistant, "what if you went left?")[0].question.action == "west"
    asyncio.run(assistant.switch("visitor", "navigation"))
    assert talk(assistant, "what if you went left?")[0].question.action == "left"


def test_a_tracker_does_not_grow_with_the_conversation(assistant_for):
    assistant = assistant_for()

    def events():
        return len(asyncio.run(assistant.agent.tracker_store.retrieve("visitor")).events)

    talk(assistant, "where are you?")
    after_one = events()
    talk(assistant, *["where are you?"] * 10)
    assert events() == after_one


def test_an_actions_error_reaches_the_door_and_the_conversation_survives(assistant_for):
    assistant = assistant_for(start="1,1")
    talk(assistant, "go east")
    with pytest.raises(UserError, match="Did you mean 'island'"):
        asyncio.run(assistant.switch("visitor", "iland"))
    assistant.settings = replace(assistant.settings, start="0,0")
    assert asyncio.run(assistant.look("visitor")).episode.state == "2,1"


@pytest.mark.parametrize(
    "text", ["what if you start again?", "can you be reset?", "are you able to go west?"]
)
def test_a_question_about_an_order_is_not_obeyed(assistant_for, text):
    moved, reply = talk(assistant_for(start="1,1"), "go south", text)
    assert reply.episode == moved.episode


@pytest.mark.parametrize(
    ("scenario", "text", "holds"),
    [
        ("island", "why did you go south at (1, 1)?", {"place": "1,1", "action": "south"}),
        ("island", "what if you hadn't gone south?", {"topic": "negated", "which": -1}),
        ("island", "what were your chances at the start?", {"kind": "chance", "which": 1}),
        ("island", "go east 10 times", {"then": ("east",) * 9}),
        ("arm", "drop it on the right table", {"action": "drop", "side": "right"}),
    ],
)
def test_a_place_a_time_or_a_negation_is_not_lost(assistant_for, scenario, text, holds):
    assert vars(asyncio.run(assistant_for(scenario).parse(text))).items() >= holds.items()
