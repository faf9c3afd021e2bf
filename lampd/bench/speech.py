"""The `speech` suite compares each back end with stock faster-whisper, on the same sound."""

import functools
import importlib.util
import statistics
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from lampd.bench.back_ends import Opening, other_back_ends
from lampd.bench.clips import Clip, even_sample, human_clips, spoken_clips
from lampd.bench.room_noise import in_room, with_margins
from lampd.bench.stock_whisper import StockWhisper
from lampd.bench.suite import Findings, Options, Table, each_part, named, progress
from lampd.bench.transcript_effect import has_right_effect
from lampd.bench.word_error import word_error_percent
from lampd.daemon.assembly import build_composer, load_models_if_there, open_transcriber
from lampd.daemon.composer import Composer
from lampd.errors import Unavailable
from lampd.settings import Settings
from lampd.speech.audio.endpointing import spoken_part
from lampd.speech.audio.voice_detector import VoiceDetector
from lampd.speech.transcriber import Transcriber
from lampd.speech.whisper.cpu import THREADS

_COLUMNS = {
    "ms": "Median, ms",
    "word_error_percent": "Word error, %",
    "right_effect_percent": "Right effect, %",
}


@dataclass(frozen=True)
class SpeechTrial:
    clip: Clip
    condition: str
    heard: Mapping[str, str]
    """The transcript of each contender, "ours" and "stock"."""
    time_ms: Mapping[str, float]
    """Each contender's time. It is empty if voice detection found no speech."""


def measure(options: Options) -> Iterator[Findings]:
    settings = options.settings
    whisper = f"{settings.whisper_model}, int8, {THREADS} threads"
    with open_transcriber(settings) as ours:
        contest = _SpeechContest(options)
        yield contest.run("speech", ours, _back_end(settings))
    yield Findings(models={"whisper": whisper, "speech back end": _back_end(settings)})
    yield contest.setting
    yield from each_part(
        {
            f"speech.{name}": functools.partial(contest.run_other, name, opening)
            for name, opening in other_back_ends(settings).items()
        }
    )


class _SpeechContest:
    """Measures one back end at a time, since an NPU holds only one of its modes."""

    def __init__(self, options: Options) -> None:
        settings = options.settings
        self._stock = StockWhisper(settings)
        self._composer = build_composer()
        load_models_if_there(settings, self._composer)
        embeddings = settings.embedding_model if self._composer.looks.search else "none"
        self.setting = Findings(models={"embeddings": embeddings})
        self._clips = even_sample(spoken_clips(), options.clips)
        self._plays = [(clip, sound) for clip in self._clips for sound in ("clean", "room")]
        try:
            self._plays += [(clip, "human") for clip in even_sample(human_clips(), options.clips)]
        except Unavailable as missing:
            self.setting.skipped["speech.human"] = str(missing)

    def run_other(self, name: str, opening: Opening) -> Findings:
        with opening() as back_end:
            return self.run(f"speech.{name}", back_end, name)

    def run(self, prefix: str, ours: Transcriber, where: str) -> Findings:
        contenders = {"ours": ours, "stock": self._stock}
        for contender in contenders.values():  # a first call is slower
            contender.transcribe(self._clips[0].samples())
        trials = [run_trial(*play, contenders) for play in progress(self._plays, prefix, "clip")]
        figures = dict(_speed(trials)) | dict(_accuracy(trials, self._composer))
        return Findings(
            figures=named(prefix, {"clips": len(self._clips), **figures}),
            tables=[_table(where, list(_by_condition(trials)), figures)],
        )


def _table(where: str, conditions: Sequence[str], figures: Mapping[str, float]) -> Table:
    rows = [
        (f"{condition}, {title}", *(figures.get(f"{condition}.{name}_{n}") for n in _COLUMNS))
        for condition in conditions
        for name, title in (("ours", "lampd"), ("stock", "stock"))
    ]
    note = f"lampd is {figures['speedup']:.1f} times as fast as stock faster-whisper."
    columns = ("Sound", *_COLUMNS.values())
    return Table(f"Speech to text: {where}", columns, rows, columns[1:2], note)


def _back_end(settings: Settings) -> str:
    if settings.speech == "wyoming":
        return f"the Wyoming server at {settings.wyoming_url}"
    if settings.uses_npu and importlib.util.find_spec("hailo_platform"):
        return f"the Hailo NPU in {settings.hailo_mode} mode if it opened, else the CPU"
    return "the CPU"


def run_trial(clip: Clip, condition: str, contenders: Mapping[str, Transcriber]) -> SpeechTrial:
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
    return SpeechTrial(clip, condition, heard, time_ms)


def _speed(trials: Sequence[SpeechTrial]) -> Iterator[tuple[str, float]]:
    timed = [trial for trial in trials if trial.time_ms]
    ours_ms, stock_ms = _median_ms(timed, "ours"), _median_ms(timed, "stock")
    yield "speedup", stock_ms / ours_ms
    yield "ours_ms", ours_ms
    yield "stock_ms", stock_ms
    for condition, among in _by_condition(timed).items():
        ours_ms, stock_ms = _median_ms(among, "ours"), _median_ms(among, "stock")
        yield f"{condition}.speedup", stock_ms / ours_ms
        yield f"{condition}.ours_ms", ours_ms
        yield f"{condition}.stock_ms", stock_ms


def _accuracy(trials: Sequence[SpeechTrial], composer: Composer) -> Iterator[tuple[str, float]]:
    for condition, among in _by_condition(trials).items():
        for name in ("ours", "stock"):
            pairs = ((trial.clip.text, trial.heard[name]) for trial in among)
            yield f"{condition}.{name}_word_error_percent", word_error_percent(pairs)
        if commands := [trial for trial in among if trial.clip.kind == "command"]:
            for name in ("ours", "stock"):
                right = [has_right_effect(composer, t.clip.text, t.heard[name]) for t in commands]
                yield f"{condition}.{name}_right_effect_percent", 100 * statistics.mean(right)


def _median_ms(trials: Sequence[SpeechTrial], name: str) -> float:
    return statistics.median(trial.time_ms[name] for trial in trials)


def _by_condition(trials: Sequence[SpeechTrial]) -> dict[str, list[SpeechTrial]]:
    groups: dict[str, list[SpeechTrial]] = {}
    for trial in trials:
        groups.setdefault(trial.condition, []).append(trial)
    return groups
