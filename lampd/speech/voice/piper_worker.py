"""Runs Piper in its own process: ``python -m lampd.speech.voice.piper_worker MODEL``.

Each message is a text, and is answered with 16-bit samples. Piper is GPL-3.0, and this is the only
module of the lamp that loads it. Its memory goes back to the system when the process ends.
"""

import json
import os
import sys
from pathlib import Path

from lampd.errors import Unavailable
from lampd.speech.whisper import heap
from lampd.speech.worker_pipe import WorkerPipe

_THREADS = 2
_PEAK = 0.9


def main(model: str) -> None:
    pipe = WorkerPipe()
    # ONNX Runtime reports to its maker unless told not to, before it is imported.
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    try:
        import onnxruntime
        from piper import PiperConfig, PiperVoice, SynthesisConfig

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = _THREADS
        options.enable_cpu_mem_arena = False  # it would keep what the longest sentence took
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        voice = PiperVoice(
            session=onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"]),
            config=PiperConfig.from_dict(json.loads(Path(f"{model}.json").read_bytes())),
        )
        list(voice.synthesize("On."))  # the first text is slow, and shows whether it works
    except Exception as error:  # Piper, eSpeak and ONNX Runtime share no base class
        reason = f"{type(error).__name__}: {error}".splitlines()[0][:200].rstrip(".")
        cure = f"Check LAMPD_VOICE, or delete {model} and run `lampd setup voice`."
        pipe.refuse(Unavailable(f"The voice cannot be loaded ({reason}).", cure))
        return
    pipe.greet(rate_hz=voice.config.sample_rate)
    while True:
        heap.give_back()
        sentences = voice.synthesize(pipe.receive().decode(), SynthesisConfig(volume=_PEAK))
        pipe.send(b"".join(sentence.audio_int16_bytes for sentence in sentences))


if __name__ == "__main__":
    main(sys.argv[1])
