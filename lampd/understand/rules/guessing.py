"""What to do with a request that no wording accounts for: go by its meaning."""

import contextlib
from collections.abc import Sequence
from dataclasses import replace

from lampd.lamp.actions import Later
from lampd.lamp.reading import OTHER_TALK, NeedsModel, Reading, Situation
from lampd.lamp.timing.times import At, Over, When
from lampd.light.edits import UnsupportedEdit
from lampd.looks.wish import Wish
from lampd.understand.distilled.slot import ModelSlot
from lampd.understand.rules.addressee import chance_of_other
from lampd.understand.rules.commands import UNKNOWABLE
from lampd.understand.rules.commands_in_talk import command_beside_talk
from lampd.understand.rules.exact import main_color
from lampd.understand.rules.literals import literal_in
from lampd.understand.rules.looks import Look
from lampd.understand.rules.looks.nearest import nearest
from lampd.understand.rules.loose_commands import is_plain_setting, likely_command
from lampd.understand.rules.meaning_search import MeaningSearch
from lampd.understand.rules.phrasebook import UNKNOWN
from lampd.understand.rules.time_clauses import NO_TIME_FOR_THE_MODEL, at_times
from lampd.understand.rules.timed import TimedReader
from lampd.understand.rules.vocabulary import PhraseBag, words_of

_FOR_A_MOOD = ("mode", "vibe", "vibes", "mood", "lighting", "atmosphere", "ambience", "ambiance")
_UNITS = ("sec", "min", "hour")
_OTHER_FROM = 0.65
_OTHER_IN_A_FOLLOWUP_FROM = 0.98
_NO_TEXT_FROM = 0.95
_LIKELY_FROM = 0.6
_SURE_FROM = 0.85


def is_other_talk(words: Sequence[str], talk: ModelSlot, search: MeaningSearch | None) -> bool:
    """Of a request that the wording accounts for. Any words at all may be a text to show."""
    texts = [text.lower() for word in words if (text := literal_in(word))]
    is_text = bool(texts) and not texts[0].startswith(("a ", "an ", "to "))  # "write a letter to"
    other = chance_of_other(words, talk, search.chances(words)["other"] if search else None)
    return other >= (_NO_TEXT_FROM if is_text else _OTHER_FROM)


def guess(
    wish: Wish,
    words: list[str],
    situation: Situation,
    timed: TimedReader,
    talk: ModelSlot,
    search: MeaningSearch | None,
) -> Reading | NeedsModel:
    exact = timed.exact
    bag = PhraseBag(exact.vocabulary.phrases(words))
    chances = search.chances(words) if search else {}
    is_other = chance_of_other(words, talk, chances.get("other")) >= _other_from(bag, situation)
    if search is None:
        return OTHER_TALK if is_other else _open(wish, words, situation, timed, search)
    if _waits_for_something(bag, situation, timed):
        return Reading(remark=UNKNOWABLE)
    whens, rest = _times(words, timed)
    rough = exact.roughly(rest, situation)
    is_plain = is_plain_setting(rough, PhraseBag(exact.vocabulary.phrases(rest)), exact.looks)
    is_added = bag.all[0].meaning == "add" and not bag.has("to", "the", "in")
    if is_added and any(exact.looks.names_in(words)) and situation.has_something_to_adjust:
        return NeedsModel(wish, adjusts=True)  # "add lightning"
    if not is_plain and (beside := command_beside_talk(words, situation, timed, search)):
        return beside
    if not is_plain and is_other:
        return OTHER_TALK
    if not (is_plain or situation.is_followup) and chances["praise"] >= _LIKELY_FROM:
        return Reading()

    orders = (
        rough
        if is_plain
        else likely_command(search.chances(rest) if whens else chances, rough, bag, situation)
    )
    if orders and (reading := at_times(exact.resolver.resolve(orders, situation), whens)):
        return exact.elsewhere(bag.all) or replace(
            reading, is_either=reading.is_either or reading.adjusts
        )

    adjusting = chances["adjust"] + chances["brighter"] + chances["dimmer"]
    is_of_it = situation.has_something_to_adjust and chances["adjust"] >= _SURE_FROM
    is_part = words[:2] == ["make", "the"] and not bag.has("lamp", "anywhere", "room")
    is_of_it |= is_part and situation.has_something_to_adjust
    if whens and is_of_it:
        return Reading(remark=NO_TIME_FOR_THE_MODEL)
    is_adjusting = situation.is_followup or (adjusting >= _LIKELY_FROM and not situation.is_new)
    if is_adjusting and rough and not whens:
        with contextlib.suppress(UnsupportedEdit):
            first_aid = exact.resolver.resolve(rough, situation)
            if first_aid.source == "edit":
                return NeedsModel(wish, first_aid, adjusts=True)
    opened = _open(wish, words, situation, timed, search)
    if isinstance(opened, Reading):
        return NeedsModel(wish, opened) if situation.is_followup and opened.opens else opened
    if is_of_it or situation.is_followup or chances["adjust"] >= _LIKELY_FROM:
        return replace(opened, needs_no_history=is_of_it)
    is_unlikely = chances["wish"] + chances["adjust"] < 1 - _SURE_FROM
    if is_unlikely and not bag.has("draw", "literal", "color"):
        # A muddled command is no wish for a scene, and may be for another device.
        if not bag.has("lamp", "it"):
            return OTHER_TALK
        is_wordy = sum(phrase.meaning == UNKNOWN for phrase in bag.all) > 1 and bag.has("want")
        if not (is_wordy or any(name.scene for name in exact.looks.names_in(words))):
            return replace(opened, stand_in=None)
    return opened


