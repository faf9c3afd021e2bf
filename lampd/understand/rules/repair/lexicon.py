"""What the lamp expects to hear: its words, and which of them people put together."""

import functools
import itertools
import json
import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from lampd.looks.wording import read_yaml, written_out
from lampd.understand.rules.color_names import BASIC
from lampd.understand.rules.looks import LookReader
from lampd.understand.rules.repair.pronouncing import Pronouncer, run_together
from lampd.understand.rules.repair.sound_distance import MOST_SOUNDS, SoundDistance, Spoken
from lampd.understand.rules.repair.word_pairs import WordPairs

_EXAMPLES = ("common.jsonl", "terse.jsonl", "parts.jsonl")
_NO_WORDING = ("sounds.yaml", "repairs.yaml", "text.yaml")
_COMMENT = re.compile(r"(?:^| )# .*", re.M)
_WORD = re.compile(r"[a-z]+|[0-9]+")
_ENDING = re.compile(r"(?<=...)(?:i?er|i?est|ish|e?y|ly|ing|s)$")
_ANY_NUMBER = "0"
_ANY_COLOR = "blue"
_OFTEN = 2
_USES_OF_A_SHAPE = 60


class Terms(NamedTuple):
    """Words or short runs of them, and how each sounds."""

    words: list[tuple[str, ...]]
    spoken: Spoken


class Lexicon:
    def __init__(
        self,
        wording: Path,
        colors: Sequence[str],
        scene_names: Sequence[str],
        drawn: frozenset[str],
    ) -> None:
        lists = read_yaml(wording / "repairs.yaml")
        numbers = lists["numbers"]
        table = read_yaml(wording / "sounds.yaml")
        self.distance = SoundDistance(table)
        self.pronouncer = Pronouncer(wording / "pronunciations.txt.gz", table["spelling"])
        self._kinds = dict.fromkeys(colors, _ANY_COLOR) | dict.fromkeys(numbers, _ANY_NUMBER)
        names = [_words(name) for name in scene_names]
        said: list[Sequence[str]] = [
            *_examples(wording.parent),
            *names,
        ]
        for template in lists["usual"]:
            shapes = written_out([template], {})
            said += shapes * math.ceil(_USES_OF_A_SHAPE / len(shapes))
        self._usage = WordPairs(map(self._general, said))
        uses = Counter(word for words in said for word in words)
        most = max(uses[color] for color in BASIC if color != _ANY_COLOR)
        self._rarity = {color: max(0, math.log(most / (uses[color] + 0.5))) for color in colors}
        own = {*_wording(wording), *numbers, *BASIC, *(word for name in names for word in name)}
        self._known = frozenset({*own, *drawn, *colors})
        # Of the many pictures, only those that people ask for are worth a guess.
        likely = own | (drawn & self._usage.counts.keys())
        runs = {(word,) for word in likely} | {tuple(name) for name in names if len(name) == 2}
        runs |= {(color,) for color in colors if self.pronouncer.is_word(color)}
        for pair, count in self._usage.pairs.items():
            if count >= _OFTEN and likely.issuperset(pair):
                ways = (BASIC if word == _ANY_COLOR else (word,) for word in pair)
                runs.update(itertools.product(*ways))
        self.terms = self.terms_of(sorted(runs))
        self.terms_named = functools.lru_cache(1)(self.terms_of)

    def terms_of(self, runs: Sequence[tuple[str, ...]]) -> Terms:
        """Those of the runs that can be compared."""
        words = {word for run in runs for word in run if word.isascii() and word.isalpha()}
        of_word = {word: self.pronouncer.sounds(word) for word in words}
        whole = {r: run_together([of_word[w] for w in r]) for r in runs if words.issuperset(r)}
        kept = {run: sounds for run, sounds in whole.items() if 0 < len(sounds) <= MOST_SOUNDS}
        return Terms(list(kept), self.distance.spoken(list(kept.values())))

    def surprise(self, words: Sequence[str]) -> float:
        rarity = sum(self._rarity.get(word, 0) for word in words)
        return self._usage.surprise(self._general(words)) + rarity

    def is_usual(self, first: str, second: str) -> bool:
        return tuple(self._general((first, second))) in self._usage.pairs

    def is_foreign(self, word: str) -> bool:
        is_known = word in self._known or word.removesuffix("s") in self._known
        return word.isalpha() and not is_known

    def is_english(self, word: str) -> bool:
        """The dictionary lacks many that are made with an ending: "dreamier", "blocky"."""
        stem = _ENDING.sub("", word)
        return any(map(self.pronouncer.is_word, (word, stem, stem + "e")))

    def _general(self, words: Sequence[str]) -> list[str]:
        """Where one number or colour can stand, so can another."""
        return [_ANY_NUMBER if w[:1].isdigit() else self._kinds.get(w, w) for w in words]


_shared = functools.lru_cache(maxsize=1)(Lexicon)


def lexicon_of(wording: Path, looks: LookReader) -> Lexicon:
    """A lexicon is slow to build and never changes, so those with the same names share one."""
    return _shared(
        wording,
        tuple(looks.vocabulary.colors.names),
        tuple(name for scene in looks.scenes for name in (scene.name, *scene.names)),
        frozenset(looks.pictures.wordings if looks.pictures else ()),
    )


def _words(text: str) -> list[str]:
    """A rough `request_words`, which would take too long for so many."""
    return _WORD.findall(text.lower().replace("'", "").replace("%", " percent"))


def _examples(models: Path) -> Iterator[list[str]]:
    for name in _EXAMPLES:
        lines = (models / "corpus" / "intent" / name).read_text("utf-8").splitlines()
        yield from (_words(row["text"]) for row in json.loads(f"[{','.join(lines)}]"))


def _wording(folder: Path) -> Iterable[str]:
    files = (path for path in folder.glob("*.yaml") if path.name not in _NO_WORDING)
    text = " ".join(_COMMENT.sub("", path.read_text("utf-8")) for path in files)
    return re.findall(r"(?<![#\w])[a-z]{2,}\b|\b[ai]\b", text)
