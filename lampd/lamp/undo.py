"""Keeps the changes made so far, for undo and redo."""

from collections import deque
from dataclasses import replace
from typing import NamedTuple

from lampd.lamp.moment import Moment
from lampd.lamp.phrases.phrase import Phrase, PhraseChange, if_taught
from lampd.light.footprint import program_bytes
from lampd.light.program import Program
from lampd.light.scheduler import CompiledProgram

MAX_CHANGES = 50
MAX_BYTES = 64_000_000
"""The budget for programs that only undo and redo hold. The latest change is always kept."""


class UndoEntry(NamedTuple):
    before: Moment
    after: Moment
    answers: str | None = None
    """The request whose cached answer from the model this change showed."""
    is_direct: bool = False
    phrases: tuple[PhraseChange, ...] = ()

    def phrases_for(self, *, back: bool) -> dict[str, Phrase | None]:
        """Returns what each phrase becomes when this is undone, or when it is done again."""
        if back:
            return {change.key: change.before for change in reversed(self.phrases)}
        return {change.key: change.after for change in self.phrases}


class UndoHistory:
    def __init__(self) -> None:
        self._done: deque[UndoEntry] = deque(maxlen=MAX_CHANGES)
        self._undone: deque[UndoEntry] = deque(maxlen=MAX_CHANGES)
        self._sizes: dict[int, tuple[Program | CompiledProgram, int]] = {}
        """Each program's size by its `id`, so that it is measured once. Each change replaces it."""

    def __copy__(self) -> "UndoHistory":
        twin = UndoHistory()
        twin._done, twin._undone = self._done.copy(), self._undone.copy()
        twin._sizes = self._sizes
        return twin

    def add(self, made: UndoEntry, *, amends: bool = False) -> None:
        """Records a change.

        A run of direct commands counts as one change, and so do a stand-in and what replaces it.
        """
        if not (made.phrases or differs(made.before, made.after)):
            return
        if self._done and (amends or (made.is_direct and self._done[-1].is_direct)):
            first = self._done.pop()
            made = made._replace(before=first.before, phrases=first.phrases + made.phrases)
        self._done.append(made)
        self._undone.clear()
        self._forget_beyond_budget()

    @property
    def latest(self) -> UndoEntry | None:
        return self._done[-1] if self._done else None

    def has_one_since(self, earlier: UndoEntry | None) -> bool:
        """Whether just one change has come after that one, and it came by a request."""
        before_latest = self._done[-2] if len(self._done) > 1 else None
        return bool(self._done) and before_latest is earlier and not self._done[-1].is_direct

    def without_latest(self, now: Moment) -> Moment:
        """Returns `now` as it would be without the latest change, which stays on record."""
        return _with_difference(now, self._done[-1].after, self._done[-1].before)

    def forget_learnt(self) -> None:
        """Drops the learnt phrases, so that no undo brings erased words back."""
        for entries in (self._done, self._undone):
            for place, made in enumerate(list(entries)):
                left = (
                    PhraseChange(key, if_taught(before), if_taught(after))
                    for key, before, after in made.phrases
                )
                entries[place] = made._replace(phrases=tuple(c for c in left if any(c[1:])))

    def _forget_beyond_budget(self) -> None:
        """Drops the oldest changes that do not fit in `MAX_BYTES`.

        Redo needs no budget of its own, since it only holds what undo held.
        """
        in_use = {id(part) for part in _held_by(self._done[-1].after)}
        sizes: dict[int, tuple[Program | CompiledProgram, int]] = {}
        total = kept = 0
        for made in reversed(self._done):
            parts = (*_held_by(made.before), *_held_by(made.after))
            added = {
                id(part): self._sizes.get(id(part)) or (part, _bytes_of(part))
                for part in parts
                if id(part) not in sizes and id(part) not in in_use
            }
            total += sum(size for _, size in added.values())
            if kept and total > MAX_BYTES:
                break
            sizes |= added
            kept += 1
        while len(self._done) > kept:
            self._done.popleft()
        self._sizes = sizes

    def step(self, now: Moment, *, back: bool) -> tuple[Moment, UndoEntry] | None:
        source, sink = (self._done, self._undone) if back else (self._undone, self._done)
        if not source:
            return None
        made = source.pop()
        sink.append(made._replace(is_direct=False))
        start, end = (made.after, made.before) if back else (made.before, made.after)
        return _with_difference(now, start, end), made


