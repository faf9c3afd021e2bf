"""Resolves requests for a new look, and those that save or forget one."""

import contextlib
import random
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from lampd.errors import BadInput
from lampd.lamp import actions as do
from lampd.lamp.reading import NeedsModel, Reading, Situation, asking
from lampd.lamp.resolver import levels, timing
from lampd.lamp.resolver.questions import saved_scenes
from lampd.lamp.saved_scenes import NEEDS_A_NAME, SavedLook, check_room, checked_name, scene_key
from lampd.lamp.state import MAX_BRIGHTNESS, Lamp
from lampd.lamp.timing.times import After, For
from lampd.light.edits import NothingToChange, UnsupportedEdit, is_plain, layers_of, with_layers
from lampd.light.layers import Layer
from lampd.light.named_colors import NamedColor
from lampd.light.program import Program
from lampd.light.scheduler import CompiledProgram
from lampd.looks.compact import pattern_of, program_of
from lampd.looks.describe import Look, LookReader, writing
from lampd.looks.describe.manner import Level, Manner
from lampd.looks.describe.nearest import FITTING_SCENE
from lampd.looks.describe.phrases import values_of
from lampd.looks.wish import Wish
from lampd.understand.meaning import MeaningFrame
from lampd.understand.time_values import TWO_TIMES, Selector
from lampd.words import bare_words, plain_words, request_words

_BLACK = "#000000"
# A surprise should be a pleasant one, and not a police light or someone else's holiday.
_SURPRISING_GROUPS = ("nature", "weather", "times", "places")
_ANY_COLORS = ("red", "orange", "gold", "green", "turquoise", "ocean blue", "purple", "hot pink")
_RETAKE_INKS = ("amber", "deep sky blue", "neon pink", "spring green", "bisque")
_MORE_THAN_A_COLOR = ("level", "length", "decoration", "pattern")
_WHOLE_LAMP = {"the", "my", "it", "whole", "all", "everything", "lamp", "light", "lights", "leds"}
_PANEL = {"panel", "screen", "display", "grid"}
# A name's span may hold a word too many at either end.
_BEFORE_A_NAME = ("as", "called", "named", "my", "the", "our", "saved", "scene", "preset")
_AFTER_A_NAME = ("please", "scene", "preset", "look", "setting", "mode", "again", "1")
_AROUND_A_NEW_NAME = re.compile(r"^(?:as|called|named) |,? please$", re.IGNORECASE)
_FIGURES = re.compile(r"-?\d[-\d°% ]*")
_ONE_AT_A_TIME = "Scenes are forgotten one at a time, by name. "


def resolve_look(
    frame: MeaningFrame, situation: Situation, looks: LookReader, wish: Wish
) -> Reading | NeedsModel:
    """Resolves every `LookOperation` but paint, signal and shuffle, and save and forget.

    `wish` holds the request's words.
    """
    match frame.operation:
        case "save":
            return _save(frame, situation, looks)
        case "forget":
            return _forget(frame, situation)
        case "retry" | "reset" if is_for_a_part(frame):
            return NeedsModel(wish, adjusts=True)
        case "retry":
            return _retry(situation, looks)
        case "reset":
            return _reset(situation.moment.lamp)
    kind = "write" if frame.text and not frame.look else frame.operation
    described = (frame.text or frame.look) if kind == "write" else frame.look
    text = wish.text or " ".join(filter(None, [described, *frame.colors]))
    wish = Wish(text, kind=kind, look=described, colors=frame.colors)
    if is_for_a_part(frame):
        return NeedsModel(wish, adjusts=True)
    return _wished(wish, situation, looks)


def is_for_a_part(frame: MeaningFrame) -> bool:
    """Whether it is for less than the whole lamp. Pictures and text are on the panel anyway."""
    part = set(plain_words(frame.part or "")) - _WHOLE_LAMP
    return bool(part - _PANEL if frame.operation != "color" else part)


def is_name(words: str, situation: Situation, looks: LookReader) -> bool:
    """Whether a whole utterance is just the name of a saved scene or of a built-in one."""
    name = bare_words(request_words(words))
    return bool(name) and ("".join(name) in situation.saved or bool(looks.scenes.find(name)))


