"""What a person asked for, in their own terms. It holds no program and no reply."""

from typing import Annotated, Literal

from pydantic import Field

from lampd.understand.operations import Operation
from lampd.understand.time_values import Selector, Sunrise, Time, Value

MAX_FRAMES = 8
MAX_RUNNERS_UP = 4

_Words = Annotated[str, Field(min_length=1, max_length=1000)]
_Several = Annotated[tuple[_Words, ...], Field(max_length=16)]
Chance = Annotated[float, Field(ge=0, le=1)]
Where = Literal[
    "up", "down", "left", "right", "top", "bottom", "centre", "top left", "top right",
    "bottom left", "bottom right",
]  # fmt: skip


class Amount(Value):
    """How much of a change: "ten percent", "twice", "500 kelvin"."""

    number: float
    unit: Literal["percent", "times", "kelvin", "steps"]


class MeaningFrame(Value):
    """One thing to do. models/corpus/requests/README.md explains the operations."""

    operation: Operation
    steps: float = Field(1, gt=0, le=16)
    """1 is the usual amount, 0.5 is "a bit", and 2 is "a lot"."""
    by: Amount | None = None
    percent: float | None = None
    from_percent: float | None = None
    colors: _Several = ()
    old_color: _Words | None = None
    look: _Words | None = None
    text: _Words | None = None
    part: _Words | None = None
    """The ring, the panel, the background, or a thing that shows."""
    where: Where | None = None
    anchor: _Words | None = None
    """The thing that it is wanted on, under or beside."""
    kept: _Several = ()
    """The things that a removal or a silence must leave."""
    mentioned: _Several = Field((), exclude=True)
    """What else the words name, since "it" may be one of these."""
    count: int | None = None
    name: _Words | None = None
    old_name: _Words | None = None
    """The words for what is to be renamed, since a scene's name may also read as a time."""
    says_timer: bool = False
    """The words speak of a timer or an alarm, so they do not mean a stopwatch beside it."""
    time: Time | None = None
    which: Selector | None = None
    rest_s: float | None = None
    sunrise: Sunrise | None = None
    rooms: _Several = ()
    except_rooms: _Several = ()
    body: "Annotated[tuple[MeaningFrame, ...], Field(max_length=MAX_FRAMES)]" = ()
    """What the `text` of a phrase that is being taught asks for."""
    meant: _Words | None = None
    """The words that ask for this, if the speaker says that the lamp mistook the last request."""
    unreadable: _Words | None = None
    """Why one of its values could not be read, as a sentence. The request is then refused."""


_Frames = Annotated[tuple[MeaningFrame, ...], Field(max_length=MAX_FRAMES)]


class Meaning(Value):
    frames: _Frames = ()
    """There are none when nothing was understood."""
    for_lamp: Chance = 1
    """The chance that the words were meant for the lamp."""
    confidence: Chance = 1
    heard: Chance = 1
    """The chance that the recogniser heard these words, or others that mean the same."""
    runners_up: tuple[tuple[_Frames, Chance], ...] = Field((), max_length=MAX_RUNNERS_UP)
    """What else the words may mean. They only weigh in the policy, so they are not journalled."""

    def to_dict(self) -> dict[str, object]:
        frames = [frame.model_dump(mode="json", exclude_defaults=True) for frame in self.frames]
        chances = {"for_lamp": self.for_lamp, "confidence": self.confidence}
        return {"frames": frames, **chances} | ({"heard": self.heard} if self.heard < 1 else {})
