"""Defines the actions on timers and alarms that a request can ask for, as plain values."""

from dataclasses import dataclass
from enum import Enum, auto

from lampd.lamp.timing.timers import Cue, Kind
from lampd.lamp.timing.times import After, At, For, Until


class TimingAction:
    @property
    def adjusts(self) -> bool:
        """Whether it changes a timer or alarm that is there, and so follows up on a request."""
        return False


@dataclass(frozen=True)
class TimerSelector:
    """Which timers or alarms are meant. Each field that is set narrows them down."""

    kind: Kind | None = None
    name: str | None = None
    duration_ms: float | None = None
    at: At | None = None
    marks: frozenset[str] = frozenset()
    """The days and parts of the day that were said, in the form that `at_of` takes."""
    ordinal: int | None = None
    """The place in the order in which they were set, counted from 1. The last is -1."""
    rank: str | None = None
    """Either "next", for the one that ends first, or "longest"."""
    is_all: bool = False
    is_latest: bool = False
    is_inverse: bool = False
    """Whether it means all but those that match."""
    serial: int | None = None
    """The serial of exactly one timer or alarm, as the page gives it."""


class Verb(Enum):
    CANCEL = auto()
    STOP = auto()  # dismiss what rings, or else cancel
    PAUSE = auto()
    RESUME = auto()
    RESTART = auto()
    SHIFT = auto()
    CHANGE = auto()
    RENAME = auto()
    SKIP = auto()
    ASK = auto()


@dataclass(frozen=True)
class Refusal(TimingAction):
    reason: str


@dataclass(frozen=True)
class StartTimer(TimingAction):
    duration_ms: float
    name: str | None = None
    kind: Kind = Kind.TIMER


@dataclass(frozen=True)
class StartPomodoro(TimingAction):
    work_ms: float
    break_ms: float
    rounds: int


@dataclass(frozen=True)
class OnTimers(TimingAction):
    verb: Verb
    target: TimerSelector
    ms: float = 0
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


@dataclass(frozen=True)
class OnAlarms(TimingAction):
    verb: Verb
    target: TimerSelector
    ms: float = 0
    at: At | None = None
    days: tuple[int, ...] = ()
    sunrise_ms: float | None = None
    sunrise_by_ms: float = 0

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
class TellTime(TimingAction):
    time: bool
    date: bool


@dataclass(frozen=True)
class Schedule(TimingAction):
    """Schedules a change. With `For` and `Until`, the cue is what puts the lamp back."""

    when: After | At | For | Until
    cue: Cue
    label: str


@dataclass(frozen=True)
class Several(TimingAction):
    """Several actions that are done in order. Either all are done or none is."""

    actions: tuple[TimingAction, ...]

    @property
    def adjusts(self) -> bool:
        return all(action.adjusts for action in self.actions)
