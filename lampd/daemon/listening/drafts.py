"""Judges the words heard so far: whether they make a whole request, and are for the lamp."""

from dataclasses import dataclass
from enum import IntEnum

from lampd.lamp.actions import Dismiss, Switch
from lampd.lamp.reading import NeedsModel, Reading
from lampd.lamp.timing.actions import TimingAction
from lampd.understand.meaning import Meaning

# Below this confidence, the lamp hears the last word out before it acts.
_EARLY_FROM = 0.9
# Waiting costs little, so it takes only a fair chance that the sentence breaks off.
_UNFINISHED_FROM = 0.25


class ListeningScope(IntEnum):
    """How much of an utterance the lamp takes as meant for it."""

    NOTHING = 0
    STOP = 1
    """The lamp takes only words that silence the timer that is ringing."""
    SURE = 2
    ALL = 3


@dataclass(frozen=True, kw_only=True)
class TranscriptDraft:
    text: str
    number: int
    read: Reading | NeedsModel
    meaning: Meaning
    acts_if_overheard: bool
    spoken: int
    """How much of the utterance this draft covers, in the chunks that `Utterance.spoken` counts."""
    has_whole_tail: bool
    took_s: float

    @property
    def is_unfinished(self) -> bool:
        """Whether more must follow, as after "set a timer for", or "set a timer" with no length."""
        question = self.read.question if isinstance(self.read, Reading) else None
        lacks_a_value = question is not None and question.wants in ("time", "name")
        readings = ((self.meaning.frames, self.meaning.confidence), *self.meaning.runners_up)
        breaks_off = sum(
            chance for frames, chance in readings if frames and frames[0].operation == "unfinished"
        )
        # What a phrase is to do comes in parts, each of which would pass for the end.
        is_teaching = any(frame.operation.startswith("teach") for frame in self.meaning.frames)
        return lacks_a_value or is_teaching or breaks_off >= _UNFINISHED_FROM

    @property
    def is_request(self) -> bool:
        return isinstance(self.read, Reading) and bool(self.read.actions) and not self.is_unfinished

    @property
    def is_whole(self) -> bool:
        is_sure = self.meaning.confidence * self.meaning.heard >= _EARLY_FROM
        return self.is_request and (self.has_whole_tail or is_sure)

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
