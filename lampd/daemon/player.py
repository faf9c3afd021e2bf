"""Gives the lamp its clocks: holds its state and alarms, and runs the one render loop."""

import asyncio
import contextlib
import math
import time
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime

from dateutil.tz import tzlocal

from lampd.daemon.lamp_view import Viewer
from lampd.daemon.look_ahead import LookAhead
from lampd.lamp.daylight import follows_daylight
from lampd.lamp.moment import Moment
from lampd.lamp.preferences import Preferences
from lampd.lamp.state import Lamp
from lampd.lamp.timing.alarms import Alarms
from lampd.lamp.timing.ticking import caught_up, joined_by, shifted, tick
from lampd.lamp.timing.timers import Cue
from lampd.light.frame import Frame
from lampd.light.scheduler import Event
from lampd.light.sound import GONE_AFTER_S, SILENCE, Sound
from lampd.outputs.device import Output
from lampd.outputs.flashing import FlashLimiter
from lampd.outputs.leds import LedOutputs
from lampd.place import Place, located, place_of_zone

FRAME_MS = 1000 / 60
_TICK_MS = 1000


def _monotonic_ms() -> float:
    return time.monotonic() * 1000


def _local_time() -> datetime:
    return datetime.now(tzlocal())


def _watched_part(lamp: Lamp) -> object:
    return lamp.on, lamp.brightness, id(lamp.program), id(lamp.timers), lamp.mute


def light_of(lamp: Lamp) -> object:
    return lamp.on, lamp.brightness, lamp.ramp, id(lamp.picture)


def _stored_part(lamp: Lamp) -> object:
    """Returns what a restart must bring back, which leaves out fades and signs."""
    showing = id(lamp.picture), id(lamp.playback), lamp.frozen_ms
    return _watched_part(lamp), showing, lamp.ramp, lamp.preferences


