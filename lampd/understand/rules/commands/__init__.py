"""Commands and edits: requests that need neither a model nor a search by meaning."""

import itertools
from collections.abc import Callable, Sequence, Set

from lampd.lamp.actions import Brightness, ScaleBrightness, SetBrightness, ShiftBrightness, Switch
from lampd.light.edits.kinds import Adjust
from lampd.understand.rules.commands import acts, changes
from lampd.understand.rules.commands.orders import Act, Order, Orders, Paint, Say
from lampd.understand.rules.commands.settings import read_settings
from lampd.understand.rules.phrasebook import UNKNOWN, Phrase
from lampd.understand.rules.vocabulary import PhraseBag

_RULES: tuple[Callable[[PhraseBag], Orders], ...] = (
    acts.read_question,
    acts.read_act,
    acts.read_talk,
    changes.read_color_edit,
    changes.read_decoration,
    changes.read_placing,
    changes.read_density,
    read_settings,
)
JOINTS = ("break", "and", "but", "then")
UNKNOWABLE = 'The lamp cannot tell when that is; give a time, such as "in ten minutes".'
MAX_CLAUSES = 8
_SURE_ACTS = ("undo", "retry", "pause", "surprise")
_ASKS_FOR_MORE = ("dont", "condition", "color", "percentage", "kelvins", "literal", "then")


def read_clause(phrases: Sequence[Phrase]) -> Orders:
    """None unless every phrase is accounted for."""
    phrases = _trimmed(phrases)
    if not phrases:
        return []
    # A rule may know one word that the wording lacks, but never more.
    for rule in _RULES if sum(phrase.meaning == UNKNOWN for phrase in phrases) <= 1 else ():
        bag = PhraseBag(phrases)
        orders = rule(bag)
        if orders is not None and bag.is_spent:
            return orders
    return _negated(phrases) if PhraseBag(phrases).has("dont", "not", "unwanted") else None


def _trimmed(phrases: Sequence[Phrase]) -> Sequence[Phrase]:
    """Without a "no" or "so" that opens the clause, or a "too" that ends it."""
    meanings = [phrase.meaning for phrase in phrases]
    start = next((i for i, m in enumerate(meanings) if m not in ("polite", "break")), len(phrases))
    if meanings[start : start + 1] in (["no"], ["and"], ["but"], ["then"], ["so"]):
        following = meanings[start + 1 : start + 2]
        is_opener = following not in (["color"], ["decoration"], ["lamp"], ["either"], ["is_now"])
        if is_opener or meanings[start] not in ("no", "so"):
            return _trimmed(phrases[start + 1 :])
    if len(phrases) > 1 and phrases[-1].words == ("too",):
        return phrases[:-1]
    return phrases


def _negated(phrases: Sequence[Phrase]) -> Orders:
    """ "Don't make it so bright" asks for less. Any other negated command asks for nothing."""
    place = next(i for i, p in enumerate(phrases) if p.meaning in ("dont", "not", "unwanted"))
    before, rest = phrases[:place], phrases[place + 1 :]
    if not PhraseBag(before).is_spent or not rest or PhraseBag(rest).has("dont", "not", "unwanted"):
        return None
    if any(phrase.meaning in JOINTS for phrase in rest[1:-1]):
        return None
    if PhraseBag(rest).has("so", "too"):
        bag = PhraseBag(p._replace(meaning="too") if p.meaning == "so" else p for p in rest)
        return read_clause(bag.all)
    if phrases[place].meaning == "dont":
        return [Say("The light stays as it is.")]
    return [Say("The light stays as it is.")] if read_clause(rest) else None


def read_command(phrases: Sequence[Phrase]) -> Orders:
    """One clause or several, with or without a reason before or after."""
    orders = read_clause(phrases)
    if orders is None:
        orders = _read_clauses(phrases)
    return _without_reason(phrases) if orders is None else orders


def clauses_of(phrases: Sequence[Phrase]) -> list[tuple[int, int]]:
    """Where each clause starts and ends."""
    joints = [index for index, phrase in enumerate(phrases) if phrase.meaning in JOINTS]
    bounds = itertools.pairwise([-1, *joints, len(phrases)])
    return [(start + 1, end) for start, end in bounds if end > start + 1]


def _read_clauses(phrases: Sequence[Phrase]) -> Orders:
    clauses = clauses_of(phrases)
    if not 1 < len(clauses) <= MAX_CLAUSES:
        return None
    orders: list[Order] = []
    first, has_comment = 0, False
    while first < len(clauses):
        # The longest run first, since Whisper puts commas inside clauses too.
        for last in range(len(clauses) - 1 - (first == 0), first - 1, -1):
            clause = phrases[clauses[first][0] : clauses[last][1]]
            read = [] if _only_names(clause) else read_clause(clause)
            if read is not None:
                break
        else:
            if not _is_comment(clause):
                return None
            read, has_comment = [], True
        is_elsewhere = PhraseBag(clause).has("room") and PhraseBag(phrases).has("own_name")
        orders += [] if is_elsewhere and not PhraseBag(clause).has("own_name") else read
        first = last + 1
    # Only a plain change is beyond doubt, whatever the comment was about.
    is_plain = all(
        isinstance(order, Brightness | Adjust)
        or (isinstance(order, Act) and order.name in _SURE_ACTS)
        for order in orders
    )
    is_named = all(isinstance(order, Switch | Paint) for order in orders) and PhraseBag(
        phrases
    ).has("lamp")
    return None if has_comment and not (orders and (is_plain or is_named)) else agreed(orders)


