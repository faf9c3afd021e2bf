"""Resolves requests for a signal, now or later, and those that call one off."""

from dataclasses import replace

from lampd.errors import BadInput
from lampd.lamp import actions as do
from lampd.lamp.reading import Reading, Situation, asking
from lampd.lamp.resolver import timing
from lampd.lamp.resolver.looks import is_for_a_part
from lampd.lamp.resolver.misheard import with_known_names
from lampd.lamp.resolver.timing.plans import cancel_schedule, scheduled
from lampd.lamp.resolver.timing.selection import just_spoken_of, latest_in
from lampd.lamp.resolver.timing.starting import doing, repeats_of
from lampd.lamp.resolver.timing.timers import timers_meant
from lampd.lamp.timing import replies
from lampd.lamp.timing.actions import OnTimers, Schedule, Verb
from lampd.lamp.timing.alarms import Alarm
from lampd.lamp.timing.timers import Cue, Kind
from lampd.lamp.timing.times import SECOND_MS, After
from lampd.light.commands import Command, read_command
from lampd.light.scheduler import CompiledProgram
from lampd.light.signals import DARK_MS, LEAST_LIT_MS, LIT_MS, MAX_FLASHES, Signal
from lampd.looks.compact import pattern_of
from lampd.looks.describe import LookReader
from lampd.looks.describe.phrases import holds_only, values_of
from lampd.understand.meaning import MeaningFrame
from lampd.understand.time_values import Selector, Time
from lampd.words import request_words

_USUAL_TIMES = 3
_USUAL_COLOR = "warm white"
_BLACK = "#000000"
_LONGEST_MS = 60 * SECOND_MS
_STOPPING = ("stop", "pause", "cancel", "no", "freeze", "undo")
_CALLING_OFF = ("remove", "schedule.cancel", "timer.cancel", "alarm.cancel")
_TOO_FAST = "That is too fast; the lamp flashes fewer than three times a second."


def resolve_signal(frame: MeaningFrame, situation: Situation, looks: LookReader) -> Reading:
    if is_for_a_part(frame):
        raise BadInput("A signal takes the whole lamp, and not a part of it.")
    time = frame.time or Time()
    if time.every_s is not None:
        return _repeating(frame, situation, looks)
    if time.is_at_end:
        return _at_a_timers_end(_flash(frame, None, looks), frame, situation, looks)
    length_s = time.over_s if time.length_s is None else time.length_s
    length_ms = None if length_s is None else length_s * SECOND_MS
    is_long = time.until or (length_ms or 0) > MAX_FLASHES * (DARK_MS + LIT_MS)
    if is_long and frame.count is None:
        return timing.timed(_flashing_light(frame, looks), frame, situation)
    if time.until or time.is_slow or (time.bare and time.is_limit):
        raise BadInput('A signal takes a count, and a length in seconds; try "blink three times".')
    rest = time.model_copy(update={"length_s": None, "over_s": None})
    reading = Reading((_flash(frame, length_ms, looks),))
    return timing.timed(reading, frame.model_copy(update={"time": rest}), situation)


def called_off(frame: MeaningFrame, situation: Situation, looks: LookReader) -> Reading | None:
    """Returns None unless the frame stops a signal that shows, or cancels one that is to come."""
    moment, lamp = situation.moment, situation.moment.lamp
    names = frame.which.names if frame.which else ()
    is_named = frame.operation in _CALLING_OFF and _is_flash(frame.look or " ".join(names), looks)
    if lamp.signals and (is_named or frame.operation in _STOPPING) and not situation.question:
        return Reading((do.Dismiss(),), adjusts=True)
    was_shown = not situation.is_after_timing and situation.last[-1:] != ()
    if frame.operation == "cancel" and was_shown and situation.last[-1].operation == "signal":
        # It left nothing to take back, and the change before it is not meant.
        return None if lamp.timers.is_ringing or situation.question else Reading()
    # "Stop flashing" is about the light, unless a signal has just been set.
    if not is_named or (frame.operation == "remove" and not just_spoken_of(situation)):
        return None
    tied = [timer for timer in lamp.timers.running if timer.signal]
    is_set = any(item.cue and item.cue.signal for item in scheduled(moment))
    if (latest := latest_in(moment)) in tied:
        tied, is_set = [timer for timer in tied if timer == latest], False
    if is_set:
        which = (frame.which or Selector()).model_copy(update={"names": ("flash",)})
        return cancel_schedule(frame.model_copy(update={"which": which}), situation)
    return doing(OnTimers(Verb.SIGNAL, tuple(timer.serial for timer in tied))) if tied else None


def _is_flash(words: str, looks: LookReader) -> bool:
    phrases = looks.vocabulary.phrases(request_words(words))
    is_flashing = values_of(phrases, "decoration") == ["flash"]
    return is_flashing and holds_only(phrases, "decoration", "color")


