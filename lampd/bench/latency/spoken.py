"""Times a spoken request from its last word to the first changed frame, in real time.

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

from lampd.bench.clips import even_sample, spoken_clips
from lampd.bench.listening_lamp import Delay, ListeningLamp, SpeechSetup
from lampd.bench.stock_whisper import StockWhisper
from lampd.bench.suite import Findings, Options, Table, named, progress
from lampd.bench.timing import SPREAD_COLUMNS, by_stage, spread_rows
from lampd.daemon.assembly import build_ollama, open_transcriber
from lampd.daemon.listening.listener import Listener
from lampd.daemon.pipeline import Pipeline
from lampd.errors import Unavailable
from lampd.speech.audio.chunks import ChunkAnalyser
from lampd.speech.audio.endpointing import Utterance
from lampd.speech.audio.microphone import Microphone

_FIXED_PAUSE_S = 0.5


class LatencyTrial(NamedTuple):
    condition: str
    ours: Delay
    baseline: Delay


async def _as_lampd(pipeline: Pipeline, analyser: ChunkAnalyser, microphone: Microphone) -> None:
    listener = Listener(pipeline, analyser, window_s=0)
    await listener.run(microphone.sound(listener.is_resting))


async def _after_a_pause(
    pipeline: Pipeline, analyser: ChunkAnalyser, microphone: Microphone
) -> None:
    utterance = Utterance()
    async for samples in microphone.sound():
        for chunk in await asyncio.to_thread(analyser.hear, samples):
            utterance.add(chunk.samples, chunk.speech)
            if utterance.pause_s >= _FIXED_PAUSE_S:
                await pipeline.hear(utterance.sound(), "microphone", wait=False)
                utterance = Utterance()


def measure(options: Options) -> Findings:
    settings = options.settings
    with open_transcriber(settings) as transcriber:
        ours = SpeechSetup(transcriber, _as_lampd)
        baseline = SpeechSetup(StockWhisper(settings), _after_a_pause)
        return asyncio.run(_compare(ours, baseline, options))


async def _compare(ours: SpeechSetup, baseline: SpeechSetup, options: Options) -> Findings:
    settings = options.settings
    async with contextlib.aclosing(build_ollama(settings)) as ollama:
        listening_lamp, trials = ListeningLamp(settings, ollama), []
        showing = [
            clip for clip in spoken_clips() if await listening_lamp.changes_the_light(clip.text)
        ]
        clips = even_sample(showing, options.clips and math.ceil(options.clips / 2))
        for contender in (ours, baseline):  # a first call is slower
            contender.transcriber.transcribe(clips[0].samples())
        plays = [(clip, condition) for clip in clips for condition in ("clean", "room")]
        figures = {"clips": len(plays), "clips_ours_answered": 0, "clips_baseline_answered": 0.0}
        for clip, condition in progress(plays, "spoken", "clip"):
            mine, theirs = [
                await listening_lamp.delay(each, clip, condition) for each in (ours, baseline)
            ]
            figures["clips_ours_answered"] += mine is not None
            figures["clips_baseline_answered"] += theirs is not None
            if mine and theirs:
                trials.append(LatencyTrial(condition, mine, theirs))
        if not trials:
            raise Unavailable("No clip changed the light.", "Run `lampd doctor`, or play more.")
        figures |= dict(_figures(trials))
        if settings.wake_word:
            figures["waiting_cpu_percent"] = await listening_lamp.waiting_cpu_percent(
                ours, settings.wake_word
            )
    return Findings(
        figures=named("latency", figures),
        tables=[_table(trials, len(plays))],
        models={"wake word": settings.wake_word or "off"},
    )


def _figures(trials: Sequence[LatencyTrial]) -> Iterator[tuple[str, float]]:
    ours_ms, baseline_ms = _medians_ms(trials)
    yield "speedup", baseline_ms / ours_ms
    yield "ours_ms", ours_ms
    yield "ours_p90_ms", float(np.percentile([trial.ours.total_ms for trial in trials], 90))
    yield "baseline_ms", baseline_ms
    ours_p95_ms, baseline_p95_ms = np.percentile(
        [(trial.ours.total_ms, trial.baseline.total_ms) for trial in trials], 95, axis=0
    )
    yield "p95_ratio", float(ours_p95_ms / baseline_p95_ms)
    yield "clips_compared", len(trials)
    for condition in sorted({trial.condition for trial in trials}):
        ours_ms, baseline_ms = _medians_ms([t for t in trials if t.condition == condition])
        yield f"{condition}.speedup", baseline_ms / ours_ms
    for stage, times_ms in by_stage([trial.ours.stages_ms for trial in trials]).items():
        yield f"spoken.{stage}_ms", statistics.median(times_ms)


def _medians_ms(trials: Sequence[LatencyTrial]) -> tuple[float, float]:
    return (
        statistics.median(trial.ours.total_ms for trial in trials),
        statistics.median(trial.baseline.total_ms for trial in trials),
    )


def _table(trials: Sequence[LatencyTrial], plays: int) -> Table:
    times_ms = by_stage([trial.ours.stages_ms for trial in trials]) | {
        "last word to light": [trial.ours.total_ms for trial in trials],
        "500 ms and stock Whisper": [trial.baseline.total_ms for trial in trials],
    }
    note = (
        f"Of the {len(trials)} plays in {plays} at which both changed the light. "
        "Stages overlap: Whisper runs during the pause."
    )
    columns = ("Stage", *SPREAD_COLUMNS)
    return Table("Last word to light", columns, spread_rows(times_ms), SPREAD_COLUMNS, note)
