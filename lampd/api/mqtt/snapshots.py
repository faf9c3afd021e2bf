"""Remembers the looks that were reported, so that a snapshot of Home Assistant's restores them.

A snapshot holds only the brightness, one colour and the effect's name. So a look that is neither a
plain colour nor a listed scene is reported as an effect whose name ends in a digest of its program.
"""

import asyncio
import hashlib
import math
import re
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from typing import NamedTuple

import numpy as np
from pydantic import ValidationError

from lampd.api.mqtt.effects import EffectList
from lampd.api.mqtt.light_color import is_still
from lampd.lamp.daylight import follows_daylight
from lampd.lamp.state import Lamp
from lampd.light.frame import Frame, to_hex
from lampd.light.preview import preview
from lampd.light.program import Program, holding
from lampd.store.shown_looks import ShownLooks

_DIGITS = 8
_WITH_DIGEST = re.compile(rf"(.*) #([0-9a-f]{{{_DIGITS}}})")
_MAX_IN_MEMORY = 32
# This many new looks in so short a time are a script's stream, which must not wear the card out.
_STREAM_LOOKS = 10
_STREAM_WITHIN_MS = 10_000
_GOES_ON_WITHIN_MS = 15 * 60_000


class NamedLook(NamedTuple):
    effect: str
    program: Program
    digest: str | None = None
    """It is None for a listed scene."""


class _Sighting(NamedTuple):
    look: NamedLook
    began_ms: float
    seen_ms: float
    seen_at: datetime


def name_of(lamp: Lamp, now_ms: float, effects: EffectList) -> NamedLook | None:
    """Returns None for a plain colour. This may take a while.

    The name is retained on the broker, so it holds nothing of a look's own name or text.
    """
    program = lamp.program
    listed = effects.listed_as(program.name)
    if lamp.frozen_ms is not None:
        program = _still(program.name, lamp.program_frame(lamp.frozen_ms))
    canvas = lamp.picture.frame(now_ms) if is_still(lamp, now_ms) else None
    is_as_played = canvas is None or _draws(program, canvas, now_ms - lamp.began_ms)
    if listed and is_as_played and _json(effects.find(listed).program) == _json(program):
        return NamedLook(listed, program)
    if lamp.frozen_ms is None and canvas is not None and not follows_daylight(program):
        if not (program.layers or program.overlay) and canvas.any() and (canvas == canvas[0]).all():
            return None
        # A program that has run its course, or was stopped or drawn over, is kept as it stands.
        if len(program.steps) > 1 or not (is_as_played and _draws(program, canvas, 0)):
            steps = _still(program.name, canvas).steps
            ended = {"steps": steps, "loop": None, "on_complete": None, "on_cancel": None}
            program = program.model_copy(update=ended)
    # The daylight is one look all day, whatever white the sun gives it.
    lasting = program.model_copy(update={"steps": ()}) if follows_daylight(program) else program
    digest = hashlib.sha256(_json(lasting).encode()).hexdigest()[:_DIGITS]
    kind = "Clock" if lamp.shows_clock else "Look"
    return NamedLook(f"{listed or kind} #{digest}", program, digest)


def split_effect(effect: str) -> tuple[str, str | None]:
    """Returns the effect's name without its digest, and the digest if it has one."""
    parts = _WITH_DIGEST.fullmatch(effect.strip())
    return (parts[1], parts[2]) if parts else (effect, None)


class Snapshots:
    def __init__(self, files: ShownLooks | None) -> None:
        """With no `files`, the looks are lost when the process ends."""
        self._files = files
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="looks")
        self._seen: dict[str, _Sighting] = {}
        self._new_ms = deque([-math.inf], maxlen=_STREAM_LOOKS)
        self._written: str | None = None
        self._writing: asyncio.Future[None] | None = None

    def note(self, look: NamedLook | None, began_ms: float, now_ms: float) -> None:
        """Notes what is about to be reported. The report does not wait for the disk."""
        if look:
            if self._seen.pop(look.effect, None) is None and look.digest:
                self._new_ms.append(now_ms)
            self._seen[look.effect] = _Sighting(look, began_ms, now_ms, datetime.now(UTC))
            if len(self._seen) > _MAX_IN_MEMORY:
                del self._seen[next(iter(self._seen))]
        is_stream = now_ms - self._new_ms[0] < _STREAM_WITHIN_MS
        is_busy = self._writing and not self._writing.done()
        if not (look and look.digest):
            self._written = None
        elif (files := self._files) and look.digest != self._written and not (is_stream or is_busy):
            self._written = digest = look.digest
            self._writing = asyncio.wrap_future(
                self._thread.submit(lambda: files.keep(digest, _json(look.program)))
            )

    async def program_of(self, digest: str) -> Program | None:
        """Returns the look that was reported with that digest, if it is still known."""
        known = (one.look.program for one in self._seen.values() if one.look.digest == digest)
        if (program := next(known, None)) or not (files := self._files):
            return program
        return await asyncio.to_thread(lambda: _program_in(files.read(digest)))

    def into_ms(self, effect: str, now_ms: float) -> float:
        """Returns how far a look that was lately interrupted would have played by now."""
        seen = self._seen.get(effect)
        return now_ms - seen.began_ms if seen and now_ms - seen.seen_ms < _GOES_ON_WITHIN_MS else 0

    def forget(self, until: datetime) -> None:
        """A look may hold someone's words, so it goes with the requests of its time."""
        self._seen = {effect: one for effect, one in self._seen.items() if one.seen_at > until}
        if self._files:
            self._thread.submit(self._files.erase, until.timestamp())


def _json(program: Program) -> str:
    return program.model_dump_json(exclude_unset=True)


def _program_in(text: str | None) -> Program | None:
    try:
        return Program.model_validate_json(text) if text else None
    except ValidationError:
        return None


def _still(name: str | None, frame: Frame) -> Program:
    leds = [{"id": led, "color": color} for led, color in enumerate(to_hex(frame))]
    return holding(name or "LEDs", {"type": "bulk", "leds": leds})


def _draws(program: Program, canvas: Frame, at_ms: float) -> bool:
    """Whether its steps alone make that picture, with no earlier look or single LED in it."""
    steps = program.model_copy(update={"layers": (), "overlay": None})
    return bool(np.allclose(next(preview(steps, [max(0, at_ms)])), canvas, atol=0.5))
