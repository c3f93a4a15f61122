"""The walking dialogue, with real Rasa and the virtual Nao."""

import asyncio
from contextlib import ExitStack

import pytest

from actions.question import Question
from bot.voice.embodiment import embodied
from bot.voice.options import EmbodimentOptions
from bot.walking import dialogue as walking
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
        body = embodied(assistant_for("nao", seed=0, explore=0.0), options, faults.append)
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
    lab.say("start again")
    assert "carry me back" in lab.say("go right").text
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
    assert walking.LEAVES in reply.text
    assert reply.episode.ending == "failure"
    assert lab.nao.pose() == (0, 0.6, 90)


def test_a_spoken_command_waits_for_a_yes(lab):
    for words in ("Go left.", "No.", "Go right."):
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
