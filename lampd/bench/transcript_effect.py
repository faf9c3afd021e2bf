"""Tells whether what was heard has the same effect on a lamp as the words that were said."""

import functools
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Literal, NamedTuple

from lampd.daemon.assembly import build_quick_tiers
from lampd.daemon.composer import Composer
from lampd.daemon.player import Player
from lampd.daemon.session import Session
from lampd.speech.hearing import NOTHING_HEARD, Hearing

Effect = Literal["right", "none", "wrong"]
"""A lamp that asks, or that leaves the light alone, has had no effect."""

_MONDAY_NOON = datetime(2027, 3, 1, 12, tzinfo=UTC)
_IN_USE = ("rainbow", "timer for eight minutes", "60%")
# "On" shows only on a lamp that is off, and "darker" only on one that is on.
_HISTORIES = (_IN_USE, (*_IN_USE, "off"))

_quick_tiers = functools.cache(build_quick_tiers)


class _Outcome(NamedTuple):
    state: object
    answer: str | None


def effect_of(composer: Composer, said: str, hearing: Hearing) -> Effect:
    """Calling on the lamp model counts as an action, so it is right only if `said` does so too."""
    effects: set[Effect] = set()
    for history in _HISTORIES:
        got = _outcome(composer, history, hearing)
        if got != _outcome(composer, history, Hearing.of(said)):
            is_untouched = got.state == _outcome(composer, history, NOTHING_HEARD).state
            effects.add("none" if is_untouched else "wrong")
    return "wrong" if "wrong" in effects else "none" if effects else "right"


def percent_of(effect: Effect, effects: Sequence[Effect]) -> float:
    return 100 * effects.count(effect) / len(effects)


def _outcome(composer: Composer, history: tuple[str, ...], hearing: Hearing) -> _Outcome:
    session = Session(composer, _quick_tiers(), Player(lambda: 0, lambda: _MONDAY_NOON))
    for text in history:
        session.ask(text)
    response = session.hear(hearing) if hearing.text else None
    moment = session.player.moment()
    lamp = moment.lamp
    is_answer = response and response.entry.source != "none" and not response.entry.has_changed
    state = (
        bool(response and response.needs_model),
        (lamp.on, lamp.brightness, lamp.ramp, lamp.frozen_ms, lamp.timers, moment.alarms),
        lamp.program.model_copy(update={"name": None}),
        set(session.performer.saved),
    )
    return _Outcome(state, response.reply if response and is_answer else None)
