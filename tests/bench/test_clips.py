"""The shipped clips, and the room that they are played in."""

from collections import Counter

import numpy as np
import pytest

from lampd.bench.clips import (
    SPOKEN,
    UNTRAINED_VOICES,
    WITH_WAKE_WORD,
    even_sample,
    human_clips,
    spoken_clips,
)
from lampd.bench.room_noise import MARGIN_S, in_room
from lampd.errors import Unavailable
from lampd.speech.audio.samples import RATE_HZ
from lampd.training.speech.recordings import sources

CLIPS = spoken_clips()
MARGIN = round(MARGIN_S * RATE_HZ)


def test_the_index_and_the_files_agree():
    assert {clip.file for clip in CLIPS} == set(SPOKEN.glob("*.opus"))
    assert len(CLIPS) >= 200
    assert sum(clip.file.stat().st_size for clip in CLIPS) < 2_000_000
    lines = (SPOKEN / "sentences.txt").read_text().splitlines()
    assert {clip.text for clip in CLIPS} == {line for line in lines if line[0] not in "#["}


def test_the_wake_word_is_said_only_by_voices_that_were_not_trained_on():
    clips = spoken_clips(WITH_WAKE_WORD)
    assert {clip.file for clip in clips} == set(WITH_WAKE_WORD.glob("*.opus"))
    assert {clip.voice for clip in clips} == set(UNTRAINED_VOICES)
    assert {one.name for one in sources(None) if one.share}.isdisjoint(UNTRAINED_VOICES)


def test_a_sample_keeps_the_kinds_and_the_voices():
    sample = even_sample(CLIPS, 30)
    assert Counter(clip.kind for clip in sample) == {"command": 22, "free wish": 5, "other talk": 3}
    assert len({clip.voice for clip in sample}) >= 8
    assert even_sample(CLIPS, None) == even_sample(CLIPS, 9999) == CLIPS


def test_missing_recordings_are_named_with_their_cure(tmp_path):
    with pytest.raises(Unavailable, match="apt install pocketsphinx-testdata"):
        human_clips(tmp_path)
    with pytest.raises(Unavailable, match="Install lampd again"):
        spoken_clips(tmp_path)


def test_the_room_follows_its_seed():
    samples = CLIPS[0].samples()
    assert np.array_equal(in_room(samples, "a"), in_room(samples, "a"))
    assert not np.allclose(in_room(samples, "a"), in_room(samples, "b"), atol=0.01)


def test_the_room_has_noise_10_db_under_the_sound_and_an_echo_after_it():
    sound = np.random.RandomState(0).normal(0, 0.1, 3 * RATE_HZ).astype(np.float32)
    power = in_room(sound, "a") ** 2
    noise, both = power[:MARGIN].mean(), power[MARGIN:-MARGIN].mean()
    assert 10 * np.log10(both / noise - 1) == pytest.approx(10, abs=0.7)
    assert power[-MARGIN:][: RATE_HZ // 50].mean() > 2 * noise
