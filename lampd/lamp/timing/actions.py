"""Defines the actions on timers and alarms that a request can ask for, as plain values."""

from dataclasses import dataclass
from datetime import date
from enum import Enum, auto

from lampd.lamp.timing.timers import Cue, Kind
from lampd.lamp.timing.times import After, At, For, Until
from lampd.light.signals import Signal


class TimingAction:
    @property
    def adjusts(self) -> bool:
        """Whether it changes a timer or alarm that is there, and so follows up on a request."""
        return False


class Verb(Enum):
    CANCEL = auto()
    PAUSE = auto()
    RESUME = auto()
    RESTART = auto()
    SHIFT = auto()
    CHANGE = auto()
    RENAME = auto()
    SKIP = auto()
    SIGNAL = auto()
    ASK = auto()


@dataclass(frozen=True)
class StartTimer(TimingAction):
    duration_ms: float
    name: str | None = None
    kind: Kind = Kind.TIMER
    times: int = 1
    """How often it rings, with its length between each ring and the next."""
    is_reminder: bool = False


@dataclass(frozen=True)
class StartPomodoro(TimingAction):
    work_ms: float
    break_ms: float
    rounds: int


@dataclass(frozen=True)
class OnTimers(TimingAction):
    verb: Verb
    serials: tuple[int, ...]
    ms: float = 0
    name: str | None = None
    signal: Signal | None = None
    """What `Verb.SIGNAL` gives them to end with, which `name` describes. None takes it away."""

    @property
    def adjusts(self) -> bool:
        return self.verb is not Verb.ASK


@dataclass(frozen=True)
class StartStopwatch(TimingAction):
    name: str | None = None


@dataclass(frozen=True)
class OnStopwatches(TimingAction):
    """`Verb.CANCEL` stops them, and tells their times."""

    verb: Verb
    serials: tuple[int, ...]
    name: str | None = None

    @property
    def adjusts(self) -> bool:
        return self.verb is not Verb.ASK


@dataclass(frozen=True)
class SetAlarm(TimingAction):
    when: At | After
    sunrise_ms: float
    name: str | None = None
    is_waking: bool = True
    also_at: tuple[At, ...] = ()


@dataclass(frozen=True)
class OnAlarms(TimingAction):
    verb: Verb
    serials: tuple[int, ...]
    ms: float = 0
    at: At | None = None
    days: tuple[int, ...] = ()
    """The days on which it is to repeat from now on."""
    sunrise_ms: float | None = None
    sunrise_by_ms: float = 0
    name: str | None = None
    only_on: tuple[int, ...] = ()
    """The days of a repeating alarm that are meant. Its other days stay as they are."""
    dates: tuple[date, ...] = ()
    """The same as days of the calendar. It needs `is_once`."""
    is_once: bool = False
    """Only the next time on each of those days is meant, or with none, the very next time.

    `Verb.SKIP` always has it so.
    """

    @property
    def adjusts(self) -> bool:
        return self.verb is not Verb.ASK


@dataclass(frozen=True)
class Snooze(TimingAction):
    ms: float

    @property
    def adjusts(self) -> bool:
        return True


@dataclass(frozen=True)
class Mention(TimingAction):
    """Answers a question about one change that is set for later, which "it" then means."""

    serial: int
    is_alarm: bool
    reply: str


@dataclass(frozen=True)
class TellTime(TimingAction):
    time: bool
    date: bool


@dataclass(frozen=True)
class Schedule(TimingAction):
    """Schedules a change. With `For` and `Until`, the cue is what puts the lamp back."""

    when: After | At | For | Until
    cue: Cue
    label: str
    times: int = 1
    """How often a signal comes, with the wait of `After` before each."""
