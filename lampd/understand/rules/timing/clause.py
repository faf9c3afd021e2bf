"""One request about time, as the phrases that it holds in whatever order."""

import itertools
from collections.abc import Sequence
from functools import cached_property

from lampd.lamp.timing.actions import Verb
from lampd.understand.rules.phrasebook import NUMBER, Phrase
from lampd.understand.rules.timing.naming import NAME, NOUNS, Rank, TimerName
from lampd.understand.rules.timing.quantities import DAYS, DURATION

# The first that a clause holds is its verb: "is the timer paused" asks.
_VERBS = {
    "how_long": Verb.ASK,
    "ask": Verb.ASK,
    "show": Verb.ASK,
    "rename": Verb.RENAME,
    "skip": Verb.SKIP,
    "pause": Verb.PAUSE,
    "resume": Verb.RESUME,
    "restart": Verb.RESTART,
    "cancel": Verb.CANCEL,
    "less": Verb.SHIFT,
    "more": Verb.SHIFT,
    "add": Verb.SHIFT,
    "stop": Verb.STOP,
    "change": Verb.CHANGE,
}
VERBS = frozenset(_VERBS)
_SMALL = frozenset({"the", "a", "comma"})
_MAX_STRAY_WORDS = 2


class Clause:
    def __init__(self, phrases: Sequence[Phrase]) -> None:
        self.phrases = [p for at, p in enumerate(phrases) if not _is_idle_number(phrases, at)]
        self.meanings = {phrase.meaning for phrase in self.phrases}

    def has(self, *meanings: str) -> bool:
        return not self.meanings.isdisjoint(meanings)

    def has_only(self, *meanings: str) -> bool:
        return self.meanings <= {*meanings, *_SMALL}

    def all(self, *meanings: str) -> list[Phrase]:
        return [phrase for phrase in self.phrases if phrase.meaning in meanings]

    def before(self, phrase: Phrase, skipping: frozenset[str] = _SMALL) -> str:
        """The meaning of what leads to a phrase."""
        return _first(self.phrases[: self._place(phrase)][::-1], skipping)

    def after(self, phrase: Phrase, skipping: frozenset[str] = _SMALL) -> str:
        return _first(self.phrases[self._place(phrase) + 1 :], skipping)

    def precedes(self, first: Phrase, second: Phrase) -> bool:
        return self._place(first) < self._place(second)

    def article(self, phrase: Phrase) -> str:
        """What stands before a noun and the words that describe it."""
        described = frozenset({NAME, DURATION, "clock", DAYS, "ordinal", "rank", "sunrise"})
        return self.before(phrase, described)

    def _place(self, phrase: Phrase) -> int:
        return next(at for at, other in enumerate(self.phrases) if other is phrase)

    @cached_property
    def verb(self) -> Verb | None:
        if self.phrases and self.phrases[0].meaning == "is":
            return Verb.ASK
        verb = next((verb for meaning, verb in _VERBS.items() if self.has(meaning)), None)
        if verb is Verb.STOP and self.has("briefly"):
            return Verb.PAUSE
        return Verb.ASK if verb is None and self.has("left") else verb

    @cached_property
    def names(self) -> list[TimerName]:
        """The surest first."""
        return sorted((phrase.value for phrase in self.all(NAME)), key=lambda name: -name.rank)

    @property
    def name(self) -> str | None:
        """A long run that stands anywhere is talk: "dinner's in the oven"."""
        is_name = self.names and (self.names[0].rank or len(self.names[0].text.split()) < 4)
        return self.names[0].text if is_name else None

    @property
    def marks(self) -> frozenset[str]:
        return frozenset[str]().union(*(phrase.value for phrase in self.all(DAYS)))

    @property
    def is_plural(self) -> bool:
        return self.has("all") or any(p.value == "many" for p in self.all(*NOUNS))

    @property
    def is_correction(self) -> bool:
        return self.has("correction", "change", "no") or (self.has("it") and self.has("set"))

    @cached_property
    def pieces(self) -> list[list[Phrase]]:
        """The runs between commas."""
        runs = itertools.groupby(self.phrases, lambda phrase: phrase.meaning == "comma")
        return [list(run) for is_comma, run in runs if not is_comma]

    def is_one_request(self) -> bool:
        """False if a comma parts two requests, or the words say more than a timer can use."""
        verbs = {
            _VERBS.get(said[0].meaning)
            for piece in self.pieces
            if (said := [p for p in piece if p.meaning in VERBS or p.meaning == "set"])
        }
        if len(verbs) > 1 or self.has("foreign") or self.phrases[-1].meaning == "show":
            return False
        if any("pastime" in name.meanings and name.rank is Rank.LOOSE for name in self.names):
            return False
        for piece in self.pieces if len(self.pieces) > 1 else ():
            names = [phrase.value for phrase in piece if phrase.meaning == NAME]
            if not names or any(p.meaning in (*NOUNS, DURATION, "clock", NUMBER) for p in piece):
                continue
            # A name may stand apart ("timer, ten minutes, pizza"), but "make it cosy" is no name.
            beside = {phrase.meaning for phrase in piece}
            is_wish = ("a" not in beside and beside & {"it", "set"}) or "hue" in names[0].meanings
            if names[0].rank is Rank.LOOSE and (is_wish or len(self.names) > 1):
                return False
        if len(self.pieces) == 1 and self.meanings >= {"set", "timer", DURATION}:
            return True
        loose = [name for name in self.names if name.rank is Rank.LOOSE]
        stray = [name for name in self.names[1:] if name.rank in (Rank.LOOSE, Rank.PLACED)]
        return (
            all(len(name.text.split()) <= 2 * _MAX_STRAY_WORDS for name in loose)
            and sum(len(name.text.split()) for name in stray) <= _MAX_STRAY_WORDS
            and sum(name.rank is Rank.PLACED for name in self.names) <= 1 + (len(self.pieces) == 1)
        )


def _first(phrases: Sequence[Phrase], skipping: frozenset[str]) -> str:
    return next((phrase.meaning for phrase in phrases if phrase.meaning not in skipping), "")


def _is_idle_number(phrases: Sequence[Phrase], at: int) -> bool:
    """The "one" of "the pasta one" and "one for ten minutes", and the "two" of "two timers"."""
    if phrases[at].meaning != NUMBER:
        return False
    before = phrases[at - 1].meaning if at else ""
    after = phrases[at + 1] if at + 1 < len(phrases) else Phrase("", None, ())
    if after.meaning in NOUNS and before not in ("the", "for", "at"):
        return bool(after.value == "many" or phrases[at].value == 1)
    is_described = before in (NAME, "ordinal", "rank", DURATION, "clock", DAYS, "add", "the")
    is_introduced = after.meaning in ("for", "at", NAME) and before not in (*NOUNS, "at", "for")
    return phrases[at].words == ("1",) and (is_described or is_introduced)
