"""Which lamp a request is for, and names for it that the wording does not list."""

import itertools
from collections.abc import Callable, Sequence

from lampd.understand.rules.color_names import BASIC
from lampd.understand.rules.phrasebook import NUMBER, UNKNOWN, Phrase
from lampd.understand.rules.vocabulary import GLUE, PhraseBag, Vocabulary, words_of

_NAME_PARTS = (UNKNOWN, "device", "side", "edge", "right", "part", "showing")
_OFTEN_TYPED = (
    *BASIC,
    *("light", "lights", "lamp", "brightness", "brighter", "dimmer", "darker", "percent"),
    *("change", "color", "colour", "turn", "switch", "please", "slower", "faster", "warmer"),
)
_SETTINGS = ("color", "percentage", "kelvins", "level", "white", NUMBER)
_PLACES = ("room", "anywhere")
_LONGEST_NAME = 3
_NEAR = ("near", "over", "above", "beside", "behind", "under", "next", "outside")
_PLAIN = ("off", "power", "lamp_power", "percentage", "become", "up", "down")


def is_for_another(phrases: Sequence[Phrase]) -> bool:
    """For a lamp that has a name: whether the request names others only."""
    bag = PhraseBag(phrases)
    return bag.has("room") and not bag.has("own_name")


def is_for_a_device(phrases: Sequence[Phrase]) -> bool:
    """ "Turn off the TV" and "draw the curtains", but not "draw a TV" or "TV mode"."""
    bag = PhraseBag(phrases)
    if not bag.has("device") or bag.has(
        "lamp", "color", "look", "color_noun", "and", "break", "then"
    ):
        return False
    device = next(phrase for phrase in phrases if phrase.meaning == "device")
    is_worked = bag.has("on", "off", "up", "down", "lamp_power", "power") or phrases[0].words[
        0
    ] in ("close", "draw")
    return is_worked and bag.before(device) != "a" and not bag.has("reason", "in", "show")


def with_target_name(
    phrases: Sequence[Phrase], is_scene: Callable[[list[str]], bool], *, has_parts: bool
) -> list[Phrase] | None:
    """In "set the alcove to 55%", what stands before the setting is a lamp's name.

    Where what is showing `has_parts`, "turn the sky red" is rather about one of those.
    """
    bag, span = PhraseBag(phrases), _span_before_setting(phrases)
    if span is None:
        return None
    name, after = words_of(phrases[span.start : span.stop]), phrases[span.stop]
    before = phrases[span.start - 1].meaning if span.start else None
    if before == "a" or (bag.has("device") and after.meaning != "lamp"):
        return None

    verbs = {phrase.words[0] for phrase in phrases if phrase.meaning == "verb"}
    is_set = "set" in verbs and bag.has("to", "at")
    is_changed = bool(verbs & {"change", "turn", "switch"}) and before == "the" and not has_parts
    has_property = any(word.startswith("colo") for word in words_of(phrases)) and bool(verbs)
    is_told = is_set or is_changed or has_property or bag.has("kelvins")
    is_lamp = after.meaning == "lamp" or after.words[0] == "light"
    is_beside = bool({before, after.meaning} & {*_PLACES, "noun"})
    if is_scene([*name, after.words[0]]):  # "the lava lamp", "the night light"
        is_name = is_set
    elif is_scene(name):  # "the forest lights" are a scene, and "the dining lamp" is not
        is_fixture = is_lamp and not after.words[0].startswith("light")
        is_name = is_fixture or (is_lamp and is_told) or is_beside
    else:
        is_name = is_told or is_beside or (is_lamp and len(name) == 1)
    named = [p._replace(meaning="room") if i in span else p for i, p in enumerate(phrases)]
    return named if is_name else None


def _span_before_setting(phrases: Sequence[Phrase]) -> range | None:
    """The one short run of words that is neither a setting nor glue, if a setting follows."""
    known = (*GLUE, *_SETTINGS, "noun", "act", "on")
    others = [index for index, phrase in enumerate(phrases) if phrase.meaning not in known]
    span = range(others[0], others[-1] + 1) if others else range(0)
    is_name = all(phrases[index].meaning in (*_NAME_PARTS, *_PLACES) for index in span)
    is_followed = PhraseBag(phrases[span.stop :]).has(*_SETTINGS)
    return span if 0 < len(span) <= _LONGEST_NAME and is_name and is_followed else None


