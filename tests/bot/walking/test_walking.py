"""The walking dialogue, with real Rasa and the virtual Nao."""

import asyncio
import math
from contextlib import ExitStack

import pytest

from actions.question import Question
from bot.voice.embodiment import embodied
from bot.voice.keyboard import AtKeyboard
from bot.voice.options import EmbodimentOptions
from bot.walking import dialogue as walking
from bot.walking import sentences
from bot.walking.gaze import bearing_of_door
from robot_bridge.nao.legs import Halt
from tests.virtual_nao import virtual_nao


class Lab:
    def __init__(self, nao, dialogue, faults):
        self.nao, self.dialogue, self.faults = nao, dialogue, faults
        self.loop = asyncio.new_event_loop()

    def say(self, text, sender="ada", **how):
        return self.finish(self.dialogue.say(sender, text, **how))

    def finish(self, turn):
        return self.loop.run_until_complete(turn)

    def set_off(self):
        """A turn whose walk is under way, and stays so: the robot slows to a crawl."""
        self.nao.tell("pace 0.1")
        turn = self.loop.create_task(self.dialogue.say("ada", "go left"))
        self.finish(asyncio.to_thread(self.nao.until, "walks"))
        return turn


@pytest.fixture
def lab(assistant_for):
    with ExitStack() as parts:
        nao = parts.enter_context(virtual_nao(speed=1000))
        faults = []
        options = EmbodimentOptions(nao=nao.url, walk=True)
        body = embodied(
            assistant_for("nao", seed=0, explore=0.0), options, faults.append, crowd=True
        )
        lab = Lab(nao, parts.enter_context(body).dialogue, faults)
        yield lab
        lab.loop.close()


def assert_did_not_arrive(lab, reply, reason):
    assert reason in reply.text
    assert "put me back" in reply.text.casefold()
    assert (reply.episode.moves, reply.moved) == ((), False)
    assert len(lab.nao.happened("stops")) == 1


def test_an_episode_ends_at_the_table_and_the_next_begins_once_it_is_put_back(lab):
    replies = [lab.say("take a step") for _ in range(3)]
    assert lab.nao.pose() == (1.2, 0, 0)
    assert replies[-1].episode.ending == "success"
    assert replies[-1].question.kind == "step"
    assert "put me back at the start" in replies[-1].text.casefold()
    assert sentences.CARRY_ME in lab.say("start again").text
    for words in ("go on", "go on", "/back", "I have put you back", "go on"):
        reply = lab.say(words)
    assert reply.text.startswith("I cannot walk now: I have not felt anyone carry me back.")
    assert lab.nao.pose() == (1.2, 0, 0)
    lab.nao.tell("place")
    assert lab.say("go right").episode.state == "front_right"
    assert lab.nao.pose() == (0, -0.6, -90)


def test_a_move_is_announced_before_it_is_walked(lab):
    lab.say("go left")
    lab.nao.pose()
    events = [line["event"] for line in lab.nao.events.seen]
    assert events.index("says") < events.index("walks")


def test_a_move_into_a_wall_or_out_of_the_rooms_is_not_walked(lab):
    assert lab.say("go straight").episode.state == "start"
    assert lab.nao.happened("walks") == []
    lab.say("go left")
    reply = lab.say("go left")
    assert sentences.LEAVES in reply.text
    assert reply.episode.ending == "failure"
    assert lab.nao.pose() == (0, 0.6, 90)


def test_a_spoken_command_waits_for_a_yes(lab):
    for words in ("Come on, let's keep going.", "Go on.", "Go on.", "Go left.", "No.", "Go right."):
        assert not lab.say(words, spoken=True).moved
    assert lab.nao.happened("walks") == []
    assert lab.say("Yes.", spoken=True).episode.state == "front_right"
    assert lab.nao.pose() == (0, -0.6, -90)


@pytest.mark.parametrize(
    ("sender", "words"), [("ada", "stop"), ("bystander", "Stop!"), ("ada", "can you stop?")]
)
def test_anyone_can_stop_it_and_it_goes_on_from_there(lab, sender, words):
    turn = lab.set_off()
    assert lab.say(words, sender).question.kind == "stop"
    assert_did_not_arrive(lab, lab.finish(turn), "you told me to stop")
    lab.nao.tell("pace 1000")
    assert lab.say("go left").episode.state == "front_left"
    assert lab.nao.pose() == (0, 0.6, 90)


def test_stop_also_cancels_a_move_that_was_waiting(lab):
    turn = lab.set_off()
    waiting = lab.loop.create_task(lab.dialogue.press("ada", Question("step")))
    lab.say("stop")
    assert not lab.finish(turn).moved
    assert not lab.finish(waiting).moved
    assert len(lab.nao.happened("walks")) == 1


@pytest.mark.parametrize(("order", "reason"), [("touch", "touched my head"), ("fall", "fell over")])
def test_a_walk_that_fails_is_not_counted(lab, order, reason):
    turn = lab.set_off()
    lab.nao.tell(order)
    assert_did_not_arrive(lab, lab.finish(turn), reason)


def test_after_a_fall_it_announces_no_move_and_tells_the_truth(lab):
    turn = lab.set_off()
    lab.nao.tell("fall")
    lab.finish(turn)
    assert lab.say("go on").text.startswith("I cannot walk now: I am lying down.")
    assert lab.say("why did you fall?").text == sentences.FALL
    assert lab.say("what is your goal?").text != sentences.FALL
    assert sum(text.startswith("I am going") for text in lab.nao.said()) == 1
    lab.nao.tell("place")
    lab.say("start again")
    assert lab.say("why did you fall?").text != sentences.FALL


