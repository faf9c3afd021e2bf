"""The `memory` suite measures a daemon, idle and at its peak, and Ollama's models."""

import asyncio
import contextlib
import io
import re
import subprocess
import sys
import time
import wave
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
import psutil

from lampd.bench.borrowed_ollama import BorrowedOllama, borrow_ollama, lamp_model
from lampd.bench.clips import even_sample, lamp_requests, spoken_clips
from lampd.bench.own_daemon import OwnDaemon, without_ollama
from lampd.bench.room_noise import as_pcm, in_room
from lampd.bench.suite import Findings, Options, Table, each_part, named, progress
from lampd.daemon.assembly import embedding_weights, whisper_weights
from lampd.errors import Unavailable
from lampd.inference.ollama import full_name
from lampd.speech.audio.samples import MAX_UTTERANCE_S, RATE_HZ, Samples
from lampd.speech.whisper.cpu import THREADS
from lampd.speech.whisper.weights import WhisperWeights

_MB = 1 << 20
_COLUMN = "Memory, MB"
_PARTS = ("speech", "parser", "embeddings", "microphone")
_IDLE_S = 2
_STOCK_TIMEOUT_S = 600
_STOCK_SCRIPT = """
import sys
from faster_whisper import WhisperModel
model = WhisperModel(sys.argv[1], compute_type="int8", cpu_threads=int(sys.argv[2]))
list(model.transcribe(sys.stdin.buffer, language="en")[0])
print(open("/proc/self/status").read())
"""


def measure(options: Options) -> Iterator[Findings]:
    parts = {"memory.daemon": _of_the_daemon, "memory.ollama": _of_ollama}
    return each_part({name: partial(part, options) for name, part in parts.items()})


def _of_the_daemon(options: Options) -> Findings:
    settings = options.settings
    weights = WhisperWeights(settings.whisper_model, settings.cache_dir)
    weights.fetch()
    whisper_weights(settings).fetch()
    embedding_weights(settings).fetch()
    clips = [clip.samples() for clip in even_sample(spoken_clips(), 2 if options.quick else 30)]
    longest = np.resize(np.concatenate(clips), MAX_UTTERANCE_S * RATE_HZ)
    wake_word = settings.wake_word or type(settings).model_fields["wake_word"].default
    talk = as_pcm(in_room(longest, "memory")).tobytes()
    with without_ollama(settings, sound=talk, LAMPD_WAKE_WORD=wake_word) as daemon:
        daemon.until_loaded()
        time.sleep(_IDLE_S)
        _check_parts_loaded(daemon)
        idle_mb = _now_mb(daemon.family())
        daemon.get("/scenes")
        for text in progress(lamp_requests(quick=options.quick), "typed", "request"):
            daemon.say(text, wait=False)
        for sound in progress([*clips, longest], "heard", "clip"):
            daemon.post("/audio?wait=false", _as_wav(sound))
        after_mb = _now_mb(daemon.family())
        peak_mb = sum(_peak_mb(Path(f"/proc/{p.pid}/status").read_text()) for p in daemon.family())
    stock = subprocess.run(
        (sys.executable, "-P", "-c", _STOCK_SCRIPT, str(weights.folder), str(THREADS)),
        input=_as_wav(longest),
        capture_output=True,
        check=True,
        timeout=_STOCK_TIMEOUT_S,
    )
    stock_mb = _peak_mb(stock.stdout.decode())
    figures = {"idle_mb": idle_mb, "after_use_mb": after_mb, "rss_mb": peak_mb}
    figures |= {"stock_whisper_mb": stock_mb, "over_stock_ratio": peak_mb / stock_mb}
    rows = [
        ("idle", idle_mb),
        ("after use", after_mb),
        ("at its peak", peak_mb),
        ("stock faster-whisper alone, at its peak", stock_mb),
    ]
    note = "With Whisper on the CPU, the parser, the embeddings and the wake word."
    return Findings(
        figures=named("memory", figures),
        tables=[Table("The daemon's memory", ("When", _COLUMN), rows, [_COLUMN], note)],
        models={"wake word": wake_word},
    )


def _check_parts_loaded(daemon: OwnDaemon) -> None:
    """Raises unless every part has loaded, since a missing one would flatter the figure."""
    parts = daemon.get("/health")["parts"]
    for name in _PARTS:
        if parts[name]["state"] != "ready":
            raise Unavailable(parts[name]["detail"], parts[name]["cure"] or "")


def _now_mb(family: Iterable[psutil.Process]) -> float:
    return sum(int(process.memory_info().rss) for process in family) / _MB


def _peak_mb(status: str) -> float:
    """Reads the kernel's high-water mark, which misses no short peak."""
    return int(re.findall(r"VmHWM:\s*(\d+) kB", status)[0]) / 1024


def _as_wav(samples: Samples) -> bytes:
    file = io.BytesIO()
    with wave.open(file, "wb") as wav:
        wav.setparams((1, 2, RATE_HZ, 0, "NONE", ""))
        wav.writeframes(as_pcm(samples).tobytes())
    return file.getvalue()


def _of_ollama(options: Options) -> Findings:
    """Measures the usual case, the lamp model alone, and then adds the classifier's model."""
    settings, findings = options.settings, Findings()
    with asyncio.Runner() as runner, contextlib.ExitStack() as loaded:
        models = {"typical": runner.run(lamp_model(settings))}
        models["with_fallback"] = settings.classifier_model
        rows: list[tuple[str, float]] = []
        sizes_mb = {}
        for when, model in models.items():
            try:
                borrowed = loaded.enter_context(borrow_ollama(runner, settings.ollama_url, model))
                sizes_mb[full_name(model)] = runner.run(_size_mb(borrowed, model))
            except Unavailable as missing:
                if not rows:
                    raise
                findings.skipped[f"memory.ollama.{when}"] = str(missing)
                break
            findings.figures |= named("memory", {f"ollama.{when}_mb": sum(sizes_mb.values())})
            rows.append((" and ".join(sizes_mb), sum(sizes_mb.values())))
    note = "As Ollama counts it. The second row has the classifier's fallback loaded."
    findings.tables.append(Table("Ollama's memory", ("Loaded", _COLUMN), rows, [_COLUMN], note))
    return findings


async def _size_mb(borrowed: BorrowedOllama, model: str) -> float:
    if resident := (await borrowed.resident()).get(full_name(model)):
        return resident.size_bytes / _MB
    raise Unavailable(f"Ollama lists no memory for {model}.", "It may share another's weights.")
