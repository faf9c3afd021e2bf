"""Judges the words heard so far: whether they make a whole request, and are for the lamp."""

import tomllib
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path

from lampd.lamp.actions import Dismiss, Switch
from lampd.lamp.reading import NeedsModel, Reading
from lampd.lamp.timing.actions import TimingAction
from lampd.understand.meaning import Meaning
from lampd.words import plain_words

# Below this confidence, the lamp hears the last word out before it acts.
_EARLY_FROM = 0.9


class ListeningScope(IntEnum):
    """How much of an utterance the lamp takes as meant for it."""

    NOTHING = 0
    STOP = 1
    """The lamp takes only words that silence the timer that is ringing."""
    SURE = 2
    ALL = 3


class DanglingWords:
    """Knows the words that show that a sentence is not finished yet."""

    def __init__(self, path: Path) -> None:
        lists = tomllib.loads(path.read_text(encoding="utf-8"))
        self._fillers = frozenset(lists["fillers"])
        self._like_fillers = self._fillers.union(lists["like_fillers"])
        self._endings = [tuple(ending.split()) for ending in lists["endings"]]

    def differ_only_by_fillers(self, text: str, fluent: str) -> bool:
        return set(plain_words(text)) - set(plain_words(fluent)) <= self._like_fillers

    def is_dangling(self, text: str) -> bool:
        """Returns whether the text ends in a filler, or in words that need more to follow."""
        words = tuple(plain_words(text))
        if words and words[-1] in self._fillers:
            return True
        return any(words[-len(ending) :] == ending for ending in self._endings)


@dataclass(frozen=True, kw_only=True)
class TranscriptDraft:
    text: str
    number: int
    read: Reading | NeedsModel
    meaning: Meaning
    acts_if_overheard: bool
    dangles: bool
    spoken: int
    """How much of the utterance this draft covers, in the chunks that `Utterance.spoken` counts."""
    has_whole_tail: bool
    took_s: float

    @property
    def is_unfinished(self) -> bool:
        """Whether more must follow, as after "set a timer for", or "set a timer" with no length."""
        question = self.read.question if isinstance(self.read, Reading) else None
        lacks_a_value = question is not None and question.wants in ("time", "name")
        breaks_off = any(frame.operation == "unfinished" for frame in self.meaning.frames)
        return self.dangles or lacks_a_value or breaks_off

    @property
    def is_request(self) -> bool:
        return isinstance(self.read, Reading) and bool(self.read.actions) and not self.is_unfinished

    @property
    def is_whole(self) -> bool:
        return self.is_request and (self.has_whole_tail or self.meaning.confidence >= _EARLY_FROM)

    @property
    def names_a_look(self) -> bool:
        return isinstance(self.read, Reading) and self.read.opens

    def counts(self, scope: ListeningScope, *, is_ringing: bool) -> bool:
        """Returns whether the lamp should obey these words within that scope."""
        if scope is ListeningScope.ALL:
            return True
        if scope is not ListeningScope.NOTHING and is_ringing and self._stops_ringing:
            return True
        return scope is ListeningScope.SURE and self.acts_if_overheard

    @property
    def goes_on_for_the_lamp(self) -> bool:
        """Whether these words should take the place of their first part, which was obeyed."""
        return bool(self.text) and not (isinstance(self.read, Reading) and self.read.is_other_talk)

    @property
    def _stops_ringing(self) -> bool:
        actions = self.read.actions if isinstance(self.read, Reading) else ()
        return any(
            isinstance(action, Dismiss | TimingAction) or action == Switch(on=False)
            for action in actions
        )
