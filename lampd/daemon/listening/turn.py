"""Holds one utterance, with its transcript and the request that came of it."""

from dataclasses import dataclass, field

from lampd.daemon.history import RequestRecord
from lampd.daemon.listening.drafts import ListeningScope, TranscriptDraft
from lampd.speech.audio.endpointing import Utterance, chunks_in
from lampd.speech.audio.samples import Samples

# This much speech after the wake word has fired may still be the end of the wake word itself.
_WAKE_TAIL = chunks_in(0.2)


@dataclass
class SpokenTurn:
    utterance: Utterance = field(default_factory=Utterance)
    scope: ListeningScope = ListeningScope.NOTHING
    wake_word: Samples | None = None
    """The sound of the wake word, if the utterance follows straight on from it."""
    draft: TranscriptDraft | None = None
    hesitates: bool = False
    """Whether the speaker has already paused in the middle of a sentence."""
    has_failed: bool = False
    answered: TranscriptDraft | None = None
    entry: RequestRecord | None = None

    @property
    def current(self) -> TranscriptDraft | None:
        """The draft, or None if more has been said since it was made."""
        is_current = self.draft and self.draft.spoken == self.utterance.spoken
        return self.draft if is_current else None

    @property
    def is_wake_words_tail(self) -> bool:
        return self.wake_word is not None and self.utterance.spoken <= _WAKE_TAIL

    @property
    def is_heeded(self) -> bool:
        is_speech = self.utterance.is_speech and not self.is_wake_words_tail
        is_lost = self.has_failed or self.utterance.is_too_long
        return is_speech and self.scope is not ListeningScope.NOTHING and not is_lost

    @property
    def may_go_on(self) -> bool:
        """Whether the speaker may go on, even after a long pause.

        For one who hesitates, a whole request is no proof of the end: "make it… dark… green".
        """
        return self.current is not None and self.hesitates

    @property
    def is_drafted(self) -> bool:
        """Whether the draft is up to date, so that transcribing again would add nothing."""
        if (draft := self.current) is None:
            return False
        return draft.is_whole or draft.has_whole_tail == self.utterance.has_whole_tail