def _is_comment(clause: Sequence[Phrase]) -> bool:
    """A statement that comes with a command: "it's like a cave in here, brighter please"."""
    opening = [phrase.meaning for phrase in clause if phrase.meaning != "polite"][:2]
    is_statement = opening[:1] == ["is"] or opening in (["it", "is"], ["it", "look"])
    is_statement |= opening[:1] == ["the"] and "is" in [phrase.meaning for phrase in clause[2:4]]
    return is_statement and not PhraseBag(clause).has(*_ASKS_FOR_MORE, "decoration", "number")


def _only_names(clause: Sequence[Phrase]) -> bool:
    """A lamp or a room that is called, or listed: "lamp, red", "kitchen and hall lights off"."""
    return PhraseBag(clause).is_spent and not PhraseBag(clause).has("want", "back")


def agreed(orders: Sequence[Order]) -> Orders:
    """ "Too bright, dim it a bit" is one wish. "On and off" is none that a command can meet."""
    by_subject: dict[object, Order] = {}
    for order in orders:
        earlier = by_subject.get(subject := _subject(order), order)
        # A level that is named outright agrees with a complaint either way.
        is_settled = {type(earlier), type(order)} == {SetBrightness, ScaleBrightness}
        if earlier != order and not is_settled and _way(earlier) * _way(order) <= 0:
            return None
        by_subject[subject] = earlier if isinstance(earlier, SetBrightness) else order
    if Switch(on=False) in orders and any(
        _subject(o) == "brightness" and _way(o) > 0 for o in orders
    ):
        return None
    doing: list[Order] = [order for order in by_subject.values() if not isinstance(order, Say)]
    refusals = [o for o in by_subject.values() if isinstance(o, Say) and "stays" not in o.remark]
    if len(doing) > 1:  # "almost there, a bit slower" and "too much, undo"
        doing = [o for o in doing if not (isinstance(o, Act) and o.name in ("again", "overshot"))]
    return [*refusals[:1]] or doing or list(by_subject.values())[:1]


def _subject(order: Order) -> object:
    match order:
        case SetBrightness() | ShiftBrightness() | ScaleBrightness():
            return "brightness"
        case Switch() | Paint():
            return type(order)
        case Adjust(axis=axis):
            return axis
        case Act(name=name):
            return name
        case _:
            return order


def _way(order: Order) -> float:
    match order:
        case ScaleBrightness(factor):
            return factor - 1
        case ShiftBrightness(points):
            return points
        case Adjust(steps) | Act(steps=steps):
            return steps
        case _:
            return 0


def _without_reason(phrases: Sequence[Phrase]) -> Orders:
    meanings = [phrase.meaning for phrase in phrases]
    if "condition" in meanings:
        is_command = any(read_clause(part) for part in _beside_condition(phrases))
        return [Say(UNKNOWABLE)] if is_command else None
    if "reason" not in meanings:
        return None
    start = meanings.index("reason")
    before, reason = phrases[:start], phrases[start:]
    if not PhraseBag(reason).has(*_ASKS_FOR_MORE) and (orders := read_command(before)):
        is_vague = PhraseBag(before).has("up", "down") and not PhraseBag(before).has(
            "lamp", "noun", "either"
        )
        return None if is_vague else orders
    for end in range(start + 1, len(phrases)) if read_command(before) == [] else ():
        if meanings[end - 1] in _ASKS_FOR_MORE:
            break
        is_apart = meanings[end - 1] in (*JOINTS, "so") or PhraseBag(phrases[end:]).has(
            "lamp", "noun"
        )
        if is_apart and "reason" not in meanings[end:] and (orders := read_command(phrases[end:])):
            return None if _only_names(phrases[end:]) else orders
    return None


def _beside_condition(phrases: Sequence[Phrase]) -> list[Sequence[Phrase]]:
    place = [phrase.meaning for phrase in phrases].index("condition")
    tails = (phrases[start:] for start in range(place + 1, len(phrases) - 1))
    return [phrases[:place], *(tail for tail in tails if PhraseBag(tail).has("lamp"))]


def pointing_at(phrases: Sequence[Phrase], parts: Set[str], names: Set[str]) -> list[Phrase]:
    """Mark the words for what is showing: "the heart", "the flames".

    `parts` are its patterns and kinds of element, and `names` the words that it goes by.
    """
    marked: list[Phrase] = []
    for phrase in phrases:
        follows = marked[-1].meaning if marked else None
        is_name = phrase.words[0] in names or phrase.words[0].removesuffix("s") in names
        is_another = [p.meaning for p in marked[-2:]] == ["a", "color"]  # "a cyan wave"
        if phrase.words in (("him",), ("her",)) and "sprite" in parts and follows == "verb":
            phrase = phrase._replace(meaning="it")
        elif phrase.meaning == "part" and parts & set(phrase.value.split()) and not is_another:
            phrase = Phrase("showing", "figure" if phrase.value == "text" else "part", phrase.words)
        elif phrase.meaning in (UNKNOWN, "part") and is_name and follows in ("the", "showing"):
            phrase = Phrase("showing", "figure" if "render" in parts else "part", phrase.words)
        marked.append(phrase)
    return marked
