"""Defines the shapes of request bodies and replies, which also make the OpenAPI document."""

import operator
from datetime import date, datetime
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field
from pydantic.json_schema import models_json_schema

from lampd.daemon.health import Part
from lampd.daemon.history import Sequel, Source, Via
from lampd.daemon.listening.status import ListeningState
from lampd.daemon.sound.output import MAX_SPOKEN_CHARS
from lampd.lamp.preferences import MAX_VOLUME
from lampd.lamp.state import MAX_BRIGHTNESS, MIN_BRIGHTNESS
from lampd.lamp.timing.alarms import SUNRISE_MS
from lampd.lamp.timing.timers import Kind
from lampd.lamp.timing.times import MAX_DURATION_MS
from lampd.light.program import MAX_NAME_CHARS, Program
from lampd.outputs.leds import MAX_TEST_S
from lampd.understand.intent.decision import Intent, Tier
from lampd.understand.meaning import Meaning

MAX_RENDERED_FRAMES = 2000
MAX_TIMER_NAME_CHARS = 60

Json = dict[str, Any]
LedLevels = list[list[int]]


def _in_capitals(value: object) -> object:
    return value.strip().upper() if isinstance(value, str) else value


def _as_spoken(value: object) -> object:
    return " ".join(value.lower().split()) if isinstance(value, str) else value


def _as_date(value: object) -> object:
    return date.fromisoformat(value) if isinstance(value, str) else value


_AsSpoken = BeforeValidator(_as_spoken)
_Date = Annotated[date, BeforeValidator(_as_date)]
_Weekday = Annotated[Literal["mon", "tue", "wed", "thu", "fri", "sat", "sun"], _AsSpoken]


class _Body(BaseModel):
    model_config = ConfigDict(strict=True)


class ColorBody(_Body):
    """The colour may also be the whole body."""

    color: str | dict[str, float] = Field(examples=["#ff6b4a"])


class LedsBody(_Body):
    """The array may also be the whole body."""

    leds: list[Any] = Field(examples=[[{"id": 0, "color": "#ff0000"}]])


class GradientBody(_Body):
    colors: list[Any] = Field(min_length=1, examples=[["#ff6b4a", "#ffe4c4"]])
    direction: str | None = "radial"


class PatternBody(_Body):
    name: str = Field(min_length=1, examples=["wave"])
    params: Json | None = Field({}, examples=[{"color": "#004c99", "speed": 4000}])


class PromptBody(_Body):
    prompt: str = Field(examples=["make it blue"])
    model: str | None = Field(None, max_length=200, examples=[None])
    wait: bool = True


class LampBody(_Body):
    on: bool | None = None
    brightness: int | None = Field(None, ge=MIN_BRIGHTNESS, le=MAX_BRIGHTNESS)


class TestPatternBody(_Body):
    seconds: float = Field(60, gt=0, le=MAX_TEST_S)


class OutputsBody(_Body):
    handed_back: bool


class MicrophoneBody(_Body):
    muted: bool
    duration_s: float | None = Field(None, ge=1, le=MAX_DURATION_MS / 1000, examples=[3600])


class SpeakBody(_Body):
    text: str = Field(max_length=MAX_SPOKEN_CHARS, examples=["Alarm set for 07:00."])


class SoundBody(_Body):
    volume: int | None = Field(None, ge=0, le=MAX_VOLUME)
    on: bool | None = None


class CorrectionBody(_Body):
    intent: Annotated[Literal["FOLLOWUP", "NEW"] | None, BeforeValidator(_in_capitals)]


class MeantBody(_Body):
    text: str = Field(examples=["aquarium"])


class PhraseBody(_Body):
    name: str = Field(max_length=200, examples=["good night"])


class TeachBody(_Body):
    name: str = Field(max_length=200, examples=["good night"])
    text: str = Field(examples=["go red at 5% and switch off in twenty minutes"])
    replace: bool = Field(True, description="With false, a name that is in use is refused.")


class RenamePhraseBody(_Body):
    name: str = Field(max_length=200, examples=["good night"])
    to: str = Field(examples=["bedtime"])


class RenderBody(_Body):
    program: Program = Field(strict=False)
    at_ms: list[Annotated[float, Field(ge=0)]] = Field(max_length=MAX_RENDERED_FRAMES)


class SceneBody(_Body):
    name: str = Field(max_length=MAX_NAME_CHARS, examples=["Campfire"])


class SaveBody(_Body):
    name: str = Field(max_length=MAX_NAME_CHARS, examples=["cabin"])
    replace: bool = Field(True, description="With false, a name that is in use is refused.")


# The lamp's own limits are far lower, and its refusals name them.
_MAX_SECONDS = 1e12


class TimerBody(_Body):
    duration_s: float = Field(examples=[540], ge=0, le=_MAX_SECONDS)
    name: Annotated[str | None, _AsSpoken] = Field(None, max_length=MAX_TIMER_NAME_CHARS)
    ending: Annotated[Literal["ring", "off", "fade"], _AsSpoken] = "ring"


class AlarmBody(_Body):
    at: Annotated[str, _AsSpoken] = Field(examples=["07:30"])
    days: list[_Weekday] = []
    date: _Date | None = None
    name: Annotated[str | None, _AsSpoken] = Field(None, max_length=MAX_TIMER_NAME_CHARS)
    sunrise_s: float = Field(SUNRISE_MS / 1000, ge=0, le=_MAX_SECONDS)