def with_its_level(
    frames: Sequence[MeaningFrame], words: str, looks: LookReader
) -> tuple[MeaningFrame, ...]:
    """A lone look takes in a level that was left unmarked beside it, as in "dim campfire"."""
    is_lone = len(frames) == 1 and frames[0].operation == "show" and not frames[0].time
    has_level = is_lone and values_of(looks.vocabulary.phrases(request_words(words)), "level")
    whole = looks.read(words) if has_level else None
    return (frames[0].model_copy(update={"look": words}),) if whole and whole.level else (*frames,)


def plain_light(colors: Sequence[NamedColor]) -> Reading:
    if all(named.color == _BLACK for named in colors):
        # As a colour, black would leave "on" with nothing to bring back.
        return Reading((do.Switch(on=False),))
    return Reading((_play(light_in(colors)),), is_either=True)


def light_in(colors: Sequence[NamedColor]) -> Program:
    colors = list(dict.fromkeys(colors))
    name = " and ".join([colors[0].name, *(named.name.lower() for named in colors[1:])])
    command = pattern_of("glow" if colors[1:] else "solid", [named.color for named in colors])
    return program_of(name, [(command, None)])


def _reset(lamp: Lamp) -> Reading:
    """The brightness is kept, so that nobody is dazzled, unless nothing else is left to reset."""
    is_ordinary = lamp.on and lamp.program == Lamp.new().program
    return (
        Reading((do.SetBrightness(MAX_BRIGHTNESS),), adjusts=True)
        if is_ordinary
        else ordinary_light()
    )


def ordinary_light() -> Reading:
    return Reading((_play(Lamp.new().program),), adjusts=True)


def another_color(showing: Iterable[str | None]) -> str:
    names = {name.lower() for name in showing if name}
    return random.choice([name for name in _ANY_COLORS if name not in names] or _ANY_COLORS)


def _wished(wish: Wish, situation: Situation, looks: LookReader) -> Reading | NeedsModel:
    showing = situation.moment.lamp.program.name
    match wish.kind:
        case "surprise":
            seen = (*situation.lately_shown, showing)
            fresh = [
                s for s in looks.scenes if s.group in _SURPRISING_GROUPS and s.name not in seen
            ]
            play = _play(random.choice(fresh).program)
            return Reading((play,), source="scene", wish=wish, is_recall=True)
        case "any_color":
            light = plain_light(_colors([another_color([showing])], looks))
            return replace(light, adjusts=True, is_either=False, wish=wish)
        case "write" | "clock":
            return _written(wish, situation, looks)
        case "color" if not (wish.colors or wish.look):
            return Reading(remark='Say which colour, as in "pale blue".')
        case "color" if not wish.look:
            return _colored(wish, situation, looks)
    return _described(wish, situation, looks)


def _colored(wish: Wish, situation: Situation, looks: LookReader) -> Reading | NeedsModel:
    said = " and ".join(wish.colors)
    if saved := saved_called(said, situation):
        return saved
    colors = _colors(wish.colors, looks)
    is_known = len(colors) == len(wish.colors)
    # The words may say more than a colour, as "dim red" and "flashing blue" do.
    meanings = {phrase.meaning for phrase in looks.vocabulary.phrases(request_words(said))}
    if is_known and meanings.isdisjoint(_MORE_THAN_A_COLOR):
        return plain_light(colors)
    look = looks.read(said, situation.main_color)
    if look and look.source != "picture":
        return _shown(look, situation, wish)
    if is_known:
        return plain_light(colors)
    # An unknown colour is more likely misheard than a wish for some scene.
    near = looks.nearest(said, situation.main_color, least=FITTING_SCENE)
    is_lit = near.look and near.look.source != "picture"
    stand_in = _shown(near.look, situation, wish) if near.look and is_lit else None
    return NeedsModel(wish, stand_in, scenes=near.scenes)


def _written(wish: Wish, situation: Situation, looks: LookReader) -> Reading:
    inks = [_RETAKE_INKS[(wish.take - 1) % len(_RETAKE_INKS)]] if wish.take else wish.colors
    colors = _colors(inks, looks)
    if len(colors) < len(inks):
        return Reading(remark=f"I do not know the colour {' and '.join(inks)}.")
    if wish.kind == "clock":
        return _shown(writing.clock(Manner(colors)), situation, wish)
    if not wish.look:
        return Reading(remark='Say what to write, as in "write hello".')
    return _shown(writing.written(wish.look, colors), situation, wish)


