"""It says what its terms mean, and how it really learned."""

from dataclasses import replace
from typing import get_args

import pytest

from actions.facts import TrainingInfo
from actions.language import vocabulary_of
from actions.question import Term
from actions.settings import Settings
from actions.wording import phrased
from policies.assembly import trained_agent
from policies.scenarios.loader import load_scenario
from tests.actions.visitor import Visitor, sentence_count


@pytest.mark.parametrize("term", get_args(Term))
def test_every_term_has_a_short_meaning(term):
    reply = Visitor().ask("out_of_scope", topic="meaning", term=term)
    assert reply.facts["term"] == term
    assert sentence_count(reply.text) == 2


def test_rooms_have_no_coordinates():
    answer = Visitor("navigation").text("out_of_scope", topic="meaning", term="coordinates")
    assert answer.startswith("A state is")


def test_it_tells_the_training_that_it_really_had(tmp_path):
    file = tmp_path / "strip.yml"
    file.write_text("world: {grid: S..G}\nagent: {train: {algorithm: q-learning, episodes: 50}}\n")
    scenario = load_scenario(str(file))
    trained_agent(scenario, retrain=replace(scenario.training, episodes=70))
    answer = Visitor(file).text("out_of_scope", topic="training")
    assert "over 70 practice runs" in answer
    assert "Q-learning" in answer


def test_a_loaded_agent_claims_no_training(tmp_path):
    (tmp_path / "q.json").write_text("[[0, 0, 1, 0], [0, 0, 0, 0]]")
    file = tmp_path / "loaded.yml"
    file.write_text("world: {grid: SG}\nagent: {q_table: q.json}\n")
    assert "made elsewhere" in Visitor(file).text("out_of_scope", topic="training")


def test_a_planned_agent_does_not_claim_to_have_practised():
    scenario = Visitor().robot.scenario
    text, _ = phrased(TrainingInfo("value-iteration", 100), vocabulary_of(scenario), Settings())
    assert "value iteration" in text
    assert "trial and error" not in text
