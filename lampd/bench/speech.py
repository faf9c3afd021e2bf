"""The `speech` suite compares each back end with stock faster-whisper, on the same sound."""

import functools
import importlib.util
import statistics
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from lampd.bench import wake
from lampd.bench.back_ends import Opening, other_back_ends
from lampd.bench.clips import UNTRAINED_VOICES, Clip, even_sample, human_clips, spoken_clips
from lampd.bench.room_noise import in_room, noises, with_margins
from lampd.bench.stock_whisper import StockWhisper
from lampd.bench.suite import Findings, Options, Table, each_part, named, progress
from lampd.bench.transcript_effect import Effect, effect_of, percent_of
from lampd.daemon.assembly import build_composer, load_models_if_there, open_transcriber
from lampd.daemon.composer import Composer
from lampd.errors import Unavailable
from lampd.settings import Settings
from lampd.speech.audio.endpointing import spoken_part
from lampd.speech.audio.samples import Samples
from lampd.speech.audio.voice_detector import VoiceDetector
from lampd.speech.hearing import NOTHING_HEARD, Hearing
from lampd.speech.transcriber import Transcriber
from lampd.speech.whisper.cpu import THREADS
from lampd.training.word_error import word_error_percent

_COLUMNS = {
    "ms": "Median, ms",
    "word_error_percent": "Word error, %",
    "right_effect_percent": "Right effect, %",
    "wrong_action_percent": "Wrong action, %",
}
_ROWS = {"ours": "lampd", "untrained": "lampd, voices not trained on", "stock": "stock"}
_NATURAL_NOISE_DB = 20
_CLIPS_A_SET_OF_NOISES = 30


@dataclass(frozen=True)
class SpeechTrial:
    clip: Clip
    condition: str
    heard: Mapping[str, Hearing]
    """The hearing of each contender, "ours" and "stock"."""
    time_ms: Mapping[str, float]
    """Each contender's time. It is empty if voice detection found no speech."""


def measure(options: Options) -> Iterator[Findings]:
    settings = options.settings
    whisper = f"{settings.whisper_model}, int8, {THREADS} threads"
    with open_transcriber(settings) as ours:
        contest = _SpeechContest(options)
        yield contest.run("speech", ours, _back_end(settings))
        yield from each_part({"speech.wake": functools.partial(wake.measure, options, ours)})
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
        self._plays += [(clip, "natural") for clip in self._clips if clip.is_natural]
        sets = range(max(1, len(self._clips) // _CLIPS_A_SET_OF_NOISES))
        self._noises = [noise for number in sets for noise in noises(str(number))]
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
        # Voice detection would stop these, so they are put past it.
        of_noises = [effect_of(self._composer, "", ours.transcribe(one)) for one in self._noises]
        figures["noise.ours_wrong_action_percent"] = percent_of("wrong", of_noises)
        return Findings(
            figures=named(prefix, {"clips": len(self._clips), **figures}),
            tables=[_table(where, [*_by_condition(trials), "noise"], figures)],
        )


def _table(where: str, conditions: Sequence[str], figures: Mapping[str, float]) -> Table:
    rows = [
        (f"{condition}, {title}", *(figures.get(f"{condition}.{name}_{n}") for n in _COLUMNS))
        for condition in conditions
        for name, title in _ROWS.items()
        if any(figure.startswith(f"{condition}.{name}_") for figure in figures)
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
    utterance = spoken_part(_sound(clip, condition), VoiceDetector().probability)
    heard, time_ms = dict.fromkeys(contenders, NOTHING_HEARD), {}
    if len(utterance):
        for name, contender in contenders.items():
            started_s = time.perf_counter()
            heard[name] = contender.transcribe(utterance)
            time_ms[name] = (time.perf_counter() - started_s) * 1000
    return SpeechTrial(clip, condition, heard, time_ms)


def _sound(clip: Clip, condition: str) -> Samples:
    if condition == "natural":
        return in_room(clip.samples(), clip.file.name, _NATURAL_NOISE_DB)
    if condition == "room":
        return in_room(clip.samples(), clip.file.name)
    return with_margins(clip.samples())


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
            prefix = f"{condition}.{name}"
            yield f"{prefix}_word_error_percent", _word_error(among, name)
            if wishes := [trial for trial in among if trial.clip.kind == "free wish"]:
                yield f"{prefix}_wish_word_error_percent", _word_error(wishes, name)
            judged = [
                (trial.clip.voice, effect_of(composer, trial.clip.text, trial.heard[name]))
                for trial in among
                if trial.clip.kind == "command"
            ]
            yield from _shares(prefix, [effect for _, effect in judged])
            if name == "ours":
                untrained = [effect for voice, effect in judged if voice in UNTRAINED_VOICES]
                yield from _shares(f"{condition}.untrained", untrained)


def _word_error(trials: Sequence[SpeechTrial], name: str) -> float:
    return word_error_percent((trial.clip.text, trial.heard[name].text) for trial in trials)


def _shares(prefix: str, effects: Sequence[Effect]) -> Iterator[tuple[str, float]]:
    if effects:
        yield f"{prefix}_right_effect_percent", percent_of("right", effects)
        yield f"{prefix}_wrong_action_percent", percent_of("wrong", effects)


def _median_ms(trials: Sequence[SpeechTrial], name: str) -> float:
    return statistics.median(trial.time_ms[name] for trial in trials)


def _by_condition(trials: Sequence[SpeechTrial]) -> dict[str, list[SpeechTrial]]:
    groups: dict[str, list[SpeechTrial]] = {}
    for trial in trials:
        groups.setdefault(trial.condition, []).append(trial)
    return groups