def _described(wish: Wish, situation: Situation, looks: LookReader) -> Reading | NeedsModel:
    text, showing, is_drawn = _description(wish), situation.main_color, wish.kind == "draw"
    if not is_drawn and (called := saved_called(text, situation)):
        return called
    if not is_drawn and (called := _saved_with_things(text, situation, looks)):
        return called
    if not (is_drawn or looks.is_name(text)) and (saved := _saved_like(text, situation, looks)):
        return recalled(saved)

    def saved_program(name: str) -> Program | None:
        own = saved_as(name, situation)
        return own.program if own else None

    exact = looks.read(text, showing, is_drawn=is_drawn, saved=saved_program)
    exact = exact or looks.read_by_sound(text, showing, is_drawn=is_drawn)
    if exact and not wish.take:
        return _shown(exact, situation, wish)
    if exact is None and _FIGURES.fullmatch(text):
        return _written(wish._replace(kind="write"), situation, looks)
    if not (exact or is_drawn) and looks.is_open(text):
        return _wished(wish._replace(kind="surprise"), situation, looks)
    is_drawn |= exact is not None and exact.source == "picture"
    near = looks.nearest(text, showing, is_drawn=is_drawn, take=wish.take)
    stand_in = _shown(near.look, situation, wish) if near.look else None
    if stand_in and (exact or (near.is_whole and not wish.take)):
        return stand_in
    return NeedsModel(wish, stand_in, scenes=near.scenes, pictures=near.pictures)


def _description(wish: Wish) -> str:
    colors = " and ".join(c for c in wish.colors if c not in (wish.look or ""))
    if wish.look:
        return f"{wish.look} in {colors}" if colors else wish.look
    return wish.text


def _retry(situation: Situation, looks: LookReader) -> Reading | NeedsModel:
    is_about_light = situation.is_last_fresh and not situation.is_after_timing
    if situation.wish is None and is_about_light and is_plain(situation.moment.lamp.program):
        return _wished(Wish("another colour", kind="any_color"), situation, looks)
    if situation.wish is None:
        return Reading(remark="There is no scene or picture to try again.", adjusts=True)
    wish = situation.wish._replace(take=situation.wish.take + 1)
    if wish.base:
        return NeedsModel(wish, adjusts=True)
    read, added = _wished(wish, situation, looks), _added_to(situation.wish, situation, looks)
    if isinstance(read, Reading):
        return replace(under_layers(read, added, looks), adjusts=True)
    stand_in = read.stand_in and under_layers(read.stand_in, added, looks)
    # A new program from the model would lack the layers, so the next best look has to do.
    return replace(stand_in, adjusts=True) if stand_in and added else replace(read, adjusts=False)


def _added_to(wish: Wish, situation: Situation, looks: LookReader) -> list[Layer]:
    """Returns the layers that show, but for those that came with the wish itself."""
    layers = list(layers_of(situation.moment.lamp.program))
    if not situation.moment.lamp.program.layers:
        return []
    for action in _wished(wish, situation, looks).at_once:
        for own in layers_of(action.compiled.program) if isinstance(action, do.Play) else ():
            same = (x for x in layers if (x.name, x.zone) == (own.name, own.zone))
            if came := next(same, None):
                layers.remove(came)
    return [layer for layer in layers if layer.name or layer.zone]


def under_layers(read: Reading, layers: Sequence[Layer], looks: LookReader) -> Reading:
    """Keeps some layers over the look that a reading shows, if there is room for them."""

    def layered(action: do.Action) -> do.Action:
        if layers and isinstance(action, do.Play):
            with contextlib.suppress(NothingToChange, UnsupportedEdit):
                program = with_layers(action.compiled.program, layers, looks.pictures)
                return replace(action, compiled=CompiledProgram(program))
        return action

    return replace(read, actions=tuple(map(layered, read.actions)))


