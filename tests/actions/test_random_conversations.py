"""Whatever is asked, in whatever order: the numbers are the facts, and questions move nothing."""

from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from actions.dialogue.conversation import Conversation
from actions.language import vocabulary_of
from actions.question import MOVING, Kind, Preferences, Question, Term
from policies.core.chance import ESTIMATOR_NAMES
from tests.actions.listener import said_of
from tests.actions.visitor import Visitor, sentence_count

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


def check_each_number_is_said_of_its_own_fact(reply, percentages, q_values):
    chances = reply.chances
    assert {name for name, _, _ in percentages} == set(chances), reply.text
    for name, hedge, number in percentages:
        assert says(hedge, number, chances[name]), (name, reply.text)
    q = {figure.name: figure.q for figure in reply.figures}
    for name, number in q_values:
        assert abs(float(number) - q[name]) <= 0.0005, (name, reply.text)
    for figure in reply.figures:
        if figure.name in chances:
            assert chances[figure.name] == figure.chance.probability


def check_no_figure_is_missing(reply, q_values):
    """Each move in the answer gets its Q-value or its chance, as the style says."""
    question, settings = reply.question, reply.settings
    if question.foil:
        assert (question.foil, *question.then) in [figure.actions for figure in reply.figures]
    facts = reply.facts.get("again") or reply.facts
    if question.kind in ("risk", "duration", "plan") or facts.get("reason_alone"):
        return
    of_endings = "probability is" in reply.text  # An ending has a chance, but no Q-value.
    for figure in reply.figures:
        if settings.style == "technical" and figure.q is not None and not of_endings:
            assert figure.name in dict(q_values), (figure.name, reply.text)
        elif figure.chance:
            assert figure.name in reply.chances, (figure.name, reply.text)
        else:
            assert "untried" in reply.text


def check_the_figures_are_the_robots(robot, reply):
    question, episode = reply.question, reply.episode
    if question.kind in ("why", "why_not") and episode.moves:
        which = question.which or -1
        index = which - 1 if which > 0 else len(episode.moves) + which
        assert reply.figures[0].actions == (episode.moves[index].action,)
        assert len({f.chance.estimator for f in reply.figures if f.chance}) <= 1
        if episode.moves[index].cause != "best":
            assert "because it has" not in reply.text
        episode = episode.before(index)
    elif question.kind not in ("what_if", "chance", "risk") or question.which or episode.ending:
        return
    for figure in reply.figures:
        if figure.chance and len(figure.actions) == 1:
            assert figure.chance == robot.chance(episode, *figure.actions, figure.chance.estimator)
        elif figure.chance:
            assert figure.chance == robot.outlook(episode, figure.actions).success
        if figure.q is not None:
            assert figure.q == robot.q(episode)[figure.actions[0]]
    outlook = robot.outlook(episode, reply.figures[0].actions)
    endings = {"failure": outlook.failure, "timeout": outlook.timeout}
    owed = {"failure"} if question.concern == "failure" else set()
    if question.kind == "risk" and any(endings.values()):
        owed = {max(endings, key=endings.get)}
    for name in owed | (endings.keys() & reply.chances.keys()):
        assert reply.chances.get(name) == endings[name], (name, reply.text)


def check_numbers(visitor, reply):
    percentages, q_values = said_of(reply, vocabulary_of(visitor.robot.scenario))
    check_each_number_is_said_of_its_own_fact(reply, percentages, q_values)
    if reply.figures:
        check_no_figure_is_missing(reply, q_values)
        check_the_figures_are_the_robots(visitor.robot, reply)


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
        before, said = visitor.episode, visitor.conversation.said
        reply = visitor.ask(question)
        if question.kind not in MOVING:
            assert visitor.episode == before
            assert not reply.moved
        if reply.question.topic == "repeat" and said.text and not visitor.conversation.offered:
            assert (reply.text, reply.chances) == (said.text, said.chances)
        else:
            check_numbers(visitor, reply)
        if reply.question.kind != "more":
            assert 1 <= sentence_count(reply.text) <= 2, reply.text
        assert "None" not in reply.text
        assert Conversation.from_slot(visitor.conversation.to_slot()) == visitor.conversation