def _waits_for_something(bag: PhraseBag, situation: Situation, timed: TimedReader) -> bool:
    """ "Flash red when the timer ends" is not for now. "A beach when the tide is out" is."""
    meanings = [phrase.meaning for phrase in bag.all]
    if "condition" not in meanings:
        return False
    look = timed.exact.looks.read(
        words_of(bag.all[: meanings.index("condition")]), main_color(situation)
    )
    return (
        look is not None and (bag.has("color") or bag.has("verb", "show")) and not look.is_doubtful
    )


def _other_from(bag: PhraseBag, situation: Situation) -> float:
    """ "He needs teeth" is other talk by itself, and not after a pumpkin was drawn."""
    if situation.is_followup:
        return _OTHER_IN_A_FOLLOWUP_FROM
    return _SURE_FROM if _speaks_of_light(bag) else _OTHER_FROM


def _speaks_of_light(bag: PhraseBag) -> bool:
    is_drawn = bag.has("draw") and not bag.has("the")
    is_pictured = any(
        p.meaning == "look" and p.words[-1] == "like" and len(p.words) > 1 for p in bag.all
    )
    return (
        is_drawn
        or is_pictured
        or bag.has("on_lamp", "pattern")
        or any(phrase.words[-1] in _FOR_A_MOOD for phrase in bag.all)
        or (bag.has("lamp") and bag.has("color"))
    )


def _times(words: list[str], timed: TimedReader) -> tuple[Sequence[When], list[str]]:
    split = timed.timing.split_when(words)
    taken = [word for word in words if word not in split.rest]
    # In a free wish, "in a while" and a time that is only mentioned ("7 am calm") are scenery.
    is_timed = any(word[0].isdigit() or word.startswith(_UNITS) for word in taken)
    is_at_an_end = "at" in words and any(word in taken for word in (words[0], words[-1]))
    is_asked = any(not isinstance(when, At) or is_at_an_end for when in split.whens)
    return (
        (split.whens, split.rest)
        if split.is_sure and split.rest and is_timed and is_asked
        else ((), words)
    )


def another_take(
    wish: Wish,
    words: list[str],
    situation: Situation,
    timed: TimedReader,
    search: MeaningSearch | None,
) -> NeedsModel:
    opened = _open(wish, words, situation, timed, search)
    return (
        replace(opened, adjusts=False)
        if isinstance(opened, NeedsModel)
        else NeedsModel(wish, opened, False)
    )


def _open(
    wish: Wish,
    words: list[str],
    situation: Situation,
    timed: TimedReader,
    search: MeaningSearch | None,
) -> Reading | NeedsModel:
    exact = timed.exact
    phrases = exact.vocabulary.phrases(words)
    whens, rest = _times(words, timed)
    found = nearest(exact.looks, search, rest, wish.take)
    opened = NeedsModel(wish, scenes=found.scenes, pictures=found.pictures)

    def read_part(part: list[str], over_ms: float | None) -> Look | None:
        look = exact.looks.read(part, main_color(situation), over_ms)
        return look or nearest(exact.looks, search, part, wish.take).look

    if sequence := timed.sequence(phrases, situation, read_part):
        return replace(opened, stand_in=sequence)
    if found.look is None:
        refusal = at_times(Reading(), whens)
        return refusal if whens and refusal and not refusal.actions else opened
    shown = replace(exact.shown(found.look, situation), wish=wish, is_doubtful=False, adjusts=False)
    # How a story unfolds over its time is the model's to write.
    own_times = [when for when in whens if not isinstance(when, Over)]
    reading = at_times(shown, own_times) or shown
    if not reading.actions or isinstance(reading.actions[0], Later):
        return reading  # a model's program would show now, and not then
    is_whole = found.is_whole and len(own_times) == len(whens)
    return reading if is_whole else replace(opened, stand_in=reading)
