"""Commands with a word or two that the wording lacks, or put in a way that only a model knows."""

from lampd.lamp.actions import DIMMER, Brightness, ScaleBrightness, Switch
from lampd.lamp.reading import Situation
from lampd.understand.rules.commands.orders import Order, Paint
from lampd.understand.rules.looks import LookReader
from lampd.understand.rules.phrasebook import UNKNOWN
from lampd.understand.rules.vocabulary import PhraseBag

_COMMANDS: dict[str, Order] = {
    "on": Switch(on=True),
    "off": Switch(on=False),
    "brighter": ScaleBrightness(1 / DIMMER),
    "dimmer": ScaleBrightness(DIMMER),
}
_MOST_UNKNOWN = 2
# The chance of some command that it takes: with the lamp named, with known words, and with neither.
_NAMED_FROM = 0.5
_KNOWN_FROM = 0.6
_UNKNOWN_FROM = 0.75
_ONE_WAY_FROM = 0.8
# The trained model cannot weigh these, so a request that holds one is no plain command.
_NO_PLAIN_COMMAND = (
    "color",
    "condition",
    "literal",
    "dont",
    "draw",
    "then",
    "question",
    "person",
    "device",
)


def is_plain_setting(rough: list[Order], bag: PhraseBag, looks: LookReader) -> bool:
    """Whether the lamp is told a setting, and the word or two left over name nothing to show."""
    unknown = [phrase.words for phrase in bag.all if phrase.meaning == UNKNOWN]
    is_setting = all(isinstance(order, Switch | Brightness | Paint) for order in rough)
    is_aimed = any(
        bag.before(phrase, ("a", "the", "color_noun")) in ("to", "lamp", "room", "at", "in")
        for phrase in bag.all
        if phrase.meaning in ("color", "percentage", "kelvins")
    )
    is_told = is_aimed or bag.has("off", "become")
    if not (rough and is_setting and ((is_told and bag.has("lamp", "noun")) or bag.has("kelvins"))):
        return False
    is_asked = bag.has("question", "look", "condition", "dont", "not", "person")
    is_scene = any(map(looks.scenes.find, unknown)) and not bag.has("kelvins")
    return not is_asked and len(unknown) <= _MOST_UNKNOWN and not is_scene


def likely_command(
    chances: dict[str, float], rough: list[Order], bag: PhraseBag, situation: Situation
) -> list[Order]:
    """Power or brightness. Known words outrank the model, which finds opposites alike."""
    up, down = chances["on"] + chances["brighter"], chances["off"] + chances["dimmer"]
    if bag.has(*_NO_PLAIN_COMMAND):
        return []
    is_plain = all(isinstance(order, Switch | Brightness) for order in rough)
    if rough and is_plain and up + down >= (_NAMED_FROM if bag.has("lamp") else _KNOWN_FROM):
        return rough
    if rough or bag.has("percentage", "number", "kelvins") or up + down < _UNKNOWN_FROM:
        return []
    if max(up, down) < (up + down) * _ONE_WAY_FROM:
        return []
    label = max(("on", "brighter") if up > down else ("off", "dimmer"), key=chances.__getitem__)
    # Going dark on a guess is the worst mistake, and a request for light is no reason for it.
    is_unsure = label == "off" and (chances["off"] < _KNOWN_FROM or bag.has("want"))
    if is_unsure or (bag.has("off") and label != "off"):
        return []
    # Whoever asks for light while it is on wants more of it.
    is_more = label == "on" and situation.moment.lamp.on and not bag.has("on")
    return [_COMMANDS["brighter" if is_more else label]]
