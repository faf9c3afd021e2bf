"""What tuning the CPU path taught, on real Whisper weights."""

import numpy as np
import pytest

from lampd.bench.room_noise import in_room, with_margins
from lampd.bench.word_error import word_errors
from lampd.daemon.assembly import build_transcriber, whisper_weights
from lampd.settings import load_settings
from lampd.speech.audio.samples import RATE_HZ, read_audio
from lampd.speech.whisper.short_window import LAST_FRAME_FILE, Decoded, ShortWhisper
from lampd.speech.whisper.weights import WhisperWeights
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


@pytest.fixture(scope="module")
def short_whisper(whisper):
    return ShortWhisper(whisper.folder, hint="", threads=1)


@pytest.fixture
def say(voice):
    return lambda text: read_audio(encode(voice.say(text)))


@pytest.fixture
def windows_s(cpu, monkeypatch):
    """The windows that the CPU has encoded, which is where its time goes."""
    encoded, real = [], ShortWhisper.encode

    def noting(self, utterance, window_s):
        encoded.append(window_s)
        return real(self, utterance, window_s)

    monkeypatch.setattr(ShortWhisper, "encode", noting)
    return encoded


class Device:
    def __init__(self, encode, window_s=5):
        self.window_s = window_s
        self.encode = lambda utterance: encode(utterance, window_s)


@pytest.mark.parametrize("gain", [1, 1 / 150], ids=["loud", "quiet"])
def test_clear_commands_take_one_short_window_and_do_not_loop(cpu, say, windows_s, gain):
    for text in SHORT:
        assert word_errors(text, cpu.transcribe(say(text) * gain)) == 0
    # 8-bit arithmetic differs between makes of processor, and on some one gets a second look.
    assert windows_s.count(4) == len(SHORT) >= len(windows_s) - 1


@pytest.mark.parametrize(
    ("scores", "beams"), [([-0.4], [1]), ([-0.6, -0.8], [1, 3]), ([-1, -1, -0.5], [1, 3, 5])]
)
def test_more_beams_are_spent_only_on_doubtful_speech(cpu, say, monkeypatch, scores, beams):
    spent = []

    def scoring(self, encoded, *, beams, most_tokens):
        spent.append(beams)
        score = scores[len(spent) - 1]
        return Decoded(text=f"With {beams}.", mean_log_probability=score, is_cut_off=False)

    monkeypatch.setattr(ShortWhisper, "decode", scoring)
    assert cpu.transcribe(say("Make it warmer.")) == f"With {beams[-1]}."
    assert spent == beams


def test_words_that_rightly_recur_are_kept(cpu, say, windows_s):
    assert word_errors(LONG, cpu.transcribe(say(LONG))) == 0
    assert len(windows_s) == 1


def test_what_looks_like_a_loop_gets_a_wider_window(cpu, say, windows_s):
    assert word_errors("go up go up", cpu.transcribe(say("Go up, go up,"))) in (0, 2)
    assert windows_s == [4, 8]


@pytest.mark.parametrize(
    ("text", "is_cut_off", "may_be_loop"),
    [
        ("50% 50% 50%", False, True),
        ("Lamp on. Lamp on.", False, True),
        ("No, no, no, not", True, True),
        ("Much, much slower.", False, False),
        ("55%", False, False),
    ],
)
def test_a_loop_is_known(text, is_cut_off, may_be_loop):
    decoded = Decoded(text=text, mean_log_probability=0, is_cut_off=is_cut_off)
    assert decoded.may_be_loop is may_be_loop


@pytest.mark.parametrize(
    ("text", "recites"),
    [("Brighter, dimmer!", True), ("Dimmer.", False), ("Dimmer, brighter.", False)],
)
def test_a_recital_of_the_hint_is_known(text, recites):
    decoded = Decoded(text=text, mean_log_probability=0, is_cut_off=False)
    assert decoded.recites("Lamp requests. Brighter. Dimmer.") is recites


@pytest.mark.parametrize("beams", [1, 3])
def test_the_token_limit_is_noticed(short_whisper, say, beams):
    encoded = short_whisper.encode(say(LONG), 10)
    assert short_whisper.decode(encoded, beams=beams, most_tokens=8).is_cut_off
    assert not short_whisper.decode(encoded, beams=beams, most_tokens=60).is_cut_off


def test_speech_that_fills_the_widest_window_is_heard(cpu, say):
    sound = np.zeros(30 * RATE_HZ, dtype=np.float32)
    spoken = say("Please make the light green.")
    sound[: len(spoken)] = spoken
    assert word_errors("Please make the light green.", cpu.transcribe(sound)) == 0


@pytest.mark.parametrize(("name", "seconds"), combinations(NOISES, [0.75, 2, 3, 5], every=4))
def test_noise_that_got_past_voice_detection_gives_no_words(cpu, name, seconds):
    assert cpu.transcribe(NOISES[name][: round(seconds * RATE_HZ)].astype(np.float32)) == ""


@pytest.mark.parametrize("text", SHORT)
def test_the_gate_lets_speech_in_a_room_through(cpu, say, text):
    assert cpu.transcribe(in_room(say(text), text))


def test_a_device_encodes_what_fits_its_window(short_whisper, say, windows_s):
    device = Device(short_whisper.encode)
    split = build_transcriber(load_settings(), device)
    windows_s.clear()
    assert word_errors("Make it warmer.", split.transcribe(say("Make it warmer."))) == 0
    assert word_errors(LONG, split.transcribe(say(LONG))) == 0
    assert windows_s[0] == device.window_s < windows_s[1]


def test_a_broken_device_is_not_hidden_by_the_careful_look(short_whisper, say):
    device = Device(lambda *given: short_whisper.encode(*given)[:, :, ::-1])
    heard = build_transcriber(load_settings(), device).transcribe(say("Make it warmer."))
    assert "warmer" not in heard


def test_conversion_keeps_the_last_frame_and_a_folder_without_it_works(windows_s, tmp_path):
    weights = WhisperWeights("openai/whisper-tiny", tmp_path)
    weights.fetch()
    windows_s.clear()
    kept = ShortWhisper(weights.folder, hint="", threads=1).last_frame
    assert windows_s == []
    (weights.folder / LAST_FRAME_FILE).unlink()
    assert np.allclose(ShortWhisper(weights.folder, hint="", threads=1).last_frame, kept)


def test_tiny_does_not_loop(whisper, say):
    settings = load_settings({"LAMPD_WHISPER_MODEL": "openai/whisper-tiny"})
    whisper_weights(settings).fetch()
    tiny = build_transcriber(settings)
    texts = [text for text in SHORT if " " in text]
    # A loop adds two words or more. On some processors one word strays.
    assert sum(word_errors(t, tiny.transcribe(with_margins(say(t)))) for t in texts) <= 1
