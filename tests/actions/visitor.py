"""Holds a conversation with the actions, with no Rasa between."""

import re
from dataclasses import replace

from actions.dialogue.turn import Turn, report_walk, take_turn, welcome
from actions.language.questions import request_of
from actions.language.reading import requests_from
from actions.question import Question
from actions.robots import robot_for
from actions.settings import Settings
from bot.nlu.grammar import annotated


def labelled(label, text):
    """The request of a sentence that is tagged as the training examples are, with no model."""
    example = annotated(text, label, "")
    intent, _, detail = label.partition("/")
    entities = [
        {"entity": s.tag, "value": example.text[s.start : s.end], "start": s.start, "end": s.end}
        for s in example.spans
    ]
    parsed = {"intent": {"name": intent}, "detail": detail or None, "entities": entities}
    [request] = requests_from({**parsed, "words": example.text})
    return request


class Visitor:
    def __init__(self, scenario="island", seed=1, *, walk=False, spoken=False, **settings):
        self.turn = Turn(Settings(str(scenario), seed, **settings), walk=walk, spoken=spoken)
        self.robot = robot_for(self.turn.settings)
        _, self.conversation = welcome(self.turn, None)

    @property
    def episode(self):
        return self.conversation.episode

    @property
    def last(self):
        return self.episode.moves[-1]

    def ask(self, kind, may_move=True, **named):
        question = kind if isinstance(kind, Question) else Question(kind, **named)
        return self.request(request_of(question), may_move=may_move)

    def request(self, *requests, may_move=True):
        reply, self.conversation = take_turn(
            self.turn, self.conversation, requests, may_move=may_move
        )
        return reply

    def says(self, label, text):
        return self.request(labelled(label, text))

    def text(self, kind, **named):
        return self.ask(kind, **named).text

    def order(self, *actions):
        return self.ask("command", action=actions[0], then=actions[1:])

    def until(self, cause, slipped=False):
        """Restarts until the robot's first move has this cause."""
        for _ in range(500):
            self.ask("step")
            if (self.last.cause, self.last.slipped) == (cause, slipped):
                return
            self.ask("reset")
        raise AssertionError(f"No first move was {cause}")

    def report(self, fault=None):
        reply, self.conversation = report_walk(replace(self.turn, fault=fault), self.conversation)
        return reply


def sentence_count(text):
    return len(re.findall(r"""[.?]"?(?:\s|$)""", text))
