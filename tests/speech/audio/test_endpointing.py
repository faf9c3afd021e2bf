import numpy as np
import pytest

from lampd.speech.audio.endpointing import Utterance, spoken_part


def loudness(chunk):
    return float(chunk.max())


def sound(*seconds):
    """Quiet and speech in turn, starting with quiet."""
    return np.concatenate(
        [np.full(round(16_000 * s), index % 2, np.float32) for index, s in enumerate(seconds)]
    )


def gathered(*seconds):
    utterance, samples = Utterance(), sound(*seconds)
    for chunk in samples[: len(samples) // 512 * 512].reshape(-1, 512):
        utterance.add(chunk, loudness(chunk))
    return utterance


def test_an_utterance_keeps_its_pre_roll_and_all_its_speech():
    for utterance in (gathered(5, 1, 5).sound(), spoken_part(sound(5, 1, 5), loudness)):
        assert utterance.argmax() / 16_000 == pytest.approx(0.4, abs=0.04)
        assert utterance.sum() == 16_000
        assert len(utterance) < 1.8 * 16_000


def test_a_long_pause_is_measured_whole_and_kept_short():
    utterance = gathered(0, 1, 2, 1, 1.5)
    assert (utterance.sound().sum(), utterance.pause_s) == (32_000, pytest.approx(1.5, abs=0.07))
    assert utterance.length_s < 2.8


def test_a_click_is_no_speech_and_endless_talk_is_not_kept():
    assert not gathered(1, 0.001, 1).is_speech
    endless = gathered(1, 35, 0.5, 1, 1)
    assert (endless.is_too_long, len(endless.sound())) == (True, 0)
