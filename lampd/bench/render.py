"""The `render` suite times a frame of each effect, and plays the heaviest scenes in a daemon.

The baseline is the lamp protocol's rainbow.
"""

import statistics
import time
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from websockets.sync.client import connect

from lampd.bench.frame_watcher import FrameWatcher
from lampd.bench.own_daemon import OwnDaemon, without_ollama
from lampd.bench.suite import Findings, Options, Table, named, progress
from lampd.daemon.assembly import build_scenes
from lampd.daemon.player import FRAME_MS
from lampd.light.frame import to_bytes
from lampd.light.patterns import PATTERNS
from lampd.light.preview import preview
from lampd.light.program import Program, read_program

_BASELINE = "rainbow"
# Drawing is not all of a daemon's work, so several of the costliest scenes are played.
_CANDIDATES = 3
_FADE_S = 1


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
    heaviest = sorted(moving, key=lambda scene: -costs[scene].frame_ms)[:candidates]
    programs = {_BASELINE: _program_of(_BASELINE)} | {s.name: s.program for s in heaviest}
    with without_ollama(options.settings) as daemon:
        daemon.until_loaded()
        played = {
            name: _play(daemon, programs[name], seconds) for name in progress(programs, "playing")
        }
    worst = max((played[scene.name] for scene in heaviest), key=lambda each: each.cpu_percent)
    figures = worst._asdict() | {"rainbow_cpu_percent": played[_BASELINE].cpu_percent}
    columns = ("Scene", "Of one core, %", "Frames a second", "Late, %")
    rows = [(name, *each) for name, each in played.items()]
    yield Findings(
        figures=named("render", figures),
        tables=[Table("The heaviest scenes, to one client", columns, rows, columns[1:2])],
    )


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