def _flash(frame: MeaningFrame, length_ms: float | None, looks: LookReader) -> do.Flash:
    """With a length, the flashes fill exactly that time."""
    named = dict(filter(None, (_look(color, looks) for color in frame.colors)))
    commands = tuple(named.values()) or (_usual_look(looks),)
    times = frame.count
    if times is None:
        pass_ms = len(commands) * (DARK_MS + LIT_MS)
        times = _USUAL_TIMES if length_ms is None else max(1, int(length_ms // pass_ms))
    signal = Signal(commands, times)
    if not 1 <= signal.flashes <= MAX_FLASHES:
        raise BadInput(f"A signal has from 1 to {MAX_FLASHES} flashes.")
    if length_ms is not None:
        signal = replace(signal, lit_ms=length_ms / signal.flashes - DARK_MS)
        if signal.lit_ms < LEAST_LIT_MS:
            raise BadInput(_TOO_FAST)
        if length_ms > _LONGEST_MS:
            raise BadInput("A signal lasts a minute at most.")
    colors = [replies.listing(list(named))] if named else []
    label = " ".join([str(signal.flashes), *colors, "flashes" if signal.flashes > 1 else "flash"])
    return do.Flash(signal, f"{label} over {replies.duration(length_ms)}" if length_ms else label)


def _look(words: str, looks: LookReader) -> tuple[str, Command] | None:
    """Returns the name and the command of a colour or a scene. Black is only the dark between."""
    if named := looks.color(words):
        command = read_command(pattern_of("solid", [named.color]))
        return None if named.color == _BLACK else (named.name.lower(), command)
    look = looks.read(words)
    if look is None or len(look.program.steps) > 1:
        raise BadInput(f"I do not know the colour {words[:60]}.")
    return (look.program.name or words).lower(), look.program.steps[0].command


def _usual_look(looks: LookReader) -> Command:
    usual = _look(_USUAL_COLOR, looks)
    assert usual is not None
    return usual[1]


def _flashing_light(frame: MeaningFrame, looks: LookReader) -> Reading:
    """Flashing that goes on for long is a look with a time limit, which can be edited and saved."""
    colors = " and ".join(frame.colors) or _USUAL_COLOR
    if (look := looks.read(f"flashing {colors}")) is None:
        raise BadInput(f"I do not know the colour {colors[:60]}.")
    return Reading((do.Play(CompiledProgram(look.program)),), source="scene")


def _repeating(frame: MeaningFrame, situation: Situation, looks: LookReader) -> Reading:
    every_ms, times = repeats_of(frame, situation)
    if frame.count is None and every_ms < _LONGEST_MS:  # "blink every two seconds" is one blink
        frame = frame.model_copy(update={"count": 1})
    flash = _flash(frame, None, looks)
    if every_ms < flash.signal.length_ms:
        raise BadInput("Those flashes would not be over before the next ones began.")
    return doing(Schedule(After(every_ms), Cue(signal=flash.signal), flash.label, times))


def _at_a_timers_end(
    flash: do.Flash, frame: MeaningFrame, situation: Situation, looks: LookReader
) -> Reading:
    moment = situation.moment
    which = with_known_names(frame, moment, looks.sounds).which or Selector()
    is_unsaid = which in (Selector(), Selector(rank="latest"))
    if is_unsaid and isinstance(just_spoken_of(situation), Alarm):
        raise BadInput("A signal can wait for a timer, but not for an alarm; say the time instead.")
    running = [timer for timer in moment.lamp.timers.running if timer.kind is not Kind.SIGNAL]
    if not running:
        raise BadInput("No timer is running, so there is no end to wait for. Set one first.")
    found = [t for t in timers_meant(Selector() if is_unsaid else which, moment) if t in running]
    # One with all its time left was started by this very request.
    is_new = running[-1].remaining_ms(moment.now_ms) == running[-1].duration_ms
    latest = [timer for timer in running if timer == latest_in(moment)]
    if not found and which.names and (is_new or just_spoken_of(situation)):
        found = [timer for timer in latest if not timer.name]  # it was never told what it is for
    if not found:
        left = replies.timers_left(running, moment.now_ms)
        raise BadInput(f"There is no such timer, only {left}.")
    if is_unsaid and (situation.is_after_timing or is_new or which.rank):
        found = latest or found
    if len(found) > 1 and not which.is_all:
        return asking(f"Which one: {replies.timers_left(found, moment.now_ms, 'or')}?", "choice")
    serials = tuple(timer.serial for timer in found)
    return doing(OnTimers(Verb.SIGNAL, serials, name=flash.label, signal=flash.signal))
