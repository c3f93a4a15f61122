import numpy as np
import pytest

from robot_bridge.audio import RATE, silence
from robot_bridge.hearing.utterances import Utterances, speech_in
from tests.sounds import spoken

TIME = np.arange(3 * RATE) / RATE


def cut(sound, size):
    utterances = Utterances()
    return [
        utterance
        for start in range(0, len(sound), size)
        for utterance in utterances.feed(sound[start : start + size])
    ]


def test_two_questions_are_cut_apart_the_same_whatever_the_size_of_buffer():
    sound = np.concatenate([spoken("Why did you go south?"), silence(1), spoken("No."), silence(1)])
    long, short = cut(sound, 2730)
    assert len(long) > len(short)
    assert np.square(long).sum() + np.square(short).sum() > 0.999 * np.square(sound).sum()
    for size in (100, len(sound)):
        assert [part.tolist() for part in cut(sound, size)] == [long.tolist(), short.tolist()]


def test_a_short_pause_does_not_end_a_question():
    first, second = (spoken(text)[4800:-4800] for text in ("Why south,", "and not east?"))
    assert len(cut(np.concatenate([first, silence(0.2), second, silence(1)]), 2730)) == 1


def test_endless_talk_is_cut_into_pieces_that_whisper_can_take():
    pieces = cut(np.tile(spoken("And so on and so forth")[4800:-4800], 20), 2730)
    assert pieces
    assert max(map(len, pieces)) < 30 * RATE


@pytest.mark.parametrize(
    "sound",
    [
        TIME[:0],
        0 * TIME,
        np.random.default_rng(0).normal(0, 0.1, len(TIME)),
        0.3 * np.sin(2 * np.pi * 50 * TIME) + 0.1 * np.sin(2 * np.pi * 150 * TIME),
        0.5 * np.sin(2 * np.pi * 440 * TIME),
        0.9 * (TIME % 0.5 < 0.002),
    ],
    ids=["empty", "silence", "hiss", "hum", "beep", "clicks"],
)
def test_noise_is_not_speech(sound):
    assert len(speech_in(sound.astype(np.float32))) == 0


def test_a_very_quiet_recording_is_still_heard():
    assert len(speech_in(spoken("Why not east?") / 200)) > RATE / 2


def test_a_question_is_drafted_early_in_its_pause_and_redrafted_if_the_speaker_goes_on():
    first, second = (spoken(text)[4800:-4800] for text in ("Why south,", "and not east?"))
    utterances = Utterances(drafts=True)
    assert utterances.feed(np.concatenate([first, silence(0.35)])) == []
    abandoned = utterances.draft
    assert utterances.feed(np.concatenate([second, silence(0.35)])) == []
    draft = utterances.draft
    assert len(draft) > len(abandoned) + len(second) / 2
    [final] = utterances.feed(silence(1))
    assert final is draft
