from typing import get_args

import pytest

from actions.question import Term
from bot.nlu.keywords import concern_in, is_plain, term_in


@pytest.mark.parametrize("term", get_args(Term))
def test_every_term_is_found_by_its_own_name(term):
    assert term_in(f"What does {term.replace('_', '-').upper()} mean?") == term


@pytest.mark.parametrize(
    ("text", "term"),
    [
        ("what is the learning-based probability", "learning"),
        ("what's reinforcment learning", "reinforcement"),
        ("94.7% of what?", "probability"),
        ("what is 2,1", "coordinates"),
        ("what is a statement", None),
    ],
)
def test_the_narrowest_whole_word_is_the_term(text, term):
    assert term_in(text) == term


def test_a_concern_depends_on_the_intent():
    assert concern_in("did you slip, or was it on purpose?", "history") == "slip"
    assert concern_in("why did you fall?", "why_ended") == "failure"
    assert concern_in("go east and fall", "command") is None


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("Did you go south?", True),
        ("did you go south into the sea", False),
        ("did you go south twice", False),
        ("did you go south three steps", False),
        ("did you go south first", False),
    ],
)
def test_a_question_that_asks_more_than_the_move_is_not_plain(text, plain):
    assert is_plain(text, [(11, 16)]) == plain
