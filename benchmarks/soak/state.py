"""Describes what a restart must keep, as the daemon reports it or as the bench expects it."""

import math
import time
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import httpx

Json = dict[str, Any]

# /lamp rounds a timer to a tenth of a second.
_SLACK_S = 0.15


class Window(NamedTuple):
    """The monotonic times of a request and its reply. The daemon acted between the two."""

    from_s: float
    to_s: float


@dataclass(frozen=True)
class Stopwatch:
    """Bounds on an elapsed time. While it runs, they are offsets from the monotonic clock."""

    least_s: float
    most_s: float
    is_running: bool = False

    @classmethod
    def showing(cls, passed_s: float, window: Window, *, is_running: bool = True) -> Self:
        stopped = cls(passed_s, passed_s)
        return stopped.toggled(window) if is_running else stopped

    def toggled(self, window: Window) -> Self:
        """Returns the stopwatch paused if it was running, and resumed if it was not."""
        if self.is_running:
            return type(self)(self.least_s + window.from_s, self.most_s + window.to_s, False)
        return type(self)(self.least_s - window.to_s, self.most_s - window.from_s, True)

    def agrees_with(self, other: "Stopwatch") -> bool:
        overlap_s = min(self.most_s, other.most_s) - max(self.least_s, other.least_s)
        return self.is_running == other.is_running and overlap_s >= -_SLACK_S


class ExpectedTimer(NamedTuple):
    duration_s: float
    passed: Stopwatch

    def agrees_with(self, other: "ExpectedTimer") -> bool:
        return self.duration_s == other.duration_s and self.passed.agrees_with(other.passed)


class ExpectedLook(NamedTuple):
    name: str
    program: Json | None = None
    """This is None if only the reply can tell the program, as for an edit in flight."""

    def agrees_with(self, other: "ExpectedLook") -> bool:
        if self.name.lower() != other.name.lower():
            return False
        if self.program is None or other.program is None:
            return True
        return self.program | {"name": ""} == other.program | {"name": ""}

    @property
    def color(self) -> str | None:
        """The one colour that it shows, or None if it ever shows anything else."""
        commands = [step["command"] for step in self.program["steps"]] if self.program else []
        colors = {c["params"]["color"] if c.get("name") == "solid" else None for c in commands}
        return colors.pop() if len(colors) == 1 else None


class ExpectedScene(NamedTuple):
    brightness: int
    look: ExpectedLook

    def agrees_with(self, other: "ExpectedScene") -> bool:
        return self.brightness == other.brightness and self.look.agrees_with(other.look)


@dataclass(frozen=True, kw_only=True)
class ExpectedState:
    on: bool
    brightness: int
    look: ExpectedLook
    place: Stopwatch | None
    """How long the program has played, or None once it was cancelled."""
    timers: Mapping[str, ExpectedTimer]
    alarms: Mapping[str, list[str]]
    """The days of each alarm, by its time of day."""
    saved: Mapping[str, ExpectedScene]

    def differences(self, found: "ExpectedState") -> list[str]:
        """Returns a line for each fact in which `found` differs."""
        ours, theirs = dict(self._facts()), dict(found._facts())
        return [
            f"{name}: expected {ours.get(name)}, found {theirs.get(name)}"
            for name in sorted(ours | theirs)
            if not _agree(ours.get(name), theirs.get(name))
        ]

    def _facts(self) -> Iterator[tuple[str, object]]:
        yield "power", self.on
        yield "brightness", self.brightness
        yield "program", self.look
        yield "place", self.place
        yield from ((f"timer {name}", timer) for name, timer in self.timers.items())
        yield from ((f"alarm {at}", days) for at, days in self.alarms.items())
        yield from ((f"scene {name}", scene) for name, scene in self.saved.items())


def _agree(ours: Any, theirs: Any) -> bool:
    if theirs is not None and isinstance(
        ours, Stopwatch | ExpectedTimer | ExpectedLook | ExpectedScene
    ):
        return ours.agrees_with(theirs)
    return bool(ours == theirs)


def timed_get(http: httpx.Client, path: str) -> tuple[Json, Window]:
    sent_s = time.monotonic()
    reply = http.get(path).raise_for_status()
    return reply.json(), Window(sent_s, time.monotonic())


def read_place(http: httpx.Client) -> Stopwatch | None:
    """Reads how long the program has played. Its steps must all have the same length."""
    status, window = timed_get(http, "/program/status")
    if status["state"] == "idle":
        return None
    step, is_running = status["current_step"], status["state"] == "running"
    if step["remaining_ms"] is None:  # a held step tells no time
        return Stopwatch(-math.inf, math.inf, is_running)
    passes = status["loop"]["iteration"] if status["loop"] else 0
    steps_done = passes * status["total_steps"] + step["index"]
    passed_ms = steps_done * step["duration_ms"] + step["elapsed_ms"]
    return Stopwatch.showing(passed_ms / 1000, window, is_running=is_running)


def read_state(http: httpx.Client) -> ExpectedState:
    lamp, window = timed_get(http, "/lamp")
    saved, _ = timed_get(http, "/saved")

    def timer(listed: Json) -> ExpectedTimer:
        passed_s = listed["duration_s"] - listed["remaining_s"]
        passed = Stopwatch.showing(passed_s, window, is_running=not listed["paused"])
        return ExpectedTimer(listed["duration_s"], passed)

    return ExpectedState(
        on=lamp["on"],
        brightness=lamp["brightness"],
        look=ExpectedLook(lamp["program"]["name"], lamp["program"]),
        place=read_place(http),
        timers={listed["name"]: timer(listed) for listed in lamp["timers"]},
        alarms={alarm["at"]: alarm["days"] for alarm in lamp["alarms"]},
        saved={
            scene["name"].lower(): ExpectedScene(
                scene["brightness"], ExpectedLook(scene["name"], scene["program"])
            )
            for scene in saved["scenes"]
        },
    )
