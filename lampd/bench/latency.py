"""The `latency` suite: from the last word to the first changed frame, in real time.

The baseline waits for a pause of 500 ms and then runs stock faster-whisper. From its text onwards
it is lampd.
"""

import asyncio
import contextlib
import math
import statistics
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from tqdm import tqdm

from lampd.assembly import build_ollama, open_transcriber
from lampd.audio.ears import Ears
from lampd.audio.endpointing import Utterance
from lampd.audio.microphone import Microphone
from lampd.bench.clips import even_sample, spoken_clips
from lampd.bench.rig import Contender, Rig
from lampd.bench.stock import StockWhisper
from lampd.bench.suite import Findings, Options
from lampd.errors import Unavailable
from lampd.listening.listener import Listener
from lampd.pipeline import Pipeline

_FIXED_PAUSE_S = 0.5


class Trial(NamedTuple):
    condition: str
    ours_ms: float | None
    baseline_ms: float | None
    """None where the light did not change."""


async def _as_lampd(pipeline: Pipeline, ears: Ears, microphone: Microphone) -> None:
    listener = Listener(pipeline, ears, window_s=0)
    await listener.run(microphone.sound(listener.is_resting))


async def _after_a_pause(pipeline: Pipeline, ears: Ears, microphone: Microphone) -> None:
    utterance = Utterance()
    async for samples in microphone.sound():
        for chunk in await asyncio.to_thread(ears.hear, samples):
            utterance.add(chunk.samples, chunk.speech)
            if utterance.pause_s >= _FIXED_PAUSE_S:
                await pipeline.hear(utterance.sound(), "microphone", wait=False)
                utterance = Utterance()


def measure(options: Options) -> Findings:
    settings = options.settings
    with open_transcriber(settings) as transcriber:
        ours = Contender(transcriber, _as_lampd)
        baseline = Contender(StockWhisper(settings), _after_a_pause)
        figures = asyncio.run(_compare(ours, baseline, options))
    return Findings(
        figures={f"latency.{name}": round(value, 2) for name, value in figures.items()},
        models={"wake word": settings.wake_word or "off"},
    )


async def _compare(ours: Contender, baseline: Contender, options: Options) -> dict[str, float]:
    settings = options.settings
    async with contextlib.aclosing(build_ollama(settings)) as ollama:
        rig, trials = Rig(settings, ollama), []
        showing = [clip for clip in spoken_clips() if await rig.changes_the_light(clip.text)]
        clips = even_sample(showing, options.clips and math.ceil(options.clips / 2))
        for contender in (ours, baseline):  # a first call is slower
            contender.transcriber.transcribe(clips[0].samples())
        plays = [(clip, condition) for clip in clips for condition in ("clean", "room")]
        for clip, condition in tqdm(plays, "latency", unit="clip"):
            delays = [await rig.delay_ms(each, clip, condition) for each in (ours, baseline)]
            trials.append(Trial(condition, *delays))
        figures = dict(_figures(trials))
        if settings.wake_word:
            figures["waiting_cpu_percent"] = await rig.waiting_cpu_percent(ours, settings.wake_word)
    return figures


def _figures(trials: Sequence[Trial]) -> Iterator[tuple[str, float]]:
    """Of the clips at which both changed the light."""
    both = [trial for trial in trials if trial.ours_ms and trial.baseline_ms]
    if not both:
        raise Unavailable("No clip changed the light.", "Run `lampd doctor`, or play more --clips.")
    ours_ms, baseline_ms = _medians_ms(both)
    yield "speedup", baseline_ms / ours_ms
    yield "ours_ms", ours_ms
    yield "ours_p90_ms", float(np.percentile([trial.ours_ms or 0 for trial in both], 90))
    yield "baseline_ms", baseline_ms
    for condition in sorted({trial.condition for trial in both}):
        ours_ms, baseline_ms = _medians_ms(
            [trial for trial in both if trial.condition == condition]
        )
        yield f"{condition}.speedup", baseline_ms / ours_ms
    yield "clips", len(trials)
    yield "clips_compared", len(both)
    yield "clips_ours_answered", sum(trial.ours_ms is not None for trial in trials)
    yield "clips_baseline_answered", sum(trial.baseline_ms is not None for trial in trials)


def _medians_ms(trials: Sequence[Trial]) -> tuple[float, float]:
    return (
        statistics.median(trial.ours_ms or 0 for trial in trials),
        statistics.median(trial.baseline_ms or 0 for trial in trials),
    )
