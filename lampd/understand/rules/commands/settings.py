"""Power, brightness, a colour and graded qualities, in any order and any number."""

import math
from typing import cast

from lampd.lamp.actions import DIMMER, ScaleBrightness, SetBrightness, ShiftBrightness, Switch
from lampd.lamp.state import MAX_BRIGHTNESS, MIN_BRIGHTNESS
from lampd.light.edits.kinds import STEP_FACTORS, Adjust, Axis
from lampd.light.named_colors import MAX_KELVIN, MIN_KELVIN, NamedColor, named_white
from lampd.understand.rules.commands.orders import DimTo, Order, Orders, Paint, Say, steps_in
from lampd.understand.rules.commands.qualities import directions
from lampd.understand.rules.phrasebook import NUMBER, Phrase
from lampd.understand.rules.vocabulary import PhraseBag

DIM_PERCENT = 30
_DIMMER_BY_STEPS = {0.5: 0.85, 1: DIMMER, 2: 0.45}
_WHITES = {"warm": 2700, "cool": 7000, "cold": 8000}
_CANDLE_KELVIN = 2000
_SMALL_WORDS = ("a", "the", "at", "polite", "break")
_PLACES = ("room", "anywhere", "own_name")


def read_settings(bag: PhraseBag) -> Orders:
    if len(bag.all) == 1 and (lone := bag.take(NUMBER)):
        return [Say('Say "{0} percent", "{0} minutes" or "show {0}".'.format(*lone[0].words))]
    if [phrase.meaning for phrase in bag.all] == ["the", "color"]:  # "perfect, but the blue"
        return None
    if bag.has("percentage", "noun"):
        _shift_by_verb(bag)
    if bag.has("kelvins") and (by_kelvin := _by_kelvin(bag)):
        return by_kelvin
    power = _power(bag)
    colors = _colors(bag)
    if isinstance(colors, Say):
        return [colors]
    steps = steps_in(bag)
    steps = min(1, steps) if bag.has("not") else steps  # "not very bright"
    ways = directions(bag)
    is_graded = any(
        bag.before(p, ("a", "amount")) in ("more", "less", "too", "with")
        for p in bag.all
        if p.meaning == "color"
    )
    if "temperature" in [p.value for p in bag.all if p.meaning == "noun"] and not colors:
        is_of_light = bag.has("lamp") or any(
            len(p.words) > 1 for p in bag.all if p.meaning == "noun"
        )
        ways = ways if is_of_light else None  # else it is the thermostat's
    if ways is None or len(power) > 1 or len(colors) > 1 or (is_graded and ways):
        return None
    if bag.take("right") and ways:  # "right down"
        steps = 2
    pointed_at = bag.take("showing")
    if pointed_at or (ways and bag.has("it")):  # "the rain should fall faster"
        bag.take("movement", "move")
        bag.drop("scroll", "scrolls", "scrolling", "look", "feel", "play", "flicker")
    elif ways:
        bag.drop("look", "feel", "move", "moving")
    if "speed" in ways and not colors and bag.has("become", "too", "more", "less"):
        bag.take("decoration", "movement")  # "pulse slower"
    if bag.has("same"):
        bag.take("but")

    graded = _graded(bag, ways, steps, beside_color=bool(colors))
    if graded is None or any(isinstance(order, Say) for order in graded):
        return graded
    if power == {False}:
        bag.take("extreme")
        goes_dark = not colors and all(order == Switch(on=False) for order in graded)
        return [Switch(on=False)] if goes_dark or ways == {"brightness": -1} else None

    if bag.has("percentage", "level", "kelvins", "color") and not bag.has("unchanged"):
        bag.take("leave")  # "keep it at 10%"
    orders: list[Order] = [Switch(on=True)] if power else []
    if colors:
        orders.append(Paint(tuple(colors), _means_what_shows(bag, bool(pointed_at))))
        if colors[0].is_white and colors[0].name.startswith("Bright") and not graded:
            orders.append(SetBrightness(MAX_BRIGHTNESS))
    return orders + graded or None


