"""Finds the scene or picture that comes nearest to a description that is not understood in full."""

from collections.abc import Sequence
from typing import NamedTuple

from lampd.light.commands import Move
from lampd.looks.describe.colors import ColorNames
from lampd.looks.describe.manner import MANNER, Look, Manner
from lampd.looks.describe.names import LookName, LookNames
from lampd.looks.describe.patterns import read_pattern
from lampd.looks.describe.phrases import GLUE, UNKNOWN, Phrase, holds_only, values_of, words_of
from lampd.looks.scenes import Scene
from lampd.looks.search import LookSearch
from lampd.words import BREAK, bare_words

# These are similarities of embeddings, which are at most 1.
NEAR_SCENE = 0.33
"""A scene that is further from a wish than this does not stand in for it."""
FITTING_SCENE = 0.6
_SAME_SCENE = 0.76
_LIKE_PICTURE = 0.5
_FITTING_BACKDROP = 0.5
_BONUS_A_NAMED_WORD = 0.07

_HIGHEST_GUESSED_LEVEL = 50
_CANDIDATES = 12
_FEW_WORDS = 3
_BREAKS_IN_NO_STORY = 2
_RETAKE_MOVES: tuple[Move, ...] = ("pulse", "sway", "bounce")
_AFTER_A_NOUN = ("with", "that", "thats", "please", "in", "on", "for")
# In a long wish, other adjectives describe its things and not the light.
_SPEEDS = ("fast", "quick", "quickly", "rapid", "rapidly", "slow", "slowly")
_OF_THE_LIGHT = (*_SPEEDS, "vivid", "saturated", "pale", "muted", "bright", "dim", "dimly")

_Ranked = Sequence[tuple[Scene, float]]


class Nearest(NamedTuple):
    look: Look | None
    """It is None when nothing is near."""
    is_whole: bool = False
    """Whether the description is only another name for it, so that no model is needed."""
    scenes: tuple[Scene, ...] = ()
    pictures: tuple[str, ...] = ()
    """These and `scenes` are for the lamp model to draw on."""


