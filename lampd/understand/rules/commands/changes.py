"""Edits that name a colour, a decoration or a place: "less red", "add sparkles", "move it up"."""

from lampd.light.color import CSS_COLORS
from lampd.light.edits import kinds
from lampd.light.named_colors import NamedColor
from lampd.understand.rules.commands.orders import Orders, Paint, steps_in
from lampd.understand.rules.commands.qualities import more_or_less
from lampd.understand.rules.vocabulary import PhraseBag

_POINTING = ("showing", "all_over", "where")
_FIGURES = ("picture", "image", "drawing", "shape")
_GREY_STEPS = -12


def _way(bag: PhraseBag) -> int:
    """1 for more, -1 for less, 0 if the clause does not say."""
    if way := more_or_less(bag):
        bag.take("add", "with")
        return way
    if bag.take("down") or bag.drop("tone down", "tone it down", "dial back", "dial down"):
        return -1
    return 1 if bag.take("up", "add") else 0


def _way_of_part(bag: PhraseBag) -> int:
    """ "Make the green brighter" is about the green in what is showing."""
    color = next(phrase for phrase in bag.all if phrase.meaning == "color")
    if bag.has("lamp") or bag.before(color) != "the":
        return 0
    ways = [value for value in bag.values("become") if value.startswith(("bright", "satur"))]
    return (
        {"+": 1, "-": -1}[ways[0][-1]]
        if len(ways) == 1 == sum(p.meaning == "become" for p in bag.all)
        else 0
    )


def _is_removal(bag: PhraseBag) -> bool:
    said_no = any(bag.after(no) in ("color", "decoration") for no in bag.left if no.meaning == "no")
    is_out = bag.has("verb") and bag.drop("out")
    is_said = bool(
        bag.take("remove", "unwanted", "forget") or is_out or (said_no and bag.take("no"))
    )
    if is_said:
        bag.take("with", "from", "extreme")
    return is_said


def read_color_edit(bag: PhraseBag) -> Orders:
    steps = steps_in(bag)
    is_pointed_at = bool(bag.take(*_POINTING))
    for name in bag.values("more_of"):
        bag.take("more")
        return [kinds.ShiftColor(steps, NamedColor(name, CSS_COLORS[name]))]
    if bag.take("greyscale"):
        return [kinds.Adjust(_GREY_STEPS, "saturation")]
    colors = bag.take("color")
    if len(colors) > 1:
        return _among_colors(bag, is_pointed_at)
    if not colors:
        return _of_all_colors(bag, steps)

    named: NamedColor = colors[0].value
    if bag.take("background"):
        bag.take("with", "on", "add")
        return [kinds.Background(named)]
    if bag.take("replace"):
        bag.take("with")
        return [Paint((named,), of_showing=True)]
    if way := _way(bag) or _way_of_part(bag):
        return [kinds.ShiftColor(way * steps, named)]
    is_out = bag.drop("out") if any(p.words == ("bring",) for p in bag.all) else False
    is_a_touch = bag.has("amount") and steps < 1
    if (
        is_out
        or is_a_touch
        or (bag.before(colors[0], ("a", "amount")) == "with" and bag.take("with"))
    ):
        bag.take("with")
        return [kinds.ShiftColor(steps, named)]
    return [kinds.RemoveColor(named)] if _is_removal(bag) else None


def _of_all_colors(bag: PhraseBag, steps: float) -> Orders:
    if not any(word.startswith("colo") for phrase in bag.all for word in phrase.words):
        return [kinds.SwapColors()] if bag.take("swap") and bag.has("it") else None
    bag.drop("2")
    is_turned = bag.drop("flip", "reverse") or (bag.has("verb") and bag.drop("around", "round"))
    if bag.take("swap") or is_turned:
        return [kinds.SwapColors()]
    is_level = bag.has("lamp") or bag.has("noun")
    return (
        [kinds.Adjust(way * steps, "saturation")] if not is_level and (way := _way(bag)) else None
    )