class AlarmEditBody(_Body):
    """What is left out stays as it is. With `date`, only that day of a repeating alarm changes."""

    at: Annotated[str | None, _AsSpoken] = Field(None, examples=["07:45"])
    days: list[_Weekday] | None = None
    date: _Date | None = None
    name: Annotated[str | None, _AsSpoken] = Field(None, max_length=MAX_TIMER_NAME_CHARS)
    sunrise_s: float | None = Field(None, ge=0, le=_MAX_SECONDS)


class StopwatchBody(_Body):
    name: Annotated[str | None, _AsSpoken] = Field(None, max_length=MAX_TIMER_NAME_CHARS)


class DayBody(_Body):
    date: _Date | None = None


class RenameBody(_Body):
    name: str = Field(max_length=MAX_NAME_CHARS, examples=["cabin"])
    new_name: str = Field(max_length=MAX_NAME_CHARS, examples=["den"])


class DoBody(_Body):
    meaning: Meaning
    wait: bool = True


class SnoozeBody(_Body):
    duration_s: float = Field(540, ge=0, le=_MAX_SECONDS)


class Done(BaseModel):
    success: bool = True
    reply: str


class ClearedReply(Done):
    cleared: int


class Failure(BaseModel):
    success: bool = Field(False, examples=[False])
    error: str


class Outcome(BaseModel):
    model_config = ConfigDict(from_attributes=True)

    intent: Intent
    tier: Tier
    confidence: float | None
    classifier: str | None
    model_hash: str | None
    source: Source
    final: bool
    reply: str
    timings_ms: dict[str, float]
    meaning: Json | None


class PromptReply(Outcome):
    success: bool = True
    program: Json
    turn: int
    raw: str
    asks: bool
    spoken: str | None


class AudioReply(PromptReply):
    transcript: str


class Category(BaseModel):
    category: str
    confidence: float


class PrimaryLabel(Category):
    secondary: list[Category]
    rationale: str
    review: bool
    by: str


class HistoryEntry(Outcome):
    id: int
    at: datetime
    via: Via
    text: str
    conversation: list[str]
    showing: str | None
    followed_by: Sequel | None
    likely_miss: bool
    corrected_intent: Intent | None
    label: PrimaryLabel | None


class CategoryCounts(BaseModel):
    category: str
    requests: int
    review: int
    likely_misses: int
    unanswered: int


class CategoriesReply(BaseModel):
    categories: list[CategoryCounts]
    unlabelled: int


class HistoryReply(BaseModel):
    entries: list[HistoryEntry]
    next_before: int | None


class ListedStopwatch(BaseModel):
    id: int
    name: str | None
    elapsed_s: float
    paused: bool
    color: str


class _WithStopwatches(BaseModel):
    stopwatches: list[ListedStopwatch] = Field([], exclude_if=operator.not_)
    """It is left out when there are none."""


class LampReply(_WithStopwatches):
    on: bool
    brightness: int
    program: Json | None
    pending: bool
    volume: int
    sounds: bool = Field(description="False while sounds are switched off.")
    twelve_hour: bool = Field(description="The owner's choice of clock. Times here stay 24-hour.")
    timers: list[Json]
    alarms: list[Json]
    limits: list[Json] = Field([], description="Only while a limit on the brightness is set.")


class LampSetReply(LampReply):
    warning: str | None = Field(None, description="Only when the change could not be stored.")


class ListedScene(BaseModel):
    name: str
    group: str
    names: list[str]
    cues: list[str]
    program: Json


class ScenesReply(BaseModel):
    scenes: list[ListedScene]


class FoundScenes(BaseModel):
    names: list[str]


class ListedTimer(BaseModel):
    id: int
    name: str | None
    kind: Kind
    scheduled: bool
    color: str
    duration_s: float
    remaining_s: float
    paused: bool


class ListedAlarm(BaseModel):
    id: int
    name: str | None
    kind: Literal["alarm", "action", "signal"]
    scheduled: bool
    at: str
    days: list[str]
    sunrise_s: float
    next: datetime
    remaining_s: float
    skipped: list[date] = []
    moved: list[Json] = []
    instead_of: date | None = None
    sun: Json | None = None


class Ringing(BaseModel):
    name: str


class TimersReply(_WithStopwatches):
    timers: list[ListedTimer]
    alarms: list[ListedAlarm]
    ringing: Ringing | None


class MicrophoneReply(BaseModel):
    state: ListeningState
    muted: bool
    wake_word: str | None
    muted_until: str | None = Field(
        None, description="Only while a mute has an end.", exclude_if=operator.not_
    )


class FrameReply(BaseModel):
    leds: LedLevels


class RenderReply(BaseModel):
    frames: list[LedLevels]


class HealthReply(BaseModel):
    version: str
    loading: bool
    parts: dict[str, Part]


# Routes read their own bodies, since old clients send JSON as text/plain and colours as bare text.
# So FastAPI has to be told of them.
_REFERENCE = "#/components/schemas/{model}"


def documented(body: type[BaseModel], *, is_required: bool = True) -> Json:
    """Returns the ``openapi_extra`` that documents a route's JSON body."""
    schema = {"$ref": _REFERENCE.format(model=body.__name__)}
    content = {"application/json": {"schema": schema}}
    return {"requestBody": {"required": is_required, "content": content}}


def body_schemas() -> Json:
    _, schema = models_json_schema(
        [(body, "validation") for body in _Body.__subclasses__()], ref_template=_REFERENCE
    )
    return dict(schema["$defs"])
