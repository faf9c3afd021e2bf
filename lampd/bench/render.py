"""The `render` suite times a frame of each effect, and plays the heaviest scenes in a daemon.

It also plays a scene with three layers, and light that follows a tune at the microphone. The
baseline is the lamp protocol's rainbow.
"""

import statistics
import time
from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from websockets.sync.client import connect

from lampd.bench.frame_watcher import FrameWatcher
from lampd.bench.music.tunes import played_in_room, tune
from lampd.bench.own_daemon import OwnDaemon, without_ollama
from lampd.bench.room_noise import as_pcm
from lampd.bench.suite import Findings, Options, Table, each_part, named, progress
from lampd.daemon.assembly import build_pictures, build_scenes
from lampd.daemon.player import FRAME_MS
from lampd.light.figures import drawing_of, sprite_of
from lampd.light.frame import to_bytes
from lampd.light.patterns import PATTERNS
from lampd.light.preview import preview
from lampd.light.program import Program, read_program
from lampd.looks.scenes import Scene

_BASELINE = "rainbow"
# Drawing is not all of a daemon's work, so several of the costliest scenes are played.
_CANDIDATES = 3
_FADE_S = 1
_COLUMNS = ("Scene", "Of one core, %", "Frames a second", "Late, %")


class _Cost(NamedTuple):
    frame_ms: float
    always_moves: bool
    """Whether every frame differs. A repeated frame is not sent, and would be counted as late."""


class _Played(NamedTuple):
    cpu_percent: float
    frames_per_s: float
    late_percent: float


def measure(options: Options) -> Iterator[Findings]:
    frames, candidates, seconds = (10, 1, 1) if options.quick else (120, _CANDIDATES, 10)
    yield _effects(frames)

    costs = {scene: _cost(scene.program, frames) for scene in progress(build_scenes(), "scenes")}
    moving = [scene for scene, cost in costs.items() if cost.always_moves]
    moving.sort(key=lambda scene: -costs[scene].frame_ms)
    plain = [scene for scene in moving if not scene.program.follows_music][:candidates]
    musical = [scene for scene in moving if scene.program.follows_music][:candidates]
    yield _in_silence(options, plain, seconds)
    yield from each_part({"render.music": partial(_with_music, options, musical, seconds)})


def _in_silence(options: Options, heaviest: list[Scene], seconds: int) -> Findings:
    layered = f"{heaviest[0].name} under three layers"
    programs = {_BASELINE: _program_of(_BASELINE)} | {s.name: s.program for s in heaviest}
    programs[layered] = _under_three_layers(heaviest[0].program)
    with without_ollama(options.settings) as daemon:
        played = _play_each(daemon, programs, seconds)
    worst = max((played[scene.name] for scene in heaviest), key=lambda each: each.cpu_percent)
    figures = worst._asdict() | {"rainbow_cpu_percent": played[_BASELINE].cpu_percent}
    return Findings(
        figures=named("render", figures) | named("render.layers", played[layered]._asdict()),
        tables=[_table("The heaviest scenes, to one client", played)],
    )


def _under_three_layers(program: Program) -> Program:
    """Adds one layer of each kind that costs anything: an effect, a moving picture and sparkles."""
    boat = drawing_of(sprite_of(build_pictures(), "boat")) | {"movement": {"name": "sway"}}
    commands = [{"type": "pattern", "name": "snow"}, boat, {"type": "pattern", "name": "sparkle"}]
    return read_program(program.to_dict() | {"layers": [{"command": each} for each in commands]})


def _with_music(options: Options, heaviest: list[Scene], seconds: int) -> Findings:
    """Measures the whole daemon, which listens for the wake word whatever the light does."""
    settings, still = options.settings, "a still light"
    wake_word = settings.wake_word or type(settings).model_fields["wake_word"].default
    sound = as_pcm(played_in_room(tune("house", 127)).samples).tobytes()
    programs = {still: _program_of("solid")} | {s.name: s.program for s in heaviest}
    with without_ollama(settings, sound=sound, LAMPD_WAKE_WORD=wake_word) as daemon:
        played = _play_each(daemon, programs, seconds)
        daemon.sound_began_s()  # it raises if no sound was played, which would flatter the figure
    listening = played.pop(still).cpu_percent
    worst = max(played.values(), key=lambda each: each.cpu_percent)
    figures = worst._asdict() | {"listening_cpu_percent": listening}
    note = f"Each includes listening for the wake word, which takes {listening:.1f}% with {still}."
    table = _table("The heaviest music scenes, to one client", played, note)
    return Findings(figures=named("render.music", figures), tables=[table])


def _play_each(daemon: OwnDaemon, programs: dict[str, Program], seconds: int) -> dict[str, _Played]:
    daemon.until_loaded()
    return {name: _play(daemon, programs[name], seconds) for name in progress(programs, "playing")}


def _table(title: str, played: dict[str, _Played], note: str = "") -> Table:
    rows = [(name, *each) for name, each in played.items()]
    return Table(title, _COLUMNS, rows, _COLUMNS[1:2], note)


def _effects(frames: int) -> Findings:
    costs_ms = {name: _cost(_program_of(name), frames).frame_ms for name in PATTERNS}
    dearest_ms = max(costs_ms.values())
    figures = {f"render.{name}.frame_ms": round(ms, 4) for name, ms in costs_ms.items()}
    figures |= named("render", {"dearest_over_rainbow_ratio": dearest_ms / costs_ms[_BASELINE]})
    columns = ("Effect", "A frame, ms", "Times the rainbow")
    rows = [(name, ms, ms / costs_ms[_BASELINE]) for name, ms in costs_ms.items()]
    rows.sort(key=lambda row: -row[1])
    return Findings(figures=figures, tables=[Table("Effects", columns, rows, columns[1:2])])


def _program_of(pattern: str) -> Program:
    command = {"type": "pattern", "name": pattern}
    return read_program({"steps": [{"id": pattern, "command": command, "duration": None}]})


def _cost(program: Program, frames: int) -> _Cost:
    """Measures the median frame time, so that one pause of this process does not skew it."""
    times_ms, shown, before_s = [], [], time.perf_counter()
    for frame in preview(program, (number * FRAME_MS for number in range(frames))):
        shown.append(to_bytes(frame).tobytes())
        now_s = time.perf_counter()
        times_ms.append((now_s - before_s) * 1000)
        before_s = now_s
    return _Cost(statistics.median(times_ms), all(a != b for a, b in pairwise(shown)))


def _play(daemon: OwnDaemon, program: Program, seconds: int) -> _Played:
    """Plays a program to one client. A frame is late if the next is due before it arrives."""
    daemon.post("/program", program.to_dict())
    with connect(daemon.ws_url, proxy=None) as socket:
        watcher = FrameWatcher(socket)
        watcher.changes_during(_FADE_S)
        used_s = daemon.used_s()
        came_s = watcher.changes_during(seconds)
        used_s = daemon.used_s() - used_s
    on_time = sum((b - a) * 1000 < 2 * FRAME_MS for a, b in pairwise(came_s)) + bool(came_s)
    late = max(0, 1 - on_time * FRAME_MS / (seconds * 1000))
    return _Played(100 * used_s / seconds, len(came_s) / seconds, 100 * late)