def _among_colors(bag: PhraseBag, is_pointed_at: bool) -> Orders:
    phrases = [phrase for phrase in bag.all if phrase.meaning == "color"]
    colors: list[NamedColor] = [phrase.value for phrase in phrases]
    links = [
        bag.before(phrase, ("the", "a", "break", "polite", "verb", "it")) for phrase in phrases
    ]
    if len(colors) == 2:
        first, second = colors
        if bag.take("swap") or (bag.all[0].words == ("switch",) and links[1] == "and"):
            bag.take("and", "with")
            return [kinds.ReplaceColor(first, second, both_ways=links[1] != "in")]
        if bag.take("instead_of", "not"):
            old, new = (first, second) if links[0] in ("instead_of", "not") else (second, first)
            bag.take("but")
            return [kinds.ReplaceColor(old, new, is_correction=True)]
        if links[1] == "no" and bag.take("no"):  # a slip of the tongue
            return [Paint((second,), bag.has("it"))]
        is_change = (links[1] == "to" and bag.has("verb")) or bag.has("where")
        if bag.take("replace") or is_change or (links[1] == "color" and bag.has("the")):
            bag.take("with", "from")
            return [kinds.ReplaceColor(first, second)]
    if not set(links[1:]) <= {"and", "color"}:
        return None
    bag.take("and")
    if way := _way(bag):
        return [kinds.ShiftColor(way, named) for named in colors]
    if _is_removal(bag):
        return [kinds.RemoveColor(named) for named in colors]
    of_showing = is_pointed_at or bag.has("it") or links[0] == "in"
    return [Paint(tuple(colors), of_showing=True)] if of_showing else None


def read_decoration(bag: PhraseBag) -> Orders:
    steps = steps_in(bag)
    if bag.take("steady"):
        return [kinds.Undecorate("flash")]
    is_more = bag.has("more_decoration")
    decorations = set(bag.values("decoration", "more_decoration"))
    if len(decorations) != 1:
        return None
    (decoration,) = decorations
    is_pointed_at = bool(bag.take(*_POINTING))
    if (
        _is_removal(bag)
        or bag.take("off", "dont")
        or bag.drop("stop", "quit", "kill", "cut", "disable")
    ):
        bag.take("from")
        return [kinds.Undecorate(decoration)]
    way = _way(bag)
    is_added = bool(way or is_more or bag.take("with", "on", "open") or bag.drop("start", "enable"))
    colors = bag.values("color") if is_added and decoration == "sparkle" else []
    is_pointed_at |= bag.has("color_noun") and bag.has("the")
    is_plain = not bag.has("color", "either", "is_now", "show")
    if is_added or is_pointed_at or bag.has("it") or is_plain:
        bag.drop("gentle", "gently", "soft", "softly", "subtle", "slow", "slowly", "like")
        color = colors[0].color if colors else None
        return [kinds.Decorate((way or 1) * steps, decoration, color)]
    return None


def read_placing(bag: PhraseBag) -> Orders:
    steps = steps_in(bag)
    pointed_at = [
        p.value or ("figure" if p.words[0] in _FIGURES else "") for p in bag.take("showing")
    ]
    if bag.take("reverse"):
        bag.take("movement", "move")
        bag.drop("play", "scroll", "rotate", "spin")
        return [kinds.Reverse()]
    for way in bag.values("flip"):
        return [kinds.Flip(way)]
    if (bag.has("it") or pointed_at) and bag.drop("flip") and bag.is_spent:
        return [kinds.Flip("across")]
    for move in bag.values("movement") if bag.has("it") or pointed_at else ():
        return [kinds.Animate(move)]

    is_moved = bool(bag.take("move"))
    for edge in bag.values("edge"):
        bag.take("up", "down", "on")
        return [kinds.Place(edge)]
    bag.take("more", "extreme")
    bag.drop("over")
    turn = -1 if bag.take("too") or bag.drop("too far") else 1
    sides = [p.value or "right" for p in bag.take("side", "right")]
    sides += [side for side in ("left", "right") if is_moved and bag.drop(f"{side} side")]
    bag.drop("side")
    if sides and (is_moved or pointed_at or bag.has("to", "amount", "more", "it") or turn < 0):
        is_right = (sides[0] == "right") == (turn > 0)
        return [kinds.Nudge(steps, "right" if is_right else "left")]
    ways = [phrase.meaning for phrase in bag.take("up", "down")]
    if "figure" in pointed_at and (turn < 0 or bag.has("is")):  # "the heart sits too low"
        places = [
            p.words[0] for p in bag.left if p.words[0] in ("high", "low") and bag.drop(p.words[0])
        ]
        ways, turn = ways or ["up" if place == "low" else "down" for place in places], 1
    if len(ways) != 1 or sides:
        return None
    if is_moved or "figure" in pointed_at or any(p.words == ("shift",) for p in bag.all):
        is_up = (ways[0] == "up") == (turn > 0)
        return None if bag.has("lamp") else [kinds.Nudge(steps, "up" if is_up else "down")]
    way = 1 if ways[0] == "up" else -1
    return [kinds.Adjust(way * steps, "density")] if "part" in pointed_at else None


def read_density(bag: PhraseBag) -> Orders:
    """ "More stars" and "too much rain", of a scene that has them."""
    steps = steps_in(bag)
    if "part" in bag.values("showing") and (way := _way(bag)):
        return [kinds.Adjust(way * steps, "density")]
    return None