class Player:
    def __init__(
        self,
        clock_ms: Callable[[], float] = _monotonic_ms,
        wall_clock: Callable[[], datetime] = _local_time,
        *,
        flash_limit: float | None = None,
        place: Place | None = None,
    ) -> None:
        """With no `place`, the lamp is in the city that its time zone is named after."""
        place = place or place_of_zone(wall_clock().tzinfo)
        self._clock_ms = clock_ms
        self._wall_clock: Callable[[], datetime] = lambda: located(wall_clock(), place)
        self._lamp = Lamp.new()
        self._alarms = Alarms()
        self._ticked_ms = -math.inf
        self._changed = asyncio.Event()
        self._sound, self._heard_ms = SILENCE, 0.0
        self._between_frames: asyncio.Future[None] | None = None
        self.frames_sent = 0
        self.revision = 0
        """Counts the changes that could not be worked out again from the time alone."""
        self._is_light_chosen = False
        self._frames = LookAhead(FRAME_MS, flash_limit)
        self._read_flashes = FlashLimiter(flash_limit)
        self.outputs: list[Output] = []
        """The screens that show the frames. Real LEDs are in `leds`."""
        self.leds = LedOutputs()
        self._viewer = Viewer()
        self.listeners: list[Callable[[Event], None]] = []
        self.watchers: list[Callable[[], None]] = []
        """These are called when time alone changes power, brightness, program, timers or alarms."""

    def now(self) -> tuple[Lamp, float]:
        """Advances the lamp to the present, and returns it with the time in ms."""
        now_ms = self._clock_ms()
        before, alarms = self._lamp, self._alarms
        lamp = before.advanced(now_ms)
        if now_ms >= self._ticked_ms + _TICK_MS and self._follows_wall_clock(lamp):
            lamp = self._ticked(lamp, now_ms)
        lamp = self._hearing(lamp, now_ms)
        self._set_lamp(lamp)
        self.revision += lamp.timers is not before.timers or self._alarms is not alarms
        if _watched_part(lamp) != _watched_part(before) or self._alarms is not alarms:
            if lamp.on != before.on or lamp.program is not before.program:
                self.leds.is_handed_back = False
            self._changed.set()
            for watcher in self.watchers:
                watcher()
        return self._lamp, now_ms

    def resume(self, stored: Moment) -> None:
        """Restores the lamp from before a restart, and continues the clock that it had then."""
        moment, clock_ms = self._caught_up(stored), self._clock_ms
        ahead_ms = moment.now_ms - clock_ms()
        self._clock_ms = lambda: clock_ms() + ahead_ms
        self._lamp, self._alarms = moment.lamp.announced(), moment.alarms
        self.revision += self._lamp.timers is not stored.lamp.timers

    def resume_late(self, stored: Moment) -> None:
        """Adds the timers and alarms from before a restart to a lamp that is already in use.

        The stored light comes back too, unless someone has chosen one since.
        """
        then, now = self._caught_up(stored), self.moment()
        old, shift_ms = then.lamp, now.now_ms - then.now_ms
        timers = shifted(old.timers, shift_ms)
        now = joined_by(now, timers.running, then.alarms.entries, timers.stopwatches)
        lamp = now.lamp.with_timers(
            replace(now.lamp.timers, ring=now.lamp.timers.ring or timers.ring)
        )
        preferences = old.preferences.with_difference(Preferences(), lamp.preferences)
        lamp = replace(lamp, preferences=preferences)
        if not self._is_light_chosen:
            light = Cue(old.on, old.brightness, old.program, old.began_ms + shift_ms)
            ramp = old.ramp and old.ramp._replace(started_ms=old.ramp.started_ms + shift_ms)
            lamp = replace(lamp.cued(light, now.now_ms), ramp=ramp)
        self.go_to(replace(now, lamp=lamp, alarms=now.alarms.missing(*then.alarms.missed)))
        for watcher in self.watchers:
            watcher()

    def forget_missed(self, due_before_s: float) -> None:
        missed = tuple(item for item in self._alarms.missed if item.due_s >= due_before_s)
        if missed != self._alarms.missed:
            self._alarms, self.revision = replace(self._alarms, missed=missed), self.revision + 1

    def _caught_up(self, stored: Moment) -> Moment:
        wall = self._wall_clock()
        # A clock that is behind the stored time is stale, and tells nothing of how long it was.
        down_s = max(0, wall.timestamp() - stored.wall.timestamp())
        return caught_up(replace(stored, now_ms=stored.now_ms + down_s * 1000, wall=wall))

    def moment(self) -> Moment:
        lamp, now_ms = self.now()
        return Moment(lamp, self._alarms, now_ms, self._wall_clock())

    def go_to(self, moment: Moment) -> None:
        """Fades to a lamp that was made from `moment()`. Nothing may be awaited in between."""
        self.change(lambda lamp, now_ms: moment.lamp, fade=True)
        self.revision += self._alarms is not moment.alarms
        self._alarms = moment.alarms  # not before: `change` would start a sunrise, and then drop it

    def frame(self) -> Frame:
        """Returns the frame for a client that asks, which sees at once what it has just set."""
        lamp, now_ms = self.now()
        return self._read_flashes.limited(lamp.frame(now_ms), now_ms)

    def screen_frame(self) -> bytes:
        """Returns the frame for all who watch, where even direct commands obey the flash limit."""
        return self._frames.draw(*self.now()).on_screens

    def change(self, change: Callable[[Lamp, float], Lamp], *, fade: bool = False) -> None:
        before, now_ms = self.now()
        after = change(before, now_ms)
        if _stored_part(after) != _stored_part(before):
            self.revision += 1
            # Clients expect to see at once what they asked for. Dimming a strobe does not free it.
            if after.picture is not before.picture or not self._read_flashes.is_pacing(now_ms):
                self._read_flashes.forget()
        if light_of(after) != light_of(before) or after.program is not before.program:
            self.leds.is_handed_back = False
        self._is_light_chosen |= light_of(after) != light_of(before)
        self.leds.end_test()
        # The fade begins a frame early, or its first frame would look like the last one.
        faded = after.fading_from(before.frame(now_ms), now_ms - FRAME_MS) if fade else after
        self._set_lamp(faded)
        self._ticked_ms = -math.inf
        self._changed.set()

    def wake(self) -> None:
        """Makes the render loop send a frame, even if nothing is changing."""
        self._changed.set()

    @property
    def follows_music(self) -> bool:
        return self._lamp.follows_music

    def hear(self, sound: Sound) -> None:
        """Takes the latest features of the sound. A beat brings the next frame forward."""
        if sound.presence or self._sound.presence:  # in silence the lamp is left undisturbed
            if sound.beats != self._sound.beats:
                self._end_wait()
            self._sound, self._heard_ms = sound, self._clock_ms()
            self._changed.set()

    def _hearing(self, lamp: Lamp, now_ms: float) -> Lamp:
        age_s = (now_ms - self._heard_ms) / 1000
        if self._sound.presence and age_s > GONE_AFTER_S:  # the microphone has closed
            self._sound = self._sound.aged(age_s)
        if lamp.follows_music:
            return lamp.hearing(self._sound, self._heard_ms)
        is_left_over = lamp.sound.presence and lamp.frozen_ms is None
        return lamp.hearing(lamp.sound.faded(0), now_ms) if is_left_over else lamp

    async def run(self) -> None:
        """Sends frames to the outputs, at most 60 a second and only while something changes."""
        due_ms = self._clock_ms()
        while True:
            self._changed.clear()
            lamp, now_ms = self.now()
            # Counting from when the frame was due keeps the rate at 60; a late one is not made up.
            due_ms = due_ms if now_ms - due_ms < FRAME_MS else now_ms
            drawn_ms, frame, on_screens, is_held = self._frames.take(lamp, due_ms, now_ms)
            for output in self.outputs:
                output.show(on_screens)
            self.frames_sent += 1
            next_change_ms = now_ms if is_held else lamp.next_change_ms(drawn_ms)
            view = self._viewer.view(lamp, frame, drawn_ms) if self.leds.need_view else None
            is_urgent = lamp.timers.is_ringing or bool(lamp.signals)
            again_ms = self.leds.show(frame, now_ms, view, is_urgent=is_urgent)
            next_change_ms = min(next_change_ms, again_ms)
            if self._follows_wall_clock(lamp):
                next_change_ms = min(next_change_ms, self._ticked_ms + _TICK_MS)

            due_ms += FRAME_MS
            if next_change_ms <= now_ms and self._frames.wants_more:
                await asyncio.sleep(0)  # this frame is sent first
                self._frames.fill(due_ms, self._clock_ms)
            await self._wait(due_ms - self._clock_ms())
            await self._rest(next_change_ms - self._clock_ms())

    async def _wait(self, for_ms: float) -> None:
        """Sleeps until the next frame is due, or until `_end_wait` is called."""
        loop = asyncio.get_running_loop()
        self._between_frames = loop.create_future()
        timer = loop.call_later(for_ms / 1000, self._end_wait)
        try:
            await self._between_frames
        finally:
            timer.cancel()

    def _end_wait(self) -> None:
        if self._between_frames and not self._between_frames.done():
            self._between_frames.set_result(None)

    async def _rest(self, for_ms: float) -> None:
        if for_ms > 0:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(None if for_ms == math.inf else for_ms / 1000):
                    await self._changed.wait()

    def _follows_wall_clock(self, lamp: Lamp) -> bool:
        if lamp.mute and lamp.mute.until_s < math.inf:
            return True
        has_rules = self._alarms.entries or self._alarms.missed or lamp.preferences.limits
        is_daylight = lamp.on and follows_daylight(lamp.program)
        return bool(
            has_rules or lamp.held_back or is_daylight or lamp.shows_clock or lamp.is_signing
        )

    def _ticked(self, lamp: Lamp, now_ms: float) -> Lamp:
        """Brings the alarms and the time of day up to date.

        The wall clock may leap, so it is read every second, and no sleep relies on it.
        """
        self._ticked_ms, wall = now_ms, self._wall_clock()
        ticked, self._alarms = tick(Moment(lamp, self._alarms, now_ms, wall))
        if ticked is not lamp:
            ticked = ticked.fading_from(lamp.frame(now_ms), now_ms)
        since_midnight = wall - wall.replace(hour=0, minute=0, second=0, microsecond=0)
        return replace(ticked, midnight_ms=now_ms - since_midnight.total_seconds() * 1000)

    def _set_lamp(self, lamp: Lamp) -> None:
        self._lamp = lamp.announced() if lamp.events else lamp
        for event in lamp.events:
            for listener in self.listeners:
                listener(event)
