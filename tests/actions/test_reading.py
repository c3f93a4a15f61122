from typing import get_args

import pytest
from ruamel.yaml import YAML

from actions.language.reading import question_from
from actions.question import Kind, Question
from tests.support import ROOT


def parsed(intent, *moves, **more):
    entities = [{"entity": "move", "value": value, "role": role} for value, role in moves]
    return {"intent": {"name": intent}, "entities": entities, **more}


def test_the_domains_intents_reach_every_kind():
    intents = YAML(typ="safe").load(ROOT / "bot" / "domain" / "nlu.yml")["intents"]
    questions = {intent: question_from(parsed(intent)) for intent in intents}
    assert {question.kind for question in questions.values()} == set(get_args(Kind))
    assert [name for name, each in questions.items() if each.topic == "unclear"] == ["nlu_fallback"]


@pytest.mark.parametrize("parse_data", [{}, {"intent": {"name": None}}, parsed("restart")])
def test_an_unknown_intent_is_unclear(parse_data):
    assert question_from(parse_data) == Question("out_of_scope", topic="unclear")


def test_a_move_with_no_role_is_the_action():
    assert question_from(parsed("command", ("east", None))) == Question("command", "east")


def test_half_of_an_order_is_not_carried_out():
    order = parsed("command", ("left", "action"), lacking="jump")
    assert question_from(order) == Question("command", lacking="jump")


def test_alternatives_are_questions_too():
    unsure = parsed("what_if", ("east", "action"), alternatives=[parsed("step")])
    assert question_from(unsure) == Question("what_if", "east", alternatives=(Question("step"),))
