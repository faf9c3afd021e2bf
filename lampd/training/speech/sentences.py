"""Draws the sentences that the voices say, each with the transcript that Whisper should write."""

import re
import zlib
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

from unicode_rbnf import RbnfEngine

from lampd.errors import Unavailable
from lampd.files import BENCHMARKS
from lampd.training.parser import examples
from lampd.training.parser.examples import Line
from lampd.training.parser.values import Values, rewritten
from lampd.understand.annotation import Span, text_of
from lampd.words import bare_words, plain_words, request_words

WORDNET = Path("/usr/share/wordnet")

_ONE_HELD_OUT_IN = 20
_WAKE_PHRASES = {"Hey Jarvis": 12, "Jarvis": 1, "Okay Nabu": 2, "Alexa": 1, "Hey Mycroft": 1}
_WITH_WAKE_PHRASE = 0.14
_WITH_HESITATION = 0.05
# These writers spell words as a recogniser mishears them.
_MISSPELLING_WRITERS = ("misheard-speakers.txt", "transcribed-speech.txt")
# Most writers look for hard cases. These say what people say most, so they are drawn more often.
_PLAIN_WRITERS = ("assistant-", "manual", "phrasebook", "plain-", "short-", "smart-home", "terse")
# These repeat themselves as a lamp's log would, and so tell how often each thing is said.
_LOGS = "everyday-log-*.txt"
_WORD = re.compile(r"[a-z]+(?:'[a-z]+)?")
_SAYABLE = re.compile(r"[A-Za-z0-9][A-Za-z0-9 ,.?'-]*")
_FILLER = re.compile(r",? ?\b(u+[hm]+|erm?|hm+)\b,?", re.IGNORECASE)
_QUESTION = re.compile(
    r"((can|could|would|will|do|did|have|are) (you|we|i)|is (it|the|there|my|that)"
    r"|what's|what (is|time|are)|how (long|much|many|about)|when (is|does|will)|where|why|who)\b",
    re.IGNORECASE,
)
_PROPER = re.compile(r"\b(i|(mon|tues|wednes|thurs|fri|satur|sun)days?|christmas|halloween)\b")
# What sounds alike is spelled one way, so that the spellings do not split a hearing's chance.
_SPELLINGS = {
    r"\b(col|fav|neighb|harb)our": r"\1or", r"\bcos(y|ier)\b": r"coz\1", r"\bgrey": "gray",
    r" ?%| per cent\b": " percent", r"\b[Oo][Kk]\b": "okay", r"\bcentre\b": "center",
    r"(\d) ?([ap])\.?m\b\.?": r"\1 \2.m.", r"\b(\d?\d)[:.]00\b": r"\1",
    r"\b(\d?\d)[:.]0(\d)\b": r"\1 oh \2", r"\b(\d?\d)[:.](\d\d)\b": r"\1 \2",
    r"\.\.+|…|;|:| [-–—]+ ": ", ", r"!+": ".", "’": "'", r"\s+": " ",
}  # fmt: skip
_NUMBERS = RbnfEngine.for_language("en")


class Sentence(NamedTuple):
    spoken: str
    written: str


