"""Clauses that ask the lamp to do one fixed thing, or nothing at all."""

from lampd.lamp.actions import Switch
from lampd.light.edits.kinds import Animate
from lampd.understand.rules.commands.orders import Act, Orders, steps_in
from lampd.understand.rules.vocabulary import PhraseBag

_ASKING = ("is", "are", "will", "does", "did", "has", "when")
_OF_THE_PAST = ("did", "has")
_GENERAL = ("correction", "polite", "break", "it", "the", "a")
_LIGHT_WORDS = (
    *("animation", "animating", "movement", "moving", "motion", "scrolling", "changing"),
    *("pattern", "picture", "image", "frame", "scene", "effect", "light", "lights", "lamp"),
)


def read_act(bag: PhraseBag) -> Orders:
    steps = steps_in(bag)
    names = set(bag.values("act"))
    if names:
        bag.take("showing")
    if names == {"stop"} and bag.take("movement"):
        return [Animate(None)]
    if names == {"stop"} and bag.take("repeat"):
        return [Act("pause", of_light=True)]
    if names == {"stop"} and bag.has("lamp"):
        return None
    if names == {"again", "nearly"} or names == {"nearly"}:
        bag.take("more", "but")
        bag.drop("not quite")
        return None if bag.has("lamp", "room", "the") else [Act("again", 0.5)]
    if names == {"reset"}:
        bag.drop("brightness")
    if len(names) == 1:
        name = names.pop()
        if name == "describe":
            bag.take("on")
        if name == "again":
            bag.take("more")
        if name == "overshot":
            bag.take("less", "too")
        if name in ("surprise", "retry", "any_color", "reset", "undo"):
            bag.take("show", "with")
        is_named = any(word in _LIGHT_WORDS for phrase in bag.all for word in phrase.words)
        return [Act(name, steps, of_light=is_named and name in ("pause", "resume", "stop"))]
    if names or bag.has("lamp", "room", "on_lamp"):
        return None
    if bag.take("more") or (bag.has("not") and bag.take("enough") and bag.take("not")):
        return [Act("again", steps)]
    if bag.take("less") or (bag.has("too") and len(bag.all[-1].words) > 1 and bag.take("too")):
        return [Act("overshot")]
    if bag.has("back") and not bag.has("talk", "want"):
        is_again = any(phrase.words == ("again",) for phrase in bag.all)
        is_thanks = any(phrase.words[0].startswith("thank") for phrase in bag.all)
        return [] if is_thanks else [Act("again" if is_again else "undo")]
    return None


def read_question(bag: PhraseBag) -> Orders:
    """ "Is the light on?" and "will it turn off?" switch nothing."""
    said = (phrase for phrase in bag.all if phrase.meaning not in ("polite", "break"))
    opening = next((" ".join(phrase.words) for phrase in said), "")
    if opening not in _ASKING or not bag.has("lamp", "it"):
        return None
    is_ahead = opening not in _OF_THE_PAST and (bag.has("verb") or opening in ("will", "when"))
    if is_ahead and (switches := bag.take("on", "off")):
        bag.take("amount", "question", "unasked")
        bag.drop("will", "later", "soon", "gonna", "ever")
        return [Act(f"next_{switches[-1].meaning}")]
    bag.take("amount", "question")
    return [Act("describe")] if bag.take("on", "off", "color", "percentage", "level") else None


def read_talk(bag: PhraseBag) -> Orders:
    if bag.take("leave"):
        stays = bag.take("unchanged", "on", "off", "color", "showing")
        return [] if stays or bag.has("it", "same", "color_noun") else None
    if [p.meaning for p in bag.all if p.meaning in ("is", "not", "too")] == ["is", "not", "too"]:
        bag.take("not", "too", "either", "is_now")  # "it's not too bright"
        return []
    if bag.take("retraction"):
        return []
    is_praise = bool(bag.take("talk") or bag.drop("cool", "nice", "lovely", "pretty", "right"))
    if is_praise:
        bag.take("amount", "so", "extreme")
        bag.drop("cool", "right")
        bag.take("showing")
    if bag.has("lamp") and not is_praise:
        return _lamp_alone(bag)
    return [] if is_praise or all(phrase.meaning in _GENERAL for phrase in bag.all) else None


def _lamp_alone(bag: PhraseBag) -> Orders:
    """ "Lights, please" and "give me some light"."""
    verbs = {phrase.words[0] for phrase in bag.all if phrase.meaning == "verb"}
    if verbs & {"change", "alter", "modify"}:
        return [Act("any_color")]
    if verbs & {"toggle", "flip", "flick", "switch"}:
        return [Act("toggle")]
    if bag.has("color_noun", "is") or verbs - {"get", "make", "put", "let", "have", "be", "shine"}:
        return None
    return [Switch(on=True)] if not bag.has("a", "amount") else [Act("some_light", steps_in(bag))]
