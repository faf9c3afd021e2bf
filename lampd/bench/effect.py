"""Whether a transcript does to a lamp what the words that were said would do."""

from datetime import UTC, datetime

from lampd.compose.composer import Composer
from lampd.compose.performer import Outcome, Performer
from lampd.compose.reading import Open
from lampd.compose.request_text import without_tags
from lampd.compose.timing import Alarms, Moment
from lampd.light.lamp import Lamp

_MONDAY_NOON = datetime(2027, 3, 1, 12, tzinfo=UTC)
_IN_USE = ("rainbow", "timer for eight minutes", "60%")
# "On" shows only on a lamp that is off, and "darker" only on one that is on.
_HISTORIES = (_IN_USE, (*_IN_USE, "off"))


def has_right_effect(composer: Composer, said: str, heard: str) -> bool:
    """A transcript that would need the lamp model is wrong, unless what was said needs it too."""
    return all(
        _effect(composer, history, heard) == _effect(composer, history, said)
        for history in _HISTORIES
    )


def _effect(composer: Composer, history: tuple[str, ...], request: str) -> object:
    performer = Performer()
    moment = Moment(Lamp.new(), Alarms(), 0, _MONDAY_NOON)
    for text in (*history, without_tags(request)):
        reading = composer.read(text, performer.situation(moment))
        needs_model = isinstance(reading, Open)
        known = reading.stand_in if isinstance(reading, Open) else reading
        outcome = Outcome(moment, "", changed=False)
        if known and known.actions:
            outcome = performer.perform(known, moment)
        moment = outcome.moment
    lamp = moment.lamp
    return (
        needs_model,
        (lamp.on, lamp.brightness, lamp.ramp, lamp.frozen_ms, lamp.timers, moment.alarms),
        lamp.program.model_copy(update={"name": None}),
        set(performer.situation(moment).saved),
        outcome.is_answer and outcome.reply,
    )
