"""Tells whether a transcript has the same effect on a lamp as the words that were said."""

import functools
from datetime import UTC, datetime

from lampd.daemon.assembly import build_quick_tiers
from lampd.daemon.composer import Composer
from lampd.daemon.player import Player
from lampd.daemon.session import Session
from lampd.understand.request_text import MAX_REQUEST_CHARS

_MONDAY_NOON = datetime(2027, 3, 1, 12, tzinfo=UTC)
_IN_USE = ("rainbow", "timer for eight minutes", "60%")
# "On" shows only on a lamp that is off, and "darker" only on one that is on.
_HISTORIES = (_IN_USE, (*_IN_USE, "off"))

_quick_tiers = functools.cache(build_quick_tiers)


def has_right_effect(composer: Composer, said: str, heard: str) -> bool:
    """A transcript that would need the lamp model is wrong, unless what was said needs it too."""
    return all(
        _effect(composer, history, heard) == _effect(composer, history, said)
        for history in _HISTORIES
    )


def _effect(composer: Composer, history: tuple[str, ...], request: str) -> object:
    session = Session(composer, _quick_tiers(), Player(lambda: 0, lambda: _MONDAY_NOON))
    for text in history:
        session.ask(text)
    response = session.ask(request[:MAX_REQUEST_CHARS]) if request.strip() else None
    moment = session.player.moment()
    lamp = moment.lamp
    is_answer = response and response.entry.source != "none" and not response.entry.has_changed
    return (
        bool(response and response.needs_model),
        (lamp.on, lamp.brightness, lamp.ramp, lamp.frozen_ms, lamp.timers, moment.alarms),
        lamp.program.model_copy(update={"name": None}),
        set(session.performer.saved),
        response.reply if response and is_answer else None,
    )