class NearestFinder:
    def __init__(self, names: LookNames, colors: ColorNames, search: LookSearch | None) -> None:
        self._names = names
        self._colors = colors
        self._search = search

    def find(self, said: Sequence[Phrase], take: int, least: float, *, is_drawn: bool) -> Nearest:
        """`take` counts the retries. `least` is how near a scene must be."""
        phrases = _without_unwanted(said)
        if holds_only(phrases, "off", "not", "then", "length"):  # nothing is described
            return Nearest(None)
        words = bare_words(words_of(phrases))
        names = [name for name in self._names.found_in(words) if self._is_noun(words, name)]
        ranked = self._ranked(words, names)
        scenes = tuple(scene for scene, _ in ranked)
        things = tuple(dict.fromkeys(name.picture for name in _in_order(names) if name.picture))
        if look := self._picture(words, names, ranked, take, is_drawn=is_drawn):
            return Nearest(look, False, scenes, things)

        named = {name.scene for name in names if name.scene}
        least = max(least, _LIKE_PICTURE) if is_drawn else least
        near = [pair for pair in ranked if pair[1] >= least or pair[0] in named]
        is_pattern = any(p.meaning in ("pattern", "decoration") for p in phrases) and not named
        in_colors = _in_colors(said) if not near or (is_pattern and not take) else None
        if in_colors or not near:
            return Nearest(None if is_drawn else in_colors, False, scenes, things)
        # Whoever asks for another take has seen the nearest, and may be shown what is further.
        scene, nearness = ranked[take % len(ranked)] if take else near[0]
        own = _in_order(_apart([name for name in names if name.scene is scene]))
        # A story passes through many colours and levels, and no one of them is for the whole.
        breaks = sum(p.meaning == "then" or p.words == (BREAK,) for p in phrases)
        is_story = breaks > _BREAKS_IN_NO_STORY
        manner = Manner() if is_story else self._manner(self._names.around(words, *own))
        content = [phrase for phrase in said if phrase.meaning not in GLUE]
        # Embeddings find "I passed" and "I failed" alike, so only a few plain nouns can be sure.
        is_plain = holds_only(content, UNKNOWN) and "i" not in words
        is_whole = nearness >= _SAME_SCENE and len(content) <= _FEW_WORDS and is_plain
        look = Look(manner.applied(scene.program), "scene", manner.level)
        return Nearest(look, is_whole, scenes, things)

    def _is_noun(self, words: Sequence[str], name: LookName) -> bool:
        phrases = self._names.vocabulary.phrases(words[name.start : name.end])
        is_plain = holds_only(phrases, "color", "pattern", "quality", "level", "glow", "off")
        # "An orange with a face" is a thing, and "an orange sky" is not.
        is_one = name.start > 0 and words[name.start - 1] in ("a", "an")
        return not is_plain or (is_one and words[name.end : name.end + 1] in ([], ["with"]))

    def _ranked(self, words: Sequence[str], names: Sequence[LookName]) -> _Ranked:
        named = {name.scene: name.end - name.start for name in reversed(names) if name.scene}
        if self._search is None or not words:
            return [(scene, 0) for scene in reversed(named)]
        phrases = self._names.vocabulary.phrases(words)
        start = next((i for i, phrase in enumerate(phrases) if phrase.meaning not in GLUE), 0)
        found = self._search.scenes_like(" ".join(words_of(phrases[start:])), _CANDIDATES)
        return sorted(
            found, key=lambda pair: -pair[1] - _BONUS_A_NAMED_WORD * named.get(pair[0], 0)
        )

    def _manner(self, phrases: Sequence[Phrase]) -> Manner:
        def is_of_the_light(phrase: Phrase, before: Phrase) -> bool:
            if phrase.meaning == "color":
                return phrase.words[-1] not in self._colors.things or before.words == ("in",)
            is_asked = phrase.words[0] in _OF_THE_LIGHT or phrase.words[-1] == "percent"
            return is_asked or phrase.meaning in ("not", "amount", "filler", "a", "background")

        pairs = zip(phrases, [Phrase(UNKNOWN), *phrases], strict=False)
        kept = [p if is_of_the_light(p, before) else Phrase(UNKNOWN) for p, before in pairs]
        manner = Manner.of(kept)
        # "A bright morning" must not dazzle, and "from dim to bright" is neither.
        is_high = isinstance(manner.level, int) and manner.level > _HIGHEST_GUESSED_LEVEL
        if is_high or manner.level == "bright" or len(set(values_of(kept, "level"))) > 1:
            manner.level = None
        if all(named.is_white or named.color == "#000000" for named in manner.colors):
            manner.colors = [named for named in manner.colors if named.is_white]
        return manner

    def _picture(
        self,
        words: Sequence[str],
        names: Sequence[LookName],
        ranked: _Ranked,
        take: int,
        *,
        is_drawn: bool,
    ) -> Look | None:
        thing = _subject(words, _apart([name for name in names if name.picture]))
        if not is_drawn:
            if thing is None or thing.scene or not self._opens_with(words, thing):
                return None
            # A thing that opens the description is drawn, unless a scene has caught its spirit.
            is_head = thing.end == len(words) or words[thing.end] in _AFTER_A_NOUN
            is_bare = holds_only(self._names.vocabulary.phrases(words[: thing.start]), *MANNER)
            enough = _SAME_SCENE if is_head and is_bare else FITTING_SCENE
            if any(nearness >= enough for _, nearness in ranked) and not take:
                return None
        phrases = self._names.around(words, *filter(None, [thing]))
        name = thing.picture if thing else self._picture_like(phrases, take)
        if name is None:
            return None

        whole = Manner.of(phrases)
        manner = Manner.of(self._names.around(words[: thing.end], thing)) if thing else whole
        manner.level, manner.background = None, whole.background
        manner.move = manner.move or whole.move
        settings = [pair for pair in ranked if len(pair[0].steps) == 1]
        places = [n.scene for n in names if n.scene and thing and n.start > thing.end]
        fitting = (
            scene
            for scene, nearness in settings[:3]
            if scene in places or (places and nearness > _FITTING_BACKDROP)
        )
        backdrop = next(fitting, None)
        if take and thing:  # the same thing, staged another way
            manner.move = _RETAKE_MOVES[take % len(_RETAKE_MOVES)]
            backdrop = settings[(take - 1) % len(settings)][0] if settings else None
        return self._names.drawn(name, manner, backdrop)

    def _picture_like(self, phrases: Sequence[Phrase], take: int) -> str | None:
        gist = words_of(p for p in phrases if p.meaning not in (*GLUE, "quality", "level"))
        found = self._search.pictures_like(" ".join(gist), _CANDIDATES) if self._search else []
        near = [name for name, nearness in found if nearness >= _LIKE_PICTURE]
        return near[take % len(near)] if near and gist else None

    def _opens_with(self, words: Sequence[str], thing: LookName) -> bool:
        """Whether the thing is the first noun, as in "a sleepy owl at dusk"."""
        before = self._names.vocabulary.phrases(words[: thing.start])
        if any(phrase.meaning in ("within", "on") for phrase in before):
            return False
        is_alone = thing.start < _FEW_WORDS and (
            thing.end == len(words) <= _FEW_WORDS or words[thing.end : thing.end + 1] == ["with"]
        )
        is_one = bool({"a", "an"} & set(words[max(0, thing.start - _FEW_WORDS) : thing.start]))
        most_unknown = 2 if is_alone or words[0] in ("a", "an") else 1
        return (is_alone or is_one) and len(values_of(before, UNKNOWN)) <= most_unknown


def _without_unwanted(phrases: Sequence[Phrase]) -> list[Phrase]:
    """An embedding cannot see "not", so "a forest, not a fire" would be near both."""
    kept: list[Phrase] = []
    is_unwanted = False
    for phrase in phrases:
        is_unwanted &= phrase.meaning not in ("and", "then")
        if not (is_unwanted and phrase.meaning == UNKNOWN):
            kept.append(phrase)
        is_unwanted |= phrase.meaning == "not" and phrase.words[0] not in ("too", "less")
    return kept


def _in_order(names: Sequence[LookName]) -> list[LookName]:
    return sorted(names, key=lambda name: (name.start, name.end))


def _apart(names: Sequence[LookName]) -> list[LookName]:
    """Leaves out the names that overlap a longer one."""
    kept: list[LookName] = []
    for name in names:
        if all(name.end <= other.start or other.end <= name.start for other in kept):
            kept.append(name)
    return kept


def _subject(words: Sequence[str], things: Sequence[LookName]) -> LookName | None:
    """Returns the first thing named, but the last of "a pirate ship" or "a cup of coffee"."""
    subject = None
    for thing in _in_order(things):
        if subject is None or words[subject.end : thing.start] in ([], ["of"]):
            subject = thing
    return subject


def _in_colors(phrases: Sequence[Phrase]) -> Look | None:
    """Shows the colours that are named, in the pattern that is named, and nothing else."""
    kept = [p for p in phrases if p.meaning in ("color", "pattern", "decoration", "between", "not")]
    is_lit = any(named.color != "#000000" for named in Manner.of(kept).colors)
    return read_pattern(kept, "#000000") if is_lit else None
