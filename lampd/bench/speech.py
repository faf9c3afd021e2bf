"""The `speech` suite: lampd's back end beside stock faster-whisper, on the same sound."""

import importlib.util
import statistics
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from tqdm import tqdm

from lampd.assembly import add_search_if_there, build_composer, open_transcriber
from lampd.audio.endpointing import spoken_part
from lampd.audio.vad import VoiceDetector
from lampd.bench.clips import Clip, even_sample, human_clips, spoken_clips
from lampd.bench.effect import has_right_effect
from lampd.bench.room import in_room, with_margins
from lampd.bench.stock import StockWhisper
from lampd.bench.suite import Findings, Options
from lampd.bench.word_error import word_error_percent
from lampd.compose.composer import Composer
from lampd.errors import Unavailable
from lampd.settings import Settings
from lampd.speech.cpu import THREADS
from lampd.speech.transcriber import Transcriber


@dataclass(frozen=True)
class Trial:
    clip: Clip
    condition: str
    heard: Mapping[str, str]
    """By contender: "ours" or "stock"."""
    time_ms: Mapping[str, float]
    """Empty where voice detection found nothing for them to hear."""


def measure(options: Options) -> Findings:
    settings = options.settings
    with open_transcriber(settings) as ours:
        return _compare({"ours": ours, "stock": StockWhisper(settings)}, options)


def _compare(contenders: Mapping[str, Transcriber], options: Options) -> Findings:
    settings = options.settings
    composer = build_composer()
    add_search_if_there(settings, composer)
    findings = Findings(
        models={
            "whisper": f"{settings.whisper_model}, int8, {THREADS} threads",
            "speech back end": _back_end(settings),
            "embeddings": settings.embedding_model if composer.search else "none",
        }
    )

    clips = even_sample(spoken_clips(), options.clips)
    plays = [(clip, condition) for clip in clips for condition in ("clean", "room")]
    try:
        plays += [(clip, "human") for clip in even_sample(human_clips(), options.clips)]
    except Unavailable as missing:
        findings.skipped["speech.human"] = str(missing)
    for contender in contenders.values():  # a first call is slower
        contender.transcribe(clips[0].samples())
    trials = [run_trial(*play, contenders) for play in tqdm(plays, "speech", unit="clip")]

    figures = {"clips": len(clips), **dict(_speed(trials)), **dict(_accuracy(trials, composer))}
    findings.figures = {f"speech.{name}": round(value, 2) for name, value in figures.items()}
    return findings


def _back_end(settings: Settings) -> str:
    if settings.speech == "wyoming":
        return f"the Wyoming server at {settings.wyoming_url}"
    if settings.uses_npu and importlib.util.find_spec("hailo_platform"):
        return f"the Hailo NPU in {settings.hailo_mode} mode if it opened, else the CPU"
    return "the CPU"


def run_trial(clip: Clip, condition: str, contenders: Mapping[str, Transcriber]) -> Trial:
    """The contenders take turns on each clip, so that a busy machine slows them alike."""
    samples = clip.samples()
    sound = in_room(samples, clip.file.name) if condition == "room" else with_margins(samples)
    utterance = spoken_part(sound, VoiceDetector().probability)
    heard, time_ms = dict.fromkeys(contenders, ""), {}
    if len(utterance):
        for name, contender in contenders.items():
            started_s = time.perf_counter()
            heard[name] = contender.transcribe(utterance)
            time_ms[name] = (time.perf_counter() - started_s) * 1000
    return Trial(clip, condition, heard, time_ms)


def _speed(trials: Sequence[Trial]) -> Iterator[tuple[str, float]]:
    timed = [trial for trial in trials if trial.time_ms]
    ours_ms, stock_ms = _median_ms(timed, "ours"), _median_ms(timed, "stock")
    yield "speedup", stock_ms / ours_ms
    yield "ours_ms", ours_ms
    yield "stock_ms", stock_ms
    for condition, among in _by_condition(timed).items():
        yield f"{condition}.speedup", _median_ms(among, "stock") / _median_ms(among, "ours")


def _accuracy(trials: Sequence[Trial], composer: Composer) -> Iterator[tuple[str, float]]:
    for condition, among in _by_condition(trials).items():
        for name in ("ours", "stock"):
            pairs = ((trial.clip.text, trial.heard[name]) for trial in among)
            yield f"{condition}.{name}_word_error_percent", word_error_percent(pairs)
        if commands := [trial for trial in among if trial.clip.kind == "command"]:
            for name in ("ours", "stock"):
                right = [has_right_effect(composer, t.clip.text, t.heard[name]) for t in commands]
                yield f"{condition}.{name}_right_effect_percent", 100 * statistics.mean(right)


def _median_ms(trials: Sequence[Trial], name: str) -> float:
    return statistics.median(trial.time_ms[name] for trial in trials)


def _by_condition(trials: Sequence[Trial]) -> dict[str, list[Trial]]:
    groups: dict[str, list[Trial]] = {}
    for trial in trials:
        groups.setdefault(trial.condition, []).append(trial)
    return groups