def with_loose_names(phrases: Sequence[Phrase]) -> list[Phrase]:
    """Take unknown words for a name where only a name can stand: "the fish tank light"."""
    named = list(phrases)
    bag = PhraseBag(phrases)
    is_one = any(phrase.words in (("the", "1"), ("the", "ones")) for phrase in phrases)
    if not (bag.has("lamp", "noun") or is_one):
        return named

    def name(start: int, end: int) -> None:
        named[start:end] = [phrase._replace(meaning="room") for phrase in named[start:end]]

    for place, phrase in enumerate(phrases):
        if phrase.meaning in ("lamp", "anywhere", "room") or phrase.words == ("brightness",):
            start = _run_end(phrases, place - 1, -1) + 1
            before = phrases[start - 1].meaning if start else None
            # "Some moody lighting" and "sunny lights on" are wishes.
            is_plain = (
                bag.has(*_PLAIN)
                or (bag.has("number") and bag.has("noun"))
                or (bag.has("on", "color") and phrase.words == ("lamp",))
            )
            if before in ("the", "room", "in") or (is_plain and before != "a"):
                name(start, place)
        elif phrase.meaning == "the" and place:
            link = phrases[place - 1]
            if link.meaning in ("in", "on", "at", "by") or link.words[0] in _NEAR:
                is_after_lamp = link.meaning != "on" or PhraseBag(phrases[:place]).has("lamp")
                is_other = link.words == ("of",) or link.words == ("for",)
                if is_after_lamp and not (is_other and not bag.has(*_PLAIN, "on")):
                    name(place - (link.words[0] in _NEAR), _run_end(phrases, place + 1, 1))
    return _without_call(named)


def _run_end(phrases: Sequence[Phrase], start: int, way: int) -> int:
    end = start
    while 0 <= end < len(phrases) and abs(end - start) < _LONGEST_NAME:
        phrase = phrases[end]
        is_size = phrase.meaning == "either" and phrase.value.startswith("size")
        if phrase.meaning not in _NAME_PARTS and not is_size:
            break
        end += way
    return end


def _without_call(phrases: list[Phrase]) -> list[Phrase]:
    """Without the name by which an assistant was called, before a whole command."""
    opening = [p.meaning for p in phrases if p.meaning != "break"][:3]
    if opening[:1] == ["polite"]:
        opening = opening[1:]
    is_called = opening[:1] == [UNKNOWN] and opening[1:2] != ["lamp"] and opening[1:2] != ["the"]
    if (
        is_called
        and opening[1:2]
        and opening[1] in ("verb", "polite", "want", "either", "become", "off", "up", "down")
    ):
        place = next(index for index, phrase in enumerate(phrases) if phrase.meaning == UNKNOWN)
        return phrases[:place] + phrases[place + 1 :]
    return phrases


def respelt(words: Sequence[str], vocabulary: Vocabulary) -> list[str]:
    """With misheard colours and mistyped command words put right. Only a command may rely on it."""
    phrases = vocabulary.phrases(words)
    bag = PhraseBag(phrases)
    fixed: list[str] = []
    for phrase in phrases:
        word = phrase.words[0]
        if phrase.meaning != UNKNOWN or (word == "read" and not _is_red(bag, phrase)):
            fixed += phrase.words
        else:
            alike = (
                known for known in _OFTEN_TYPED if known[0] == word[0] and _is_slip(word, known)
            )
            fixed.append(vocabulary.colors.misheard.get(word) or next(alike, word))
    return fixed


def _is_red(bag: PhraseBag, read: Phrase) -> bool:
    """ "Turn the lamp read". But "I want to read" has no lamp in it."""
    is_told = bag.has("lamp", "it", "room") and not bag.has("want", "in")
    return is_told and bag.after(read, ("polite",)) not in ("it", "the")


def _is_slip(word: str, known: str) -> bool:
    """Letters changed round, or a double one written once. Other slips make real words."""
    is_shuffled = len(word) > 3 and sorted(word) == sorted(known)
    return is_shuffled or [c for c, _ in itertools.groupby(word)] == [
        c for c, _ in itertools.groupby(known)
    ]
