"""Cuts text into the words that the parser tags, and those into the encoder's tokens."""

import functools
import re
import unicodedata
from pathlib import Path
from typing import NamedTuple

from lampd.inference.text_model import read_tokenizer

# A word keeps what belongs to a value, as in -5°, #ff8800, 7:30, a.m., .5, 1/2 and Friday's.
# Any other punctuation is a word of its own.
_MARKS = r"""\s.,;:!?/"'‘’“”()\[\]…—–"""
_WORD = re.compile(
    rf"""(?:[^\W\d]\.){{2,}}(?!\w)
       | (?:(?<![\w.])\.(?=\d))?
         (?: [^{_MARKS}] | (?<=\w)['’.](?=\w) | (?<=\d)[,:/](?=\d) | (?<=[-+])\.(?=\d)
           | (?<=\d[ap]\.m)\. )+
       | \S""",
    re.VERBOSE | re.IGNORECASE,
)
_MAX_WORD_TOKENS = 12
# The vocabulary has no emoji. A star tells them from the letters that it lacks.
_EMOJI = "★"


class Word(NamedTuple):
    start: int
    end: int
    tokens: tuple[int, ...]


def places_of_words(text: str) -> list[tuple[int, int]]:
    return [word.span() for word in _WORD.finditer(text)]


class Vocabulary:
    def __init__(self, file: Path) -> None:
        self._tokenizer = read_tokenizer(file)
        self.size: int = self._tokenizer.get_vocab_size(with_added_tokens=False)
        self._first, self._unknown, self._last = self._tokenizer.encode("[UNK]").ids
        self._tokens = functools.lru_cache(4096)(self._look_up)

    def words(self, text: str) -> list[Word]:
        places = places_of_words(text)
        return [Word(start, end, self._tokens(text[start:end][:100])) for start, end in places]

    def sentence(self, words: list[Word]) -> list[int]:
        """What the encoder reads: the words' tokens, with one more at each end."""
        return [self._first, *(token for word in words for token in word.tokens), self._last]

    def _look_up(self, word: str) -> tuple[int, ...]:
        readable = word.replace("’", "'").encode(errors="replace").decode()
        spelled = "".join(f" {_EMOJI} " if _is_emoji(sign) else sign for sign in readable)
        tokens = self._tokenizer.encode(spelled, add_special_tokens=False).ids
        return tuple(tokens) if 0 < len(tokens) <= _MAX_WORD_TOKENS else (self._unknown,)


def _is_emoji(sign: str) -> bool:
    return sign > "\u2190" and unicodedata.category(sign) == "So"
