"""Makes a signal of what a script wants noticed: a colour, a picture, a text or all three."""

import difflib
import math
import re
from typing import Annotated, NamedTuple

from pydantic import BaseModel, Field

from lampd.errors import BadInput
from lampd.light import font
from lampd.light.color import read_color
from lampd.light.commands import read_command
from lampd.light.figures import INK, Json, drawing_of, reading_ms, sprite_of, text_of
from lampd.light.frame import WIDTH
from lampd.light.signals import DARK_MS, LEAST_LIT_MS, LIT_MS, MAX_FLASHES, Signal
from lampd.looks.compact import pattern_of
from lampd.looks.describe import LookReader
from lampd.words import bare_words, request_words

MAX_TEXT_CHARS = 100
MAX_DURATION_S = 60

_USUAL_FLASHES = 3
_USUAL_COLOR = "warm white"
_STILL_MS = 2500
_KELVIN = re.compile(r"[0-9]{4,5} ?[kK]")
_Word = Annotated[str, Field(max_length=100)]


class Notification(BaseModel, strict=True, allow_inf_nan=False, extra="forbid"):
    """A signal, after which the lamp is as it was. With no field, it is three white flashes."""

    color: _Word | dict[str, float] | None = Field(None, examples=["blue"])
    text: str | None = Field(None, max_length=MAX_TEXT_CHARS, examples=["Door"])
    picture: _Word | None = Field(None, examples=["bell"])
    duration_s: float | None = Field(None, gt=0, le=MAX_DURATION_S)
    times: int | None = Field(None, ge=1, le=MAX_FLASHES)


class Prepared(NamedTuple):
    signal: Signal
    label: str
    """Describes it without quoting its text."""
    is_cut_off: bool
    """Whether the duration ends before the text has scrolled past."""


class _Part(NamedTuple):
    label: str
    command: Json
    lit_ms: float
    scrolls: bool = False


def prepared(notification: Notification, looks: LookReader) -> Prepared:
    """Raises `BadInput` for a notification that the lamp cannot show."""
    color = None if notification.color is None else _color(notification.color, looks)
    parts = []
    if name := (notification.picture or "").strip():
        parts.append(_picture(name, color, looks))
    if text := " ".join((notification.text or "").split()):
        parts.append(_text(text, color))
    is_plain_flashing = not parts and notification.duration_s is None
    times = notification.times or (_USUAL_FLASHES if is_plain_flashing else 1)
    if not parts:
        solid = pattern_of("solid", [color or _color(_USUAL_COLOR, looks)])
        parts.append(_Part("a flash" if times == 1 else f"{times} flashes", solid, LIT_MS))
        label = parts[0].label
    else:
        label = " and ".join(part.label for part in parts) + f" {times} times" * (times > 1)

    lengths_ms = _lengths_ms(parts, times, notification.duration_s)
    looks_shown = tuple(read_command(part.command) for part in parts)
    signal = Signal(looks_shown, times, own_lit_ms=lengths_ms)
    if round(signal.length_ms) > MAX_DURATION_S * 1000:
        raise BadInput(
            f"That would take {math.ceil(signal.length_ms / 1000)} s, "
            f"and a notification lasts {MAX_DURATION_S} s at most."
        )
    return Prepared(signal, label, parts[-1].scrolls and lengths_ms[-1] < parts[-1].lit_ms)


def _lengths_ms(parts: list[_Part], times: int, duration_s: float | None) -> tuple[float, ...]:
    """Returns how long each part is lit. They share a duration as they would the usual one."""
    usual_ms = [part.lit_ms for part in parts]
    if duration_s is None:
        return tuple(usual_ms)
    least_ms = times * len(parts) * (DARK_MS + LEAST_LIT_MS)
    if (spare_ms := round(duration_s * 1000) - least_ms) < 0:
        raise BadInput(
            "That is too fast; the lamp flashes fewer than three times a second. "
            f"Give it at least {least_ms / 1000:g} s."
        )
    return tuple(LEAST_LIT_MS + spare_ms / times * ms / sum(usual_ms) for ms in usual_ms)


def _color(given: str | dict[str, float], looks: LookReader) -> str:
    """Reads a colour as every route does, or else as one of the lamp's own names."""
    try:
        color = read_color(given)
    except ValueError as error:
        words = given.strip() if isinstance(given, str) else ""
        is_kelvin = _KELVIN.fullmatch(words)
        named = looks.color(words) if is_kelvin else looks.colors.named(words.lower().split())
        if named is None:
            raise BadInput(f"color: {error}.") from error
        color = named.color
    if color == "#000000":
        raise BadInput("color: black would not be seen.")
    return color


def _picture(given: str, color: str | None, looks: LookReader) -> _Part:
    """The picture keeps its own colours, and the ring takes the one that was given."""
    if (pictures := looks.pictures) is None:
        raise BadInput("The pictures are missing. `lampd status` tells why.")
    words = bare_words(request_words(given.replace("_", " ")))
    is_emoji = not any(map(str.isalnum, given))
    signs = given.replace("\ufe0f", "").replace("\u200d", "")
    if not (name := pictures.of_emoji(signs) if is_emoji else pictures.find(words)):
        near = difflib.get_close_matches(" ".join(words), pictures.wordings, n=1, cutoff=0.75)
        hint = f" Did you mean {near[0]!r}?" if near else ""
        raise BadInput(f"There is no picture named {given!r}.{hint}")
    drawing = drawing_of(sprite_of(pictures, name))
    return _Part(f"the {name} picture", drawing | ({"halo": color} if color else {}), _STILL_MS)


def _text(text: str, color: str | None) -> _Part:
    if not font.can_show(text):
        raise BadInput("The lamp can write only Latin letters, digits and punctuation.")
    drawing = drawing_of(text_of(text, color or INK))
    scrolls = font.width_of(text) > WIDTH
    return _Part("the text", drawing, reading_ms(drawing) if scrolls else _STILL_MS, scrolls)