def _shift_by_verb(bag: PhraseBag) -> None:
    """ "Add 5%", "drop it 10%" and "knock 20% off" go up and down, and switch nothing."""
    is_taken_off = any(p.words[0] in ("knock", "take", "shave") for p in bag.all)
    is_lessened = bag.has("percentage", NUMBER) and bag.has("by")

    def meant(phrase: Phrase) -> Phrase:
        is_down = (
            (phrase.meaning == "off" and is_taken_off)
            or phrase.words in (("drop",), ("take", "off"))
            or (phrase.words == ("cut",) and (is_lessened or bag.has("to", "factor")))
        )
        if phrase.meaning in ("more", "less") and bag.before(phrase) == "percentage":
            is_bare = not bag.has("either", "is_now", "become", "up", "down")
            return (
                phrase._replace(meaning={"more": "up", "less": "down"}[phrase.meaning])
                if is_bare
                else phrase
            )
        return phrase._replace(
            meaning="down" if is_down else "up" if phrase.meaning == "add" else phrase.meaning
        )

    bag.refill([meant(phrase) for phrase in bag.all])
    bag.drop("another")


def _by_kelvin(bag: PhraseBag) -> Orders:
    """ "Warmer by 500 kelvin"."""
    ways = {p.value for p in bag.all if p.meaning == "become"}
    if ways not in ({"warmth+"}, {"warmth-"}) or bag.has("to"):
        return None
    bag.take("become")
    return [Adjust(1 if "warmth+" in ways else -1, "warmth", abs(bag.values("kelvins")[0]))]


def _power(bag: PhraseBag) -> set[bool]:
    wanted = {value == "on" for value in bag.values("power")}
    if bag.has("lamp"):
        # "Lights out" and "put out the light", but not "I'm going out, the lights are yours".
        is_apart = any(
            p.words == ("out",)
            and bag.before(p, ("is", *_PLACES, "in", "the")) not in ("lamp", "verb", "it")
            for p in bag.all
        )
        wanted |= set() if is_apart else {value == "on" for value in bag.values("lamp_power")}
        if bag.drop("stop", "close", "no more", "without") or _no_light(bag):
            wanted.add(False)
    wanted |= {False} if bag.take("off") else set()
    for on in bag.take("on"):
        # "The lamp on the desk" is not switched on, unless nothing else is asked.
        is_place = bag.after(on, ("the",)) in (*_PLACES, "side") and bag.before(on) != "verb"
        if not is_place or (not wanted and bag.is_spent):
            wanted.add(True)
    if bag.has("unwanted") and bag.has("lamp", "it") and (wanted or bag.has("lamp")):
        if wanted and bag.has("break", "verb"):  # it may be a clause of its own
            return wanted
        bag.take("unwanted")
        return {wanted == {False}}
    return wanted


def _no_light(bag: PhraseBag) -> bool:
    """ "No light", but not "no, lights on"."""
    is_said = any(bag.after(no) == "lamp" for no in bag.all if no.meaning == "no")
    return is_said and bool(bag.take("no")) and bag.is_spent