def _held_by(moment: Moment) -> list[Program | CompiledProgram]:
    """Returns the moment's compiled programs, and the programs that it holds uncompiled."""
    lamp = moment.lamp
    cues = [entry.cue for entry in lamp.timers.running] + [a.cue for a in moment.alarms.entries]
    playbacks = (lamp.playback, *(event.playback for event in lamp.events))
    compiled_programs = [
        holder.compiled for holder in (*playbacks, *cues) if holder and holder.compiled
    ]
    programs = [lamp.program, *(cue.program for cue in cues if cue and cue.program)]
    compiled_ids = {id(compiled.program) for compiled in compiled_programs}
    return [
        *compiled_programs,
        *(program for program in programs if id(program) not in compiled_ids),
    ]


def _bytes_of(part: Program | CompiledProgram) -> int:
    return part.size_bytes if isinstance(part, CompiledProgram) else program_bytes(part)


def _showing(moment: Moment) -> tuple[int, int, float | None]:
    return id(moment.lamp.program), id(moment.lamp.picture), moment.lamp.frozen_ms


def differs(before: Moment, after: Moment) -> bool:
    def state(moment: Moment) -> object:
        lamp = moment.lamp
        timing = lamp.timers.running, lamp.timers.stopwatches, moment.alarms.entries, lamp.mute
        return lamp.on, lamp.brightness, lamp.ramp, _showing(moment), timing, lamp.preferences

    return state(before) != state(after)


def _with_difference(now: Moment, start: Moment, end: Moment) -> Moment:
    """Applies the difference between `start` and `end` to `now`.

    Nothing else is touched, so a timer that was set since runs on.
    """
    lamp, old, new = now.lamp, start.lamp, end.lamp
    if _showing(start) != _showing(end):
        lamp = lamp.restored(new, now.now_ms)
    if (old.brightness, old.ramp) != (new.brightness, new.ramp):
        lamp = replace(lamp, brightness=new.brightness, ramp=new.ramp)
        lamp = replace(lamp, ceiling=new.ceiling, held_back=new.held_back)
    if old.mute != new.mute and lamp.mute == old.mute:
        lamp = replace(lamp, mute=new.mute)
    if old.on != new.on:
        lamp = lamp.switched(on=new.on)
    preferences = lamp.preferences.with_difference(old.preferences, new.preferences)
    lamp = replace(lamp, preferences=preferences)

    # They are matched by serial, since a pomodoro or a repeating alarm changes as it runs.
    kept = {timer.serial for timer in new.timers.running}
    come = [
        timer
        for timer in new.timers.running
        if timer not in old.timers.running and timer.remaining_ms(now.now_ms)
    ]
    timers = lamp.timers.without(*come, *(t for t in old.timers.running if t.serial not in kept))
    watches = {watch.serial: watch for watch in timers.stopwatches}
    for watch in {*old.timers.stopwatches} - {*new.timers.stopwatches}:
        watches.pop(watch.serial, None)
    watches |= {w.serial: w for w in new.timers.stopwatches if w not in old.timers.stopwatches}
    timers = replace(timers, stopwatches=tuple(watches[serial] for serial in sorted(watches)))
    lamp = lamp.with_timers(replace(timers, running=(*timers.running, *come)))
    alarms = now.alarms.without(*(a for a in start.alarms.entries if a not in end.alarms.entries))
    # An alarm whose one time has passed must not come back.
    back = [
        alarm.aimed_after(now.wall) if alarm.days else alarm
        for alarm in end.alarms.entries
        if alarm not in start.alarms.entries and (alarm.days or alarm.due_s > now.wall.timestamp())
    ]
    alarms = alarms.without(*back)
    return replace(now, lamp=lamp, alarms=replace(alarms, entries=(*alarms.entries, *back)))
