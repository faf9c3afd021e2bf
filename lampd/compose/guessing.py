"""What to do with a request that no wording accounts for: go by its meaning."""

from collections.abc import Sequence
from dataclasses import replace

from lampd.compose.actions import Later, ScaleBrightness, Switch
from lampd.compose.commands.orders import Order
from lampd.compose.exact import main_color
from lampd.compose.looks import Look
from lampd.compose.looks.nearest import nearest
from lampd.compose.reading import ABILITIES, Open, Reading, Situation, Wish
from lampd.compose.search import Search
from lampd.compose.timed import TimedReader, at_times
from lampd.compose.timing import Over, When
from lampd.compose.vocabulary import Bag

_COMMANDS: dict[str, Order] = {
    "on": Switch(on=True),
    "off": Switch(on=False),
    "brighter": ScaleBrightness(1 / 0.7),
    "dimmer": ScaleBrightness(0.7),
}
_OTHER_FROM = 0.5
_COMMAND_FROM = 0.6
_SURE_FROM = 0.85
# The trained model cannot weigh these, so a request that holds one is no plain command.
_TOO_PRECISE = ("color", "percentage", "kelvins", "condition", "literal", "dont", "draw", "then")
_FOR_THE_LAMP = ("draw", "on_lamp", "literal")


def is_other_talk(words: Sequence[str], search: Search | None) -> bool:
    return search is not None and search.chances(words)["other"] >= _OTHER_FROM


def guess(
    wish: Wish, words: list[str], situation: Situation, timed: TimedReader, search: Search | None
) -> Reading | Open:
    bag = Bag(timed.exact.vocabulary.phrases(words))
    chances = search.chances(words) if search else {}
    is_drawn = bag.has("draw") and not bag.has("the")
    if chances.get("other", 0) >= (_SURE_FROM if is_drawn else _OTHER_FROM):
        return Reading(remark=ABILITIES)
    if chances.get("praise", 0) >= _COMMAND_FROM:
        return Reading()

    whens, rest = _times(words, timed)
    if search and not bag.has(*_TOO_PRECISE):
        plain = search.chances(rest) if whens else chances
        if order := _command(plain, Bag(timed.exact.vocabulary.phrases(rest)), situation):
            command = timed.exact.resolver.resolve([order], situation)
            if reading := timed.exact.elsewhere(bag.all) or at_times(command, whens):
                return reading

    opened = _open(wish, words, situation, timed, search)
    if isinstance(opened, Reading):
        return opened
    adjusting = chances.get("adjust", 0) + chances.get("brighter", 0) + chances.get("dimmer", 0)
    if adjusting >= _COMMAND_FROM:
        return replace(opened, likely_adjusts=True)
    if chances and chances["wish"] < 1 - _SURE_FROM and not bag.has(*_FOR_THE_LAMP, "color"):
        return replace(opened, stand_in=None)  # a muddled command is no wish for a scene
    return replace(opened, likely_adjusts=False) if chances.get("wish", 0) >= _SURE_FROM else opened


def _command(chances: dict[str, float], bag: Bag, situation: Situation) -> Order | None:
    """The words for a direction outrank the model, which finds opposites much alike."""
    up, down = chances["on"] + chances["brighter"], chances["off"] + chances["dimmer"]
    if up + down < _COMMAND_FROM or max(up, down) < (up + down) * 0.7:
        return None
    label = max(("on", "brighter") if up > down else ("off", "dimmer"), key=chances.__getitem__)
    if bag.has("off") and label != "off":
        return None
    is_on = situation.moment.lamp.on
    # Whoever asks for light while it is on wants more of it.
    return _COMMANDS["brighter" if label == "on" and is_on and not bag.has("on") else label]


def _times(words: list[str], timed: TimedReader) -> tuple[Sequence[When], list[str]]:
    split = timed.timing.split_when(words)
    return (split.whens, split.rest) if split.is_sure and split.rest else ((), words)


def another_take(
    wish: Wish, words: list[str], situation: Situation, timed: TimedReader, search: Search | None
) -> Open:
    opened = _open(wish, words, situation, timed, search)
    return replace(opened, adjusts=False) if isinstance(opened, Open) else Open(wish, opened, False)


def _open(
    wish: Wish, words: list[str], situation: Situation, timed: TimedReader, search: Search | None
) -> Reading | Open:
    exact = timed.exact
    phrases = exact.vocabulary.phrases(words)
    whens, rest = _times(words, timed)
    found = nearest(exact.looks, search, rest, wish.take)
    opened = Open(wish, scenes=found.scenes, pictures=found.pictures)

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
