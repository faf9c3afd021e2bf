"""Speaks FOLDER/sentences.txt into Opus clips and their index, for `lampd bench`.

    apt install flite festival festvox-us-slt-hts festvox-kdlpc16k espeak-ng
    .venv/bin/python benchmarks/make_speech_clips.py benchmarks/speech [VOICE...]

It needs Piper too, which ``make test`` installs.
"""

import functools
import io
import json
import os
import random
import subprocess
import sys
import tempfile
import wave
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import av
import numpy as np
from huggingface_hub import hf_hub_download

from lampd.speech.audio.samples import RATE_HZ, Samples, read_audio

TAKES = 2
BITS_PER_S = 24_000
PEAK = 0.5

Speaker = Callable[[str, float], bytes]
"""Takes a text and a factor that stretches its duration, and returns a WAV file."""


@functools.cache
def _piper_voice(path: str) -> Any:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    from piper import PiperVoice

    files = (hf_hub_download("rhasspy/piper-voices", path + end) for end in (".onnx", ".onnx.json"))
    return PiperVoice.load(*files)


def piper(path: str, text: str, stretch: float) -> bytes:
    from piper import SynthesisConfig

    repeatable = SynthesisConfig(length_scale=stretch, noise_scale=0, noise_w_scale=0)
    file = io.BytesIO()
    with wave.open(file, "wb") as writer:
        _piper_voice(path).synthesize_wav(text, writer, repeatable)
    return file.getvalue()


def _output_of(*command: str, text: str) -> bytes:
    """Runs a command and returns the WAV file that it writes.

    The command's last word must be its flag for the output file.
    """
    with tempfile.NamedTemporaryFile(suffix=".wav") as file:
        subprocess.run([*command, file.name], input=text.encode(), check=True)
        return Path(file.name).read_bytes()


def flite(voice: str, text: str, stretch: float) -> bytes:
    pace = f"duration_stretch={stretch}"
    return _output_of("flite", "-voice", voice, "--setf", pace, "-t", text, "-o", text="")


def festival(voice: str, text: str, _stretch: float) -> bytes:
    return _output_of("text2wave", "-eval", f"(voice_{voice})", "-o", text=text)


def espeak(voice: str, text: str, stretch: float) -> bytes:
    return _output_of("espeak-ng", "-v", voice, "-s", f"{160 / stretch:.0f}", "-w", text=text)


VOICES: dict[str, Speaker] = {
    "piper-ljspeech": functools.partial(piper, "en/en_US/ljspeech/medium/en_US-ljspeech-medium"),
    "piper-john": functools.partial(piper, "en/en_US/john/medium/en_US-john-medium"),
    "piper-cori": functools.partial(piper, "en/en_GB/cori/high/en_GB-cori-high"),
    "flite-awb": functools.partial(flite, "awb"),
    "flite-rms": functools.partial(flite, "rms"),
    "flite-slt": functools.partial(flite, "slt"),
    "flite-kal": functools.partial(flite, "kal16"),
    "festival-slt": functools.partial(festival, "cmu_us_slt_arctic_hts"),
    "festival-ked": functools.partial(festival, "ked_diphone"),
    "espeak-us": functools.partial(espeak, "en-us"),
}
# Piper's voices are the most like people, so they take more turns.
TURNS = [*VOICES, *(name for name in VOICES if name.startswith("piper"))]


def sentences(path: Path) -> Iterator[tuple[str, str]]:
    kind = ""
    for line in path.read_text().splitlines():
        if line.startswith("["):
            kind = line.strip("[]")
        elif line and not line.startswith("#"):
            yield kind, line


def as_opus(samples: Samples, pitch: float) -> bytes:
    """Encodes the samples as Opus, played at another rate to change the pitch.

    That moves pitch and formants together, as with a smaller or larger speaker.
    """
    file = io.BytesIO()
    with av.open(file, "w", format="ogg", options={"fflags": "+bitexact"}) as output:
        stream = output.add_stream("libopus", rate=RATE_HZ, layout="mono")
        stream.bit_rate = BITS_PER_S
        levelled = samples * np.float32(PEAK / np.abs(samples).max())
        frame = av.AudioFrame.from_ndarray(levelled[None], format="flt", layout="mono")
        frame.sample_rate, frame.pts = round(RATE_HZ * pitch / 100) * 100, 0
        output.mux(stream.encode(frame))
        output.mux(stream.encode(None))
    return file.getvalue()


def main(folder: Path, turns: list[str]) -> None:
    for stale in folder.glob("*.opus"):
        stale.unlink()
    rows = []
    for line, (kind, text) in enumerate(sentences(folder / "sentences.txt")):
        for take in range(TAKES):
            voice = turns[(line + take * (len(turns) // 2 - 1)) % len(turns)]
            chance = random.Random(f"{text} {take}")
            pitch, pace = chance.uniform(0.92, 1.08), chance.uniform(0.9, 1.15)
            name = f"{len(rows):03}.opus"
            spoken = read_audio(VOICES[voice](text, pace * pitch))
            (folder / name).write_bytes(as_opus(spoken, pitch))
            rows.append({"file": name, "text": text, "voice": voice, "kind": kind})
    (folder / "index.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:] or TURNS)
