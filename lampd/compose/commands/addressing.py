"""Which lamp a request is for, and names for it that the wording does not list."""

from collections.abc import Mapping, Sequence

from lampd.compose.colors import ColorNames
from lampd.compose.vocabulary import Bag
from lampd.language.phrasebook import UNKNOWN, Phrase

_NAME_PARTS = (UNKNOWN, "side", "edge", "right", "part", "showing")
_LONGEST_NAME = 3
_NEAR = ("near", "over", "above", "beside", "behind", "under", "next", "outside")
_PLAIN = ("off", "power", "lamp_power", "percentage", "become", "up", "down")


def is_for_another(phrases: Sequence[Phrase]) -> bool:
    """For a lamp that has a name: whether the request names others only."""
    bag = Bag(phrases)
    return bag.has("room") and not bag.has("own_name")


def with_loose_names(phrases: Sequence[Phrase]) -> list[Phrase]:
    """Take unknown words for a name where only a name can stand: "the fish tank light"."""
    named = list(phrases)
    bag = Bag(phrases)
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
                is_after_lamp = link.meaning != "on" or Bag(phrases[:place]).has("lamp")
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
    if is_called and opening[1:2] and opening[1] in ("verb", "polite", "want", "either", *_PLAIN):
        place = next(index for index, phrase in enumerate(phrases) if phrase.meaning == UNKNOWN)
        return phrases[:place] + phrases[place + 1 :]
    return phrases


def with_misheard_colors(phrases: Sequence[Phrase], colors: ColorNames) -> list[Phrase]:
    """ "Turn the lamp read". But "I want to read" has no lamp in it."""
    bag = Bag(phrases)
    misheard: Mapping[str, str] = colors.misheard
    return [
        Phrase("color", colors.named([misheard[phrase.words[0]]]), phrase.words)
        if phrase.meaning == UNKNOWN
        and phrase.words[0] in misheard
        and (
            phrase.words[0] != "read"
            or (bag.has("lamp", "it", "room") and not bag.has("want", "in"))
        )
        and not (phrase.words[0] == "read" and bag.after(phrase, ("polite",)) in ("it", "the"))
        else phrase
        for phrase in phrases
    ]
