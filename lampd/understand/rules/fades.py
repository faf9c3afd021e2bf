"""A colour or a brightness, reached over a time."""

from collections.abc import Sequence

from lampd.lamp import actions as do
from lampd.lamp.reading import Reading, Situation
from lampd.lamp.state import MAX_BRIGHTNESS
from lampd.lamp.timing.times import After, For, Over
from lampd.understand.rules.commands import read_command
from lampd.understand.rules.exact import ExactReader, main_color
from lampd.understand.rules.phrasebook import Phrase
from lampd.understand.rules.time_clauses import at_times
from lampd.understand.rules.timing.splitting import Split
from lampd.understand.rules.vocabulary import PhraseBag

_DIMMED_TO = 0.2
_UNHURRIED_MS = 10_000


def read_fade(split: Split, situation: Situation, exact: ExactReader) -> Reading | None:
    phrases = exact.vocabulary.phrases(split.rest)
    bag = PhraseBag(phrases)
    is_gradual = "fade" in bag.values("pattern") or bag.drop("transition", "slowly")
    lengths = (Over, After, For) if is_gradual or bag.has("from") else (Over,)
    spans = [when for kind in lengths for when in split.whens if isinstance(when, kind)]
    span = spans[0] if spans else None
    if not (span or is_gradual):
        return None
    others = [when for when in split.whens if when is not span]
    if ramp := _ramp(phrases, span.ms if span else _UNHURRIED_MS, situation):
        return exact.elsewhere(phrases) or at_times(ramp, others)
    look = span and exact.looks.read(split.rest, main_color(situation), span.ms)
    return at_times(exact.shown(look, situation), others) if look else None


def _ramp(phrases: Sequence[Phrase], over_ms: float, situation: Situation) -> Reading | None:
    bag = PhraseBag(phrases)
    levels = [p for p in phrases if p.meaning in ("percentage", "level", "number")]
    start = levels[0] if len(levels) == 2 else None
    ignored = ("pattern", "from", "showing")
    rest = [
        p
        for p in phrases
        if p.meaning not in ignored and p is not start and p.words[0] not in ("slowly", "gently")
    ]
    is_fade_in = bag.has("pattern") and any(phrase.words == ("in",) for phrase in phrases)
    orders = read_command(rest) or ([do.Switch(on=True)] if is_fade_in else [])
    orders = [order for order in orders if order != do.Switch(on=True) or len(orders) == 1]
    lamp = situation.moment.lamp
    origin = round(float(start.value)) if start else lamp.brightness if lamp.on else 1
    match orders:
        case [do.SetBrightness(percent)]:
            goal = percent
        case [do.ShiftBrightness(points)]:
            goal = origin + points
        case [do.ScaleBrightness(factor)]:
            goal = MAX_BRIGHTNESS if factor > 1 else round(origin * _DIMMED_TO)
        case [do.Switch(on=True)]:
            origin, goal = 1, lamp.brightness
        case _:
            return None
    if not 0 <= origin <= MAX_BRIGHTNESS:
        return Reading(remark=f"Brightness goes from 0 up to 100%, not {origin}%.")
    return Reading((do.RampBrightness(origin, goal, over_ms),), adjusts=True)
