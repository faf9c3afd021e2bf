import numpy as np
import pytest

from lampd.audio.endpointing import Endpointer, spoken_part


def loudness(chunk):
    return float(chunk.max())


def sound(*seconds):
    """Quiet and speech in turn, starting with quiet."""
    return np.concatenate(
        [np.full(round(16_000 * s), index % 2, np.float32) for index, s in enumerate(seconds)]
    )


def utterances(samples, piece=700):
    endpointer = Endpointer(loudness)
    pieces = np.split(samples, range(piece, len(samples), piece))
    return [utterance for piece in pieces for utterance in endpointer.feed(piece)]


def test_an_utterance_keeps_its_pre_roll_and_all_its_speech():
    for utterance in (*utterances(sound(5, 1, 5)), spoken_part(sound(5, 1, 5), loudness)):
        assert utterance.argmax() / 16_000 == pytest.approx(0.4, abs=0.04)
        assert utterance.sum() == 16_000
        assert len(utterance) < 1.8 * 16_000


@pytest.mark.parametrize(
    ("seconds", "spoken_s"),
    [
        ((0, 1, 1), [1]),
        ((1, 1, 0.4, 1, 1), [2]),
        ((1, 1, 0.8, 2, 1), [1, 2]),
        ((1, 0.001, 1), []),
        ((1, 35, 1, 1, 1), [1]),
    ],
)
def test_pauses_part_utterances_while_clicks_and_endless_talk_are_dropped(seconds, spoken_s):
    assert [utterance.sum() / 16_000 for utterance in utterances(sound(*seconds))] == spoken_s