def test_the_operators_word_at_the_keyboard_stands_in_for_a_lift(lab):
    lab.say("go left")
    lab.say("start again")
    keyboard = AtKeyboard(lab.dialogue)
    lab.finish(keyboard.say("ada", "/back", spoken=True))
    assert not lab.say("go left").moved
    assert "standing in the first room" in lab.finish(keyboard.say("ada", "/back")).text
    assert lab.say("go left").moved


def test_a_robot_that_fell_before_its_first_move_is_stood_up_only_once(lab):
    lab.finish(lab.dialogue.look("ada"))
    lab.nao.tell("fall")
    lab.nao.tell("place")
    assert lab.say("go left").episode.state == "front_left"


def test_a_move_whose_request_has_failed_is_neither_announced_nor_walked(lab):
    async def abandoned():
        walking.REQUEST.set(request := Halt())
        request("the request failed")
        return await lab.dialogue.say("ada", "go left")

    assert not lab.finish(abandoned()).moved
    assert lab.nao.happened("walks") == []
    assert not any(text.startswith("I am going") for text in lab.nao.said())


def test_a_yes_that_is_heard_long_after_the_offer_moves_nothing(lab, monkeypatch):
    lab.say("Go left.", spoken=True)
    monkeypatch.setattr(walking, "OFFER_SECONDS", -math.inf)
    lab.finish(asyncio.to_thread(lab.nao.until, "looks", degrees=0))
    lab.finish(asyncio.sleep(0.2))
    assert not lab.say("Yes.", spoken=True).moved
    assert lab.nao.happened("walks") == []


def test_it_looks_at_the_door_that_it_speaks_of_and_text_moves_nothing(lab):
    for words, degrees in [("what if you go right?", -80), ("go left", 80)]:
        lab.say(words)
        assert lab.nao.until("looks")["degrees"] == degrees
        assert lab.nao.until("looks")["degrees"] == 0
    bearings = {
        words: bearing_of_door(lab.say(words))
        for words in ("what if you go right?", "what if you go straight?", "hello ^look(90)")
    }
    assert list(bearings.values()) == [pytest.approx(-math.pi / 2), None, None]
    assert abs(bearing_of_door(lab.say("why did you go left?"))) == pytest.approx(math.pi)


def test_a_visitor_who_leaves_mid_walk_stops_it(lab):
    lab.set_off().cancel()
    assert lab.say("where are you?").episode.state == "start"
    assert len(lab.nao.happened("stops")) == 1


def test_the_conversation_outlives_the_robot(lab):
    lab.say("go left")
    lab.nao.lose_power()
    assert "I lost my connection" in lab.say("go right").text
    assert any("Nao at tcp://127.0.0.1" in fault for fault in lab.faults)
    with virtual_nao(port=lab.nao.port) as restarted:
        for _ in range(2):
            assert "carry me back" in lab.say("go right").text
        restarted.tell("place 0 0.6 90")
        moves = lab.say("go right").episode.moves
        assert [move.after for move in moves] == ["front_left", "back_left"]
        assert restarted.pose() == (0.6, 0.6, 0)


def test_only_one_conversation_drives(lab):
    turn = lab.set_off()
    other = lab.say("go right", "bob")
    assert other.episode.state == "front_right"
    assert "only on your screen: another visitor" in other.text
    assert not turn.done()
    lab.nao.tell("pace 1000")
    lab.finish(turn)
    assert "only on your screen" in lab.say("go left", "bob").text
    assert lab.nao.pose() == (0, 0.6, 90)
    assert not any("right" in text for text in lab.nao.said())


def test_two_who_ask_at_once_do_not_both_drive(lab):
    async def both():
        say = lab.dialogue.say
        return await asyncio.gather(say("ada", "go left"), say("bob", "go right"))

    assert ["your screen" in reply.text for reply in lab.finish(both())] == [False, True]
    assert lab.nao.pose() == (0, 0.6, 90)


def test_an_idle_driver_gives_way_to_one_who_starts_from_the_start(lab, monkeypatch):
    lab.say("go left")
    lab.say("go right", "bob")
    monkeypatch.setattr(walking, "IDLE_SECONDS", 0)
    lab.say("where are you?")
    assert 'say "start again"' in lab.say("go left", "bob").text
    lab.say("start again", "bob")
    lab.nao.tell("place")
    lab.say("go right", "bob")
    assert "only on your screen" in lab.say("go right").text
    assert lab.nao.pose() == (0, -0.6, -90)


def test_another_scenario_is_never_walked(lab):
    lab.finish(lab.dialogue.switch("ada", "navigation"))
    assert "no floor for this scenario" in lab.say("go left").text
    assert lab.nao.happened("walks") == []


def test_a_whole_episode_succeeds_with_a_real_naos_drift(assistant_for):
    with virtual_nao("--drift", 1, speed=1000) as nao:
        options = EmbodimentOptions(nao=nao.url, walk=True)
        with embodied(assistant_for("nao", seed=0, explore=0.0), options, print) as body:
            lab = Lab(nao, body.dialogue, [])
            assert [lab.say("go on") for _ in range(3)][-1].episode.ending == "success"
        assert nao.pose()[:2] == pytest.approx((1.2, 0), abs=0.06)
        assert len(nao.happened("rests")) == 1


def test_the_driver_does_not_wait_behind_the_answers_to_a_crowd(assistant_for):
    with virtual_nao(speed=1) as nao:
        nao.tell("pace 1000")
        options = EmbodimentOptions(nao=nao.url, walk=True)
        with embodied(assistant_for("nao"), options, print, crowd=True) as body:
            lab = Lab(nao, body.dialogue, [])
            for visitor in range(6):
                lab.say("what can you do?", str(visitor))
            assert lab.say("go left").moved
            body.speaker.hush()
        assert nao.said()[1] == "I am going to move to the left."