def _colors(bag: PhraseBag) -> list[NamedColor] | Say:
    colors: list[NamedColor] = bag.values("color")
    kelvins = [float(kelvin) for kelvin in bag.values("kelvins", "white")]
    has_noun = any(phrase.value == "temperature" for phrase in bag.left if phrase.meaning == "noun")
    numbers = [p for p in bag.left if p.meaning == NUMBER and p.value >= MIN_KELVIN]
    if numbers and (has_noun or any(color.is_white for color in colors)):
        kelvins += [number.value for number in numbers]
        bag.drop(*(" ".join(number.words) for number in numbers))
    if has_noun and (bag.drop("candlelight") or bag.drop("candle")):
        kelvins.append(_CANDLE_KELVIN)
    if kelvins:
        if has_noun:
            bag.take("up", "down")  # "raise the colour temperature to 6000 K"
        if not MIN_KELVIN <= kelvins[0] <= MAX_KELVIN:
            return Say(f"White goes from {MIN_KELVIN} to {MAX_KELVIN} K, not {kelvins[0]:g} K.")
        colors = [color for color in colors if not color.is_white]
        colors += [named_white(round(kelvin)) for kelvin in kelvins]
    elif not colors and (named := _plain_white(bag)):
        colors.append(named)
    if colors:
        bag.left = [p for p in bag.left if (p.meaning, p.value) != ("act", "any_color")]
        bag.left = [p for p in bag.left if (p.meaning, p.value) != ("noun", "temperature")]
        bag.take("with")
    return list(dict.fromkeys(colors))


def _plain_white(bag: PhraseBag) -> NamedColor | None:
    """ "Make the lights warm" asks for a white, where "a bit warm" and "too warm" do not."""
    nouns = {phrase.value for phrase in bag.all if phrase.meaning == "noun"} - {"temperature"}
    is_graded = nouns or bag.has("amount", "too", "not", "so", "more", "less", "is", "showing")
    if is_graded and not bag.has("percentage"):
        return None
    for word, kelvin in _WHITES.items():
        is_asked = word == "warm" or bag.has("lamp", "verb", "percentage", "noun", *_PLACES)
        if is_asked and bag.drop(word):
            return named_white(kelvin)._replace(name=f"{word.capitalize()} white")
    return None


def _means_what_shows(bag: PhraseBag, is_pointed_at: bool) -> bool:
    if is_pointed_at:
        return True
    if bag.has("lamp", *_PLACES) or bag.drop("solid", "plain", "pure", "steady", "static"):
        return False
    color = next((phrase for phrase in bag.all if phrase.meaning == "color"), None)
    return bag.has("it", "instead", "same") or (color is not None and bag.before(color) == "in")


def _graded(bag: PhraseBag, ways: dict[str, int], steps: float, *, beside_color: bool) -> Orders:
    factors = [float(factor) for factor in bag.values("factor")]
    named = {phrase.value for phrase in bag.all if phrase.meaning == "noun"} | ways.keys()
    if named - {"brightness", "temperature"} and "brightness" not in named:
        factors += _shares(bag, next(iter(ways.values()), 0))
    if factors and not ways:
        ways = {next(iter(named), "brightness"): 1}
    if len(factors) > 1 or (factors and len(ways) > 1):
        return None
    if len(ways) > 1 or "brightness" not in named:
        steps *= 1 + 2 * bool(ways and bag.take("extreme"))

    orders: list[Order] = []
    for axis, way in ways.items():
        if axis != "brightness":
            size = steps
            if factors:
                size = math.log(factors[0], STEP_FACTORS.get(cast(Axis, axis), 2))
                size = abs(size) if way < 0 and not bag.has("either") else size
            orders.append(Adjust(way * size, cast(Axis, axis)))
    if factors and "brightness" in ways:
        factor = factors[0] if ways["brightness"] > 0 else min(factors[0], 1 / factors[0])
        return [ScaleBrightness(factor)]
    level = _brightness(bag, ways.get("brightness", 0), steps, beside_color=beside_color)
    return None if level is None else orders + level


def _shares(bag: PhraseBag, way: int) -> list[float]:
    """ "Half speed", "at 50% speed" and "50% faster", as factors."""
    shares = [float(value) / 100 for value in bag.values("level", "percentage")]
    return [1 + share if way and bag.has("become") else share for share in shares if share > 0]


