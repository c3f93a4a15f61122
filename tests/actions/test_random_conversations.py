"""Whatever is asked, in whatever order: the numbers are the facts, and questions move nothing."""

import re
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from actions.conversation import Conversation
from actions.question import MOVING, Kind, Preferences, Question, Term
from policies.core.chance import ESTIMATOR_NAMES
from tests.actions.visitor import Visitor, sentence_count

PERCENT = re.compile(r"(under|over|less than an?|more than an?|about(?: an?)?)? ?(\d+(?:\.\d)?)%")
Q_VALUE = re.compile(r"Q-value(?: of)? (-?\d+(?:\.\d+)?)")
FREQUENT = ["step", "step", "step", "command", "why", "why", "why_not", "why_not", "what_if"]
TOPICS = {
    "history": ["ending"],
    "goal": ["whereabouts"],
    "chance": ["options"],
    "confidence": ["meaning"],
    "more": ["repeat"],
    "out_of_scope": ["meaning", "identity", "training", "undo", "praise", "criticism"],
}
CONCERNS = {
    "why": ["slip"],
    "why_not": ["other_side"],
    "history": ["slip", "cause", "failure", "outcome"],
    "what_if": ["failure"],
}


@st.composite
def questions(draw, actions):
    kind = draw(st.sampled_from([*FREQUENT, *FREQUENT, *get_args(Kind)]))
    move = st.sampled_from(actions)
    named = {}
    if kind in ("why", "why_not", "what_if", "history", "when", "command"):
        named["action"] = draw(move | st.none())
        named["which"] = draw(st.sampled_from([None, None, None, -1, -2, 1, -7]))
    if kind == "why_not":
        named["foil"] = draw(move | st.none())
    if named.get("foil") or (named.get("action") and kind in ("what_if", "command")):
        named["then"] = tuple(draw(st.lists(move, max_size=2)))
    named["topic"] = draw(st.sampled_from([None, *TOPICS.get(kind, ())]))
    named["concern"] = draw(st.sampled_from([None, None, *CONCERNS.get(kind, ())]))
    if named["topic"] == "meaning":
        named["term"] = draw(st.sampled_from([None, *get_args(Term)]))
    if kind == "step":
        named["count"] = draw(st.sampled_from([None, None, 2, 6]))
    if kind == "style":
        named["preferences"] = Preferences(
            draw(st.sampled_from([None, "human", "technical"])),
            draw(st.sampled_from([None, "lay", "expert"])),
            draw(st.sampled_from([None, *ESTIMATOR_NAMES])),
            draw(st.sampled_from([None, "goal", "state", "mixed"])),
        )
    return Question(kind, **named)


def says(hedge, number, probability):
    """Whether "about 70%" or "87.3%" is a fair way to say this probability."""
    said, true = float(number), 100 * probability
    if hedge.startswith(("under", "less")):
        return 0 < true < said
    if hedge.startswith(("over", "more")):
        return said < true < 100
    if said in (0, 100):
        return said == true
    return abs(said - true) <= (5 if hedge else 0.05 if "." in number else 0.5) + 1e-9


def check_numbers(visitor, reply):
    spoken = PERCENT.findall(reply.text)
    for hedge, number in spoken:
        assert any(says(hedge, number, p) for p in reply.chances.values()), reply.text
    for probability in reply.chances.values():
        assert any(says(hedge, number, probability) for hedge, number in spoken), reply.text
    for number in Q_VALUE.findall(reply.text) if reply.question.topic != "repeat" else ():
        known = [figure.q for figure in reply.figures if figure.q is not None]
        assert any(abs(float(number) - q) <= 0.0005 for q in known), reply.text

    question, episode = reply.question, reply.episode
    if question.kind in ("why", "why_not") and reply.figures and episode.moves:
        which = question.which or -1
        index = which - 1 if which > 0 else len(episode.moves) + which
        assert reply.figures[0].actions == (episode.moves[index].action,)
        assert len({f.chance.estimator for f in reply.figures if f.chance}) <= 1
        for figure in reply.figures:
            if figure.chance and len(figure.actions) == 1:
                asked = (episode.before(index), *figure.actions, figure.chance.estimator)
                true = visitor.robot.chance(*asked).probability
                assert reply.chances.get(figure.name, true) == true
        if episode.moves[index].cause != "best":
            assert "because it has" not in reply.text
        if reply.settings.reasons != "state":
            assert spoken or "Q-value" in reply.text or "untried" in reply.text


@pytest.mark.parametrize("scenario", ["island", "navigation", "arm"])
@settings(max_examples=60)
@given(
    data=st.data(),
    seed=st.integers(0, 999),
    slip=st.sampled_from([0, 0.3]),
    explore=st.sampled_from([0, 0.1, 0.6]),
)
def test_every_number_equals_its_fact_and_no_question_moves(scenario, data, seed, slip, explore):
    visitor = Visitor(scenario, seed, slip=slip, explore=explore)
    for question in data.draw(st.lists(questions(visitor.robot.actions), min_size=8, max_size=25)):
        before = visitor.episode
        reply = visitor.ask(question)
        if question.kind not in MOVING:
            assert visitor.episode == before
            assert not reply.moved
        check_numbers(visitor, reply)
        if reply.question.kind != "more":
            assert 1 <= sentence_count(reply.text) <= 2, reply.text
        assert "None" not in reply.text
        assert Conversation.from_slot(visitor.conversation.to_slot()) == visitor.conversation
