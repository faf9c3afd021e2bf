"""Holds the lamp's whole state as one immutable value, which gives the frame for any time."""

import math
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Self

from lampd.errors import BadInput
from lampd.lamp.limits import Ceiling, HeldBack, held_down
from lampd.lamp.preferences import Preferences
from lampd.lamp.timing.timers import MAX_TIMERS, Cue, Kind, Timer, Timers
from lampd.light import scheduler
from lampd.light.commands import Bulk, Command, Gradient, Led, Pattern, Render
from lampd.light.dots import Dot, hand_dot, muted_dots, with_dots
from lampd.light.frame import BLACK, Frame, dimmed
from lampd.light.layering import layers_move
from lampd.light.overlay import overlay_moves
from lampd.light.picture import CommandEffect, Picture, effect_of
from lampd.light.preview import program_frame
from lampd.light.program import Program, holding
from lampd.light.scheduler import CompiledProgram, Event, Playback
from lampd.light.signals import RunningSignal, Signal
from lampd.light.signs import (
    Notice,
    Sign,
    SignKind,
    least_level,
    light_level,
    sign_brightness,
    with_sign,
    with_thinking,
)
from lampd.light.sound import SILENCE, Sound

FADE_MS = 350
MIN_BRIGHTNESS = 1
MAX_BRIGHTNESS = 100
MAX_SIGNALS = 8

# This is in percent, and is a fraction of one of an LED's 255 levels.
_RAMP_STEP = 0.05
_DIMMEST_SIGN = 0.4


class WrongState(BadInput):
    """There is nothing to pause, or nothing to resume."""


class _Fade(NamedTuple):
    origin: Frame
    started_ms: float

    def share_left(self, now_ms: float) -> float:
        # Quick at first, so that the very first frame already answers.
        return min(1, max(0, 1 - (now_ms - self.started_ms) / FADE_MS)) ** 2


class Blend(NamedTuple):
    """A slow change from one look to another, under the brightness and all the signs."""

    origin: Frame
    goal: Program
    started_ms: float
    over_ms: float


class Muted(NamedTuple):
    until_s: float = math.inf
    """The POSIX time at which the microphone opens again."""


class BrightnessRamp(NamedTuple):
    start: float
    end: int
    started_ms: float
    over_ms: float

    def level(self, now_ms: float) -> float:
        done = min(1, max(0, (now_ms - self.started_ms) / self.over_ms))
        return self.start + (self.end - self.start) * done

    @property
    def step_ms(self) -> float:
        return self.over_ms * _RAMP_STEP / max(_RAMP_STEP, abs(self.end - self.start))


