"""The synthetic voices. docs/reference/tuning.md gives the licence of each."""

import functools
import json
import os
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import Any

import numpy as np

from lampd.inference.downloads import from_hub
from lampd.speech.audio.samples import RATE_HZ, Resampler, Samples, read_audio

_KOKORO = "onnx-community/Kokoro-82M-v1.0-ONNX"
_KOKORO_RATE_HZ = 24_000
# A name begins with the voice's language. Those that are not English speak it with an accent.
KOKORO_VOICES = (
    "af_alloy af_aoede af_bella af_heart af_jessica af_kore af_nicole af_nova af_river af_sky "
    "am_adam am_echo am_eric am_fenrir am_liam am_michael am_onyx am_santa bf_alice bf_emma "
    "bf_lily bm_daniel bm_fable bm_george ef_dora em_alex hf_alpha hf_beta hm_omega if_sara "
    "im_nicola pf_dora pm_alex zf_xiaoxiao zm_yunjian zm_yunxi"
)
KOKORO_HELD_OUT = "af_sarah am_puck bf_isabella bm_lewis hm_psi"
_ACCENTS = ("en-us", "en-us", "en-us", "en-gb-x-rp", "en", "en-gb-scotland", "en-gb-x-gbclan")
_ESPEAK_VARIANTS = "m1 m2 m3 m4 m5 m6 m7 f1 f2 f3 f4 f5 klatt klatt2 klatt3 klatt4 Andy Annie linda"


def kokoro(names: str, folder: Path | None, texts: Sequence[str], random: Random) -> list[Samples]:
    """Each sentence is said by a new blend of two voices. `folder` stands in for the hub's."""
    model, tokenizer = from_hub(_KOKORO, ["onnx/model.onnx", "tokenizer.json"])
    files = [f"{name}.bin" for name in names.split()]
    paths = (
        [folder / file for file in files]
        if folder
        else from_hub(_KOKORO, [f"voices/{file}" for file in files])
    )
    session = _session(model, random)
    token_of = json.loads(tokenizer.read_bytes())["model"]["vocab"]
    sounds = []
    for text in texts:
        first, second = random.sample(paths, 2)
        accent = "en-gb-x-rp" if first.name.startswith("b") else random.choice(_ACCENTS)
        tokens = [token_of[sound] for sound in _phonemes(text, accent) if sound in token_of]
        styles = (np.fromfile(path, "<f4").reshape(-1, 1, 256) for path in (first, second))
        one, other = (style[len(tokens)] for style in styles)
        given = {
            "input_ids": np.array([[0, *tokens, 0]]),
            "style": one + random.uniform(-0.2, 0.5) * (other - one),
            "speed": np.array([random.uniform(0.85, 1.3)], np.float32),
        }
        sounds.append(_resampled(session.run(None, given)[0], _KOKORO_RATE_HZ))
    return sounds


def piper(path: str, texts: Sequence[str], random: Random) -> list[Samples]:
    model, config_file = from_hub("rhasspy/piper-voices", [f"{path}.onnx", f"{path}.onnx.json"])
    session, config = _session(model, random), json.loads(config_file.read_bytes())
    token_of = {sound: tokens[0] for sound, tokens in config["phoneme_id_map"].items()}
    sounds = []
    for text in texts:
        said = _phonemes(text, random.choice((config["espeak"]["voice"], random.choice(_ACCENTS))))
        spaced = (token for sound in f"^{said}" for token in (token_of.get(sound, 0), 0))
        tokens = [*spaced, token_of["$"]]
        voice_noise, pace_noise = random.uniform(0.3, 0.8), random.uniform(0.4, 1)
        given = {
            "input": np.array([tokens]),
            "input_lengths": np.array([len(tokens)]),
            "scales": np.array([voice_noise, random.uniform(0.75, 1.15), pace_noise], np.float32),
        }
        sounds.append(_resampled(session.run(None, given)[0], config["audio"]["sample_rate"]))
    return sounds


def flite(voice: str, texts: Sequence[str], random: Random) -> list[Samples]:
    paces = (f"duration_stretch={random.uniform(0.8, 1.25)}" for _ in texts)
    return [
        _output_of("flite", "-voice", voice, "--setf", pace, "-t", text, "-o")
        for text, pace in zip(texts, paces, strict=True)
    ]


def espeak(texts: Sequence[str], random: Random) -> list[Samples]:
    sounds = []
    for text in texts:
        voice = f"{random.choice(_ACCENTS)}+{random.choice(_ESPEAK_VARIANTS.split())}"
        pace, pitch = str(random.randint(135, 195)), str(random.randint(30, 70))
        sounds.append(_output_of("espeak-ng", "-v", voice, "-s", pace, "-p", pitch, text, "-w"))
    return sounds


def festival(voice: str, texts: Sequence[str], _random: Random) -> list[Samples]:
    """One process says them all, since it is slow to start."""
    with tempfile.TemporaryDirectory() as folder:
        script = f"(voice_{voice})" + "".join(
            f'(utt.save.wave (utt.synth (Utterance Text {json.dumps(text)})) "{number}" \'riff)\n'
            for number, text in enumerate(texts)
        )
        subprocess.run(["festival", "--pipe"], input=script.encode(), cwd=folder, check=True)
        return [read_audio(Path(folder, str(number)).read_bytes()) for number in range(len(texts))]


def as_another_speaker(sound: Samples, random: Random) -> Samples:
    """Moves the pitch and the formants apart from each other, towards a man, woman or child."""
    import parselmouth
    from parselmouth.praat import call, run

    run(f"random_initializeWithSeedUnsafelyButPredictably({random.randrange(2**31)})")
    voice = parselmouth.Sound(np.pad(sound, RATE_HZ // 10).astype(float), RATE_HZ)
    pitches = voice.to_pitch(time_step=0.015, pitch_floor=65, pitch_ceiling=450)
    median_hz = call(pitches, "Get quantile", 0, 0, 0.5, "Hertz")
    if np.isnan(median_hz):
        return sound
    pitch_hz = 80 * 4 ** random.betavariate(1.3, 1.7)
    formants = (pitch_hz / median_hz) ** 0.24 * random.uniform(0.94, 1.06)
    liveliness = random.uniform(0.5, 1.5)
    try:
        changed = call([voice, pitches], "Change gender", formants, pitch_hz, liveliness, 1)
    except parselmouth.PraatError:  # a wide range about a low pitch reaches below zero
        return sound
    return np.asarray(changed.values[0], np.float32)


def _session(model: Path, random: Random) -> Any:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    onnxruntime.set_seed(random.randrange(2**31))
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    return onnxruntime.InferenceSession(model, options)


@functools.cache
def _phonemizer() -> Any:
    from piper.phonemize_espeak import EspeakPhonemizer

    return EspeakPhonemizer()


def _phonemes(text: str, accent: str) -> str:
    return " ".join("".join(sentence) for sentence in _phonemizer().phonemize(accent, text))


def _resampled(sound: Samples, rate_hz: int) -> Samples:
    pcm = (np.pad(sound.ravel(), (0, 100)) * 30_000 / np.abs(sound).max()).astype(np.int16)
    return Resampler().from_pcm(pcm.tobytes(), rate_hz, 1)


def _output_of(*command: str) -> Samples:
    """The command's last word is its flag for the WAV file to write."""
    with tempfile.NamedTemporaryFile(suffix=".wav") as file:
        subprocess.run([*command, file.name], check=True)
        return read_audio(Path(file.name).read_bytes())
