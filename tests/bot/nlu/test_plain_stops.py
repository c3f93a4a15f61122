import pytest

from bot.nlu.stop import is_stop


@pytest.mark.parametrize("text", ["stop", " STOP!! ", "Stop, stop.", "please stop walking", "halt"])
def test_a_plain_stop_is_known_without_rasa(text):
    assert is_stop(text)


@pytest.mark.parametrize("text", ["", "don't stop", "why did you stop?", "stop using Q-values"])
def test_other_talk_of_stopping_is_left_to_rasa(text):
    assert not is_stop(text)