@dataclass(frozen=True, eq=False)
class Lamp:
    """The lamp's whole state.

    Every method but `advanced` expects the lamp to be advanced already to the time that it is
    given.
    """

    picture: Picture
    program: Program
    """The program that made the picture. Like the picture, it stays after its playback ends."""
    playback: Playback | None = None
    last_step: int = -1
    """The step at which the playback was cancelled, or -1 if it was not."""
    is_marked: bool = False
    """Whether single LEDs were set over what the program made."""
    began_ms: float = 0
    """When the program began, which is when its layers did."""
    leads_ms: tuple[float, ...] = ()
    """How far each layer's time is ahead of the program's. An edit sets them, so nothing jumps."""
    frozen_ms: float | None = None
    on: bool = True
    brightness: int = MAX_BRIGHTNESS
    ramp: BrightnessRamp | None = None
    timers: Timers = field(default_factory=Timers)
    preferences: Preferences = field(default_factory=Preferences)
    ceiling: Ceiling | None = None
    held_back: HeldBack | None = None
    mute: Muted | None = None
    """The daemon keeps this in a file of its own, and closes the microphone by it."""
    midnight_ms: float = 0
    """When the local day began, for the clock pattern and for dim signs at night."""
    sound: Sound = SILENCE
    """The latest features of the sound in the room, while the light follows music."""
    heard_ms: float = 0
    """When they were heard. A later frame sees them aged."""
    signals: tuple[RunningSignal, ...] = ()
    """The signal that shows, and those that wait for it. They are never stored."""
    notice: Notice | None = None
    thinking_ms: float | None = None
    sign: Sign | None = None
    fade: _Fade | None = None
    blend: Blend | None = None
    """It is never stored, so a restart shows its goal."""
    events: tuple[Event, ...] = ()
    """The events since the last call of `announced`."""

    @classmethod
    def new(cls) -> Self:
        program = holding("Glow", {"type": "pattern", "name": "gradient"})
        picture = effect_of(program.steps[0].command)(Picture(BLACK), 0)
        return cls(Picture(picture.canvas), program)

    def frame(self, now_ms: float) -> Frame:
        level = self.ramp.level(now_ms) if self.ramp else self.brightness
        target = dimmed(self._look_frame(now_ms), level) if self.on else BLACK
        notice = self.notice_at(now_ms)
        if notice and not self.timers.is_ringing:
            target = dimmed(notice.frame(now_ms), sign_brightness(target, level))
        target = self.timers.paint(target, now_ms, on=self.on, brightness=self.brightness)
        if notice and self.timers.is_ringing:
            target = notice.within_ring(target, now_ms)
        if signal := self.signal_at(now_ms):
            target = signal.frame(now_ms, level, now_ms - self.midnight_ms)
        if dots := self.dots(target, now_ms):
            target = with_dots(target, dots)
        target = self._with_signs(target, now_ms)
        if self.fade is None:
            return target
        return target + (self.fade.origin - target) * self.fade.share_left(now_ms)

    def _look_frame(self, now_ms: float) -> Frame:
        frame = self.program_frame(self.program_ms(now_ms))
        if blend := self.blend_at(now_ms):
            done = max(0, now_ms - blend.started_ms) / blend.over_ms
            return blend.origin + (frame - blend.origin) * done
        return frame

    def blend_at(self, now_ms: float) -> Blend | None:
        """Returns the blend that is under way. Any other look ends it."""
        blend = self.blend
        is_under_way = blend and now_ms < blend.started_ms + blend.over_ms
        return blend if blend and is_under_way and blend.goal is self.program else None

    def blending_from(self, before: "Lamp", over_ms: float, now_ms: float) -> Self:
        return replace(self, blend=Blend(before._look_frame(now_ms), self.program, now_ms, over_ms))

    def notice_at(self, now_ms: float) -> Notice | None:
        """Returns the notice that shows. A ring ends one that came before it."""
        notice, ring = self.notice, self.timers.ring
        if notice is None or now_ms >= notice.ends_ms:
            return None
        return None if ring and notice.started_ms < ring.since_ms else notice

    def dots(self, frame: Frame, now_ms: float) -> list[Dot]:
        """Returns the lasting signs for this frame. That of a mute shows when off too."""
        watches = self.timers.stopwatches if self.on and not self.timers.is_ringing else ()
        hands = [hand_dot(frame, w.steps(now_ms), w.tint, paused=w.is_paused) for w in watches]
        return hands + muted_dots(frame) if self.mute else hands

    def signal_at(self, now_ms: float) -> RunningSignal | None:
        return next((one for one in self.signals if now_ms < one.ends_ms), None)

    def program_ms(self, now_ms: float) -> float:
        """Returns the time that the program shows, which stands still while it is frozen."""
        return now_ms if self.frozen_ms is None else self.frozen_ms

    def program_frame(self, at_ms: float) -> Frame:
        """Returns the frame of the present step and the layers, at full brightness."""
        program, leads_ms, sound = self.program, self.layer_leads_ms, self.sound_at(at_ms)
        return program_frame(
            self.picture,
            program,
            at_ms,
            self.began_ms,
            self.midnight_ms,
            sound,
            leads_ms,
            is_twelve_hour=self.preferences.twelve_hour,
        )

    @property
    def layer_leads_ms(self) -> tuple[float, ...]:
        """The leads, or none while a direct command has taken the program's place."""
        return self.leads_ms if len(self.leads_ms) == len(self.program.layers) else ()

    @property
    def shows_clock(self) -> bool:
        return "clock" in (self.picture.pattern, *(layer.pattern for layer in self.program.layers))

    @property
    def follows_music(self) -> bool:
        return self.on and self.frozen_ms is None and self.program.follows_music

    def hearing(self, sound: Sound, heard_ms: float) -> Self:
        return self if sound is self.sound else replace(self, sound=sound, heard_ms=heard_ms)

    def sound_at(self, at_ms: float) -> Sound:
        is_later = self.sound.presence and at_ms > self.heard_ms
        return self.sound.aged((at_ms - self.heard_ms) / 1000) if is_later else self.sound

    @property
    def is_signing(self) -> bool:
        return self.sign is not None or self.thinking_ms is not None or bool(self.signals)

    def _with_signs(self, frame: Frame, now_ms: float) -> Frame:
        if self.sign is None and self.thinking_ms is None:
            return frame
        # Whoever has dimmed the lamp wants no bright sign, whatever the hour.
        dimness = max(_DIMMEST_SIGN, self.brightness / MAX_BRIGHTNESS)
        least = least_level(now_ms - self.midnight_ms) * dimness
        if self.sign:
            return with_sign(frame, self.sign, now_ms, least)
        return with_thinking(frame, now_ms - (self.thinking_ms or 0), least)

    def next_change_ms(self, now_ms: float) -> float:
        """Returns the earliest time at which the frame or the step can change, or infinity."""
        moving = self.on and self.frozen_ms is None
        if (
            (self.fade and now_ms < self.fade.started_ms + FADE_MS)
            or (self.notice and now_ms < self.notice.ends_ms)
            or self.is_signing
            or (moving and overlay_moves(self.program.overlay, self.sound))
            or (moving and layers_move(self.program.layers))
        ):
            return now_ms
        blend = self.blend_at(now_ms) if self.on else None
        return min(
            self.picture.next_change_ms(now_ms) if moving else math.inf,
            self.playback.step_ends_ms if self.playback else math.inf,
            now_ms + self.ramp.step_ms if self.ramp else math.inf,
            now_ms + blend.over_ms * _RAMP_STEP / 100 if blend else math.inf,
            self.timers.next_change_ms(now_ms, on=self.on),
            self.timers.next_due_ms,
        )

    def advanced(self, now_ms: float) -> Self:
        lamp = self
        while lamp.timers.next_due_ms <= now_ms:  # a cue may start a sleep fade
            timers, cues = lamp.timers.advanced(now_ms)
            lamp = lamp.with_timers(timers)
            for at_ms, cue in cues:
                lamp = lamp._played_to(at_ms)
                lamp = lamp.cued(cue, at_ms).fading_from(lamp.frame(at_ms), at_ms)
        return lamp._played_to(now_ms)

    def _played_to(self, now_ms: float) -> Self:
        lamp = self
        if self.signals and self.signals[0].ends_ms <= now_ms:
            lamp = replace(lamp, signals=tuple(s for s in self.signals if now_ms < s.ends_ms))
        if self.ramp:
            ramp = self.ramp if now_ms < self.ramp.started_ms + self.ramp.over_ms else None
            brightness = round(self.ramp.level(now_ms))
            if ramp is None or brightness != self.brightness:
                lamp = replace(lamp, ramp=ramp, brightness=brightness)
        if self.playback is None or self.playback.step_ends_ms > now_ms:
            return lamp
        playback, picture, events = scheduler.advance(self.playback, self.picture, now_ms)
        return replace(
            lamp,
            playback=playback,
            picture=picture,
            program=self.playback.compiled.program,  # its step has painted over any direct command
            events=(*self.events, *events),
        )

    def announced(self) -> Self:
        return replace(self, events=())

    def fading_from(self, origin: Frame, now_ms: float) -> Self:
        return replace(self, fade=_Fade(origin, now_ms))

    def switched(self, *, on: bool) -> Self:
        return replace(self, on=on, notice=None)

    def at_brightness(self, percent: int) -> Self:
        return replace(self, on=True, brightness=_in_range(percent), ramp=None)

    def ramping(self, percent: int, over_ms: float, now_ms: float) -> Self:
        """Go smoothly from the present brightness to `percent`."""
        start = self.ramp.level(now_ms) if self.ramp else self.brightness
        ramp = BrightnessRamp(start, _in_range(percent), now_ms, max(1, over_ms))
        return replace(self, on=True, ramp=ramp)

    def with_timers(self, timers: Timers) -> Self:
        return replace(self, timers=timers)

    def preferring(self, **changes: Any) -> Self:
        return replace(self, preferences=replace(self.preferences, **changes))

    def signalling(self, signal: Signal, now_ms: float) -> Self:
        """Shows a signal over the light, after any that shows already. It shows when off too."""
        if len(self.signals) >= MAX_SIGNALS:
            return self
        started_ms = max([now_ms, *(one.ends_ms for one in self.signals)])
        light = light_level(replace(self, signals=(), fade=None).frame(now_ms))
        return replace(self, signals=(*self.signals, RunningSignal(signal, started_ms, light)))

    def unsignalled(self) -> Self:
        return replace(self, signals=()) if self.signals else self

    def way_back_from(self, after: "Lamp") -> Cue:
        """Returns the cue that takes back a change which made `after` of this lamp."""
        program = self.program if after.program is not self.program else None
        level = self.brightness if after.brightness != self.brightness else None
        # "On for an hour" ends in off, even if it was on already.
        on = self.on if program or level else not after.on
        compiled = self.playback.compiled if self.playback else None
        return Cue(on, level, program, began_ms=self.began_ms, compiled=compiled)

    def cued(self, cue: Cue, now_ms: float) -> Self:
        if cue.then:
            lamp = self.cued(replace(cue, then=()), now_ms)
            for timer in cue.then[: MAX_TIMERS - len(lamp.timers.running)]:
                started = replace(timer, due_ms=now_ms + timer.duration_ms)
                lamp = lamp.with_timers(lamp.timers.added(started))
            return lamp
        return held_down(self, self._cued(cue, now_ms), now_ms)

    def _cued(self, cue: Cue, now_ms: float) -> Self:
        if cue.signal:
            return self.signalling(cue.signal, now_ms)
        if cue.lasts_ms and len(self.timers.running) < MAX_TIMERS:
            lamp, ms = self.cued(replace(cue, lasts_ms=None), now_ms), cue.lasts_ms
            back = Timer(
                ms, now_ms + ms, lamp.program.name, Kind.RETURN, cue=self.way_back_from(lamp)
            )
            return lamp.with_timers(lamp.timers.added(back))
        lamp = self
        if cue.program:
            is_ready = cue.compiled is not None and cue.compiled.program is cue.program
            compiled = cue.compiled if cue.compiled and is_ready else CompiledProgram(cue.program)
            began_ms = now_ms if cue.began_ms is None else cue.began_ms
            lamp = (
                self._unfrozen(now_ms)
                .cancelled(now_ms)
                .playing(compiled, began_ms)
                ._played_to(now_ms)
            )
        if cue.fade_ms and cue.on is False and len(lamp.timers.running) < MAX_TIMERS:
            return lamp.fading_out(cue.fade_ms, now_ms) if lamp.on else lamp
        if cue.fade_ms and cue.brightness:
            start = cue.from_brightness or (self.brightness if self.on else MIN_BRIGHTNESS)
            return lamp.at_brightness(start).ramping(cue.brightness, cue.fade_ms, now_ms)
        lamp = lamp if cue.brightness is None else lamp.at_brightness(cue.brightness)
        return lamp if cue.on is None else lamp.switched(on=cue.on)

    def fading_out(self, over_ms: float, now_ms: float) -> Self:
        """Starts a sleep fade. It replaces an earlier one, and keeps its brightness for later."""
        fades = [timer for timer in self.timers.running if timer.kind is Kind.FADE]
        cue = fades[0].cue if fades else Cue(on=False, brightness=self.brightness)
        timer = Timer(over_ms, now_ms + over_ms, "sleep fade", Kind.FADE, cue=cue)
        lamp = self.with_timers(self.timers.without(*fades).added(timer))
        return lamp.ramping(MIN_BRIGHTNESS, over_ms, now_ms)

    def noticing(self, text: str, now_ms: float) -> Self:
        """Show a short text, or a time as H:MM, for some seconds. It shows when off too."""
        return replace(self, notice=Notice(text, now_ms))

    def thinking(self, since_ms: float | None) -> Self:
        return replace(self, thinking_ms=since_ms)

    def signing(self, kind: SignKind | None, now_ms: float) -> Self:
        lamp = replace(self, sign=Sign(kind, now_ms) if kind else None)
        return lamp.fading_from(self.frame(now_ms), now_ms) if self.sign else lamp

    def commanded(self, command: Command, effect: CommandEffect, now_ms: float) -> Self:
        """Run a direct command. A program plays on, and its next step paints over it."""
        program = self.program
        if isinstance(command, Pattern | Render | Gradient):
            name = command.name if isinstance(command, Pattern) else command.type
            program = holding(name.capitalize(), command)
        elif command.type == "stop" and (
            program.overlay or layers_move(program.layers) or self.shows_clock
        ):
            return replace(self.frozen(now_ms), on=True, fade=None)
        lamp = self._unfrozen(now_ms)
        picture = effect(lamp.picture, now_ms)
        lamp = replace(lamp, is_marked=isinstance(command, Led | Bulk))
        return replace(lamp, picture=picture, program=program, on=True, notice=None, fade=None)

    def playing(self, compiled: CompiledProgram, now_ms: float) -> Self:
        lamp = self._unfrozen(now_ms).cancelled(now_ms).switched(on=True)
        playback = Playback(compiled, now_ms)
        picture = playback.run_step(lamp.picture, now_ms)
        lamp = replace(lamp, picture=picture, program=compiled.program, began_ms=now_ms, fade=None)
        lamp = replace(lamp, last_step=-1, is_marked=False, leads_ms=())
        return lamp._with_playback(playback, now_ms, "program_started", "step_started")

    def restored(self, earlier: "Lamp", now_ms: float) -> Self:
        """Show again what `earlier` showed, as if it had played on."""
        lamp = replace(
            self,
            picture=earlier.picture,
            program=earlier.program,
            began_ms=earlier.began_ms,
            leads_ms=earlier.leads_ms,
            frozen_ms=earlier.frozen_ms,
            last_step=earlier.last_step,
            is_marked=earlier.is_marked,
        )
        ended = ["program_cancelled"] if self.playback else []
        started = ["program_started"] if earlier.playback else []
        lamp = lamp._with_playback(None, now_ms, *ended)._with_playback(
            earlier.playback, now_ms, *started
        )
        return lamp._played_to(now_ms)

    def paused(self, now_ms: float) -> Self:
        """Stop the step clock. An animation goes on."""
        if self.playback is None or self.playback.paused_ms is not None:
            raise WrongState("No program is running.")
        return self._with_playback(
            replace(self.playback, paused_ms=now_ms), now_ms, "program_paused"
        )

    def resumed(self, now_ms: float) -> Self:
        """Run the step's command again, and wait out the rest of its duration."""
        if self.playback is None or self.playback.paused_ms is None:
            raise WrongState("No program is paused.")
        if self.frozen_ms is not None:
            return self.thawed(now_ms)
        picture = self.playback.run_step(self.picture, now_ms)
        lamp = replace(self, picture=picture, program=self.playback.compiled.program)
        return lamp._with_playback(self.playback.resumed(now_ms), now_ms, "program_resumed")

    def frozen(self, now_ms: float) -> Self:
        """Stop the step clock and the animation."""
        lamp = self.paused(now_ms) if self.playback and self.playback.paused_ms is None else self
        return replace(lamp, frozen_ms=now_ms) if self.frozen_ms is None else lamp

    def thawed(self, now_ms: float) -> Self:
        """Go on from the very frame at which it stopped."""
        lamp = self._unfrozen(now_ms)
        if lamp.playback is None or lamp.playback.paused_ms is None:
            return lamp
        return lamp._with_playback(lamp.playback.resumed(now_ms), now_ms, "program_resumed")

    def _unfrozen(self, now_ms: float) -> Self:
        if self.frozen_ms is None:
            return self
        lost_ms = now_ms - self.frozen_ms
        picture = replace(self.picture, started_ms=self.picture.started_ms + lost_ms)
        return replace(self, picture=picture, began_ms=self.began_ms + lost_ms, frozen_ms=None)

    def cancelled(self, now_ms: float) -> Self:
        if self.playback is None:
            return self
        picture = self.playback.compiled.on_cancel(self.picture, now_ms)
        lamp = replace(self, picture=picture, last_step=self.playback.index)
        return lamp._with_playback(None, now_ms, "program_cancelled")

    def _with_playback(self, playback: Playback | None, now_ms: float, *event_names: str) -> Self:
        events = (Event(name, playback, now_ms) for name in event_names)
        return replace(self, playback=playback, events=(*self.events, *events))


def _in_range(percent: int) -> int:
    return min(MAX_BRIGHTNESS, max(MIN_BRIGHTNESS, percent))
