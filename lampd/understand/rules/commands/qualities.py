"""Which way a clause wants each quality to go: "too fast", "more light", "turn the speed up"."""

from lampd.understand.rules.phrasebook import Phrase
from lampd.understand.rules.vocabulary import PhraseBag

_DESCRIBING = ("is_now", "either")
# "It's dark" is a complaint. "It's peaceful" is not.
_COMPLAINED_OF = ("brightness+", "brightness-", "speed+", "speed-", "size+", "size-", "saturation-")
_BETWEEN = ("amount", "polite", "break", "a", "right")


def directions(bag: PhraseBag) -> dict[str, int] | None:
    """1 or -1 for each axis that is named; None if the clause contradicts itself."""
    wanted: list[tuple[str, int | None]] = []
    for phrase in bag.take(*_DESCRIBING, "become"):
        axis, sign = phrase.value[:-1], 1 if phrase.value[-1] == "+" else -1
        turn = _turn(bag, phrase, axis) if phrase.meaning != "become" else 1
        if phrase.meaning == "become" and bag.before(phrase) == "less" and bag.take("less"):
            turn = -1  # "less brighter"
        wanted.append((axis, turn and sign * turn))

    nouns = set(bag.values("noun"))
    if len(nouns) > 1 or (wanted and nouns - {axis for axis, _ in wanted} - {"brightness"}):
        return None
    ways = {1 if way.meaning == "up" else -1 for way in bag.take("up", "down")}
    if wanted and ways and not nouns and (bag.has("become") or bag.has("either")):
        # Only "brighten up" and "dim down" have a particle. "Too dark, turn it up" agrees too.
        ways -= {sign for axis, sign in wanted if axis == "brightness"}
    if nouns or (bag.has("lamp") and not wanted):
        ways |= {sign} if (sign := more_or_less(bag)) else set()
    elif wanted or ways:
        bag.take("more")  # "dim it some more"
    axis = next(iter(nouns), "brightness")
    wanted += [("warmth", -way) if axis == "temperature" else (axis, way) for way in ways]

    found: dict[str, int] = {}
    for axis, direction in wanted:
        if direction is None or found.setdefault(axis, direction) != direction:
            return None
    return found


def more_or_less(bag: PhraseBag) -> int:
    """For a thing that there can be more of: 1, -1, or 0 if the clause does not say."""
    said = {phrase.meaning for phrase in bag.left}
    if {"not", "enough"} <= said:
        bag.take("not", "enough")
        return 1
    if "too" in said or {"not", "so"} <= said or "less" in said:
        bag.take("too", "not", "so", "less")
        return -1
    return 1 if bag.take("more") else 0


def _turn(bag: PhraseBag, adjective: Phrase, axis: str) -> int | None:
    """Whether the quality is wanted (1) or there is too much of it (-1). Uses up the words."""
    place = next(index for index, phrase in enumerate(bag.all) if phrase is adjective)
    before: list[Phrase] = []
    for phrase in reversed(bag.all[:place]):
        if phrase.meaning not in (
            "too",
            "not",
            "so",
            "more",
            "less",
            "is",
            "factor",
            "enough",
            *_BETWEEN,
        ):
            break
        before.append(phrase)
    said = {phrase.meaning for phrase in before}
    used = [phrase for phrase in before if phrase.meaning in ("too", "not", "so", "more", "less")]
    if bag.after(adjective) == "enough" or "enough" in said:
        if "not" not in said:
            return None
        said.add("enough")
        bag.take("enough")
    bag.left = [phrase for phrase in bag.left if not any(phrase is other for other in used)]

    if "not" in said:
        is_lacking = "enough" in said or ("is" in said and not said & {"too", "so"})
        return 1 if is_lacking else -1
    if "too" in said:  # a room that is too cold does not want a warmer light
        return None if axis == "warmth" and bag.has("anywhere", "room") else -1
    if said & {"more", "less", "factor"} or bag.has("extreme"):
        return -1 if "less" in said else 1
    if "is" in said or said == {"so"}:
        if bag.has("want") or any(
            p.words in (("should",), ("be",), ("make", "sure")) for p in bag.all
        ):
            return 1
        is_grumble = "amount" in said and axis == "warmth" and bag.has("lamp", "color_noun")
        return -1 if adjective.value in _COMPLAINED_OF or is_grumble else None
    return 1 if adjective.meaning == "either" or ("amount" in said and axis == "warmth") else None
