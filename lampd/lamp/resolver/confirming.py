"""The lamp's own question, for when it is only nearly sure what was meant."""

from collections.abc import Sequence

from lampd.lamp.actions import Play
from lampd.lamp.reading import NeedsModel, Reading
from lampd.lamp.timing.replies import duration, listing
from lampd.understand.meaning import MeaningFrame
from lampd.understand.operations import Operation
from lampd.understand.time_values import Clock, Days, Selector, Time

_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_WEEK_PARTS = {(0, 1, 2, 3, 4): "on weekdays", (5, 6): "at weekends", (*range(7),): "every day"}
_UNITS = {"percent": "%", "times": " times", "kelvin": " K", "steps": " steps"}
_LONGEST_WORDS = 60
_QUALITIES = (
    "brighter", "dimmer", "faster", "slower", "warmer", "cooler", "richer", "paler", "livelier",
    "calmer", "bigger", "smaller", "denser", "sparser",
)  # fmt: skip
_DEEDS: dict[Operation, str] = {
    "on": "switch on",
    "off": "switch off",
    "toggle": "switch over",
    "level": "go to {level}",
    "lowest": "go as dim as I can",
    "low": "go to a low light",
    "medium": "go to half brightness",
    "high": "go to a bright light",
    "highest": "go to full brightness",
    "fade_out": "fade out",
    "color": "turn {colors}",
    "paint": "make {it} {colors}",
    "show": "show {look}",
    "draw": "draw {thing}",
    "write": "write {text}",
    "clock": "show a clock",
    "surprise": "pick a scene",
    "any_color": "pick another colour",
    "retry": "try another take",
    "reset": "go back to a plain light",
    "signal": "blink {colors}",
    "more": "give it more {thing}",
    "less": "give it less {thing}",
    "add": "add {thing}",
    "remove": "take out {thing}",
    "replace": "change {old} to {colors}",
    "swap": "swap the colours",
    "reverse": "reverse {it}",
    "flip": "turn {it} upside down",
    "mirror": "mirror {it}",
    "move": "move {it} {where}",
    "freeze": "pause the light",
    "unfreeze": "let the light move again",
    "replay": "play it from the start",
    "change": "change what is showing",
    "again": "go further",
    "overshot": "go back a little",
    "undo": "undo the last change",
    "redo": "redo the last change",
    "back": "go back to {earlier}",
    "stop": "stop",
    "pause": "pause",
    "resume": "go on",
    "cancel": "cancel that",
    "no": "stop",
    "yes": "stop",
    "save": "save this {as_name}",
    "forget": "forget {name}",
    "rename": "rename {timer} {as_name}",
    "mute": "mute the microphone",
    "timer": "set a {name} timer",
    "remind": "set a reminder {for_name}",
    "countdown": "count down",
    "pomodoro": "start a pomodoro",
    "timer.cancel": "cancel {timer}",
    "timer.pause": "pause {timer}",
    "timer.resume": "resume {timer}",
    "timer.restart": "restart {timer}",
    "timer.add": "lengthen {timer}",
    "timer.cut": "shorten {timer}",
    "timer.change": "change {timer}",
    "alarm": "set an alarm {for_name}",
    "alarm.cancel": "cancel {alarm}",
    "alarm.change": "change {alarm}",
    "alarm.later": "put {alarm} later",
    "alarm.earlier": "bring {alarm} forward",
    "alarm.skip": "skip {alarm}",
    "snooze": "snooze",
    "schedule.cancel": "call off {change}",
}
# The word before a time, where it is not "at" for a time of day and "for" for a length.
_LINKS = dict.fromkeys(("timer.add", "timer.cut", "alarm.later", "alarm.earlier"), "by") | {
    "timer.change": "to",
    "alarm.change": "to",
    "countdown": "from",
    "fade_out": "over",
}


