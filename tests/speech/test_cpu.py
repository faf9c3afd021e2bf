"""Whisper on the CPU, with real weights."""

import numpy as np
import pytest

from lampd.bench.room_noise import in_room, with_margins
from lampd.daemon.assembly import build_transcriber, whisper_weights
from lampd.settings import load_settings
from lampd.speech.audio.samples import RATE_HZ, read_audio
from lampd.speech.conditioning import conditioned
from lampd.speech.whisper.stock import LAST_FRAME_FILE, ShortWhisper
from lampd.speech.whisper.tuned.model import TunedWhisper
from lampd.speech.whisper.weights import WhisperWeights
from lampd.training.word_error import word_errors
from lampd.words import plain_words
from tests.support.parts import one_at_a_time
from tests.support.sweeps import combinations
from tests.support.voice import encode

SHORT = ("Stop.", "Blue.", "Dimmer.", "Fifty percent.", "Make it warmer.", "Maximum brightness.")
"""Piper starts these on the first sample."""
LONG = (
    "Go from red to orange, from orange to yellow, from yellow to green, "
    "and from green back to red again."
)


def _noises():
    chance, time_s = np.random.RandomState(0), np.arange(5 * RATE_HZ) / RATE_HZ
    hiss = chance.normal(0, 0.1, len(time_s))
    return {
        "faint hiss": hiss / 10,
        "rumble": np.convolve(hiss, np.ones(40) / 10, "same"),
        "buzz": 0.2 * np.sign(np.sin(314 * time_s)),
        "clicks": 0.5 * (chance.rand(len(time_s)) > 0.9995),
        "bang": 2 * hiss * np.exp(-8 * time_s),
        "sweep": 0.3 * np.sin(2000 * time_s**2),
        "warble": 0.2 * np.sin(900 * time_s + 20 * np.sin(30 * time_s)) ** 3,
        "brushing": hiss * np.sin(9 * time_s) ** 2,
    }


NOISES = _noises()


@pytest.fixture
def cpu(transcriber):
    return transcriber


@pytest.fixture
def say(voice):
    return lambda text: read_audio(encode(voice.say(text)))


@pytest.fixture
def windows_s(cpu, monkeypatch):
    """The windows that the CPU has encoded, which is where its time goes."""
    encoded = []
    for kind in (TunedWhisper, ShortWhisper):

        def noting(self, utterance, window_s, real=kind.encode):
            encoded.append(window_s)
            return real(self, utterance, window_s)

        monkeypatch.setattr(kind, "encode", noting)
    return encoded


@pytest.fixture(scope="module")
def tiny(whisper):
    settings = load_settings({"LAMPD_WHISPER_MODEL": "openai/whisper-tiny"})
    with one_at_a_time("whisper"):
        whisper_weights(settings).fetch()
    return build_transcriber(settings)


@pytest.mark.parametrize("gain", [1, 1 / 150], ids=["loud", "quiet"])
def test_clear_commands_take_one_look_no_longer_than_they_are(cpu, say, windows_s, gain):
    for text in SHORT:
        sound = say(text) * gain
        assert word_errors(text, cpu.transcribe(sound).text) == 0
        assert windows_s.pop() < len(sound) / RATE_HZ + 0.5
    assert windows_s == []


def test_a_word_is_heard_at_every_length_of_window(cpu, say):
    word = conditioned(say("Blue."))
    for length in range(RATE_HZ * 6 // 5, RATE_HZ * 7 // 5, RATE_HZ // 50):
        assert cpu.transcribe(np.pad(word, (0, length - len(word)))).text == "Blue."


def test_commands_are_heard_across_a_noisy_room(cpu, say):
    heard = [(text, cpu.transcribe(in_room(say(text), text)).text) for text in SHORT]
    assert sum(word_errors(*pair) for pair in heard) <= 1, heard


def test_confidence_falls_as_the_noise_rises(cpu, say):
    def mean_confidence(noise_db):
        hearings = [cpu.transcribe(in_room(say(text), text, noise_db)) for text in SHORT]
        return np.mean([hearing.confidence * bool(hearing.text) for hearing in hearings])

    assert mean_confidence(40) > 0.8 > 0.5 > mean_confidence(-10)


def test_words_that_no_one_says_to_a_lamp_are_written_as_they_sound(cpu, say):
    for text in ("Turn off the highway.", "Make it to the station.", "She turned over a leaf."):
        assert word_errors(text, cpu.transcribe(say(text)).text) == 0


def test_words_that_rightly_recur_are_kept(cpu, say):
    assert word_errors(LONG, cpu.transcribe(say(LONG)).text) == 0


@pytest.mark.parametrize("text", ["Set a timer for", "Could you make the", "Turn the lamp off in"])
def test_a_sentence_that_breaks_off_is_not_finished_for_the_speaker(cpu, say, text):
    assert len(plain_words(cpu.transcribe(say(f"{text},")).text)) == len(text.split())


def test_speech_that_fills_the_widest_window_is_heard(cpu, say):
    sound = np.zeros(30 * RATE_HZ, dtype=np.float32)
    spoken = say("Please make the light green.")
    sound[: len(spoken)] = spoken
    assert word_errors("Please make the light green.", cpu.transcribe(sound).text) == 0


@pytest.mark.parametrize(("name", "seconds"), combinations(NOISES, [0.75, 2, 3, 5], every=4))
def test_noise_that_got_past_voice_detection_gives_no_words(cpu, name, seconds):
    assert cpu.transcribe(NOISES[name][: round(seconds * RATE_HZ)].astype(np.float32)).text == ""


@pytest.mark.parametrize("name", ["rumble", "buzz", "clicks"])
def test_a_stock_model_gives_no_words_for_noise_either(whisper, name):
    stock = WhisperWeights(whisper.source, whisper.cache)
    with one_at_a_time("whisper"):
        stock.fetch()
    sound = NOISES[name][: 2 * RATE_HZ].astype(np.float32)
    assert build_transcriber(load_settings(), stock.folder).transcribe(sound).text == ""


def test_conversion_keeps_the_last_frame_and_a_folder_without_it_works(windows_s, tmp_path):
    weights = WhisperWeights("openai/whisper-tiny", tmp_path)
    weights.fetch()
    windows_s.clear()
    kept = ShortWhisper(weights.folder, threads=1).last_frame
    assert windows_s == []
    (weights.folder / LAST_FRAME_FILE).unlink()
    assert np.allclose(ShortWhisper(weights.folder, threads=1).last_frame, kept)


@pytest.mark.parametrize(
    "text", ["Turn the light off.", "Please turn the light off now, thank you."]
)
def test_an_owners_own_model_is_sure_enough_of_clear_speech_to_switch_off(tiny, say, talk, text):
    lamp = talk()
    lamp.session.hear(tiny.transcribe(with_margins(say(text))))
    assert not lamp.lamp.on


def test_tiny_does_not_loop(tiny, say):
    texts = [text for text in SHORT if " " in text]
    # A loop adds two words or more. On some processors one word strays.
    assert sum(word_errors(t, tiny.transcribe(with_margins(say(t))).text) for t in texts) <= 1