def _shown(look: Look, situation: Situation, wish: Wish) -> Reading:
    command = look.program.to_dict()["steps"][0]["command"]
    if look.source == "command" and command["params"] == {"color": _BLACK}:
        actions: tuple[do.Action, ...] = (do.Switch(on=False),)
    else:
        actions = playing_at(look.level, _play(look.program, look.plan), situation)
    if look.back_after_ms:
        actions = (do.Briefly(For(look.back_after_ms), actions),)
    if look.length and (look.off_after_ms or (look.back_after_ms and look.length.link == "for")):
        raise BadInput(TWO_TIMES)
    if look.off_after_ms:
        actions += (do.Later(After(look.off_after_ms), (do.Switch(on=False),)),)
    if look.length and look.length.link == "for":
        actions = (do.Briefly(For(look.length.ms), actions),)
    elif look.length:
        actions = (do.Later(After(look.length.ms), actions),)
    is_color = look.source == "command"
    return Reading(actions, source=look.source, is_either=is_color, wish=None if is_color else wish)


def playing_at(level: Level | None, play: do.Play, situation: Situation) -> tuple[do.Action, ...]:
    """Sets the brightness first, if the description named one."""
    if level is None:
        return (play,)
    dim = min(levels.LOW, situation.moment.lamp.brightness)
    percent = {"dim": dim, "bright": MAX_BRIGHTNESS}.get(str(level)) or int(level)
    return do.SetBrightness(percent, is_explicit=not isinstance(level, str)), play


def _play(program: Program, plan: str = "") -> do.Play:
    return do.Play(CompiledProgram(program), plan)


def _colors(names: Sequence[str], looks: LookReader) -> list[NamedColor]:
    return [named for name in names if (named := looks.color(name))]


def _save(frame: MeaningFrame, situation: Situation, looks: LookReader) -> Reading:
    written = _AROUND_A_NEW_NAME.sub("", frame.name or frame.look or "")
    if not scene_key(written):
        return asking(NEEDS_A_NAME, "name")
    name = checked_name(written, looks.is_command)
    if frame.which and (old := saved_as(" ".join(frame.which.names), situation)):
        return Reading((do.Rename(old.name, name),))
    check_room(situation.saved, name)
    return Reading((do.Save(name),))


def _forget(frame: MeaningFrame, situation: Situation) -> Reading:
    """Nothing is forgotten by its sound, since that would delete on a guess."""
    name = frame.name or frame.look or ""
    if saved := saved_as(name, situation):
        return Reading((do.Forget(saved.name),))
    timers = {scene_key(t.name): t.name for t in situation.moment.lamp.timers.running if t.name}
    for wording in _wordings(name):
        if timer := timers.get(scene_key(wording)):
            cancel = MeaningFrame(operation="timer.cancel", which=Selector(names=(timer,)))
            return timing.resolve_timing(cancel, situation)
    return Reading(remark=f"{_ONE_AT_A_TIME * bool(situation.saved)}{saved_scenes(situation)}")


def saved_called(text: str, situation: Situation) -> Reading | None:
    saved = saved_as(text, situation)
    return recalled(saved) if saved else None


def _saved_with_things(text: str, situation: Situation, looks: LookReader) -> Reading | None:
    """Reads "cabin with snow", where cabin is a saved scene."""
    name, things = looks.with_things(text) if situation.saved else (text, [])
    saved = saved_as(name, situation) if things else None
    program = looks.laid_over(saved.program, things) if saved else None
    if not (saved and program):
        return None
    actions = (do.SetBrightness(saved.brightness), _play(program))
    return Reading(actions, source="scene", is_recall=True)


def recalled(saved: SavedLook) -> Reading:
    actions = (do.SetBrightness(saved.brightness), _play(saved.program))
    return Reading(actions, source="scene", is_recall=True)


def saved_as(text: str, situation: Situation) -> SavedLook | None:
    found = (situation.saved.get(scene_key(wording)) for wording in _wordings(text))
    return next(filter(None, found), None) if situation.saved else None


def _saved_like(text: str, situation: Situation, looks: LookReader) -> SavedLook | None:
    names = {saved.name.lower(): saved for saved in situation.saved.values()}
    alike = (looks.sounds.closest(wording, names) for wording in _wordings(text) if names)
    return next((names[name] for name in alike if name), None)


def _wordings(text: str) -> Iterator[str]:
    """Yields the words as they are, and then without those that stand around a name."""
    words = bare_words(request_words(text))
    first = next((i for i, word in enumerate(words) if word not in _BEFORE_A_NAME), 0)
    last = next((i for i in range(len(words), 0, -1) if words[i - 1] not in _AFTER_A_NAME), 0)
    for start in range(min(first, 3) + 1):
        for end in range(len(words), max(last, start + 1, len(words) - 3) - 1, -1):
            yield " ".join(words[start:end])