def confirming(frames: Sequence[MeaningFrame], read: Reading | NeedsModel) -> str:
    """A question that says what the lamp would do, such as "Shall I switch off?"."""
    at_once = read if isinstance(read, Reading) else read.stand_in
    plays = [action for action in (at_once.actions if at_once else ()) if isinstance(action, Play)]
    shown = plays[0].compiled.program.name if len(plays) == 1 else None
    deeds = [deed for frame in frames if (deed := _deed(frame, shown))]
    return f"Shall I {listing(deeds) if deeds else 'go ahead'}?"


def _deed(frame: MeaningFrame, shown: str | None) -> str:
    """It is empty for a frame that changes nothing. `shown` names the look that would come."""
    operation = frame.operation
    deed = f"make {{it}} {operation}" if operation in _QUALITIES else _DEEDS.get(operation)
    if deed is None:
        return ""
    colors, name = " and ".join(frame.colors), frame.name or ""
    words = {
        "it": f"the {frame.part}" if frame.part else "it",
        "level": "that level" if frame.percent is None else f"{frame.percent:g}%",
        "colors": colors,
        "old": f"the {frame.old_color}" if frame.old_color else "it",
        "thing": frame.look or colors or frame.part or "that",
        "look": shown or frame.look or colors or "that",
        "earlier": shown or frame.look or colors or _selected(frame.which, "look", "the earlier"),
        "text": frame.text or "that",
        "where": f"to the {frame.where}"
        if frame.where in ("top", "bottom", "centre")
        else frame.where,
        "name": name,
        "as_name": name and f"as {name}",
        "for_name": name and f'for "{name}"',
        "timer": _selected(frame.which, "timer"),
        "alarm": _selected(frame.which, "alarm"),
        "change": _selected(frame.which, "planned change"),
    }
    said = [deed.format_map({key: (text or "")[:_LONGEST_WORDS] for key, text in words.items()})]
    said += [f"by {frame.by.number:g}{_UNITS[frame.by.unit]}"] if frame.by else []
    said += _when(frame.time, _LINKS.get(operation)) if frame.time else []
    return " ".join(" ".join(said).split())


def _selected(which: Selector | None, noun: str, article: str = "the") -> str:
    if which is None:
        return f"{article} {noun}"
    if which.is_all or which.excepted:
        but = f" but {_selected(which.excepted, noun)}" if which.excepted else ""
        return f"every {noun}{but}"
    if which.ordinal and which.ordinal > 1:
        return f"{noun} number {which.ordinal}"
    place = {1: "first", -1: "last"}.get(which.ordinal or 0) or which.rank or ""
    when = " and ".join(" ".join(_when(time)) for time in which.times)
    return " ".join(f"the {place} {' and '.join(which.names)} {noun} {when}".split())


def _when(time: Time, link: str | None = None) -> list[str]:
    lengths = (("in", time.after_s), ("over", time.over_s), ("for", time.length_s))
    said = [f"{link or 'at'} {_clock(time.at)}"] if time.at else []
    said += [f"at {time.sun.event}"] if time.sun else []
    said += [f"{link or 'for'} {time.bare.number:g}"] if time.bare else []
    said += [f"{link or word} {duration(1000 * length)}" for word, length in lengths if length]
    said += [f"until {_clock(time.until)}"] if time.until else []
    return [*said, _days(time.days)] if time.days else said


def _clock(clock: Clock) -> str:
    hour = str(clock.hour or 12) if clock.is_twelve_hour else f"{clock.hour:02}"
    return f"{hour}:{clock.minute:02}"


def _days(days: Days) -> str:
    every = range(7) if days.repeats or days.excepted else ()
    named = tuple(day for day in sorted(days.weekdays or every) if day not in days.excepted)
    if not named:
        return {0: "today", 1: "tomorrow", None: ""}.get(days.ahead, f"in {days.ahead} days")
    listed = listing([_WEEKDAYS[day] for day in named])
    return _WEEK_PARTS.get(named) or f"{'every' if days.repeats else 'on'} {listed}"
