"""The analyser, against synthesised tunes in a room with echo and noise."""

import functools

import numpy as np
import pytest

from lampd.bench.music.detection import TEMPOS, count_beats
from lampd.bench.music.tunes import Tune, played_in_room, tune
from lampd.bench.room_noise import as_pcm
from lampd.speech.audio.chunks import ChunkAnalyser
from lampd.speech.audio.music.analyser import MusicAnalyser
from lampd.speech.audio.samples import RATE_HZ, read_audio
from tests.support.voice import encode

SECONDS = np.arange(12 * RATE_HZ) / RATE_HZ
HISS = np.random.RandomState(1).normal(size=len(SECONDS))
NOISES = {
    "nothing": 0 * HISS,
    "faint hiss": 0.0003 * HISS,
    "loud hiss": 0.1 * HISS,
    "rumble": np.convolve(0.002 * HISS, np.exp(-np.arange(400) / 80), "same"),
    "hum with an offset": 0.1 + 0.02 * np.sin(2 * np.pi * 50 * SECONDS) + 0.0005 * HISS,
}
DRUMMED = [(style, tempo) for style in TEMPOS for tempo in TEMPOS[style] if style != "strings"]


@functools.cache
def in_a_room(style, tempo):
    return played_in_room(tune(style, tempo, 3))


def steps_of(*parts):
    return MusicAnalyser().hear(np.concatenate(parts).astype(np.float32))


@pytest.mark.parametrize(("style", "tempo"), DRUMMED)
def test_beats_are_found_as_they_fall_and_few_are_invented(style, tempo):
    beats, found, false = count_beats(in_a_room(style, tempo))
    assert beats >= 8
    assert found >= beats - 1
    assert false <= 1


def test_music_with_no_beat_is_followed_by_its_level():
    assert count_beats(in_a_room("strings", 80)).false <= 2
    steps = steps_of(in_a_room("strings", 80).samples)[120:]
    assert min(step.presence for step in steps) == 1
    assert np.ptp([step.level for step in steps]) > 0.3


def test_a_loudspeaker_with_no_bass_still_has_a_beat():
    samples, beats_s = in_a_room("rock", 120)
    pitch = 1j * np.fft.rfftfreq(len(samples), 1 / RATE_HZ) / 300
    thin = np.fft.irfft(np.fft.rfft(samples) * (pitch / (1 + pitch)) ** 3).astype(np.float32)
    beats, found, false = count_beats(Tune(thin, beats_s))
    assert (found >= beats - 1, false) == (True, 0)


def test_what_is_found_does_not_depend_on_what_comes_later():
    samples = in_a_room("house", 128).samples[: 300 * 256]
    analyser = MusicAnalyser()
    live = [step for block in samples.reshape(-1, 256) for step in analyser.hear(block)]
    assert [(s.level, s.begins_beat) for s in live] == [
        (s.level, s.begins_beat) for s in steps_of(samples)
    ]


def test_quiet_and_loud_music_look_alike():
    samples = in_a_room("rock", 120).samples
    loud, quiet = (steps_of(as_pcm(samples * gain) / 32768) for gain in (1.9, 0.02))
    assert np.mean([step.level for step in loud]) > 0.25
    assert np.mean([np.abs(a.bands - b.bands) for a, b in zip(loud, quiet, strict=True)]) < 0.02


def test_the_gain_recovers_when_the_music_is_turned_down():
    samples = in_a_room("house", 128).samples
    steps = steps_of(samples, *[samples / 10] * 3)
    first, last = steps[80 : len(steps) // 4], steps[-len(steps) // 4 :]
    assert sum(step.begins_beat for step in last) >= 11
    assert np.mean([s.level for s in last]) > 0.8 * np.mean([s.level for s in first])


@pytest.mark.parametrize("noise", NOISES)
def test_a_rooms_noise_is_silence(noise):
    assert not any(step.presence or step.begins_beat for step in steps_of(NOISES[noise]))


@pytest.mark.parametrize("before", ["music", "quiet"])
def test_it_settles_when_the_music_ends_or_a_fan_starts(before):
    fan = NOISES["rumble"]
    sound = tune("house", 128, 2).samples if before == "music" else fan[:RATE_HZ] / 30
    steps = steps_of(sound, fan)
    assert max(step.presence for step in steps) == 1
    assert not any(step.presence or step.begins_beat for step in steps[-120:])


@pytest.mark.parametrize(("pitch_hz", "band"), [(60, 0), (700, 8), (6000, 15)])
def test_a_note_raises_its_own_band(pitch_hz, band):
    note = 0.1 * np.sin(2 * np.pi * pitch_hz * SECONDS[:RATE_HZ])
    bands = steps_of(NOISES["faint hiss"][:RATE_HZ], note + NOISES["faint hiss"][:RATE_HZ])[
        -1
    ].bands
    assert bands[band] > 0.8
    assert bands[np.abs(np.arange(16) - band) > 4].max() < 0.35


@pytest.mark.parametrize(("style", "tempo"), [("house", 128), ("rock", 120), ("piano", 110)])
def test_the_wake_word_is_heard_over_music_and_not_in_it(voice, style, tempo):
    music = in_a_room(style, tempo).samples
    name = read_audio(encode(voice.say("Hey Jarvis.")))
    music = music * name.std() / music.std() / 2  # 6 dB under the voice
    mixed = music + np.pad(name, (3 * RATE_HZ, len(music) - len(name) - 3 * RATE_HZ))
    assert any(chunk.wakes for chunk in ChunkAnalyser("hey_jarvis").hear(mixed))
    assert not any(chunk.perhaps_wakes for chunk in ChunkAnalyser("hey_jarvis").hear(music))