def _brightness(bag: PhraseBag, way: int, steps: float, *, beside_color: bool) -> Orders:
    _take_lamp_number(bag)
    amounts = bag.take("percentage") or _bare_numbers(bag, way, beside_color=beside_color)
    levels = bag.take("level")
    if len(amounts) == 2 and bag.before(amounts[0]) == "from" and bag.take("from"):
        amounts = amounts[1:]
    if len(amounts) > 1 or len({level.value for level in levels}) > 1:
        return None
    if amounts:
        return [_by_number(bag, amounts[0], way)]
    if levels and bag.before(levels[0], ("amount",)) == "too":
        bag.take("too")
        way = 1 if float(levels[0].value) < 50 else -1
    elif levels:
        if len(bag.all) == 1 and levels[0].words[0] in ("high", "low", "medium", "moderate", "mid"):
            return None
        bag.take("extreme")
        is_by = bag.before(levels[0], ("a",)) == "by"
        return [_by_number(bag, levels[0], way if is_by else 0)]
    if bag.has("extreme") and (way or bag.has("on")) and not bag.has("off"):
        bag.take("extreme")
        return [SetBrightness(MIN_BRIGHTNESS if way < 0 else MAX_BRIGHTNESS)]
    if not way:
        return []
    if beside_color and bag.has("either") and not bag.has("to", "too", "lamp"):
        return [DimTo(DIM_PERCENT) if way < 0 else SetBrightness(MAX_BRIGHTNESS)]
    return [ScaleBrightness(_DIMMER_BY_STEPS.get(steps, 0.45) ** -way)]


def _bare_numbers(bag: PhraseBag, way: int, *, beside_color: bool) -> list[Phrase]:
    """A number with no "percent" is a brightness where nothing else can be meant."""
    numbers = [phrase for phrase in bag.left if phrase.meaning == NUMBER]
    is_named = any((p.meaning, p.value) == ("noun", "brightness") for p in bag.all)
    is_aimed = bool(numbers) and bag.before(numbers[-1]) in ("to", "by")
    is_meant = is_named or way or beside_color or is_aimed or bag.has("lamp", *_PLACES)
    return bag.take(NUMBER) if (is_meant and not bag.has("want")) or is_named or is_aimed else []


def _take_lamp_number(bag: PhraseBag) -> None:
    """In "lamp 2 off" and "lamp 2 to 35%" the first number is a name, and in "lamp 2" it is not."""
    numbers = [phrase for phrase in bag.left if phrase.meaning == NUMBER]
    if not numbers or numbers[0].value > 10 or bag.before(numbers[0]) not in ("lamp", "room"):
        return
    settings = (
        "on",
        "off",
        "color",
        "kelvins",
        "percentage",
        "level",
        "become",
        "either",
        "up",
        "down",
    )
    if len(numbers) > 1 or bag.has(*settings):
        bag.left = [phrase for phrase in bag.left if phrase is not numbers[0]]


def _by_number(bag: PhraseBag, amount: Phrase, way: int) -> Order:
    percent = float(amount.value)
    link = bag.before(amount, _SMALL_WORDS)
    # "Dim the lights 20%" says where to end. "20% dimmer" and "down 20%" say how far to go.
    is_verb = any(
        p.words[0] in ("dim", "brighten", "dimmed", "bright") for p in bag.all
    ) and not bag.has("more", "less")
    is_shift = way and (link == "by" or not (link == "to" or is_verb or bag.before(amount) == "at"))
    is_named = any(phrase.meaning == "noun" for phrase in bag.all)
    if amount.meaning == NUMBER and 0 < percent <= 10 and way > 0 and not (is_named or is_shift):
        percent *= 10  # nobody turns a lamp up to 8%
    if not 0 <= percent <= MAX_BRIGHTNESS:
        return Say(f"Brightness goes from 0 up to 100%, not {percent:g}%.")
    if is_shift:
        return ShiftBrightness(way * math.ceil(percent))
    if link == "by":
        return Say(f'Say "up by {percent:g}%" or "down by {percent:g}%".')
    return SetBrightness(max(1, math.floor(percent + 0.5))) if percent else Switch(on=False)