class Sentences:
    """A sentence is either trained on or held out, and those of the bench are never drawn.

    A single word may be both.
    """

    def __init__(self) -> None:
        writers = sorted(examples.REQUESTS.glob("*.txt"))
        by_writer = [examples.annotated([f]) for f in writers if f.name not in _MISSPELLING_WRITERS]
        lines = [line for written in by_writer for line in written]
        self._talk = [text_of(line) for line in lines if line[0].operation in ("talk", "other")]
        plain = examples.annotated([f for f in writers if f.name.startswith(_PLAIN_WRITERS)])
        self._requests = [
            line
            for line in (*lines, *plain * 4)
            if line[0].operation not in ("talk", "other", "foreign")
        ]
        self._logged = examples.annotated(sorted(examples.REQUESTS.glob(_LOGS)))
        self._exact = examples.annotated([examples.EXACT])
        self._wishes = [text_of(wish.clauses) for wish in examples.wishes()]
        self._random = Random()
        self._values = Values(self._requests, self._random)
        self._random.seed(0)
        self._names = [text_of(line) for _ in range(3) for line in self._values.names_in_frames()]
        glosses = _wordnet_glosses()
        self._general = re.findall(r'; "([^"\n]+)"', glosses)
        counts = Counter(_WORD.findall(glosses.lower()))
        self._common_words = [word for word, _ in counts.most_common(4000) if len(word) > 1]
        self._lone_words = [text_of(line) for line in lines if " " not in text_of(line)]
        # A word that few writers use, and no dictionary, is a slip of the keyboard.
        users = Counter(
            word
            for written in by_writer
            for word in {*_WORD.findall(" ".join(map(text_of, written)).lower())}
        )
        self._known = {*counts, *(word for word, count in users.items() if count > 3)}
        self._known.update(_WORD.findall(" ".join(self._names).lower()))
        listed = (file.read_text("utf-8") for file in BENCHMARKS.glob("*/sentences.txt"))
        bench = [line.removeprefix("Hey Jarvis") for text in listed for line in text.splitlines()]
        # A lamp cannot go without "off", so the bench's single words are trained on.
        self._of_the_bench = {_key(line) for line in bench if len(line.split()) > 1}

    def drawn(
        self, seed: str, *, words: range, held_out: bool | None, as_in_use: bool = False
    ) -> Iterator[Sentence]:
        """Tuning needs variety and general English, and the prior what a lamp hears `as_in_use`.

        With `held_out` as None, nothing is kept back, not even the bench's sentences.
        """
        random = self._random
        random.seed(seed)
        kinds: dict[Callable[[], str], tuple[int, int]] = {
            lambda: self._request(self._logged, swapped=0.3): (24, 42),
            lambda: self._request(self._requests, swapped=0.5): (26, 31),
            lambda: _in_words(random.choice(self._exact)): (3, 4),
            lambda: random.choice(self._names): (10, 9),
            lambda: random.choice(self._wishes): (3, 3),
            lambda: random.choice(self._lone_words): (5, 4),
            lambda: random.choice(self._common_words): (3, 0),
            lambda: _spelled(str(random.choice(range(random.choice((11, 11, 61, 101)))))): (1, 2),
            lambda: random.choice(self._talk): (5, 5),
            lambda: random.choice(self._general): (20, 0),
        }
        while True:
            (kind,) = random.choices([*kinds], [shares[as_in_use] for shares in kinds.values()])
            # Drawing again within the kind keeps its share, however many of its lines are unfit.
            texts = (_tidied(kind()) for _ in range(20 * _ONE_HELD_OUT_IN))
            if text := next((t for t in texts if self._fits(t, words, held_out)), None):
                said = self._as_said(text)
                if len(said.spoken.split()) >= words.start:
                    yield said

    def _request(self, lines: Sequence[Line], *, swapped: float) -> str:
        random = self._random
        line = random.choice(lines)
        if random.random() < swapped:
            line = tuple(map(self._values.swapped, line))
        words = _in_words(line).split()
        # The lamp listens at every pause, and Whisper must not finish the sentence by itself.
        is_cut_short = len(words) > 2 and random.random() < 0.07
        return " ".join(words[: random.randrange(2, len(words))] if is_cut_short else words)

    def _fits(self, text: str, words: range, held_out: bool | None) -> bool:
        if not _SAYABLE.fullmatch(text) or len(text.split()) >= words.stop:
            return False
        key = _key(text)
        is_held_out = " " in key and zlib.crc32(key.encode()) % _ONE_HELD_OUT_IN == 0
        is_one_word = len(plain_words(text)) == 1
        is_wanted = (is_held_out == held_out or is_one_word) and key not in self._of_the_bench
        is_spelled_right = self._known.issuperset(_WORD.findall(text.lower()))
        return (held_out is None or is_wanted) and is_spelled_right

    def _as_said(self, written: str) -> Sentence:
        random, words = self._random, written.split()
        if len(words) > 1 and random.random() < _WITH_HESITATION:
            at = random.randrange(1, len(words))
            words[at - 1] = words[at - 1].rstrip(",.?") + random.choice((", um,", ", uh,", ", er,"))
        spoken = " ".join(words)
        if random.random() >= _WITH_WAKE_PHRASE:
            return Sentence(spoken, written)
        (phrase,) = random.choices([*_WAKE_PHRASES], [*_WAKE_PHRASES.values()])
        if random.random() < 0.1:
            return Sentence(f"{phrase}.", f"{phrase}.")
        request = written if written.startswith(("I ", "I'")) else written[0].lower() + written[1:]
        return Sentence(f"{phrase}{random.choice(('', '', ','))} {spoken}", f"{phrase}, {request}")


def _wordnet_glosses() -> str:
    """WordNet's definitions and examples, which keep Whisper's ear for general English."""
    files = sorted(WORDNET.glob("data.*"))
    if not files:
        raise Unavailable("WordNet is not installed.", "Run `sudo apt install wordnet-base`.")
    lines = (line for file in files for line in file.read_text("utf-8").splitlines())
    return "\n".join(line.partition(" | ")[2] for line in lines)


def _in_words(line: Line) -> str:
    """Writes numbers as they are said, but for those that the panel is to show."""

    def change(text: str, span: Span | None) -> str:
        return text if span and span.role == "text" else _spelled(_respelled(text))

    return text_of([rewritten(clause, change) for clause in line])


def _spelled(text: str) -> str:
    return re.sub(
        r"(?<![\w.])\d{1,4}\b(?!\.\d)", lambda n: _NUMBERS.format_number(int(n[0])).text, text
    ).replace("-", " ")


def _respelled(text: str) -> str:
    for pattern, spelling in _SPELLINGS.items():
        text = re.sub(pattern, spelling, text)
    return text


def _tidied(text: str) -> str:
    """Writes a line as Whisper would: with a capital, a closing mark and no fillers."""
    text = _respelled(_FILLER.sub("", text.lower() if text.isupper() else text)).strip(" ,")
    text = _PROPER.sub(lambda word: word[0].capitalize(), text)
    text = re.sub(r"(^|(?<!\.m)[.?] )([a-z])", lambda start: start[0].upper(), text)
    if text.endswith((".", "?")):
        return text
    return text + ("?" if _QUESTION.match(text) else ".")


def _key(text: str) -> str:
    return " ".join(bare_words(request_words(text)))
