"""The scene or picture that comes nearest to a request that was not understood in full."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from lampd.light.commands import Move
from lampd.light.named_colors import NamedColor
from lampd.looks.scenes import Scene
from lampd.understand.rules.literals import literal_in
from lampd.understand.rules.looks import LookName, LookReader
from lampd.understand.rules.looks.manner import Look, Manner
from lampd.understand.rules.looks.patterns import read_pattern
from lampd.understand.rules.looks.writing import read_writing
from lampd.understand.rules.meaning_search import MeaningSearch
from lampd.understand.rules.phrasebook import UNKNOWN, Phrase
from lampd.understand.rules.vocabulary import GLUE, PhraseBag, words_of
from lampd.words import bare_words

_CANDIDATES = 12
# A scene whose name the request holds has this much in its favour, for each word of the name.
_NAMED_BONUS = 0.07
# From here on, a few words are the scene's own name put another way.
_SAME_SCENE = 0.76
_FEW_WORDS = 3
_FITTING_SCENE = 0.6
_LIKE_PICTURE = 0.5
_FITTING_BACKDROP = 0.5
_NOT_MEANING = (
    "polite",
    "break",
    "want",
    "verb",
    "show",
    "draw",
    "create",
    "look",
    "lamp",
    "on_lamp",
)
_NOT_A_THING = (*GLUE, "show", "draw", "look", "create", "style", "either", "is_now", "on", "off")
_NEGATING = ("no", "not", "remove", "dont", "unwanted", "instead_of")
_RETAKE_MOVES: tuple[Move, ...] = ("pulse", "sway", "bounce")
_RETAKE_INKS = ("#ffe4c4", "#ffb414", "#28c8ff", "#ff3c96", "#46ff6e")
_AFTER_A_NOUN = ("with", "that", "thats", "please", "in", "on", "for")
_STAGES_IN_NO_STORY = 2
_DRAWN_WORDS = ("draw", "paint", "sketch")


class Nearest(NamedTuple):
    look: Look | None
    is_whole: bool = False
    scenes: tuple[Scene, ...] = ()
    """Examples for the model."""
    pictures: tuple[str, ...] = ()


def nearest(
    reader: LookReader, search: MeaningSearch | None, words: Sequence[str], take: int
) -> Nearest:
    """`take` counts the retries, each of which gives the next best."""
    phrases = _without_unwanted(reader.vocabulary.phrases(words))
    text = read_writing(PhraseBag(phrases), leniently=True)
    if text and (
        PhraseBag(phrases).has("literal") or not any(n.picture for n in reader.names_in(words))
    ):
        if take:
            other = NamedColor("", _RETAKE_INKS[take % len(_RETAKE_INKS)])
            text = replace(text, program=Manner([other]).applied(text.program, None))
        return Nearest(text)
    words = bare_words([literal_in(word) or word for word in words_of(phrases)])
    names = [name for name in reader.names_in(words) if _is_noun(reader, words, name)]
    gist = [p for p in reader.vocabulary.phrases(words) if p.meaning not in _NOT_MEANING]
    while gist and gist[0].meaning in GLUE:
        gist.pop(0)
    ranked = _ranked(search, " ".join(words_of(gist) or words), names)
    scenes = tuple(scene for scene, _ in ranked)
    things = tuple(dict.fromkeys(n.picture for n in sorted(names) if n.picture))

    if look := _picture(reader, search, words, names, ranked, take):
        return Nearest(look, False, scenes, things)
    is_pattern = PhraseBag(phrases).has("pattern", "decoration") and not any(n.scene for n in names)
    in_colors = _in_colors(phrases) if not ranked or (is_pattern and not take) else None
    if in_colors or not ranked:
        return Nearest(in_colors, False, scenes, things)
    scene, nearness = ranked[take % len(ranked)]
    own = sorted(_apart([name for name in names if name.scene is scene]))
    bag = reader.around(words, *own)
    # A story passes through many colours and levels, and no one of them is for the whole.
    is_story = sum(phrase.meaning in ("break", "then") for phrase in phrases) > _STAGES_IN_NO_STORY
    manner = Manner() if is_story else _plain_manner(reader, bag)
    content = [phrase for phrase in gist if phrase.meaning not in GLUE]
    # Embeddings find "I passed" and "I failed" alike, so only a few plain nouns can be sure.
    is_plain = all(phrase.meaning == UNKNOWN and phrase.words != ("i",) for phrase in content)
    is_whole = nearness >= _SAME_SCENE and len(content) <= _FEW_WORDS and is_plain
    look = Look(manner.applied(scene.program, None), "scene", manner.level)
    return Nearest(look, is_whole, scenes, things)


def _without_unwanted(phrases: Sequence[Phrase]) -> list[Phrase]:
    """An embedding cannot see "not": "a forest, not a fire" would be near both."""
    kept: list[Phrase] = []
    is_unwanted = False
    for phrase in phrases:
        if phrase.meaning in ("break", "but", "then", "and", "want"):
            is_unwanted = False
        if not (is_unwanted and phrase.meaning in (UNKNOWN, "part")):
            kept.append(phrase)
        is_unwanted |= phrase.meaning in _NEGATING and bool(kept[:-1])
    return kept


def _is_noun(reader: LookReader, words: Sequence[str], name: LookName) -> bool:
    phrases = reader.vocabulary.phrases(words[name.start : name.end])
    is_one = words[name.start - 1 : name.start] == ["a"] and phrases[0].meaning in (
        "anywhere",
        "room",
    )
    return is_one or not all(
        phrase.meaning in (*_NOT_A_THING, "color", "pattern") for phrase in phrases
    )


def _apart(names: Sequence[LookName]) -> list[LookName]:
    """Without those that overlap a longer one."""
    kept: list[LookName] = []
    for name in names:
        if all(name.end <= other.start or other.end <= name.start for other in kept):
            kept.append(name)
    return kept


def _ranked(
    search: MeaningSearch | None, gist: str, names: Sequence[LookName]
) -> list[tuple[Scene, float]]:
    named = {name.scene: name.end - name.start for name in reversed(names) if name.scene}
    if search is None:
        return [(scene, 0) for scene in reversed(named)]
    found = search.scenes_like(gist, _CANDIDATES)
    return sorted(found, key=lambda pair: -pair[1] - _NAMED_BONUS * named.get(pair[0], 0))


def _plain_manner(reader: LookReader, bag: PhraseBag) -> Manner:
    """In a long wish most adjectives describe its things. Colours, speed and level carry over."""
    things = reader.vocabulary.colors.things
    bag.left = [
        phrase
        for phrase in bag.left
        if phrase.meaning in ("either", "percentage", "level", "amount", "kelvins")
        or (
            phrase.meaning == "color"
            and (phrase.words[-1] not in things or bag.before(phrase) == "in")
        )
    ]
    bag.drop("dark", "big", "large", "small", "tiny", "huge", "giant", "mini")
    manner = Manner.taken_from(bag)
    if len({p.value for p in bag.all if p.meaning == "either"}) > 1:  # "from dim to bright"
        manner.level = None
    if all(named.is_white or named.color == "#000000" for named in manner.colors):
        manner.colors = [named for named in manner.colors if named.is_white]
    return manner


def _in_colors(phrases: Sequence[Phrase]) -> Look | None:
    """The colours that are named, in the pattern that is named, and nothing else."""
    if not PhraseBag(phrases).has("color"):
        return None
    kept = ("color", "pattern", "decoration", "between")
    return read_pattern(PhraseBag(p for p in phrases if p.meaning in kept), "#000000", None)


def _picture(
    reader: LookReader,
    search: MeaningSearch | None,
    words: Sequence[str],
    names: Sequence[LookName],
    ranked: Sequence[tuple[Scene, float]],
    take: int,
) -> Look | None:
    bag = PhraseBag(reader.vocabulary.phrases(words))
    things = _apart([name for name in names if name.picture])
    thing = _subject(words, things)
    is_drawn = bag.has("draw") or words[0] in _DRAWN_WORDS
    if not is_drawn:
        is_one = thing is not None and not thing.scene and _is_first_noun(reader, bag, words, thing)
        is_head = thing is not None and (
            thing.end == len(words) or words[thing.end] in _AFTER_A_NOUN
        )
        # A thing that opens the request is drawn, unless a scene has caught its spirit.
        is_shown = bag.has("show", "on_lamp") or "appear" in words
        enough = 1 if is_shown else _SAME_SCENE if is_head else _FITTING_SCENE
        if not is_one or (ranked and ranked[0][1] >= enough and not take):
            return None
    name = thing.picture if thing else None
    if search and reader.pictures and not name:
        gist = " ".join(words_of(p for p in bag.all if p.meaning not in _NOT_A_THING))
        like, nearness = search.pictures_like(gist, _CANDIDATES)[take % _CANDIDATES]
        name = like if nearness >= _LIKE_PICTURE else None
    if not name:
        return None

    near = reader.around(words[: thing.end], thing) if thing else bag
    manner = Manner.taken_from(near)
    manner.level = None
    manner.background = Manner.taken_from(reader.around(words, *sorted(things)[:1])).background
    manner.move = manner.move or next(iter(bag.values("movement")), None)
    places = [n.scene for n in names if n.scene and thing and n.start > thing.end]
    fitting = (
        s for s, nearness in ranked[:3] if s in places or (places and nearness > _FITTING_BACKDROP)
    )
    backdrop = next((scene for scene in fitting if len(scene.steps) == 1), None)
    if take and thing:  # the same thing, staged another way
        manner.move = _RETAKE_MOVES[take % len(_RETAKE_MOVES)]
        settings = [scene for scene, _ in ranked if len(scene.steps) == 1]
        backdrop = settings[(take - 1) % len(settings)] if settings else None
    return Look(reader.picture(name, manner, backdrop), "picture")


def _subject(words: Sequence[str], things: Sequence[LookName]) -> LookName | None:
    """The first thing named; but of "a pirate ship" or "a cup of coffee", the last."""
    ordered = sorted(things)
    subject = ordered[0] if ordered else None
    for later in ordered[1:]:
        if subject and words[subject.end : later.start] in ([], ["of"]):
            subject = later
    return subject


def _is_first_noun(
    reader: LookReader, bag: PhraseBag, words: Sequence[str], thing: LookName
) -> bool:
    """Whether the request opens with it, as in "a sleepy owl at dusk"."""
    before = words[max(0, thing.start - 3) : thing.start]
    is_alone = thing.start < _FEW_WORDS and (
        thing.end == len(words) <= _FEW_WORDS
        or words[thing.end : thing.end + 1] in (["with"], ["please"])
    )
    opens = is_alone or bool({"a", "an", "show", "display"} & set(before))
    unknown = [p for p in reader.vocabulary.phrases(words[: thing.start]) if p.meaning == UNKNOWN]
    if bag.has("on_lamp"):
        return True
    is_about = bag.has("look", "lamp") and not bag.has("show")
    return (
        opens
        and len(unknown) <= (2 if is_alone or words[0] in ("a", "an") else 1)
        and not is_about
        and not bag.has("reason", "question")
    )
