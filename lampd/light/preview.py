"""Renders the frames of a program by itself, with no dimming, timers or signs."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from lampd.errors import BadInput
from lampd.light import scheduler
from lampd.light.frame import BLACK, Frame
from lampd.light.layering import stack_of
from lampd.light.overlay import overlaid
from lampd.light.patterns import ClockFace
from lampd.light.picture import Picture
from lampd.light.program import Program
from lampd.light.sample_sound import sample_sound
from lampd.light.scheduler import CompiledProgram, Playback
from lampd.light.sound import SILENCE, Sound
from lampd.light.time_of_day import TimeOfDay
from lampd.light.values import MAX_NUMBER


def program_frame(
    picture: Picture,
    program: Program,
    at_ms: float,
    began_ms: float = 0,
    midnight_ms: float = 0,
    sound: Sound = SILENCE,
    leads_ms: Sequence[float] = (),
    *,
    is_twelve_hour: bool = False,
) -> Frame:
    """Returns a program's frame at full brightness: its picture under its layers, if any."""
    if isinstance(picture.motion, ClockFace):
        face = replace(picture.motion, is_twelve_hour=is_twelve_hour)
        picture = replace(picture, motion=face, started_ms=midnight_ms)
    frame = picture.frame(at_ms, sound)
    if program.layers:
        stack = stack_of(program.layers)
        day = TimeOfDay(at_ms - midnight_ms, is_twelve_hour)
        frame = stack.over(frame, at_ms - began_ms, leads_ms, day, sound)
    return overlaid(frame, program.overlay, sound) if program.overlay else frame


def preview(
    program: Program, times_ms: Iterable[float], sound_at: Callable[[float], Sound] = sample_sound
) -> Iterator[Frame]:
    """Yields the program's frames at full brightness, as if begun on a black lamp at time 0.

    `sound_at` gives the sound at a time, and is called only if the program follows music.
    """
    first = Playback(CompiledProgram(program), 0)
    playback: Playback | None
    playback, picture = start = first, first.run_step(Picture(BLACK), 0)
    previous_ms = 0.0
    for at_ms in times_ms:
        if not 0 <= at_ms <= MAX_NUMBER:
            raise BadInput(f"Times must be from 0 to {MAX_NUMBER:.0e} ms.")
        if at_ms < previous_ms:
            playback, picture = start
        if playback and playback.step_ends_ms <= at_ms:
            playback, picture, _ = scheduler.advance(playback, picture, at_ms)
        previous_ms = at_ms
        sound = sound_at(at_ms) if program.follows_music else SILENCE
        yield program_frame(picture, program, at_ms, sound=sound).copy()
