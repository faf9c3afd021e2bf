"""Real Whisper weights and real voice detection, on synthesised speech."""

import numpy as np
import pytest

from lampd.daemon.assembly import build_transcriber, whisper_weights
from lampd.errors import Unavailable
from lampd.inference.downloads import from_hub
from lampd.settings import load_settings
from lampd.speech.audio.samples import read_audio
from lampd.speech.transcriber import utterance_in, without_loop
from lampd.speech.whisper.weights import WhisperWeights
from lampd.words import plain_words
from tests.support.voice import VOICE_HZ, encode, noise, silence

SENTENCE = "Please make the light green."


def heard(transcriber, file):
    return plain_words(transcriber.transcribe(utterance_in(file)).text)


@pytest.mark.parametrize(
    "form",
    [
        ("wav", "pcm_s16le", 16_000, "mono"),
        ("wav", "pcm_u8", 8000, "mono"),
        ("wav", "pcm_s24le", 44_100, "stereo"),
        ("wav", "pcm_s32le", 96_000, "mono"),
        ("wav", "pcm_f32le", 48_000, "stereo"),
        ("flac", "flac", 44_100, "stereo"),
        ("mp3", "libmp3lame", 44_100, "mono"),
        ("mp4", "aac", 44_100, "mono"),
        ("webm", "libopus", 48_000, "mono"),
    ],
    ids=lambda form: form[1],
)
def test_every_form_of_file_gives_the_same_words(transcriber, voice, form):
    assert heard(transcriber, encode(voice.say(SENTENCE), *form)) == plain_words(SENTENCE)


@pytest.mark.parametrize("gain", [0.02, 4])
def test_quiet_or_clipped_speech_after_a_long_silence(transcriber, voice, gain):
    sound = np.concatenate([silence(12), (voice.say(SENTENCE) * gain).clip(-1, 1), silence(3)])
    assert heard(transcriber, encode(sound)) == plain_words(SENTENCE)


def test_speech_longer_than_the_short_window_is_heard_to_its_end(transcriber, voice):
    sound = voice.say(
        "Show me a quiet forest early in the morning, with mist between the trees and a little "
        "river running through it. Later the sun should rise over the hills, and at the very end "
        "I would like to see a rainbow."
    )
    assert len(sound) / VOICE_HZ > 10
    words = heard(transcriber, encode(sound))
    assert (words[:3], words[-1]) == (["show", "me", "a"], "rainbow")


def test_speech_of_nearly_half_a_minute_loses_no_part(transcriber, voice):
    colors = ("red", "orange", "yellow", "green", "blue", "purple", "pink", "white")
    sound = voice.say(" ".join(f"After a little while I would like a {c} light," for c in colors))
    assert 18 < len(sound) / VOICE_HZ < 30
    assert [word for word in heard(transcriber, encode(sound)) if word in colors] == [*colors]


@pytest.mark.parametrize(
    "sound",
    [silence(3), noise(3), noise(3, 0.3), 0.3 * np.sin(np.arange(3 * VOICE_HZ) / 8)],
    ids=["silence", "hiss", "roar", "tone"],
)
def test_noise_passes_neither_voice_detection_nor_the_gate(transcriber, sound):
    assert len(utterance_in(encode(sound))) == 0
    assert transcriber.transcribe(read_audio(encode(sound))).text == ""


@pytest.mark.parametrize(
    ("transcript", "expected"),
    [
        (" Make it red. Make it red. Make it", "Make it red."),
        ("Make it red. Make it dimmer.", "Make it red. Make it dimmer."),
    ],
)
def test_a_looped_sentence_is_kept_once(transcript, expected):
    assert without_loop(transcript) == expected


@pytest.fixture
def tiny_folder(whisper):
    names = ("config.json", "generation_config.json", "tokenizer.json", "model.safetensors")
    return str(from_hub("openai/whisper-tiny", names)[0].parent)


async def test_a_folder_of_tiny_weights_converts_apart_and_loads(tiny_folder, voice, tmp_path):
    settings = load_settings({"LAMPD_WHISPER_MODEL": tiny_folder, "LAMPD_CACHE_DIR": tmp_path})
    weights = whisper_weights(settings)
    assert not weights.are_ready()
    await weights.fetch_apart()
    assert heard(build_transcriber(settings), encode(voice.say(SENTENCE))) == plain_words(SENTENCE)
    assert WhisperWeights(str(weights.folder), tmp_path / "unused").are_ready()


async def test_a_folder_that_is_not_there_is_named(tmp_path):
    with pytest.raises(Unavailable, match=r"nonesuch.*no such folder.*LAMPD_WHISPER_MODEL"):
        await WhisperWeights(str(tmp_path / "nonesuch"), tmp_path).fetch_apart()
