"""Defines the actions that a request can ask of the lamp, as plain values."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from lampd.lamp.phrases.phrase import Phrase
from lampd.lamp.timing.actions import TimingAction
from lampd.lamp.timing.timers import Cue
from lampd.lamp.timing.times import After, At, For, Until
from lampd.light.edits import Edit, title_of
from lampd.light.program import Program
from lampd.light.scheduler import CompiledProgram
from lampd.light.signals import Signal

DIMMER = 0.7
"""What one usual step down multiplies the brightness by."""


@dataclass(frozen=True)
class Switch:
    on: bool


@dataclass(frozen=True)
class SetBrightness:
    percent: int
    is_explicit: bool = field(default=False, compare=False)
    """The level was said outright, so it overrides a limit."""


@dataclass(frozen=True)
class ShiftBrightness:
    points: int


@dataclass(frozen=True)
class ScaleBrightness:
    """Multiplies the brightness, as "dimmer" does, because the eye sees ratios."""

    factor: float


@dataclass(frozen=True)
class RampBrightness:
    start: int
    percent: int
    over_ms: float
    is_explicit: bool = field(default=False, compare=False)


@dataclass(frozen=True)
class Play:
    compiled: CompiledProgram
    plan: str = ""
    """What the reply adds about its course, such as "5 seconds each, 4 times"."""
    blend_ms: float = 0
    """How long the look before it takes to give way."""

    @property
    def title(self) -> str:
        name = title_of(self.compiled.program)
        return f"{name} ({self.plan})" if self.plan else name


@dataclass(frozen=True)
class Seek:
    """Plays a program from some way into it. It is no new choice, so time limits stay."""

    compiled: CompiledProgram
    into_ms: float
    remark: str


@dataclass(frozen=True)
class Revise:
    """Plays `compiled`, which is `base` after the edits, from the same place in time."""

    edits: tuple[Edit, ...]
    base: Program
    compiled: CompiledProgram
    remark: str


@dataclass(frozen=True)
class Hold:
    frozen: bool


@dataclass(frozen=True)
class Flash:
    """Shows a signal over the light, which goes on underneath as it is."""

    signal: Signal
    label: str
    """A few words that describe it, such as "3 red flashes"."""


@dataclass(frozen=True)
class Dismiss:
    """Ends the ring of a timer or alarm. Like any action, it also ends a signal."""


@dataclass(frozen=True)
class UndoOrRedo:
    """Steps back or forward through the changes made so far."""

    way: Literal["undo", "redo"]


@dataclass(frozen=True)
class Mute:
    """Closes the microphone until a POSIX time, which `until_said` puts into words."""

    until_s: float = math.inf
    until_said: str = ""


@dataclass(frozen=True)
class Erase:
    """Erases the history. The daemon does it, since the lamp knows nothing of the journal."""


@dataclass(frozen=True)
class Prefer:
    """Sets the named fields of the lamp's `Preferences`."""

    changes: Mapping[str, object]
    reply: str


@dataclass(frozen=True)
class Tell:
    """Gives the answer to a question that came with a request for something else."""

    answer: str


@dataclass(frozen=True)
class Save:
    name: str


@dataclass(frozen=True)
class Rename:
    old: str
    name: str


@dataclass(frozen=True)
class Forget:
    name: str


@dataclass(frozen=True)
class ChangePhrases:
    changes: Mapping[str, Phrase | None]
    """Each phrase by its key, or None for one that is to be forgotten."""
    remark: str
    cues: Mapping[str, Cue | None]
    """What the runs of each routine that are set for later now do, or None to cancel them."""


@dataclass(frozen=True)
class TakeBack:
    """Reverses the latest change as part of a correction, which is then undone as a whole."""


@dataclass(frozen=True)
class Later:
    when: After | At
    actions: "tuple[Action, ...]"
    ends: Literal["for", "until"] | None = None
    """It ends the change that is set just before it, after a length or at a time of day."""


@dataclass(frozen=True)
class Briefly:
    """Does the actions now, and later puts the lamp back as it was."""

    when: For | Until
    actions: "tuple[Action, ...]"


Brightness = SetBrightness | ShiftBrightness | ScaleBrightness
LightAction = Switch | Brightness | RampBrightness | Play | Seek | Revise | Hold
Action = (
    LightAction
    | Flash
    | Dismiss
    | Mute
    | Erase
    | Prefer
    | Tell
    | UndoOrRedo
    | Save
    | Rename
    | Forget
    | ChangePhrases
    | TakeBack
    | Later
    | Briefly
    | TimingAction
)
