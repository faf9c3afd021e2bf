"""A plain command that comes with talk: "dinner is over, lights up"."""

import contextlib

from lampd.lamp import actions as do
from lampd.lamp.reading import Reading, Situation
from lampd.light.edits import UnsupportedEdit
from lampd.understand.rules.commands import MAX_CLAUSES
from lampd.understand.rules.meaning_search import MeaningSearch
from lampd.understand.rules.timed import TimedReader
from lampd.understand.rules.vocabulary import PhraseBag
from lampd.words import BREAK

# With one of these, the talk may ask for something too, or the command be for something else.
_MORE_THAN_TALK = (
    *("lamp", "color", "percentage", "kelvins", "literal", "draw", "show", "pattern", "look"),
    *("dont", "condition", "then", "device", "question"),
)
_A_WISH_FROM = 0.5


def command_beside_talk(
    words: list[str], situation: Situation, timed: TimedReader, search: MeaningSearch
) -> Reading | None:
    commas = [place for place, word in enumerate(words) if word == BREAK]
    if not 0 < len(commas) < MAX_CLAUSES:
        return None
    last, first = commas[-1], commas[0]
    for command, talk in ((words[last + 1 :], words[:last]), (words[:first], words[first + 1 :])):
        reading = _plain(command, situation, timed) if command and talk else None
        if reading and not PhraseBag(timed.exact.vocabulary.phrases(talk)).has(*_MORE_THAN_TALK):
            has_time = timed.timing.split_when(talk).whens
            if not has_time and search.chances(talk)["wish"] < _A_WISH_FROM:
                return reading
    return None


def _plain(words: list[str], situation: Situation, timed: TimedReader) -> Reading | None:
    """One that can only be for a lamp: "up" and "off" must name it, and "dimmer" need not."""
    bag = PhraseBag(timed.exact.vocabulary.phrases(words))
    with contextlib.suppress(UnsupportedEdit):
        if bag.has("lamp", "become", "noun") and (reading := timed.read(words, situation)):
            kinds = do.Switch | do.Brightness | do.RampBrightness
            if reading.actions and all(isinstance(action, kinds) for action in reading.actions):
                return reading
    return None
